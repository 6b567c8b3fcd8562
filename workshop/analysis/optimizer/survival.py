"""The suit that keeps its wearer up longest: good candidates, ranked by the forecast. It is never proven."""

from dataclasses import replace

from workshop.analysis.forecast.odds import forecasting
from workshop.analysis.forecast.outlook import QUICK, Budget, Steps, scaled
from workshop.analysis.optimizer.obstacles import check_caps
from workshop.analysis.optimizer.question import COST, HORIZON, Proposal, Question, protections
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.suits import COUNT, best_suits
from workshop.base.numbers import Number
from workshop.model.body import SHARES
from workshop.model.items import Piece

_PER_STAT = 3
_RUNNERS_UP = 2
_ROUGH = QUICK._replace(states=500, outcomes=5_000, hits=4_000, fewest_runs=40)
_FINE = QUICK._replace(hits=20_000)
"""For the few suits that the rough forecasts leave."""
_DIFFERENT = 0.2
"""The share of the body on which two suits must differ."""


def longest_lasting(question: Question, count: int = COUNT) -> Steps[list[Proposal]]:
    """Against the attack that `question.worn` was rated with. The question's stat and target play no part."""
    question = replace(question, target=None, spare=Question.spare, stat=next(iter(protections(question.system))))
    solver = Solver(question)
    yield from check_caps(solver)
    candidates = yield from scaled(_candidates(question), 0, 0.4)
    proposals = [solver.proposal(sorted(new, key=lambda piece: piece.place)) for new in candidates]
    allowed = [proposal for proposal in proposals if not solver.passed(proposal.figures, question.caps)]
    chosen: list[Proposal] = []
    for proposal in (yield from scaled(_ranked(question, allowed, _ROUGH), 0.4, 0.7)):
        if len(chosen) < count + _RUNNERS_UP and all(_difference(proposal, other) >= _DIFFERENT for other in chosen):
            chosen.append(proposal)
    return (yield from scaled(_ranked(question, chosen, _FINE), 0.7, 1))[:count]


def _ranked(question: Question, proposals: list[Proposal], budget: Budget) -> Steps[list[Proposal]]:
    """With the wearer's hit points in full: the suit is for the fights to come."""
    worn, ranked = question.worn, []
    for index, proposal in enumerate(proposals):
        odds = forecasting(proposal.rated, [(worn.probe, 1)], worn.suit.hit_points, HORIZON, budget)
        found = yield from scaled(odds, index / len(proposals), (index + 1) / len(proposals))
        ranked.append(proposal._replace(lasts=found.lasts))
    return sorted(ranked, key=lambda own: (-round(own.lasts or 0, 6), *(own.figures[key] for key in question.ties)))


def _candidates(question: Question) -> Steps[dict[frozenset[Piece], None]]:
    """The best few for each stat. What the caps then have left goes to each other stat in turn."""
    stats = list(protections(question.system))
    aimed = question.worn.probe.get("at") and SHARES[question.worn.probed_slot]
    asked = [replace(question, stat=stat, every_slot=False) for stat in stats]
    evenly = [replace(own, every_slot=True) for own in asked if own.system.stat[own.stat].per_slot]
    asked += [replace(own, only_slot=question.worn.probed_slot) for own in asked if aimed] + evenly
    found: dict[frozenset[Piece], None] = {}
    for index, own in enumerate(asked):
        start, end = index / len(asked), (index + 1) / len(asked)
        proposals = yield from scaled(best_suits(own, _PER_STAT), start, end)
        found |= dict.fromkeys(frozenset(proposal.new) for proposal in proposals)
        for other in stats:
            if other != own.stat:
                topping = _topped_up(replace(own, stat=other, every_slot=False), proposals[0])
                found[(yield from scaled(topping, end, end))] = None
    return found


def _topped_up(question: Question, proposal: Proposal) -> Steps[frozenset[Piece]]:
    caps: dict[str, Number] = dict(question.caps)
    if COST in caps and question.locked_are_owned:
        caps[COST] -= proposal.spent
    solver = Solver(replace(question, worn=proposal.rated, locked=proposal.rated.suit.pieces))
    more = yield from solver.best(caps, None)
    return frozenset((*proposal.new, *(more.new if more else ())))


def _difference(one: Proposal, other: Proposal) -> float:
    return float(sum(SHARES[slot] for slot in {piece.slot for piece in set(one.new) ^ set(other.new)}))
