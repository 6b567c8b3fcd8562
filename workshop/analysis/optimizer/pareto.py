"""Drops the rows that another row beats. Less is better in every column."""

import numpy as np

from workshop.rules.api.measures import Flags, Floats, Ints

DIGITS = 9
"""Sums that agree to this many decimals are equal."""
NOISE = 10.0**-DIGITS

_BLOCK = 96
_IS_EARLIER = np.triu(np.ones((_BLOCK, _BLOCK), dtype=bool), 1)


def pareto_front(rows: Floats) -> Ints:
    """Returns the numbers of the unbeaten rows, sorted by their columns. Of equal rows, the first stays."""
    # For speed, `table` has a column for each of the rows.
    table = rows.round(DIGITS).T
    rest: Ints = np.lexsort(table[::-1])
    kept = [rest[:0]]
    # Only an earlier row can now beat a later one, and that is no worse in the first column.
    table = table[1:]
    table = table[(table != table[:, :1]).any(axis=1)]
    while len(rest):
        block = rest[:_BLOCK]
        beats = _no_worse(table, block, block) & _IS_EARLIER[: len(block), : len(block)]
        block = block[~beats.any(axis=0)]
        kept.append(block)
        rest = rest[_BLOCK:]
        rest = rest[~_no_worse(table, block, rest).any(axis=0)]
    return np.concatenate(kept)


def _no_worse(table: Floats, these: Ints, those: Ints) -> Flags:
    """Tells for each of `these` rows and each of `those` whether the first is nowhere worse."""
    result = np.ones((len(these), len(those)), dtype=bool)
    for figures in table:
        result &= figures[these, None] <= figures[those]
    return result


def front_among_equals(keys: Floats, burdens: Floats) -> Ints:
    """Drops only the rows whose last two burdens are beaten by a row that is equal in all else. That takes one sort."""
    # The zeros stand in for a second burden, in a system that has only one.
    table = np.column_stack([keys, np.zeros(len(keys)), burdens]).round(DIGITS)
    # Irrational factors turn each row's equal part into one number, by which such rows sort together.
    codes = table[:, :-2] @ np.sqrt(np.arange(table.shape[1] - 2) + np.pi)
    order: Ints = np.lexsort([table[:, -1], table[:, -2], codes])
    table = table[order]
    starts_a_run = np.ones(len(order), dtype=bool)
    starts_a_run[1:] = (table[1:, :-2] != table[:-1, :-2]).any(axis=1)
    # Each run is shifted below all earlier ones, so that the running minimum of the last burden starts afresh there.
    _, ranks = np.unique(table[:, -1], return_inverse=True)
    shifted = ranks - starts_a_run.cumsum() * len(order)
    sets_a_record = np.ones(len(order), dtype=bool)
    sets_a_record[1:] = shifted[1:] < np.minimum.accumulate(shifted)[:-1]
    return order[sets_a_record]
