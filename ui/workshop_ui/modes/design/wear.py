"""The wear plots, their attack picker, and the scrubber that ages the suit."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider

from workshop.analysis.curves import Curve
from workshop.base import units
from workshop.rules.api.system import Plot
from workshop_ui.plots.figure import Band, Figure, Series
from workshop_ui.plots.plot import PlotRow
from workshop_ui.plots.saving import save_button
from workshop_ui.state.session import Peek, Session
from workshop_ui.widgets.attack_picker import AttackPicker
from workshop_ui.widgets.basic import Line, button, column, label, row, tip
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View


def _series(curve: Curve, plot: Plot, *, preview: bool) -> list[Series]:
    xs, result = [float(step.worn) for step in curve.steps], []
    for style, key in enumerate(plot.series):
        stat = curve.new.system.stat[key]
        ys = [float(units.shown_value(values[key], stat.unit)) for values in curve.values]
        name = stat.label.removesuffix(f" {plot.title}") if len(plot.series) > 1 else plot.title
        result.append(Series(name, xs, ys, style, steps=True, preview=preview))
    return result


def wear_figure(curve: Curve, plot: Plot, preview: Curve | None) -> Figure:
    rated = curve.new
    stat, series = rated.system.stat[plot.series[0]], _series(curve, plot, preview=False)
    return Figure(
        plot.title,
        f"{rated.axis} ({rated.probed_slot.replace('_', ' ')})" if stat.per_slot else rated.axis,
        series + (_series(preview, plot, preview=True) if preview and preview.span else []),
        bands=[Band(series[1], series[0])] if plot.band else (),
        ticks=[(step.worn, step.tick) for step in curve.steps if step.tick],
        guides=[(step.worn, step.label) for step in curve.steps if step.label],
        marker=curve.marker,
        unit=units.shown_unit(stat.unit),
        empty="" if curve.span or (preview and preview.span) else "Nothing here wears out.",
    )


class WearPlots(View):
    follows_peeks = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drawn: tuple[Curve | None, Curve | None] = (None, None)
        self.row = PlotRow()
        self.row.hovered.connect(self._describe)
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName("Wear scrubber")
        self.scrubber.setToolTip(tip("Ages the doll and the stats. It changes nothing in the suit."))
        self.scrubber.valueChanged.connect(self._scrub)
        self.row.pressed.connect(lambda worn: self.scrubber.setValue(int(worn)))
        self.position = Line()
        self.now = button("Now", lambda: session.look_at(Peek()), "Back to the suit's present wear")
        self._against = label("Against", "muted")
        self.attack = AttackPicker(session)
        self.caption = Line("muted")
        self.caption.setFont(font(11))
        save = save_button(self.row, lambda: f"{session.suit_name} wear", lambda: session.curve.rows())
        controls = row((self.scrubber, 3), (self.position, 3), self.now, self._against, (self.attack, 2), save)
        layout = column((self.row, 1), self.caption, controls, spacing=GRID // 2)
        layout.setContentsMargins(0, GRID, 0, 0)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for spare in (self._against, self.position):
            spare.setVisible(self.width() > 64 * GRID)

    def _scrub(self, worn: int) -> None:
        self.session.look_at(Peek(worn=None if worn == self.session.curve.marker else worn))

    def _describe(self, hovered: float | None = None) -> None:
        session = self.session
        rated, state = session.shown
        if hovered is not None:
            rated, state = session.curve.new, session.curve.new.aged(min(session.curve.span, int(hovered)))
        self.position.setText(rated.describe_wear(state))

    def refresh(self) -> None:
        session = self.session
        curve, preview, worn = session.curve, session.preview, session.peek.worn
        if curve is not self._drawn[0] or preview is not self._drawn[1]:
            self._drawn = curve, preview
            self.row.draw([wear_figure(curve, plot, preview) for plot in session.system.plots])
            # Never empty, so that switching systems does not resize the plots.
            self.caption.setText(curve.new.caption or "Drag the slider, or across a plot, to see the suit age.")
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(curve.span)
            self.scrubber.setValue(curve.marker if worn is None else worn)
        self.row.rest_crosshair(worn)
        self.now.setEnabled(worn is not None)
        self._describe()
