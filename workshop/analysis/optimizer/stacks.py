"""Builds the stacks that are worth trying on a group of slots, for one stat."""

from collections.abc import Hashable
from itertools import product
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.pareto import DIGITS, pareto_front
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Floats, Ints, Measure, RatedByRules


class Stacks(NamedTuple):
    """Each array has a row for each stack."""

    picks: Ints
    gains: Floats
    complete: bool
    """Only beaten stacks were dropped."""


def evenly_spread(numbers: Ints, count: int) -> Ints:
    """Returns at most `count` of the numbers, from the first to the last."""
    places = np.linspace(0, len(numbers) - 1, min(len(numbers), count))
    return numbers.take(places.round().astype(np.int64), axis=0)


class StackBuilder:
    """Remembers its work, since many groups are alike and a search asks again and again."""

    def __init__(self, wardrobe: Wardrobe, measure: Measure) -> None:
        self._wardrobe = wardrobe
        self.measure = measure
        self._slots = [group.slots[0] for group in wardrobe.armor_groups]
        self._stacks: dict[Hashable, Stacks] = {}
        self._traits = []
        """By group and choice. A choice that cannot go on the group may have zeros."""
        made: dict[Hashable, dict[int, list[float]]] = {}
        for slot, fits in zip(self._slots, wardrobe.fits, strict=False):
            kind = self.measure.kind(slot)
            if kind not in made:
                made[kind] = self._read(wardrobe.made_to_measure, slot)
            self._traits.append(wardrobe.table_of(made[kind] | self._read(fits & ~wardrobe.made_to_measure, slot)))

    def _read(self, wanted: Flags, slot: str) -> dict[int, list[float]]:
        numbers = np.flatnonzero(wanted[:NOTHING]).tolist()
        return {number: list(self.measure.traits(self._wardrobe.choices[number], slot)) for number in numbers}

    def stacks(self, group: int, allowed: Flags, filled: Flags) -> Stacks:
        """`allowed` is by choice. `filled` tells for each category whether it must have a piece."""
        wardrobe = self._wardrobe
        traits = self._traits[group]
        # Groups that differ only in their share of the body have the same stacks.
        burdens = wardrobe.burdens[group, allowed]
        proportions = (burdens / np.abs(burdens).max(axis=0, initial=1e-300)).round(DIGITS + 3)
        tables = [table.tobytes() for table in (allowed, filled, proportions, traits[allowed])]
        key = self.measure.kind(self._slots[group]), *tables
        if key not in self._stacks:
            by_rank = [np.flatnonzero(allowed & (wardrobe.ranks == rank)) for rank in range(RANKS)]
            unbeaten = [wardrobe.front(group, numbers, traits) for numbers in by_rank]
            most = self.measure.most_choices
            shortlists = []
            for numbers, is_filled in zip(unbeaten, filled, strict=True):
                shortlist = evenly_spread(numbers, most)
                shortlists.append(shortlist if is_filled else np.insert(shortlist, 0, NOTHING))
            build = self._rated_by_rules if isinstance(self.measure, RatedByRules) else self._built_outward
            self._stacks[key] = Stacks(*build(group, shortlists), complete=max(map(len, unbeaten)) <= most)
        return self._stacks[key]

    def _front(self, group: int, picks: Ints, flaws: Floats) -> Ints:
        return pareto_front(np.hstack([self._wardrobe.stack_burdens(group, picks), flaws]))

    def _built_outward(self, group: int, shortlists: list[Ints]) -> tuple[Ints, Floats]:
        """Adds one category after another from the skin outward, and drops the beaten stacks each time."""
        wardrobe = self._wardrobe
        measure = self.measure
        # `picks` and `states` have a row for each stack so far.
        picks = np.zeros((1, 0), dtype=np.int64)
        states = np.array([measure.bare(self._slots[group])], dtype=np.float64)
        for numbers in shortlists:
            thickness = wardrobe.thickness[picks].sum(axis=1)
            unbeaten = self._front(group, picks, np.column_stack([-states, thickness]))
            outer, inner = np.nonzero(wardrobe.room_beneath[numbers, None] >= thickness[unbeaten])
            picks = np.column_stack([picks[unbeaten[inner]], numbers[outer]])
            states = states[unbeaten[inner]]
            covered = picks[:, -1] != NOTHING
            if covered.any():
                states[covered] = measure.cover(states[covered], self._traits[group][picks[covered, -1]])
        gains = measure.gains(states, self._slots[group])
        unbeaten = self._front(group, picks, -gains)
        return picks[unbeaten], gains[unbeaten]

    def _rated_by_rules(self, group: int, shortlists: list[Ints]) -> tuple[Ints, Floats]:
        assert isinstance(self.measure, RatedByRules)
        picks = np.array(list(product(*shortlists)), dtype=np.int64).reshape(-1, RANKS)
        picks = picks[self._wardrobe.well_layered(picks)]
        gains = np.zeros((len(picks), 1))
        for row, stack in enumerate(picks.tolist()):
            choices = tuple(self._wardrobe.choices[number] for number in stack if number != NOTHING)
            gains[row] = self.measure.gain(choices, self._slots[group])
        unbeaten = self._front(group, picks, -gains)
        return picks[unbeaten], gains[unbeaten]
