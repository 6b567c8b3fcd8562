"""Dice as players write them (2d6+2, 1D6, d20, 7d), and their exact odds."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from workshop.base import limits
from workshop.base.errors import UserError, quoted

Faces = tuple[tuple[Any, int], ...]
"""Each result, with its whole-number weight."""

_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{0,9})|([0-9]{1,9}))")
_GROUPS = 20
"""This limit keeps dice within the length of a hit once they are written out in a file."""


@lru_cache(maxsize=256)
def uniform(low: int, high: int) -> Faces:
    """Returns a fair die that runs from `low` to `high`."""
    return tuple((value, 1) for value in range(low, high + 1))


D6 = uniform(1, 6)


class Die(NamedTuple):
    """A roll that a hit still needs: its result goes into the hit under `key`."""

    key: str
    faces: Faces
    alike: Callable[[Any], Hashable] | None = None
    """Faces with equal results here resolve alike, so the odds need try only one of them."""
    last: bool = False
    """No face calls for another die. The odds are quicker if they are told so."""

    def roll(self, random: Random) -> Any:
        totals = list(accumulate(weight for _, weight in self.faces))
        drawn = random.randrange(totals[-1])
        return next(face for (face, _), total in zip(self.faces, totals, strict=True) if drawn < total)


@dataclass(frozen=True)
class Dice:
    """A sum of dice and a modifier."""

    terms: tuple[tuple[int, int], ...]
    """Count and sides. A negative count subtracts; 0 sides is the rule system's own die, as in 7d."""
    modifier: int = 0

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides or ''}" for count, sides in self.terms)
        return (text + (f"{self.modifier:+}" if self.modifier else "")).removeprefix("+")


def parse_dice(text: str) -> Dice | int:
    """Reads dice such as 2d6+1. A plain number is returned as an int."""
    rest = re.sub(r"\s*([+-])\s*", r"\1", text[: limits.HIT_TEXT + 1].strip().lower().replace("−", "-"))
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    if len(text) > limits.HIT_TEXT or _TERM.sub("", rest):
        raise UserError(f"must be a number or dice such as 2d6+1, not {quoted(text)}")
    terms, modifier = [], 0
    for sign, count, sides, number in _TERM.findall(rest):
        if number:
            modifier += int(sign + number)
        elif sides and not 1 <= int(sides) <= limits.SIDES:
            raise UserError(f"must have dice of 1 to {limits.SIDES} sides, not {quoted(text)}")
        elif int(count or 1) == 0:
            raise UserError(f"must roll at least one die, not {quoted(text)}")
        else:
            terms.append((int(sign + (count or "1")), int(sides or 0)))
    if sum(abs(count) for count, _ in terms) > limits.DICE:
        raise UserError(f"may roll at most {limits.DICE} dice, not {quoted(text)}")
    # A rolled total is logged, and must be accepted when the log is replayed.
    if abs(modifier) + sum(count * (sides or 6) for count, sides in terms if count > 0) > limits.DAMAGE:
        raise UserError(f"must be at most {limits.DAMAGE}, not {quoted(text)}")
    if len(terms) > _GROUPS:
        raise UserError(f"may add up at most {_GROUPS} groups of dice, not {quoted(text)}")
    return Dice(tuple(terms), modifier) if terms else modifier


@lru_cache(maxsize=512)
def faces_of(dice: Dice | int, own_die: Faces = D6) -> Faces:
    """Returns the odds of each total, where one below 0 counts as 0. `own_die` must have consecutive faces."""
    if isinstance(dice, int):
        return ((dice, 1),)
    lowest, weights = dice.modifier, [1]
    for count, sides in dice.terms:
        die = uniform(1, sides) if sides else own_die
        sided = [weight for _, weight in (die if count > 0 else die[::-1])]
        lowest += count * die[0 if count > 0 else -1][0]
        for _ in range(abs(count)):
            weights = _convolved(weights, sided)
    totals: Counter[int] = Counter()
    for total, weight in enumerate(weights, lowest):
        totals[max(0, total)] += weight
    return tuple(totals.items())


def _convolved(weights: list[int], die: list[int]) -> list[int]:
    size = len(weights) + len(die) - 1
    if max(die) == 1:
        # A fair die is a sliding sum, which keeps 100d100 quick.
        sums = [0] * len(die) + list(accumulate(weights + [0] * (len(die) - 1)))
        return [sums[index + len(die)] - sums[index] for index in range(size)]
    result = [0] * size
    for offset, factor in enumerate(die):
        for index, weight in enumerate(weights, offset):
            result[index] += weight * factor
    return result


def mean(faces: Faces, value: Callable[[Any], int] = int) -> Fraction:
    """Returns the exact mean of the faces, or of a function of them."""
    return Fraction(sum(value(face) * weight for face, weight in faces), sum(weight for _, weight in faces))
