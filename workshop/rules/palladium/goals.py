"""The Palladium stats as the optimizer sees them: sums over the slots that are rounded once."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil

import numpy as np

from workshop.base.numbers import Exact
from workshop.model.body import MAIN_SLOTS, SHARES
from workshop.model.items import CATEGORIES, Piece
from workshop.rules.api.goals import SharedGoals, standing_member
from workshop.rules.api.measures import SMALLEST_STEP, Floats, Folded, Make, Measure, for_each_row
from workshop.rules.palladium.blows import damage_type, highest_miss, stopping
from workshop.rules.palladium.rating import RATING_AGAINST, PalladiumSuit

_NOISE = 1e-9
_FACTOR_STEPS = 256
_SMALLEST_SHARE = float(min(SHARES[slot] for slot in MAIN_SLOTS))


def _nearest(values: Floats) -> Floats:
    return np.floor(values + 0.5 + _NOISE)


class _Rating(Folded):
    def score(self, gains: Floats) -> Floats:
        return _nearest(gains[:, 0])

    def needs(self, score: float) -> list[tuple[float, ...]]:
        return [(ceil(score - _NOISE) - 0.5,)]


@dataclass(kw_only=True)
class _Stopping(Folded):
    """The gains are the rating and, against an impact, the factor with a minus sign."""

    dr: Callable[[int, Exact | None], float]
    ratings: range
    """Beyond its ends, the rating makes no difference."""
    impact: bool

    def score(self, gains: Floats) -> Floats:
        rows = np.column_stack([_nearest(gains[:, 0]), -gains[:, 1:].round(12)])
        return for_each_row(rows, self._dr_of, {})

    def _dr_of(self, rating: float, factor: float | None = None) -> float:
        return self.dr(int(rating), None if factor is None else Fraction(factor).limit_denominator(10**7))

    def needs(self, score: float) -> list[tuple[float, ...]]:
        score -= _NOISE
        ratings = (0, *self.ratings)
        if not self.impact:
            enough = [rating for rating in ratings if self.dr(rating, None) >= score]
            return [(rating - 0.5,) for rating in enough[:1]]
        # Each rating reaches the score up to some factor: a staircase, with one search for each stair.
        stairs: dict[int, int] = {}
        for rating in ratings:
            factors = range(_FACTOR_STEPS + 1)
            too_high = bisect_left(factors, True, key=lambda n: self.dr(rating, Fraction(n, _FACTOR_STEPS)) < score)
            stairs.setdefault(too_high, rating)
        return [(rating - 0.5, -too_high / _FACTOR_STEPS) for too_high, rating in stairs.items() if too_high]


@dataclass(kw_only=True)
class _Sdc(Folded):
    """A state is the SDC left in all, and then for each layer, outer first, its full SDC and minus what is lost."""

    smallest: list[float]
    """Each piece's SDC on the smallest slot, gathered as the traits are asked for."""
    worn: bool

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return np.column_stack([under[:, 0] + traits.sum(axis=1), traits, under[:, 1 : -traits.shape[1]]])

    def score(self, gains: Floats) -> Floats:
        full = gains[:, 1 :: 1 + self.worn]
        left = np.maximum(1, _nearest(full)) - (_nearest(-gains[:, 2::2]) if self.worn else 0)
        total: Floats = np.where(full > 0, np.maximum(1, left), 0).sum(axis=1)
        return total

    def needs(self, score: float) -> list[tuple[float, ...]]:
        # What rounding can add to a layer, which also has at least 1 point.
        rounding = 1 if self.worn else max(0.5, 1 - min(self.smallest, default=1))
        return [(ceil(score - _NOISE) - len(CATEGORIES) * rounding,)]


class PalladiumGoals(SharedGoals[PalladiumSuit]):
    def settled(self, worn: PalladiumSuit, piece: Piece) -> Piece:
        members = (m for layer in worn.layers for m in layer.members if m.piece.place == piece.place)
        if (member := next(members, None)) and member.row and worn.wear_of(piece)["penalty"] is None:
            return piece.with_wear(self.system.id, member.saved())
        return piece

    def measure(self, key: str) -> Measure:
        if key == "sdc":
            return self._sdc()
        if key == "dr":
            return self._dr()
        return _Rating(lambda make, slot: (self._rating(make, slot, key),), step=1)

    def _rating(self, make: Make, slot: str, key: str) -> float:
        if not (member := standing_member(self.kept, make, slot)):
            return 0
        rating, factor = self.kept.piece_rating(member, key)
        return float(rating) * float(factor)

    def _dr(self) -> Measure:
        probe, house = self.kept.probe, self.kept.house
        bonus, impact = probe.get("bonus", 0), damage_type(probe) == "impact"
        key = RATING_AGAINST.get(damage_type(probe), "ar")

        def traits(make: Make, slot: str) -> tuple[float, ...]:
            factor = make.figures["impact_factor"] if standing_member(self.kept, make, slot) else 1
            return (self._rating(make, slot, key), -float(factor))[: 1 + impact]

        @cache
        def dr(rating: int, factor: Exact | None) -> float:
            holds_to = rating - house["ties_get_through"]
            doubles = house["natural_20_doubles"]
            return float(stopping(holds_to, factor, probe["damage"], bonus, doubles, highest_miss(probe)).dr)

        ratings = range(max(highest_miss(probe), bonus) + 1, bonus + 22)
        bare = (0, -1)[: 1 + impact]
        return _Stopping(traits, lambda slot: bare, step=SMALLEST_STEP, dr=dr, ratings=ratings, impact=impact)

    def _sdc(self) -> Measure:
        worn = any(layer.lost for layer in self.kept.layers)
        smallest: list[float] = []

        def traits(make: Make, slot: str) -> tuple[float, ...]:
            member = standing_member(self.kept, make, slot)
            smallest.append(make.figures["sdc"] * _SMALLEST_SHARE)
            # A wrecked piece adds nothing, but still holds its place among the layers.
            return ((make.figures["sdc"], -float(member.lost / SHARES[slot])) if member else (0, 0))[: 1 + worn]

        bare = (0,) * (1 + len(CATEGORIES) * (1 + worn))
        return _Sdc(traits, lambda slot: bare, step=1, smallest=smallest, worn=worn)
