"""The trade-off curve: the most protection for each amount of one burden, under the caps on the others."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from workshop.analysis.optimizer.finalists import Finalists
from workshop.analysis.optimizer.lasting import LastingSearch
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.question import LASTS, Question
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.base.numbers import Number
from workshop.workers import report_progress

_POINTS = 24
_POINTS_FOR_LASTING = 10
_BEYOND = Fraction(3, 2)
"""The curve runs this far past the cap, to show what a little more would buy."""
_HAIR = 1e-6


class Point(NamedTuple):
    amount: Number
    """Of the burden, as its cap counts it."""
    suit: Proposal


def trade_off(question: Question, burden: str, known: Sequence[Proposal] = ()) -> list[Point]:
    """Returns points that rise in both amount and protection. For lasting, the `known` suits compete for a place."""
    wardrobe = Wardrobe(replace(question, target=None, minimize=burden))
    suits = [*known, *_for_lasting(wardrobe)] if question.stat == LASTS else _for_a_stat(wardrobe, question.target)
    points: list[Point] = []
    for suit in sorted(suits, key=lambda suit: (suit.amounts[burden], -suit.protection)):
        if not points or suit.protection > points[-1].suit.protection:
            points.append(Point(suit.amounts[burden], suit))
    return points


def _for_lasting(wardrobe: Wardrobe) -> list[Proposal]:
    """Searches once for the far end of the curve, and finds the other suits from that search's surveys."""
    cap = wardrobe.question.caps.get(wardrobe.keys[0])
    room = wardrobe.room(_with_cap(wardrobe, _far_end(wardrobe.question, cap)))
    if not wardrobe.is_within(wardrobe.kept, room):
        return []
    search = LastingSearch(wardrobe, room)
    search.run(lambda done: report_progress(0))
    finalists = Finalists(search)

    def best(caps: Mapping[str, Number]) -> Proposal | None:
        picks = finalists.best_within(wardrobe.room(caps))
        return None if picks is None else finalists.fought_out(picks)

    return _walk_down(wardrobe, best, cap, _POINTS_FOR_LASTING, step=0)


def _for_a_stat(wardrobe: Wardrobe, target: Number | None) -> list[Proposal]:
    """With no cap on the burden, the curve ends a little past the target."""
    question = wardrobe.question
    solver = Solver(wardrobe)
    cap: Number | None = question.caps.get(wardrobe.keys[0])
    if cap is None and target is not None and (enough := solver.best(question.caps, target)):
        cap = enough.proposal.amounts[wardrobe.keys[0]]

    def best(caps: Mapping[str, Number]) -> Proposal | None:
        solved = solver.best(caps, None, quickly=True)
        return solved.proposal if solved else None

    return _walk_down(wardrobe, best, cap, _POINTS, step=1 if question.by_weakest else solver.measure.step)


def _walk_down(
    wardrobe: Wardrobe,
    best: Callable[[Mapping[str, Number]], Proposal | None],
    cap: Number | None,
    points: int,
    step: float,
) -> list[Proposal]:
    """Returns the `best` suits under ever tighter caps. No two values of the protection lie closer than `step`."""
    burden = wardrobe.keys[0]
    least = wardrobe.proposal(wardrobe.kept).amounts[burden]
    limit = _far_end(wardrobe.question, cap)
    suits: list[Proposal] = []
    while suit := best(_with_cap(wardrobe, limit)):
        suits.append(suit)
        amount = suit.amounts[burden]
        span = suits[0].amounts[burden] - least
        if amount <= least or limit == least:
            break
        report_progress(float(1 - (amount - least) / span))
        # A curve of few steps gets every one. A finer one is sampled, but always at the cap and at the start.
        stride = 0 if suits[0].protection <= points * step else span / points
        limit = max(least, amount - max(stride, _HAIR * (1 + amount)))
        if cap is not None and limit < cap < amount:
            limit = cap
    return suits


def _far_end(question: Question, cap: Number | None) -> Number | None:
    """Returns the amount at which the curve ends. With an empty purse, it goes by the price of the present suit."""
    if cap == 0 and question.upgrade:
        cap = question.present.reading(question.present.state)[question.ties[0]] or None
    return None if cap is None else cap * _BEYOND


def _with_cap(wardrobe: Wardrobe, cap: Number | None) -> dict[str, Number]:
    """Returns the question's caps with another on the curve's burden, or with none on that."""
    caps = {**wardrobe.question.caps, wardrobe.keys[0]: cap}
    return {key: amount for key, amount in caps.items() if amount is not None}
