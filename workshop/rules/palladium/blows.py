"""What one Palladium blow does to armor of a given rating."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from workshop.base import limits
from workshop.base.dice import Dice, faces_of, mean
from workshop.base.numbers import Exact
from workshop.model.items import DamageType
from workshop.rules.api.combat import Hit

_HIGHEST_MISS = 4


class Stopping(NamedTuple):
    """Of the d20's faces, how many land and how many of those hit the armor; and the resulting DR."""

    landed: int
    held: int
    dr: Exact


def damage_type(hit: Hit) -> DamageType:
    return DamageType.IMPACT if hit.get("fall") else hit.get("type") or DamageType.CUT


def highest_miss(hit: Hit) -> int:
    """Returns the highest roll that misses. A fall never does."""
    return -limits.RATING - 1 if hit.get("fall") else _HIGHEST_MISS


def divide(damage: int, through: bool, factor: Exact | None) -> tuple[int, int, int]:
    """Splits damage into harm, SDC lost and stun. Only an impact has a factor."""
    if factor is None:
        return (damage, 0, 0) if through else (0, damage, 0)
    felt = -(-damage * factor.numerator // factor.denominator)
    return (felt, damage - felt, 0) if through else (0, felt, damage - felt)


@lru_cache(maxsize=4096)
def stopping(
    holds_to: int, factor: Exact | None, damage: Dice | int, bonus: int, doubles: bool, misses_to: int
) -> Stopping:
    """Goes through the d20's faces. `holds_to` is the highest roll that hits the armor."""
    cases = Counter(
        (natural + bonus > holds_to, 2 if doubles and natural == 20 else 1)
        for natural in range(1, 21)
        if natural + bonus > misses_to
    )
    total = sum(count * _kept_out(damage, times, through, factor) for (through, times), count in cases.items())
    held = sum(count for (through, _), count in cases.items() if not through)
    return Stopping(cases.total(), held, Fraction(total, cases.total() or 1))


@lru_cache(maxsize=1024)
def _kept_out(damage: Dice | int, times: int, through: bool, factor: Exact | None) -> Fraction:
    return mean(faces_of(damage), lambda rolled: rolled * times - divide(rolled * times, through, factor)[0])
