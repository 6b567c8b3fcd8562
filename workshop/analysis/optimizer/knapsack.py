"""Chooses one row from each group, so that the gains score highest and the burdens keep within the caps.

A row is an option's gains with a minus sign, and then its burdens in the order in which they settle ties.
"""

from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.beam import Beam, Effort
from workshop.analysis.optimizer.pareto import DIGITS, NOISE, front_among_equals, pareto_front
from workshop.rules.api.measures import Floats, Ints, Measure

PASSES = (Effort(400, 5), Effort(20_000, 8), Effort(3_000_000, 100))
"""A narrow pass quickly finds a good suit, which makes the bounds of the wider ones bite."""

Levels = dict[int, Floats]
"""For each group among which the weakest counts, the figures of its rows."""


class Found(NamedTuple):
    score: float
    burdens: tuple[float, ...]
    rows: list[int]
    """The row that it takes from each group."""

    def key(self, target: float | None) -> tuple[float, ...]:
        """Less is better. With a target, the burdens count first."""
        return (-self.score, *self.burdens) if target is None else (*self.burdens, -self.score)


class Knapsack:
    """One pass over the options."""

    def __init__(self, room: Floats, measure: Measure, effort: Effort) -> None:
        """`room` is the most that each burden may add up to, and `measure` scores the summed gains."""
        self._room = room
        self._measure = measure
        self._beam = Beam(effort, self._unbeaten)

    @property
    def complete(self) -> bool:
        """Nothing better than the result can exist."""
        return self._beam.complete

    def highest(self, groups: list[Floats], record: Found | None = None) -> Found | None:
        """Returns the choice with the highest score. It may be None if that does not beat the `record`."""
        if record is None:
            return self._best(groups, [()], self._room, target=None)
        higher = self._best(groups, self._measure.needs(record.score + self._measure.step), self._room, target=None)
        if higher and higher.score > record.score:
            return higher
        return self.least(groups, record.score, record)

    def least(self, groups: list[Floats], target: float, record: Found | None = None) -> Found | None:
        """Returns the choice that reaches the target with the least burdens, if they are not above the `record`'s."""
        room = self._room.copy()
        if record:
            room[0] = min(room[0], record.burdens[0] + NOISE)
        return self._best(groups, self._measure.needs(target), room, target)

    def highest_level(self, groups: list[Floats], levels: Levels, record: Found | None) -> Found | None:
        """Is like `highest`, where the score is the lowest figure among some groups. This is a binary search."""
        untried = np.unique(np.concatenate(list(levels.values())))
        if record:
            untried = untried[untried >= record.score - NOISE]
        best = None
        while len(untried):
            middle = len(untried) // 2
            if found := self.least_at_level(groups, levels, untried[middle]):
                best = found
                untried = untried[untried > found.score + NOISE]
            else:
                untried = untried[:middle]
        return best

    def least_at_level(self, groups: list[Floats], levels: Levels, level: float) -> Found | None:
        """Is like `least`, where each of some groups must reach the level."""
        usable = []
        for group, rows in enumerate(groups):
            numbers = np.flatnonzero(levels[group] >= level - NOISE) if group in levels else np.arange(len(rows))
            # Beyond the level, the gain plays no part.
            usable.append(numbers[pareto_front(rows[numbers, 1:])])
        if not all(map(len, usable)):
            return None
        shortlists = [rows[numbers] for rows, numbers in zip(groups, usable, strict=True)]
        for rows in shortlists:
            rows[:, 0] = 0
        found = self._best(shortlists, [()], self._room, target=-np.inf)
        if found is None:
            return None
        taken = [int(numbers[row]) for numbers, row in zip(usable, found.rows, strict=True)]
        reached = min(figures[taken[group]] for group, figures in levels.items())
        return Found(round(reached, DIGITS), found.burdens, taken)

    def _unbeaten(self, sums: Floats) -> Ints:
        gains, burdens = np.hsplit(sums, [-len(self._room)])
        return front_among_equals(self._measure.signature(-gains), burdens)

    def _best(
        self, groups: list[Floats], needs: list[tuple[float, ...]], room: Floats, target: float | None
    ) -> Found | None:
        """Searches once for each set of floors in `needs`."""
        gains = groups[0].shape[1] - len(room)
        winners = []
        for floors in needs:
            limits = np.concatenate([np.full(gains, np.inf), room])
            limits[: len(floors)] = np.negative(floors)
            # The column to minimize is the first gain or, with a target, the first burden.
            suits = self._beam.run(groups, 0 if target is None else gains, limits)
            scores = self._measure.score(-suits.sums[:, :gains]).round(DIGITS)
            burdens = suits.sums[:, gains:].round(DIGITS)
            rivals = np.flatnonzero(scores >= (scores.max(initial=-np.inf) if target is None else target - NOISE))
            if len(rivals):
                winner = rivals[np.lexsort([-scores[rivals], *burdens[rivals].T[::-1]])[0]]
                winners.append(Found(scores[winner], tuple(burdens[winner]), suits.rows[winner].tolist()))
        return min(winners, key=lambda found: found.key(target), default=None)
