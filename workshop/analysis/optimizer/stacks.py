"""The stacks that are worth trying on a slot."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from workshop.analysis.forecast.outlook import Floats, Ints, Steps
from workshop.analysis.optimizer.pareto import DIGITS, Columns, unbeaten
from workshop.base.numbers import Number
from workshop.model.items import CATEGORIES
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import Folded, Make, Measure, Tried

NOTHING = -1
"""In place of a make: that category gets no new piece."""

_BATCH = 100
_MOST_AT_ONCE = 16_000
_MOST_STACKS = 12_000
_SHORTLIST = 11


class Stacks(NamedTuple):
    picks: Ints
    """For each stack, the make of each category."""
    gains: Floats
    complete: bool
    """Whether only beaten stacks were dropped."""


def each(function: Callable[[Make], Sequence[Number]], makes: Sequence[Make]) -> Steps[Floats]:
    rows: list[Sequence[Number]] = []
    for start in range(0, len(makes), _BATCH):
        rows += map(function, makes[start : start + _BATCH])
        yield 0
    return np.array(rows, dtype=np.float64)


class Wardrobe:
    """The makes with their traits and burdens. It remembers the stacks of slots that are alike."""

    def __init__(self, goals: Goals[Any], measure: Measure, makes: list[Make], keys: Sequence[str]) -> None:
        self.goals, self.measure, self.makes, self.keys = goals, measure, makes, keys
        self._ranks = np.array([make.armor.rank for make in makes])
        self._traits: dict[Hashable, Floats] = {}
        self._burdens: dict[str, Floats] = {}
        self._stacks: dict[Hashable, Stacks] = {}

    def burdens(self, slots: Sequence[str]) -> Steps[Floats]:
        """Of each make, worn on all those slots. A last row of zeros serves NOTHING."""
        total = np.zeros((len(self.makes) + 1, len(self.keys)))
        for slot in slots:
            like, factor = self.goals.burden_scale(slot)
            if like not in self._burdens:
                burden = partial(self.goals.burden, slot=like, keys=self.keys)
                self._burdens[like] = yield from each(burden, self.makes)
            total[:-1] += factor * self._burdens[like]
        return total

    def stacks(self, slot: str, burdens: Floats, barred: Collection[Hashable], columns: Columns) -> Steps[Stacks]:
        """`barred` holds families. The locked pieces of the slot are in every stack."""
        measure, goals = self.measure, self.goals
        kind = measure.kind(slot)
        if kind not in self._traits:
            self._traits[kind] = yield from each(lambda make: measure.traits(make, slot), self.makes)
        locked = goals.kept.suit.stacks[slot]
        proportions = (burdens / np.maximum(burdens.max(axis=0), 1e-300)).round(DIGITS + 3).tobytes()
        key = (kind, slot if locked else None, frozenset(barred), proportions, columns)
        if key in self._stacks:
            return self._stacks[key]
        allowed = np.array([make.family not in barred for make in self.makes]) if barred else True
        taken = {piece.armor.rank for piece in locked}
        fixed = {p.armor.rank: Make(p.armor, goals.figures(p.armor), None, locked=p) for p in goals.kept.stacks[slot]}
        choices, traits = [], self._traits[kind]
        for rank in range(len(CATEGORIES)):
            own = np.flatnonzero((self._ranks == rank) & allowed & (rank not in taken))
            if traits.shape[1]:
                own = own[(yield from unbeaten(np.hstack([-traits[own], burdens[own]]), columns))]
            choices.append(own)
        builder = _Builder(slot, burdens, columns, choices, fixed)
        if isinstance(measure, Tried):
            self._stacks[key] = yield from builder.tried(measure, self.makes)
        else:
            assert isinstance(measure, Folded)
            self._stacks[key] = yield from builder.folded(measure, traits)
        return self._stacks[key]


class _Builder(NamedTuple):
    slot: str
    burdens: Floats
    columns: Columns
    choices: list[Ints]
    """By category, innermost first."""
    locked: dict[int, Make]

    def _thinned(self, picks: Ints, merits: Floats) -> Steps[tuple[Ints, Floats]]:
        borne = sum(self.burdens[column] for column in picks.T)
        kept = yield from unbeaten(np.hstack([-merits, borne]), self.columns)
        return picks[kept], merits[kept]

    def folded(self, measure: Folded, traits: Floats) -> Steps[Stacks]:
        picks = np.full((1, len(CATEGORIES)), NOTHING)
        states = np.array([measure.bare(self.slot)], dtype=np.float64)
        complete = True
        for rank, own in enumerate(self.choices):
            if make := self.locked.get(rank):
                states = measure.cover(states, np.tile(measure.traits(make, self.slot), (len(states), 1)))
            outermost = rank == len(CATEGORIES) - 1
            under, under_picks = states, picks
            states = measure.gains(under, self.slot) if outermost else under
            stride = max(1, _MOST_AT_ONCE // len(under))
            for start in range(0, max(1, len(own)), stride):
                over = own[start : start + stride].repeat(len(under))
                beneath = np.arange(len(over)) % len(under)
                covered, more = measure.cover(under[beneath], traits[over]), under_picks[beneath]
                more[:, rank] = over
                covered = measure.gains(covered, self.slot) if outermost else covered
                picks, states = np.vstack([picks, more]), np.vstack([states, covered])
                if complete or not outermost:
                    picks, states = yield from self._thinned(picks, states)
                if outermost and (len(picks) > _MOST_STACKS or not complete):
                    complete = False
                    picks, states = yield from self._by_first_gain(picks, states)
                yield 0
        return Stacks(picks, states, complete)

    def _by_first_gain(self, picks: Ints, gains: Floats) -> Steps[tuple[Ints, Floats]]:
        borne = sum(self.burdens[column] for column in picks.T)
        kept = yield from unbeaten(np.hstack([-gains[:, :1], borne]), self.columns)
        return picks[kept], gains[kept]

    def tried(self, measure: Tried, makes: list[Make]) -> Steps[Stacks]:
        def gains(stacks: Ints) -> Steps[Floats]:
            found = []
            for stack in stacks.tolist():
                new = [makes[index] for index in stack if index != NOTHING]
                found.append(measure.gain([*self.locked.values(), *new], self.slot))
                yield 0
            return np.array(found)[:, None]

        choices = []
        for own in self.choices:
            if len(own) > _SHORTLIST:
                best, _ = yield from self._thinned(own[:, None], (yield from gains(own[:, None])))
                own = best[np.unique(np.linspace(0, len(best) - 1, _SHORTLIST).astype(int)), 0]
            choices.append([NOTHING, *own])
        picks = np.array(list(product(*choices)))
        complete = all(len(own) <= _SHORTLIST for own in self.choices)
        return Stacks(*(yield from self._thinned(picks, (yield from gains(picks)))), complete)
