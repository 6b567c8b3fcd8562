"""Answers a question with the present suit, the best whole suits and the best single moves."""

from typing import NamedTuple

from workshop.analysis.optimizer.finalists import Finalists
from workshop.analysis.optimizer.lasting import LastingSearch
from workshop.analysis.optimizer.moves import best_moves, single_moves
from workshop.analysis.optimizer.obstacles import check_caps
from workshop.analysis.optimizer.offers import Offers
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.question import LASTS, MARGIN, Question
from workshop.analysis.optimizer.sample_fights import ROUGH
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.suits import best_suits
from workshop.analysis.optimizer.survey import Survey, simple_changes
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.analysis.optimizer.weak_spots import with_weak_spots
from workshop.rules.api.measures import Ints
from workshop.rules.api.rated import RatedSuit
from workshop.workers import report_answer, report_progress

SUITS = 5
_SEARCHING = 0.7
"""The part of the time that goes to the search. The rest goes to fighting out the answers."""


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


def advise(question: Question, count: int = SUITS) -> Advice:
    """Returns up to `count` suits. In a job, a rough answer comes first. UserError is raised if there is no answer."""
    wardrobe = Wardrobe(question)
    check_caps(wardrobe)
    advice = _for_lasting(wardrobe, count) if question.stat == LASTS else _for_a_stat(wardrobe, count)
    return advice._replace(suits=with_weak_spots(wardrobe, advice.suits))


def _for_lasting(wardrobe: Wardrobe, count: int) -> Advice:
    question = wardrobe.question
    present = wardrobe.proposal_of(question.present)
    search = LastingSearch(wardrobe, wardrobe.room(question.caps))
    first = wardrobe.fought_out(wardrobe.proposal(search.ranked(search.room)[0].picks), ROUGH)
    if not first.exceeded(question.caps):
        report_answer(_compared(question, wardrobe.fought_out(present, ROUGH), [first], []))
    search.run(lambda done: report_progress(_SEARCHING * done))

    def gain_of(picks: Ints) -> float:
        return search.rank(picks).endurance / search.rank(wardrobe.present).endurance - 1

    moves = best_moves(search.moves, gain_of) if question.upgrade else []
    finalists = Finalists(search)
    present = wardrobe.fought_out(present)
    suits = finalists.suits(count, moves, start=float(present.protection) if question.upgrade else 0)
    # The final figures have the last word on the moves too.
    gaining = [move for move in map(finalists.fought_out, moves) if _beats(question, move, present)]
    gaining.sort(key=lambda move: (present.protection - move.protection) / (move.spent + NOISE))
    return _compared(question, present, suits, gaining)


def _for_a_stat(wardrobe: Wardrobe, count: int) -> Advice:
    question = wardrobe.question
    solver = Solver(wardrobe)
    present = solver.measured(wardrobe.proposal_of(question.present))
    suits = []
    for suit in best_suits(solver, count):
        suits.append(suit)
        if len(suits) == 1:
            report_answer(_compared(question, present, suits, []))
        report_progress(_SEARCHING * len(suits) / count)
    # Where a search was cut short, a later one may have done better.
    suits.sort(key=lambda suit: (not suit.proven, solver.ranking(suit)))
    moves = _moves_for_a_stat(solver, present) if question.upgrade else []
    fought_out = wardrobe.fought_out
    return _compared(question, fought_out(present), list(map(fought_out, suits)), list(map(fought_out, moves)))


def _moves_for_a_stat(solver: Solver, present: Proposal) -> list[Proposal]:
    """A move is judged by the mean of a stat of the slots, since one piece seldom raises the weakest."""
    wardrobe = solver.wardrobe
    stat = wardrobe.question.system.stat[wardrobe.question.stat]
    scale = float(present.figures[stat.key]) or 1

    def amounts(rated: RatedSuit) -> dict[str | None, float]:
        if not stat.per_slot:
            return {None: float(rated.overall(rated.state)[stat.key]) / scale}
        shares = rated.body.shares
        return {slot: float(shares[slot] * rated.slot(rated.state, slot)[stat.key]) / scale for slot in rated.stacks}

    def gain_of(picks: Ints) -> float:
        return float(wardrobe.proposal(picks).figures[stat.key] - present.figures[stat.key]) / scale

    room = wardrobe.room(wardrobe.question.caps)
    offers = Offers(wardrobe, room)
    changes = simple_changes(wardrobe, wardrobe.present, offers)
    survey = Survey(wardrobe, wardrobe.present, changes, offers.kinds, amounts)
    moves = best_moves(single_moves(wardrobe, survey, room), gain_of)
    return [solver.measured(wardrobe.proposal(picks)) for picks in moves]


def _compared(question: Question, present: Proposal, suits: list[Proposal], moves: list[Proposal]) -> Advice:
    """Holds the suits against the present one. An upgrade lists only those that beat it."""
    moves = [move for move in moves if not move.exceeded(question.caps)]
    falls_short = question.target is not None and present.protection < question.target
    if falls_short or present.exceeded(question.caps):
        return Advice(present, suits, moves, nothing_better=False)
    better = [suit for suit in suits if _beats(question, suit, present)]
    if question.upgrade:
        suits = better or [present._replace(proven=suits[0].proven)]
    return Advice(present, suits, moves, nothing_better=not better)


def _beats(question: Question, suit: Proposal, present: Proposal) -> bool:
    if question.stat == LASTS:
        return suit.protection > present.protection * (1 + MARGIN)
    if question.target is None:
        return suit.protection > present.protection
    burden = question.ties[0]
    if question.upgrade:
        return suit.amounts[burden] < present.amounts[burden]
    return bool(suit.figures[burden] < present.figures[burden])
