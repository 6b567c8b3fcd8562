"""The doll as a picture of its own, on a clear ground."""

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from workshop.rules.rated import Rated
from workshop_ui.doll.art import SIZE, paint_figure
from workshop_ui.doll.outfit import outfit_of

_PIXELS_PER_UNIT = 3
_MARGIN = 8
_FRAME = QRectF(0, 0, SIZE.width() + 2 * _MARGIN, SIZE.height() + 2 * _MARGIN)


def _paint(device: QPaintDevice, rated: Rated, scale: int = 1) -> None:
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        paint_figure(painter, _FRAME.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), outfit_of(rated))


def png(rated: Rated) -> bytes:
    image = QImage(_FRAME.size().toSize() * _PIXELS_PER_UNIT, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    _paint(image, rated, _PIXELS_PER_UNIT)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def svg(rated: Rated) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(_FRAME.size().toSize())
    generator.setViewBox(_FRAME)
    # XML cannot hold control characters, even escaped.
    generator.setTitle("".join(filter(str.isprintable, rated.suit.name)))
    generator.setDescription("Drawn by Armor Workshop")
    _paint(generator, rated)
    return bytes(buffer.data().data())
