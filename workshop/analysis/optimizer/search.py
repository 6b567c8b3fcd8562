"""Chooses one row from each group so that the sums keep within limits: a knapsack, searched group by group."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.outlook import Floats, Ints
from workshop.analysis.optimizer.pareto import NOISE, Columns, front_among_equals, pareto_front
from workshop.analysis.steps import Steps
from workshop.rules.api.measures import Measure

_MOST_PAIRS = 60_000
_MOST_PRICED = 2_000
_RIVALS = 128
BRIEF = 100
"""A narrower pass is not expected to be complete."""
_RELATIVE_NOISE = 1e-13


class Found(NamedTuple):
    key: tuple[float, ...]
    """Less is better."""
    sums: Floats
    picks: list[int]
    """A row of each group."""


Judge = Callable[[Floats], tuple[int, tuple[float, ...]] | None]
"""From the sums of whole suits: the row of the best and its key, if any is acceptable."""


class _Partial(NamedTuple):
    """Suits that are dressed as far as some group."""

    sums: Floats
    picks: Ints
    bounds: Floats

    def only(self, index: Ints) -> "_Partial":
        return _Partial(self.sums[index], self.picks[index], self.bounds[index])


class Search:
    """One pass. It follows at most `width` part-made suits; if it never had more, it has missed nothing."""

    def __init__(
        self, limits: Floats, prices: Floats, columns: Columns, measure: Measure, width: int, work: int
    ) -> None:
        """`work` is how much the pass may do before it narrows."""
        self.limits = limits + NOISE / 2 + _RELATIVE_NOISE * np.abs(limits)
        self.prices, self.columns, self.measure, self.width = prices, columns, measure, width
        self.complete = True
        self.work_left = work

    def run(self, groups: list[Floats], judge: Judge) -> Steps[Found | None]:
        lowest = np.array([rows.min(axis=0) for rows in groups])
        if (lowest.sum(axis=0) > self.limits).any():
            return None
        # An open limit becomes one that no suit can pass, so that it can be priced.
        self.limits = np.minimum(self.limits, sum(rows.max(axis=0) for rows in groups) + 1)
        allowance = self.limits @ self.prices + _RELATIVE_NOISE * (np.abs(self.limits) @ self.prices)
        priced = [rows @ self.prices for rows in groups]
        cheapest = np.array([table.min(axis=0) for table in priced])
        slack, room = allowance - cheapest.sum(axis=0), self.limits - lowest.sum(axis=0)
        usable = []
        for rows, table, least, low in zip(groups, priced, cheapest, lowest, strict=True):
            usable.append(np.flatnonzero((table - least <= slack).all(axis=1) & (rows - low <= room).all(axis=1)))
            if not len(usable[-1]):
                return None
        yield 0
        groups = [rows[allowed] for rows, allowed in zip(groups, usable, strict=True)]
        lowest = np.array([rows.min(axis=0) for rows in groups])
        cheapest = np.array([table[allowed].min(axis=0) for table, allowed in zip(priced, usable, strict=True)])
        del priced
        partial = _Partial(np.zeros((1, len(self.limits))), np.zeros((1, 0), dtype=np.int64), np.zeros(1))
        for index, rows in enumerate(groups[:-1]):
            rest = slice(index + 1, None)
            partial = yield from self._extended(
                partial, rows, self.limits - lowest[rest].sum(axis=0), allowance - cheapest[rest].sum(axis=0)
            )
            if not len(partial.sums):
                return None
        best = None
        for first, second in self._pairs(partial.sums, groups[-1], self.limits, allowance):
            sums = partial.sums[first] + groups[-1][second]
            if len(sums) and (verdict := judge(sums)) and (not best or verdict[1] < best.key):
                row, key = verdict
                picks = [*partial.picks[first[row]], second[row]]
                best = Found(key, sums[row], [int(allowed[pick]) for allowed, pick in zip(usable, picks, strict=True)])
            yield 0
        return best

    def _pairs(self, sums: Floats, rows: Floats, limits: Floats, allowance: Floats) -> Iterator[tuple[Ints, Ints]]:
        """In batches, those that pass the limits and the strongest bound."""
        strongest = self.prices[:, 0]
        left = np.column_stack([allowance[0] - sums @ strongest, limits - sums])
        needed = np.vstack([rows @ strongest, rows.T])
        stride = max(1, _MOST_PAIRS // len(rows))
        for start in range(0, len(sums), stride):
            batch = left[start : start + stride]
            fits = batch[:, :1] >= needed[0]
            for column in range(1, len(needed)):
                fits &= batch[:, column : column + 1] >= needed[column]
            first, second = np.nonzero(fits)
            for part in range(0, max(1, len(first)), _MOST_PRICED):
                yield start + first[part : part + _MOST_PRICED], second[part : part + _MOST_PRICED]

    def _extended(self, partial: _Partial, rows: Floats, limits: Floats, allowance: Floats) -> Steps[_Partial]:
        parts: list[_Partial] = []
        count = 0
        for first, second in self._pairs(partial.sums, rows, limits, allowance):
            sums = partial.sums[first] + rows[second]
            priced = self.prices.T @ sums.T
            priced -= allowance[:, None]
            bounds = priced.max(axis=0)
            hopeful = np.flatnonzero(bounds <= 0)
            picks = np.column_stack([partial.picks[first[hopeful]], second[hopeful]])
            parts.append(_Partial(sums[hopeful], picks, bounds[hopeful]))
            count += len(hopeful)
            self.work_left -= len(first) * self.columns.merits(sums)
            if self.work_left < 0:
                self.width = min(self.width, BRIEF)
            if count > self.width * 3 // 2 + _MOST_PRICED:
                parts = [(yield from self._narrowed(parts))]
                count = len(parts[0].sums)
            yield 0
        return (yield from self._narrowed(parts))

    def _narrowed(self, parts: list[_Partial]) -> Steps[_Partial]:
        partial = parts[0] if len(parts) == 1 else _Partial(*map(np.concatenate, zip(*parts, strict=True)))
        if not self.complete or self.width < BRIEF:
            partial = self._most_hopeful(partial, 3 * self.width)
        if (merits := self.columns.merits(partial.sums)) > 2:
            # With many merits few rows are beaten, and a full comparison does not pay.
            signatures = self.measure.signature(-partial.sums[:, :merits])
            partial = partial.only(front_among_equals(partial.sums, self.columns, signatures))
        elif len(partial.sums) > 4:
            partial = partial.only((yield from pareto_front(partial.sums, self.columns, _RIVALS)))
        return self._most_hopeful(partial, self.width)

    def _most_hopeful(self, partial: _Partial, count: int) -> _Partial:
        if len(partial.sums) <= count:
            return partial
        self.complete = False
        return partial.only(np.argpartition(partial.bounds, count)[:count])
