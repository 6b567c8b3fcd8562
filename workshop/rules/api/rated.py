"""A suit as one rule system sees it: the pure functions that every system supplies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from workshop.base.dice import D6, Dice, Die, faces_of
from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact, Number, percent, weighted_sum
from workshop.model.body import MAIN_SLOTS, SHARES, describe
from workshop.model.items import CATEGORIES, Piece
from workshop.model.suit import Suit
from workshop.rules.api.results import Condition, Job, Outcome, Problem, Quote, State, Step, Track
from workshop.rules.api.system import RuleSystem, magnitude

if TYPE_CHECKING:
    from workshop.rules.api.goals import Goals

Hit = Mapping[str, Any]
"""Keys of the system's hit form. One that is left out is absent, or None."""

_LOCATION = Die("at", tuple((slot, int(SHARES[slot] * 20)) for slot in MAIN_SLOTS))


class Rated(ABC):
    """Built once for a suit. Wear is then only a State, so hits resolve without rebuilding anything."""

    state: State
    """The suit's present wear."""
    axis = "Points lost"
    """What the wear curve runs along."""
    points_name = "Points"
    """What the main tracks count."""
    caption = ""
    """What to know about the wear curve."""
    own_die = D6
    """The die of a bare `3d`."""

    def __init__(self, system: RuleSystem, suit: Suit, house: Figures, probe: Figures) -> None:
        self.system = system
        self.suit = suit
        self.house = system.house_rules.fill(house)
        self.probe = probe
        self.probed_slot: str = self.slot_of(probe.get("at") or "torso")
        self.wearer = system.wearer.fill(suit.blocks.get(system.id, EMPTY))
        self.stacks = {
            slot: [piece for piece in suit.stacks[slot] if system.id in piece.armor.blocks] for slot in system.slots
        }
        """The pieces that count, outermost first."""
        self._readings: dict[State, dict[str, Any]] = {}
        self.pieces = [piece for stack in self.stacks.values() for piece in stack]

    def figures(self, piece: Piece) -> Figures:
        return self.system.figures.fill(piece.armor.blocks[self.system.id])

    def wear_of(self, piece: Piece) -> Figures:
        return self.system.wear.fill(piece.wear.get(self.system.id, EMPTY))

    def slot_of(self, location: str) -> str:
        """The slot that guards a hit's location."""
        return location

    # Figures

    @abstractmethod
    def stats(self, state: State) -> dict[str, Any]: ...

    @abstractmethod
    def slot(self, state: State, slot: str) -> dict[str, Any]: ...

    @abstractmethod
    def working(self, state: State, key: str, slot: str) -> list[str]:
        """How a stat came about, line by line. `slot` matters only to a stat of the slots."""

    @abstractmethod
    def condition(self, state: State, piece: Piece) -> Condition: ...

    def reading(self, state: State) -> dict[str, Any]:
        """Every stat, with those of the slots at the probed one. It is shared: do not change it."""
        if state not in self._readings:
            self._readings[state] = self.stats(state) | self.slot(state, self.probed_slot)
        return self._readings[state]

    def overall(self, state: State) -> dict[str, Any]:
        """Every stat that is a number, with those of the slots as their mean by body share."""
        slots = [(self.slot(state, slot), SHARES[slot]) for slot in MAIN_SLOTS]
        keys = [key for key, value in slots[0][0].items() if not isinstance(value, str)]
        means = {key: weighted_sum((figures[key], share) for figures, share in slots) for key in keys}
        return {key: magnitude(value) for key, value in self.stats(state).items()} | means

    def notes(self, state: State) -> list[str]:
        """What else belongs on the sheet."""
        return []

    def piece_weight(self, piece: Piece) -> Number:
        """When new, as is `piece_cost`."""
        return SHARES[piece.slot] * piece.armor.weight

    def piece_cost(self, piece: Piece) -> Number:
        cost: Number = SHARES[piece.slot] * self.figures(piece).get("cost", 0)
        return cost

    def is_half(self, piece: Piece) -> bool:
        return False

    def by_share(self, key: str, pieces: Iterable[Piece]) -> Exact:
        return weighted_sum((self.figures(piece)[key], SHARES[piece.slot]) for piece in pieces)

    def share_working(self, key: str, pieces: Iterable[Piece]) -> list[str]:
        """The lines of `by_share`, which serve the full-suit weight too."""
        shown, lines = self.system.stat[key].show, []
        for piece in pieces:
            whole = piece.armor.weight if key == "weight" else self.figures(piece)[key]
            share = SHARES[piece.slot]
            lines.append(f"{piece.title}: {percent(share)} × {shown(whole)} = {shown(share * whole)}")
        return lines

    @staticmethod
    def goals() -> "type[Goals[Any]]":
        """How the optimizer searches this system. It is imported on use, since it needs numpy."""
        from workshop.rules.api.goals import Goals

        return Goals

    # Problems

    @cached_property
    def left_out(self) -> list[Problem]:
        """The pieces that this system cannot rate."""
        reason = f"has no {self.system.name} figures and is left out"
        return list(self.flagged(reason, lambda piece: self.system.id not in piece.armor.blocks, severe=True))

    def problems(self) -> list[Problem]:
        suit = self.suit
        limit = CATEGORIES.index(suit.heaviest)
        too_heavy = f"is heavier than the {suit.heaviest} armor that this wearer may use"
        problems = [*self.left_out, *self.flagged(too_heavy, lambda piece: piece.armor.rank > limit, severe=True)]
        for applies, reason in (
            (suit.no_metal, "is metal, which this wearer may not use"),
            (suit.no_metalwork, "is metal, which this culture does not work"),
        ):
            if applies:
                problems += self.flagged(reason, lambda piece: piece.armor.metal, severe=True)
        return [*problems, *self.flagged("is ill-fitting until tailored", lambda piece: piece.ill_fitting)]

    def flagged(self, reason: str, test: Callable[[Piece], object], *, severe: bool = False) -> Iterator[Problem]:
        """One problem for each type that has pieces which pass the test."""
        slots: dict[str, list[str]] = {}
        for piece in self.suit.pieces:
            if piece.slot in self.stacks and test(piece):
                slots.setdefault(piece.name, []).append(piece.slot)
        return (Problem(f"{name} ({describe(on)}) {reason}", tuple(on), severe) for name, on in slots.items())

    # Hits

    @abstractmethod
    def next_die(self, state: State, hit: Hit) -> Die | None:
        """The next roll that the hit lacks. Once there is none, it can be resolved."""

    @abstractmethod
    def resolve(self, state: State, hit: Hit) -> Outcome:
        """A stored roll that this state could not give counts as the nearest that it could."""

    @abstractmethod
    def why(self, state: State, hit: Hit) -> str:
        """A clause that explains `resolve`."""

    def check(self, state: State, hit: Hit) -> None:  # noqa: B027
        """Refuses a typed roll that the dice could not have given."""

    def cover(self, state: State) -> Hashable:
        """Of states with equal results, either all stop something of an attack or none does. It speeds the odds."""
        return state

    def events(self, before: State, after: State) -> list[str]:
        """What to call out: by default, the last mark that each track has passed."""
        return [
            f"{track.label}: {passed[-1]}"
            for track, old, new in zip(self.tracks(), before, after, strict=True)
            if (passed := [text for left, text in track.marks if new <= left < old])
        ]

    def damage_die(self, hit: Hit) -> Die | None:
        damage = hit["damage"]
        return Die("damage", faces_of(damage, self.own_die)) if isinstance(damage, Dice) else None

    def location_die(self, hit: Hit) -> Die | None:
        return None if hit.get("at") else _LOCATION

    # Wear

    @abstractmethod
    def tracks(self) -> list[Track]:
        """One for each number of a State."""

    @abstractmethod
    def book(self, state: State, at: str | None = None) -> Suit:
        """The suit with that wear, more or less than it has. `at` is where the hit landed."""

    @abstractmethod
    def steps(self) -> list[Step]:
        """The wear curve at the probed slot, from this suit's state until nothing is left."""

    @abstractmethod
    def aged(self, worn: int) -> State:
        """The state at any point of `steps`."""

    @abstractmethod
    def worn_since(self, new: "Rated") -> int:
        """Where this suit stands on the curve of the same suit when new."""

    @abstractmethod
    def describe_wear(self, state: State) -> str:
        """Where a state stands on the curve, in a few words."""

    def wear_hint(self) -> str:
        """Why hits leave the armor as it is, where a house rule would change that."""
        return ""

    def stops(self) -> Iterable[int]:
        """Each point of the curve that a table of it lists."""
        return range(self.steps()[-1].worn + 1)

    def sweep(self, state: State, axis: str) -> list[dict[str, Number]]:
        """The rows of a declared Sweep."""
        raise NotImplementedError(axis)

    def health(self) -> float | None:
        """The share of the main tracks that is left. None if there are none."""
        main = [(left, track.full) for left, track in zip(self.state, self.tracks(), strict=True) if track.main]
        return sum(left for left, _ in main) / sum(full for _, full in main) if main else None

    # Repair

    def jobs(self, options: Figures) -> list[Job]:
        """By default, every track can be filled again."""
        return [
            Job(str(index), track.label, track.full - left)
            for index, (left, track) in enumerate(zip(self.state, self.tracks(), strict=True))
            if left < track.full and not track.rising
        ]

    def mend(self, points: Mapping[str, Exact]) -> Suit:
        """`points` is by the key of the job."""
        return self.book(tuple(left + int(points.get(str(index), 0)) for index, left in enumerate(self.state)))

    def quote(self, points: Mapping[str, Exact], options: Figures) -> Quote | None:
        """None where the rules name no price."""
        return None


def drained(state: State, indices: Iterable[int], points: int) -> tuple[State, int]:
    """Takes points from the tracks in turn. Also gives the points that none could take."""
    pools = list(state)
    for index in indices:
        if pools[index] >= points:
            pools[index] -= points
            return tuple(pools), 0
        points -= pools[index]
        pools[index] = 0
    return tuple(pools), points
