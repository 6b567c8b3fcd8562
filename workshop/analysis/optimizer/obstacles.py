"""Says why a question has no answer, by naming the cap that is in the way."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import Question
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.wardrobe import Wardrobe, wardrobe_for
from workshop.analysis.steps import Steps
from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY, Frozen
from workshop.base.numbers import Exact
from workshop.model.items import Role


def _cap(question: Question, key: str) -> str:
    stat = question.system.stat[key]
    return (
        f"the {stat.label if stat.label[:2].isupper() else stat.label.lower()} cap of {stat.show(question.caps[key])}"
    )


def _caps(question: Question, keys: Iterable[str]) -> str:
    return " and ".join(_cap(question, key) for key in keys)


def check_caps(wardrobe: Wardrobe) -> None:
    """Refuses caps that the kept pieces pass, or within which a bare wearer can put on nothing."""
    question, least = wardrobe.question, wardrobe.proposal(wardrobe.kept)
    for key in least.passed(question.caps.items()):
        taken = question.system.stat[key].show(least.amounts[key])
        shield = "the shield and " * bool(least.rated.suit.equipped(Role.SHIELD))
        what = f"{shield}the kept pieces alone come" if question.kept else "the shield alone comes"
        raise UserError(f"{_cap(question, key)} is in the way: {what} to {taken}")
    if question.kept or question.upgrade or not question.caps or question.target is not None:
        return
    capped = [wardrobe.keys.index(key) for key in question.caps]
    main = wardrobe.fits & (wardrobe.shares[:, None] > 0) & (wardrobe.ranks >= 0)
    items = wardrobe.burdens.sum(axis=0)[wardrobe.spans > 0]
    pieces = np.vstack([wardrobe.burdens[main & (wardrobe.spans == 0)], items])[:, capped]
    fits = pieces <= wardrobe.room(list(question.caps.items()))[capped] + NOISE
    if fits.all(axis=1).any() or not len(pieces):
        return
    for key, fitting, amount in zip(question.caps, fits.T, pieces.min(axis=0), strict=True):
        if not fitting.any():
            smallest = question.system.stat[key].show(float(amount + least.amounts[key]))
            raise UserError(f"{_cap(question, key)} is in the way: the least that can be worn comes to {smallest}")
    raise UserError(f"{_caps(question, question.caps)} are in the way together: no piece is within them all")


def out_of_reach(solver: Solver) -> Steps[UserError]:
    """Returns the error for a question to which the solver has just found no answer."""
    question = solver.question
    stat, target = question.system.stat[question.stat], question.target
    if target is None or not solver.certain:
        return UserError(f"no suit was found within {_caps(question, question.caps) or 'reach'}")
    goal = f"{stat.label} {stat.show(target)}"
    blocking = []
    within_others = " within the other caps" if len(question.caps) > 1 else ""
    for key in question.caps:
        others = question.caps.updated({key: None})
        relaxed = Solver((yield from wardrobe_for(replace(question, minimize=key, caps=others))))
        if found := (yield from relaxed.best(others, target)):
            needed = question.system.stat[key].show(found.amounts[key])
            blocking.append(f"{_cap(question, key)} is in the way: {goal} takes {needed}{within_others}")
    within = yield from solver.best(question.caps, None)
    reached = f". The caps allow {stat.label} {stat.show(within.protection)} at most" if within else ""
    if blocking:
        return UserError("; or else ".join(blocking) + reached)
    top = yield from solver.best(EMPTY, None)
    assert top
    if top.protection < target:
        most = stat.show(top.protection)
        means = "the available types" + (
            " and what is owned" if question.upgrade else " and the kept pieces" * bool(question.kept)
        )
        return UserError(f"{goal} is out of reach with any caps: {means} give {most} at most")
    harmless: Frozen[Exact] = EMPTY
    for key, cap in question.caps.items():
        if (yield from solver.best(more := harmless.updated({key: cap}), target)):
            harmless = more
    together = _caps(question, (key for key in question.caps if key not in harmless))
    return UserError(f"{together} are in the way of {goal}; lifting one is not enough{reached}")
