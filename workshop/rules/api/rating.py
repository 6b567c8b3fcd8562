"""The figures of a suit under one rule system, and what is wrong with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from workshop.base.dice import D6
from workshop.base.fields import Scaling
from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact, Number, percent, weighted_sum
from workshop.model.items import Role
from workshop.model.piece import WHOLE, Piece
from workshop.model.suit import Suit
from workshop.model.wearer import Restrictions
from workshop.rules.api.results import Problem, State
from workshop.rules.api.stats import WEIGHT, Stat, magnitude
from workshop.rules.api.system import RuleSystem


class Context(NamedTuple):
    """Whatever a rating depends on besides the suit."""

    house: Figures = EMPTY
    probe: Figures | None = None
    """The attack that figures are worked out against. None stands for the system's default."""
    wearer_figures: Figures = EMPTY
    restrictions: Restrictions = Restrictions()


class Part(NamedTuple):
    """What a piece puts on one slot. A shield is one part, on no slot."""

    piece: Piece
    slot: str
    share: Exact
    """Of the wearer's body."""
    area: Exact
    """The factor from the type's weight, cost and SDC to this part's."""
    bulk: Exact
    """The factor from the type's penalties to this part's."""

    @property
    def title(self) -> str:
        several = len(self.piece.slots) > 1
        return f"{self.piece.name} ({self.slot.replace('_', ' ')})" if several else self.piece.title


class Rating(ABC):
    """It is built once for a suit. Any wear is then only a State, so nothing is rebuilt from hit to hit."""

    system: ClassVar[RuleSystem]
    state: State
    """The suit's present wear."""
    own_die = D6
    """The die of a bare `3d`."""

    def __init__(self, suit: Suit, context: Context) -> None:
        system = self.system
        self.suit = suit
        self.body = suit.body
        self.context = context
        self.probe = context.probe or system.default_attack
        slots = system.slots_of(self.body)
        aimed_at = self.slot_of(self.probe.get("at") or "")
        self.probed_slot = aimed_at if aimed_at in slots else self.body.default_slot
        self.stacks = {
            slot: [self.part_of(piece, slot) for piece in suit.stacks[slot] if self.rates(piece)] for slot in slots
        }
        """The armor that counts on each slot, outermost first."""
        self.parts = [part for stack in self.stacks.values() for part in stack]
        self.gear: dict[Role, list[Piece]] = {
            role: list(filter(self.rates, pieces)) for role, pieces in suit.by_role.items() if role != Role.ARMOR
        }
        """The shield, natural armor, wards and weapon that count."""
        self.shields = [Part(piece, WHOLE, 0, 1, 1) for piece in self.gear[Role.SHIELD]]
        self._readings: dict[State, dict[str, Any]] = {}
        self._totals_by_parts: dict[Hashable, tuple[Exact, tuple[Part, ...]]] = {}

    def with_suit(self, suit: Suit) -> Self:
        """Rates another suit for the same wearer, house rules and attack."""
        return type(self)(suit, self.context)

    def rates(self, piece: Piece) -> bool:
        """Tells whether the piece has figures for this system."""
        return self.system.id in piece.item.blocks

    def block(self, piece: Piece) -> Figures:
        """Returns a piece's figures for this system as they were given, to be read through a Record."""
        return piece.item.blocks.get(self.system.id, EMPTY)

    def figure(self, piece: Piece, key: str) -> Any:
        """Returns one of a piece's figures, or 0 if its role has none such."""
        block = self.block(piece)
        return (block[key] if key in block else self.system.form(piece.role).defaults.get(key)) or 0

    def part_of(self, piece: Piece, slot: str) -> Part:
        """Returns what a piece of armor puts on a slot. The piece need not be equipped."""
        fit = self.suit.fit
        area, bulk = piece.scale(Scaling.AREA, fit, slot), piece.scale(Scaling.SHARE, fit, slot)
        return Part(piece, slot, self.body.shares.get(slot, 0), area, bulk)

    def parts_of(self, piece: Piece) -> list[Part]:
        return [self.part_of(piece, slot) for slot in piece.slots] or [Part(piece, WHOLE, 0, 1, 1)]

    def slot_of(self, location: str) -> str:
        """Returns the slot that guards a hit's location."""
        return location if location in self.body.slot else self.system.places.get(location, location)

    @abstractmethod
    def stats(self, state: State) -> dict[str, Any]:
        """Returns the stats of the whole suit, by key."""

    @abstractmethod
    def slot(self, state: State, slot: str) -> dict[str, Any]:
        """Returns the stats of one slot, by key."""

    @abstractmethod
    def explain(self, state: State, key: str, slot: str) -> list[str]:
        """Shows how a stat came about, line by line. `slot` matters only to a stat of the slots."""

    def reading(self, state: State) -> dict[str, Any]:
        """Returns every stat, with those of the slots at the probed one. The result is shared: do not change it."""
        if state not in self._readings:
            self._readings[state] = self.stats(state) | self.slot(state, self.probed_slot)
        return self._readings[state]

    def overall(self, state: State) -> dict[str, Any]:
        """Returns every stat that is a number, with those of the slots as their mean by body share."""
        slots = [(self.slot(state, slot), self.body.shares[slot]) for slot in self.body.main_slots]
        keys = [key for key, value in slots[0][0].items() if not isinstance(value, str)]
        means = {key: weighted_sum((figures[key], share) for figures, share in slots) for key in keys}
        return {key: magnitude(value) for key, value in self.stats(state).items()} | means

    @property
    def shown_stats(self) -> list[Stat]:
        """The system's stats, without those of gear that this suit lacks."""
        return [stat for stat in self.system.stats if not stat.needs or self.gear[stat.needs]]

    @property
    def main_stat(self) -> Stat:
        """The system's main stat or, where no armor is equipped, the separate rating of a hide or a ward."""
        stand_ins = () if self.parts else (stat for stat in self.shown_stats if stat.stands_in)
        return next(iter(stand_ins), self.system.main_stat)

    @property
    def headline(self) -> tuple[str, ...]:
        """The keys of the stats that are shown large."""
        return self.main_stat.key, *self.system.headline[1:]

    def main_value(self) -> Any:
        """Returns the present value of `main_stat`. A stat of the slots is read at the probed slot."""
        stat = self.main_stat
        return (self.slot(self.state, self.probed_slot) if stat.per_slot else self.stats(self.state))[stat.key]

    def notes(self, state: State) -> list[str]:
        """Returns whatever else belongs on the sheet."""
        return []

    def is_half(self, piece: Piece) -> bool:
        """Tells whether a piece guards only part of its slot, and is drawn so."""
        return False

    def part_weight(self, part: Part) -> Number:
        """Returns a part's weight when new."""
        return part.area * part.piece.item.weight

    def part_cost(self, part: Part) -> Number:
        """Returns a part's price when new."""
        cost: Number = part.area * self.figure(part.piece, "cost")
        return cost

    def piece_weight(self, piece: Piece) -> Number:
        """Returns the weight of any piece when new, equipped or not. Hides and wards weigh nothing."""
        return 0 if piece.role in (Role.NATURAL, Role.WARD) else sum(map(self.part_weight, self.parts_of(piece)))

    def piece_cost(self, piece: Piece) -> Number:
        """Returns the price of any piece when new, equipped or not."""
        return sum(map(self.part_cost, self.parts_of(piece)))

    def _terms(self, key: str, parts: Iterable[Part]) -> Iterator[tuple[Exact, Exact]]:
        if key == WEIGHT.key:
            return ((part.piece.item.weight, part.area) for part in parts)
        by_area = self.system.figures[key].scaling is Scaling.AREA
        return ((self.figure(part.piece, key), part.area if by_area else part.bulk) for part in parts)

    def total(self, key: str, parts: Iterable[Part]) -> Exact:
        """Adds up the weight, or a figure that is stated for a full suit, such as its cost or a penalty."""
        # Most states have the same parts left. Keeping the parts with their total keeps their ids theirs.
        kept = tuple(parts)
        if (known := (key, *map(id, kept))) not in self._totals_by_parts:
            self._totals_by_parts[known] = weighted_sum(self._terms(key, kept)), kept
        return self._totals_by_parts[known][0]

    def explain_total(self, key: str, parts: list[Part]) -> list[str]:
        """Returns a line for each term of `total`."""
        shown = self.system.stat[key].show
        return [
            f"{part.title}: " + f"{percent(scale)} × {shown(whole)} = " * (scale != 1) + shown(scale * whole)
            for part, (whole, scale) in zip(parts, self._terms(key, parts), strict=True)
        ]

    @cached_property
    def left_out(self) -> list[Problem]:
        """A problem for the pieces that this system cannot rate."""
        reason = f"has no {self.system.name} figures and is left out"
        return self.flagged(lambda piece: [reason] * (not self.rates(piece)), severe=True)

    def problems(self) -> list[Problem]:
        """Returns every warning about the suit."""
        return [
            *self.left_out,
            *self.flagged(lambda piece: self.context.restrictions.objections(piece.armor), severe=True),
            *self.flagged(lambda piece: ["is ill-fitting until tailored"] * piece.ill_fitting),
        ]

    def flagged(self, objections: Callable[[Piece], Iterable[str]], *, severe: bool = False) -> list[Problem]:
        """Turns each piece's objections into problems. Pieces of one name share a problem."""
        slots: dict[tuple[str, str], list[str]] = {}
        for piece in self.suit.pieces:
            counted = [slot for slot in piece.slots if slot in self.stacks]
            if piece.role is not Role.WEAPON and (counted or not piece.slots):
                for objection in objections(piece):
                    slots.setdefault((piece.name, objection), []).extend(counted)
        return [
            Problem(
                f"{name} ({self.body.describe(on)}) {objection}" if on else f"{name} {objection}", tuple(on), severe
            )
            for (name, objection), on in slots.items()
        ]
