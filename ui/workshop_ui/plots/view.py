"""One chart on screen. pyqtgraph's ViewBox and axes take the zooming and panning."""

from functools import cached_property

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QSizePolicy

from workshop.analysis.charts import Chart
from workshop_ui.plots.frame import Frame, Range, Stacking
from workshop_ui.plots.painting import paint_legend, paint_marker, paint_plot
from workshop_ui.plots.style import pen, screen_style
from workshop_ui.widgets.drawing import colour_named

_GRIP = 8
"""How near the marker, in pixels, a drag takes hold of it and does not pan."""
_DEEPEST_ZOOM = 50
_CORNER = 8


class ChartView(pg.GraphicsView):  # type: ignore[misc]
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
        self._frame: Frame | None = None
        self._backdrop: QPixmap | None = None
        self._changed = True
        super().__init__(background=None)
        self.chart = Chart("")
        self.marker: float | None = None
        """Where the marker stands. With None, the legend reads at the chart's own."""
        self.hidden: frozenset[str] = frozenset()
        self.outlined = False
        """It shows the keyboard focus."""
        self._type_size, self._stacking = 12, None
        self._zoom: Range | None = None
        self._zooms, self._panning = zooms, False
        self._pressed_at = QPointF()
        # The scene only handles the pointer. Left to itself, it would have the whole window flushed once more.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(120, 64)
        self.toggled.connect(lambda label: self.hide_series(self.hidden ^ {label}))

    @cached_property
    def view_box(self) -> pg.ViewBox:
        """It is made for the first zoom, so that start-up does not wait for it."""
        view_box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        # Nothing links to it by name, and pyqtgraph warns at exit about each view that is still registered.
        view_box.unregister()
        view_box.setMouseEnabled(y=False)
        view_box.sigRangeChangedManually.connect(self._follow_view_box)
        self.addItem(view_box)
        return view_box

    @cached_property
    def _x_axis(self) -> pg.AxisItem:
        axis = pg.AxisItem("bottom", linkView=self.view_box)
        self.addItem(axis)
        return axis

    def sizeHint(self) -> QSize:
        return QSize(240, 180)

    def draw(self, chart: Chart, stacking: Stacking | None = None, type_size: int = 12) -> None:
        """Shows a chart. The zoom stays, as far as the new chart allows."""
        if (chart, stacking, type_size) != (self.chart, self._stacking, self._type_size):
            self.chart, self._stacking, self._type_size = chart, stacking, type_size  # type: ignore[assignment]
            self.setAccessibleName(f"Plot of {chart.title}")
            self._frame = None
            self._redraw()

    def set_marker(self, x: float | None) -> None:
        if x != self.marker:
            self.marker = x
            self.viewport().update()

    def hide_series(self, labels: frozenset[str]) -> None:
        self.hidden = labels
        self._redraw()

    def zoom_to(self, x_range: Range | None) -> None:
        """Shows that range of x, or with None everything."""
        if x_range != self._zoom:
            self._zoom = x_range
            self._apply_zoom(self.frame)
            self._redraw()

    def zoom_by(self, factor: float, centre: float | None = None) -> None:
        """A factor under 1 zooms in."""
        self._prepare_view_box()
        self.view_box.scaleBy(x=factor, center=None if centre is None else (centre, 0))
        self._follow_view_box()

    def pan_by(self, distance: float) -> None:
        self._prepare_view_box()
        self.view_box.translateBy(x=distance)
        self._follow_view_box()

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
        if self._zoom and self._zoom[0] < high and self._zoom[1] > low:
            low, high = max(low, self._zoom[0]), min(high, self._zoom[1])
        frame.show_range((low, high), y_range)

    def _redraw(self) -> None:
        self._changed = True
        self.viewport().update()

    def _prepare_view_box(self) -> None:
        """Only before it is used, so that an edit does not pay for it."""
        frame = self.frame
        low, high = frame.full[0]
        self.view_box.setGeometry(frame.area)
        self._x_axis.setGeometry(QRectF(frame.left, frame.bottom, frame.area.width(), self.height() - frame.bottom))
        self.view_box.setLimits(xMin=low, xMax=high, minXRange=(high - low) / _DEEPEST_ZOOM)
        self.view_box.setRange(xRange=frame.x_range, yRange=frame.y_range, padding=0)
        self.view_box.updateMatrix()

    def _follow_view_box(self) -> None:
        (low, high), (start, end) = self.view_box.viewRange()[0], self.frame.full[0]
        self.view_box.updateMatrix()
        self.zoom_to(None if high - low > 0.999 * (end - start) else (low, high))
        self.zoomed.emit(self._zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._frame = None

    def paintEvent(self, event: QPaintEvent) -> None:
        """A plot is kept as a picture only once it is painted again unchanged, as it is while the marker moves."""
        frame, ratio = self.frame, self.devicePixelRatioF()
        if not self._changed and (self._backdrop is None or self._backdrop.devicePixelRatio() != ratio):
            self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            with QPainter(self._backdrop) as painter:
                self._paint_backdrop(painter, frame)
        with QPainter(self.viewport()) as painter:
            if self._changed or self._backdrop is None:
                self._paint_backdrop(painter, frame)
                self._changed, self._backdrop = False, None
            else:
                painter.drawPixmap(0, 0, self._backdrop)
            self.paint_over(painter)

    def _paint_backdrop(self, painter: QPainter, frame: Frame) -> None:
        # The panel covers all but its rounded corners.
        for x in (0, self.width() - _CORNER):
            for y in (0, self.height() - _CORNER):
                painter.fillRect(x, y, _CORNER, _CORNER, colour_named(frame.style.colours.ground))
        paint_plot(painter, frame, self.hidden)

    def paint_over(self, painter: QPainter) -> None:
        """Draws what changes with the marker. A subclass may add to it."""
        frame = self.frame
        if self.marker is not None:
            paint_marker(painter, frame, self.marker, self.hidden)
        paint_legend(painter, frame, self.chart.marker if self.marker is None else self.marker, self.hidden)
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
        self._panning = self._zooms and (not left or (self.is_zoomed and not gripped))
        if label := self._entry_under(event):
            self._panning = False
            self.toggled.emit(label)
        elif self._panning:
            self._prepare_view_box()
            super().mousePressEvent(event)
        elif left:
            self.pressed.emit(self._x_under(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning and event.buttons():
            super().mouseMoveEvent(event)
        elif self._entry_under(event):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        elif not self.chart.empty:
            self.viewport().unsetCursor()
            self.hovered.emit(self._x_under(event))
            if event.buttons() & Qt.MouseButton.LeftButton:
                self.pressed.emit(self._x_under(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            self._panning = False
            super().mouseReleaseEvent(event)
            still = (event.position() - self._pressed_at).manhattanLength() < _GRIP / 2
            if still and event.button() == Qt.MouseButton.LeftButton:
                self.pressed.emit(self._x_under(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if label := self._entry_under(event):
            self.toggled.emit(label)
        else:
            self.double_clicked.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._zooms and not self.chart.empty:
            self._prepare_view_box()
            super().wheelEvent(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)
