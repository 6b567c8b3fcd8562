"""The Palladium stats as the optimizer sees them: sums over the slots that are rounded once."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil

import numpy as np

from workshop.base.numbers import Exact
from workshop.model.items import Category, DamageType, Role
from workshop.model.piece import Piece
from workshop.rules.api.choices import Choice
from workshop.rules.api.measures import Floats, Measure, for_each_row
from workshop.rules.layered.goals import LayeredGoals
from workshop.rules.palladium.blows import damage_type, highest_miss, stopping
from workshop.rules.palladium.figures import ID, Armor
from workshop.rules.palladium.ratings import RATING_AGAINST
from workshop.rules.palladium.suit import PalladiumSuit

_NOISE = 1e-9
_FACTOR_STEPS = 256
_LAYERS = len(Category)
_MOST_CHOICES_FOR_SDC = 22
"""Each layer is rounded by itself, so few stacks beat others, and their number goes by the cube of this."""


def _nearest(values: Floats) -> Floats:
    return np.floor(values + 0.5 + _NOISE)


class _Rating(Measure):
    def score(self, gains: Floats) -> Floats:
        return _nearest(gains[:, 0])

    def needs(self, score: float) -> list[tuple[float, ...]]:
        return [(ceil(score - _NOISE) - 0.5,)]


@dataclass(kw_only=True)
class _Stopping(Measure):
    """The DR. Its gains are the rating and, against an impact, the factor with a minus sign."""

    dr: Callable[[int, Exact | None], float]
    ratings: range
    """Beyond its ends, the rating makes no difference."""
    impact: bool

    def score(self, gains: Floats) -> Floats:
        rows = np.column_stack([_nearest(gains[:, 0]), -gains[:, 1:].round(12)])
        return for_each_row(rows, self._dr_of, {})

    def _dr_of(self, rating: float, factor: float | None = None) -> float:
        exact_factor = None if factor is None else Fraction(factor).limit_denominator(10**7)
        return self.dr(int(rating), exact_factor)

    def needs(self, score: float) -> list[tuple[float, ...]]:
        score -= _NOISE
        ratings = (0, *self.ratings)
        if not self.impact:
            enough = [rating for rating in ratings if self.dr(rating, None) >= score]
            return [(rating - 0.5,) for rating in enough[:1]]
        # Each rating reaches the score up to some factor. That makes a staircase, with one search for each stair.
        lowest_ratings: dict[int, int] = {}
        for rating in ratings:
            if steps := self._first_factor_too_high(rating, score):
                lowest_ratings.setdefault(steps, rating)
        return [(rating - 0.5, -steps / _FACTOR_STEPS) for steps, rating in lowest_ratings.items()]

    def _first_factor_too_high(self, rating: int, score: float) -> int:
        """Returns the factor, in steps, from which on that rating falls short of the score."""

        def falls_short(steps: int) -> bool:
            return self.dr(rating, Fraction(steps, _FACTOR_STEPS)) < score

        return bisect_left(range(_FACTOR_STEPS + 1), True, key=falls_short)


@dataclass(kw_only=True)
class _Sdc(Measure):
    """The traits are a piece's full SDC and, if any choice is damaged, its loss with a minus sign.

    A state is the SDC left in all, and then the traits of each layer, outer first.
    """

    damaged: bool
    rounding: float
    """How far the rounding of the layers can raise the SDC above the sum of the pieces."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        total = under[:, 0] + traits.sum(axis=1)
        pushed_inward = under[:, 1 : -traits.shape[1]]
        return np.column_stack([total, traits, pushed_inward])

    def score(self, gains: Floats) -> Floats:
        full = gains[:, 1::2] if self.damaged else gains[:, 1:]
        left = np.maximum(1, _nearest(full))
        if self.damaged:
            left = np.maximum(1, left - _nearest(-gains[:, 2::2]))
        total: Floats = np.where(full > 0, left, 0).sum(axis=1)
        return total

    def signature(self, gains: Floats) -> Floats:
        if self.damaged:
            return gains
        # Beyond its first point, only the fraction of a layer's SDC matters beside the total.
        layers = gains[:, 1:]
        whole_points = (np.floor(layers + _NOISE) - 1).clip(0)
        return np.column_stack([gains[:, 0], layers - whole_points])

    def needs(self, score: float) -> list[tuple[float, ...]]:
        return [(ceil(score - _NOISE) - self.rounding,)]


class PalladiumGoals(LayeredGoals[PalladiumSuit]):
    fixed_dice = ("natural", "guard_roll", "damage")
    has_other_dice = False

    @staticmethod
    def is_magic(piece: Piece) -> bool:
        block = piece.item.blocks.get(ID)
        if not block:
            return False
        return Armor.of(block).is_magic if piece.role is Role.ARMOR else bool(block.get("magic"))

    def _armor(self, choice: Choice) -> Armor:
        return Armor.of(self.block(choice))

    def scales(self, choice: Choice) -> bool:
        return not self._armor(choice).enchanted

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        if key == "sdc":
            return self._sdc([choice for choice in choices if choice.armor.role is Role.ARMOR])
        if key == "dr":
            return self._dr()
        return _Rating(lambda choice, slot: (self._rating(choice, slot, key),), step=1)

    def _rating(self, choice: Choice, slot: str, key: str) -> float:
        if self.is_damaged(choice):
            worn = self.standing_part(choice, slot)
            return float(self.bare.ratings.of_stack([worn])[key]) if worn else 0
        armor = self._armor(choice)
        if key == "impale_ar":
            return armor.full_impale_ar
        if key == "impact_ar":
            return armor.full_ar * float(armor.impact_factor)
        return armor.full_ar

    def _dr(self) -> Measure:
        probe = self.bare.probe
        house = self.bare.house
        by_gear = self.bare.combat.gear_holds_to(self.bare.state)
        bonus = probe.get("bonus", 0)
        is_impact = damage_type(probe) == DamageType.IMPACT

        def traits(choice: Choice, slot: str) -> tuple[float, ...]:
            rating = self._rating(choice, slot, RATING_AGAINST.get(damage_type(probe), "ar"))
            if not is_impact:
                return (rating,)
            is_wrecked = self.is_damaged(choice) and not self.standing_part(choice, slot)
            return rating, -1 if is_wrecked else -float(self._armor(choice).impact_factor)

        @cache
        def dr(rating: int, factor: Exact | None) -> float:
            holds_to = max(by_gear, rating - 1 if house.ties_get_through else rating)
            stopped = stopping(holds_to, factor, probe["damage"], bonus, house.natural_20_doubles, highest_miss(probe))
            return float(stopped.dr)

        bare = (0, -1) if is_impact else (0,)
        ratings = range(max(highest_miss(probe), bonus) + 1, bonus + 22)
        return _Stopping(traits, lambda slot: bare, dr=dr, ratings=ratings, impact=is_impact)

    def _sdc(self, choices: Sequence[Choice]) -> Measure:
        damaged = any(map(self.is_damaged, choices))
        enchanted = not all(map(self.scales, choices))

        def traits(choice: Choice, slot: str) -> tuple[float, ...]:
            full, lost = self._sdc_of_a_whole_body(choice, slot)
            return (full, -lost) if damaged else (full,)

        # A layer has at least 1 point, so a tiny one can be rounded up by more than a half.
        smallest = min(self.slots, key=self.shares.__getitem__)
        sizes = []
        for choice in choices:
            slot = min(set(choice.slots).intersection(self.slots), key=self.shares.__getitem__, default=smallest)
            sizes.append(self._sdc_of_a_whole_body(choice, slot)[0] * self.shares[slot])
        by_layer = 1 if damaged else max(0.5, 1 - min(sizes, default=1))
        bare = (0,) * (1 + _LAYERS * (2 if damaged else 1))
        return _Sdc(
            traits,
            lambda slot: bare,
            kind=lambda slot: slot if enchanted else None,
            step=1,
            most_choices=_MOST_CHOICES_FOR_SDC,
            damaged=damaged,
            rounding=_LAYERS * by_layer,
        )

    def _sdc_of_a_whole_body(self, choice: Choice, slot: str) -> tuple[float, float]:
        """Returns a choice's full SDC on a slot and its loss there, both divided by the slot's share."""
        if not choice.pieces and self.scales(choice):
            return float(self._armor(choice).sdc) * self.size, 0
        worn = self.standing_part(choice, slot)
        if worn is None:
            # A wrecked piece adds nothing, but still holds its place among the layers.
            return 0, 0
        return float(worn.capacity) / self.shares[slot], float(worn.lost) / self.shares[slot]
