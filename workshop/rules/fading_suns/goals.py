"""Fading Suns for the optimizer: dice add up, while tolerance and durability are the outer item's."""

from collections.abc import Sequence

from workshop.rules.api.choices import Choice, Layering
from workshop.rules.api.goals import ScaledGoals
from workshop.rules.api.measures import ABSENT, SMALLEST_STEP, Measure, Outermost, Summed
from workshop.rules.fading_suns.figures import PADDING_DICE, Armor
from workshop.rules.fading_suns.suit import FadingSunsSuit


class FadingSunsGoals(ScaledGoals[FadingSunsSuit]):
    ordinary_weapons = ("Dagger", "Rapier", "Mace", "Laser pistol", "Broadsword", "Blaster pistol", "Claymore")
    foreign_settings = ("fantasy",)
    # An attack is slow to resolve, but nearly each does some harm, so few trials tell suits apart.
    search_work = 30_000

    def layering(self, choice: Choice) -> Layering:
        """Only padding goes under other armor. All thicker armor counts alike, so that the better beats the worse."""
        dice = Armor.of(self.block(choice)).dice
        return Layering(thickness=min(dice, PADDING_DICE + 1), room_beneath=PADDING_DICE)

    def _figures(self, choice: Choice, slot: str) -> dict[str, int]:
        if self.is_damaged(choice):
            rated = self.alone(choice.piece_on(slot))
            # The slot's own figure for the dice includes natural armor.
            return rated.slot(rated.state, slot) | {"dice": rated.items.dice_at(rated.state, slot)}
        new = Armor.of(self.block(choice))
        return {"dice": new.dice, "tolerance": new.tolerance, "durability": new.durability}

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        def outer_traits(choice: Choice, slot: str) -> tuple[int]:
            figures = self._figures(choice, slot)
            return (figures[key] if figures["durability"] else ABSENT,)

        if key in ("durability", "tolerance"):
            return Outermost(outer_traits, step=self.whole_step)
        return Summed(
            lambda choice, slot: (self._figures(choice, slot)["dice"],),
            figure=lambda slot, total: self.slot_figure(slot, key, dice=total),
            step=SMALLEST_STEP if key == "stopped" else self.whole_step,
        )
