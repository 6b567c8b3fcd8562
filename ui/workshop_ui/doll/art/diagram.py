"""The figure of a body that has no art: a labelled plate for each slot, with the limbs at the sides."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QSizeF

from workshop_ui.doll.art.anatomy import Anatomy, Place, Region

_HEIGHT, _MARGIN, _GAP = 480, 28, 14
_SIDE = 66
"""The room for a weapon or a shield."""
_TRUNK, _LIMB = 132, 104
_TALLEST = 150
_MOST_IN_A_COLUMN = 8


class Plate(NamedTuple):
    slot: str
    label: str
    share: float
    limb: bool


@lru_cache(maxsize=16)
def diagram(plates: tuple[Plate, ...]) -> Anatomy:
    """Each plate's height follows its share. The wearer faces us, so its right limbs are on our left."""
    trunk = [plate for plate in plates if not plate.limb]
    left, right = _sides([plate for plate in plates if plate.limb])
    columns = [(part, _LIMB) for part in _split(left)]
    columns += [(part, _TRUNK if len(trunk) <= _MOST_IN_A_COLUMN else _LIMB) for part in _split(trunk)]
    columns += [(part, _LIMB) for part in _split(right)]
    places: dict[str, Place] = {}
    struts, x = [], float(_SIDE)
    middle = _MARGIN + _HEIGHT / 2
    for column, width in columns:
        heights = _heights(column)
        y = middle - (sum(heights) + _GAP * (len(column) - 1)) / 2
        centres = []
        for plate, height in zip(column, heights, strict=True):
            centres.append((x + width / 2, y + height / 2))
            places[plate.slot] = Place(_region(plate.limb, width / 2, height / 2), centres[-1])
            y += height + _GAP
        struts.append(_bar(x + width / 2 - 7, centres[0][1], x + width / 2 + 7, centres[-1][1]))
        x += width + _GAP
    full_width = x - _GAP + _SIDE
    struts.append(_bar(_SIDE + _LIMB / 2, middle - 7, full_width - _SIDE - _LIMB / 2, middle + 7))
    order: list[tuple[Place, bool] | str] = [(Place(Region("struts", "\n".join(struts))), False)]
    order += [(place, armored) for armored in (False, True) for place in places.values()]
    order += [(Place(Region("label", label=plate.label), places[plate.slot].root), False) for plate in plates]
    across = sorted(places, key=lambda slot: places[slot].root)
    halves = (across[: len(across) // 2], across[len(across) // 2 :])
    first, second = (tuple(sorted(half, key=lambda slot: places[slot].root[1])) for half in halves)
    roots = {"weapon": (_SIDE - 20, middle + 10), "shield": (full_width - 40, middle)}
    slots = {slot: (place,) for slot, place in places.items()}
    return Anatomy(
        QSizeF(full_width, _HEIGHT + 2 * _MARGIN), (*order, "weapon", "shield"), slots, (first, second), roots
    )


def _sides(limbs: Sequence[Plate]) -> tuple[list[Plate], list[Plate]]:
    """Splits limbs into those on our left and right. One whose name gives no side goes where there are fewer."""
    left, right = ([limb for limb in limbs if side in limb.slot] for side in ("right", "left"))
    right = [limb for limb in right if limb not in left]
    for limb in limbs:
        if limb not in left + right:
            min(left, right, key=len).append(limb)
    return left, right


def _split(plates: Sequence[Plate]) -> list[Sequence[Plate]]:
    count = math.ceil(len(plates) / _MOST_IN_A_COLUMN)
    return [plates[index * len(plates) // count : (index + 1) * len(plates) // count] for index in range(count)]


def _heights(column: Sequence[Plate]) -> list[float]:
    wanted = [min(_TALLEST, 52 + 260 * plate.share) for plate in column]
    squeeze = min(1, (_HEIGHT - _GAP * (len(column) - 1)) / sum(wanted))
    return [height * squeeze for height in wanted]


def _bar(left: float, top: float, right: float, bottom: float) -> str:
    return f"lining M {left} {top} L {right} {top} {right} {bottom} {left} {bottom} Z"


@lru_cache(maxsize=128)
def _region(limb: bool, x: float, y: float) -> Region:
    """A rounded plate that reaches (x, y) from its centre. A limb is rounder."""
    r = min(y, 30 if limb else 14)
    shape = f"M 0 {-y} L {x - r} {-y} Q {x} {-y} {x} {r - y} L {x} {y - r} Q {x} {y} {x - r} {y} L 0 {y} |"
    armor = f"panel {shape}\nedge {shape}"
    return Region("plate", f"blank {shape}", armor, anchor=(0, 14 + (y - 14) / 2), spread=(0, 7), level=True)
