"""Lower bounds for the search, from putting a price on every limited column (Lagrangian relaxation)."""

from functools import cache

import numpy as np

from workshop.analysis.outlook import Floats, Steps

_RADII = (3.0, 1.2, 0.5, 0.2, 0.07)
"""How far, as a logarithm, each round's prices stray from the best so far."""
_TRIED = 32
_KEPT = 8


@cache
def _strays(limited: int) -> Floats:
    """A fixed scatter, in a table for each round. The first has the centre too."""
    # Multiples of square roots of primes spread evenly, with no random numbers.
    roots = np.sqrt([n for n in range(2, 20 * limited + 3) if all(n % d for d in range(2, n))][:limited])
    spread = 2 * (np.outer(np.arange(len(_RADII) * _TRIED), roots) % 1) - 1
    spread[0] = 0
    strays: Floats = np.exp(spread.reshape(len(_RADII), _TRIED, limited) * np.array(_RADII)[:, None, None])
    return strays


def prices_for(groups: list[Floats], objective: int, limits: Floats) -> Steps[Floats]:
    """A column of prices for each bound, the strongest first. The objective's own price is 1.

    Any prices give a true bound. Good ones give a tight one, and a scatter around the best serves the part-made
    suits, each of which has its own best prices.
    """
    rows = np.vstack(groups)
    starts = np.cumsum([0, *map(len, groups[:-1])])
    lowest, highest = (reduce.reduceat(rows, starts).sum(axis=0) for reduce in (np.minimum, np.maximum))
    limited = [column for column in np.flatnonzero(limits < highest) if column != objective]
    plain = np.eye(len(limits))[:, objective : objective + 1]
    if not limited:
        return plain
    spans = np.maximum(highest - lowest, 1e-9)
    # What the objective can gain, against the room that there is to gain it in.
    room = np.minimum(limits - lowest, highest - limits)[limited].clip(spans[limited] / 1000)
    centre = spans[objective] / np.sqrt(room * spans[limited]) / len(limited)
    columns = np.ascontiguousarray(rows[:, [objective, *limited]].T)
    kept, bounds = [], []
    best = -np.inf
    for strays in _strays(len(limited)):
        tried = centre * strays
        # A cap that does not bind has the price 0, which no factor reaches.
        tried[-len(limited) :] = centre * (1 - np.eye(len(limited)))
        priced = columns[0] + tried @ columns[1:]
        bound = np.minimum.reduceat(priced, starts, axis=1).sum(axis=1) - tried @ limits[limited]
        top = int(bound.argmax())
        if bound[top] > best:
            best, centre = bound[top], np.where(tried[top] > 0, tried[top], centre / 10)
        chosen = [top, *range(1, _KEPT)]
        kept.append(tried[chosen])
        bounds.append(bound[chosen])
        yield 0
    prices = plain.repeat(len(_RADII) * _KEPT, axis=1)
    prices[limited] = np.vstack(kept)[np.argsort(-np.concatenate(bounds))].T
    return np.hstack([prices, plain])
