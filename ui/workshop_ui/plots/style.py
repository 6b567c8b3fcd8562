"""The colours, type and pens of a chart, for the screen and for paper."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from workshop.analysis.charts import NEUTRAL, Series
from workshop_ui.widgets.drawing import NO_PEN, colour_named, shaped
from workshop_ui.widgets.theme import DARK, LIGHT, Colours, colours, font

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_ON_DARK = ("#dcb15a", "#78bae6", "#d0a0dc", "#86cf91", "#f5988c", "#d5d9de")
_ON_LIGHT = ("#7f5a0b", "#1c6199", "#85409b", "#1d6b31", "#ad241c", "#3d424b")
_DASHES: tuple[list[float], ...] = ([], [5, 2], [1.5, 1.5], [7, 2, 1.5, 2], [11, 3], [5, 2, 1.5, 2, 1.5, 2])
_SYMBOLS = (
    ((1, 0.4), (0.4, 1), (-0.4, 1), (-1, 0.4), (-1, -0.4), (-0.4, -1), (0.4, -1), (1, -0.4)),
    ((0.9, 0.9), (-0.9, 0.9), (-0.9, -0.9), (0.9, -0.9)),
    ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)),
    ((0, -1.35), (1.1, 0), (0, 1.35), (-1.1, 0)),
    ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
    ((1.2, 1.2), (0, 0.5), (-1.2, 1.2), (-0.5, 0), (-1.2, -1.2), (0, -0.5), (1.2, -1.2), (0.5, 0)),
)


@dataclass(frozen=True)
class ChartStyle:
    colours: Colours
    lines: tuple[str, ...]
    size: int = 12
    """The height of ordinary type in the painter's units. Lines and spacing grow with it."""
    boxed: bool = True
    """The chart stands on a panel with a border."""

    @cached_property
    def plain(self) -> QFont:
        return font(self.size)

    @cached_property
    def bold(self) -> QFont:
        return font(self.size, bold=True)

    @cached_property
    def heading(self) -> QFont:
        return font(round(1.2 * self.size), bold=True)

    @cached_property
    def line_width(self) -> int:
        return max(2, round(self.size / 5.5))

    def colour(self, series: Series) -> str:
        return self.lines[series.style % len(self.lines)]

    def shade(self, level: int) -> QColor:
        """The fill of a zone. It is opaque, which fills much faster."""
        tint, share = (self.colours.muted, 0.16) if level == NEUTRAL else (self.colours.bad, 0.085 * level)
        return _mixed(self.colours.panel, tint, share)

    def pen(self, series: Series) -> QPen:
        dash = 1 if series.faint else series.style if series.dash is None else series.dash
        return pen(self.colour(series), 1 if series.faint else self.line_width, dash % len(_DASHES))

    def draw_symbols(
        self, painter: QPainter, series: Series, places: Iterable[tuple[float, float]], scale: float = 1
    ) -> None:
        symbol = _symbol(series.style % len(_SYMBOLS), scale * self.size / 3)
        painter.setPen(NO_PEN)
        painter.setBrush(colour_named(self.colour(series)))
        for x, y in places:
            painter.drawPolygon(symbol.translated(x, y))

    def draw_sample(self, painter: QPainter, series: Series, left: float, right: float, y: float) -> None:
        """Draws a short piece of the line with its symbol, as a legend shows it."""
        painter.setPen(self.pen(series))
        painter.drawLine(QPointF(left, round(y)), QPointF(right, round(y)))
        self.draw_symbols(painter, series, [((left + right) / 2, round(y))])


@lru_cache(maxsize=16)
def _themed(theme: Colours, size: int) -> ChartStyle:
    return ChartStyle(theme, _ON_DARK if theme is DARK else _ON_LIGHT, size)


def screen_style(size: int = 12) -> ChartStyle:
    """Returns the style of the window's present theme."""
    return _themed(colours(), size)


def picture_style(size: int = 15) -> ChartStyle:
    """Returns the style of saved pictures, which are light in either theme."""
    return _themed(LIGHT, size)


def paper_style(size: int = 12) -> ChartStyle:
    """Returns a style of black on white. Scale the painter to get smaller type."""
    ink = replace(LIGHT, panel="#ffffff", raised="#e6e6e6", line="#b4b4b4", text="#000000", muted="#555555")
    return ChartStyle(replace(ink, accent="#000000", bad="#000000"), ("#000000",), size, boxed=False)


@lru_cache(maxsize=32)
def _mixed(ground: str, tint: str, share: float) -> QColor:
    first, second = QColor(ground), QColor(tint)
    pairs = (first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue())
    return QColor(*(round(low + share * (high - low)) for low, high in pairs))


@lru_cache(maxsize=256)
def pen(name: str, width: float = 1, dash: int = 0) -> QPen:
    result = QPen(QColor(name), width, c=Qt.PenCapStyle.FlatCap if dash else Qt.PenCapStyle.SquareCap)
    if dash:
        result.setDashPattern(_DASHES[dash])
    return result


@lru_cache(maxsize=64)
def _symbol(index: int, radius: float) -> QPolygonF:
    return QPolygonF([QPointF(radius * x, radius * y) for x, y in _SYMBOLS[index]])


def write(painter: QPainter, x: float, middle: float, text: str, ink: str, face: QFont, align: float = LEFT) -> float:
    """Draws one line of plain text, and returns its width."""
    prepared, width, height = shaped(text, face)
    painter.setFont(face)
    painter.setPen(pen(ink))
    painter.drawStaticText(round(x - align * width), round(middle - height / 2), prepared)
    return width
