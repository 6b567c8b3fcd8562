"""Several charts on screen that share their marker, their zoom and their hidden lines."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from workshop.analysis.charts import Chart, Shape
from workshop_ui.plots.frame import Range, stackings
from workshop_ui.plots.picture import shares
from workshop_ui.plots.style import screen_style
from workshop_ui.plots.view import ChartView
from workshop_ui.widgets.basic import column, row
from workshop_ui.widgets.theme import GRID

ZOOM_STEP = 0.7
_DIRECTIONS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_JUMPS = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_ZOOMS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class ChartGroup(QWidget):
    """Side by side the marker follows the pointer. In a stack it moves only by a click, a drag or keys."""

    hovered = Signal(object)
    """The x under the pointer, or None once it has left."""
    moved = Signal(float)
    """The user has put the marker at this x."""
    double_clicked = Signal()
    zoomed = Signal()

    def __init__(self, *, stacked: bool = False, zooms: bool = True) -> None:
        super().__init__()
        self.stacked, self._zooms = stacked, zooms
        self.charts: Sequence[Chart] = ()
        self.views: list[ChartView] = []
        self.marker: float | None = None
        self.hidden: frozenset[str] = frozenset()
        self._type_size = 12
        self._zoom: Range | None = None
        self._pool: list[ChartView] = []
        self._layout = column(spacing=GRID // 2) if stacked else row()
        self.setLayout(self._layout)
        self.setAccessibleName("Plots")
        if stacked:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        else:
            self.hovered.connect(self._show_marker)

    def draw(self, charts: Sequence[Chart]) -> None:
        while len(self._pool) < len(charts):
            self._add_view()
        self.charts, self.views = charts, self._pool[: len(charts)]
        for view in self._pool:
            view.setHidden(view not in self.views)
        for index, share in enumerate(shares(charts, stacked=self.stacked)):
            self._layout.setStretch(index, share)
        self._hand_out()

    def _add_view(self) -> None:
        view = ChartView(zooms=self._zooms)
        view.hovered.connect(self.hovered)
        view.pressed.connect(self.move_marker)
        view.double_clicked.connect(self.double_clicked)
        view.zoomed.connect(self.zoom_to)
        view.toggled.connect(self.toggle)
        view.hidden, view.marker = self.hidden, self.marker
        view.zoom_to(self._zoom)
        self._pool.append(view)
        self._layout.addWidget(view, 1)

    def _hand_out(self) -> None:
        style = screen_style(self._type_size)
        places = stackings(self.charts, style, self.width()) if self.stacked else [None] * len(self.charts)
        for view, chart, stacking in zip(self.views, self.charts, places, strict=True):
            view.draw(chart, stacking, self._type_size)

    def set_type_size(self, pixels: int) -> None:
        self._type_size = pixels
        self._hand_out()

    def set_marker(self, x: float | None) -> None:
        """With None, each legend reads at its chart's own marker."""
        self.marker = x
        self._show_marker(None)

    def _show_marker(self, hovered: float | None) -> None:
        for view in self._pool:
            view.set_marker(self.marker if hovered is None else hovered)

    def move_marker(self, x: float) -> None:
        """Moves the marker as the user would."""
        if self.stacked:
            self.setFocus(Qt.FocusReason.MouseFocusReason)
        self.set_marker(x)
        self.moved.emit(x)

    def toggle(self, label: str) -> None:
        """Hides the lines of that name in every chart, or shows them again."""
        self.hidden ^= {label}
        for view in self._pool:
            view.hide_series(self.hidden)

    @property
    def is_zoomed(self) -> bool:
        return any(view.is_zoomed for view in self.views)

    def zoom_to(self, x_range: Range | None = None) -> None:
        """Shows that range of x, or with None everything."""
        self._zoom = x_range
        for view in self._pool:
            view.zoom_to(x_range)
        self.zoomed.emit()

    def zoom_by(self, factor: float) -> None:
        """Zooms around the marker, if that is in view. A factor under 1 zooms in."""
        for view in self.views[:1]:
            view.zoom_by(factor, self.marker if self.marker is not None and view.frame.shows(self.marker) else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._hand_out()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            by_keys = event.gotFocus() and event.reason() in _TABBING  # type: ignore[attr-defined]
            for view in self._pool:
                view.outlined = by_keys
                view.update()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = Qt.Key(event.key()), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        entries = [series.label for series, _ in self.views[0].frame.legend] if self.views else []
        if not self.views or event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            event.ignore()
        elif key in _DIRECTIONS:
            self._step(_DIRECTIONS[key] * (10 if shifted else 1))
        elif key in _JUMPS:
            self._jump(_JUMPS[key])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._go_to(self.views[0].frame.full[0][key == Qt.Key.Key_End])
        elif key in _ZOOMS:
            self.zoom_by(_ZOOMS[key])
        elif key == Qt.Key.Key_0:
            self.zoom_to(None)
        elif 0 <= key - Qt.Key.Key_1 < min(9, len(entries)):
            self.toggle(entries[key - Qt.Key.Key_1])
        else:
            event.ignore()

    @property
    def _place(self) -> float:
        return self.charts[0].marker or 0 if self.marker is None else self.marker

    def _step(self, count: int) -> None:
        axis, (low, high) = self.charts[0].x, self.views[0].frame.full[0]
        self._go_to(self._place + count * (1 if axis.whole or axis.unit == "%" else (high - low) / 100))

    def _jump(self, direction: int) -> None:
        """Moves the marker to the next place where a line steps."""
        lines = [series for chart in self.charts for series in chart.series if series.shape is Shape.STEPS]
        ahead = [x for series in lines for x, _ in series.corners() if (x - self._place) * direction > 1e-9]
        if ahead:
            self._go_to(min(ahead, key=lambda x: abs(x - self._place)))
        else:
            self._step(5 * direction)

    def _go_to(self, x: float) -> None:
        """A zoomed view follows the marker."""
        view = self.views[0]
        (low, high), (start, end) = view.frame.full[0], view.frame.x_range
        x = min(high // 1, max(-(-low // 1), x)) if view.chart.x.whole else min(high, max(low, x))
        if not start <= x <= end:
            view.pan_by(x - (start + end) / 2)
        self.move_marker(x)
