"""Tries changes on a suit, and tells what each gains on each group of slots.

A change is made on every group that can take it, so one trial by the real rules rates a type for the whole body.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from workshop.analysis.optimizer.offers import Offers
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Floats, Ints
from workshop.rules.api.rated import RatedSuit

Gauge = Callable[[RatedSuit], dict[str | None, float]]
"""Tells how good a suit is, as amounts by slot that add up. What belongs to no slot is under None."""


def simple_changes(wardrobe: Wardrobe, base: Ints, offers: Offers) -> Iterator[Ints]:
    """Yields the suit with each offer added, and in place of the outermost layer. Then it takes things off."""
    outermost_ranks = np.where(base != NOTHING, np.arange(RANKS), 0).max(axis=1)
    outermost = np.arange(RANKS) == outermost_ranks[:, None]
    for offer in offers.all:
        cells = wardrobe.ranks[offer, None] == np.arange(RANKS)
        yield np.where(cells, offer[:, None], base)
        replaced = outermost & cells.any(axis=1, keepdims=True)
        yield np.where(cells, offer[:, None], np.where(replaced, NOTHING, base))
    armor = len(wardrobe.armor_groups)
    places = [(slice(armor), rank) for rank in range(RANKS)]
    places += [(slice(group, group + 1), 0) for group in range(armor, len(wardrobe.groups))]
    for place in places:
        picks = base.copy()
        picks[place] = NOTHING
        yield picks


def stacks_of(wardrobe: Wardrobe, base: Ints, suits: Iterable[Ints]) -> Iterator[Ints]:
    """Yields the suit with each stack of other suits on all the groups that can take it."""
    stacks = dict.fromkeys(tuple(stack) for picks in suits for stack in picks.tolist() if max(stack) != NOTHING)
    for stack in stacks:
        can_take_it = wardrobe.fits[:, stack].all(axis=1, keepdims=True)
        yield np.where(can_take_it, stack, base)


class Survey:
    """The changes to one suit. Each array has a row for each change, and row 0 changes nothing."""

    def __init__(self, wardrobe: Wardrobe, base: Ints, changes: Iterable[Ints], kinds: Ints, gauge: Gauge) -> None:
        """`changes` are the changed picks. `kinds` is that of `Offers`."""
        self._wardrobe = wardrobe
        self._gauge = gauge
        self.base = base
        allowed = [wardrobe.as_far_as_allowed(base, picks) for picks in changes]
        different = {picks.tobytes(): picks for picks in (base, *allowed)}
        self.picks = np.array(list(different.values()))
        """By change, group and category."""
        self.changed = (self.picks != base).any(axis=2)
        """By change and group, as are the next arrays."""
        on_several_groups = (wardrobe.spans[self.picks] > 1) | (wardrobe.spans[base] > 1)
        self.is_separable = ~(on_several_groups & (self.picks != base)).any(axis=2)
        """Whether the change can be made on that group alone."""
        _, tried, trial_of_change = np.unique(kinds[self.picks], axis=0, return_index=True, return_inverse=True)
        self.trials = len(tried)
        """How many suits the real rules have tried."""
        readings = np.array([self._reading(wardrobe.rate(picks)) for picks in self.picks[tried]])
        readings = readings[trial_of_change.ravel()]
        self.gains = self._gains(readings - readings[0], self.changed)

    def _reading(self, rated: RatedSuit) -> list[float]:
        """Returns the gauge's amount for each group, and last the amount that belongs to none."""
        amounts = dict(self._gauge(rated))
        by_group = [sum(amounts.pop(slot, 0) for slot in group.slots) for group in self._wardrobe.groups]
        return [*by_group, sum(amounts.values())]

    def _gains(self, differences: Floats, changed: Flags) -> Floats:
        """A changed group is credited with its own gain. What is gained elsewhere is divided among them by share."""
        own = np.where(changed, differences[:, :-1], 0)
        elsewhere = differences.sum(axis=1) - own.sum(axis=1)
        # The tiny terms serve a group with no share of the body, such as the shield's, and the unchanged suit.
        portions = changed * (self._wardrobe.shares + 1e-9)
        gains: Floats = own + portions * (elsewhere / (portions.sum(axis=1) + 1e-18))[:, None]
        return gains
