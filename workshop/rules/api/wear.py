"""How a suit wears out: its tracks, writing them back to the pieces, and the curve from new to ruined."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping

from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.rating import Rating
from workshop.rules.api.results import NEW, Condition, State, Track, condition_of


class Wear(Rating):
    """The link between a State and the wear that is kept on the pieces."""

    points_name = "Points"
    """What the main tracks count."""

    @abstractmethod
    def tracks(self) -> list[Track]:
        """Returns a track for each number of a State."""

    @abstractmethod
    def apply_wear(self, state: State, at: str | None = None) -> Suit:
        """Returns the suit with that wear, which may be more or less than it has. `at` is where the hit landed."""

    def condition(self, state: State, piece: Piece, slot: str | None = None) -> Condition:
        """Returns how worn an equipped piece is, as a whole or on one slot."""
        pools = zip(state, self.tracks(), strict=True)
        main = [(left, track.full) for left, track in pools if track.main and piece.id in track.pieces]
        return condition_of(*map(sum, zip(*main, strict=True))) if main else NEW

    def part_left(self, piece: Piece) -> float:
        """Returns how much of an equipped piece is left now, from 1 to 0."""
        return self.condition(self.state, piece).left

    def points(self, *roles: Role) -> tuple[int, int] | None:
        """Returns the points that are left, and those when new, of the first of the roles that has any to lose."""
        pools = [pool for pool in zip(self.state, self.tracks(), strict=True) if pool[1].main and not pool[1].hidden]
        for role in roles:
            if counted := [(left, track.full) for left, track in pools if track.role is role]:
                return sum(left for left, _ in counted), sum(full for _, full in counted)
        return None

    def health(self) -> float | None:
        """Returns the share of the armor's points that is left; without armor, that of other gear; else None."""
        points = self.points(Role.ARMOR, Role.NATURAL, Role.WARD, Role.SHIELD)
        return points[0] / points[1] if points else None

    def wear_hint(self) -> str:
        """Says why hits leave the armor as it is, where a house rule would change that."""
        return ""

    def settled(self) -> Suit:
        """Returns the suit with all wear written out, including what a hand-written file leaves to be inferred."""
        return self.suit

    def restaged(self, pieces: Mapping[Id, Piece]) -> Suit:
        """Works out again what follows from the points lost, after a correction. `pieces` are as they were before."""
        return self.suit


def drained(state: State, indices: Iterable[int], points: int) -> tuple[State, int]:
    """Takes points from the tracks in turn. Returns the new state, and the points that no track could take."""
    pools = list(state)
    for index in indices:
        if pools[index] >= points:
            pools[index] -= points
            return tuple(pools), 0
        points -= pools[index]
        pools[index] = 0
    return tuple(pools), points
