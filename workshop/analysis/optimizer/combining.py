"""Combines the changes of a survey into the plain suits that are expected to gain most within the caps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.beam import Effort
from workshop.analysis.optimizer.knapsack import Knapsack
from workshop.analysis.optimizer.offers import Offers
from workshop.analysis.optimizer.pareto import NOISE, pareto_front
from workshop.analysis.optimizer.plainness import STRIPPING, only_from, shopping_lines, stripped, surplus_types
from workshop.analysis.optimizer.question import MARGIN
from workshop.analysis.optimizer.survey import Survey
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.measures import Flags, Floats, Ints, Measure

_EFFORT = Effort(width=250, rounds=3)
_LINES_IN_DOUBT = 2
"""A plainer suit drops one of so many lines, which have the fewest pieces."""
_PLAIN_SUM = Measure(lambda choice, slot: ())


class _Options(NamedTuple):
    """What one part of the body can wear. The arrays have a row for each option."""

    groups: list[int]
    stacks: Ints
    """By option, group and category."""
    rows: Floats
    """The gain with a minus sign, and then the burdens. A `Combiner` inserts the rating, with a minus sign, between."""


class _Combination(NamedTuple):
    gain: float
    picks: Ints


def _with_exchanges(wardrobe: Wardrobe, options: _Options) -> _Options:
    """Joins each change that saves a burden with each that protects better, as if their effects added up.

    No survey tries these, but a lighter padding may be just what makes room for a breastplate.
    """
    groups, stacks, rows = options
    # The first option changes nothing. Two that are joined must change different categories.
    saves = (rows[:, 1:] < rows[0, 1:]).any(axis=1)
    protects = rows[:, 0] < rows[0, 0]
    changed = stacks != stacks[0]
    cells = changed.reshape(len(stacks), -1)
    saving, spending = np.nonzero(np.outer(saves, protects) & ~(cells @ cells.T))
    joined = np.where(changed[saving], stacks[saving], stacks[spending])
    allowed = wardrobe.well_layered(joined).all(axis=1)
    joined_rows = rows[saving] + rows[spending] - rows[0]
    return _Options(groups, np.vstack([stacks, joined[allowed]]), np.vstack([rows, joined_rows[allowed]]))


class Combiner:
    """Each part of the body takes one or two changes of the survey, or stays as it is. Left and right change alike."""

    def __init__(self, wardrobe: Wardrobe, survey: Survey, offers: Offers) -> None:
        self._wardrobe = wardrobe
        self.survey = survey
        gains = survey.gains - STRIPPING * MARGIN * stripped(wardrobe, offers, survey.picks)
        # A survey cannot see where one rating for the whole suit is rounded down, so that rating gets a floor.
        has_one_rating = not wardrobe.question.system.main_stat.per_slot
        strengths = offers.strengths * has_one_rating
        rating = strengths[survey.base].max(axis=1) @ wardrobe.shares
        self._least_rating = np.floor(rating + 0.5 + NOISE) - 0.5
        self._options = []
        for groups in wardrobe.parts:
            changes = np.flatnonzero(survey.is_separable[:, groups].all(axis=1))
            burdens = sum(wardrobe.stack_burdens(group, survey.picks[changes, group]) for group in groups)
            rows = np.column_stack([-gains[changes][:, groups].sum(axis=1), burdens])
            _, stacks, rows = _with_exchanges(wardrobe, _Options(groups, survey.picks[changes][:, groups], rows))
            ratings = strengths[stacks].max(axis=2) @ wardrobe.shares[groups]
            self._options.append(_Options(groups, stacks, np.insert(rows, 1, -ratings, axis=1)))
        self._unbeaten = self._shortlists(np.ones_like(wardrobe.bought))

    def ever_plainer(self, room: Floats) -> Iterator[Ints]:
        """Yields the best suit with few types, and then suits that each drop one more line of the shopping list."""
        wardrobe = self._wardrobe
        # The suits keep the surveyed suit's rounded rating if the caps allow that.
        for least_rating in (self._least_rating, -np.inf):
            limits = np.insert(room, 0, -least_rating)
            if suit := self._best(limits, self._unbeaten):
                break
        while suit:
            if not surplus_types(wardrobe, suit.picks):
                yield suit.picks
            # The price of the dropped line can go only to the other lines.
            lines = shopping_lines(wardrobe, suit.picks)[:_LINES_IN_DOUBT]
            plainer = [self._best(limits, self._shortlists(only_from(wardrobe, suit.picks, line))) for line in lines]
            suit = max(filter(None, plainer), key=lambda suit: suit.gain, default=None)

    def _shortlists(self, usable: Flags) -> list[_Options]:
        """Returns the unbeaten options that have only `usable` choices."""
        shortlists = []
        for groups, stacks, rows in self._options:
            numbers = np.flatnonzero(usable[stacks].all(axis=(1, 2)))
            numbers = numbers[pareto_front(rows[numbers])]
            shortlists.append(_Options(groups, stacks[numbers], rows[numbers]))
        return shortlists

    def _best(self, limits: Floats, shortlists: list[_Options]) -> _Combination | None:
        """`limits` are for the columns after the gain."""
        if not all(len(options.rows) for options in shortlists):
            return None
        found = Knapsack(limits, _PLAIN_SUM, _EFFORT).highest([options.rows for options in shortlists])
        if found is None:
            return None
        picks = self.survey.base.copy()
        for options, number in zip(shortlists, found.rows, strict=True):
            picks[options.groups] = options.stacks[number]
        return _Combination(found.score, picks)
