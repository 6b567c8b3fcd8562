"""Draws a chart's series: lines with their bands, and points and bars with their margins."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPolygonF

from workshop.analysis.charts import Series, Shape
from workshop_ui.plots.frame import Frame, spacing
from workshop_ui.plots.labels import Labels
from workshop_ui.plots.lines import Level, Points, lay_out
from workshop_ui.plots.style import pen
from workshop_ui.widgets.drawing import colour_named, width_of

_SMOOTH = QPainter.RenderHint.Antialiasing
_LINES = (Shape.LINE, Shape.STEPS)
_HATCHES = (Qt.BrushStyle.NoBrush, Qt.BrushStyle.BDiagPattern, Qt.BrushStyle.CrossPattern, Qt.BrushStyle.FDiagPattern)


class Marks:
    def __init__(self, painter: QPainter, frame: Frame, labels: Labels, series: Sequence[Series]) -> None:
        self._painter, self._frame, self._style, self._labels = painter, frame, frame.style, labels
        self._series = series
        self._lines = lay_out(series, frame)
        self._labelled = any(each.labelled for each in series)
        self._bars = [each for each in series if each.shape in (Shape.BARS, Shape.ROWS)]

    def paint(self) -> None:
        """The first series comes out on top."""
        for series in self._series:
            if series.shape in _LINES and len(series.low):
                self._band(series)
        for series, line in zip(self._series[::-1], self._lines[::-1], strict=True):
            if series.shape in _LINES:
                self._line(series, line.points)
            else:
                self._columns(series)

    def _placed(self, points: Points) -> Points:
        x, y = self._frame.x, self._frame.y
        return [(x(across), y(up)) for across, up in points]

    def _band(self, series: Series) -> None:
        outline = self._placed(series.corners(series.high) + series.corners(series.low)[::-1])
        banded = sum(bool(len(each.low)) for each in self._series)
        self._painter.setRenderHint(_SMOOTH, False)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour_named(self._style.colour(series), 56 if banded < 3 else 26))
        self._painter.drawPolygon(QPolygonF([QPointF(*point) for point in outline]))

    def _line(self, series: Series, points: Points) -> None:
        painter, frame, stepped = self._painter, self._frame, series.shape is Shape.STEPS
        segments = [(*a, *b) for a, b in pairwise(points) if b[0] >= frame.left - 9 and a[0] <= frame.right + 9]
        painter.setRenderHint(_SMOOTH, not stepped)
        painter.setPen(self._style.pen(series))
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            # On screen, separate lines are several times faster than one wide path.
            painter.drawLines([QLineF(*segment) for segment in segments])
        else:
            painter.drawPolyline(QPolygonF([QPointF(*point) for point in points]))
        if series.faint:
            return
        if (stepped and self._labelled) or frame.chart.notes:
            # Tiny steps are passed over, since there can be hundreds and a label hardly hides one.
            long = (each for each in segments if each[2] - each[0] + abs(each[3] - each[1]) > self._style.size / 2)
            self._labels.avoid((x1, min(y1, y2) - 1, x2, max(y1, y2) + 1) for x1, y1, x2, y2 in long)
        painter.setRenderHint(_SMOOTH)
        places, reach = self._symbol_places(series, points), self._style.size / 3
        self._style.draw_symbols(painter, series, places)
        if stepped:
            self._labels.avoid((x - reach, y - reach, x + reach, y + reach) for x, y in places)
        if series.now is not None:
            painter.setPen(pen(self._style.colours.text, self._style.line_width * 0.75))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            centre = self._placed([(series.now, series.at(series.now))])[0]
            painter.drawEllipse(QPointF(*centre), self._style.size / 2, self._style.size / 2)

    def _symbol_places(self, series: Series, points: Points) -> Points:
        """A few to a line where there are several lines, and not at the same places on each."""
        if series.dotted:
            return self._placed(list(zip(series.xs, series.ys, strict=True)))
        frame, places = self._frame, []
        count = round(frame.area.width() / (28 * self._style.size)) if len(self._series) > 1 else 0
        for index in range(count):
            x = frame.left + frame.area.width() * (index + (series.style % 6 + 0.3) / 6.6) / count
            for (x1, y1), (x2, y2) in pairwise(points):
                if x1 <= x < x2:
                    places.append((x, y1 + (y2 - y1) * (x - x1) / (x2 - x1)))
                    break
        return places

    def _slots(self, series: Series) -> tuple[list[tuple[float, float]], float]:
        """The place and value of each bar or point, and the width of a bar. Bars at one place stand abreast."""
        places, values = (series.ys, series.xs) if series.shape is Shape.ROWS else (series.xs, series.ys)
        abreast = [each for each in self._bars if set(each.ys if each.shape is Shape.ROWS else each.xs) & set(places)]
        if series.shape is Shape.POINTS:
            return list(zip(places, values, strict=True)), 0
        everywhere = sorted({at for each in self._bars for at in (each.ys if each.shape is Shape.ROWS else each.xs)})
        width = 0.7 * spacing(everywhere) / len(abreast)
        offset = (abreast.index(series) - (len(abreast) - 1) / 2) * width * (-1 if series.shape is Shape.ROWS else 1)
        return [(place + offset, value) for place, value in zip(places, values, strict=True)], width

    def _point(self, series: Series, place: float, value: float) -> QPointF:
        x, y = (value, place) if series.shape is Shape.ROWS else (place, value)
        return QPointF(self._frame.x(x), self._frame.y(y))

    def _columns(self, series: Series) -> None:
        painter, style = self._painter, self._style
        slots, width = self._slots(series)
        cap = QPointF(0, style.size / 4) if series.shape is Shape.ROWS else QPointF(style.size / 4, 0)
        for index, (place, value) in enumerate(slots):
            painter.setRenderHint(_SMOOTH, not width)
            if width:
                bar = QRectF(self._point(series, place - width / 2, 0), self._point(series, place + width / 2, value))
                self._bar(series, bar.normalized())
            if len(series.low):
                low, high = (self._point(series, place, edge[index]) for edge in (series.low, series.high))
                painter.setPen(pen(style.colours.text))
                painter.drawLines([QLineF(low, high), QLineF(low - cap, low + cap), QLineF(high - cap, high + cap)])
            if not width:
                point = self._point(series, place, value)
                style.draw_symbols(painter, series, [(point.x(), point.y())], 1.2)

    def _bar(self, series: Series, box: QRectF) -> None:
        ink = self._style.colour(series)
        self._painter.fillRect(box, colour_named(ink, 110))
        self._painter.setPen(pen(ink))
        brush = pen(ink).brush()
        brush.setStyle(_HATCHES[series.style % len(_HATCHES) if len(self._bars) > 1 else 0])
        self._painter.setBrush(brush)
        self._painter.drawRect(box)

    def write_values(self) -> None:
        for series, line in zip(self._series, self._lines, strict=True):
            if series.labelled and series.shape is Shape.STEPS:
                self._step_values(series, line.levels)
            elif series.labelled:
                self._point_values(series)

    def _step_values(self, series: Series, levels: list[Level]) -> None:
        """Each value goes above its step, or below if the next line is further away on that side."""
        frame, style = self._frame, self._style
        gap = 0.62 * style.size + style.line_width
        others = [each for each in self._series if each is not series and not each.faint]
        crowded = len(others) > 2
        spans = [(level, frame.clamped_x(level.start), frame.clamped_x(level.end)) for level in levels]
        spans = [span for span in spans if span[2] - span[1] > (1.5 * style.size if crowded else 2)]
        room = 8 if crowded else max(10, int(frame.area.width() / (3 * style.size)))
        for (start, end, value, y, covered), left, right in spans[:: 1 + len(spans) // (room + 1)]:
            if covered or (others and not value):
                continue
            text = frame.chart.y.text(value if frame.stacking or abs(value) < 10 else round(value, 1))
            rises = [] if crowded else [frame.y(value) - frame.y(each.at((start + end) / 2)) for each in others]
            above = min([3 * gap, *(rise for rise in rises if rise > 0)])
            below = min([3 * gap, *(-rise for rise in rises if rise < 0)])
            half = width_of(text, style.bold) / 2 + 6
            shares = (0.5, 0.25, 0.75) if right - left > 4 * half else (0.5,)
            places = [*(left + (right - left) * share for share in shares), left + half]
            centres = ((x, y + side) for side in ((gap, -gap) if above < below else (-gap, gap)) for x in places)
            roomy = right - left > 5 * half and not crowded and (series is self._series[0] or bool(frame.stacking))
            self._labels.place(text, style.colour(series), style.bold, centres, over_lines=roomy)

    def _point_values(self, series: Series) -> None:
        frame, style, lying = self._frame, self._style, series.shape is Shape.ROWS
        slots = list(zip(series.xs, series.ys, strict=True)) if series.shape is Shape.LINE else self._slots(series)[0]
        for index, (place, value) in enumerate(slots):
            text = (frame.chart.x if lying else frame.chart.y).text(value)
            end = self._point(series, place, series.high[index] if len(series.high) else value)
            end += QPointF(width_of(text, style.bold) / 2 + 6, 0) if lying else QPointF(0, -style.size)
            if lying or frame.shows(place):
                self._labels.place(text, style.colours.text, style.bold, [(end.x(), end.y())])
