"""Finds the pairs of a shield and a ward for which it is worth searching for armor."""

from collections.abc import Callable

import numpy as np

from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Ints


def gear_worth_trying(wardrobe: Wardrobe, figure_of: Callable[[Ints], float]) -> list[Ints]:
    """Returns picks with no armor: first the present pair, then those of unbeaten choices that give a higher figure."""
    present = wardrobe.gear_of(wardrobe.present)
    pairs = [present]
    for group in range(len(wardrobe.armor_groups), len(wardrobe.groups)):
        numbers = np.flatnonzero(wardrobe.fits[group, :NOTHING])
        gains = np.zeros((len(wardrobe.choices) + 1, 1))
        if len(numbers):
            gains[numbers, 0] = [figure_of(_with_gear(present, group, number)) for number in numbers.tolist()]
            gains -= figure_of(present)
        better = wardrobe.front(group, numbers[gains[numbers, 0] > 0], gains)
        pairs += [_with_gear(picks, group, number) for picks in pairs for number in better]
    return pairs


def _with_gear(picks: Ints, group: int, number: int) -> Ints:
    changed = picks.copy()
    changed[group, 0] = number
    return changed
