"""S&S blows on many suits at once. A lane is a slot, and its rating is the DR maximum of its armor."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workshop.rules.api.blows import ROLL, Attacks, Blows
from workshop.rules.api.choices import Choice
from workshop.rules.api.measures import Flags, Floats, Ints
from workshop.rules.api.results import WRECKED
from workshop.rules.layered.endurance import BorrowedWearEndurance, Periods
from workshop.rules.layered.goals import LayeredGoals
from workshop.rules.sns.combat import SnsSuit
from workshop.rules.sns.figures import Armor

_Goals = LayeredGoals[SnsSuit]


class _Blows(NamedTuple):
    lane: Ints
    damage: Ints
    luck: Floats
    meets_armor: Flags


class SnsEndurance(BorrowedWearEndurance[_Goals, _Blows]):
    @staticmethod
    def merits(goals: _Goals, choice: Choice, attacks: Attacks) -> Sequence[float]:
        return Armor.of(goals.block(choice)).dr_max, *goals.sdc_merit(choice)

    def prepare(self, blows: Blows) -> _Blows:
        meets_armor = blows.figure(lambda attack: not attack.get("ignore_armor"))
        return _Blows(blows.places(self.goals.slots), blows.damage, blows.luck[ROLL], meets_armor)

    @cached_property
    def _maxima(self) -> Ints:
        table = self.part_table(lambda worn: [Armor.of(self.goals.bare.block(worn.part.piece)).dr_max])
        return table[:1].ravel().astype(np.int64)

    @cached_property
    def _by_gear(self) -> int:
        return self.goals.bare.maximum(self.goals.bare.state, self.goals.slots[0])

    def ratings(self, periods: Periods) -> tuple[Ints, Floats]:
        maxima = (self._maxima[periods.rows] // (periods.stages + 1) * (periods.stages < WRECKED)).sum(axis=1)
        return maxima, np.zeros(maxima.shape)

    def hit(self, first: Ints, second: Floats, blows: _Blows, blow: Ints, left: Ints | int) -> tuple[Ints, Ints]:
        damage, highest = blows.damage[blow], first + self._by_gear
        lowest = highest >> 1
        reduction = lowest + (blows.luck[blow] * (highest - lowest + 1)).astype(np.int64)
        stopped = np.minimum(damage, reduction) * blows.meets_armor[blow]
        return damage - stopped, np.minimum(stopped, first)
