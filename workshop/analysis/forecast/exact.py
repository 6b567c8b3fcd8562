"""Exact odds: the chance of every state and every total of harm, stepped attack by attack."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from workshop.analysis.forecast.chain import Chain, explore
from workshop.analysis.forecast.outcomes import DiceOdds
from workshop.analysis.forecast.outlook import (
    BAND,
    ROUNDING,
    Budget,
    EventOdds,
    Floats,
    Forecast,
    Ints,
    Mix,
    OverBudget,
    Thresholds,
)
from workshop.analysis.forecast.readings import Readings
from workshop.analysis.steps import Steps, scaled, with_progress
from workshop.rules.api.rated import RatedSuit

_BLOCK = 60_000
"""Numbers gathered at a time: few enough to stay in the processor's cache."""
_NEGLIGIBLE = 1e-14


def exact_forecast(
    rated: RatedSuit, mix: Mix, hit_points: int, count: int, budget: Budget, stats: Sequence[str] = ()
) -> Steps[Forecast]:
    """The forecast over every state that the attacks can reach. OverBudget is raised if there are too many."""
    odds = DiceOdds()
    chain = yield from scaled(explore(rated, mix, hit_points, count, budget, odds), 0, 0.6)
    down, harm = yield from scaled(_step_harm(chain, hit_points, count, budget), 0.6, 0.9)
    gauges, states = Thresholds(rated.tracks(), rated.state), np.array(chain.states, dtype=np.int64)
    readings = Readings(rated, stats, mix, odds)
    numbers = yield from with_progress(readings.numbers(states), 0.9)
    flags = np.column_stack([readings.useless()[numbers], gauges.passed(states)])
    chances, points, spreads = yield from scaled(
        _step_wear(chain, flags, gauges.points(states), numbers, count), 0.9, 1
    )
    broken, *passed = (
        EventOdds(column, chain.closed and not possible)
        for column, possible in zip(chances.T, flags.max(axis=0), strict=True)
    )
    return Forecast(
        hit_points,
        EventOdds(down, chain.closed and hit_points > 0 and not chain.harm.any()),
        broken,
        dict(zip(gauges.thresholds, passed, strict=True)),
        points,
        harm,
        readings.figures(spreads),
        never_wears=len(chain.states) == 1,
    )


def _band(chances: Floats) -> Ints:
    """The positions of BAND's quantiles. Where the chances add up to too little, the position after the last."""
    return np.asarray(chances.cumsum().searchsorted(BAND - ROUNDING))


def _step_wear(
    chain: Chain, flags: Floats, points: Ints, readings: Ints, count: int
) -> Steps[tuple[Floats, Ints, list[Floats]]]:
    """The chance of each flag, the points' band and each reading's chance. Wear goes on once the wearer is down."""
    levels, level = np.unique(points, return_inverse=True)
    chances, bands = np.empty((count + 1, flags.shape[1])), np.empty((count + 1, len(BAND)), dtype=np.int64)
    spread: Floats = np.zeros(len(chain.states))
    spread[0], spreads = 1, []
    for attack in range(count + 1):
        chances[attack] = spread @ flags
        bands[attack] = levels[_band(np.bincount(level, spread).astype(np.float64))]
        spreads.append(np.bincount(readings, spread).astype(np.float64))
        spread = np.bincount(chain.target, spread[chain.source] * chain.chance, len(spread)).astype(np.float64)
        yield attack / count
    return chances.clip(0, 1), bands, spreads


def _step_harm(chain: Chain, hit_points: int, count: int, budget: Budget) -> Steps[tuple[Floats, Ints]]:
    """The chance of being down, and the band of harm."""
    down, bands = np.ones(count + 1), np.full((count + 1, len(BAND)), hit_points)
    if not hit_points:
        return down, bands
    down[0] = bands[0] = 0
    survivable = chain.harm < hit_points
    if not survivable.any():
        return down, bands
    most = int(chain.harm[survivable].max())
    columns = min(hit_points, most * count + 1)
    if len(chain.states) * columns > budget.cells:
        raise OverBudget
    # A row for each state and a column for each total of harm, after `most` zeros: harm shifts a row to the right.
    table = np.zeros((len(chain.states), most + columns))
    table[0, most] = 1
    moves = _Bundles(chain, np.flatnonzero(survivable), table.shape[1], most)
    products, windows = 0, table
    for attack in range(1, count + 1):
        width = min(columns, most * attack + 1)
        products += moves.starts.size * width
        if products > budget.products:
            raise OverBudget
        if attack == 1 or width != windows.shape[1]:
            windows = sliding_window_view(table.ravel(), width)
        table[:, most : most + width] = yield from moves.applied(windows, attack / count)
        standing = table[:, most:].sum(axis=0)
        down[attack] = 1 - standing.sum()
        band = _band(standing)
        bands[attack] = np.where(band < columns, band, hit_points)
        if down[attack] > 1 - _NEGLIGIBLE:
            break
    return np.maximum.accumulate(np.where(down < ROUNDING, 0, down)), bands


class _Bundles:
    """The moves into each state, in bundles of one size, so that a step is a gather and a matrix product."""

    def __init__(self, chain: Chain, moves: Ints, row_length: int, margin: int) -> None:
        target = chain.target[moves]
        incoming = np.bincount(target, minlength=len(chain.states))
        # A bundle costs about as much as eight more moves.
        size = min(range(1, 49), key=lambda size: (size + 8) * int(np.maximum(1, -(-incoming // size)).sum()))
        bundles = np.maximum(1, -(-incoming // size))
        self._firsts = bundles.cumsum() - bundles
        places = self._firsts[target] * size + np.arange(len(target)) - (incoming.cumsum() - incoming)[target]
        self.starts = np.zeros((bundles.sum(), size), dtype=np.int64)
        self.starts.flat[places] = chain.source[moves] * row_length + margin - chain.harm[moves]
        self._chances = np.zeros((bundles.sum(), 1, size))
        self._chances.flat[places] = chain.chance[moves]
        self._split = np.flatnonzero(bundles > 1)
        self._parts = np.flatnonzero(np.repeat(bundles > 1, bundles))
        self._part_firsts = bundles[self._split].cumsum() - bundles[self._split]

    def applied(self, windows: Floats, progress: float) -> Steps[Floats]:
        """The table after one more attack. `windows` holds the run of the table that starts at each place."""
        width = windows.shape[1]
        sums = np.empty((len(self.starts), 1, width))
        block = max(1, _BLOCK // (self.starts.shape[1] * width))
        for first in range(0, len(sums), block):
            part = slice(first, first + block)
            np.matmul(self._chances[part], windows[self.starts[part]], out=sums[part])
            yield progress
        rows: Floats = sums[self._firsts, 0]
        if self._split.size:
            rows[self._split] = np.add.reduceat(sums[self._parts, 0], self._part_firsts)
        return rows
