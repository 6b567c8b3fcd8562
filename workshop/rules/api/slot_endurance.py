"""Endurance where each blow wears only the pieces of the slot that it lands on."""

from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from workshop.rules.api.blows import Blows
from workshop.rules.api.endurance import Endurance, Work, attacks_until_down
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import Floats, Ints

G = TypeVar("G", bound=Goals[Any])
B = TypeVar("B")

_FIGHTS = 32
_HITS = 48
"""Each stack is tried on this many blows. Its wear after that is taken to stand still."""
_STEPS_TO_DOUBLE = 8
_MEANS = 2 ** (np.arange(-6 * _STEPS_TO_DOUBLE, 9 * _STEPS_TO_DOUBLE + 1) / _STEPS_TO_DOUBLE)
"""Mean numbers of blows that have worn a stack."""
_ONE = 6 * _STEPS_TO_DOUBLE
_TIME_STEPS = np.arange(0, 9 * _STEPS_TO_DOUBLE + 1, _STEPS_TO_DOUBLE * 3 // 4)
_STACKS_AT_ONCE = 256


def _chances_of_counts() -> Floats:
    """By count and mean, the chance that a stack has had that many blows (Poisson). The last count takes the rest."""
    counts = np.arange(_HITS)[:, None]
    chances: Floats = np.exp(counts * np.log(_MEANS) - _MEANS - np.log(counts.clip(1)).cumsum(axis=0))
    chances[-1] += 1 - chances.sum(axis=0)
    return chances


class SlotEndurance(Endurance[G, B]):
    """Its estimate tries each different stack once, by itself, and adds up the harm that the slots let through."""

    fights = (32, 128, 512)
    short = 16
    effort = 60_000

    figures: Ints
    """A row for each choice and for NOTHING. Choices with equal rows fare alike."""
    items: Ints
    """For each choice and NOTHING, a number that the pieces with one track have in common, or else -1."""

    def slot_numbers(self, blows: Blows) -> Ints:
        return blows.places(self.goals.slots)

    def tracks_of(self, picks: Ints) -> Ints:
        """Returns, by suit and place, the first place of the suit that has the same track."""
        items = self.items[picks].reshape(len(picks), -1)
        same = (items[:, :, None] == items[:, None]) & (items[:, :, None] >= 0) | np.eye(items.shape[1], dtype=bool)
        tracks: Ints = same.argmax(axis=2)
        return tracks

    def wear_rates(self, picks: Ints, chances: Floats) -> Floats:
        """Returns, by suit and slot, how many blows wear its stack for each attack on the wearer."""
        return np.broadcast_to(chances, picks.shape[:2])

    @cached_property
    def _chances(self) -> Floats:
        slots = self.slot_numbers(Blows(self.goals.bare, self.attacks, self.fights[0]))
        return np.bincount(slots, minlength=len(self.goals.slots)) / len(slots)

    @cached_property
    def _aimed(self) -> B:
        aimed = [(attack.updated({"at": self.goals.slots[0]}), weight) for attack, weight in self.attacks]
        return self.prepare(Blows(self.goals.bare, aimed, _FIGHTS))

    @cached_property
    def _alike(self) -> tuple[Ints, Ints]:
        """The first choice of each different row of figures, and the number of each choice's row."""
        _, firsts, numbers = np.unique(self.figures, axis=0, return_index=True, return_inverse=True)
        return np.where(firsts == len(self.choices), -1, firsts), numbers.ravel()

    @cached_property
    def _known(self) -> dict[int, int]:
        """By a stack's code, its row of `_tolls`."""
        self._tolls = np.zeros((0, len(_MEANS)), dtype=np.float32)
        return {}

    def _try_stacks(self, stacks: Ints) -> Work:
        """Returns, by stack and mean number of earlier blows, the toll of one more blow."""
        strike, fight = self.start(stacks[:, None], self._aimed, _FIGHTS), np.arange(len(stacks) * _FIGHTS)
        suit, blow = np.divmod(fight, _FIGHTS)
        by_harm, tolls = self.toll(np.arange(self.life + 1)), []
        for step in range(_HITS):
            harm = strike(fight, suit, blow + step * _FIGHTS)
            tolls.append(by_harm.take(harm, mode="clip").reshape(-1, _FIGHTS).mean(axis=1))
            yield 0
        tolls[-1] = np.mean(tolls[-4:], axis=0)
        by_mean: Floats = np.transpose(tolls) @ _chances_of_counts()
        return by_mean

    def estimate(self, picks: Ints) -> Work:
        (firsts, numbers), known = self._alike, self._known
        shape = (len(firsts),) * picks.shape[2]
        codes, rows = np.unique(np.ravel_multi_index(tuple(numbers[picks].T), shape).T, return_inverse=True)
        new = [code for code in codes.tolist() if code not in known]
        for start in range(0, len(new), _STACKS_AT_ONCE):
            batch = new[start : start + _STACKS_AT_ONCE]
            tolls = yield from self._try_stacks(firsts[np.transpose(np.unravel_index(batch, shape))])
            known.update(zip(batch, range(len(known), len(known) + len(batch)), strict=True))
            self._tolls = np.vstack([self._tolls, tolls], dtype=np.float32)
        rows = np.array([known[code] for code in codes.tolist()])[rows.reshape(picks.shape[:2])]
        rates = self.wear_rates(picks, self._chances).clip(_MEANS[0], 1)
        cells = rows * len(_MEANS) + _ONE + np.rint(np.log2(rates) * _STEPS_TO_DOUBLE).astype(np.int64)
        tolls = np.array([self._tolls.ravel()[cells + step] @ self._chances for step in _TIME_STEPS])
        # Each toll holds from halfway since the time before to halfway to the next.
        ends = _MEANS[_ONE + _TIME_STEPS] * 2 ** (_TIME_STEPS[1] / 2 / _STEPS_TO_DOUBLE)
        return attacks_until_down(np.diff(ends, prepend=0)[:, None], tolls)
