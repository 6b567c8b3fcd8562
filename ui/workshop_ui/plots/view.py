"""One chart on screen."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workshop.analysis.charts import Chart
from workshop_ui.plots.frame import Frame, Range, Stacking
from workshop_ui.plots.painting import paint_marker, paint_panel, paint_plot, paint_readings
from workshop_ui.plots.style import ChartStyle, pen, screen_style
from workshop_ui.widgets.drawing import colour_named
from workshop_ui.widgets.view import imported

if TYPE_CHECKING:
    from workshop_ui.plots.zooming import Zoom

_GRIP = 8
"""How near the marker, in pixels, a drag takes hold of it and does not pan."""


@lru_cache(maxsize=6)
def _panel(width: int, height: int, ratio: float, style: ChartStyle) -> QPixmap:
    """Copying a rounded box is faster than drawing it: four times for a small plot."""
    picture = QPixmap(QSize(width, height) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour_named(style.colours.ground))
    with QPainter(picture) as painter:
        paint_panel(painter, QRectF(0, 0, width, height), style)
    return picture


class ChartView(QWidget):
    """The wheel zooms and a drag moves the marker. Once zoomed in, a drag away from the marker pans."""

    hovered = Signal(object)
    """The x under the pointer, or None once it has left."""
    pressed = Signal(float)
    """The x of a click, and of each move of a drag."""
    double_clicked = Signal()
    toggled = Signal(str)
    """The label of a legend entry that was clicked."""
    zoomed = Signal(object)
    """The x range that the user has zoomed or panned to."""

    def __init__(self, *, zooms: bool = True) -> None:
        super().__init__()
        self._frame: Frame | None = None
        self._backdrop: QPixmap | None = None
        self._changed = True
        self.chart = Chart("")
        self.marker: float | None = None
        """Where the marker stands. With None, the legend reads at the chart's own."""
        self.hidden: frozenset[str] = frozenset()
        self.outlined = False
        """It shows the keyboard focus."""
        self._type_size = 12
        self._stacking: Stacking | None = None
        self._range: Range | None = None
        self._zoom: Zoom | None = imported("plots.zooming:Zoom")(self) if zooms else None
        if self._zoom:
            self._zoom.changed.connect(self.zoom_to)
            self._zoom.changed.connect(self.zoomed)
        self._panning: Zoom | None = None
        self._pressed_at = QPointF()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(120, 64)
        self.toggled.connect(lambda label: self.hide_series(self.hidden ^ {label}))

    def sizeHint(self) -> QSize:
        return QSize(240, 180)

    def draw(self, chart: Chart, stacking: Stacking | None = None, type_size: int = 12) -> None:
        """Shows a chart. The zoom stays, as far as the new chart allows."""
        if (chart, stacking, type_size) != (self.chart, self._stacking, self._type_size):
            self.chart, self._stacking, self._type_size = chart, stacking, type_size
            self.setAccessibleName(f"Plot of {chart.title}")
            self._frame = None
            self._redraw()

    def set_marker(self, x: float | None) -> None:
        if x != self.marker:
            self.marker = x
            self.update()

    def hide_series(self, labels: frozenset[str]) -> None:
        self.hidden = labels
        self._redraw()

    def zoom_to(self, x_range: Range | None) -> None:
        """Shows that range of x, or with None everything."""
        if x_range != self._range:
            self._range = x_range
            self._apply_zoom(self.frame)
            self._redraw()

    def zoom_by(self, factor: float, centre: float | None = None) -> None:
        """A factor under 1 zooms in."""
        if self._zoom:
            self._zoom.over(self.frame).zoom_by(factor, centre)

    def pan_by(self, distance: float) -> None:
        if self._zoom:
            self._zoom.over(self.frame).pan_by(distance)

    @property
    def is_zoomed(self) -> bool:
        return self.frame.x_range != self.frame.full[0]

    @property
    def frame(self) -> Frame:
        """The chart as it is laid out now, which maps between its values and pixels."""
        style = screen_style(self._type_size)
        if self._frame is None or self._frame.style is not style:
            self._frame, self._changed = Frame(self.chart, QRectF(self.rect()), style, self._stacking), True
            self._apply_zoom(self._frame)
        return self._frame

    def _apply_zoom(self, frame: Frame) -> None:
        (low, high), y_range = frame.full
        if self._range and self._range[0] < high and self._range[1] > low:
            low, high = max(low, self._range[0]), min(high, self._range[1])
        frame.show_range((low, high), y_range)

    def _redraw(self) -> None:
        self._changed = True
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame = None

    def paintEvent(self, event: QPaintEvent) -> None:
        """A plot is kept as a picture only once it is painted again unchanged, as it is while the marker moves."""
        frame, ratio = self.frame, self.devicePixelRatioF()
        if not self._changed and (self._backdrop is None or self._backdrop.devicePixelRatio() != ratio):
            self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            with QPainter(self._backdrop) as painter:
                self._paint_backdrop(painter, frame)
        with QPainter(self) as painter:
            if self._changed or self._backdrop is None:
                self._paint_backdrop(painter, frame)
                self._changed, self._backdrop = False, None
            else:
                painter.drawPixmap(0, 0, self._backdrop)
            self.paint_over(painter)

    def _paint_backdrop(self, painter: QPainter, frame: Frame) -> None:
        painter.drawPixmap(0, 0, _panel(self.width(), self.height(), self.devicePixelRatioF(), frame.style))
        paint_plot(painter, frame, self.hidden)

    def paint_over(self, painter: QPainter) -> None:
        """Draws what changes with the marker. A subclass may add to it."""
        frame = self.frame
        if self.marker is not None:
            paint_marker(painter, frame, self.marker, self.hidden)
        paint_readings(painter, frame, self.chart.marker if self.marker is None else self.marker, self.hidden)
        if self.outlined or self.hasFocus():
            painter.setPen(pen(frame.style.colours.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(frame.box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _x_under(self, event: QMouseEvent) -> float:
        x = self.frame.x_at(event.position().x())
        return float(round(x)) if self.chart.x.whole else round(x, 1) if self.chart.x.unit == "%" else x

    def _entry_under(self, event: QMouseEvent) -> str:
        entries = [] if self.frame.lone else self.frame.legend
        return next((series.label for series, box in entries if box.contains(event.position())), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        gripped = self.marker is not None and abs(self.frame.x(self.marker) - event.position().x()) <= _GRIP
        if label := self._entry_under(event):
            self.toggled.emit(label)
        elif self._zoom and (not left or (self.is_zoomed and not gripped)):
            self._panning = self._zoom.over(self.frame)
            self._panning.mousePressEvent(event)
        elif left:
            self.pressed.emit(self._x_under(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning and event.buttons():
            self._panning.mouseMoveEvent(event)
        elif self._entry_under(event):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif not self.chart.empty:
            self.unsetCursor()
            self.hovered.emit(self._x_under(event))
            if event.buttons() & Qt.MouseButton.LeftButton:
                self.pressed.emit(self._x_under(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            self._panning.mouseReleaseEvent(event)
            self._panning = None
            still = (event.position() - self._pressed_at).manhattanLength() < _GRIP / 2
            if still and event.button() == Qt.MouseButton.LeftButton:
                self.pressed.emit(self._x_under(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if label := self._entry_under(event):
            self.toggled.emit(label)
        else:
            self.double_clicked.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._zoom and not self.chart.empty:
            self._zoom.over(self.frame).wheelEvent(event)
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)
