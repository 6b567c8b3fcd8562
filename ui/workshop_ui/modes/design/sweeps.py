"""Plots against something other than wear, as the system declares them."""

from workshop.base import units
from workshop.base.numbers import Number
from workshop.rules.api.system import Stat
from workshop_ui.plots.figure import Figure, Series
from workshop_ui.plots.plot import PlotRow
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
        self.row = PlotRow()
        self._caption = Line("muted")
        save = save_button(self.row, lambda: session.suit_name, lambda: self._rows)
        layout = column((self.row, 1), row((self._caption, 1), save), spacing=GRID // 2)
        layout.setContentsMargins(0, GRID, 0, 0)
        self.setLayout(layout)

    def _column(self, stat: Stat) -> list[float]:
        return [float(units.shown_value(row[stat.key], stat.unit)) for row in self._rows]

    def refresh(self) -> None:
        rated = self.session.rated
        for sweep in rated.system.sweeps[self._index : self._index + 1]:
            self._rows = rated.sweep(rated.state, sweep.axis.key)
            axis = f"{sweep.axis.label} ({units.shown_unit(sweep.axis.unit)})" if sweep.axis.unit else sweep.axis.label
            self.row.draw(
                [
                    Figure(
                        stat.label,
                        axis,
                        [Series(stat.label, self._column(sweep.axis), self._column(stat))],
                        unit=units.shown_unit(stat.unit),
                        empty="" if self._rows else "There is no piece here to vary.",
                    )
                    for stat in sweep.series
                ]
            )
            self._caption.setText(f"Chosen slot: {rated.probed_slot.replace('_', ' ')}. Point at a plot to read it.")
