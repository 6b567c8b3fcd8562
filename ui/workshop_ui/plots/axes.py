"""Paints a plot's frame, guides and readout. pyqtgraph's own axes and labels cost most of a frame."""

from dataclasses import dataclass
from math import floor, log10

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPolygonF

from workshop.base.numbers import chance_text, show
from workshop_ui.plots.figure import Figure, Series
from workshop_ui.widgets.drawing import CENTRE, RIGHT, draw_box, draw_text
from workshop_ui.widgets.theme import colours, font

_PATTERNS: tuple[list[float], ...] = ([], [], [1, 1.5], [5, 1.5, 1, 1.5])
_WIDTHS = (2, 1, 2, 1)
_LINE = 15
_SMALL = 11


def series_pen(series: Series) -> QPen:
    style = series.style % len(_PATTERNS)
    pen = QPen(QColor(colours().series[style]), 1 if series.preview else _WIDTHS[style])
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if pattern := [4.0, 3.0] if series.preview else _PATTERNS[style]:
        pen.setDashPattern(pattern)
    return pen


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    rough = (high - low) / max(1, most)
    power = 10 ** floor(log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    return [index * step for index in range(-floor(-low / step), floor(high / step + 1e-9) + 1)]


def _brief(value: float) -> str:
    return f"{value / 1e6:g}M" if value >= 1e6 else f"{value / 1e3:g}k" if value >= 1e4 else f"{value:g}"


@dataclass(frozen=True)
class Axes:
    figure: Figure
    whole: QRectF
    area: QRectF
    """Where the curves go."""
    x_min: float
    x_max: float
    y_max: float
    legend: list[tuple[Series, QRectF]]

    @classmethod
    def of(cls, figure: Figure, whole: QRectF) -> "Axes":
        drawn = [own for own in (*figure.series, *(band.high for band in figure.bands)) if len(own.xs)]
        x_min = min((own.xs[0] for own in drawn), default=0)
        x_max = max((own.xs[-1] for own in drawn), default=1)
        y_max = figure.y_max or 1.2 * max((max(own.ys) for own in drawn), default=0) or 1
        legend = _legend(figure, whole)
        top = max((box.bottom() for _, box in legend), default=22) + 6
        area = QRectF(34, top, max(10, whole.width() - 46), max(10, whole.height() - top - 33))
        return cls(figure, whole, area, x_min, x_max if x_max > x_min else x_min + 1, y_max, legend)

    def x(self, value: float) -> float:
        return self.area.left() + (value - self.x_min) / (self.x_max - self.x_min) * self.area.width()

    def y(self, value: float) -> float:
        return self.area.bottom() - value / self.y_max * self.area.height()

    def value_at(self, pixel: float) -> float:
        share = min(1, max(0, (pixel - self.area.left()) / self.area.width()))
        return self.x_min + share * (self.x_max - self.x_min)

    def paint_behind(self, painter: QPainter) -> None:
        own, area, small = colours(), self.area, font(_SMALL)
        painter.fillRect(self.whole, QColor(own.ground))
        draw_box(painter, self.whole, own.panel, own.line, 6)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.figure.empty:
            painter.setFont(small)
            painter.setPen(QColor(own.muted))
            painter.drawText(self.whole.adjusted(8, 24, -8, -8), CENTRE | Qt.TextFlag.TextWordWrap, self.figure.empty)
            return
        for value in _round_numbers(0, self.y_max, max(3, int(area.height() / 18))):
            y = round(self.y(value))
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), QColor(own.raised if value else own.line))
            draw_text(painter, QRectF(1, y - 7, area.left() - 6, 14), _brief(value), own.muted, small, RIGHT)
        self._paint_bands(painter)
        self._paint_guides(painter)
        numbers = _round_numbers(self.x_min, self.x_max, max(2, int(area.width() / 40)))
        free = 0.0
        for value, text in self.figure.ticks or [(value, _brief(value)) for value in numbers]:
            half = len(text) * 3.6 + 2
            if self.x(value) - half >= free:
                free = self.x(value) + half
                draw_text(
                    painter, QRectF(self.x(value) - 30, area.bottom() + 2, 60, 14), text, own.muted, small, CENTRE
                )
        box = QRectF(6, area.bottom() + 15, self.whole.width() - 12, 15)
        draw_text(painter, box, self.figure.axis, own.muted, small, CENTRE)

    def _paint_bands(self, painter: QPainter) -> None:
        for low, high in self.figure.bands:
            outline = [*zip(*high.points(), strict=True), *reversed([*zip(*low.points(), strict=True)])]
            colour = series_pen(high).color()
            colour.setAlpha(56)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([QPointF(self.x(x), self.y(y)) for x, y in outline]))

    def _paint_guides(self, painter: QPainter) -> None:
        own, area = colours(), self.area
        places = [round(self.x(value)) for value, _ in self.figure.guides]
        for x, following, (_, text) in zip(places, [*places[1:], self.whole.right()], self.figure.guides, strict=False):
            painter.setPen(QPen(QColor(own.line), 1, Qt.PenStyle.SolidLine))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
            room = following - x - 3
            if room >= 9:
                shown = text if room >= 6 * len(text) else "".join(word[0].upper() for word in text.split())
                if room >= 6 * len(shown):
                    draw_text(painter, QRectF(x + 3, area.top() - 3, room + 8, 14), shown, own.muted, font(_SMALL))

    def paint_in_front(self, painter: QPainter, cursor: float | None) -> None:
        own, figure = colours(), self.figure
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if figure.marker is not None and not figure.empty:
            x, y = self.x(figure.marker), self.area.bottom()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(own.text))
            painter.drawPolygon(QPolygonF([QPointF(x, y - 5), QPointF(x - 4, y + 2), QPointF(x + 4, y + 2)]))
        at = figure.marker if cursor is None else cursor
        if cursor is not None and not figure.empty:
            painter.setPen(QPen(QColor(own.muted), 1))
            painter.drawLine(QLineF(self.x(cursor), self.area.top(), self.x(cursor), self.area.bottom()))
        title = QRectF(10, 5, self.whole.width() - 20, 18)
        for series, box in self.legend:
            pen = series_pen(series)
            if at is not None:
                painter.setPen(QColor(own.panel))
                painter.setBrush(pen.color())
                painter.drawEllipse(QPointF(self.x(at), self.y(series.at(at))), 3.5, 3.5)
            value = "" if at is None else value_text(series.at(at), figure.unit)
            if len(self.legend) == 1 and series.label == figure.title:
                title.adjust(0, 0, -draw_text(painter, box, value, pen.color(), font(13, bold=True), RIGHT) - 4, 0)
                continue
            painter.setPen(pen)
            painter.drawLine(QLineF(box.left(), box.center().y(), box.left() + 11, box.center().y()))
            draw_text(painter, box.adjusted(14, 0, 6, 0), f"{series.label} {value}", pen.color(), font(_SMALL))
        draw_text(painter, title, figure.title, own.text, font(13, bold=True))


def value_text(value: float, unit: str) -> str:
    if unit == "%":
        return chance_text(value / 100)
    return f"${show(value)}" if unit == "$" else f"{show(value)} {unit}".rstrip()


def _legend(figure: Figure, whole: QRectF) -> list[tuple[Series, QRectF]]:
    """Each entry has room for its widest value, so that the readout never moves."""
    named = [series for series in figure.series if series.label and not series.preview and len(series.xs)]
    if figure.empty:
        return []
    if len(named) == 1 and named[0].label == figure.title:
        return [(named[0], QRectF(10, 5, whole.width() - 20, 18))]
    metrics, entries = QFontMetrics(font(_SMALL)), []
    x, y = 10.0, 23.0
    for series in named:
        widest = max(series.ys) if all(value == int(value) for value in series.ys) else int(max(series.ys)) + 0.88
        widest = 99.9 if figure.unit == "%" else widest
        width = 16 + metrics.horizontalAdvance(f"{series.label} {value_text(widest, figure.unit)}")
        if x > 10 and x + width > whole.width() - 4:
            x, y = 10, y + _LINE
        entries.append((series, QRectF(x, y, min(width, whole.width() - 20), _LINE)))
        x += width + 6
    return entries
