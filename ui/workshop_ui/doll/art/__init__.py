"""The armored figure: how it is drawn, and where its slots are."""

from workshop_ui.doll.art.anatomy import SIZE, figure_transform, slot_anchor, slot_at, slot_outline
from workshop_ui.doll.art.cache import FigureCache
from workshop_ui.doll.art.outfit import Outfit, Worn
from workshop_ui.doll.art.vector import paint_figure

__all__ = [
    "SIZE",
    "FigureCache",
    "Outfit",
    "Worn",
    "figure_transform",
    "paint_figure",
    "slot_anchor",
    "slot_at",
    "slot_outline",
]
