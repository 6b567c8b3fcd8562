"""Paints the figure as plain paths, with no clipping, for PDF and SVG."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from workshop_ui.doll.art import wear
from workshop_ui.doll.art.anatomy import Place, figure_transform, frame
from workshop_ui.doll.art.outfit import Cut, Outfit, layers, marks
from workshop_ui.doll.art.shapes import Mark, drawing
from workshop_ui.doll.art.styles import GHOST_OPACITY, Palette, ghost_pen, is_line, is_solid, soil, style
from workshop_ui.doll.art.weave import trimmed, woven

# In painting order: the smallclothes cover the hips, and the chest covers the neck.
BODY = (
    *(Place(region, side) for region in ("leg", "foot", "arm", "hand") for side in (-1, 1)),
    Place("torso"),
    Place("head"),
)


def paint_figure(painter: QPainter, rect: QRectF, outfit: Outfit, *, ink: bool = False) -> None:
    """With `ink`, in white fills and dark lines only."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setTransform(figure_transform(rect), True)
    _paint_body(painter, ink)
    figure, opacity = painter.transform(), painter.opacity()
    for place, cut, worn in layers(outfit):
        painter.setTransform(frame(place) * figure)
        piece = _worn_marks(place, cut, worn.stage, ink) if worn.stage else _new_marks(cut, ink)
        if worn.ghost and ink:
            piece = tuple(mark for mark in piece if is_line(mark.kind))
        painter.setOpacity(opacity * GHOST_OPACITY if worn.ghost and not ink else opacity)
        paint_marks(painter, piece, Palette.of(worn, ink=ink))
        if worn.stage and not ink:
            painter.fillPath(_remnant(place, cut, worn.stage), soil(worn))
        painter.setOpacity(opacity)
        if worn.ghost:
            paint_ghost_outline(painter, cut, ink)
    painter.restore()


def _paint_body(painter: QPainter, ink: bool) -> None:
    figure = painter.transform()
    for place in BODY:
        painter.setTransform(frame(place) * figure)
        paint_marks(painter, drawing("body", place.region, "marks"), Palette(ink=ink))
    painter.setTransform(figure)


def paint_marks(painter: QPainter, piece: Iterable[Mark], palette: Palette) -> None:
    for mark in piece:
        if tools := style(mark.kind, palette):
            painter.setBrush(tools[0])
            painter.setPen(tools[1])
            painter.drawPath(mark.path)


def paint_ghost_outline(painter: QPainter, cut: Cut, ink: bool = False) -> None:
    painter.strokePath(_silhouette(cut), ghost_pen(ink))


@lru_cache(maxsize=256)
def _silhouette(cut: Cut) -> QPainterPath:
    path = QPainterPath()
    for mark in marks(cut):
        if is_solid(mark.kind):
            path = path.united(mark.path)
    path.setFillRule(Qt.FillRule.OddEvenFill)
    return path


@lru_cache(maxsize=256)
def _new_marks(cut: Cut, ink: bool) -> tuple[Mark, ...]:
    return tuple(drawn for mark in marks(cut) for drawn in _remains(mark, cut.look, None, ink))


@lru_cache(maxsize=512)
def _worn_marks(place: Place, cut: Cut, stage: int, ink: bool) -> tuple[Mark, ...]:
    lost = wear.losses(place, stage, cut.over)
    if lost.isEmpty():
        piece = _new_marks(cut, ink)
    else:
        piece = tuple(drawn for mark in marks(cut) for drawn in _remains(mark, cut.look, lost, ink))
    remnant = _remnant(place, cut, stage)
    return piece + tuple(
        Mark(scar.kind, trimmed(scar.path, remnant.contains) if is_line(scar.kind) else scar.path & remnant)
        for scar in wear.scars(place, stage)
        if style(scar.kind, Palette(ink=ink))
    )


@lru_cache(maxsize=512)
def _remnant(place: Place, cut: Cut, stage: int) -> QPainterPath:
    return _silhouette(cut) - wear.losses(place, stage, cut.over)


def _remains(mark: Mark, look: str, lost: QPainterPath | None, ink: bool) -> Iterator[Mark]:
    """What is left of a mark, and then the weave upon it."""
    if not style(mark.kind, Palette(look, ink=ink)):
        return
    path = mark.path
    if lost is not None and lost.intersects(path):
        path = trimmed(path, lambda point: not lost.contains(point)) if is_line(mark.kind) else path - lost
    if not path.isEmpty():
        yield Mark(mark.kind, path)
        if mark.kind == "main":
            yield from woven(look, path, ink)
