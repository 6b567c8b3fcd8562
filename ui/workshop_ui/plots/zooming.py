"""Zooms and pans a chart with pyqtgraph's ViewBox and axis. Only charts that zoom wait for that slow import."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtWidgets import QWidget

from workshop_ui.plots.frame import Frame

_DEEPEST = 50


class Zoom(pg.GraphicsView):  # type: ignore[misc]
    """It is never shown. The chart's view hands it the pointer's events, and paints the range that results."""

    changed = Signal(object)
    """The x range to show, or None for everything."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.hide()
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self._full = (0.0, 1.0)
        self.view_box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        # Nothing links to it by name, and pyqtgraph warns at exit about each view that is still registered.
        self.view_box.unregister()
        self.view_box.setMouseEnabled(y=False)
        self.view_box.sigRangeChangedManually.connect(self._report)
        self._axis = pg.AxisItem("bottom", linkView=self.view_box)
        self.addItem(self.view_box)
        self.addItem(self._axis)

    def over(self, frame: Frame) -> "Zoom":
        """Lines up with the chart. That is done before each use, so that an edit does not pay for it."""
        low, high = self._full = frame.full[0]
        self.setSceneRect(frame.box)
        self.view_box.setGeometry(frame.area)
        self._axis.setGeometry(QRectF(frame.left, frame.bottom, frame.area.width(), frame.box.bottom() - frame.bottom))
        self.view_box.setLimits(xMin=low, xMax=high, minXRange=(high - low) / _DEEPEST)
        self.view_box.setRange(xRange=frame.x_range, yRange=frame.y_range, padding=0)
        self.view_box.updateMatrix()
        return self

    def zoom_by(self, factor: float, centre: float | None) -> None:
        """A factor under 1 zooms in."""
        self.view_box.scaleBy(x=factor, center=None if centre is None else (centre, 0))
        self._report()

    def pan_by(self, distance: float) -> None:
        self.view_box.translateBy(x=distance)
        self._report()

    def _report(self) -> None:
        (low, high), (start, end) = self.view_box.viewRange()[0], self._full
        self.view_box.updateMatrix()
        self.changed.emit(None if high - low > 0.999 * (end - start) else (low, high))
