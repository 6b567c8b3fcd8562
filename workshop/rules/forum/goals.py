"""The forum rules for the optimizer: the outermost unbroken piece counts, and a blow works through them all."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from workshop.model.items import DamageType, Role
from workshop.rules.api.choices import Choice
from workshop.rules.api.goals import Goals, ScaledGoals
from workshop.rules.api.measures import ABSENT, Floats, Measure, Outermost, Summed
from workshop.rules.forum.figures import Armor
from workshop.rules.forum.suit import ForumSuit


class _Stopped(Summed):
    """A state is the total Defense, and -1 once any piece meets the blow, since thin armor can be worse than none."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return np.maximum(under + traits, -1)


class ForumGoals(ScaledGoals[ForumSuit]):
    ordinary_weapons = (*Goals.ordinary_weapons, "Shadow bolt")
    has_other_dice = False
    # Harm comes in rare lumps when a piece breaks, so it takes more trials to tell suits apart. Each is quick.
    search_work = 70_000

    def scales(self, choice: Choice) -> bool:
        """A type may give the weight of one piece, which is then the same on any slot."""
        return self.block(choice).get("weight") is None

    def _figure(self, choice: Choice, slot: str, key: str) -> int:
        """Returns ABSENT for a broken piece."""
        armor = Armor.of(self.block(choice))
        left = self.alone(choice.piece_on(slot)).state[0] if self.is_damaged(choice) else armor.full_resilience
        figures = {"defense": armor.defense, "magic_defense": armor.full_magic_defense, "resilience": left}
        return figures[key] if left else ABSENT

    def _gear_left(self, slot: str) -> tuple[int, ...]:
        """Returns the Resilience that each ward, and then natural armor, has left on a slot."""
        return tuple(self.bare.state[barrier.position] for barrier in self.bare.barriers.at[slot])

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        if key == "stopped":
            return self._stopped(choices)

        def traits(choice: Choice, slot: str) -> tuple[int]:
            is_under_a_ward = any(self._gear_left(slot)[: len(self.bare.gear[Role.WARD])])
            return (ABSENT if is_under_a_ward else self._figure(choice, slot, key),)

        bare = cache(lambda slot: (self.slot_figure(slot, key),))
        return Outermost(traits, bare, kind=self._gear_left, step=self.whole_step)

    def _stopped(self, choices: Sequence[Choice]) -> Measure:
        kind = self.bare.probe.get("type", DamageType.CUT)
        is_magic = kind == DamageType.MAGIC
        if self.bare.house.damage_types and not is_magic:
            return self._stopped_by_damage_type(choices, kind)

        def traits(choice: Choice, slot: str) -> tuple[int, int]:
            defense = self._figure(choice, slot, "magic_defense" if is_magic else "defense")
            is_passed_by = defense == ABSENT or (is_magic and not defense)
            return (0, 0) if is_passed_by else (defense, -1)

        def stopped(slot: str, total: int, met: int) -> float:
            if not met:
                return self.slot_figure(slot, "stopped")
            return self.slot_figure(slot, "stopped", defense=total, magic_defense=total, resilience=1)

        return _Stopped(traits, lambda slot: (0, 0), figure=stopped, kind=self._gear_left)

    def _stopped_by_damage_type(self, choices: Sequence[Choice], kind: DamageType) -> Measure:
        """Each piece multiplies the rating, so Defenses no longer add up, and the real rules rate every stack."""

        def traits(choice: Choice, slot: str) -> tuple[float, float]:
            multiplier = self.bare.house.multiplier(choice.armor.look, kind)
            return self._figure(choice, slot, "defense"), -float(multiplier)

        return replace(super().measure("stopped", choices), traits=traits, kind=self._gear_left, provable=True)
