"""What a line of a stat block can state."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workshop.model.items import Role

Span = tuple[int, int]
"""Start and end in the text."""


class StatedFigure(NamedTuple):
    """One stated number or roll, such as the hit points or a bonus."""

    key: str
    text: str
    span: Span
    is_sure: bool = True
    """False for a mention in running text, which gives way to a labelled figure."""


@dataclass
class StatedGear:
    """Armor, a shield, a hide, a ward or a weapon, with the figures that are stated for it."""

    role: Role
    name: str
    span: Span
    is_listed: bool = False
    """Whether the text says that the creature has it. Otherwise it counts only if figures are stated."""
    is_alternative: bool = False
    """Whether it follows an "or", or is only for some occasions."""
    figures: dict[str, StatedFigure] = field(default_factory=dict)
    places: list[str] = field(default_factory=list)
    """Phrases that may name what it covers."""
    doubtful_sdc: StatedFigure | None = None
    """An S.D.C. that follows it, but may as well be the body's."""


Statement = StatedFigure | StatedGear
