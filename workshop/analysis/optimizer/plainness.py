"""How much trouble a suit is to get and to wear. Of suits that last alike, a player wants the plainest."""

from collections import Counter
from collections.abc import Hashable

import numpy as np

from workshop.analysis.optimizer.offers import Offers
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.model.items import Role
from workshop.rules.api.choices import NOTHING, Origin
from workshop.rules.api.measures import Flags, Ints

_MOST_TYPES = 4
STRIPPING = 4
"""Stripping a place, as by trading a helm for a hood, is as much trouble as so many more lines on the shopping list."""
_NEXT_TO_NOTHING = 0.3


def surplus_types(wardrobe: Wardrobe, picks: Ints) -> list[int]:
    """Returns the choices made to measure beyond the few that cover most. A plain suit has none."""
    cover: Counter[int] = Counter()
    for group, rank in np.argwhere(wardrobe.made_to_measure[picks]):
        cover[picks[group, rank]] += wardrobe.shares[group]
    return [number for number, _ in cover.most_common()[_MOST_TYPES:]]


def only_from(wardrobe: Wardrobe, picks: Ints, dropped: list[int]) -> Flags:
    """Marks the choices that are equipped or in the picks, less the `dropped` ones."""
    marks = np.zeros_like(wardrobe.bought)
    marks[[*picks.flat, *wardrobe.present.flat, NOTHING]] = True
    marks[dropped] = False
    return marks


def shopping_lines(wardrobe: Wardrobe, picks: Ints) -> list[list[int]]:
    """Returns the choices on each line of the shopping list. A type has a line, and all repairs share one.

    The lines with the fewest pieces come first, and the shield and the ward last.
    """
    lines: dict[Hashable, list[int]] = {}
    for number in picks[(picks != wardrobe.present) & (picks != NOTHING)].tolist():
        choice = wardrobe.choices[number]
        if choice.origin is Origin.REPAIRED:
            line: Hashable = choice.origin
        elif choice.pieces:
            line = choice.origin, choice.family
        else:
            line = number
        lines.setdefault(line, []).append(number)
    return sorted(lines.values(), key=lambda line: (wardrobe.choices[line[0]].armor.role is not Role.ARMOR, len(line)))


def stripped(wardrobe: Wardrobe, offers: Offers, picks: Ints) -> Flags:
    """Tells by group whether a suit, or each of several, leaves next to nothing of what it has now."""
    present = offers.strengths[wardrobe.present].sum(axis=-1)
    marks: Flags = offers.strengths[picks].sum(axis=-1) < _NEXT_TO_NOTHING * present
    return marks


def trouble(wardrobe: Wardrobe, offers: Offers, picks: Ints) -> int:
    """Counts the lines of the shopping list, and adds to them for odd limbs and for places that are stripped."""
    made = np.where(wardrobe.made_to_measure[picks], picks, NOTHING)
    odd_limbs = sum((made[groups] != made[groups[0]]).any() for groups in wardrobe.parts)
    return int(len(shopping_lines(wardrobe, picks)) + odd_limbs + STRIPPING * stripped(wardrobe, offers, picks).sum())
