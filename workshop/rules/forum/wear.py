"""Whatever can meet a blow under the forum rules, and the Resilience that it has left."""

from collections.abc import Collection
from typing import NamedTuple

from workshop.model.ids import Id
from workshop.model.items import Look, Role
from workshop.model.piece import WHOLE, Piece
from workshop.model.suit import Suit
from workshop.rules.api.curve import CurveTrack, DrainedCurve
from workshop.rules.api.figures import BLOCK, PARRY
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.rating import Context
from workshop.rules.api.results import NEW, Condition, State, Track, condition_of
from workshop.rules.forum.figures import ForumWeapon, Gear, ResilienceWear
from workshop.rules.forum.system import SYSTEM


class Barrier(NamedTuple):
    """A piece, a shield or a weapon; or a ward or natural armor on one slot, since those break slot by slot."""

    piece: Piece
    slot: str
    """The slot under which the piece keeps this wear, or WHOLE."""
    defense: int
    magic_defense: int
    resilience: int
    look: Look | None

    @property
    def label(self) -> str:
        return f"{self.piece.name} ({self.slot.replace('_', ' ')})" if self.slot else self.piece.title


class ForumWear(DrainedCurve, RatedSuit):
    """Its State is the Resilience that each barrier has left."""

    system = SYSTEM
    points_name = "Resilience"

    def __init__(self, suit: Suit, context: Context) -> None:
        super().__init__(suit, context)
        self.barriers: list[Barrier] = []
        self.indices_of: dict[Id, dict[str, int]] = {}
        armor = {slot: [self._add(part.piece) for part in stack] for slot, stack in self.stacks.items()}
        hides, wards = (
            {slot: [self._add(piece, slot) for piece in self.gear[role]] for slot in self.stacks}
            for role in (Role.NATURAL, Role.WARD)
        )
        self.met_at = {slot: wards[slot] + armor[slot] + hides[slot] for slot in self.stacks}
        """The indices of each slot's barriers, outermost first."""
        weapons = [piece for piece in self.gear[Role.WEAPON] if ForumWeapon.of(self.block(piece)).full_resilience]
        self.met_by = {BLOCK: list(map(self._add, self.gear[Role.SHIELD])), PARRY: list(map(self._add, weapons))}
        """The same for a block and a parry."""
        self.state = tuple(map(self._left, self.barriers))

    def _add(self, piece: Piece, slot: str = WHOLE) -> int:
        """Returns the index of a barrier, which is added if it is new."""
        indices = self.indices_of.setdefault(piece.id, {})
        if slot not in indices:
            indices[slot] = len(self.barriers)
            if piece.role is Role.WEAPON:
                weapon = ForumWeapon.of(self.block(piece))
                self.barriers.append(Barrier(piece, slot, weapon.rating, 0, weapon.full_resilience, None))
            else:
                gear = Gear.of(self.block(piece))
                ratings = gear.defense, gear.full_magic_defense, gear.full_resilience
                self.barriers.append(
                    Barrier(piece, slot, *ratings, None if piece.role is Role.WARD else piece.armor.look)
                )
        return indices[slot]

    def _wear(self, barrier: Barrier) -> ResilienceWear:
        return ResilienceWear.of(barrier.piece.wear_under(self.system.id, barrier.slot))

    def _left(self, barrier: Barrier) -> int:
        wear = self._wear(barrier)
        return 0 if wear.broken else max(0, barrier.resilience - wear.lost)

    def outermost(self, state: State, slot: str) -> int | None:
        """Returns the index of the first unbroken barrier on a slot."""
        return next((index for index in self.met_at[slot] if state[index]), None)

    def tracks(self) -> list[Track]:
        return [
            Track(
                barrier.label, barrier.resilience, ((0, "broken"),), role=barrier.piece.role, pieces=(barrier.piece.id,)
            )
            for barrier in self.barriers
        ]

    def condition(self, state: State, piece: Piece, slot: str | None = None) -> Condition:
        indices = [
            index for on, index in self.indices_of.get(piece.id, {}).items() if slot is None or on in (slot, WHOLE)
        ]
        full = sum(self.barriers[index].resilience for index in indices)
        return condition_of(sum(state[index] for index in indices), full) if full else NEW

    def _with_left(self, left_by_index: dict[int, int]) -> Suit:
        pieces: dict[Id, Piece] = {}
        for index, left in left_by_index.items():
            piece, slot, _, _, resilience, _ = self.barriers[index]
            wear = {"lost": resilience - left or None, "broken": not left or None}
            pieces[piece.id] = pieces.get(piece.id, piece).with_wear(self.system.id, wear, slot)
        return self.suit.with_wear_of(pieces.values())

    def apply_wear(self, state: State, at: str | None = None) -> Suit:
        return self._with_left({index: left for index, left in enumerate(state) if left != self.state[index]})

    def restaged(self, pieces: Collection[Id]) -> Suit:
        touched = [(index, barrier) for index, barrier in enumerate(self.barriers) if barrier.piece.id in pieces]
        return self._with_left(
            {index: max(0, barrier.resilience - self._wear(barrier).lost) for index, barrier in touched}
        )

    def curve_tracks(self) -> list[CurveTrack]:
        met = self.met_by.get(self.probe.get("guard", ""), []) + self.met_at[self.probed_slot]
        barriers = ((index, self.barriers[index]) for index in met)
        return [CurveTrack(index, each.resilience, each.piece.name, each.piece.role) for index, each in barriers]
