"""Text and rounded boxes, for the widgets that paint themselves."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QStaticText, QTransform

from workshop_ui.widgets.theme import font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str | QColor,
    face: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """Draws one line, cut short to fit, and returns its width. `align` is LEFT, RIGHT or CENTRE."""
    if not text:
        return 0
    face, room = face or font(), box.width()
    shaped, width, height = _shaped(text, face, None)
    if width > room:
        shaped, width, height = _shaped(text, face, int(room))
    indent = 0 if align is LEFT else room - width if align is RIGHT else (room - width) / 2
    painter.setFont(face)
    painter.setPen(_colour(colour) if isinstance(colour, str) else colour)
    painter.drawStaticText(round(box.left() + indent), round(box.top() + (box.height() - height) / 2), shaped)
    return width


@lru_cache(maxsize=2048)
def _shaped(text: str, face: QFont, room: int | None) -> tuple[QStaticText, float, float]:
    """Shaping is most of the cost of drawing text, and most text is the same from frame to frame."""
    if room is not None:
        text = QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, room)
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(QTransform(), face)
    return shaped, shaped.size().width(), shaped.size().height()


@lru_cache(maxsize=64)
def _colour(name: str) -> QColor:
    return QColor(name)


def draw_box(painter: QPainter, box: QRectF, fill: str | QColor, border: str = "", radius: float = 5) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(border), 1) if border else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5) if border else box, radius, radius)
