"""Chooses the attack or the mix, and the number of attacks."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from workshop.base import limits
from workshop.base.numbers import percent
from workshop.play.hits import short_text
from workshop_ui.plots.forecast.mix import edit_mix
from workshop_ui.plots.forecast.scenario import Scenario
from workshop_ui.state.session import Session
from workshop_ui.widgets.attack_picker import AttackPicker
from workshop_ui.widgets.basic import Line, button, label, row, tip
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class CountBox(View):
    """The number of attacks that every forecast runs for."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scenario = Scenario.of(session)
        self._box = QSpinBox()
        self._box.setAccessibleName("Number of attacks")
        self._box.setRange(1, limits.ATTACKS)
        self._box.valueChanged.connect(self._scenario.choose_count)
        self.setLayout(row(self._box))

    def refresh(self) -> None:
        if self._box.value() != self._scenario.count:
            with QSignalBlocker(self._box):
                self._box.setValue(self._scenario.count)


class Controls(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._picker = AttackPicker(session)
        self._picker.setMinimumWidth(10 * GRID)
        self.mix = Line()
        hint = "Set the bonus, location or defense, or mix several attacks"
        more = button("Mix…", lambda: edit_mix(self, session), hint)
        attack = (self._picker, 1), (self.mix, 1), more
        self.setLayout(
            row(label("Attacks", "muted"), CountBox(session), label("×", "muted"), *attack, spacing=GRID // 2)
        )

    def refresh(self) -> None:
        attacks = self.session.mix
        total = sum(weight for _, weight in attacks)
        parts = [
            f"{percent(weight / total)} " * (len(attacks) > 1) + short_text(attack, self.session.system)
            for attack, weight in attacks
        ]
        self.mix.setText(", ".join(parts))
        self.mix.setToolTip(tip("\n".join(parts)))
        self.mix.setVisible(len(attacks) > 1)
        self._picker.setVisible(len(attacks) == 1)
