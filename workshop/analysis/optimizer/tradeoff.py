"""The trade-off curve: the most protection for each amount of one burden, under the caps on the others."""

from dataclasses import replace
from fractions import Fraction

from workshop.analysis.forecast.outlook import Steps, scaled
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.analysis.optimizer.solver import Solver
from workshop.base.numbers import Number

POINTS = 24
_BEYOND = Fraction(3, 2)
"""The curve runs this far past the cap, to show what a little more would buy."""
_HAIR = 1e-6


def trade_off(question: Question, burden: str, points: int = POINTS) -> Steps[list[tuple[Number, Proposal]]]:
    """Rising in both. The amount is as the cap counts it, and each suit is the best for its own amount."""
    solver = Solver(replace(question, target=None, spare=burden))
    cap: Number | None = question.caps.get(burden)
    if cap is None and question.target is not None:
        enough = yield from solver.best(question.caps, question.target)
        cap = solver.counted(enough.figures, burden) if enough else None
    limit: Number | None = None if cap is None else cap * _BEYOND
    least = solver.counted(solver.goals.kept_figures, burden)
    curve: list[tuple[Number, Proposal]] = []
    while limit is None or limit >= least:
        caps = {**question.caps} if limit is None else {**question.caps, burden: limit}
        done = float(1 - (limit - least) / (curve[0][0] - least)) if curve and limit else 0
        if not (found := (yield from scaled(solver.best(caps, None), done, 1))):
            break
        amount = solver.counted(found.figures, burden)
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
