"""The DR and PD that GURPS armor and other gear put up on a slot."""

from collections.abc import Hashable
from math import isqrt
from typing import NamedTuple

from workshop.base.numbers import fraction_text, show
from workshop.model.items import Look, Role
from workshop.model.wear_rule import Stage
from workshop.rules.api.results import State
from workshop.rules.gurps.construction import BONUS_SLOTS, GurpsEquipment, is_half
from workshop.rules.gurps.figures import Armor, Material
from workshop.rules.layered.wear import ArmorWear, Stop, WornPart


class Protection(NamedTuple):
    """What one piece gives."""

    whole_dr: int
    """The DR before chain's reductions. PD follows this."""
    dr: int
    pd: int


class StackedPart(NamedTuple):
    """A part, and what it gives where it lies in its slot's stack."""

    worn: WornPart
    gives: Protection
    padded: bool
    """It has padding beneath it."""


class Resistance(NamedTuple):
    """The DR and PD that a blow meets."""

    dr: int
    pd: int
    stops: tuple[Stop, ...] = ()
    """The armor's parts, outermost first."""


def dr_when_new(armor: Armor, slot: str, *, is_ready_made: bool) -> int:
    """Returns the DR on a slot before wear. It is doubled on the head, except for a ready-made item."""
    if armor.material == Material.UNDERLAYER:
        return 0
    dr = armor.dr or 0
    return 2 * dr if slot == "head" and not is_ready_made else dr


def protection(
    armor: Armor,
    slot: str,
    stage: Stage,
    *,
    impaling: bool,
    padded: bool,
    is_ready_made: bool = False,
) -> Protection:
    """Returns what a piece gives on a slot. A ready-made item's DR is not cut for lack of padding."""
    new_dr = dr_when_new(armor, slot, is_ready_made=is_ready_made)
    whole_dr = stage.rated(new_dr)
    if armor.pd is None:
        pd = isqrt(whole_dr)
        if armor.material == Material.PLATE:
            pd += 1
        if slot in BONUS_SLOTS:
            pd += 1
    else:
        # A stated PD falls with wear by as much as a worked-out one would.
        pd = max(0, armor.pd - (isqrt(new_dr) - isqrt(whole_dr)))
    dr = whole_dr
    if armor.material == Material.CHAIN:
        if not (padded or is_ready_made):
            dr //= 4
        if impaling:
            dr //= 2
            pd //= 3
    return Protection(whole_dr, dr, pd)


class SuitResistance:
    """The protection of one suit, slot by slot."""

    def __init__(self, equipment: GurpsEquipment, wear: ArmorWear) -> None:
        self._equipment = equipment
        self._wear = wear
        self.shield = self._of_gear(Role.SHIELD)
        self.wards = self._of_gear(Role.WARD)
        self.natural = self._of_gear(Role.NATURAL)
        self._known: dict[Hashable, Resistance] = {}

    def _of_gear(self, role: Role) -> Resistance:
        pieces = self._equipment.gear[role]
        dr = sum(self._equipment.figure(piece, "dr") for piece in pieces)
        pd = sum(self._equipment.figure(piece, "pd") for piece in pieces)
        return Resistance(dr, pd)

    def _stacked(self, state: State, slot: str, impaling: bool, past_halves: bool) -> list[StackedPart]:
        """Returns a slot's parts with what each gives, outermost first. `past_halves` leaves the half pieces out."""
        stack = self._wear.stack(state, slot)
        if past_halves:
            stack = [worn for worn in stack if not is_half(self._equipment.armor(worn.part.piece), slot)]
        stacked_parts = []
        # The stack is walked from the skin outward, since padding counts for all that lies over it.
        padded = False
        for worn in reversed(stack):
            piece = worn.part.piece
            armor = self._equipment.armor(piece)
            gives = protection(
                armor,
                slot,
                worn.stage,
                impaling=impaling,
                padded=padded,
                is_ready_made=piece.ready_made,
            )
            stacked_parts.append(StackedPart(worn, gives, padded))
            padded = padded or armor.material == Material.UNDERLAYER or piece.armor.look == Look.CLOTH
        return stacked_parts[::-1]

    def protecting(self, state: State, slot: str, impaling: bool = False) -> list[StackedPart]:
        """Returns the slot's parts that have any DR, outermost first."""
        stacked_parts = self._stacked(state, slot, impaling, past_halves=False)
        return [stacked for stacked in stacked_parts if stacked.gives.whole_dr]

    def of_armor(self, state: State, slot: str, impaling: bool, past_halves: bool = False) -> Resistance:
        """Returns what the armor alone puts up.

        With `past_halves`, the blow lands where a half helm or a breastplate leaves a gap: on the face or the back.
        """
        key = (self._wear.stack_key(state, slot), slot, impaling, past_halves)
        if key not in self._known:
            stacked_parts = self._stacked(state, slot, impaling, past_halves)
            self._known[key] = Resistance(
                dr=sum(stacked.gives.dr for stacked in stacked_parts),
                pd=next((stacked.gives.pd for stacked in stacked_parts if stacked.gives.whole_dr), 0),
                stops=tuple(Stop(stacked.worn.part, stacked.gives.dr) for stacked in stacked_parts),
            )
        return self._known[key]

    def with_gear(self, armor: Resistance, *, from_front: bool = True) -> Resistance:
        """Adds the wards, natural armor and shield to what the armor puts up."""
        return Resistance(armor.dr + self.wards.dr + self.natural.dr, armor.pd + self.gear_pd(from_front))

    def gear_pd(self, from_front: bool) -> int:
        all_round = self.wards.pd + self.natural.pd
        return all_round + self.shield.pd if from_front else all_round

    def explain_dr(self, state: State, slot: str, impaling: bool) -> list[str]:
        lines = [self._dr_line(stacked, impaling) for stacked in self.protecting(state, slot, impaling)]
        return lines + self.gear_lines("dr")

    def explain_pd(self, state: State, slot: str, impaling: bool) -> list[str]:
        outermost = self.protecting(state, slot, impaling)[:1]
        return [self._pd_line(stacked, impaling) for stacked in outermost] + self.gear_lines("pd")

    def gear_lines(self, *keys: str) -> list[str]:
        """Says what each piece of other gear adds to those figures."""
        lines = []
        for role, pieces in self._equipment.gear.items():
            for piece in pieces:
                values = {key: self._equipment.figure(piece, key) for key in keys}
                added = [f"{key.upper()} +{value}" for key, value in values.items() if value]
                if added:
                    direction = " from the front" if role is Role.SHIELD else ""
                    lines.append(f"{piece.name}: {', '.join(added)}{direction}")
        return lines

    def _dr_line(self, stacked: StackedPart, impaling: bool) -> str:
        piece = stacked.worn.part.piece
        stage = stacked.worn.stage
        armor = self._equipment.armor(piece)
        terms = []
        if stacked.worn.part.slot == "head" and not piece.ready_made:
            terms.append("× 2 on the head")
        if stage.times != 1:
            terms.append(f"× {fraction_text(stage.times)} for wear")
        if stage.rating:
            terms.append(f"− {show(-stage.rating)} for wear")
        if armor.material == Material.CHAIN:
            if not (stacked.padded or piece.ready_made):
                terms.append("× ¼ with no underlayer")
            if impaling:
                terms.append("× ½ against impaling")
        line = f"{piece.name}: DR {armor.dr}"
        return f"{line} {' '.join(terms)} = {stacked.gives.dr}" if terms else line

    def _pd_line(self, stacked: StackedPart, impaling: bool) -> str:
        piece = stacked.worn.part.piece
        slot = stacked.worn.part.slot
        armor = self._equipment.armor(piece)
        whole_dr = stacked.gives.whole_dr
        pd = stacked.gives.pd
        if armor.pd is not None:
            line = f"{piece.name}: PD {armor.pd} as stated"
            return line if pd == armor.pd else f"{line}, {pd} here"
        terms = [f"√{whole_dr} rounds down to {isqrt(whole_dr)}"]
        if armor.material == Material.PLATE:
            terms.append("+ 1 for plate")
        if slot in BONUS_SLOTS:
            terms.append(f"+ 1 on the {slot}")
        if armor.material == Material.CHAIN and impaling:
            terms.append("then ⅓ against impaling")
        return f"{piece.name}: {', '.join(terms)} = {pd}"
