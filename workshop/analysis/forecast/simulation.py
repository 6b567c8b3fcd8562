"""Odds by many seeded runs, for suits with too many states to list."""

from collections.abc import Sequence

import numpy as np

from workshop.analysis.forecast.arrays import draw, streams
from workshop.analysis.forecast.outcomes import CoarseOdds
from workshop.analysis.forecast.outlook import BAND, EventOdds, Forecast, Mix, Thresholds, band_of
from workshop.analysis.forecast.readings import Readings
from workshop.analysis.forecast.tables import HitTables
from workshop.analysis.steps import Steps, with_progress
from workshop.rules.api.rated import RatedSuit

_SEED = 1


def simulated_forecast(
    rated: RatedSuit, mix: Mix, hit_points: int, count: int, runs: int, stats: Sequence[str] = ()
) -> Steps[Forecast]:
    """The forecast from `runs` series of attacks, through the same tables as a whole fight."""
    tables = HitTables([rated], 1, lambda attack, suit: mix, _SEED)
    targets, every_run = tables.targets([0], [hit_points], runs), np.arange(runs)
    states, seeds = targets.wear[:, 1:], streams(_SEED, every_run)
    gauges, readings = Thresholds(rated.tracks(), rated.state), Readings(rated, stats, mix, CoarseOdds())
    chances, spreads = np.empty((count + 1, 2 + len(gauges.thresholds))), []
    points, harm = np.empty((2, count + 1, len(BAND)), dtype=np.int64)
    for attack in range(count + 1):
        if attack:
            strike = tables.strike(targets, every_run, 0 * every_run, draw(seeds, every_run), tabled=True)
            yield from with_progress(strike, attack / count)
        numbers = yield from with_progress(readings.numbers(states), attack / count)
        spreads.append(np.bincount(numbers) / runs)
        flags = np.column_stack([targets.life <= 0, readings.useless()[numbers], gauges.passed(states)])
        chances[attack] = flags.mean(axis=0)
        points[attack], harm[attack] = band_of(gauges.points(states)), band_of(hit_points - targets.life.clip(0))
        yield attack / count
    down, broken, *passed = map(EventOdds, chances.T)
    thresholds = dict(zip(gauges.thresholds, passed, strict=True))
    return Forecast(hit_points, down, broken, thresholds, points, harm, readings.figures(spreads), runs)
