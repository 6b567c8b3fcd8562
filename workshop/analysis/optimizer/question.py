"""What the optimizer is asked, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from workshop.base import limits
from workshop.base.errors import UserError, at_place, unknown
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.base.numbers import Exact, Number
from workshop.model.items import ArmorType, Piece
from workshop.rules.api.rated import Rated
from workshop.rules.api.system import WEIGHT, RuleSystem, Stat

COST = "cost"
HORIZON = 100
"""Attacks. A wearer who outlasts them counts as lasting this many."""


def protections(system: RuleSystem) -> dict[str, Stat]:
    """The stats that can be a goal."""
    return {stat.key: stat for stat in system.stats if stat.better > 0}


def burdens(system: RuleSystem) -> dict[str, Stat]:
    """The stats that can be capped: weight and cost first."""
    found = (stat for stat in system.suit_stats if stat.better < 0)
    return {stat.key: stat for stat in sorted(found, key=lambda stat: (stat.key != WEIGHT.key, stat.key != COST))}


def wearable(worn: Rated, types: Iterable[ArmorType]) -> list[ArmorType]:
    """Those that the system rates and the wearer may use."""
    suit = worn.suit
    rated = (armor for armor in types if worn.system.id in armor.blocks)
    return [armor for armor in rated if suit.may_wear(armor)]


def amount_field(stat: Stat) -> Field:
    """For a cap on the stat, or a target."""
    return Field(stat.key, stat.label, "number", high=100 * limits.COST, unit=stat.unit)


def stat_among(key: str, stats: dict[str, Stat], system: RuleSystem, purpose: str) -> Stat:
    if key in stats:
        return stats[key]
    if key in system.stat:
        raise UserError(f"{key} is no stat to {purpose}; choose from {', '.join(stats)}")
    with at_place(system.name):
        raise unknown(f"stat to {purpose}", key, stats)


@dataclass(frozen=True)
class Question:
    worn: Rated
    """The wearer as dressed now, with the rules, the house rules and the attack that stats are worked out against."""
    types: tuple[ArmorType, ...]
    stat: str
    """With no target, as much of it as the caps allow."""
    target: Exact | None = None
    """With one, the least of `spare` that reaches it."""
    spare: str = WEIGHT.key
    """The burden that counts first. After it, ties go to the lighter and then to the cheaper."""
    caps: Frozen[Exact] = EMPTY
    locked: tuple[Piece, ...] = ()
    locked_are_owned: bool = True
    """The cap on cost is then for the new pieces alone."""
    every_slot: bool = False
    """A stat of the slots then counts as its lowest, in place of its mean, which a mighty helm alone can raise."""
    tie_limbs: bool = False
    match_extremities: bool = False
    """Hands and feet wear what the arms and legs wear. With no share of the body, they would be left bare."""
    only_slot: str | None = None
    """The one slot that may get new pieces."""
    options: Figures = EMPTY
    """Of the system's `Goals.options`."""

    @property
    def system(self) -> RuleSystem:
        return self.worn.system

    @cached_property
    def wearable(self) -> list[ArmorType]:
        return wearable(self.worn, self.types)

    @property
    def by_weakest(self) -> bool:
        return self.every_slot and self.system.stat[self.stat].per_slot

    @property
    def ties(self) -> list[str]:
        return [key for key in dict.fromkeys((self.spare, WEIGHT.key, COST)) if key in burdens(self.system)]

    def check(self) -> None:
        system = self.system
        stat_among(self.stat, protections(system), system, "maximize" if self.target is None else "reach")
        for key in (self.spare, *self.caps):
            stat_among(key, burdens(system), system, "cap")
            if self.caps.get(key, 0) < 0:
                raise UserError(f"the cap on {key} must not be below 0")
        if not self.wearable:
            rated = any(system.id in armor.blocks for armor in self.types)
            reason = f"may be worn by {self.worn.suit.name}" if rated else f"has {system.name} figures"
            raise UserError(f"none of the available types {reason}")


class Proposal(NamedTuple):
    rated: Rated
    """By the real rules."""
    figures: dict[str, Any]
    """Its `overall`."""
    new: tuple[Piece, ...]
    """The pieces that are not locked."""
    protection: Number
    """The question's stat."""
    proven: bool = False
    """No suit that the question allows is better."""
    lasts: float | None = None
    """The mean number of attacks until the wearer is down, where that was asked."""

    @property
    def spent(self) -> Number:
        return sum(map(self.rated.piece_cost, self.new))
