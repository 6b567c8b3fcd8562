"""The suit that keeps its wearer up longest: good candidates, ranked by the forecast. It is never proven."""

from dataclasses import replace

from workshop.analysis.odds import forecasting
from workshop.analysis.optimizer.obstacles import check_caps
from workshop.analysis.optimizer.question import COST, HORIZON, Proposal, Question, protections
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.suits import COUNT, best_suits
from workshop.analysis.outlook import QUICK, Steps, scaled
from workshop.armor import Piece
from workshop.body import SHARES

_PER_STAT = 3
_BUDGET = QUICK._replace(hits=30_000)
_DIFFERENT = 0.2
"""The share of the body on which two suits must differ."""


def longest_lasting(question: Question, count: int = COUNT) -> Steps[list[Proposal]]:
    """Against the attack that `question.worn` was rated with. The question's stat and target play no part."""
    question = replace(question, target=None, spare=Question.spare, stat=next(iter(protections(question.system))))
    solver = Solver(question)
    yield from check_caps(solver)
    candidates = list((yield from scaled(_candidates(question), 0, 0.4)))
    ranked = []
    for index, new in enumerate(candidates):
        proposal = solver.proposal(sorted(new, key=lambda piece: piece.place))
        if not solver.passed(proposal.figures, question.caps):
            odds = forecasting(proposal.rated, [(question.worn.probe, 1)], _hit_points(question), HORIZON, _BUDGET)
            done = [0.4 + 0.6 * step / len(candidates) for step in (index, index + 1)]
            ranked.append(proposal._replace(lasts=(yield from scaled(odds, *done)).lasts))
    ranked.sort(key=lambda own: (-round(own.lasts or 0, 6), *(own.figures[key] for key in question.ties)))
    chosen: list[Proposal] = []
    for proposal in ranked:
        if len(chosen) < count and all(_difference(proposal, other) >= _DIFFERENT for other in chosen):
            chosen.append(proposal)
    return chosen


def _hit_points(question: Question) -> int:
    """In full: the suit is for the fights to come."""
    return question.worn.suit.hit_points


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
                found[
                    (yield from scaled(_topped_up(replace(own, stat=other, every_slot=False), proposals[0]), end, end))
                ] = None
    return found


def _topped_up(question: Question, proposal: Proposal) -> Steps[frozenset[Piece]]:
    caps = dict(question.caps)
    if COST in caps and question.locked_are_owned:
        caps[COST] += Solver(question).goals.kept_figures[COST]
    locked = proposal.rated.suit.pieces
    solver = Solver(replace(question, worn=proposal.rated, locked=locked, locked_are_owned=False))
    more = yield from solver.best(caps, None)
    return frozenset((*proposal.new, *(more.new if more else ())))


def _difference(one: Proposal, other: Proposal) -> float:
    return float(sum(SHARES[slot] for slot in {piece.slot for piece in set(one.new) ^ set(other.new)}))
