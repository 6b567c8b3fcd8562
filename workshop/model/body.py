"""The slots of the body, and the share of it that each covers."""

from collections.abc import Iterable
from fractions import Fraction

from workshop.base.errors import unknown

SHARES = {
    "head": Fraction(10, 100),
    "torso": Fraction(40, 100),
    "left_arm": Fraction(10, 100),
    "right_arm": Fraction(10, 100),
    "left_leg": Fraction(15, 100),
    "right_leg": Fraction(15, 100),
    "hands": Fraction(0),
    "feet": Fraction(0),
}
SLOTS = tuple(SHARES)
MAIN_SLOTS = tuple(slot for slot, share in SHARES.items() if share)
SHORTHAND = {"all": SLOTS, "arms": ("left_arm", "right_arm"), "legs": ("left_leg", "right_leg")}


def slot_label(slot: str) -> str:
    return slot.replace("_", " ").capitalize()


def mirrored(slot: str) -> tuple[str, ...]:
    """The slot, and its twin if it is a limb."""
    return next((SHORTHAND[pair] for pair in ("arms", "legs") if slot in SHORTHAND[pair]), (slot,))


def expand(names: Iterable[str]) -> list[str]:
    slots: list[str] = []
    for name in names:
        key = name.strip().lower().replace(" ", "_")
        if key not in SHARES and key not in SHORTHAND:
            raise unknown("slot", name, [*SLOTS, *SHORTHAND])
        slots += SHORTHAND.get(key, (key,))
    return list(dict.fromkeys(slots))


def abbreviate(slots: Iterable[str]) -> list[str]:
    """The inverse of `expand`."""
    chosen = set(slots)
    names = {slot: slot for slot in SLOTS if slot in chosen}
    for name, group in reversed(SHORTHAND.items()):
        if chosen.issuperset(group):
            names.update(dict.fromkeys(group, name))
    return list(dict.fromkeys(names.values()))


def describe(slots: Iterable[str]) -> str:
    chosen = set(slots)
    if chosen.issuperset(MAIN_SLOTS):
        return "whole body"
    return ", ".join(name.replace("_", " ") for name in abbreviate(chosen))
