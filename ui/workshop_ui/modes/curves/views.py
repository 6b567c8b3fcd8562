"""The views of Curves mode."""

from enum import StrEnum


class CurveView(StrEnum):
    """In the order of their tabs."""

    WEAR = "Wear"
    AGAINST = "Against what"
    TIME = "Over time"
    COMPARE = "Compare"


PURPOSES = {
    CurveView.WEAR: "Protection and weight from new to wrecked",
    CurveView.AGAINST: "What the armor stops of weak and strong blows",
    CurveView.TIME: "The likely figures after each attack, with the logged hits",
    CurveView.COMPARE: "Figures and odds side by side",
}
FULL_SCREEN = "Full screen"
