"""Draws a heat map and its key."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from workshop.analysis.charts import HeatMap
from workshop.base.numbers import show
from workshop_ui.plots.frame import Frame, spacing
from workshop_ui.plots.style import CENTRE, RIGHT, pen, write
from workshop_ui.widgets.drawing import colour_named, shortened, width_of

_SCALE = ("#fdf3d0", "#fbdf9b", "#f8c273", "#f29f55", "#e57943", "#c4472f", "#a12c2f", "#751a30", "#4a1029")
"""From light to dark, so that it also reads without colour."""
_FIRST_DARK = 5
_HATCH = Qt.BrushStyle.BDiagPattern


def _highest(heat: HeatMap) -> float:
    return max(max(row) for row in heat.rows) or 1


def paint_cells(painter: QPainter, frame: Frame, heat: HeatMap) -> None:
    """Each cell carries its value if the cells are large enough."""
    style, half, highest = frame.style, spacing(heat.xs) / 2, _highest(heat)
    columns = [(round(frame.x(x - half)), round(frame.x(x + half))) for x in heat.xs]
    width, height = columns[0][1] - columns[0][0], frame.y(0) - frame.y(1)
    digits = int(width > width_of(f"{highest:.1f}", style.plain) + 8)
    written = height > style.size and width > width_of(f"{highest:.0f}", style.plain) + 3
    for row, values in enumerate(heat.rows):
        top, bottom = round(frame.y(row + 0.5)), round(frame.y(row - 0.5))
        for column, ((left, right), value) in enumerate(zip(columns, values, strict=True)):
            if right < frame.left or left > frame.right:
                continue
            level = min(len(_SCALE) - 1, max(0, int(len(_SCALE) * value / highest)))
            ink = "#ffffff" if level >= _FIRST_DARK else "#23252a"
            cell = QRectF(left, top, right - left - (width > 8), bottom - top - (height > 8))
            painter.fillRect(cell, colour_named(_SCALE[level]))
            if (row, column) in heat.flagged:
                painter.fillRect(cell, QBrush(colour_named(ink, 110), _HATCH))
            if written:
                write(painter, (left + right) / 2, (top + bottom) / 2, show(value, digits), ink, style.plain, CENTRE)


def outline_column(painter: QPainter, frame: Frame, heat: HeatMap, x: float) -> None:
    """Frames the column that is nearest to `x`."""
    middle, half = min(heat.xs, key=lambda column: abs(column - x)), spacing(heat.xs) / 2
    left, right = round(frame.clamped_x(middle - half)), round(frame.clamped_x(middle + half))
    painter.setPen(pen(frame.style.colours.text, frame.style.line_width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(left, frame.top, right - left, frame.area.height()))


def paint_key(painter: QPainter, frame: Frame, heat: HeatMap) -> None:
    """Paints the key to the right of the map, where a stack of charts has its legends."""
    if not frame.stacking:
        return
    style, size, muted = frame.style, frame.style.size, frame.style.colours.muted
    left, top, width = frame.right + 1.3 * size, frame.top, min(frame.stacking.legend, 14 * size)
    write(painter, left, top + size / 2, shortened(heat.label, style.plain, width), style.colours.text, style.plain)
    for index, name in enumerate(_SCALE):
        step = width / len(_SCALE)
        painter.fillRect(QRectF(left + index * step, top + 1.4 * size, step + 0.5, size), QColor(name))
    write(painter, left, top + 3.1 * size, "0", muted, style.plain)
    write(painter, left + width, top + 3.1 * size, show(_highest(heat), 1), muted, style.plain, RIGHT)
    if heat.flagged:
        sample = QRectF(left, top + 4.2 * size, 1.6 * size, 1.2 * size)
        painter.fillRect(sample, QColor(_SCALE[3]))
        painter.fillRect(sample, QBrush(QColor("#23252a"), _HATCH))
        text = shortened(heat.flag_label, style.plain, frame.stacking.legend - 2 * size)
        write(painter, left + 2 * size, sample.center().y(), text, style.colours.text, style.plain)
