"""Odds by many seeded runs, for suits with too many states to list."""

from bisect import bisect_right
from random import Random

import numpy as np

from workshop.analysis.forecast.outcomes import CoarseOdds, Uselessness
from workshop.analysis.forecast.outlook import BAND, Event, Forecast, Gauges, Ints, Mix, Steps
from workshop.rules.api.rated import Rated

_SEED = 1
_BETWEEN_PAUSES = 100


def simulated_forecast(rated: Rated, mix: Mix, hit_points: int, count: int, runs: int) -> Steps[Forecast]:
    random, odds = Random(_SEED), CoarseOdds()
    draw, running, next_die, resolve = random.random, odds.running, rated.next_die, rated.resolve
    attacks, weights = [attack for attack, _ in mix], [float(weight) for _, weight in mix]
    gauges, uselessness = Gauges(rated.tracks(), rated.state), Uselessness(rated, mix, odds)
    states, harms = [rated.state] * runs, [0] * runs
    chances = np.empty((count + 1, 2 + len(gauges.thresholds)))
    points, harm = np.empty((2, count + 1, len(BAND)), dtype=np.int64)
    for number in range(count + 1):
        for run, attack in enumerate(random.choices(attacks, weights, k=runs) if number else ()):
            state, hit = states[run], dict(attack)
            while die := next_die(state, hit):
                hit[die.key] = die.faces[bisect_right(running(die.faces), draw())][0]
            states[run], taken, _ = resolve(state, hit)
            harms[run] += taken
            if not run % _BETWEEN_PAUSES:
                yield (number - 1 + run / runs) / count
        useless = yield from uselessness.of(states, number / count)
        table, totals = np.array(states, dtype=np.int64), np.minimum(harms, hit_points)
        chances[number] = np.column_stack([totals >= hit_points, useless, gauges.passed(table)]).mean(axis=0)
        points[number], harm[number] = _band(gauges.points(table)), _band(totals)
    down, broken, *passed = map(Event, chances.T)
    return Forecast(hit_points, down, broken, dict(zip(gauges.thresholds, passed, strict=True)), points, harm, runs)


def _band(values: Ints) -> Ints:
    band: Ints = np.sort(values)[np.ceil(BAND * len(values)).astype(np.int64) - 1]
    return band
