"""Finds the best suit for a stat, and has the real rules rate it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.descent import Descent
from workshop.analysis.optimizer.pareto import NOISE, Columns
from workshop.analysis.optimizer.question import Proposal
from workshop.analysis.optimizer.shortlist import shortlisted
from workshop.analysis.optimizer.stacks import StackCache, Stacks
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.analysis.steps import Steps
from workshop.base.numbers import Number
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Floats, Ints

_RETRIES = 3
_MOST_BRANCHES = 48


class _Solution(NamedTuple):
    key: tuple[float, ...]
    """Less is better."""
    picks: Ints
    score: float
    """The stat by the search's own sums. For a stat of the slots it is the mean."""


class Solver:
    """Answers one question, and those that differ from it only in the target, the caps' values or what is barred."""

    def __init__(self, wardrobe: Wardrobe) -> None:
        self.wardrobe, self.question = wardrobe, wardrobe.question
        self.measure = wardrobe.goals.measure(self.question.stat, wardrobe.choices)
        self.stacks = StackCache(wardrobe, self.measure)
        self.certain = True
        """The last search was complete: its suit is the best, or else there is none."""
        self.picks = wardrobe.kept
        """Those of the last suit that was found."""
        self._judged: list[int] | None = None

    def measured(self, proposal: Proposal) -> Proposal:
        """Fills in the figure of the goal."""
        rated, stat, groups = proposal.rated, self.question.stat, self.wardrobe.groups
        judged = np.flatnonzero(self.wardrobe.shares) if self._judged is None else self._judged
        slots = [groups[index][0] for index in judged] if self.question.by_weakest else []
        figures = (rated.slot(rated.state, slot)[stat] for slot in slots)
        return proposal._replace(protection=min(figures, default=proposal.figures[stat]))

    def best(
        self, caps: Mapping[str, Number], target: Number | None, barred: Flags | None = None, *, prove: bool = True
    ) -> Steps[Proposal | None]:
        """Returns None if no suit within the caps was found, or none that reaches the target.

        `barred` tells by group and choice what may not be used. Without `prove`, the search stays narrow.
        """
        wardrobe = self.wardrobe
        columns = Columns(len(self.question.ties), tuple(key in caps for key in wardrobe.keys))
        room, aim = wardrobe.room(list(caps.items())), None if target is None else float(target)
        self.certain = prove and self.measure.provable
        allowed = wardrobe.fits if barred is None else wardrobe.fits & ~barred
        for _ in range(_RETRIES):
            if not (found := (yield from self._branch(allowed, room, columns, aim))):
                return None
            proposal, self.picks = self.measured(wardrobe.proposal(found.picks)), found.picks
            over, short = proposal.passed(caps.items()), target is not None and proposal.protection < target
            self.certain &= not (over or short) and abs(proposal.figures[self.question.stat] - found.score) < 1e-6
            if not (over or short):
                return proposal._replace(proven=self.certain)
            # The sums were a hair off, or this system's stats are not quite sums.
            for key in over:
                column = wardrobe.keys.index(key)
                room[column] -= float(proposal.amounts[key] - caps[key]) + 2 * NOISE * (1 + room[column])
            if short:
                aim = (float(proposal.protection) if self.question.by_weakest else found.score) + self.measure.step
        return None

    def _branch(self, allowed: Flags, room: Floats, columns: Columns, aim: float | None) -> Steps[_Solution | None]:
        """Lets an item for several groups be worn in part. Where the best suit does so, tries it whole and without."""
        wardrobe, best = self.wardrobe, None
        pending: list[tuple[Flags, Flags, tuple[float, ...]]] = [(allowed, wardrobe.kept != NOTHING, ())]
        for _ in range(_MOST_BRANCHES):
            pending = [branch for branch in pending if not best or branch[2] < best.key]
            if not pending:
                return best
            usable, filled, _ = pending.pop()
            found = yield from self._solve(usable, filled, room, columns, aim)
            if not found or (best and found.key >= best.key):
                continue
            if not len(partly := found.picks[wardrobe.partly_on(found.picks[None])[0]]):
                best = found
                continue
            item = np.arange(usable.shape[1]) == np.bincount(partly).argmax()
            groups, rank = wardrobe.fits[:, item], wardrobe.ranks[item]
            rivals = groups & (wardrobe.ranks == rank) & ~item
            rivals |= rivals.any(axis=0, where=wardrobe.fits) & (wardrobe.spans > 1)
            pending.append((usable & ~item, filled, found.key))
            pending.append((usable & ~rivals, filled | (groups & (np.arange(filled.shape[1]) == rank)), found.key))
        self.certain = False
        plain = allowed & ((wardrobe.spans < 2) | np.isin(np.arange(allowed.shape[1]), wardrobe.kept))
        found = yield from self._solve(plain, wardrobe.kept != NOTHING, room, columns, aim)
        return min(filter(None, (best, found)), key=lambda solution: solution.key, default=None)

    def _solve(
        self, allowed: Flags, filled: Flags, room: Floats, columns: Columns, aim: float | None
    ) -> Steps[_Solution | None]:
        wardrobe = self.wardrobe
        if self.measure.rounding() is not None:
            allowed, complete = yield from shortlisted(self.stacks, allowed, filled, room, columns, aim)
            self.certain &= complete
        stacks: list[Stacks] = []
        for group in range(len(wardrobe.groups)):
            stacks.append((yield from self.stacks.stacks(group, allowed[group], filled[group], columns)))
            self.certain &= stacks[-1].complete
            if not len(stacks[-1].picks):
                return None
        rows = [
            np.hstack([-share * options.gains, sum(burdens[column] for column in options.picks.T)])
            for options, share, burdens in zip(stacks, wardrobe.shares, wardrobe.burdens, strict=True)
        ]
        descent = Descent(rows, room, columns, self.measure, self.certain)
        levels = {group: stacks[group].gains[:, 0] for group in self._judged_groups(stacks)}
        found = yield from (descent.best_level(levels, aim) if levels else descent.best(aim))
        self.certain &= descent.complete
        if not found:
            return None
        score = descent.score(found)
        reached = min((level[found.picks[group]] for group, level in levels.items()), default=score)
        picks = np.array([options.picks[pick] for options, pick in zip(stacks, found.picks, strict=True)])
        return _Solution((-reached, *found.key) if aim is None else found.key, picks, score)

    def _judged_groups(self, stacks: list[Stacks]) -> list[int]:
        """The groups among which the weakest counts. Kept pieces that nothing can improve do not hold back the rest."""
        if self._judged is None:
            main, kept = np.flatnonzero(self.wardrobe.shares).tolist(), (self.wardrobe.kept != NOTHING).any(axis=1)
            self._judged = [group for group in main if len(stacks[group].picks) > 1 or not kept[group]] or main
        return self._judged if self.question.by_weakest else []
