"""What a forecast reads off the states of a suit: whether the armor still stops anything, and its stats."""

from collections.abc import Hashable, Sequence

import numpy as np

from workshop.analysis.forecast.arrays import Memo, hashed
from workshop.analysis.forecast.bands import Bands
from workshop.analysis.forecast.outcomes import DiceOdds, outcomes
from workshop.analysis.forecast.outlook import BAND, ROUNDING, Floats, Ints, Mix
from workshop.analysis.steps import Pauses
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State
from workshop.rules.api.stats import magnitude


class Readings:
    """Numbers the distinct readings of a suit. States in the same bands read alike, so each is made only once."""

    def __init__(self, rated: RatedSuit, stats: Sequence[str], mix: Mix = (), odds: DiceOdds | None = None) -> None:
        self._rated, self._mix, self._odds, self._stats = rated, mix, odds or DiceOdds(), stats
        self._bands, self._numbers = Bands(), Memo()
        self._offsets = np.array(self._bands.add(rated), dtype=np.int64)[:, None]
        self._counted = np.array([rated.affects_dice(track) for track in range(len(rated.state))], dtype=bool)
        self._bare_harm: float | None = None
        self._verdicts: dict[Hashable, bool] = {}
        self._useless: list[bool] = []
        self._figures: list[list[float]] = []

    def numbers(self, states: Ints) -> Pauses[Ints]:
        """The number of the reading of each row of `states`."""
        tops = self._bands.tops(self._offsets, states.T)
        return self._numbers.lookup(hashed(tops[self._counted]), lambda at: self._read(tops.T[at].tolist()))

    def useless(self) -> Floats:
        """For each reading: 1 if the mean harm is no less than with no armor at all, else 0."""
        return np.array(self._useless, dtype=np.float64)

    def figures(self, chances: Sequence[Floats]) -> dict[str, Floats]:
        """The band of each stat after each attack, given the chance of each reading after each attack."""
        table = np.zeros((len(chances), len(self._figures) if self._stats else 0))
        for row, known in zip(table, chances if self._stats else (), strict=False):
            row[: len(known)] = known
        bands = {}
        for key, values in zip(self._stats, np.array(self._figures).T, strict=True):
            order = values.argsort()
            totals = table[:, order].cumsum(axis=1)
            bands[key] = values[order][np.column_stack([(totals < level - ROUNDING).sum(axis=1) for level in BAND])]
        return bands

    def _read(self, states: list[list[int]]) -> Pauses[range]:
        rated, first = self._rated, len(self._useless)
        if self._bare_harm is None:
            bare = rated.with_suit(rated.suit.wearing(()))
            self._bare_harm = yield from self._mean_harm(bare, (0,) * len(bare.state))
        for state in map(tuple, states):
            if (cover := rated.cover(state)) not in self._verdicts:
                self._verdicts[cover] = (yield from self._mean_harm(rated, state)) >= self._bare_harm * (1 - ROUNDING)
            self._useless.append(self._verdicts[cover])
            self._figures.append([float(magnitude(rated.reading(state)[key])) for key in self._stats])
            if self._stats:
                yield
        return range(first, len(self._useless))

    def _mean_harm(self, rated: RatedSuit, state: State) -> Pauses[float]:
        total = 0.0
        for batch in outcomes(rated, state, self._mix, self._odds):
            total += sum([outcome.harm * chance for outcome, chance in batch])
            yield
        return total
