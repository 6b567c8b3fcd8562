"""The best suit for a stat, with a proof. The real rules rate it, and check the caps exactly."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.branching import Branch, Search
from workshop.analysis.optimizer.gear import gear_worth_trying
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.stacks import StackBuilder
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.base.numbers import Number
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Ints
from workshop.rules.api.stats import magnitude

_RETRIES = 3


class Solved(NamedTuple):
    proposal: Proposal
    picks: Ints


class Solver:
    """Answers one question, and those that differ from it only in the target, the caps' values or what is barred."""

    def __init__(self, wardrobe: Wardrobe) -> None:
        self.wardrobe = wardrobe
        self.question = wardrobe.question
        self._stat = self.question.stat
        self._branches = []
        for gear in gear_worth_trying(wardrobe, self._stat_of_gear):
            builder = StackBuilder(wardrobe, wardrobe.measure(self._stat, gear))
            self._branches.append(Branch(gear, builder, wardrobe.fits, wardrobe.kept != NOTHING))
        self.measure = self._branches[0].builder.measure
        self._judged = self._judged_groups() if self.question.by_weakest else []
        self.certain = True
        """The last search was complete: its suit is the best, or else there is none."""

    def _stat_of_gear(self, gear: Ints) -> float:
        """With no armor on, all slots are alike."""
        rated = self.wardrobe.rate(gear)
        return float(magnitude(rated.reading(rated.state)[self._stat]))

    def _judged_groups(self) -> list[int]:
        """Returns those among which the weakest counts. Kept pieces that cannot be improved hold nothing back."""
        _, builder, allowed, filled, _ = self._branches[0]
        main = np.flatnonzero(self.wardrobe.shares).tolist()
        settled = [group for group in main if filled[group].any()]
        settled = [group for group in settled if len(builder.stacks(group, allowed[group], filled[group]).picks) <= 1]
        return [group for group in main if group not in settled] or main

    def measured(self, proposal: Proposal) -> Proposal:
        """Fills in the figure of the goal."""
        rated = proposal.rated
        slots = [self.wardrobe.groups[group].slots[0] for group in self._judged]
        figures = [rated.slot(rated.state, slot)[self._stat] for slot in slots]
        return proposal._replace(protection=min(figures, default=proposal.figures[self._stat]))

    def ranking(self, proposal: Proposal) -> list[Number]:
        """Returns a sorting key that puts the better suit first."""
        ties = [proposal.amounts[key] for key in self.question.ties]
        return [-proposal.protection, *ties] if self.question.target is None else [*ties, -proposal.protection]

    def best(
        self, caps: Mapping[str, Number], target: Number | None, barred: Flags | None = None, *, quickly: bool = False
    ) -> Solved | None:
        """Returns None if no suit within the caps was found, or none that reaches the target.

        `barred` is by group and choice. Done `quickly`, a hard search goes without its proof.
        """
        wardrobe = self.wardrobe
        allowed = wardrobe.fits if barred is None else wardrobe.fits & ~barred
        branches = [branch._replace(allowed=allowed) for branch in self._branches]
        room = wardrobe.room(caps)
        wanted = None if target is None else float(target)
        self.certain = self.measure.provable
        for _ in range(_RETRIES):
            search = Search(wardrobe, room, wanted, self._judged)
            picks = search.run(branches, quickly=quickly)
            self.certain &= search.complete
            if picks is None or search.record is None:
                return None
            proposal = self.measured(wardrobe.proposal(picks))
            exceeded = proposal.exceeded(caps)
            falls_short = target is not None and proposal.protection < target
            if not (exceeded or falls_short):
                self.certain &= abs(proposal.protection - search.record.score) < 1e-6
                return Solved(proposal._replace(proven=bool(self.certain)), picks)
            # The sums were a hair off, or this system's stats are not quite sums. The next try asks for more.
            self.certain = False
            for key in exceeded:
                column = wardrobe.keys.index(key)
                room[column] -= float(proposal.amounts[key] - caps[key]) + 2 * NOISE * (1 + room[column])
            if falls_short:
                wanted = search.record.score + self.measure.step
        return None
