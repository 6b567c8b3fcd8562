"""The suit in which the wearer lasts longest. docs/development/optimizer.md explains the method."""

from math import sqrt

import numpy as np

from workshop.analysis.optimizer.endurance import HORIZON, attack_shares, fight_out, rounded
from workshop.analysis.optimizer.estimates import Estimator
from workshop.analysis.optimizer.evolution import Evolution, Population
from workshop.analysis.optimizer.moves import shortlists, single_moves
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import Proposal
from workshop.analysis.optimizer.wardrobe import Wardrobe, table_of
from workshop.analysis.steps import Steps, scaled
from workshop.base.numbers import Exact, Number
from workshop.rules.api.measures import Floats, Ints

_EFFORT = 60_000
"""How many suits are bred for a human. A body with more slots gets fewer, since each takes longer."""
_HUMAN_SLOTS = 6
_ANCHORS = 7
_MARGIN, _SHORT_MARGIN = 1.04, 0.4
"""How much longer a suit may last than its estimate and the anchors suggest: a factor, and then attacks."""
_TIED = 0.01
"""Suits that last alike to about this fraction are tied."""
_AT_ONCE = 4
_CHEAPER = 0.75
"""An alternative takes at most this much of what the suit before it takes."""


def _grades(lasts: Floats) -> Floats:
    """Returns numbers that are equal for suits that are tied."""
    return np.floor(np.log(lasts / HORIZON) / _TIED)


class LastingSearch:
    """Finds good suits for every amount of the question's first tie, such as its cost, within the other caps."""

    def __init__(self, wardrobe: Wardrobe) -> None:
        self.wardrobe, self.key = wardrobe, wardrobe.keys[0]
        self.moves = wardrobe.present[None]
        """The picks of the single changes to the present suit that were tried."""
        self._suits: Population

    def start(self) -> Steps[None]:
        """Tries the single moves, which include each type on the whole body."""
        wardrobe, question = self.wardrobe, self.wardrobe.question
        attacks, made = attack_shares(question), [choice for choice in wardrobe.choices if not choice.pieces]
        measures, slot = wardrobe.goals.merits(made, attacks), wardrobe.goals.body.default_slot
        merits = yield from table_of(lambda stack: [trait for by in measures for trait in by.traits(stack, slot)], made)
        allowed = yield from shortlists(wardrobe, merits)
        self.estimate = Estimator(wardrobe, np.asarray(allowed[:, :-1].any(axis=0)))
        room = wardrobe.room([(key, cap) for key, cap in question.caps.items() if key != self.key])
        self._evolution = Evolution(wardrobe, allowed, self.estimate, room + NOISE)
        self.moves = single_moves(wardrobe, allowed)
        yield from self._evolution.add(np.vstack([wardrobe.kept[None], wardrobe.present[None], self.moves]))

    def first(self) -> Proposal:
        """Returns a provisional answer, from the suits that have been tried so far."""
        suits = self._evolution.finalists(_TIED)
        suits = suits.only(self._within(suits, self.wardrobe.question.caps.get(self.key)))
        return self.wardrobe.proposal(suits.picks[suits.estimates.argmax()])

    def breed(self) -> Steps[None]:
        """Does the long part of the search."""
        effort = int(_EFFORT * sqrt(min(1, _HUMAN_SLOTS / len(self.wardrobe.goals.slots))))
        yield from scaled(self._evolution.run(effort), 0.05, 0.5)
        # Where fights are slow, and so few, the finalists are few too.
        fights = self.wardrobe.goals.fights
        self._suits = self._evolution.finalists(_TIED * max(1, 128 / fights), few=max(18, fights // 7))
        self._estimates = yield from self.estimate(self._suits.picks)
        self._results = np.full(len(self._estimates), np.nan)
        """How long each finalist lasts, once it has been fought out."""

    def _within(self, suits: Population, cap: Number | None) -> Ints:
        room = np.inf if cap is None else self.wardrobe.room([(self.key, cap)])[0] + NOISE
        return np.flatnonzero(suits.prices <= room)

    def _fight(self, suits: Ints) -> Steps[None]:
        if len(suits := suits[np.isnan(self._results[suits])]):
            rated = [self.wardrobe.present_with(self.wardrobe.pieces(picks)[0]) for picks in self._suits.picks[suits]]
            self._results[suits] = yield from fight_out(self.wardrobe.question, rated)

    def _ceilings(self, suits: Ints) -> Steps[Floats]:
        """Returns the most that each of those finalists may count for, whatever the others are.

        It is the estimate, corrected by how two of a few fixed finalists, the anchors, really fare.
        """
        estimates = self._estimates
        marks = np.geomspace(estimates.min(), estimates.max(), _ANCHORS)
        anchors, below = np.abs(estimates - marks[:, None]).argmin(axis=1), marks[1:-1].searchsorted(estimates[suits])
        yield from self._fight(np.unique(anchors[: below.max() + 2]))
        ratios = self._results[anchors] / estimates[anchors]
        return rounded(estimates[suits] * np.maximum(ratios[below], ratios[below + 1]) * _MARGIN + _SHORT_MARGIN)

    def best(self, cap: Exact | None) -> Steps[Proposal]:
        """Returns the suit that lasts longest within a cap on the key, and the cheapest of those that are tied.

        A suit counts for no more than its ceiling, so only those whose ceilings can still win are fought out.
        """
        caps, rivals = self.wardrobe.question.caps.updated({self.key: cap}), self._within(self._suits, cap)
        ceilings = yield from scaled(self._ceilings(rivals), 0.5, 0.6)
        while True:
            figures = np.fmin(ceilings, self._results[rivals])
            order = np.argsort(-_grades(figures), kind="stable")
            if (untried := np.isnan(self._results[rivals[order]]))[0]:
                yield from scaled(self._fight(rivals[order[: untried.argmin() or None][:_AT_ONCE]]), 0.7, 0.9)
                continue
            self._best, lasts = rivals[order[0]], float(figures[order[0]])
            if not (proposal := self.wardrobe.proposal(self._suits.picks[self._best])).passed(caps.items()):
                return proposal._replace(protection=lasts, lasts=lasts)
            # The sums of the search were a hair off.
            rivals, ceilings = np.delete(rivals, order[0]), np.delete(ceilings, order[0])

    def cheaper(self, count: int) -> list[Proposal]:
        """Returns good suits that each take clearly less than the one before, starting from the last `best`."""
        suits, found = self._suits, [self._best]
        while len(found) <= count and (cheaper := suits.prices < _CHEAPER * suits.prices[found[-1]]).any():
            found.append(int((suits.estimates * cheaper).argmax()))
        proposals = map(self.wardrobe.proposal, suits.picks[found[1:]])
        return [suit for suit in proposals if suit.spent and not suit.passed(self.wardrobe.question.caps.items())]

    def ladder(self, highest: Number | None, count: int) -> list[Proposal]:
        """Returns up to `count` suits, spread over the amounts of the key. Each is about the best for its amount."""
        suits = self._suits.only(self._within(self._suits, highest))
        records = suits.only(suits.estimates > np.maximum.accumulate(np.append(-1, suits.estimates[:-1])))
        marks = np.linspace(records.prices[0], records.prices[-1], count) + NOISE
        return list(map(self.wardrobe.proposal, records.picks[np.unique(records.prices.searchsorted(marks) - 1)]))
