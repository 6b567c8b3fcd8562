"""Lays Compare mode out, and keeps it in step with the pinned suits."""

from PySide6.QtCore import Qt

from workshop.analysis.comparison import Row, forecast_rows, stat_rows
from workshop.analysis.curves import Curve
from workshop.analysis.forecast.outlook import Forecast
from workshop.model.body import slot_label
from workshop.rules.api.rated import Rated
from workshop_ui.doll.art import FigureCache
from workshop_ui.modes.curves.overlays import forecast_overlays, wear_overlay
from workshop_ui.modes.curves.pins import COLUMNS, ColumnHead, Pins
from workshop_ui.modes.curves.table import LABEL_WIDTH, FigureTable
from workshop_ui.plots.forecast.controls import Controls
from workshop_ui.plots.forecast.forecaster import CANCELLED, WORKING, Answer, Forecaster
from workshop_ui.plots.forecast.scenario import Scenario
from workshop_ui.plots.plot import PlotRow
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, combo, heading, holding, label, row, splitter, tip
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_KEY = "With their present wear.\n★ is the best of its row."
_MEANS = "Figures of the slots are means over the body.\n"


class CompareMode(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scenario, self._pins = Scenario.of(session), Pins()
        self._rated: dict[int, Rated] = {}
        self._stat_rows: list[Row] = []
        cache = FigureCache()
        self.heads = [ColumnHead(place, cache) for place in range(COLUMNS)]
        for head in self.heads:
            head.picked.connect(self._pin)
        corner = self._corner = label(role="muted", wrap=True)
        corner.setFixedWidth(LABEL_WIDTH)
        corner.setMargin(GRID // 2)
        corner.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.table = FigureTable()
        self.warning = Line("bad")
        heads = row(corner, *((head, 1) for head in self.heads), spacing=0)
        left = column((heads, 2), (self.table, 3), self.warning)

        self._slot = combo("Slot of the wear curves")
        self._slot.activated.connect(lambda index: session.choose_slot(session.system.slots[index]))
        self._caption = Line("muted")
        self.wear, self.odds = PlotRow(), PlotRow()
        self.controls = Controls(session)
        self.forecaster = Forecaster()
        self.forecaster.answered.connect(self._show_answers)
        right = column(
            row(heading("Wear"), (self._caption, 1), self._slot, spacing=2 * GRID),
            (self.wear, 1),
            row(heading("Forecast"), (self.controls, 1), spacing=2 * GRID),
            (self.odds, 1),
            self.forecaster,
        )
        self.setLayout(row(splitter("compare", (holding(left), 616), (holding(right), 0)), margin=GRID))
        self.setFocusProxy(self.heads[0])

    def _pin(self, place: int, name: str | None) -> None:
        self._pins.pin(place, name)
        self.refresh()

    def refresh(self) -> None:
        session = self.session
        suits = self._pins.suits(session.campaign, session.suit_name)
        self._rated = {place: session.campaign.rate(suit, session.probe) for place, suit in enumerate(suits) if suit}
        for place, head in enumerate(self.heads):
            head.show_suit(self._rated.get(place), session.campaign)
        self._stat_rows = stat_rows(list(self._rated.values())) if self._rated else []
        self._corner.setText(_MEANS * session.system.stat[session.system.headline[0]].per_slot + _KEY)
        self._show_wear()
        self._show_rows([WORKING] * len(self._rated))
        self.forecaster.ask([self._scenario.question(rated.suit) for rated in self._rated.values()])

    def _show_wear(self) -> None:
        system, rated = self.session.system, self.session.rated
        curves = {place: Curve(own) for place, own in self._rated.items()}
        self.wear.draw([wear_overlay(plot, curves) for plot in system.plots])
        self._caption.setText(rated.caption or "From new to worn out.")
        self._caption.setToolTip(tip(self._caption.text()))
        self._slot.clear()
        self._slot.addItems([slot_label(slot) for slot in system.slots])
        self._slot.setCurrentIndex(system.slots.index(rated.probed_slot))
        self._slot.setVisible(any(system.stat[plot.series[0]].per_slot for plot in system.plots))

    def _show_answers(self) -> None:
        if self._stale:
            # An edit came while this mode was hidden; its questions are about to be asked.
            return
        answers = self.forecaster.answers
        self._show_rows(answers)
        pairs = zip(self._rated.items(), answers, strict=True)
        forecasts = {place: (rated, answer) for (place, rated), answer in pairs if isinstance(answer, Forecast)}
        excuse = next((answer for answer in answers if isinstance(answer, str)), "No suit is pinned.")
        self.odds.draw(forecast_overlays(forecasts, self.session.rated.points_name, excuse))

    def _show_rows(self, answers: list[Answer]) -> None:
        forecasts = [answer if isinstance(answer, Forecast) else None for answer in answers]
        rows = [*self._stat_rows, *(forecast_rows(forecasts, self._scenario.count) if answers else ())]
        self.table.fill(rows, {place: rated.suit.name for place, rated in self._rated.items()})
        warnings = [answer for answer in answers if isinstance(answer, str) and answer not in (WORKING, CANCELLED)]
        for rated in self._rated.values():
            warnings += [f"{rated.suit.name}: {problem.text}." for problem in rated.problems() if problem.severe]
        self.warning.setText(f"⚠ {' '.join(warnings)}" if warnings else "")
        self.warning.setVisible(bool(warnings))
        self.warning.setToolTip(tip("\n".join(warnings)))
