"""The forum rules for the optimizer: the outermost unbroken piece counts, and a blow works through them all."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from workshop.base.numbers import Number
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import ABSENT, SMALLEST_STEP, Added, Floats, Make, Measure, Outermost
from workshop.rules.api.results import WRECKED
from workshop.rules.forum import crafting
from workshop.rules.forum.rating import ForumSuit

_WHEN_NEW = {
    "defense": lambda figures: figures["defense"],
    "magic_defense": crafting.magic_defense,
    "resilience": crafting.resilience,
}


class _Stopped(Added):
    """A state is the total Defense, and -1 once any piece meets the blow: a house rule spares bare skin."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return np.maximum(under + traits, -1)


class ForumGoals(Goals[ForumSuit]):
    def burden(self, make: Make, slot: str, keys: Sequence[str]) -> Sequence[Number]:
        piece = self.piece(make, slot)
        return [self.kept.piece_weight(piece) if key == "weight" else self.kept.piece_cost(piece) for key in keys]

    def burden_scale(self, slot: str) -> tuple[str, float]:
        return slot.replace("right", "left"), 1

    def _own(self, make: Make, slot: str, key: str) -> int:
        if not make.locked:
            return int(_WHEN_NEW[key](make.figures))
        if self.kept.condition(self.kept.state, make.locked).stage == WRECKED:
            return ABSENT
        return int(self.slot_figure([make.locked], slot, key))

    def measure(self, key: str) -> Measure:
        @cache
        def natural(slot: str) -> tuple[float]:
            return (self.slot_figure([], slot, key),)

        if key != "stopped":
            return Outermost(lambda make, slot: (self._own(make, slot, key),), natural, kind=natural)
        kind = self.kept.probe.get("type", "cut")
        if self.kept.house["damage_types"] and kind != "magic":
            return replace(super().measure(key), traits=lambda make, slot: self._against(make, kind))

        def traits(make: Make, slot: str) -> tuple[int, int]:
            defense = self._own(make, slot, "magic_defense" if kind == "magic" else "defense")
            return (0, 0) if defense == ABSENT or (kind == "magic" and not defense) else (defense, -1)

        def stopped(slot: str, total: int, met: int) -> float:
            stand_in = self.stand_in(slot, defense=total, magic_defense=total, resilience=1)
            return float(self.slot_figure([stand_in] if met else [], slot, key))

        unbroken = cache(lambda slot: self.slot_figure([], slot, "resilience") > 0)
        return _Stopped(traits, lambda slot: (0, 0), stopped, kind=unbroken, step=SMALLEST_STEP)

    def _against(self, make: Make, kind: str) -> tuple[float, float]:
        return make.figures["defense"], -float(self.kept.house[f"{make.armor.look}_{kind}"])
