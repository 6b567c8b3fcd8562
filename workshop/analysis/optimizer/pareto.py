"""Drops the rows that another row beats."""

from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.outlook import Floats, Ints
from workshop.analysis.steps import Steps
from workshop.rules.api.measures import Flags

DIGITS = 9
"""Sums that agree to this many decimals are equal."""
NOISE = 10.0**-DIGITS

_BLOCK = 128
_EARLIER = np.triu(np.ones((_BLOCK, _BLOCK), dtype=bool), 1)


class Columns(NamedTuple):
    """A row is some merits with a minus sign, then the burdens, so that less is better in every column."""

    ties: int
    """The first burdens, which settle ties in their order."""
    capped: tuple[bool, ...]
    """For each burden."""

    def merits(self, rows: Floats) -> int:
        return int(rows.shape[1]) - len(self.capped)


def pareto_front(rows: Floats, columns: Columns, most_rivals: int = 384) -> Steps[Ints]:
    """A row is beaten by one that would win a tie, and is no worse in any merit or under any cap.

    Comparing with only so many rivals keeps the time linear. It may leave a beaten row in, but drops no good one.
    """
    merits = columns.merits(rows)
    rounded = rows.round(DIGITS)
    ties = list(range(merits, merits + columns.ties))
    # The order already settles the first burden.
    compared = [*range(merits), *(merits + index for index, capped in enumerate(columns.capped) if capped and index)]
    order: Ints = np.lexsort([rounded[:, column] for column in reversed(dict.fromkeys(ties + compared))])
    table = np.ascontiguousarray(rounded[order][:, compared].T)
    if len(compared) == 1:
        best_before = np.concatenate([[np.inf], np.minimum.accumulate(table[0])])[:-1]
        return order[np.flatnonzero(table[0] < best_before)]
    rivals, kept, start = table[:, :0], [order[:0]], 0
    size = _BLOCK
    while start < len(order):
        fresh = start + np.flatnonzero(~_no_worse(rivals, table[:, start : start + size]).any(axis=0))
        # Where nearly all are beaten, larger strides save calls.
        start, size = (fresh[_BLOCK], size) if len(fresh) > _BLOCK else (start + size, min(2 * size, 16 * _BLOCK))
        fresh = fresh[:_BLOCK]
        block = table[:, fresh]
        fresh = fresh[~(_no_worse(block, block) & _EARLIER[: len(fresh), : len(fresh)]).any(axis=0)]
        kept.append(order[fresh])
        if start < len(order):
            block = table[:, fresh]
            rivals = np.hstack([rivals[:, ~_no_worse(block, rivals).any(axis=0)], block])[:, -most_rivals:]
            yield 0
    return np.concatenate(kept)


def front_among_equals(rows: Floats, columns: Columns, signatures: Floats) -> Ints:
    """Drops only rows that are beaten by one with the same signature, which takes one sort."""
    merits, rounded = columns.merits(rows), rows.round(DIGITS)
    capped = [merits + index for index, capped in enumerate(columns.capped) if capped and index]
    # All capped burdens but the last must be equal too, so that a running minimum finds the beaten rows.
    equal = np.hstack([signatures.round(DIGITS), rounded[:, capped[:-1]]])
    codes = equal @ np.sqrt(np.arange(equal.shape[1]) + np.pi)
    order: Ints = np.lexsort([*rounded[:, merits : merits + columns.ties].T[::-1], codes])
    equal = equal[order]
    starts: Flags = np.concatenate([[True], (equal[1:] != equal[:-1]).any(axis=1)])[: len(order)]
    if not capped:
        return order[starts]
    ranks = np.unique(rounded[order, capped[-1]], return_inverse=True)[1] - starts.cumsum() * len(order)
    front: Ints = order[ranks < np.concatenate([[len(order)], np.minimum.accumulate(ranks)[:-1]])]
    return front


def _no_worse(these: Floats, those: Floats) -> Flags:
    """Each argument has a row for each column. The result has a row for each of `these`."""
    result: Flags = these[0][:, None] <= those[0]
    for column, other in zip(these[1:], those[1:], strict=True):
        result &= column[:, None] <= other
    return result
