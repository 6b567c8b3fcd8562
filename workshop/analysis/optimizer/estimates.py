"""Estimates how long a wearer lasts in each of very many suits. They only steer the search, so they can be rough.

The real rules give the *toll* of an attack: the part of the wearer's life that it takes on average.
"""

from collections.abc import Hashable

import numpy as np

from workshop.analysis.forecast.outcomes import CoarseOdds, outcomes
from workshop.analysis.forecast.outlook import Mix
from workshop.analysis.optimizer.endurance import HORIZON, attack_shares
from workshop.analysis.optimizer.stacks import StackCache
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe
from workshop.analysis.steps import Steps
from workshop.base.frozen import Figures
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Floats, Ints
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State

_LUCK = np.array([0.55, 0.95, 1.5])
"""An estimate is the mean over wearers who fall after this much toll."""
_DOUBLING = 8
_MEANS = 2 ** (np.arange(-6 * _DOUBLING, 9 * _DOUBLING + 1) / _DOUBLING)
"""Mean numbers of blows that a stack has had. They double every `_DOUBLING` entries."""
_ONE = 6 * _DOUBLING
_TIMES = np.arange(0, 9 * _DOUBLING + 1, _DOUBLING * 3 // 4)
"""The numbers of attacks at which a suit's toll is worked out, as positions in `_MEANS` after `_ONE`."""
_COUNTS = np.arange(128)[:, None]
_CHANCES_OF_COUNTS = np.exp(_COUNTS * np.log(_MEANS) - _MEANS - np.log(_COUNTS.clip(1)).cumsum(axis=0))
"""Poisson, by count and mean. The last count takes the rest."""
_CHANCES_OF_COUNTS[-1] += 1 - _CHANCES_OF_COUNTS.sum(axis=0)
_SUITS_AT_ONCE = 512
_FIRST_STACKS, _MORE_STACKS = 550, 10
"""After the first call, only so many more stacks may be worked out, and so many more with each call."""


def _attacks_until_down(durations: Floats, tolls: Floats) -> Floats:
    """Goes through successive periods, each with a row of durations and a row of tolls."""
    durations, tolls = durations.clip(max=8 * HORIZON), tolls.clip(1e-9)
    paid = (durations * tolls).cumsum(axis=0) - durations * tolls
    times = np.minimum((_LUCK[:, None, None] - paid).clip(0) / tolls, durations).sum(axis=1)
    # It nears the horizon smoothly, so that suits which outlast it still have an order.
    estimates: Floats = (times / np.sqrt(1 + (times / (1.2 * HORIZON)) ** 2)).mean(axis=0)
    return estimates


class Estimator:
    """Works out each different stack once, by itself, and adds up what the slots let through.

    A system in which the whole suit meets a blow gives its own `Goals.periods` instead.
    """

    def __init__(self, wardrobe: Wardrobe, used: Flags) -> None:
        """`used` marks the choices that suits will have."""
        question, goals = wardrobe.question, wardrobe.goals
        self.wardrobe, self._life, self._odds = wardrobe, question.system.life(question.wearer), CoarseOdds()
        self._mix = attack_shares(question)
        choices = [wardrobe.choices[number] for number in np.flatnonzero(used)]
        self._renumbered = np.append(np.where(used, used.cumsum() - 1, NOTHING), NOTHING)
        self._periods = goals.periods(choices, self._mix, self._effect)
        self._measures = [
            StackCache(wardrobe, measure) for measure in goals.stack_measures(wardrobe.choices, self._mix)
        ]
        self._designs = self._numbered([goals.design(choice) for choice in choices])
        self._tracks = self._numbered([goals.shared_track(choice) for choice in choices])
        self._aimed = list(map(self._aimed_at, wardrobe.groups))
        self._chances = np.array([sum(weight for _, weight in mix) for mix in self._aimed])
        self._rows: dict[Hashable, int] = {}
        self._rows_by_code: dict[tuple[int, int], int] = {}
        self._tolls: list[Floats] = [np.full(len(_MEANS), float(HORIZON))]
        """The first row stands for a stack that there was no time to work out, and rules its suit out."""
        self._allowance = np.inf
        self._effects: dict[Hashable, tuple[float, float]] = {}

    def _numbered(self, keys: list[Hashable]) -> Ints:
        """Numbers the used choices by their keys. None and NOTHING get 0."""
        numbers: dict[Hashable, int] = {None: 0}
        by_choice: Ints = np.array([*(numbers.setdefault(key, len(numbers)) for key in keys), 0])[self._renumbered]
        return by_choice

    def _aimed_at(self, group: tuple[str, ...]) -> Mix:
        """Returns the hits that land on a group, with their chances. Those on its other slots go to the first."""
        bare, hits = self.wardrobe.goals.bare, dict[Figures, float]()
        for attack, weight in self._mix:
            faces = die.faces if (die := bare.location_die(attack)) else ((attack["at"], 1),)
            for place, ways in faces:
                if (slot := bare.slot_of(place)) in group:
                    hit = attack.updated({"at": place if slot == group[0] else group[0]})
                    hits[hit] = hits.get(hit, 0) + weight * ways / sum(count for _, count in faces)
        return list(hits.items())

    def _effect(self, rated: RatedSuit, state: State, mix: Mix) -> tuple[float, Floats]:
        """Returns the toll of one of those attacks, and the mean points that each track loses."""
        results = [result for batch in outcomes(rated, state, mix, self._odds) for result in batch]
        chances, harms = np.array([(chance, outcome.harm) for outcome, chance in results]).T
        # The last blow does more than enough, by half a blow on average.
        tolls = np.where(harms >= self._life, 1, harms / (self._life + (harms - 1) / 2))
        losses = np.subtract(state, [outcome.state for outcome, _ in results]).reshape(len(results), len(state))
        return float(chances @ tolls / chances.sum()), chances @ losses / chances.sum()

    def _tolls_of(self, group: int, stack: Ints) -> Floats:
        """Follows a stack along its wear curve. Returns the toll of a blow after each of `_MEANS`."""
        goals, slot, mix = self.wardrobe.goals, self.wardrobe.groups[group][0], self._aimed[group]
        pieces = [self.wardrobe.choices[number].piece_on(slot) for number in stack if number != NOTHING]
        rated = goals.rate(pieces, probe=max(mix, key=lambda pair: pair[1])[0].updated({"guard": None}))
        curve = [rated.state] if rated.wear_hint() else [step.state for step in rated.steps()]
        powers = [goals.stopping_power(rated, state, slot) for state in curve]
        changes = [
            index for index, power in enumerate(powers) if not index or power is None or power != powers[index - 1]
        ]
        states = np.array([curve[index] for index in changes], dtype=np.int64)
        falling = (np.diff(states, axis=0) <= 0).all(axis=0) & (states[0] > states[-1])
        tolls, losses = [], []
        for index in changes:
            key = powers[index], goals.slot_kind(slot), len(mix)
            if powers[index] is None or key not in self._effects:
                toll, lost = self._effect(rated, curve[index], mix)
                self._effects[key] = toll, lost[falling].sum()
            tolls.append(self._effects[key][0])
            losses.append(self._effects[key][1])
        durations = -np.diff(states[:, falling].sum(axis=1)) / np.clip(losses[:-1], 1e-9, None)
        paid = np.concatenate([[0], durations * tolls[:-1], [len(_COUNTS) * tolls[-1]]]).cumsum()
        times = np.concatenate([[0], durations, [len(_COUNTS)]]).cumsum()
        by_mean: Floats = np.diff(np.interp(np.arange(len(_COUNTS) + 1), times, paid)) @ _CHANCES_OF_COUNTS
        return by_mean

    def _stack_rows(self, group: int, stacks: Ints) -> Steps[Ints]:
        """Returns the row of `_tolls` for each stack on a group."""
        codes = self._designs[stacks] @ (self._designs.max() + 1) ** np.arange(RANKS)
        codes, firsts, inverse, counts = np.unique(codes, return_index=True, return_inverse=True, return_counts=True)
        if new := [index for index, code in enumerate(codes.tolist()) if (group, code) not in self._rows_by_code]:
            figures = []
            for cache in self._measures:
                figures.append((yield from cache.gains(group, stacks[firsts[new]])))
            signatures = map(tuple, np.hstack(figures).tolist()) if figures else codes[new].tolist()
            mix = self._aimed[group]
            kind = self.wardrobe.goals.slot_kind(self.wardrobe.groups[group][0]), len(mix)
            # The stacks that most suits have come first.
            for index, signature in sorted(zip(new, signatures, strict=True), key=lambda pair: -counts[pair[0]]):
                if (kind, signature) not in self._rows and len(self._rows) < self._allowance:
                    self._rows[kind, signature] = len(self._tolls)
                    self._tolls.append(self._tolls_of(group, stacks[firsts[index]]))
                    yield 0
                if (kind, signature) in self._rows:
                    self._rows_by_code[group, int(codes[index])] = self._rows[kind, signature]
        rows: Ints = np.array([self._rows_by_code.get((group, code), 0) for code in codes.tolist()])[inverse]
        return rows

    def _wear_rates(self, picks: Ints) -> Floats:
        """Returns, by suit and group, the blows that wear a stack for each attack. Outer pieces count most."""
        tracks, chances = self._tracks[picks], np.broadcast_to(self._chances[:, None], picks.shape)
        # The pieces of tied limbs are hit, and wear, each by itself.
        alone = self._chances / [
            len(self.wardrobe.goals.body.mirrored(group[0])) if group[1:] else 1 for group in self.wardrobe.groups
        ]
        if not tracks.any():
            return np.broadcast_to(alone, picks.shape[:2])
        cells = tracks + (self._tracks.max() + 1) * np.arange(len(picks))[:, None, None]
        rates = np.where(tracks, np.bincount(cells.ravel(), chances.ravel())[cells], alone[:, None])
        weights = (picks != NOTHING) * 2.5 ** np.arange(RANKS) + 1e-9
        mean: Floats = np.einsum("sgr,sgr->sg", rates, weights) / weights.sum(axis=2)
        return mean

    def __call__(self, picks: Ints) -> Steps[Floats]:
        """Returns the estimate for each suit."""
        yield 0
        if self._periods:
            estimates, by_slot = [], self._renumbered[self.wardrobe.by_slot(picks)]
            for start in range(0, len(picks), _SUITS_AT_ONCE):
                estimates.append(
                    _attacks_until_down(*(yield from self._periods(by_slot[start : start + _SUITS_AT_ONCE])))
                )
            return np.concatenate(estimates)
        rows = np.zeros(picks.shape[:2], dtype=np.int64)
        for group in np.flatnonzero(self._chances).tolist():
            rows[:, group] = yield from self._stack_rows(group, picks[:, group])
        self._allowance = min(self._allowance, len(self._rows) + _FIRST_STACKS) + _MORE_STACKS
        shifts = np.rint(np.log2(self._wear_rates(picks).clip(_MEANS[0], 1)) * _DOUBLING).astype(np.int64)
        cells, table = rows * len(_MEANS) + _ONE + shifts, np.concatenate(self._tolls)
        tolls = np.array([table[cells + time] @ self._chances for time in _TIMES])
        # Each toll holds from halfway since the time before to halfway to the next.
        ends = _MEANS[_ONE + _TIMES] * 2 ** (_TIMES[1] / 2 / _DOUBLING)
        return _attacks_until_down(np.diff(ends, prepend=0)[:, None], tolls)
