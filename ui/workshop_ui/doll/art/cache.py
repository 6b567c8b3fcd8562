"""Paints the figure on screen from one cached picture for each part."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import ceil, inf
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workshop_ui.doll.art import wear
from workshop_ui.doll.art.aura import paint_auras
from workshop_ui.doll.art.parts import DollPart, DrawnWard, Figure, marks, parts_of
from workshop_ui.doll.art.shapes import MIRROR
from workshop_ui.doll.art.styles import GHOST_OPACITY, OUTLINE, WOVEN, Palette, is_solid, pen, style
from workshop_ui.doll.art.vector import paint_ghost_outline, paint_marks, torn_away
from workshop_ui.doll.art.weave import tile

BUDGET = 16_000_000
_AURA_STEPS = 10
_MODE = QPainter.CompositionMode


class _Sprite(NamedTuple):
    image: QImage
    corner: QPoint
    """In pixels from the part's root, so that mirroring is exact."""

    @classmethod
    def blank(cls, bounds: QRectF) -> "_Sprite":
        box = bounds.toAlignedRect()
        image = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        return cls(image, box.topLeft())

    def mirrored(self) -> "_Sprite":
        return _Sprite(self.image.transformed(MIRROR), QPoint(-self.corner.x() - self.image.width(), self.corner.y()))

    @contextmanager
    def painting(self, to_pixels: QTransform) -> Iterator[QPainter]:
        with QPainter(self.image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(-self.corner)
            painter.setTransform(to_pixels, True)
            yield painter


class FigureCache:
    """Gives the picture that `paint_figure` gives, fast enough to follow the mouse."""

    def __init__(self) -> None:
        self._sprites: OrderedDict[Hashable, _Sprite] = OrderedDict()
        self._last: tuple[object, list[tuple[tuple[float, float], _Sprite]]] = (None, [])
        self.size_in_bytes = 0

    def paint(self, painter: QPainter, rect: QRectF, figure: Figure, patience: float = inf) -> bool:
        """If new parts take more than `patience` seconds, paints the figure before and gives False: call again."""
        to_device = painter.deviceTransform()
        to_pixels = figure.anatomy.fitted_into(rect) * to_device
        scale = round(to_pixels.m11(), 4)
        if scale <= 0:
            return True
        view = (figure.anatomy, scale)
        deadline = perf_counter() + (patience if view == self._last[0] else inf)
        sprites = [((0.0, 0.0), self._aura(figure, scale))] if figure.wards else []
        progressed = False
        for part in parts_of(figure):
            if _key(part, scale) not in self._sprites:
                if progressed and perf_counter() > deadline:
                    break
                progressed = True
            sprites.append((part.place.root, self._part(part, scale)))
        else:
            self._last = view, sprites
        painter.save()
        # Whole device pixels, so that nothing is resampled.
        painter.setTransform(to_device.inverted()[0], True)
        for root, sprite in self._last[1]:
            painter.drawImage(to_pixels.map(QPointF(*root)).toPoint() + sprite.corner, sprite.image)
        painter.restore()
        return self._last[1] is sprites

    def _aura(self, figure: Figure, scale: float) -> _Sprite:
        wards = tuple(DrawnWard(ceil(ward.left * _AURA_STEPS) / _AURA_STEPS, ward.colour) for ward in figure.wards)

        def draw() -> _Sprite:
            to_pixels = QTransform.fromScale(scale, scale)
            sprite = _Sprite.blank(to_pixels.mapRect(QRectF(QPointF(), figure.anatomy.size).adjusted(-9, -9, 9, 9)))
            with sprite.painting(to_pixels) as painter:
                paint_auras(painter, figure.anatomy, wards)
            return sprite

        return self._kept((figure.anatomy, wards, scale), draw)

    def _part(self, part: DollPart, scale: float) -> _Sprite:
        def draw() -> _Sprite:
            place, cut, layer = part
            if layer.ghost:
                return _ghosted(self._part(DollPart(place, cut, layer._replace(ghost=False)), scale), part, scale)
            if layer.stage:
                return _damaged(self._part(DollPart(place, cut, layer._replace(stage=0)), scale), part, scale)
            if place.side < 0:
                return self._part(DollPart(place._replace(side=1), cut, layer), scale).mirrored()
            return _drawn(part, scale)

        return self._kept(_key(part, scale), draw)

    def _kept(self, key: Hashable, draw: Callable[[], _Sprite]) -> _Sprite:
        if sprite := self._sprites.get(key):
            self._sprites.move_to_end(key)
            return sprite
        sprite = self._sprites[key] = draw()
        self.size_in_bytes += sprite.image.sizeInBytes()
        while self.size_in_bytes > BUDGET:
            self.size_in_bytes -= self._sprites.popitem(last=False)[1].image.sizeInBytes()
        return sprite


def _key(part: DollPart, scale: float) -> Hashable:
    """Parts that differ only in their root share a picture."""
    return part.place.side, part.place.stretch, part.cut, part.layer, scale


def _to_pixels(part: DollPart, scale: float) -> QTransform:
    return part.place.from_root * QTransform.fromScale(scale, scale)


def _drawn(part: DollPart, scale: float) -> _Sprite:
    to_pixels, palette, bounds = _to_pixels(part, scale), part.palette(), QRectF()
    for mark in marks(part.cut):
        if is_solid(mark.kind) or mark.kind == "spark":
            bounds |= to_pixels.map(mark.path).boundingRect()
    margin = 2 * scale + 1
    sprite = _Sprite.blank(bounds.adjusted(-margin, -margin, margin, margin))
    with sprite.painting(to_pixels) as painter:
        for mark in marks(part.cut):
            if mark.kind in WOVEN and (tools := style(mark.kind, palette)):
                painter.fillPath(mark.path, tools[0])
                painter.fillPath(mark.path, tile(palette.look, scale))
                painter.strokePath(mark.path, tools[1])
            else:
                paint_marks(painter, (mark,), palette)
        if part.cut.region.far:
            _cover(painter, sprite, part.veil)
    return sprite


def _cover(painter: QPainter, sprite: _Sprite, colour: QColor, mode: _MODE = _MODE.CompositionMode_SourceAtop) -> None:
    painter.resetTransform()
    painter.setCompositionMode(mode)
    painter.fillRect(sprite.image.rect(), colour)


def _damaged(new: _Sprite, part: DollPart, scale: float) -> _Sprite:
    sprite = _Sprite(new.image.copy(), new.corner)
    lost = torn_away(part.place, part.cut, part.layer.stage)
    with sprite.painting(_to_pixels(part, scale)) as painter:
        painter.setCompositionMode(_MODE.CompositionMode_DestinationOut)
        painter.fillPath(lost, Qt.GlobalColor.black)
        painter.setCompositionMode(_MODE.CompositionMode_SourceAtop)
        paint_marks(painter, wear.scars(part.place, part.layer.stage), Palette())
        painter.strokePath(lost, pen(OUTLINE, 2.4))
        if not part.cut.region.far:
            _cover(painter, sprite, part.veil)
    return sprite


def _ghosted(solid: _Sprite, part: DollPart, scale: float) -> _Sprite:
    sprite = _Sprite(solid.image.copy(), solid.corner)
    with QPainter(sprite.image) as painter:
        _cover(painter, sprite, QColor.fromRgbF(0, 0, 0, GHOST_OPACITY), _MODE.CompositionMode_DestinationIn)
    with sprite.painting(_to_pixels(part, scale)) as painter:
        paint_ghost_outline(painter, part.cut)
    return sprite
