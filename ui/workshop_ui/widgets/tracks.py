"""Tracks as bars, with their thresholds marked."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from workshop.rules.api.results import Track, stage_of
from workshop_ui.widgets.drawing import draw_box
from workshop_ui.widgets.theme import colours


def paint_bar(painter: QPainter, box: QRectF, track: Track, left: int) -> None:
    theme = colours()
    draw_box(painter, box, theme.line, radius=3)
    if left > 0 and track.full:
        colour = theme.muted if track.rising else (theme.good, theme.accent, theme.bad)[stage_of(left, track.full)]
        width = max(3, box.width() * min(1, left / track.full))
        draw_box(painter, QRectF(box.left(), box.top(), width, box.height()), colour, radius=3)
    for mark, _ in track.marks:
        if mark:
            x = round(box.left() + box.width() * mark / track.full)
            painter.fillRect(QRectF(x - 1, box.top() - 2, 2, box.height() + 4), QColor(theme.text))
