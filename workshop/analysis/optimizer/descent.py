"""Repeats the search, each time for something better than the best so far, until a complete pass finds nothing."""

import numpy as np

from workshop.analysis.forecast.outlook import Floats
from workshop.analysis.optimizer.bounds import prices_for
from workshop.analysis.optimizer.pareto import DIGITS, NOISE, Columns
from workshop.analysis.optimizer.search import BRIEF, Found, Search
from workshop.analysis.steps import Steps
from workshop.rules.api.measures import Measure

_WIDTHS = (24, 250, 2_500, 100_000)
"""Narrow passes quickly find a good suit, which makes the bounds of the wider ones bite."""
_MOST_WORK = 3_000_000
"""Part-made suits, times their merits, that the passes of one descent may weigh. After that they stay narrow."""


class Descent:
    def __init__(self, groups: list[Floats], room: Floats, columns: Columns, measure: Measure, prove: bool) -> None:
        self._widths = _WIDTHS if prove else _WIDTHS[:2]
        self._groups, self._room, self._columns, self._measure = groups, room, columns, measure
        self._gains = columns.merits(groups[0])
        self._prices: dict[tuple[int, bytes], Floats] = {}
        self._work_left = _MOST_WORK
        self.complete = True
        """Whether nothing better than the result can exist."""

    def score(self, found: Found) -> float:
        return float(self._scores(found.sums[None])[0])

    def _scores(self, sums: Floats) -> Floats:
        return self._measure.score(-sums[:, : self._gains]).round(DIGITS)

    def best(self, target: float | None) -> Steps[Found | None]:
        """With no target, the highest score is found first, and becomes the target."""
        found = None
        if target is None:
            if not (found := (yield from self._descend(None, None))):
                return None
            target = self.score(found)
            found = found._replace(key=found.key[1:] + found.key[:1])
        return (yield from self._descend(target, found))

    def best_level(self, levels: dict[int, Floats], target: float | None) -> Steps[Found | None]:
        """As `best`, for the lowest figure among some groups. `levels` holds the figure of each of their rows."""
        if target is not None:
            return (yield from self._reaching(levels, target))
        untried, best = np.unique(np.concatenate(list(levels.values()))), None
        while len(untried):
            middle = len(untried) // 2
            found = yield from self._reaching(levels, untried[middle])
            best, untried = (found, untried[middle + 1 :]) if found else (best, untried[:middle])
        return best

    def _reaching(self, levels: dict[int, Floats], level: float) -> Steps[Found | None]:
        usable = [np.arange(len(rows)) for rows in self._groups]
        for index, level_values in levels.items():
            usable[index] = np.flatnonzero(level_values >= level - NOISE)
        if not all(map(len, usable)):
            return None
        groups = [rows[allowed] for rows, allowed in zip(self._groups, usable, strict=True)]
        descent = Descent(groups, self._room, self._columns, self._measure, self._widths == _WIDTHS)
        found = yield from descent.best(-np.inf)
        self.complete &= descent.complete
        return found and found._replace(
            picks=[int(allowed[pick]) for allowed, pick in zip(usable, found.picks, strict=True)]
        )

    def _descend(self, target: float | None, best: Found | None) -> Steps[Found | None]:
        objective = 0 if target is None else self._gains
        improved = True
        for width in self._widths:
            # Once a pass has found nothing better, only the proof is left to do.
            if width > BRIEF and (self._work_left < 0 or not (improved or width == self._widths[-1])):
                continue
            complete, before = True, best
            if target is not None:
                needs = self._measure.needs(target)
            else:
                needs = self._measure.needs(self.score(best) + self._measure.step) if best else [()]
            for floors in needs:
                limits = np.concatenate([np.negative(floors), [np.inf] * (self._gains - len(floors)), self._room])
                if best and target is not None:
                    limits[objective] = min(limits[objective], best.sums[objective] + NOISE)
                prices = yield from self._prices_for(objective, limits)
                search = Search(limits, prices, self._columns, self._measure, width, self._work_left)
                found = yield from search.run(self._groups, lambda sums: self._judge(sums, target))
                complete, self._work_left = complete and search.complete, search.work_left
                if found and (not best or found.key < best.key):
                    best = found
            if complete:
                return best
            improved = not best or best is not before
        self.complete = False
        return best

    def _prices_for(self, objective: int, limits: Floats) -> Steps[Floats]:
        key = objective, np.delete(limits, objective).tobytes()
        if key not in self._prices:
            self._prices[key] = yield from prices_for(self._groups, objective, limits)
        return self._prices[key]

    def _judge(self, sums: Floats, target: float | None) -> tuple[int, tuple[float, ...]] | None:
        scores = self._scores(sums)
        ties = list(sums[:, self._gains : self._gains + self._columns.ties].round(DIGITS).T)
        keys = [-scores, *ties] if target is None else [*ties, -scores]
        rows = np.flatnonzero(scores >= (-np.inf if target is None else target - NOISE))
        if not len(rows):
            return None
        for key in keys:
            rows = rows[key[rows] == key[rows].min()]
        return int(rows[0]), tuple(float(key[rows[0]]) for key in keys)
