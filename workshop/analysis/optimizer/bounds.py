"""Bounds for the knapsack, from putting a price on every limited column (Lagrangian relaxation).

With any prices, the priced sum of a suit that keeps within the limits is at most the priced sum of the limits. So a
part-made suit is hopeless if even the cheapest way to finish it passes that. Good prices only make this bite sooner.
"""

from functools import cache

import numpy as np

from workshop.analysis.optimizer.pareto import NOISE
from workshop.rules.api.measures import Floats

_TRIES = 48
_FAR = 2
_NEAR = 0.03
"""By what part of itself a price strays in the first round, and in the last."""


@cache
def _strays(rounds: int, columns: int, objective: int) -> tuple[Floats, Floats]:
    """Returns random strays by round, try and column, and some more from near to far. A first try stays in place."""
    directions = np.random.default_rng(0).normal(size=(rounds, _TRIES, columns))
    directions[:, 0] = 0
    directions[:, :, objective] = 0
    by_round = directions * np.geomspace(_FAR, _NEAR, rounds)[:, None, None]
    return by_round, directions[0] * np.geomspace(_NEAR, 2 * _FAR, _TRIES)[:, None]


def prices_for(groups: list[Floats], objective: int, limits: Floats, rounds: int) -> Floats:
    """Returns an array with a row for each set of prices, and a column for each column of the groups.

    The strongest set comes first. The price of the objective, which is the column to minimize, is always 1.
    """
    rows = np.vstack(groups)
    starts = np.cumsum([0, *map(len, groups[:-1])])
    lowest = np.minimum.reduceat(rows, starts).sum(axis=0)
    highest = np.maximum.reduceat(rows, starts).sum(axis=0)
    # At the first prices, using up a limit costs as much as a typical suit has of the objective.
    typical = len(groups) * np.abs(rows[:, objective]).mean()
    guess = np.where(limits < highest, typical / (limits - lowest).clip(NOISE), 0)
    guess[objective] = 1
    rounds_of_strays, scatter = _strays(rounds, len(limits), objective)

    def around(prices: Floats, strays: Floats) -> Floats:
        # A part of the guess is added, so that a price near 0 can rise again.
        return np.abs(prices + strays * (prices + guess / 10))

    best = guess
    for strays in rounds_of_strays:
        tried = around(best, strays)
        bounds = np.minimum.reduceat(tried @ rows.T, starts, axis=1).sum(axis=1) - tried @ limits
        best = tried[bounds.argmax()]
    # Prices near and far from the best suit the part-made suits that have spent too much or too little.
    return np.vstack([around(best, scatter), np.eye(len(limits))[objective]])
