"""Paints the figure on screen from one cached picture per piece."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import inf
from time import perf_counter

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workshop_ui.doll.art import wear
from workshop_ui.doll.art.anatomy import SIZE, Place, figure_transform, frame
from workshop_ui.doll.art.outfit import Cut, Outfit, Worn, layers, marks
from workshop_ui.doll.art.shapes import Mark, drawing
from workshop_ui.doll.art.styles import GHOST_OPACITY, OUTLINE, Palette, is_solid, pen, soil, style
from workshop_ui.doll.art.vector import BODY, paint_ghost_outline, paint_marks
from workshop_ui.doll.art.weave import tile

BUDGET = 12_000_000
_MODE = QPainter.CompositionMode


@dataclass(frozen=True)
class _Sprite:
    image: QImage
    corner: QPoint
    """In pixels from the top of the figure's centre line, so that mirroring is exact."""

    def mirrored(self) -> "_Sprite":
        left = -self.corner.x() - self.image.width()
        return _Sprite(self.image.mirrored(True, False), QPoint(left, self.corner.y()))


class FigureCache:
    """Gives the picture that `paint_figure` gives, fast enough to follow the mouse."""

    def __init__(self) -> None:
        self._sprites: OrderedDict[Hashable, _Sprite] = OrderedDict()
        self._last: tuple[float, list[_Sprite]] = (0, [])
        self.size_in_bytes = 0

    def paint(self, painter: QPainter, rect: QRectF, outfit: Outfit, patience: float = inf) -> bool:
        """If new pieces take more than `patience` seconds, paints the figure before and gives False: call again."""
        to_device = painter.deviceTransform()
        to_pixels = figure_transform(rect) * to_device
        scale = round(to_pixels.m11(), 4)
        if scale <= 0:
            return True
        deadline = perf_counter() + (patience if scale == self._last[0] else inf)
        sprites = [self._bare(place, scale) for place in BODY]
        for place, cut, worn in layers(outfit):
            known = self.size_in_bytes
            sprites.append(self._piece(place, cut, worn, scale))
            if self.size_in_bytes != known and perf_counter() > deadline:
                break
        else:
            self._last = scale, sprites
        origin = to_pixels.map(QPointF(SIZE.width() / 2, 0)).toPoint()
        painter.save()
        # Whole device pixels, so that nothing is resampled.
        painter.setTransform(to_device.inverted()[0], True)
        painter.translate(origin)
        for sprite in self._last[1]:
            painter.drawImage(sprite.corner, sprite.image)
        painter.restore()
        return self._last[1] is sprites

    def _bare(self, place: Place, scale: float) -> _Sprite:
        def draw() -> _Sprite:
            if place.side < 0:
                return self._bare(Place(place.region), scale).mirrored()
            return _drawn(place, drawing("body", place.region, "marks"), Palette(), scale)

        return self._kept((place, scale), draw)

    def _piece(self, place: Place, cut: Cut, worn: Worn, scale: float) -> _Sprite:
        def draw() -> _Sprite:
            if worn.ghost:
                return _ghosted(self._piece(place, cut, replace(worn, ghost=False), scale), place, cut, scale)
            if worn.stage:
                new = self._piece(place, cut, replace(worn, stage=0), scale)
                return _damaged(new, place, cut, worn, scale)
            if place.side < 0:
                return self._piece(Place(place.region), cut, worn, scale).mirrored()
            return _drawn(place, marks(cut), Palette.of(worn), scale)

        return self._kept((place, cut, worn, scale), draw)

    def _kept(self, key: Hashable, draw: Callable[[], _Sprite]) -> _Sprite:
        if sprite := self._sprites.get(key):
            self._sprites.move_to_end(key)
            return sprite
        sprite = self._sprites[key] = draw()
        self.size_in_bytes += sprite.image.sizeInBytes()
        while self.size_in_bytes > BUDGET:
            self.size_in_bytes -= self._sprites.popitem(last=False)[1].image.sizeInBytes()
        return sprite


def _to_pixels(place: Place, scale: float) -> QTransform:
    return frame(place) * QTransform(scale, 0, 0, scale, -scale * SIZE.width() / 2, 0)


@contextmanager
def _painting(sprite: _Sprite, place: Place, scale: float) -> Iterator[QPainter]:
    with QPainter(sprite.image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(-sprite.corner)
        painter.setTransform(_to_pixels(place, scale), True)
        yield painter


def _drawn(place: Place, piece: tuple[Mark, ...], palette: Palette, scale: float) -> _Sprite:
    to_pixels = _to_pixels(place, scale)
    bounds = QRectF()
    for mark in piece:
        if is_solid(mark.kind):
            bounds |= to_pixels.map(mark.path).boundingRect()
    margin = 2 * scale + 1
    box = bounds.adjusted(-margin, -margin, margin, margin).toAlignedRect()
    sprite = _Sprite(QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied), box.topLeft())
    sprite.image.fill(Qt.GlobalColor.transparent)
    with _painting(sprite, place, scale) as painter:
        for mark in piece:
            if mark.kind == "main" and (tools := style(mark.kind, palette)):
                painter.fillPath(mark.path, tools[0])
                painter.fillPath(mark.path, tile(palette.look, scale))
                painter.strokePath(mark.path, tools[1])
            else:
                paint_marks(painter, (mark,), palette)
    return sprite


def _damaged(new: _Sprite, place: Place, cut: Cut, worn: Worn, scale: float) -> _Sprite:
    sprite = _Sprite(new.image.copy(), new.corner)
    lost = wear.losses(place, worn.stage, cut.over)
    with _painting(sprite, place, scale) as painter:
        painter.setCompositionMode(_MODE.CompositionMode_DestinationOut)
        painter.fillPath(lost, Qt.GlobalColor.black)
        painter.setCompositionMode(_MODE.CompositionMode_SourceAtop)
        paint_marks(painter, wear.scars(place, worn.stage), Palette())
        painter.strokePath(lost, pen(OUTLINE, 2.4))
        painter.resetTransform()
        painter.fillRect(sprite.image.rect(), soil(worn))
    return sprite


def _ghosted(solid: _Sprite, place: Place, cut: Cut, scale: float) -> _Sprite:
    sprite = _Sprite(solid.image.copy(), solid.corner)
    with QPainter(sprite.image) as painter:
        painter.setCompositionMode(_MODE.CompositionMode_DestinationIn)
        painter.fillRect(sprite.image.rect(), QColor.fromRgbF(0, 0, 0, GHOST_OPACITY))
    with _painting(sprite, place, scale) as painter:
        paint_ghost_outline(painter, cut)
    return sprite
