"""Fading Suns for the optimizer: dice add up, while tolerance and durability are the outer item's."""

from workshop.rules.api.goals import SharedGoals
from workshop.rules.api.measures import ABSENT, SMALLEST_STEP, WHOLE_STEP, Added, Make, Measure, Outermost
from workshop.rules.fading_suns.make import durability, tolerance
from workshop.rules.fading_suns.rating import FadingSunsSuit

_WHEN_NEW = {"dice": lambda figures: figures["dice"], "durability": durability, "tolerance": tolerance}


class FadingSunsGoals(SharedGoals[FadingSunsSuit]):
    def _own(self, make: Make, slot: str, key: str) -> int:
        return int(self.slot_figure([make.locked], slot, key) if make.locked else _WHEN_NEW[key](make.figures))

    def measure(self, key: str) -> Measure:
        def if_whole(make: Make, slot: str) -> tuple[int]:
            return (self._own(make, slot, key) if self._own(make, slot, "durability") else ABSENT,)

        if key in ("durability", "tolerance"):
            return Outermost(if_whole)
        return Added(
            lambda make, slot: (self._own(make, slot, "dice"),),
            figure=lambda slot, total: self.slot_figure([self.stand_in(slot, dice=total)], slot, key),
            step=SMALLEST_STEP if key == "stopped" else WHOLE_STEP,
        )
