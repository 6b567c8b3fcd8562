"""A plot that redraws within a millisecond or two, and a row of them that share a crosshair."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from workshop_ui.plots.axes import Axes, series_pen
from workshop_ui.plots.figure import Figure
from workshop_ui.widgets.basic import row


class _Curve(pg.PlotCurveItem):  # type: ignore[misc]
    whole = QRectF()

    def getViewBox(self) -> None:
        """There is none to keep informed."""

    def boundingRect(self) -> QRectF:
        """Always the whole plot, which saves measuring the data."""
        return self.whole


class Plot(QGraphicsView):
    """pyqtgraph's curves, placed by axes of our own: its ViewBox would track ranges that never move."""

    hovered = Signal(object)
    """An x, or None."""
    pressed = Signal(float)
    """Also while dragging."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Left to itself, each scene would have the whole window flushed once more.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(120, 120)
        self.figure = Figure("", "")
        self.crosshair: float | None = None
        self._curves: list[_Curve] = []
        self._place()

    def sizeHint(self) -> QSize:
        return QSize(240, 180)

    def draw(self, figure: Figure) -> None:
        self.figure = figure
        self.setAccessibleName(f"Plot of {figure.title}")
        self._place()

    def set_crosshair(self, x: float | None) -> None:
        if x != self.crosshair:
            self.crosshair = x
            self.viewport().update()

    def _place(self) -> None:
        whole = QRectF(0, 0, self.width(), self.height())
        axes = self.axes = Axes.of(self.figure, whole)
        self.setSceneRect(whole)
        shown = [] if self.figure.empty else self.figure.series[::-1]
        while len(self._curves) < len(shown):
            self._curves.append(_Curve())
            self.scene().addItem(self._curves[-1])
        for index, curve in enumerate(self._curves):
            curve.setVisible(index < len(shown))
        for curve, series in zip(self._curves, shown, strict=False):
            # In pixels, with ordinary pens: cosmetic ones come out at half their width in a saved picture.
            xs, ys = series.points()
            curve.prepareGeometryChange()
            curve.whole = whole
            pixels = (
                axes.x(0) + np.array(xs, float) * (axes.x(1) - axes.x(0)),
                axes.y(0) + np.array(ys, float) * (axes.y(1) - axes.y(0)),
            )
            curve.setData(*pixels, pen=series_pen(series), antialias=not series.steps, skipFiniteCheck=True)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()

    def drawBackground(self, painter: QPainter, rect: object) -> None:
        # When saved as a picture, the curves would otherwise be filled with the last brush.
        painter.save()
        self.axes.paint_behind(painter)
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: object) -> None:
        self.axes.paint_in_front(painter, self.crosshair)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = self.axes.value_at(event.position().x())
        self.hovered.emit(x)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.pressed.emit(x)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)


class PlotRow(QWidget):
    hovered = Signal(object)
    pressed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._all: list[Plot] = []
        self.plots: list[Plot] = []
        self._resting: float | None = None
        self._row = row()
        self.setLayout(self._row)
        self.hovered.connect(self._follow)

    def draw(self, figures: Sequence[Figure]) -> None:
        while len(self._all) < len(figures):
            plot = Plot()
            plot.hovered.connect(self.hovered)
            plot.pressed.connect(self.pressed)
            self._all.append(plot)
            self._row.addWidget(plot, 1)
        self.plots = self._all[: len(figures)]
        for plot in self._all:
            plot.setHidden(plot not in self.plots)
        for plot, figure in zip(self.plots, figures, strict=True):
            plot.draw(figure)

    def rest_crosshair(self, x: float | None) -> None:
        """Where it stands while the mouse is elsewhere."""
        self._resting = x
        self._follow(None)

    def _follow(self, x: float | None) -> None:
        for plot in self.plots:
            plot.set_crosshair(self._resting if x is None else x)

    def paint_all(self, painter: QPainter) -> None:
        """For a picture of the row's size."""
        for plot in self.plots:
            plot.render(painter, QRectF(plot.geometry()), plot.viewport().rect())
