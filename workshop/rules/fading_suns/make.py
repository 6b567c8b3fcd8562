"""An item's make: its quality, shared between durability and tolerance."""

from workshop.base.errors import UserError
from workshop.base.frozen import Figures

FREE = "any"
QUALITIES = {"premium": 3, "master": 2, "superior": 1, "standard": 0, "poor": -1, "unreliable": -2, "primitive": -3}


def durability(figures: Figures) -> int:
    return int(10 * figures["dice"] + 20 * figures["durability_steps"])


def tolerance(figures: Figures) -> int:
    return int(figures["dice"] + figures["tolerance_steps"])


def check(figures: Figures) -> None:
    if durability(figures) < 1:
        raise UserError(f"durability_steps would leave a durability of {durability(figures)}; the least is 1")
    if tolerance(figures) < 0:
        raise UserError(f"tolerance_steps would leave a tolerance of {tolerance(figures)}; the least is 0")
    quality, steps = figures["quality"], figures["durability_steps"] + figures["tolerance_steps"]
    if QUALITIES.get(quality, steps) != steps:
        raise UserError(
            f"quality {quality} has {QUALITIES[quality]} steps, but durability_steps and tolerance_steps "
            f"add up to {steps}"
        )


def rebalanced(figures: Figures, changed: str) -> Figures:
    """Under a named quality, what one side gains the other gives up."""
    steps = QUALITIES.get(figures.get("quality", FREE))
    if steps is None:
        return figures
    if changed == "tolerance_steps":
        for_durability = steps - figures.get("tolerance_steps", 0)
    elif changed == "quality":
        for_durability = max(steps, -((10 * figures["dice"] - 1) // 20))
    else:
        for_durability = figures.get("durability_steps", 0)
    return figures.updated({"durability_steps": for_durability, "tolerance_steps": steps - for_durability})
