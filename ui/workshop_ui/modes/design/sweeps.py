"""Plots against something other than wear, as the system declares them."""

from workshop.analysis.charts import Axis, Chart, Picture, Series
from workshop.base import units
from workshop.base.numbers import Number
from workshop.rules.api.stats import Stat, Sweep
from workshop_ui.plots.group import ChartGroup
from workshop_ui.plots.saving import save_button
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, row
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class SweepPlots(View):
    def __init__(self, session: Session, index: int) -> None:
        super().__init__(session)
        self._index = index
        self._rows: list[dict[str, Number]] = []
        self.plots = ChartGroup()
        self._caption = Line("muted")
        save = save_button(self, self._picture, lambda: self._rows)
        layout = column((self.plots, 1), row((self._caption, 1), save), spacing=GRID // 2)
        layout.setContentsMargins(0, GRID, 0, 0)
        self.setLayout(layout)

    def _picture(self) -> Picture:
        session = self.session
        title = f"{session.system.sweeps[self._index].title}: {session.wearer.name}"
        return Picture(title, self.plots.charts, [f"{session.system.name} rules."])

    def _column(self, stat: Stat) -> list[float]:
        return [float(units.shown_value(row[stat.key], stat.unit)) for row in self._rows]

    def _chart(self, sweep: Sweep, stat: Stat) -> Chart:
        unit = units.shown_unit(sweep.axis.unit)
        return Chart(
            stat.label,
            Axis(f"{sweep.axis.label} ({unit})" if unit else sweep.axis.label, whole=True),
            Axis(unit=units.shown_unit(stat.unit)),
            [Series(stat.label, self._column(sweep.axis), self._column(stat))],
            subtitle=f"{self.session.rated.probed_slot.replace('_', ' ')} only",
            empty="" if self._rows else "There is no piece here to vary.",
        )

    def refresh(self) -> None:
        rated = self.session.rated
        for sweep in rated.system.sweeps[self._index : self._index + 1]:
            self._rows = rated.sweep(rated.state, sweep.axis.key)
            self.plots.draw([self._chart(sweep, stat) for stat in sweep.series])
            self._caption.setText("Point at a plot to read it.")
