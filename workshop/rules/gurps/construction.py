"""The area, weight, cost and protection of a piece that is built to its wearer."""

from math import isqrt
from typing import NamedTuple

from workshop.base.numbers import Number
from workshop.model.body import Slot
from workshop.rules.api.results import WearStage
from workshop.rules.gurps.figures import Armor, Grade, Material

# Pounds per square foot and point of DR, and dollars per pound, for each grade.
_TABLE = {
    Material.PLATE: ((1.2, 20), (1.0, 30), (0.8, 50), (0.6, 100)),
    Material.CHAIN: ((0.9, 5), (0.75, 10), (0.6, 30), (0.45, 75)),
    Material.FLEXIBLE: ((0.64, 10),) * 4,
    Material.UNDERLAYER: ((0.13, 5),) * 4,
}
_GRADES = tuple(Grade)
_VOLUME_PER_SHARE = 1.7
"""A human's slots add up to this many cubic feet for each 100 lb."""
BONUS_SLOTS = ("head", "torso")


class Build(NamedTuple):
    """What goes into one slot's piece."""

    area: float
    factor: float
    price: float
    """Per pound."""
    weight: float
    cost: float


class Protection(NamedTuple):
    """What one piece gives."""

    whole_dr: int
    """The DR before chain's reductions. PD follows this."""
    dr: int
    pd: int


def is_half(armor: Armor, slot: str) -> bool:
    return armor.half and slot in BONUS_SLOTS


def _rates(armor: Armor) -> tuple[float, float]:
    usual_factor, usual_price = _TABLE[armor.material][_GRADES.index(armor.grade)]
    price = usual_price if armor.price_per_lb is None else armor.price_per_lb
    return float(armor.weight_factor or usual_factor), float(price)


def build(armor: Armor, slot: Slot, body_weight: Number) -> Build:
    """Builds a piece for one slot of a body of that weight."""
    volume = float(body_weight) / 100 * float(slot.volume or _VOLUME_PER_SHARE * slot.share)
    area = slot.parts * 6 * volume ** (2 / 3) / (2 if is_half(armor, slot.name) else 1)
    factor, price = _rates(armor)
    weight = area * factor * (1 if armor.material == Material.UNDERLAYER else armor.dr or 0)
    cost = weight * price if armor.cost is None else float(armor.cost * slot.share)
    return Build(area, factor, price, weight, cost * float(armor.decoration))


def ready_made(armor: Armor, weight: Number, portion: Number) -> Build:
    """Returns a portion of an item whose weight stands as given. Without a cost of its own it is priced by weight."""
    price = _rates(armor)[1]
    cost = weight * price if armor.cost is None else armor.cost
    return Build(0, 0, price, float(weight * portion), float(cost * portion * armor.decoration))


def protection(
    armor: Armor, slot: str, stage: WearStage, *, impaling: bool, padded: bool, is_ready_made: bool = False
) -> Protection:
    """Returns what a piece gives on a slot. A ready-made item's DR is neither doubled nor cut for lack of padding."""
    doubled = slot == "head" and not is_ready_made
    new_dr = (armor.dr or 0) * (2 if doubled else 1)
    dr = whole_dr = new_dr // (stage + 1)
    if armor.pd is None:
        pd = isqrt(dr) + (armor.material == Material.PLATE) + (slot in BONUS_SLOTS)
    else:
        # A stated PD falls with wear by as much as a worked-out one would.
        pd = max(0, armor.pd - (isqrt(new_dr) - isqrt(dr)))
    if armor.material == Material.CHAIN:
        dr //= (1 if padded or is_ready_made else 4) * (2 if impaling else 1)
        pd //= 3 if impaling else 1
    return Protection(whole_dr, dr, pd)
