"""Dresses group after group, and follows only the most hopeful of the part-made suits.

Each group has a row for each of its options. A suit takes one row from each group, and its *sums* add those rows up.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.bounds import prices_for
from workshop.analysis.optimizer.pareto import NOISE
from workshop.rules.api.measures import Floats, Ints

_RELATIVE_NOISE = 1e-13
_BATCH = 4_000
_MOST_SUITS = 400_000
"""More part-made suits than this would take too much memory."""
_TOO_FEW_TO_COMPARE = 16


class Suits(NamedTuple):
    """Each array has a row for each suit."""

    sums: Floats
    rows: Ints
    """The row that it takes from each group."""
    hopes: Floats
    """The most by which it can still beat the limit on the objective."""

    def only(self, index: Ints) -> "Suits":
        return Suits(self.sums[index], self.rows[index], self.hopes[index])


class Effort(NamedTuple):
    width: int
    """The most pairs of a suit and a row that are tried on one group."""
    rounds: int
    """Of the search for good prices."""


class Beam:
    """Makes runs of one effort, and notes whether any was cut short."""

    def __init__(self, effort: Effort, unbeaten: Callable[[Floats], Ints]) -> None:
        """`unbeaten` is given the sums of some suits, and returns the numbers of those that are worth following."""
        self._effort = effort
        self._unbeaten = unbeaten
        self.complete = True
        """No run had more pairs to try, so none has missed a suit."""

    def run(self, groups: list[Floats], objective: int, limits: Floats) -> Suits:
        """Returns suits whose sums keep within the limits. It favors those that are low in the column `objective`."""
        # Rounding errors must not cost a suit that meets a limit exactly.
        limits = limits + NOISE / 2 + _RELATIVE_NOISE * np.abs(limits)
        # An open limit becomes one that no suit can pass, so that it can be priced.
        limits = np.minimum(limits, sum(rows.max(axis=0) for rows in groups) + 1)
        prices = prices_for(groups, objective, limits, self._effort.rounds)
        # What the dressed groups may take if all others take their least: by column, and by set of prices.
        room = limits - sum(rows.min(axis=0) for rows in groups)
        cheapest = [(prices @ rows.T).min(axis=1) for rows in groups]
        budgets = prices @ limits + _RELATIVE_NOISE * (prices @ np.abs(limits)) - sum(cheapest)
        suits = Suits(np.zeros((1, len(limits))), np.zeros((1, 0), dtype=np.int64), np.zeros(1))
        for rows, least_prices in zip(groups, cheapest, strict=True):
            room = room + rows.min(axis=0)
            budgets = budgets + least_prices
            if len(suits.sums) > _TOO_FEW_TO_COMPARE:
                suits = suits.only(self._unbeaten(suits.sums))
            suits = suits.only(np.argsort(-suits.hopes, kind="stable"))
            suits = self._extended(suits, rows, room, prices, budgets)
        return suits

    def _extended(self, suits: Suits, rows: Floats, room: Floats, prices: Floats, budgets: Floats) -> Suits:
        """Dresses one more group. The `suits` come most hopeful first."""
        all_suits, all_rows = self._pairs(budgets[0] - suits.sums @ prices[0], rows @ prices[0])
        batches = []
        count = 0
        for start in range(0, max(1, len(all_suits)), _BATCH):
            if count > _MOST_SUITS:
                self.complete = False
                break
            suit_numbers = all_suits[start : start + _BATCH]
            row_numbers = all_rows[start : start + _BATCH]
            sums = suits.sums[suit_numbers] + rows[row_numbers]
            hopes = (budgets[:, None] - prices @ sums.T).min(axis=0)
            hopeful = np.flatnonzero((hopes >= 0) & (sums <= room).all(axis=1))
            taken = np.column_stack([suits.rows[suit_numbers[hopeful]], row_numbers[hopeful]])
            batches.append(Suits(sums[hopeful], taken, hopes[hopeful]))
            count += len(hopeful)
        return Suits(*map(np.concatenate, zip(*batches, strict=True)))

    def _pairs(self, purses: Floats, costs: Floats) -> tuple[Ints, Ints]:
        """Pairs the first suits with each row that they can afford. Returns the numbers of the suits and the rows."""
        by_cost = costs.argsort(kind="stable")
        counts = np.searchsorted(costs[by_cost], purses, side="right")
        pairs_before = counts.cumsum() - counts
        counts = counts[pairs_before < self._effort.width]
        self.complete &= len(counts) == len(purses)
        suit_numbers = np.arange(len(counts)).repeat(counts)
        return suit_numbers, by_cost[np.arange(len(suit_numbers)) - pairs_before[suit_numbers]]
