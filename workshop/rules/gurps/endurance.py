"""GURPS blows on many suits at once. A lane is a location with a kind of blow, and its ratings are the DR and PD."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from workshop.base.frozen import Figures
from workshop.model.items import DamageType, Look, Role
from workshop.rules.api.blows import ROLL, Attacks, Blows
from workshop.rules.api.choices import Choice
from workshop.rules.api.measures import Floats, Ints
from workshop.rules.api.results import WHOLE_STAGE, WRECKED, WearStage
from workshop.rules.gurps.combat import SKULL_DR, GurpsSuit
from workshop.rules.gurps.construction import is_half, protection
from workshop.rules.gurps.figures import Armor, Material
from workshop.rules.gurps.system import THREE_D6
from workshop.rules.layered.endurance import BorrowedWearEndurance, Periods
from workshop.rules.layered.goals import LayeredGoals
from workshop.rules.layered.layer import LayerPart

_Goals = LayeredGoals[GurpsSuit]
_NO_DEFENSE = 10**6


class _Blows(NamedTuple):
    lane: Ints
    damage: Ints
    """What gets past the wards."""
    needed_pd: Ints
    """With armor of this PD or more, the blow is avoided."""
    beneath: Ints
    """The DR under the armor."""
    halves: Ints
    """Twice the multiplier."""


def _kind(attack: Figures) -> tuple[bool, bool]:
    """Tells whether an attack impales, and whether it comes from behind."""
    return attack.get("type") == DamageType.IMPALE, attack.get("from") == "back"


class GurpsEndurance(BorrowedWearEndurance[_Goals, _Blows]):
    @staticmethod
    def merits(goals: _Goals, choice: Choice, attacks: Attacks) -> Sequence[float]:
        armor = Armor.of(goals.block(choice))
        underlayer = armor.material == Material.UNDERLAYER
        merits = [underlayer or choice.armor.look == Look.CLOTH, not armor.half, *goals.sdc_merit(choice)]
        for impaling, padded in product({_kind(attack)[0] for attack, _ in attacks}, (False, True)):
            _, dr, pd = protection(armor, "", WHOLE_STAGE, impaling=impaling, padded=padded)
            merits += (
                [0, 0] if underlayer else [dr, pd * any(attack.get("defense") is not None for attack, _ in attacks)]
            )
        return merits

    @cached_property
    def _places(self) -> list[str]:
        return list(self.goals.system.hit_form(self.goals.body)["at"].choices)

    @cached_property
    def _kinds(self) -> list[tuple[bool, bool]]:
        return sorted({_kind(attack) for attack, _ in self.attacks})

    def prepare(self, blows: Blows) -> _Blows:
        bare, place = self.goals.bare, blows.places(self._places)

        def defense(attack: Figures) -> int:
            by_gear = bare.with_gear((0, 0), from_front=not _kind(attack)[1])[1]
            return -_NO_DEFENSE if attack.get("defense") is None else attack["defense"] + by_gear

        halves = [[int(2 * bare.multiplier({**attack, "at": at})) for at in self._places] for attack in blows.attacks]
        beneath = [bare.added[Role.NATURAL][0] + SKULL_DR * (at == "brain") for at in self._places]
        return _Blows(
            blows.figure(lambda attack: self._kinds.index(_kind(attack))) * len(self._places) + place,
            (blows.damage - bare.added[Role.WARD][0]).clip(0),
            blows.roll(THREE_D6, ROLL) - blows.figure(defense),
            np.array(beneath)[place],
            np.array(halves)[blows.attack, place],
        )

    @cached_property
    def _tables(self) -> tuple[Ints, dict[bool, Ints]]:
        """Whether a part pads and is a half. Then, by impaling, its DR unpadded and padded and its PD, by stage."""
        bare = self.goals.bare

        def flags(worn: LayerPart) -> Sequence[Any]:
            return bare.is_padding(worn.part.piece), is_half(bare.armor(worn.part.piece), worn.part.slot)

        def figures(worn: LayerPart, impaling: bool) -> Sequence[Any]:
            armor, row = bare.armor(worn.part.piece), [0] * (3 * len(WearStage))
            options = {"impaling": impaling, "is_ready_made": worn.part.piece.ready_made}
            for stage in WearStage if self.wears else [worn.stage]:
                if stage < WRECKED and armor.material != Material.UNDERLAYER:
                    thin, full = (
                        protection(armor, worn.part.slot, stage, padded=on, **options) for on in (False, True)
                    )
                    # The PD is kept 1 higher, so that 0 can stand for a part that gives nothing.
                    row[stage :: len(WearStage)] = thin.dr, full.dr, (full.pd + 1) * bool(full.whole_dr)
            return row

        by_impaling = {
            impaling: self.part_table(lambda worn: figures(worn, impaling))[:12].astype(np.int64).reshape(3, -1)  # noqa: B023
            for impaling, _ in self._kinds
        }
        return self.part_table(flags)[:2].astype(np.int64), by_impaling

    def _by_slot(self, periods: Periods, impaling: bool, past_halves: bool) -> tuple[Ints, Ints]:
        flags, by_impaling = self._tables
        thin, full, pds = by_impaling[impaling]
        dr = pd = padded = np.zeros(periods.stages[:, 0].shape, dtype=np.int64)
        for rows, stages in zip(periods.rows, periods.stages.swapaxes(0, 1), strict=True):
            stages = np.where(flags[1][rows], WRECKED, stages) if past_halves else stages
            cells = stages.astype(np.int64) * flags.shape[1] + rows
            dr = dr + np.where(padded, full[cells], thin[cells])
            pd = np.where(pds[cells], pds[cells] - 1, pd)
            padded = padded | flags[0][rows] * (stages < WRECKED)
        return dr, pd

    def ratings(self, periods: Periods) -> tuple[Ints, Floats]:
        bare, known, drs, pds = self.goals.bare, {}, [], []
        has_halves = bool(self._tables[0][1].any())
        for (impaling, behind), place in product(self._kinds, self._places):
            slot = bare.slot_of(place)
            key = impaling, has_halves and (place == "head" or (slot == "torso" and behind))
            if key not in known:
                known[key] = self._by_slot(periods, *key)
            drs.append(known[key][0][:, self.goals.slots.index(slot)])
            pds.append(known[key][1][:, self.goals.slots.index(slot)])
        defends = any(attack.get("defense") is not None for attack, _ in self.attacks)
        return np.stack(drs, axis=1), (np.stack(pds, axis=1) * defends).astype(np.float64)

    def hit(self, first: Ints, second: Floats, blows: _Blows, blow: Ints, left: Ints | int) -> tuple[Ints, Ints]:
        damage = blows.damage[blow] * (second < blows.needed_pd[blow])
        stopped = np.minimum(damage, first)
        return np.maximum(damage - stopped - blows.beneath[blow], 0) * blows.halves[blow] >> 1, stopped
