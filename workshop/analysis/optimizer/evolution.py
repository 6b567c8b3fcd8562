"""Breeds suits that last long for their price, over all prices at once.

The budget plays no part here. Every budget chooses among the same suits, so a larger one can never do worse.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.pareto import DIGITS
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe
from workshop.analysis.steps import Steps
from workshop.rules.api.choices import NOTHING, Origin
from workshop.rules.api.measures import Flags, Floats, Ints

_GENERATIONS = 48
_FIRST_GRAIN = 0.12
"""Early generations have few parents, whose estimates lie this far apart. Later ones fill the gaps."""
_GRAIN = 0.005
"""Estimates that differ by less than this fraction count as equal."""
_LOADS = (1, 0.92, 0.75)
"""Parents are also chosen among the suits that use only this much of the caps, since those have room to grow."""
_NEAR = 0.85
"""A suit stays in the running if its estimate is this near the best for its price."""
_PER_GRAIN = 2
_MATE_DISTANCE = 8
_FREE_TYPES = 4
_PATCHWORK = 0.97
"""Nobody wants a suit of a dozen types, so each type bought beyond the free ones must add 3% to be worth having."""
_TAKEN_OFF = 0.995
"""Likewise, an equipped piece is disturbed only for a gain that can be felt."""


class Population(NamedTuple):
    """Suits in order of rising price."""

    picks: Ints
    prices: Floats
    loads: Floats
    """The largest fraction that a suit uses of any cap."""
    estimates: Floats
    ties: Floats
    """Of suits that are equal otherwise, the one with less is preferred."""

    def only(self, index: Ints | Flags) -> "Population":
        return Population._make(column[index] for column in self)


class Evolution:
    """The wardrobe's first key serves as the price. `room` holds what the caps allow of each of the others."""

    def __init__(
        self, wardrobe: Wardrobe, shortlists: Flags, estimate: Callable[[Ints], Steps[Floats]], room: Floats
    ) -> None:
        self._wardrobe, self._estimate, self._room = wardrobe, estimate, room
        self._random = np.random.default_rng(1)
        self._hash_factors = self._random.integers(1, 2**62, wardrobe.kept.size)
        self._seen: Ints = np.zeros(1, dtype=np.int64)
        self._batches: list[Population] = []
        # Taking a piece off is as likely as putting on any two choices.
        bare = [(group, rank, NOTHING) for group, rank in np.ndindex(wardrobe.kept.shape)]
        worn = [(group, wardrobe.ranks[choice], choice) for group, choice in np.argwhere(shortlists)]
        self._changes = np.array([*bare, *bare, *worn])
        bought = [choice.origin is Origin.BOUGHT for choice in wardrobe.choices]
        self._bought = np.append(np.arange(1, len(bought) + 1) * bought, 0)
        self._parents: Population

    def add(self, picks: Ints) -> Steps[None]:
        """Estimates the suits that are new, wearable and within the caps, and chooses the next parents."""
        hashes, firsts = np.unique((picks.reshape(len(picks), -1) + 2) @ self._hash_factors, return_index=True)
        new = self._seen[self._seen.searchsorted(hashes).clip(max=len(self._seen) - 1)] != hashes
        self._seen = np.sort(np.concatenate([self._seen, hashes[new]]), kind="stable")
        picks = picks[firsts[new]]
        burdens = self._wardrobe.burdens_of(picks)
        loads = (burdens.clip(0) / self._room).max(axis=1)
        allowed = (loads <= 1) & self._wardrobe.wearable(picks)
        if not allowed.any():
            return
        estimates = yield from self._estimate(picks[allowed])
        picks, burdens = picks[allowed], burdens[allowed]
        types = (np.diff(np.sort(self._bought[picks].reshape(len(picks), -1)), prepend=0) > 0).sum(axis=1)
        estimates *= _PATCHWORK ** (types - _FREE_TYPES).clip(0)
        changed = picks != self._wardrobe.present
        estimates *= _TAKEN_OFF ** (changed & (self._wardrobe.present != NOTHING)).sum(axis=(1, 2))
        ties = changed.sum(axis=(1, 2)) if self._wardrobe.question.upgrade else burdens[:, :2].sum(axis=1)
        batch = Population(picks, burdens[:, 0].round(DIGITS), loads[allowed], estimates.round(DIGITS), ties)
        pool = _merged([self._parents, batch] if self._batches else [batch])
        self._batches.append(batch)
        self._parents = _records(pool, _GRAIN / 2)

    def run(self, effort: int) -> Steps[None]:
        """Tries about `effort` more suits."""
        for generation in range(_GENERATIONS):
            grain = _FIRST_GRAIN * (_GRAIN / _FIRST_GRAIN) ** (generation / _GENERATIONS)
            for _ in self.add(self._children(_records(self._parents, grain), -(-effort // _GENERATIONS))):
                yield generation / _GENERATIONS

    def _children(self, suits: Population, count: int) -> Ints:
        """Each is a parent with some slots of a parent of about its price, or with a change or two, or both."""
        random, parents = self._random, suits.picks
        # Half are drawn evenly over the prices, where a wide gap between two parents may hide a better suit.
        prices = np.log1p(suits.prices.clip(0))
        by_price = prices.searchsorted(random.uniform(prices[0], 1.1 * prices[-1], count // 2), side="right") - 1
        mothers = np.concatenate([by_price, random.integers(len(parents), size=count - count // 2)])
        fathers = (mothers + random.integers(-_MATE_DISTANCE, _MATE_DISTANCE + 1, count)).clip(0, len(parents) - 1)
        crossed = random.random(count) < 0.4
        inherited = crossed[:, None] & (random.random((count, parents.shape[1])) < 0.5)
        children = np.where(inherited[:, :, None], parents[fathers], parents[mothers])
        for chances in (np.where(crossed, 0.4, 1), 0.4, 0.1):
            self._change(children, np.flatnonzero(random.random(count) < chances))
        self._copy_stacks(children, np.flatnonzero(random.random(count) < 0.25))
        return self._wardrobe.tidied(children)

    def _change(self, children: Ints, rows: Ints) -> None:
        """Puts a choice on a slot, sometimes on others too, and sometimes in place of a piece of another category."""
        random = self._random
        groups, ranks, choices = self._changes[random.integers(len(self._changes), size=len(rows))].T
        spread = random.choice([0, 0, 0, 0.25, 0.6, 1], len(rows))
        onto = random.random((len(rows), children.shape[1])) < spread[:, None]
        onto[np.arange(len(rows)), groups] = True
        onto = self._wardrobe.reach(choices, onto)
        removed = np.where(random.random(len(rows)) < 0.4, random.integers(RANKS, size=len(rows)), ranks)
        for rank, choice in ((removed, NOTHING), (ranks, choices[:, None])):
            children[rows, :, rank] = np.where(onto, choice, children[rows, :, rank])

    def _copy_stacks(self, children: Ints, rows: Ints) -> None:
        """Gives some slots a whole stack that any parent has, since layers may be good only together."""
        random, parents, groups = self._random, self._parents.picks, children.shape[1]
        donors = np.where(random.random((len(rows), 1, 1)) < 0.5, children[rows], random.choice(parents, len(rows)))
        stacks = donors[np.arange(len(rows)), random.integers(groups, size=len(rows))][:, None]
        onto = random.random((len(rows), groups, 1)) < random.uniform(1 / groups, 0.7, (len(rows), 1, 1))
        onto = onto & self._wardrobe.fits[np.arange(groups)[:, None], stacks]
        children[rows] = np.where(onto, stacks, children[rows])

    def finalists(self, grain: float, few: int = 1) -> Population:
        """Returns the suits whose estimates are near the best for their price.

        There are two to each `grain`, or more if that would leave fewer than `few` in all.
        """
        suits = _merged(self._batches)
        suits = suits.only(suits.estimates >= _NEAR * np.maximum.accumulate(suits.estimates))
        # A mirror image has the price and the estimate of the suit before it.
        repeats = (np.diff(suits.prices) == 0) & (np.diff(suits.estimates) == 0)
        suits = suits.only(np.concatenate([[True], ~repeats]))
        grains = _grains(suits.estimates, grain)
        order = np.argsort(grains, kind="stable")
        places = np.empty_like(order)
        places[order] = np.arange(len(order)) - grains[order].searchsorted(grains[order])
        most = max(_PER_GRAIN, np.sort(places)[:few][-1] + 1)
        return suits.only((places < most) | (np.arange(len(places)) == suits.estimates.argmax()))


def _grains(estimates: Floats, grain: float) -> Ints:
    grains: Ints = (np.log(estimates.clip(1)) / grain).astype(np.int64)
    return grains


def _records(suits: Population, grain: float) -> Population:
    """Returns, for each load, the cheapest suit that reaches each grain of the estimate, and the very best."""
    chosen = np.zeros(len(suits.prices), dtype=bool)
    for load in _LOADS:
        within = suits.loads <= max(load, suits.loads.min())
        grains = np.where(within, _grains(suits.estimates, grain), -1)
        chosen |= grains > np.maximum.accumulate(np.concatenate([[-1], grains[:-1]]))
        chosen[(suits.estimates * within).argmax()] = True
    return suits.only(chosen)


def _merged(parts: list[Population]) -> Population:
    suits = Population(*map(np.concatenate, zip(*parts, strict=True)))
    return suits.only(np.lexsort([suits.ties, -suits.estimates, suits.prices]))
