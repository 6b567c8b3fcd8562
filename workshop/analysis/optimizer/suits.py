"""The best suit for a stat, and then others that really differ from it."""

import numpy as np

from workshop.analysis.optimizer.obstacles import out_of_reach
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.analysis.steps import Steps, scaled
from workshop.base.numbers import Number
from workshop.rules.api.choices import NOTHING, Origin
from workshop.rules.api.measures import Flags, Ints


def best_suits(solver: Solver, count: int) -> Steps[list[Proposal]]:
    """Returns the best first. Each further one does without the main type of every suit before it."""
    question, found = solver.question, list[Proposal]()
    barred = np.zeros_like(solver.wardrobe.fits)
    for index in range(count):
        proposal = yield from scaled(
            solver.best(question.caps, question.target, barred, prove=not index), index / count, 1
        )
        if not (proposal or found):
            raise (yield from out_of_reach(solver))
        if not proposal or (found and not (proposal.bought or question.upgrade)):
            break
        if question.upgrade:
            proposal = _with_present_pieces(solver, proposal)
        found.append(proposal)
        if not proposal.bought:
            break
        barred |= _main_type(solver.wardrobe, solver.picks)
    # Where the search was cut short, a later one may have done better.
    return sorted(found, key=lambda proposal: (not proposal.proven, _ranking(question, proposal)))


def _with_present_pieces(solver: Solver, proposal: Proposal) -> Proposal:
    """Leaves on the equipped pieces that add nothing to the stat but are in nobody's way, such as padding."""
    wardrobe, picks, question = solver.wardrobe, solver.picks, solver.question
    for number in np.unique(wardrobe.present[picks == NOTHING]):
        places = wardrobe.present == number
        more = np.where(places, number, picks)
        if number != NOTHING and (picks[places] == NOTHING).all() and wardrobe.wearable(more[None])[0]:
            fuller = solver.measured(wardrobe.proposal(more))
            if (
                not fuller.passed(question.caps.items())
                and _ranking(question, fuller)[:1] <= _ranking(question, proposal)[:1]
            ):
                short = question.target is not None and fuller.protection < question.target
                picks, proposal = (picks, proposal) if short else (more, fuller._replace(proven=proposal.proven))
    return proposal


def _ranking(question: Question, proposal: Proposal) -> list[Number]:
    """Returns a sorting key that puts the better suit first."""
    protection, ties = -proposal.protection, [proposal.amounts[key] for key in question.ties]
    return [protection, *ties] if question.target is None else [*ties, protection]


def _main_type(wardrobe: Wardrobe, picks: Ints) -> Flags:
    """Marks the family that is outermost among the purchases on most of the body, on the groups that wear it."""
    families = [choice.family if choice.origin is Origin.BOUGHT else None for choice in wardrobe.choices]
    stacks = [[families[number] for number in stack if number != NOTHING and families[number]] for stack in picks]
    cover = {stack[-1]: 0.0 for stack in stacks if stack}
    for stack, share in zip(stacks, wardrobe.shares, strict=True):
        if stack:
            cover[stack[-1]] += share
    main = max(cover, key=cover.__getitem__)
    # Both sides are barred, since a mirror image is no other suit.
    mirrored = wardrobe.goals.body.mirrored
    slots = {
        twin
        for group, stack in zip(wardrobe.groups, stacks, strict=True)
        if main in stack
        for twin in mirrored(group[0])
    }
    groups = np.array([[group[0] in slots] for group in wardrobe.groups])
    barred: Flags = (groups | (wardrobe.spans > 0)) & np.array([*(family == main for family in families), False])
    return barred
