"""Thins a large catalog before stacks are built, for a stat that is a rounded sum over all pieces, such as SDC.

Without the rounding, each place is a group of its own in a small knapsack. Its best suit sets a mark, and prices on
the caps show which pieces cannot be part of a suit that comes within the rounding of that mark.
"""

import numpy as np

from workshop.analysis.optimizer.bounds import prices_for
from workshop.analysis.optimizer.descent import Descent
from workshop.analysis.optimizer.pareto import NOISE, Columns
from workshop.analysis.optimizer.stacks import StackCache
from workshop.analysis.steps import Steps
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Floats, Measure

_MOST = 24
"""Choices for one place. If more could be part of the best suit, nothing is proven, and only the likeliest are kept."""
_LIKELIEST = 9


def shortlisted(
    cache: StackCache, allowed: Flags, filled: Flags, room: Floats, columns: Columns, target: float | None
) -> Steps[tuple[Flags, bool]]:
    """Returns fewer allowed choices, and whether the best suit is sure to be among theirs."""
    wardrobe, numbers, groups = cache.wardrobe, {}, []
    for group, rank in np.ndindex(filled.shape):
        traits = yield from cache.traits(group)
        front = yield from wardrobe.front(group, allowed[group] & (wardrobe.ranks == rank), traits, columns)
        numbers[group, rank] = front = front if filled[group, rank] else np.append(front, NOTHING)
        totals = wardrobe.shares[group] * traits[front].sum(axis=1)
        groups.append(np.column_stack([-totals, wardrobe.burdens[group, front]]))
    rounding = cache.measure.rounding() or 0
    if max(map(len, groups)) <= _MOST + 1 or not all(map(len, groups)):
        return allowed, True
    plain = Measure(lambda choice, slot: ())
    mark = yield from Descent(groups, room, columns, plain, prove=False).best(target and target + rounding)
    limits = np.concatenate([[np.inf], room])
    if target is not None:
        limits[0] = rounding - target
        limits[1] = mark.sums[1] if mark else limits[1]
    elif mark:
        picks = np.reshape(
            [front[pick] for front, pick in zip(numbers.values(), mark.picks, strict=True)], filled.shape
        )
        limits[0] = rounding - (yield from cache.scores(picks[None]))[0]
    objective = 0 if target is None or not mark else 1
    prices = yield from prices_for(groups, objective, limits)
    limits = np.minimum(limits, sum(rows.max(axis=0) for rows in groups)) + NOISE
    priced = [rows @ prices for rows in groups]
    slack = limits @ prices - sum(table.min(axis=0) for table in priced) + 1e-6
    excesses = [table - table.min(axis=0) for table in priced]
    hopeful = [np.flatnonzero((excess <= slack).all(axis=1)) for excess in excesses]
    result, complete = np.zeros_like(allowed), max(map(len, hopeful)) <= _MOST
    for index, ((group, _), front) in enumerate(numbers.items()):
        likeliest = hopeful[index][excesses[index][hopeful[index], 0].argsort(kind="stable")]
        result[group, front[likeliest if complete else likeliest[:_LIKELIEST]]] = True
        if mark:
            result[group, front[mark.picks[index]]] = True
    return result, complete
