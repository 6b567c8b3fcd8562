"""The Forecast tab of Design mode."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from workshop.analysis.charts import Chart, Picture
from workshop.analysis.curves.timeline import band_chart, band_series, chance_chart, chance_series
from workshop.analysis.forecast.findings import Finding, band_text, findings, method, summary
from workshop.analysis.forecast.outlook import Forecast
from workshop.model.campaign import free_name
from workshop_ui.plots.forecast.controls import Controls
from workshop_ui.plots.forecast.forecaster import Forecaster
from workshop_ui.plots.forecast.room import Room
from workshop_ui.plots.forecast.scenario import Scenario
from workshop_ui.plots.forecast.sentences import Sentences
from workshop_ui.plots.group import ChartGroup
from workshop_ui.plots.saving import save_button
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, container, row, scrolling, tip
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_BANDS = "The median, and the 10–90% band. Harm is counted up to the hit points that the wearer has left."


class ForecastPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scenario = Scenario.of(session)
        self.forecast: Forecast | None = None
        self.controls = Controls(session)
        self.plots = ChartGroup(zooms=False)
        self.plots.double_clicked.connect(lambda: session.show_mode("Curves/Over time"))
        self.plots.setMinimumHeight(21 * GRID)
        self.plots.hovered.connect(self._read_at)
        self._save = save_button(self, self._picture, self._numbers)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Attack to read the odds at")
        self.slider.setToolTip(tip("The attack after which the chances and bands are read"))
        self.slider.setRange(0, 0)
        self.slider.setFixedWidth(10 * GRID)
        self.slider.valueChanged.connect(self._draw)
        self.plots.moved.connect(lambda attack: self.slider.setValue(round(attack)))
        self.readout = Line()
        self.sentences = Sentences()
        self.sentences.itemSelectionChanged.connect(self._draw)
        self.forecaster = Forecaster()
        self.forecaster.answered.connect(self._show_answer)
        layout = column(
            row((self.controls, 1), self._save),
            (self.plots, 3),
            row(self.slider, (self.readout, 1), self.forecaster),
            (self.sentences, 2),
            spacing=GRID // 2,
        )
        layout.setContentsMargins(0, GRID, 0, 0)
        content = container(layout)
        self.setLayout(column(scrolling(content)))
        self.setMinimumWidth(47 * GRID)
        Room(self, content)

    def refresh(self) -> None:
        self.forecaster.ask([self._scenario.question(self.session.wearer, self.session.rated)])

    def _show_answer(self) -> None:
        if self._stale:
            # An edit came while this page was hidden; its question is about to be asked.
            return
        rated, answer = self.session.rated, self.forecaster.answers[0]
        self.forecast = answer if isinstance(answer, Forecast) else None
        self._save.setEnabled(bool(self.forecast))
        with QSignalBlocker(self.sentences), QSignalBlocker(self.slider):
            if isinstance(answer, str):
                self.sentences.tell([answer])
            else:
                left_out = [f"⚠ {problem.text}." for problem in rated.left_out]
                self.sentences.tell([*left_out, *summary(rated, answer), *([] if answer.exact else [method(answer)])])
                at_end = self.slider.value() == self.slider.maximum()
                self.slider.setMaximum(answer.count)
                self.slider.setValue(answer.count if at_end else self.slider.value())
        self._draw()

    @property
    def _findings(self) -> list[Finding]:
        return [line for line in self.sentences.lines if isinstance(line, Finding)]

    def _draw(self) -> None:
        self.plots.draw(self._charts())
        self.plots.set_marker(self.slider.value())
        self._read_at(None)

    def _charts(self) -> list[Chart]:
        titles = "Chance", f"{self.session.rated.points_name} left", "Harm"
        if not (forecast := self.forecast):
            return [Chart(title, empty="–") for title in titles]
        down, broken, *thresholds = self._findings
        chosen = [finding for finding in thresholds if finding is self.sentences.chosen] or thresholds[:1]
        lines = [("Down", down), ("Stops nothing", broken), *((finding.name, finding) for finding in chosen)]
        exact, marker = forecast.exact, self.slider.value()
        series = [chance_series(name, finding.event, style, exact=exact) for style, (name, finding) in enumerate(lines)]
        return [
            chance_chart(titles[0], series, marker),
            band_chart(titles[1], [band_series(titles[1], forecast.points, 1)], marker),
            band_chart(titles[2], [band_series(titles[2], forecast.harm)], marker),
        ]

    def _picture(self) -> Picture:
        session = self.session
        lines = [f"{session.system.name} rules, against {self.controls.mix.text()}.", self._findings[0].sentence]
        return Picture(f"Forecast: {session.wearer.name}", self.plots.charts, lines)

    def _read_at(self, hovered: float | None) -> None:
        attack = self.slider.value() if hovered is None else round(hovered)
        if forecast := self.forecast:
            attack = min(attack, forecast.count)
            points = f"{self.session.rated.points_name} {band_text(forecast.points[attack])}"
            harm = f"harm {band_text(forecast.harm[attack])} of {forecast.hit_points} HP"
            self.readout.setText(f"{f'Attack {attack}' if attack else 'Now'}: {points}, {harm}")
        else:
            self.readout.clear()
        self.readout.setToolTip(tip(f"{self.readout.text()}\n{_BANDS}"))
        self.sentences.show_chances(attack, exact=not forecast or forecast.exact)

    def _numbers(self) -> list[dict[str, Any]]:
        if not self.forecast:
            return []
        columns: dict[str, Any] = {"attack": range(self.forecast.count + 1)}
        # A name may be the user's own, which a spreadsheet must not take for a formula.
        for finding in findings(self.session.rated, self.forecast):
            columns[free_name(f"chance: {finding.name}", columns)] = finding.event.chances
        for name, band in (("points", self.forecast.points), ("harm", self.forecast.harm)):
            columns |= zip((f"{name} 10%", f"{name} median", f"{name} 90%"), band.T.tolist(), strict=True)
        return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
