"""Says why a question has no answer, by naming the cap that is in the way."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workshop.analysis.forecast.outlook import Steps
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import Question
from workshop.analysis.optimizer.solver import Solver
from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY, Frozen
from workshop.base.numbers import Exact


def _cap(question: Question, key: str) -> str:
    stat = question.system.stat[key]
    return f"the {stat.label if stat.label.isupper() else stat.label.lower()} cap of {stat.show(question.caps[key])}"


def _caps(question: Question, keys: Iterable[str]) -> str:
    return " and ".join(_cap(question, key) for key in keys)


def check_caps(solver: Solver) -> Steps[None]:
    """Refuses caps that the locked pieces pass, or within which a bare wearer can put on nothing."""
    question, kept = solver.question, solver.goals.kept_figures
    for key in solver.passed(kept, question.caps):
        taken = question.system.stat[key].show(solver.counted(kept, key))
        raise UserError(f"{_cap(question, key)} is in the way: the kept pieces alone come to {taken}")
    if solver.goals.kept.pieces or not question.caps or question.target is not None:
        return
    wardrobe = yield from solver.wardrobe()
    tables = []
    for slots in solver.slot_groups():
        tables.append((yield from wardrobe.burdens(slots))[:-1, [solver.keys.index(key) for key in question.caps]])
    pieces = np.vstack(tables)
    fits = pieces <= [float(solver.goals.room(key, cap)) + NOISE for key, cap in question.caps.items()]
    if fits.all(axis=1).any():
        return
    for key, fitting, least in zip(question.caps, fits.T, pieces.min(axis=0), strict=True):
        if not fitting.any():
            smallest = question.system.stat[key].show(float(least))
            raise UserError(f"{_cap(question, key)} is in the way: the least that can be worn comes to {smallest}")
    raise UserError(f"{_caps(question, question.caps)} are in the way together: no piece is within them all")


def out_of_reach(solver: Solver) -> Steps[UserError]:
    question = solver.question
    stat, target = question.system.stat[question.stat], question.target
    if target is None or not solver.certain:
        return UserError(f"no suit was found within {_caps(question, question.caps) or 'reach'}")
    goal = f"{stat.label} {stat.show(target)}"
    blocking = []
    within_others = " within the other caps" if len(question.caps) > 1 else ""
    for key in question.caps:
        others = question.caps.updated({key: None})
        relaxed = Solver(replace(question, spare=key, caps=others))
        if found := (yield from relaxed.best(others, target)):
            needed = question.system.stat[key].show(solver.counted(found.figures, key))
            blocking.append(f"{_cap(question, key)} is in the way: {goal} takes {needed}{within_others}")
    within = yield from solver.best(question.caps, None)
    reached = f". The caps allow {stat.label} {stat.show(within.protection)} at most" if within else ""
    if blocking:
        return UserError("; or else ".join(blocking) + reached)
    top = yield from solver.best(EMPTY, None)
    assert top
    if top.protection < target:
        most = stat.show(top.protection)
        means = "the available types" + " and the kept pieces" * bool(question.locked)
        return UserError(f"{goal} is out of reach with any caps: {means} give {most} at most")
    harmless: Frozen[Exact] = EMPTY
    for key, cap in question.caps.items():
        if (yield from solver.best(more := harmless.updated({key: cap}), target)):
            harmless = more
    together = _caps(question, (key for key in question.caps if key not in harmless))
    return UserError(f"{together} are in the way of {goal}; lifting one is not enough{reached}")
