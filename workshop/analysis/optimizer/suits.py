"""The best suit, and then others that really differ from it."""

from collections import Counter
from collections.abc import Hashable

from workshop.analysis.forecast.outlook import Steps, scaled
from workshop.analysis.optimizer.obstacles import check_caps, out_of_reach
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.analysis.optimizer.solver import Solver
from workshop.base.numbers import Number
from workshop.model.body import SHARES, mirrored

COUNT = 5


def best_suits(question: Question, count: int = COUNT) -> Steps[list[Proposal]]:
    """Best first. Each further one is the best that does without the chief type of every suit before it."""
    solver = Solver(question)
    yield from check_caps(solver)
    found: list[Proposal] = []
    barred: dict[str, frozenset[Hashable]] = {}
    for index in range(count):
        proposal = yield from scaled(solver.best(question.caps, question.target, barred), index / count, 1)
        if not (proposal or found):
            raise (yield from out_of_reach(solver))
        if not proposal or (found and not proposal.new):
            break
        found.append(proposal._replace(proven=False) if found else proposal)
        if not proposal.new:
            break
        family, slots = _chief(solver, proposal)
        barred |= {slot: barred.get(slot, frozenset()) | {family} for slot in slots}
    # Where the search was cut short, a later one may have done better.
    return sorted(found, key=lambda proposal: _rank(question, proposal))


def _chief(solver: Solver, proposal: Proposal) -> tuple[Hashable, set[str]]:
    """The family that is outermost, among the new pieces, on most of the body; and the slots that it is worn on."""
    outermost = {piece.slot: piece for piece in sorted(proposal.new, key=lambda piece: piece.armor.rank)}
    cover: Counter[Hashable] = Counter()
    for slot, piece in outermost.items():
        cover[solver.family(piece)] += int(100 * SHARES[slot])
    [(family, _)] = cover.most_common(1)
    # Both sides, since a mirror image is no other suit.
    return family, {twin for piece in proposal.new if solver.family(piece) == family for twin in mirrored(piece.slot)}


def _rank(question: Question, proposal: Proposal) -> list[Number]:
    protection, ties = -proposal.protection, [proposal.figures[key] for key in question.ties]
    return [not proposal.proven, *([protection, *ties] if question.target is None else [*ties, protection])]
