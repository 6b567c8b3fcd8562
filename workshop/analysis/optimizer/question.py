"""What the optimizer is asked, and what it answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from workshop.analysis.fights.combatants import attack_mix
from workshop.analysis.forecast.outlook import Mix
from workshop.base import limits
from workshop.base.errors import UserError, at_place, unknown
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.base.numbers import Exact, Number
from workshop.model.body import HUMAN
from workshop.model.campaign import Campaign
from workshop.model.group import Group
from workshop.model.items import ArmorType, Role, Weapon
from workshop.model.piece import Fit, Piece
from workshop.model.wearer import Restrictions, Wearer
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import WEIGHT, Stat
from workshop.rules.api.system import RuleSystem

COST = "cost"
LASTS = "lasts"
"""In place of a stat: the mean number of attacks that it takes to down the wearer."""


def protections(system: RuleSystem) -> dict[str, Stat]:
    """Returns the stats that can be a goal."""
    return {stat.key: stat for stat in system.stats if stat.better > 0}


def burdens(system: RuleSystem) -> dict[str, Stat]:
    """Returns the stats that can be capped: weight and cost first, then the penalties."""
    found = (stat for stat in system.suit_stats if stat.better < 0)
    return {stat.key: stat for stat in sorted(found, key=lambda stat: (stat.key != WEIGHT.key, stat.key != COST))}


def wearable(system: RuleSystem, wearer: Wearer, types: Iterable[ArmorType]) -> list[ArmorType]:
    """Returns the armor that the system rates, that the wearer may use, and that fits its body.

    Shields are among it for a wearer who has one equipped.
    """
    roles = (Role.ARMOR, Role.SHIELD) if wearer.suit.equipped(Role.SHIELD) else (Role.ARMOR,)
    rated = (armor for armor in types if armor.role in roles and system.id in armor.blocks)
    fitting = [armor for armor in rated if not armor.covers or _fits(armor, wearer)]
    restrictions = wearer.restrictions
    return (
        fitting
        if restrictions == Restrictions()
        else [armor for armor in fitting if not restrictions.objections(armor)]
    )


def _fits(armor: ArmorType, wearer: Wearer) -> bool:
    """A ready-made item states no size. The shipped helms and shirts, known by their sources, are a human's."""
    for_a_human = armor.sources and HUMAN.has(armor.covers)
    too_far = for_a_human and wearer.suit.misfit(Piece(armor, made_for=Fit()))
    return wearer.body.has(armor.covers) and not too_far


def amount_field(stat: Stat) -> Field:
    """Returns the field for a cap on the stat, or for a target."""
    return Field(stat.key, stat.label, "number", high=100 * limits.COST, unit=stat.unit)


def stat_among(key: str, stats: dict[str, Stat], system: RuleSystem, purpose: str) -> Stat:
    """Finds a stat that a user typed, or raises UserError."""
    if key in stats:
        return stats[key]
    if key in system.stat:
        raise UserError(f"{key} is no stat to {purpose}; choose from {', '.join(stats)}")
    with at_place(system.name):
        raise unknown(f"stat to {purpose}", key, stats)


def attacks_of(campaign: Campaign, foes: Group, weapons: Mapping[str, Weapon], target: RatedSuit) -> Mix:
    """Returns the hits that a group lands on the target. UserError is raised if nobody in it attacks."""
    if not (mix := attack_mix(campaign, campaign.members(foes.id), weapons, target)):
        raise UserError(f"nobody in {foes.name} has a weapon or an attack under these rules")
    return mix


@dataclass(frozen=True)
class Question:
    """A goal, with the caps and the armor to choose from. Only a single move changes the shield."""

    wearer: Wearer
    present: RatedSuit
    """The wearer's suit, with the rules, the house rules and the attack that stats are worked out against."""
    types: tuple[ArmorType, ...]
    """What can be bought."""
    stat: str = LASTS
    """With no target, the goal is as much of it as the caps allow."""
    target: Exact | None = None
    """With a target, the goal is the least of `minimize` that reaches it."""
    minimize: str = ""
    """The burden that settles ties first. By default it is the cost for lasting and for upgrades, else the weight."""
    caps: Frozen[Exact] = EMPTY
    attacks: Mix = ()
    """What the wearer is to last against. By default, the attack of `present`."""
    upgrade: bool = False
    """What the wearer and the stash own is free, and can be repaired at the usual price."""
    stash: tuple[Piece, ...] = ()
    kept: tuple[Piece, ...] = ()
    """Equipped armor that must stay on."""
    kept_are_free: bool = True
    by_mean: bool = False
    """A stat of the slots counts as its mean by body share, and not as that of the weakest slot."""
    tie_limbs: bool = False
    match_extremities: bool = False
    """Hands and feet wear what the arms and legs wear."""
    options: Figures = EMPTY
    """The values for the system's `Goals.options`."""

    @property
    def system(self) -> RuleSystem:
        return self.present.system

    @cached_property
    def wearable(self) -> list[ArmorType]:
        return wearable(self.system, self.wearer, self.types)

    @property
    def by_weakest(self) -> bool:
        return self.stat != LASTS and self.system.stat[self.stat].per_slot and not self.by_mean

    @cached_property
    def ties(self) -> list[str]:
        """The burdens that settle ties, in their order."""
        first = self.minimize or (COST if self.upgrade or self.stat == LASTS else WEIGHT.key)
        return [key for key in dict.fromkeys((first, WEIGHT.key, COST)) if key in burdens(self.system)]

    def check(self) -> None:
        """Raises UserError for a question that makes no sense."""
        system = self.system
        if self.stat != LASTS:
            stat_among(self.stat, protections(system), system, "maximize" if self.target is None else "reach")
        for key in filter(None, (self.minimize, *self.caps)):
            stat_among(key, burdens(system), system, "cap")
            if self.caps.get(key, 0) < 0:
                raise UserError(f"the cap on {key} must not be below 0")
        if not (self.upgrade or any(armor.role is Role.ARMOR for armor in self.wearable)):
            rated = any(system.id in armor.blocks for armor in self.types if armor.role is Role.ARMOR)
            reason = f"may be worn by {self.wearer.name}" if rated else f"has {system.name} figures"
            raise UserError(f"none of the available types {reason}")


class Proposal(NamedTuple):
    """A suit as the real rules rate it, and what it takes to get it."""

    rated: RatedSuit
    figures: dict[str, Any]
    """The suit's `overall` figures."""
    bought: tuple[Piece, ...]
    repairs: tuple[tuple[Piece, Number], ...]
    """Each piece as it is once repaired, with the price of that."""
    spent: Number
    amounts: dict[str, Number]
    """The burdens as the caps count them."""
    protection: Number = 0
    """The figure of the question's goal."""
    proven: bool = False
    """No suit that the question allows is better."""
    lasts: float | None = None
    """The mean number of attacks that it takes to down the unhurt wearer."""

    def same_as(self, other: "Proposal") -> bool:
        """Tells whether two proposals are the same suit, though their new pieces have ids of their own."""
        mine, theirs = self.rated.suit.pieces, other.rated.suit.pieces
        alike = len(mine) == len(theirs) and all(map(Piece.same_design, mine, theirs))
        return alike and (self.spent, self.rated.state) == (other.spent, other.rated.state)

    def passed(self, caps: Iterable[tuple[str, Number]]) -> list[str]:
        """Returns the caps that it passes. That is decided exactly, unless the rules themselves work in floats."""
        amounts = self.amounts
        return [key for key, cap in caps if amounts[key] - cap > (1e-14 * cap if type(amounts[key]) is float else 0)]
