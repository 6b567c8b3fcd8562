"""What the optimizer asks of a rule system. A system's own answers are in its `goals` module."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from workshop.base.frozen import EMPTY, Figures, Frozen, with_block
from workshop.base.numbers import Number
from workshop.model.body import SHARES
from workshop.model.items import ArmorType, Piece
from workshop.rules.api.measures import SMALLEST_STEP, Make, Measure, Tried
from workshop.rules.api.rated import Rated
from workshop.rules.api.system import NO_FIELDS, WEIGHT
from workshop.rules.layered.layer import Member
from workshop.rules.layered.suit import LayeredSuit

R = TypeVar("R", bound=Rated)


class Goals(Generic[R]):
    """It serves any system, by trying pieces on with the real rules.

    It takes for granted that a slot's figures depend on that slot's pieces alone, and that burdens add up.
    """

    options = NO_FIELDS
    """What the user can set about the makes."""

    def __init__(self, worn: R, locked: Sequence[Piece], options: Figures = EMPTY) -> None:
        self.system = worn.system
        self.chosen = self.options.fill(options)
        self._worn = worn
        self.kept = self.rate([self.settled(worn, piece) for piece in locked])
        """The wearer in the locked pieces alone."""
        self.kept_figures = self.kept.overall(self.kept.state)

    def settled(self, worn: R, piece: Piece) -> Piece:
        """With whatever of its wear would otherwise depend on the pieces around it written down."""
        return piece

    def rate(self, pieces: Sequence[Piece]) -> R:
        worn = self._worn
        return type(worn)(self.system, worn.suit.wearing(pieces), worn.house, worn.probe)

    def slot_figure(self, pieces: Sequence[Piece], slot: str, key: str) -> Any:
        rated = self.rate(pieces)
        return rated.slot(rated.state, slot)[key]

    def stand_in(self, slot: str, **figures: int) -> Piece:
        """One piece that does the work of a stack."""
        return Piece(ArmorType("", Frozen(category="light"), Frozen({self.system.id: Frozen(figures)})), slot)

    def piece(self, make: Make, slot: str) -> Piece:
        return make.locked or Piece(make.armor, slot, blocks=with_block(EMPTY, self.system.id, make.changes))

    def figures(self, armor: ArmorType) -> Figures:
        return self.system.figures.fill(armor.blocks[self.system.id])

    def makes(self, types: Sequence[ArmorType]) -> Iterator[Make]:
        """Everything that can be made of those types. Of equals, the earlier is chosen."""
        return (Make(armor, self.figures(armor), armor.name) for armor in types)

    def burden(self, make: Make, slot: str, keys: Sequence[str]) -> Sequence[Number]:
        """What a new piece adds to each of those stats."""
        rated = self.rate([self.piece(make, slot)])
        stats, bare = rated.overall(rated.state), self._bare
        return [stats[key] - bare[key] for key in keys]

    def burden_scale(self, slot: str) -> tuple[str, float]:
        """A slot whose burdens give this one's, and the factor between them."""
        return slot, 1

    def room(self, key: str, cap: Number) -> Number:
        """How much the new pieces may add before the stat passes the cap."""
        taken: Number = self.kept_figures[key]
        return cap - taken

    def measure(self, key: str) -> Measure:
        """With no traits, no piece is taken to beat another. A stat of the whole suit may not be a sum at all."""
        per_slot = self.system.stat[key].per_slot

        @cache
        def gain(stack: tuple[Make, ...], slot: str) -> float:
            rated = self.rate([self.piece(make, slot) for make in stack])
            if per_slot:
                return float(rated.slot(rated.state, slot)[key])
            bare = self._bare[key]
            return float(bare + (rated.overall(rated.state)[key] - bare) / (SHARES[slot] or 1))

        return Tried(
            lambda make, slot: (),
            lambda stack, slot: gain(tuple(stack), slot),
            kind=lambda slot: slot,
            step=SMALLEST_STEP,
            provable=per_slot,
        )

    @cached_property
    def _bare(self) -> dict[str, Any]:
        rated = self.rate([])
        return rated.overall(rated.state)


class SharedGoals(Goals[R]):
    """For a system in which a piece bears its slot's share of its type's weight, cost and penalties."""

    def burden(self, make: Make, slot: str, keys: Sequence[str]) -> Sequence[Number]:
        share = float(SHARES[slot])
        return [share * float(self.whole_burden(make, key)) for key in keys]

    def whole_burden(self, make: Make, key: str) -> Number:
        return make.armor.weight if key == WEIGHT.key else make.figures[key]

    def burden_scale(self, slot: str) -> tuple[str, float]:
        return "torso", float(SHARES[slot] / SHARES["torso"])


def standing_member(kept: LayeredSuit, make: Make, slot: str) -> Member | None:
    """The piece with its wear. None if it is wrecked."""
    if not make.locked:
        return Member(Piece(make.armor, slot), 0, 0, 0, 0)
    return next((m for m in kept.standing(kept.state)[slot] if m.piece.place == make.locked.place), None)
