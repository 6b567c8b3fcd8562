"""The best picks for one stat. Passes of the knapsack grow wider until one of them has missed nothing.

Each pair of a shield and a ward is a branch of the search. An item for several groups may at first be worn in part.
Where the best suit does that, the branch splits in two: with the whole item, and without it.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.knapsack import PASSES, Found, Knapsack
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.stacks import StackBuilder
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.measures import Flags, Floats, Ints

_MOST_PASSES = 150


class Branch(NamedTuple):
    gear: Ints
    """Picks with only the shield and the ward."""
    builder: StackBuilder
    allowed: Flags
    """By group and choice."""
    filled: Flags
    """By group and category, whether it must have a piece."""
    passes: int = 0
    """How many have been made over it."""


class Search:
    """One search within `room`: for the highest score or, with a target, for the least burdens that reach it."""

    def __init__(
        self, wardrobe: Wardrobe, room: Floats, target: float | None = None, judged: Sequence[int] = ()
    ) -> None:
        """If any groups are `judged`, the weakest of them counts, and not the mean."""
        self._wardrobe = wardrobe
        self._room = room
        self._target = target
        self._judged = judged
        self.record: Found | None = None
        """The best suit so far, by the search's own sums."""
        self.complete = True
        """Nothing better than the record can exist."""

    def run(self, branches: list[Branch], *, quickly: bool) -> Ints | None:
        """Returns the picks of the record. Done `quickly`, it leaves out the widest pass."""
        passes = len(PASSES) - 1 if quickly else len(PASSES)
        wardrobe = self._wardrobe
        best = None
        pending = deque(branches)
        for _ in range(_MOST_PASSES):
            if not pending:
                return best
            branch = pending.popleft()
            knapsack = Knapsack(self._room, branch.builder.measure, PASSES[branch.passes])
            if better := self._one_pass(knapsack, branch):
                found, picks = better
                partly_on = picks[wardrobe.partly_on(picks)]
                if len(partly_on):
                    pending.extendleft(self._split(branch, int(np.bincount(partly_on).argmax())))
                    continue
                self.record = found
                best = picks
            if not knapsack.complete and branch.passes + 1 < passes:
                pending.append(branch._replace(passes=branch.passes + 1))
            else:
                self.complete &= knapsack.complete
        self.complete = False
        return best

    def _one_pass(self, knapsack: Knapsack, branch: Branch) -> tuple[Found, Ints] | None:
        """Returns a suit that beats the record, if it finds one."""
        wardrobe = self._wardrobe
        # An item that is over a cap by itself must not be worn in part either.
        too_much = (wardrobe.spans > 1) & (wardrobe.burdens.sum(axis=0) > self._room + NOISE).any(axis=1)
        stacks = []
        groups = []
        for group in range(len(wardrobe.armor_groups)):
            own = branch.builder.stacks(group, branch.allowed[group] & ~too_much, branch.filled[group])
            if not len(own.picks):
                return None
            self.complete &= own.complete
            stacks.append(own)
            groups.append(np.hstack([-wardrobe.shares[group] * own.gains, wardrobe.stack_burdens(group, own.picks)]))
        # The first group also bears the burdens of the shield and the ward.
        groups[0][:, -len(self._room) :] += wardrobe.burdens_of(branch.gear)
        levels = {group: stacks[group].gains[:, 0] for group in self._judged}
        if levels and self._target is None:
            found = knapsack.highest_level(groups, levels, self.record)
        elif levels and self._target is not None:
            found = knapsack.least_at_level(groups, levels, self._target)
        elif self._target is None:
            found = knapsack.highest(groups, self.record)
        else:
            found = knapsack.least(groups, self._target, self.record)
        if found is None or (self.record and self.record.key(self._target) <= found.key(self._target)):
            return None
        picks = branch.gear.copy()
        picks[: len(stacks)] = [own.picks[row] for own, row in zip(stacks, found.rows, strict=True)]
        return found, picks

    def _split(self, branch: Branch, item: int) -> list[Branch]:
        """Returns the branch without the item, and the branch in which all of it is worn."""
        wardrobe = self._wardrobe
        without = branch.allowed.copy()
        without[:, item] = False
        groups = wardrobe.fits[:, item]
        rivals = wardrobe.ranks == wardrobe.ranks[item]
        rivals[item] = False
        with_it = branch.allowed & ~np.outer(groups, rivals)
        # A rival that needs one of those groups cannot be worn anywhere else either.
        overlapping = rivals & (wardrobe.spans > 1) & wardrobe.fits[groups].any(axis=0)
        with_it[:, overlapping] = False
        filled = branch.filled.copy()
        filled[groups, wardrobe.ranks[item]] = True
        return [branch._replace(allowed=without), branch._replace(allowed=with_it, filled=filled)]
