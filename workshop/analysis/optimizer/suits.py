"""The best suit for a stat, and then others that really differ from it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

import numpy as np

from workshop.analysis.optimizer.obstacles import out_of_reach
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.solver import Solved, Solver
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.measures import Flags, Ints


def best_suits(solver: Solver, count: int) -> Iterator[Proposal]:
    """Yields the best suit first. Each further one does without the main type of every suit before it."""
    question = solver.question
    solved = solver.best(question.caps, question.target)
    if solved is None:
        raise out_of_reach(solver)
    yield _with_present_pieces(solver, solved)
    barred = np.zeros_like(solver.wardrobe.fits)
    for _ in range(1, count):
        main_type = _main_type(solver.wardrobe, solved.picks)
        barred |= main_type
        solved = solver.best(question.caps, question.target, barred, quickly=True) if main_type.any() else None
        if solved is None or not (question.upgrade or solved.proposal.bought):
            return
        yield _with_present_pieces(solver, solved)._replace(proven=False)


def _with_present_pieces(solver: Solver, solved: Solved) -> Proposal:
    """Leaves on the equipped pieces that add nothing to the stat but are in nobody's way, such as padding."""
    wardrobe = solver.wardrobe
    question = solver.question
    proposal, picks = solved
    fuller = solver.measured(wardrobe.proposal(wardrobe.with_present_pieces(picks, wardrobe.room(question.caps))))
    is_worse = fuller.protection < proposal.protection or solver.ranking(fuller)[0] > solver.ranking(proposal)[0]
    return proposal if is_worse or fuller.exceeded(question.caps) else fuller._replace(proven=proposal.proven)


def _main_type(wardrobe: Wardrobe, picks: Ints) -> Flags:
    """Marks, by group and choice, the family that is outermost among the bought armor on most of the body."""
    cover: dict[Hashable, float] = defaultdict(float)
    for group, stack in zip(wardrobe.armor_groups, picks, strict=False):
        for outermost in stack[wardrobe.bought[stack]][-1:]:
            cover[wardrobe.choices[outermost].family] += group.share
    main = max(cover, key=cover.__getitem__, default=None)
    in_family = wardrobe.bought & np.array([*(choice.family == main for choice in wardrobe.choices), False])
    # The family stays available where the suit does not have it. A mirror image is no other suit, though.
    marks = np.tile(in_family & ~wardrobe.made_to_measure, (len(picks), 1))
    for groups in wardrobe.parts:
        marks[groups] |= in_family & in_family[picks[groups]].any()
    return marks
