"""Endurance where armor wears through layers of SDC.

A suit passes through *periods*: each layer is whole, at a half and at a third, and then no layer is left. Within a
period a blow meets fixed *ratings*, such as DR and PD. They differ only by its *lane*, such as a thrust at the head.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from workshop.rules.api.blows import HORIZON
from workshop.rules.api.endurance import Endurance, Strike, Work, attacks_until_down
from workshop.rules.api.measures import Floats, Ints
from workshop.rules.api.results import WRECKED
from workshop.rules.layered.goals import LayeredGoals
from workshop.rules.layered.layer import LayerPart

_LAYERS = _STAGES = 3
_ENDLESS = 10**12
_SAMPLES = 600
_SUITS_AT_ONCE = 512


class LaneBlows(Protocol):
    @property
    def lane(self) -> Ints: ...


B = TypeVar("B", bound=LaneBlows)
G = TypeVar("G", bound=LayeredGoals[Any])


class Periods(NamedTuple):
    """The arrays are by period, category, slot and suit, as far as they depend on those."""

    rows: Ints
    """Where each part stands in a table from `part_table`."""
    stages: Ints
    lowered: Floats
    """The stage of the layer that is being used up, divided by its share of the body. It is 0 for other layers."""
    points: Ints
    """The SDC that each period lasts."""


def nearest(values: Floats) -> Floats:
    return np.floor(values + 0.5 + 1e-9)


class LayeredEndurance(Endurance[G, B]):
    fights = (64, 512, 2048)
    effort = 60_000
    second_steps = 1
    """For an estimate, the second rating is rounded to this many steps in each whole."""

    @property
    @abstractmethod
    def wears(self) -> bool:
        """Tells whether hits take SDC."""

    @abstractmethod
    def ratings(self, periods: Periods) -> tuple[Ints, Floats]:
        """Returns the first and the second rating, each by period, lane and suit. Neither is below 0."""

    @abstractmethod
    def hit(self, first: Ints, second: Floats, blows: B, blow: Ints, left: Ints | int) -> tuple[Ints, Ints]:
        """Returns the harm and the SDC lost, where `left` is the SDC that the suit still has."""

    @cached_property
    def _parts(self) -> list[LayerPart | None]:
        goals = self.goals
        return [
            goals.layer_part(choice, slot) if choice and (slot in choice.slots or not choice.pieces) else None
            for choice in (None, *self.choices)
            for slot in goals.slots
        ]

    def part_table(self, read: Callable[[LayerPart], Sequence[Any]]) -> Floats:
        """Returns a row for each figure that `read` gives. The columns are those of `Periods.rows`; no part gives 0."""
        rows = {index: read(part) for index, part in enumerate(self._parts) if part}
        table = np.zeros((len(self._parts), len(next(iter(rows.values()), range(64)))))
        table[list(rows)] = np.array(list(rows.values()), dtype=np.float64).reshape(len(rows), table.shape[1])
        return np.ascontiguousarray(table.T)

    @cached_property
    def _wear(self) -> Floats:
        def read(worn: LayerPart) -> Sequence[Any]:
            counted = worn.stage < WRECKED
            figures = worn.capacity, worn.lost, worn.part.share, 1
            return WRECKED - worn.stage, bool(worn.sdc), *(counted * figure for figure in figures)

        return self.part_table(read)[:6]

    def _periods(self, picks: Ints) -> Periods:
        slots = len(self.goals.slots)
        rows = np.ascontiguousarray((picks.transpose(2, 1, 0) + 1) * slots + np.arange(slots)[:, None])
        own_stages = (WRECKED - self._wear[0][rows]).astype(np.int8)
        if not self.wears:
            return Periods(rows, own_stages[None], np.zeros(1), np.full((1, len(picks)), _ENDLESS))
        layered = self._wear[1][rows] > 0
        depths = np.where(layered, layered[::-1].cumsum(axis=0)[::-1] - 1, _LAYERS + 1)
        members = depths == np.arange(_LAYERS)[:, None, None, None]
        capacity, lost, cover, count = (np.einsum("lrsn,rsn->ln", members, table[rows]) for table in self._wear[2:])
        full = nearest(capacity).clip(1)
        left = np.where(count > 0, (full - nearest(lost)).clip(1), 0)
        # A layer lowers its parts only once it has lost a point more.
        half, third = (np.minimum(full // divisor, left - 1).clip(0) for divisor in (2, 3))
        points = np.stack([left - half, half - third, third], axis=1).reshape(-1, len(picks))
        layer, stage = np.divmod(np.arange(_LAYERS * _STAGES + 1, dtype=np.int8)[:, None, None, None], _STAGES)
        depths = depths.astype(np.int8)
        current = depths == layer
        stages = np.maximum(own_stages, (depths < layer) * np.int8(WRECKED) + current * stage)
        covers = np.where(cover > 0, cover, 1)[layer.ravel().clip(max=_LAYERS - 1), None, None]
        lowered = current * (stage / covers)
        return Periods(rows, stages, lowered, np.vstack([points, np.full(len(picks), _ENDLESS)]).astype(np.int64))

    def start(self, picks: Ints, blows: B, fights: int) -> Strike:
        periods = self._periods(picks)
        first, second = self.ratings(periods)
        count, lanes, _ = first.shape
        first, second = first.transpose(2, 0, 1).ravel(), second.transpose(2, 0, 1).ravel()
        ends = periods.points.cumsum(axis=0).T.ravel()
        totals = periods.points[:-1].sum(axis=0)
        lost = np.zeros(len(picks) * fights, dtype=np.int64)
        starts = np.arange(len(picks)) * count + (periods.points > 0).argmax(axis=0)
        positions = starts.repeat(fights)

        def strike(fight: Ints, suit: Ints, blow: Ints) -> Ints:
            position = positions[fight] if count > 1 else suit
            cell = position * lanes + blows.lane[blow] if lanes > 1 else position
            if count == 1:
                return self.hit(first[cell], second[cell], blows, blow, _ENDLESS)[0]
            before = lost[fight]
            harm, wear = self.hit(first[cell], second[cell], blows, blow, totals[suit] - before)
            lost[fight] = after = before + wear
            passed = fight[after >= ends[position]]
            while len(passed):
                positions[passed] += 1
                passed = passed[lost[passed] >= ends[positions[passed]]]
            return harm

        return strike

    @cached_property
    def _samples(self) -> list[tuple[int, float, Ints]]:
        """Each lane that blows take, with its chance and some of its blows from all stages of a fight."""
        lanes, samples = self.blows(self.fights[1]).lane, []
        for lane in np.unique(lanes):
            blows = np.flatnonzero(lanes == lane)
            steps = np.array_split(blows, max(1, len(blows) // _SAMPLES))
            samples.append((lane, len(blows) / len(lanes), steps[len(steps) // 2]))
        return samples

    @cached_property
    def _means(self) -> dict[int, Floats]:
        return {}

    def _mean_effects(self, lane: int, blows: Ints, first: Ints, second: Floats) -> Floats:
        """Returns the mean toll and the mean SDC lost. Each pair of ratings is tried on the sample only once."""
        steps = (second * self.second_steps + 0.5).astype(np.int64)
        known = self._means.get(lane, np.zeros((2, 0, 0)))
        if first.max() >= known.shape[1] or steps.max() >= known.shape[2]:
            more = [
                (0, 0),
                *(
                    (0, max(0, need.max() + 1 - size))
                    for need, size in zip((first, steps), known.shape[1:], strict=True)
                ),
            ]
            known = self._means[lane] = np.pad(known, more, constant_values=-1)
        cells, flat = first * known.shape[2] + steps, known.reshape(2, -1)
        if len(new := np.unique(cells[flat[0][cells] < 0])):
            firsts, seconds = np.divmod(new.repeat(len(blows)), known.shape[2])
            prepared = self.blows(self.fights[1])
            harm, wear = self.hit(firsts, seconds / self.second_steps, prepared, np.tile(blows, len(new)), _ENDLESS)
            flat[:, new] = np.reshape([self.toll(harm), wear], (2, len(new), -1)).mean(axis=2)
        return flat[:, cells]

    def estimate(self, picks: Ints) -> Work:
        estimates = []
        for start in range(0, len(picks), _SUITS_AT_ONCE):
            periods = self._periods(picks[start : start + _SUITS_AT_ONCE])
            first, second = self.ratings(periods)
            effects = [
                chance * self._mean_effects(lane, blows, first[:, lane], second[:, lane])
                for lane, chance, blows in self._samples
            ]
            tolls, wear = np.sum(effects, axis=0)
            estimates.append(attacks_until_down((periods.points / wear.clip(1e-9)).clip(max=8 * HORIZON), tolls))
            yield 0
        return np.concatenate(estimates)


class BorrowedWearEndurance(LayeredEndurance[G, B]):
    """For a system in which hits take SDC only under a house rule."""

    @cached_property
    def wears(self) -> bool:
        return not self.goals.bare.wear_hint()
