"""Lower bounds for the search, from putting a price on every limited column (Lagrangian relaxation)."""

from functools import cache

import numpy as np

from workshop.analysis.forecast.outlook import Floats
from workshop.analysis.steps import Steps

_RADII = (0.05, 0.15, 0.4, 1.0, 2.5)
"""How far, as a logarithm, the scattered prices stray from the best."""
_PER_COLUMN = 4
_MOST_PIVOTS = 200
_OVERDRAFT = 1000
"""The highest price, in spans of the objective for a span of the column."""


@cache
def _scatter(columns: int) -> tuple[Floats, Floats]:
    """Fixed factors for the prices, and amounts to add to them, since no factor moves a price of 0."""
    # Multiples of the square roots of primes spread evenly, with no random numbers.
    roots = np.sqrt([n for n in range(2, 20 * columns) if all(n % d for d in range(2, n))][:columns])
    radii = np.repeat(_RADII, _PER_COLUMN * columns)[:, None]
    strays = radii * (2 * (np.outer(np.arange(1, len(radii) + 1), roots) % 1) - 1)
    return np.exp(strays), strays.clip(0) / 2


def prices_for(groups: list[Floats], objective: int, limits: Floats) -> Steps[Floats]:
    """A column of prices for each bound, the strongest first. The objective's own price is 1.

    Any prices give a true bound, so nothing here needs to be exact. The best ones give a tight bound for the whole
    suit, and a scatter around them serves the part-made suits, each of which has its own best prices.
    """
    rows = np.vstack(groups)
    starts = np.cumsum([0, *map(len, groups[:-1])])
    lowest, highest = (reduce.reduceat(rows, starts).sum(axis=0) for reduce in (np.minimum, np.maximum))
    limited = [column for column in np.flatnonzero(limits < highest) if column != objective]
    plain = np.eye(len(limits))[:, objective : objective + 1]
    if not limited:
        return plain
    spans = np.maximum(highest - lowest, 1e-9)
    scaled = (rows / spans).T
    best = yield from _shadow_prices(scaled[objective], scaled[limited], (limits / spans)[limited], groups)
    factors, amounts = _scatter(len(limited))
    tried = np.vstack([best, best * factors + (best == 0) * amounts * (best.mean() or 1)])
    prices = plain.repeat(len(tried), axis=1)
    prices[limited] = (tried * spans[objective] / spans[limited]).T
    return np.hstack([prices, plain])


def _shadow_prices(costs: Floats, uses: Floats, limits: Floats, groups: list[Floats]) -> Steps[Floats]:
    """Those of the linear program in which a group may wear a blend of its rows, by the simplex method."""
    count, limited = len(groups), len(limits)
    membership = np.eye(count).repeat([len(rows) for rows in groups], axis=1)
    # A limit may be left unused for free or passed at a high price, so any choice of rows is a start.
    table = np.block([[membership, np.zeros((count, 2 * limited))], [uses, np.eye(limited), -np.eye(limited)]])
    costs = np.concatenate([costs, np.zeros(limited), np.full(limited, _OVERDRAFT)])
    basis = np.cumsum([0, *map(len, groups[:-1])])
    passed = uses[:, basis].sum(axis=1) > limits
    basis = np.concatenate([basis, uses.shape[1] + np.arange(limited) + limited * passed])
    inverse, wanted = np.linalg.inv(table[:, basis]), np.concatenate([np.ones(count), limits])
    for _ in range(_MOST_PIVOTS):
        duals = costs[basis] @ inverse
        reduced = costs - duals @ table
        entering = reduced.argmin()
        direction = inverse @ table[:, entering]
        if reduced[entering] > -1e-9 or direction.max() < 1e-9:
            break
        leaving = np.where(direction > 1e-9, inverse @ wanted / direction.clip(1e-9), np.inf).argmin()
        pivot = inverse[leaving] / direction[leaving]
        inverse -= direction[:, None] * pivot
        inverse[leaving], basis[leaving] = pivot, entering
        yield 0
    prices: Floats = np.where(duals[count:] < -1e-9, -duals[count:], 0).clip(0, _OVERDRAFT)
    return prices
