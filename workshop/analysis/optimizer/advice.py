"""Answers a question: the present suit, the best single moves, the best whole suits, and the trade-off curve."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from workshop.analysis.optimizer.endurance import with_lasts
from workshop.analysis.optimizer.lasting import LastingSearch
from workshop.analysis.optimizer.moves import best_moves, likely_moves, shortlists, single_moves
from workshop.analysis.optimizer.obstacles import check_caps
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import LASTS, Proposal, Question
from workshop.analysis.optimizer.shields import shield_moves
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.suits import best_suits
from workshop.analysis.optimizer.tradeoff import TradeOff, lasting_curve, stat_curve
from workshop.analysis.optimizer.wardrobe import Wardrobe, wardrobe_for
from workshop.analysis.steps import Steps, scaled

SUITS = 5
_NOTICEABLE = 0.01
"""A suit must last longer by this fraction to count as better, since the figure comes from a sample of fights."""
_WORTH_A_MOVE = 0.015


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
        present, *rest = yield from with_lasts(self.question, [advice.present, *advice.suits, *advice.moves])
        return Advice(present, rest[: len(advice.suits)], rest[len(advice.suits) :], advice.nothing_better)

    def _for_lasting(
        self, wardrobe: Wardrobe, present: Proposal, count: int, on_first: Callable[[Advice], object] | None
    ) -> Steps[Advice]:
        search = LastingSearch(wardrobe)
        yield from search.start()
        if on_first:
            early, first = yield from with_lasts(self.question, [present, search.first()], rough=True)
            on_first(self._advice(early, [first], []))
        yield from search.breed()
        cap = self.question.caps.get(search.key)
        best = yield from search.best(cap)
        others, upgrade = search.cheaper(count - 1), self.question.upgrade
        likely = (yield from likely_moves(wardrobe, search.moves, search.estimate, _WORTH_A_MOVE)) if upgrade else []
        shields = shield_moves(wardrobe)
        tried = [present, *others, *map(wardrobe.proposal, likely), *shields]
        present, *fought = yield from with_lasts(self.question, tried)
        gains = [(move.protection - present.protection, move) for move in fought[len(others) :]]
        suits = [best]
        for suit in fought[: len(others)]:
            suits += [suit] * (suit.protection < suits[-1].protection)
        # Another shield alone may do more than any armor.
        better = [move for move in fought[len(fought) - len(shields) :] if move.protection > best.protection]
        suits = [*sorted(better, key=lambda move: (-move.protection, move.spent))[:1], *suits][:count]
        self._search = search
        return self._advice(present, suits, best_moves(self.question, gains, _NOTICEABLE * present.protection))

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
        amounts = [proposal.amounts if question.upgrade else proposal.figures for proposal in (suit, present)]
        return bool(amounts[0][question.ties[0]] < amounts[1][question.ties[0]])

    def _stat_moves(self, solver: Solver, present: Proposal) -> Steps[list[Proposal]]:
        """A move is judged by the mean of a stat of the slots, since one piece seldom raises the weakest."""
        wardrobe, stat = solver.wardrobe, self.question.stat
        if not self.question.upgrade:
            return []
        traits = (yield from solver.stacks.traits(0))[:-1][[not choice.pieces for choice in wardrobe.choices]]
        moves = single_moves(wardrobe, (yield from shortlists(wardrobe, traits)))
        likely = yield from likely_moves(wardrobe, moves, solver.stacks.scores, NOISE)
        moved = list(map(solver.measured, (*map(wardrobe.proposal, likely), *shield_moves(wardrobe))))
        return best_moves(self.question, [(move.figures[stat] - present.figures[stat], move) for move in moved], 0)

    def trade_off(self, burden: str, advice: Advice | None = None) -> Steps[TradeOff]:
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
