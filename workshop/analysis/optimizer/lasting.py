"""The suit in which the wearer lasts longest. docs/development/optimizer.md explains the method."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

import numpy as np

from workshop.analysis.forecast.outlook import Steps, scaled
from workshop.analysis.optimizer.evolution import Evolution, Population
from workshop.analysis.optimizer.moves import shortlists, single_moves
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import LASTS, Proposal, Question
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe, table_of
from workshop.base.errors import UserError
from workshop.base.numbers import Exact, Number
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules import goals_of
from workshop.rules.api.blows import HORIZON, Attacks
from workshop.rules.api.choices import NOTHING, Choice, Origin
from workshop.rules.api.endurance import Endurance
from workshop.rules.api.measures import Floats, Ints
from workshop.rules.api.rated import RatedSuit

_STANDARD_ERRORS = 2.5
_HUMAN_SLOTS = 6
_DIFFERENT = 0.3
"""The share of the body on which an alternative must differ from every suit before it."""


def _attacks(question: Question) -> Attacks:
    attacks = [(attack, weight) for attack, weight in question.attacks if weight > 0]
    if question.attacks and not attacks:
        raise UserError("at least one attack needs a weight above 0")
    # An attack may have been aimed at a slot that only another wearer has.
    places = question.system.hit_form(question.wearer.body).fields["at"].choices
    attacks = attacks or [*question.present.defended(question.present.probe)]
    return [
        (attack if attack.get("at") in places else attack.updated({"at": None}), weight) for attack, weight in attacks
    ]


def _rounded(lasts: Floats) -> Floats:
    """Rounds to three digits. A wearer who nearly always outlasts the horizon counts as doing so."""
    return np.where(lasts > HORIZON - 1, HORIZON, np.where(lasts < 10, lasts.round(2), lasts.round(1)))


def with_lasts(question: Question, proposals: Sequence[Proposal], *, rough: bool = False) -> Steps[list[Proposal]]:
    """Fills in how long the wearer lasts in each suit. A rough figure comes from fewer fights."""
    by_shield: dict[Piece | None, list[int]] = {}
    for index, proposal in enumerate(proposals):
        by_shield.setdefault(proposal.rated.suit.equipped(Role.SHIELD), []).append(index)
    lasts = np.zeros(len(proposals))
    for indices in by_shield.values():
        lasts[indices] = yield from _lasts(question, [proposals[index].rated for index in indices], rough)
    return [
        proposal._replace(lasts=value, protection=value if question.stat == LASTS else proposal.protection)
        for proposal, value in zip(proposals, _rounded(lasts).tolist(), strict=True)
    ]


def _lasts(question: Question, suits: list[RatedSuit], rough: bool) -> Steps[Floats]:
    """The suits differ only in their armor."""
    goals, choices = goals_of(question.system)(suits[0]), list[Choice]()
    picks = np.full((len(suits), len(goals.slots), RANKS), NOTHING)
    for index, rated in enumerate(suits):
        for piece in filter(goals.counts, rated.settled().pieces):
            picks[index, [slot in piece.slots for slot in goals.slots], piece.armor.rank] = len(choices)
            choices.append(Choice.of(piece, Origin.OWNED))
        yield 0.9
    endurance: Endurance[Any, Any] = goals.endurance(
        goals, choices, _attacks(question), question.system.life(question.wearer)
    )
    if not rough:
        return (yield from endurance.lasts(picks))
    means: Floats = (yield from endurance.play(picks, endurance.fights[1])).mean(axis=1)
    return means


class LastingSearch:
    """Finds good suits for every amount of the question's first tie, such as its cost, within the other caps."""

    def __init__(self, wardrobe: Wardrobe) -> None:
        self.wardrobe, self.key = wardrobe, wardrobe.keys[0]
        self.moves = wardrobe.present[None]
        """The picks of the single changes to the present suit that were tried."""
        self._suits: Population

    def start(self) -> Steps[None]:
        """Tries the single moves, which include each type on the whole body."""
        wardrobe, question, goals = self.wardrobe, self.wardrobe.question, self.wardrobe.goals
        attacks = _attacks(question)
        made = [choice for choice in wardrobe.choices if not choice.pieces]
        merits = yield from table_of(lambda choice: goals.endurance.merits(goals, choice, attacks), made)
        allowed = yield from shortlists(wardrobe, merits)
        used = np.flatnonzero(allowed[:, :-1].any(axis=0) | np.isin(np.arange(len(wardrobe.choices)), wardrobe.present))
        self._renumbered = np.full(len(wardrobe.choices) + 1, NOTHING)
        self._renumbered[used] = np.arange(len(used))
        choices = [wardrobe.choices[number] for number in used]
        self._endurance = goals.endurance(goals, choices, attacks, question.system.life(question.wearer))
        room = wardrobe.room([(key, cap) for key, cap in question.caps.items() if key != self.key])
        self._evolution = Evolution(wardrobe, allowed, self.estimate, room + NOISE)
        self.moves = single_moves(wardrobe, allowed)
        yield from self._evolution.add(np.vstack([wardrobe.kept[None], wardrobe.present[None], self.moves]))

    def first(self) -> Proposal:
        """Returns a provisional answer, from the suits that have been tried so far."""
        suits = self._evolution.finalists()
        suits = suits.only(self._within(suits, self.wardrobe.question.caps.get(self.key)))
        return self.wardrobe.proposal(suits.picks[suits.estimates.argmax()])

    def breed(self) -> Steps[None]:
        """Does the long part of the search."""
        effort = self._endurance.effort * sqrt(min(1, _HUMAN_SLOTS / len(self.wardrobe.goals.slots)))
        yield from scaled(self._evolution.run(int(effort)), 0.05, 0.6)
        self._suits = self._evolution.finalists()
        self._bounds = np.full(len(self._suits.prices), np.inf)
        self._trials = np.zeros(len(self._bounds), dtype=np.int64)

    def _within(self, suits: Population, cap: Number | None) -> Ints:
        return np.flatnonzero(
            suits.prices <= (np.inf if cap is None else self.wardrobe.room([(self.key, cap)])[0] + NOISE)
        )

    def _for_endurance(self, picks: Ints) -> Ints:
        return self._renumbered[self.wardrobe.by_slot(picks)]

    def estimate(self, picks: Ints) -> Steps[Floats]:
        return self._endurance.estimate(self._for_endurance(picks))

    def _next_trial(self, suits: Ints) -> Steps[None]:
        """Tightens the bounds. A suit's figure is defined as the least of its bounds, so that a bound always holds."""
        fights = self._endurance.fights
        for trial in np.unique(self._trials[suits])[::-1]:
            these = suits[self._trials[suits] == trial]
            picks = self._for_endurance(self._suits.picks[these])
            if trial == len(fights) - 1:
                bounds = yield from self._endurance.lasts(picks)
            else:
                results = yield from self._endurance.play(picks, fights[trial])
                # The first term also allows for what is too rare to have happened in so few fights.
                bounds = results.mean(axis=1) * (1 + 2 / fights[trial])
                bounds += _STANDARD_ERRORS * results.std(axis=1) / sqrt(fights[trial])
            self._bounds[these] = np.minimum(self._bounds[these], _rounded(bounds))
            self._trials[these] += 1

    def _winner(self, rivals: Ints) -> Steps[int]:
        """Returns the suit that lasts longest, and the cheapest of equals. Only those that can still win are tried."""
        last = len(self._endurance.fights)
        yield from self._next_trial(rivals[self._trials[rivals] == 0])
        while True:
            order = rivals[np.argsort(-self._bounds[rivals], kind="stable")]
            settled = self._trials[order] == last
            if settled[0]:
                return int(order[0])
            unsettled = order[: settled.argmax()] if settled.any() else order
            trial = self._trials[unsettled[0]]
            batch = max(1, self._endurance.effort // 6 // self._endurance.fights[trial])
            yield from self._next_trial(unsettled[self._trials[unsettled] == trial][:batch])

    def best(self, cap: Exact | None) -> Steps[Proposal]:
        """Returns the suit that lasts longest within a cap on the key."""
        caps, rivals = self.wardrobe.question.caps.updated({self.key: cap}), self._within(self._suits, cap)
        while True:
            winner = yield from scaled(self._winner(rivals), 0.6, 0.9)
            self._best, lasts = self._suits.picks[winner], float(self._bounds[winner])
            # The sums of the search can be a hair off.
            if not (proposal := self.wardrobe.proposal(self._best)).passed(caps.items()):
                return proposal._replace(protection=lasts, lasts=lasts)
            rivals = rivals[rivals != winner]

    def alternatives(self, cap: Number | None, count: int) -> list[Proposal]:
        """Returns promising suits that differ on much of the body from the last `best`, and from each other."""
        suits, picks, found = self._suits.only(self._within(self._suits, cap)), self._best, list[Proposal]()
        while len(found) < count:
            suits = suits.only((suits.picks != picks).any(axis=2) @ self.wardrobe.shares >= _DIFFERENT - NOISE)
            if not len(suits.picks):
                break
            picks = suits.picks[suits.estimates.argmax()]
            found.append(self.wardrobe.proposal(picks))
        return [suit for suit in found if not suit.passed(self.wardrobe.question.caps.items())]

    def ladder(self, highest: Number | None, count: int) -> list[Proposal]:
        """Returns up to `count` suits, spread over the amounts of the key. Each is about the best for its amount."""
        suits = self._suits.only(self._within(self._suits, highest))
        records = suits.only(suits.estimates > np.maximum.accumulate(np.append(-1, suits.estimates[:-1])))
        marks = np.linspace(records.prices[0], records.prices[-1], count) + NOISE
        return [
            self.wardrobe.proposal(picks) for picks in records.picks[np.unique(records.prices.searchsorted(marks) - 1)]
        ]
