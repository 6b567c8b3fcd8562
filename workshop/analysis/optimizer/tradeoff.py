"""The trade-off curve: the most protection for each amount of one burden, under the caps on the others."""

from fractions import Fraction

from workshop.analysis.optimizer.endurance import with_lasts
from workshop.analysis.optimizer.lasting import LastingSearch
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.steps import Steps, scaled
from workshop.base.numbers import Number

TradeOff = list[tuple[Number, Proposal]]
"""Amounts of the burden, as its cap counts them, with their suits. It rises in both."""

POINTS = 24
_BEYOND = Fraction(3, 2)
"""The curve runs this far past the cap, to show what a little more would buy."""
_HAIR = 1e-6


def stat_curve(solver: Solver, target: Number | None = None, points: int = POINTS) -> Steps[TradeOff]:
    """Runs along the first of the question's ties. With no cap on that, it ends a little past the target."""
    question, wardrobe = solver.question, solver.wardrobe
    burden = question.ties[0]
    cap: Number | None = question.caps.get(burden)
    if cap is None and target is not None:
        enough = yield from solver.best(question.caps, target)
        cap = enough.amounts[burden] if enough else None
    limit: Number | None = _end(question, cap)
    least = wardrobe.proposal(wardrobe.kept).amounts[burden]
    # A proof for each point would take seconds where the stat is a sum of rounded layers.
    prove = solver.measure.rounding() is None
    curve: TradeOff = []
    while limit is None or limit >= least:
        caps = {**question.caps} if limit is None else {**question.caps, burden: limit}
        done = float(1 - (limit - least) / (curve[0][0] - least)) if curve and limit else 0
        if not (found := (yield from scaled(solver.best(caps, None, prove=prove), done, 1))):
            break
        amount = found.amounts[burden]
        curve.append((amount, found))
        if amount <= least:
            break
        # A curve of few steps gets every one. A finer one is sampled, but always at the cap and at the start.
        few = curve[0][1].protection <= points * (1 if question.by_weakest else solver.measure.step)
        stride = 0 if few else (curve[0][0] - least) / points
        limit = max(least, amount - max(stride, _HAIR * (1 + amount)))
        if cap is not None and limit < cap < amount:
            limit = cap
    return curve[::-1]


def lasting_curve(search: LastingSearch, known: list[Proposal], points: int = POINTS) -> Steps[TradeOff]:
    """Runs along the search's key. The `known` suits are on it, unless a suit with less lasts longer."""
    question = search.wardrobe.question
    ladder = search.ladder(_end(question, question.caps.get(search.key)), points // 2)
    suits = [*known, *(yield from with_lasts(question, ladder))]
    curve: TradeOff = []
    for suit in sorted(suits, key=lambda suit: (suit.amounts[search.key], -suit.protection)):
        if not curve or suit.protection > curve[-1][1].protection:
            curve.append((suit.amounts[search.key], suit))
    return curve


def _end(question: Question, cap: Number | None) -> Number | None:
    """With an empty purse, the curve shows what the price of the present suit would buy."""
    if cap == 0 and question.upgrade:
        cap = question.present.reading(question.present.state)[question.ties[0]] or None
    return None if cap is None else cap * _BEYOND
