"""Answers a question: the present suit, the best single moves, the best whole suits, and the trade-off curve."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.outlook import Steps, scaled
from workshop.analysis.optimizer.lasting import LastingSearch, with_lasts
from workshop.analysis.optimizer.moves import shortlists, single_moves
from workshop.analysis.optimizer.obstacles import check_caps
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import LASTS, Proposal, Question
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.suits import best_suits
from workshop.analysis.optimizer.tradeoff import Curve, lasting_curve, stat_curve
from workshop.analysis.optimizer.wardrobe import Wardrobe, wardrobe_for
from workshop.base.numbers import Number
from workshop.rules.api.measures import Ints

SUITS = 5
MOVES = 4
_NOTICEABLE = 0.01
"""A suit must last longer by this fraction to count as better, since the figure comes from a sample of fights."""
_WORTH_A_MOVE = 0.015
_MOST_RATED = 300
_MOST_FOUGHT = 8


class Advice(NamedTuple):
    present: Proposal
    suits: list[Proposal]
    """Best first. If nothing is better than an upgrade's present suit, that is the only one."""
    moves: list[Proposal]
    """For an upgrade: free ones first, then by gain for the money."""
    nothing_better: bool
    """The present suit is within the caps, and no suit that was found beats it."""

    @property
    def new_suits(self) -> list[Proposal]:
        """The suits other than the present one."""
        return [suit for suit in self.suits if not suit.same_as(self.present)]


class Adviser:
    """Keeps what `advise` has found, so that the curve can use it."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._search: LastingSearch | None = None

    def advise(self, count: int = SUITS, on_first: Callable[[Advice], object] | None = None) -> Steps[Advice]:
        """A search for lasting gives `on_first` a provisional answer. UserError is raised if there is no answer."""
        question = self.question
        wardrobe = yield from wardrobe_for(question)
        check_caps(wardrobe)
        present = wardrobe.rated(question.present.suit.pieces)
        if question.stat == LASTS:
            return (yield from self._for_lasting(wardrobe, present, count, on_first))
        solver = Solver(wardrobe)
        suits = yield from scaled(best_suits(solver, count), 0, 0.8)
        advice = self._advice(solver.measured(present), suits, (yield from self._stat_moves(solver, present)))
        present, *rest = yield from with_lasts(wardrobe, [advice.present, *advice.suits, *advice.moves])
        return Advice(present, rest[: len(advice.suits)], rest[len(advice.suits) :], advice.nothing_better)

    def _for_lasting(
        self, wardrobe: Wardrobe, present: Proposal, count: int, on_first: Callable[[Advice], object] | None
    ) -> Steps[Advice]:
        search = LastingSearch(wardrobe)
        yield from search.start()
        if on_first:
            early, first = yield from with_lasts(wardrobe, [present, search.first()], trial=1)
            on_first(self._advice(early, [first], []))
        yield from search.breed()
        cap = self.question.caps.get(search.key)
        best = yield from search.best(cap)
        others, picks = search.alternatives(cap, count - 1), (yield from self._likely_moves(search))
        present, *fought = yield from with_lasts(wardrobe, [present, *others, *map(wardrobe.proposal, picks)])
        others = sorted(fought[: len(others)], key=lambda suit: -suit.protection)
        moves = zip(picks, fought[len(others) :], strict=True)
        tried = [(move.protection - present.protection, own, move) for own, move in moves]
        self._search = search
        suits = [best, *(suit for suit in others if suit.protection <= best.protection)]
        return self._advice(present, suits, self._best_moves(wardrobe, tried, _NOTICEABLE * present.protection))

    def _advice(self, present: Proposal, suits: list[Proposal], moves: list[Proposal]) -> Advice:
        question = self.question
        short = question.target is not None and present.protection < question.target
        if short or present.passed(question.caps.items()):
            return Advice(present, suits, moves, nothing_better=False)
        better = [suit for suit in suits if self._beats(suit, present)]
        if question.upgrade:
            suits = better or [present._replace(proven=suits[0].proven)]
        return Advice(present, suits, moves, nothing_better=not better)

    def _beats(self, suit: Proposal, present: Proposal) -> bool:
        question = self.question
        if question.target is None:
            return suit.protection > present.protection * (1 + _NOTICEABLE * (question.stat == LASTS))
        amounts = [own.amounts if question.upgrade else own.figures for own in (suit, present)]
        return bool(amounts[0][question.ties[0]] < amounts[1][question.ties[0]])

    def _allowed(self, wardrobe: Wardrobe, picks: Ints) -> Ints:
        room = wardrobe.room(list(self.question.caps.items())) + NOISE
        return picks[(wardrobe.burdens_of(picks) <= room).all(axis=1) & wardrobe.wearable(picks)]

    def _stat_moves(self, solver: Solver, present: Proposal) -> Steps[list[Proposal]]:
        """A move is judged by the mean of a stat of the slots, since one piece seldom raises the weakest."""
        wardrobe, stat, tried = solver.wardrobe, self.question.stat, []
        if not self.question.upgrade:
            return []
        traits = (yield from solver.stacks.traits(0))[:-1][[not choice.pieces for choice in wardrobe.choices]]
        picks = self._allowed(wardrobe, single_moves(wardrobe, (yield from shortlists(wardrobe, traits))))
        for move in picks[:: 1 + len(picks) // _MOST_RATED]:
            proposal = solver.measured(wardrobe.proposal(move))
            tried.append((proposal.figures[stat] - present.figures[stat], move, proposal))
            yield 0.85
        return self._best_moves(wardrobe, tried, 0)

    def _likely_moves(self, search: LastingSearch) -> Steps[list[Ints]]:
        """Returns the picks of the few moves that are worth fighting out."""
        wardrobe = search.wardrobe
        if not self.question.upgrade or not len(picks := self._allowed(wardrobe, search.moves)):
            return []
        estimates = yield from search.estimate(np.vstack([wardrobe.present[None], picks]))
        gains = estimates[1:] / estimates[0] - 1
        order = np.argsort(-gains / (wardrobe.burdens_of(picks)[:, 0].clip(0) + NOISE), kind="stable")
        likely: dict[bytes, Ints] = {}
        for move in picks[order[gains[order] >= _WORTH_A_MOVE]]:
            likely.setdefault(_places(wardrobe, move), move)
        return list(likely.values())[:_MOST_FOUGHT]

    def _best_moves(
        self, wardrobe: Wardrobe, tried: list[tuple[Number, Ints, Proposal]], least: float
    ) -> list[Proposal]:
        """Of the moves that change the same places, only the best is listed."""
        best: dict[bytes, Proposal] = {}
        for gain, move, proposal in sorted(tried, key=lambda own: -float(own[0]) / (float(own[2].spent) + NOISE)):
            if gain > least and not proposal.passed(self.question.caps.items()):
                best.setdefault(_places(wardrobe, move), proposal)
        return list(best.values())[:MOVES]

    def trade_off(self, burden: str, advice: Advice | None = None) -> Steps[Curve]:
        """Returns the best suit for each amount of one burden, under the caps on the others."""
        question, search = self.question, self._search
        if question.stat != LASTS:
            wardrobe = yield from wardrobe_for(replace(question, target=None, minimize=burden))
            return (yield from stat_curve(Solver(wardrobe), question.target))
        if not search or search.key != burden:
            search = LastingSearch((yield from wardrobe_for(replace(question, minimize=burden))))
            yield from search.start()
            yield from search.breed()
        return (yield from lasting_curve(search, advice.suits[:1] if advice else []))


def _places(wardrobe: Wardrobe, move: Ints) -> bytes:
    """Tells which groups a move changes, and whether it is free."""
    changed = (move != wardrobe.present).any(axis=1)
    return bytes([*changed.tolist(), int(wardrobe.burdens_of(move[None])[0, 0] > 0)])
