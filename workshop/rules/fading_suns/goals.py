"""Fading Suns for the optimizer: dice add up, while tolerance and durability are the outer item's."""

from collections.abc import Sequence

from workshop.model.items import ArmorType
from workshop.rules.api.choices import Choice
from workshop.rules.api.goals import ScaledGoals
from workshop.rules.api.measures import ABSENT, SMALLEST_STEP, Measure, Outermost, Summed
from workshop.rules.fading_suns.combat import FadingSunsSuit
from workshop.rules.fading_suns.endurance import FadingSunsEndurance, item_row


class FadingSunsGoals(ScaledGoals[FadingSunsSuit]):
    endurance = FadingSunsEndurance

    def is_exclusive(self, armor: ArmorType) -> bool:
        """Metal cannot go over metal."""
        return armor.metal

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        def traits(choice: Choice, slot: str) -> tuple[int]:
            durability, dice, _, spare_tolerance = item_row(self, choice)
            if key in ("dice", "stopped"):
                return (dice,)
            return (
                ABSENT if not durability else durability if key == "durability" else max(0, dice + spare_tolerance),
            )

        if key in ("durability", "tolerance"):
            return Outermost(traits, step=self.whole_step)
        step = SMALLEST_STEP if key == "stopped" else self.whole_step
        return Summed(traits, figure=lambda slot, total: self.slot_figure(slot, key, dice=total), step=step)
