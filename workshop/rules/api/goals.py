"""What the optimizer asks of a rule system. A system gives its own answers in its `goals` module."""

from collections.abc import Sequence
from functools import cache
from math import lcm
from typing import Generic, Self, TypeVar

import numpy as np

from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.base.numbers import Number
from workshop.model.items import ArmorType
from workshop.model.piece import Piece
from workshop.rules.api.choices import Choice, Layering
from workshop.rules.api.measures import Floats, Measure, RatedByRules
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import WEIGHT
from workshop.rules.api.system import NO_FIELDS

R = TypeVar("R", bound=RatedSuit)
_SCALED_BY_SIZE = (WEIGHT.key, "cost")


class Goals(Generic[R]):
    """Serves any system, by trying pieces on with the real rules. A subclass can be much faster, and prove more.

    It takes for granted that a slot's figures depend on that slot's pieces alone, and that burdens add up.
    """

    options = NO_FIELDS
    """What the user can set about the pieces that are made."""
    ordinary_weapons: tuple[str, ...] = (
        "Dagger",
        "Short sword",
        "Club",
        "Long spear",
        "Long sword",
        "Mace",
        "Battle axe",
    )
    """The catalog's weapons against which a suit is judged if no attack is given: light to heavy, and of each type."""
    foreign_settings: tuple[str, ...] = ()
    """Gear of these settings is offered only if the campaign or the user asks for it."""
    fixed_dice: tuple[str, ...] = ("at", "damage")
    """The dice of a hit whose faces never depend on the armor. Sample fights roll them once for all suits."""
    has_other_dice = True
    """If False, a hit that has all its `fixed_dice` is complete, which saves asking."""
    search_work = 43_000
    """The attacks that a search for lasting longest may spend on trying changes. The answer then takes under 1 s."""

    def __init__(self, bare: R, options: Figures = EMPTY) -> None:
        """`bare` is the wearer with no armor, but with the other gear that stays on."""
        self.bare = bare
        self.system = bare.system
        self.body = bare.body
        self.chosen = self.options.fill(options)
        self.slots = self.system.slots_of(self.body)
        self.shares = {slot: float(share) for slot, share in self.body.shares.items()}
        self.size = float(bare.suit.fit.size)
        self.whole_step = 1 / lcm(*(share.denominator for share in self.body.shares.values()))
        """The least difference between two means, by share, of whole numbers."""
        self._alone: dict[int, tuple[Piece, R]] = {}

    def with_gear(self, pieces: Sequence[Piece], probe: Figures) -> Self:
        """Returns the goals of the same wearer with a shield or a ward more, for stats against that attack."""
        if not pieces and probe == self.bare.probe:
            return self
        return type(self)(self.rate(pieces).with_probe(probe), self.chosen)

    def rate(self, pieces: Sequence[Piece]) -> R:
        """Rates the bare wearer with these pieces on."""
        suit = self.bare.suit
        return self.bare.with_suit(suit.wearing([*pieces, *suit.pieces]))

    def alone(self, piece: Piece) -> R:
        """Rates the bare wearer with one piece on, and remembers that."""
        if id(piece) not in self._alone:
            # The piece is stored too, so that no other object can get its address.
            self._alone[id(piece)] = piece, self.rate([piece])
        return self._alone[id(piece)][1]

    def counts(self, piece: Piece) -> bool:
        """Tells whether a piece of armor plays a part under this system."""
        return self.bare.rates(piece) and any(slot in self.slots for slot in piece.slots)

    def block(self, choice: Choice) -> Figures:
        """Returns a choice's figures for this system, to be read through a Record."""
        block = choice.armor.blocks[self.system.id]
        return block.updated(choice.changes[self.system.id]) if choice.changes else block

    def is_damaged(self, choice: Choice) -> bool:
        return any(piece.damaged_under(self.system.id) for piece in choice.pieces)

    def slot_figure(self, slot: str, key: str, **figures: int) -> float:
        """Returns a slot's stat under one piece with these figures, or with no figures when it is bare."""
        rated = self.bare
        if figures:
            armor = ArmorType("", Frozen(category="light", covers=(slot,)), Frozen({self.system.id: Frozen(figures)}))
            rated = self.rate([Piece(armor, (slot,))])
        return float(rated.slot(rated.state, slot)[key])

    # What can be worn

    @staticmethod
    def is_magic(piece: Piece) -> bool:
        """Tells whether a piece is enchanted, so that advice must say if it comes off."""
        return False

    def made_to_measure(self, types: Sequence[ArmorType]) -> list[Choice]:
        """Returns everything that can be made of those types."""
        return [Choice(armor, armor.name) for armor in types]

    def layering(self, choice: Choice) -> Layering:
        """Says what a piece of armor may go over. By default, any category goes over any lighter one."""
        return Layering()

    def repaired(self, piece: Piece) -> tuple[Piece, Number] | None:
        """Returns a piece after its full repair, and the price. It is None if there is nothing to mend."""
        if not piece.damaged_under(self.system.id):
            return None
        repairs = self.alone(piece).repairs
        points = {job.key: job.points for job in repairs.jobs() if piece.id in job.pieces and not job.refusal}
        if not points:
            return None
        mended = next(other for other in repairs.mend(points).pieces if other.id == piece.id)
        return mended, repairs.quote(points).cost

    # Burdens

    def new_burdens(self, choices: Sequence[Choice], keys: Sequence[str]) -> dict[str, Floats]:
        """Returns by slot what a piece made for it adds: a row for each choice, and a column for each key."""
        return {slot: self.tried_on(choices, slot, keys) for slot in self.slots}

    def tried_on(self, choices: Sequence[Choice], slot: str, keys: Sequence[str]) -> Floats:
        """Returns one slot's `new_burdens` by the real rules."""
        rows = [self.piece_burdens(choice.piece_on(slot), keys) for choice in choices]
        return np.array(rows, dtype=np.float64).reshape(len(choices), len(keys))

    def piece_burdens(self, piece: Piece, keys: Sequence[str]) -> list[Number]:
        """Returns what a particular piece, with its wear, adds to each of those stats."""
        rated = self.alone(piece)
        with_it = rated.stats(rated.state)
        without = self.bare.reading(self.bare.state)
        return [with_it[key] - without[key] for key in keys]

    def room(self, key: str, cap: Number) -> Number:
        """Returns how much may be added to the bare wearer before the stat passes the cap."""
        taken: Number = self.bare.reading(self.bare.state)[key]
        return cap - taken

    # Protection

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        """Describes a stat for a search among those choices. By default a piece's trait is what it gives alone."""
        per_slot = self.system.stat[key].per_slot
        when_bare = self.bare.overall(self.bare.state)[key]

        @cache
        def gain(stack: tuple[Choice, ...], slot: str) -> float:
            pieces = [choice.piece_on(slot) for choice in stack]
            rated = self.rate(pieces)
            if per_slot:
                return float(rated.slot(rated.state, slot)[key])
            # What the stack adds to a stat of the whole suit is scaled up to a whole body.
            covered = {slot, *(name for piece in pieces for name in piece.slots)}
            share = sum(self.shares[name] for name in covered) or 1
            return float(when_bare + (rated.overall(rated.state)[key] - when_bare) / share)

        # A piece that is worse alone may be better in a stack, so nothing is proven.
        return RatedByRules(lambda choice, slot: (gain((choice,), slot),), gain=gain, kind=str, provable=False)

    def merits(self, choices: Sequence[Choice]) -> list[Measure]:
        """Returns measures such that choices with equal traits in all of them fare alike in a fight."""
        return [self.measure(stat.key, choices) for stat in self.system.stats if stat.better > 0]


class ScaledGoals(Goals[R]):
    """For a system in which a piece bears its slot's share of its type's weight, cost and penalties."""

    def new_burdens(self, choices: Sequence[Choice], keys: Sequence[str]) -> dict[str, Floats]:
        rows = [[self.suit_burden(choice, key) for key in keys] for choice in choices]
        suits = np.array(rows, dtype=np.float64).reshape(len(choices), len(keys))
        suits *= [self.size if key in _SCALED_BY_SIZE else 1 for key in keys]
        tables = {slot: self.shares[slot] * suits for slot in self.slots}
        if exceptions := [number for number, choice in enumerate(choices) if not self.scales(choice)]:
            for slot, table in tables.items():
                table[exceptions] = self.tried_on([choices[number] for number in exceptions], slot, keys)
        return tables

    def suit_burden(self, choice: Choice, key: str) -> Number:
        """Returns the weight, the cost or a penalty of a full human suit."""
        return choice.armor.weight if key == WEIGHT.key else self.block(choice).get(key, 0)

    def scales(self, choice: Choice) -> bool:
        """Returns False for a type whose burdens do not follow the slot's share and the wearer's size."""
        return True
