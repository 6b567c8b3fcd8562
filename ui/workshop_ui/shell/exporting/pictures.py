"""The doll as a picture of its own, on a clear ground."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from workshop.rules.api.rated import Rated
from workshop_ui.doll.art import SIZE, paint_figure
from workshop_ui.doll.outfit import outfit_of
from workshop_ui.widgets.pictures import png_bytes, svg_bytes

_PIXELS_PER_UNIT = 3
_MARGIN = 8
_FRAME = QRectF(0, 0, SIZE.width() + 2 * _MARGIN, SIZE.height() + 2 * _MARGIN)


def _paint(rated: Rated, painter: QPainter) -> None:
    paint_figure(painter, _FRAME.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), outfit_of(rated))


def png(rated: Rated) -> bytes:
    return png_bytes(_FRAME.size().toSize(), partial(_paint, rated), _PIXELS_PER_UNIT)


def svg(rated: Rated) -> bytes:
    return svg_bytes(_FRAME.size().toSize(), partial(_paint, rated), rated.suit.name)
