"""The area, weight and cost of a piece that is built to its wearer."""

from typing import NamedTuple

from workshop.base.frozen import Figures
from workshop.base.numbers import Number
from workshop.model.body import SHARES

UNDERLAYER = "underlayer"
GRADES = ("cheap", "standard", "expensive", "advanced")
# Pounds per square foot and point of DR, and dollars per pound; by grade.
_TABLE = {
    "plate": ((1.2, 20), (1.0, 30), (0.8, 50), (0.6, 100)),
    "chain": ((0.9, 5), (0.75, 10), (0.6, 30), (0.45, 75)),
    "flexible": ((0.64, 10),) * 4,
    UNDERLAYER: ((0.13, 5),) * 4,
}
MATERIALS = tuple(_TABLE)
# Of the torso's volume, and how many such parts the slot has.
_PARTS = {
    "head": (0.2, 1),
    "torso": (1.0, 1),
    "left_arm": (0.1, 1),
    "right_arm": (0.1, 1),
    "left_leg": (0.15, 1),
    "right_leg": (0.15, 1),
    "hands": (0.01, 2),
    "feet": (0.03, 2),
}


class Build(NamedTuple):
    area: float
    factor: float
    price: float
    weight: float
    cost: float


def is_half(figures: Figures, slot: str) -> bool:
    return figures["half"] and slot in ("head", "torso")


def build(figures: Figures, slot: str, body_weight: Number) -> Build:
    share, parts = _PARTS[slot]
    area = parts * 6 * (float(body_weight) / 100 * share) ** (2 / 3) / (2 if is_half(figures, slot) else 1)
    usual_factor, usual_price = _TABLE[figures["material"]][GRADES.index(figures["grade"])]
    factor = float(figures["weight_factor"] or usual_factor)
    price = float(usual_price if figures["price_per_lb"] is None else figures["price_per_lb"])
    weight = area * factor * (1 if figures["material"] == UNDERLAYER else figures["dr"])
    cost = weight * price if figures["cost"] is None else float(figures["cost"] * SHARES[slot])
    return Build(area, factor, price, weight, cost * float(figures["decoration"]))
