"""Builds the stacks that are worth trying on a group of slots."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.pareto import DIGITS, Columns, pareto_front
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe, table_of
from workshop.analysis.steps import Steps
from workshop.rules.api.choices import NOTHING, Choice
from workshop.rules.api.measures import Flags, Floats, Ints, Measure, RatedByRules, Stacked

_MOST_AT_ONCE = 16_000
_MOST_STACKS = 12_000
_SHORTLIST = 11


class Stacks(NamedTuple):
    picks: Ints
    """For each stack, the choice of each category."""
    gains: Floats
    complete: bool
    """Only beaten stacks were dropped."""


class StackCache:
    """Remembers the traits and stacks of groups that are alike."""

    def __init__(self, wardrobe: Wardrobe, measure: Measure) -> None:
        self.wardrobe, self.measure = wardrobe, measure
        self._made_traits: dict[Hashable, Floats] = {}
        self._traits: dict[int, Floats] = {}
        self._stacks: dict[Hashable, Stacks] = {}

    def traits(self, group: int) -> Steps[Floats]:
        """Returns a row for each choice and for NOTHING. Those that cannot go on the group have zeros."""
        wardrobe, measure = self.wardrobe, self.measure
        if group not in self._traits:
            slot, choices = wardrobe.groups[group][0], wardrobe.choices

            def read(choice: Choice) -> Sequence[float]:
                return measure.traits(choice, slot)

            made = [number for number, choice in enumerate(choices) if not choice.pieces]
            if (kind := measure.kind(slot)) not in self._made_traits:
                self._made_traits[kind] = yield from table_of(read, [choices[number] for number in made])
            pieces = np.flatnonzero(wardrobe.fits[group] & (wardrobe.spans > 0)).tolist()
            tables = self._made_traits[kind], (yield from table_of(read, [choices[number] for number in pieces]))
            self._traits[group] = np.zeros((len(choices) + 1, max(table.shape[-1] for table in tables)))
            for numbers, table in zip((made, pieces), tables, strict=True):
                self._traits[group][numbers] = table if len(numbers) else 0
        return self._traits[group]

    def gains(self, group: int, stacks: Ints) -> Steps[Floats]:
        """Returns a row for each stack on a group."""
        measure, slot = self.measure, self.wardrobe.groups[group][0]
        if not isinstance(measure, Stacked):
            return (yield from _rated(self.wardrobe, measure, slot, stacks))
        states, traits = np.tile(measure.bare(slot), (len(stacks), 1)) * 1.0, (yield from self.traits(group))
        for numbers in stacks.T:
            if (there := numbers != NOTHING).any():
                states[there] = measure.cover(states[there], traits[numbers[there]])
        return measure.gains(states, slot)

    def scores(self, picks: Ints) -> Steps[Floats]:
        """Returns the stat of each suit. A stat of the slots is its mean."""
        gains = []
        for group, share in enumerate(self.wardrobe.shares):
            gains.append(share * (yield from self.gains(group, picks[:, group])))
        return self.measure.score(np.sum(gains, axis=0))

    def stacks(self, group: int, allowed: Flags, filled: Flags, columns: Columns) -> Steps[Stacks]:
        """`allowed` is by choice. `filled` tells for each category whether it must have a piece."""
        wardrobe, measure = self.wardrobe, self.measure
        burdens = wardrobe.burdens[group, allowed]
        proportions = (burdens / np.abs(burdens).max(axis=0, initial=1e-300)).round(DIGITS + 3)
        traits = yield from self.traits(group)
        tables = allowed, filled, proportions, traits[allowed]
        key = measure.kind(wardrobe.groups[group][0]), columns, *(table.tobytes() for table in tables)
        if key not in self._stacks:
            choices = []
            for rank in range(RANKS):
                choices.append((yield from wardrobe.front(group, allowed & (wardrobe.ranks == rank), traits, columns)))
            builder = _Builder(wardrobe, group, columns, choices, filled)
            if isinstance(measure, RatedByRules):
                self._stacks[key] = yield from builder.rated_by_rules(measure)
            else:
                assert isinstance(measure, Stacked)
                self._stacks[key] = yield from builder.stacked(measure, traits)
        return self._stacks[key]


def _rated(wardrobe: Wardrobe, measure: Measure, slot: str, stacks: Ints) -> Steps[Floats]:
    """Returns each stack's gain by the real rules."""
    assert isinstance(measure, RatedByRules)
    gains = []
    for stack in stacks.tolist():
        gains.append(measure.gain([wardrobe.choices[number] for number in stack if number != NOTHING], slot))
        yield 0
    return np.array(gains).reshape(-1, 1)


class _Builder(NamedTuple):
    wardrobe: Wardrobe
    group: int
    columns: Columns
    choices: list[Ints]
    """By category, innermost first."""
    filled: Flags

    def _front(self, picks: Ints, merits: Floats, *, finished: bool = True) -> Steps[Ints]:
        """An unfinished stack with no exclusive piece is not beaten by one that has one."""
        wardrobe = self.wardrobe
        exclusive = wardrobe.exclusive[picks].sum(axis=1, keepdims=True)
        borne = sum(wardrobe.burdens[self.group, column] for column in picks.T)
        rows = np.hstack([-merits, *([] if finished or not exclusive.any() else [exclusive]), borne])
        wearable = np.flatnonzero(exclusive[:, 0] <= wardrobe.most_exclusive[self.group])
        return wearable[(yield from pareto_front(rows[wearable], self.columns))]

    def stacked(self, measure: Stacked, traits: Floats) -> Steps[Stacks]:
        slot = self.wardrobe.groups[self.group][0]
        picks, states = np.full((1, RANKS), NOTHING), np.array([measure.bare(slot)], dtype=np.float64)
        complete = True
        for rank, choices in enumerate(self.choices):
            outermost = rank == RANKS - 1
            under, under_picks = states, picks
            states = measure.gains(under, slot) if outermost else under
            if self.filled[rank]:
                picks, states = picks[:0], states[:0]
            stride = max(1, _MOST_AT_ONCE // len(under))
            for start in range(0, max(1, len(choices)), stride):
                if len(over := choices[start : start + stride].repeat(len(under))):
                    beneath = np.arange(len(over)) % len(under)
                    covered, more = measure.cover(under[beneath], traits[over]), under_picks[beneath]
                    more[:, rank] = over
                    covered = measure.gains(covered, slot) if outermost else covered
                    picks, states = np.vstack([picks, more]), np.vstack([states, covered])
                kept = yield from self._front(picks, states if complete else states[:, :1], finished=outermost)
                if outermost and len(kept) > _MOST_STACKS:
                    complete, kept = False, (yield from self._front(picks, states[:, :1]))
                picks, states = picks[kept], states[kept]
                yield 0
            if not len(picks):
                break
        return Stacks(picks, states, complete)

    def rated_by_rules(self, measure: RatedByRules) -> Steps[Stacks]:
        gains = partial(_rated, self.wardrobe, measure, self.wardrobe.groups[self.group][0])
        shortlists = []
        for choices, filled in zip(self.choices, self.filled, strict=True):
            if len(choices) > _SHORTLIST:
                best = choices[(yield from self._front(choices[:, None], (yield from gains(choices[:, None]))))]
                choices = best[np.unique(np.linspace(0, len(best) - 1, _SHORTLIST).astype(int))]
            shortlists.append([*[NOTHING] * (not filled), *choices])
        picks = np.array(list(product(*shortlists))).reshape(-1, RANKS)
        merits = yield from gains(picks)
        kept = yield from self._front(picks, merits)
        return Stacks(picks[kept], merits[kept], all(len(choices) <= _SHORTLIST for choices in self.choices))
