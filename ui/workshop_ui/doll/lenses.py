"""Ways to recolour the doll. Each also gives a figure to read, so colour is never alone."""

from collections.abc import Callable
from typing import NamedTuple

from workshop.base import units
from workshop.base.numbers import percent
from workshop.model.piece import Piece
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State

_WEAK_TO_STRONG = ("#c4544a", "#d3823f", "#d4b650", "#8fb35c", "#4f9f7c")
_LIGHT_TO_HEAVY = ("#dbe6ee", "#a9c6df", "#769fcb", "#5272b0", "#463f8a")


class Lens(NamedTuple):
    """Its functions take a piece and one of its slots."""

    tint: Callable[[Piece, str], str] | None = None
    text: Callable[[Piece, str], str] | None = None
    """What stands beside the piece's name."""
    key: tuple[str, tuple[str, ...], str] | None = None
    """The legend: a label, the colours from low to high, and a label."""


def _shade(scale: tuple[str, ...], share: float) -> str:
    return scale[min(len(scale) - 1, int(share * len(scale)))]


def _materials(rated: RatedSuit, state: State) -> Lens:
    return Lens()


def _protection(rated: RatedSuit, state: State) -> Lens:
    stat = rated.system.slot_stats[0]
    values = {slot: rated.slot(state, slot)[stat.key] for slot in rated.stacks}
    best = max(values.values())
    key = (f"{stat.label} 0", _WEAK_TO_STRONG, stat.show(best))
    return Lens(lambda piece, slot: _shade(_WEAK_TO_STRONG, values[slot] / (best or 1)), None, key)


def _condition(rated: RatedSuit, state: State) -> Lens:
    return Lens(
        lambda piece, slot: _shade(_WEAK_TO_STRONG, rated.condition(state, piece, slot).left),
        lambda piece, slot: percent(rated.condition(state, piece, slot).left),
        ("0%", _WEAK_TO_STRONG, "100%"),
    )


def _weight(rated: RatedSuit, state: State) -> Lens:
    heaviest = max((rated.piece_weight(part.piece) for part in rated.parts), default=0)
    return Lens(
        lambda piece, slot: _shade(_LIGHT_TO_HEAVY, float(rated.piece_weight(piece) / (heaviest or 1))),
        lambda piece, slot: units.weight(rated.piece_weight(piece)),
        ("0", _LIGHT_TO_HEAVY, f"{units.weight(heaviest)} new"),
    )


LENSES = {"Materials": _materials, "Protection": _protection, "Condition": _condition, "Weight": _weight}
