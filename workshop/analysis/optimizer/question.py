"""What the optimizer is asked."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from workshop.analysis.optimizer.threats import Threat, one_attack
from workshop.base import limits
from workshop.base.errors import UserError, at_place, unknown
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.base.numbers import Exact
from workshop.model.body import HUMAN
from workshop.model.campaign import Campaign
from workshop.model.ids import Id
from workshop.model.items import ArmorType, Role
from workshop.model.piece import Fit, Piece
from workshop.model.wearer import Wearer
from workshop.rules import goals_of, is_available, system_of
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import WEIGHT, Stat
from workshop.rules.api.system import RuleSystem

COST = "cost"
LASTS = "lasts"
"""In place of a stat: the mean number of attacks that it takes to down the wearer."""
MARGIN = 0.03
"""A gain of less than this fraction is not worth a player's notice, nor a further purchase."""


def protections(system: RuleSystem) -> dict[str, Stat]:
    """Returns the stats that can be a goal."""
    return {stat.key: stat for stat in system.stats if stat.better > 0}


def burdens(system: RuleSystem) -> dict[str, Stat]:
    """Returns the stats that can be capped: weight and cost first, then the penalties."""
    found = {stat.key: stat for stat in system.suit_stats if stat.better < 0}
    first = {key: found[key] for key in (WEIGHT.key, COST) if key in found}
    return first | found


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


def offered_by_default(campaign: Campaign, armor: ArmorType) -> bool:
    """Tells whether a type is for sale unless the user says otherwise."""
    if campaign.available is None and armor.setting in goals_of(system_of(campaign)).foreign_settings:
        return False
    return is_available(campaign, armor)


def can_hold_a_shield(wearer: Wearer) -> bool:
    """It takes an arm or a hand that the weapon leaves free. Whoever carries a shield now evidently has one."""
    weapon = wearer.suit.equipped(Role.WEAPON)
    if weapon and weapon.item.two_handed:
        return False
    words = {word for slot in wearer.body.slot for word in slot.split("_")}
    has_arms = not words.isdisjoint(("arm", "arms", "hand", "hands"))
    return has_arms or wearer.suit.equipped(Role.SHIELD) is not None


def wearable(system: RuleSystem, wearer: Wearer, types: Iterable[ArmorType]) -> list[ArmorType]:
    """Returns the armor, shields and priced wards that the system rates and that the wearer can use."""
    return [armor for armor in types if _is_sold(system, armor) and _can_use(wearer, armor)]


def _is_sold(system: RuleSystem, armor: ArmorType) -> bool:
    if system.id not in armor.blocks or armor.role is Role.NATURAL:
        return False
    return armor.role is not Role.WARD or bool(armor.blocks[system.id].get(COST))


def _can_use(wearer: Wearer, armor: ArmorType) -> bool:
    if wearer.restrictions.objections(armor):
        return False
    if armor.role is Role.SHIELD:
        return can_hold_a_shield(wearer)
    if not armor.covers:
        return True
    # A ready-made item states no size. The shipped helms and shirts, known by their sources, are a human's.
    is_for_a_human = armor.sources and HUMAN.has(armor.covers)
    if is_for_a_human and wearer.suit.misfit(Piece(armor, made_for=Fit())):
        return False
    return wearer.body.has(armor.covers)


@dataclass(frozen=True)
class Question:
    """A goal, with the caps and the gear to choose from."""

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
    against: Threat | None = None
    """What the wearer is to last against. By default it is the attack of `present`."""
    ordinary: Threat | None = None
    """The weapons with which each suit is tried for a weak spot."""
    upgrade: bool = False
    """What the wearer and the stash own is free, and can be repaired at the usual price."""
    stash: tuple[Piece, ...] = ()
    kept: tuple[Piece, ...] = ()
    """Equipped pieces that must stay on."""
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

    @property
    def threat(self) -> Threat:
        return self.against or one_attack(self.present.probe)

    @property
    def probe(self) -> Figures:
        """What a search works stats out against. For lasting against particular attacks, it is the most frequent."""
        if self.stat != LASTS or self.threat == self.ordinary:
            return self.present.probe
        return max(self.threat.attacks, key=lambda attack: attack.weight).figures

    @cached_property
    def wearable(self) -> list[ArmorType]:
        return wearable(self.system, self.wearer, self.types)

    @cached_property
    def kept_ids(self) -> set[Id]:
        return {piece.id for piece in self.kept}

    @cached_property
    def owned_ids(self) -> set[Id]:
        return {*self.wearer.owned, *(piece.id for piece in self.stash)}

    @property
    def by_weakest(self) -> bool:
        return self.stat != LASTS and self.system.stat[self.stat].per_slot and not self.by_mean

    @cached_property
    def ties(self) -> list[str]:
        """The burdens that settle ties, in their order."""
        if self.minimize:
            first = self.minimize
        elif self.upgrade or self.stat == LASTS:
            first = COST
        else:
            first = WEIGHT.key
        return [key for key in dict.fromkeys((first, WEIGHT.key, COST)) if key in burdens(self.system)]

    def check(self) -> None:
        """Raises UserError for a question that makes no sense."""
        system = self.system
        if self.stat != LASTS:
            purpose = "maximize" if self.target is None else "reach"
            stat_among(self.stat, protections(system), system, purpose)
        if self.minimize:
            stat_among(self.minimize, burdens(system), system, "cap")
        for key, cap in self.caps.items():
            stat_among(key, burdens(system), system, "cap")
            if cap < 0:
                raise UserError(f"the cap on {key} must not be below 0")
        if self.upgrade or self.wearable:
            return
        if any(_is_sold(system, armor) for armor in self.types):
            raise UserError(f"none of the available types may be worn by {self.wearer.name}")
        raise UserError(f"none of the available types has {system.name} figures")
