"""GURPS for the optimizer: a type can be built in any grade, and in any DR that its material allows."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workshop.base.fields import Field, Form
from workshop.base.frozen import Frozen
from workshop.model.items import ArmorType, Look
from workshop.model.wear_rule import WHOLE_STAGE
from workshop.rules.api.choices import Choice, Layering
from workshop.rules.api.measures import ABSENT, Floats, Measure, Outermost
from workshop.rules.gurps.construction import build
from workshop.rules.gurps.figures import Armor, Grade, Material
from workshop.rules.gurps.protection import Protection, protection
from workshop.rules.gurps.suit import GurpsSuit
from workshop.rules.layered.goals import DrGoals

_THICKEST = {Material.FLEXIBLE: 3, Material.CHAIN: 5, Material.PLATE: 9}
"""The limit on flexible armor holds for all of a slot's flexible layers together."""
_THICKEST_CLOTH = 1


class _Make(NamedTuple):
    grade: Grade
    dr: int


class _Dr(Measure):
    """A state is the DR and whether padding is in the stack. The traits: DR unpadded, DR padded, being padding."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        dr, is_padded = under.T
        unpadded_dr, padded_dr, is_padding = traits.T
        return np.column_stack([dr + np.where(is_padded, padded_dr, unpadded_dr), np.maximum(is_padded, is_padding)])

    def gains(self, states: Floats, slot: str) -> Floats:
        return states[:, :1] + self.bonus


class GurpsGoals(DrGoals[GurpsSuit]):
    options = Form(
        Field(
            "highest_dr",
            "Build up to DR",
            high=50,
            help="Left out: 1 in cloth, 3 in all of a slot's leather, 5 in chain and 9 in plate, or a type's own DR if "
            "that is more. A higher figure lifts those limits. With 0, each type stays as it is.",
        ),
    )
    fixed_dice = ("at", "defense_roll", "damage")
    has_other_dice = False

    @cached_property
    def _records(self) -> dict[Choice, Armor]:
        return {}

    def _armor(self, choice: Choice) -> Armor:
        if choice not in self._records:
            self._records[choice] = Armor.of(self.block(choice))
        return self._records[choice]

    # What can be built

    def made_to_measure(self, types: Sequence[ArmorType]) -> list[Choice]:
        """Types that differ only in grade and DR are a family, which can be built in further makes."""
        as_they_are = []
        by_family: dict[Hashable, list[Choice]] = {}
        for armor in types:
            figures = self.system.figures.fill(armor.blocks[self.system.id]).updated({"grade": None, "dr": None})
            choice = Choice(armor, family=(figures, armor.look == Look.CLOTH))
            as_they_are.append(choice)
            by_family.setdefault((armor.rank, choice.family), []).append(choice)
        return as_they_are + [choice for family in by_family.values() for choice in self._further_makes(family)]

    def _further_makes(self, family: list[Choice]) -> list[Choice]:
        """Each is named after the type that is most like it."""
        types = {self._make(choice): choice for choice in reversed(family)}
        possible = {make: self._possible_makes(choice) for make, choice in types.items()}
        choices = []
        for wanted in sorted(set().union(*possible.values()).difference(types)):
            able = [make for make in types if wanted in possible[make]]
            nearest = min(able, key=lambda make: (abs(make.dr - wanted.dr), make.grade != wanted.grade))
            changes = Frozen((key, value) for key, value in wanted._asdict().items() if getattr(nearest, key) != value)
            choices.append(Choice(types[nearest].armor, types[nearest].family, Frozen({self.system.id: changes})))
        return choices

    def _make(self, choice: Choice) -> _Make:
        armor = self._armor(choice)
        return _Make(armor.grade, armor.dr or 0)

    def _possible_makes(self, choice: Choice) -> set[_Make]:
        """A fixed price buys one make only. Leather, and a metal with its own weight or price, have no grades."""
        armor = self._armor(choice)
        if armor.material == Material.UNDERLAYER or armor.cost is not None or self.chosen["highest_dr"] == 0:
            return set()
        is_flexible = armor.material == Material.FLEXIBLE
        is_cloth = is_flexible and choice.armor.look == Look.CLOTH
        thickest = self._thickest(choice, _THICKEST_CLOTH if is_cloth else _THICKEST[armor.material])
        has_grades = not (is_flexible or armor.weight_factor or armor.price_per_lb is not None)
        grades = list(Grade) if has_grades else [armor.grade]
        return {_Make(grade, dr) for grade in grades for dr in range(1, thickest + 1)}

    def _thickest(self, choice: Choice, usual: int) -> int:
        own_dr = Armor.of(choice.armor.blocks[self.system.id]).dr or 0
        return max(usual, own_dr, self.chosen["highest_dr"] or 0)

    def layering(self, choice: Choice) -> Layering:
        armor = self._armor(choice)
        if armor.material != Material.FLEXIBLE:
            return Layering()
        dr = armor.dr or 0
        return Layering(thickness=dr, room_beneath=self._thickest(choice, _THICKEST[Material.FLEXIBLE]) - dr)

    def new_burdens(self, choices: Sequence[Choice], keys: Sequence[str]) -> dict[str, Floats]:
        body_weight = self.bare.suit.fit.body_weight
        tables = {}
        for slot in self.slots:
            builds = [build(self._armor(choice), self.body.slot[slot], body_weight) for choice in choices]
            rows = [[getattr(built, key) for key in keys] for built in builds]
            tables[slot] = np.array(rows, dtype=np.float64).reshape(len(choices), len(keys))
        return tables

    # Protection

    def _gives(self, choice: Choice, slot: str, *, impaling: bool, padded: bool) -> Protection | None:
        """Returns None for a wrecked piece."""
        stage = WHOLE_STAGE
        if self.is_damaged(choice):
            worn = self.standing_part(choice, slot)
            if worn is None:
                return None
            stage = worn.stage
        is_ready_made = bool(choice.armor.covers)
        return protection(
            self._armor(choice), slot, stage, impaling=impaling, padded=padded, is_ready_made=is_ready_made
        )

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        impaling = key.startswith("impale")

        def dr_traits(choice: Choice, slot: str) -> tuple[int, int, int]:
            unpadded = self._gives(choice, slot, impaling=impaling, padded=False)
            padded = self._gives(choice, slot, impaling=impaling, padded=True)
            if not (unpadded and padded):
                return 0, 0, 0
            is_padding = self._armor(choice).material == Material.UNDERLAYER or choice.armor.look == Look.CLOTH
            return unpadded.dr, padded.dr, is_padding

        def pd_traits(choice: Choice, slot: str) -> tuple[int]:
            gives = self._gives(choice, slot, impaling=impaling, padded=True)
            return (gives.pd if gives and gives.whole_dr else ABSENT,)

        bonus = self.slot_figure(self.slots[0], key)
        step = self.whole_step
        if key.endswith("dr"):
            return _Dr(dr_traits, lambda slot: (0, 0), bonus=bonus, kind=lambda slot: slot == "head", step=step)
        return Outermost(pd_traits, bonus=bonus, kind=lambda slot: (slot == "head", slot == "torso"), step=step)
