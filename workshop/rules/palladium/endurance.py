"""Palladium blows on many suits at once. A lane is a damage type, and its ratings are the AR and the impact factor."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from workshop.base.dice import uniform
from workshop.base.frozen import Figures
from workshop.rules.api.blows import GUARD_ROLL, ROLL, Attacks, Blows
from workshop.rules.api.choices import Choice
from workshop.rules.api.figures import BLOCK
from workshop.rules.api.measures import Flags, Floats, Ints
from workshop.rules.api.results import WRECKED
from workshop.rules.layered.endurance import LayeredEndurance, Periods, nearest
from workshop.rules.layered.goals import LayeredGoals
from workshop.rules.layered.layer import AR_LOST_PER_STAGE, LayerPart
from workshop.rules.palladium.blows import damage_type, highest_miss
from workshop.rules.palladium.figures import Armor
from workshop.rules.palladium.rating import RATING_AGAINST
from workshop.rules.palladium.repair import PalladiumSuit

_D20 = uniform(1, 20)
_IMPACT = "impact_ar"
_Goals = LayeredGoals[PalladiumSuit]


class _Blows(NamedTuple):
    lane: Ints
    roll: Ints
    """It gets through if it is above the AR."""
    damage: Ints
    """What is left of it when it reaches the armor."""
    hurts: Flags
    """It beats any natural armor."""


def rating_key(attack: Figures) -> str:
    return RATING_AGAINST.get(damage_type(attack), "ar")


class PalladiumEndurance(LayeredEndurance[_Goals, _Blows]):
    wears = True
    second_steps = 100

    @staticmethod
    def merits(goals: _Goals, choice: Choice, attacks: Attacks) -> Sequence[float]:
        armor, keys = Armor.of(goals.block(choice)), sorted({rating_key(attack) for attack, _ in attacks})
        ratings = {"ar": armor.full_ar, "impale_ar": armor.full_impale_ar, _IMPACT: armor.full_ar}
        factors = [float(armor.impact_factor) * armor.full_ar, -float(armor.impact_factor)] * (_IMPACT in keys)
        return [float(armor.sdc + armor.enchanted_sdc), *(ratings[key] for key in keys), *factors]

    @cached_property
    def _lanes(self) -> list[str]:
        return sorted({rating_key(attack) for attack, _ in self.attacks})

    def prepare(self, blows: Blows) -> _Blows:
        bare = self.goals.bare
        natural = blows.roll(_D20, ROLL)
        roll = natural + blows.figure(lambda attack: attack.get("bonus", 0))
        damage = blows.damage * (roll > blows.figure(highest_miss))
        damage *= 1 + (bare.house.natural_20_doubles & (natural == 20))
        if any(attack.get("guard") for attack in blows.attacks):
            self._parry(blows, roll, damage)
        roll += bare.house.ties_get_through
        for ward in bare.wards:
            met = (damage * (roll <= ward.rating)).reshape(-1, blows.fights)
            damage -= np.diff(met.cumsum(axis=0).clip(max=bare.state[ward.position]), axis=0, prepend=0).ravel()
        lane = blows.figure(lambda attack: self._lanes.index(rating_key(attack)))
        return _Blows(lane, roll, damage, (roll > bare.natural_ar) | (not bare.natural_ar))

    def _parry(self, blows: Blows, roll: Ints, damage: Ints) -> None:
        """Sets the damage of parried blows to 0."""
        bare = self.goals.bare
        guarded = blows.figure(lambda attack: bool(attack.get("guard") and not attack.get("fall")))
        needs_shield = blows.figure(lambda attack: bool(attack.get("guard") == BLOCK or attack.get("missile")))
        margin = blows.roll(_D20, GUARD_ROLL) + (bare.wearer.parry or 0) - roll
        parried = guarded & ~needs_shield & (margin >= 0)
        if bare.shield:
            blocked = guarded & (margin + bare.shield.rating >= 0)
            wear = (blocked * -(-damage // 10)).reshape(-1, blows.fights)
            sound = (wear.cumsum(axis=0) - wear < bare.state[bare.shield.position]).ravel()
            parried = np.where(sound, blocked, parried)
        damage[parried] = 0

    @cached_property
    def _table(self) -> Floats:
        def read(worn: LayerPart) -> Sequence[Any]:
            armor = self.goals.bare.armor(worn.part)
            return worn.penalty, armor.impact_factor, armor.full_ar, armor.full_impale_ar

        return self.part_table(read)[:4]

    def ratings(self, periods: Periods) -> tuple[Ints, Floats]:
        shares = np.array([self.goals.shares[slot] for slot in self.goals.slots])
        penalty, factor, ar, impale_ar = self._table[:, periods.rows]
        standing = periods.stages < WRECKED
        penalty = np.maximum(penalty, AR_LOST_PER_STAGE * periods.lowered)
        ratings, factors = [], []
        for key in self._lanes:
            parts = ((impale_ar if key == "impale_ar" else ar) - penalty) * standing
            best = (parts * factor if key == _IMPACT else parts).max(axis=1).clip(0)
            ratings.append(nearest(shares @ best).astype(np.int64))
            # The factor of any other blow is 1, which lets all of it through or none.
            lowest = np.where(standing, factor, 1).min(axis=1) if key == _IMPACT else None
            factors.append(np.ones(ratings[-1].shape) if lowest is None else shares @ lowest)
        return np.stack(ratings, axis=1), np.stack(factors, axis=1)

    def hit(self, first: Ints, second: Floats, blows: _Blows, blow: Ints, left: Ints | int) -> tuple[Ints, Ints]:
        damage, through = blows.damage[blow], (blows.roll[blow] > first) | (left <= 0)
        felt = np.ceil(damage * second - 1e-9).astype(np.int64) if _IMPACT in self._lanes else damage
        harm = felt * through
        wear = np.where(through, damage - felt, felt) if _IMPACT in self._lanes else damage - harm
        if not self.goals.bare.house.overflow_is_lost:
            harm += np.minimum(wear, np.maximum(wear - left, 0))
        return harm * blows.hurts[blow] if self.goals.bare.natural_ar else harm, wear
