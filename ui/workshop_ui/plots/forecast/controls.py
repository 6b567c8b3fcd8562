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


class Controls(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scenario = Scenario.of(session)
        self._picker = AttackPicker(session)
        self._picker.setMinimumWidth(10 * GRID)
        self.mix = Line()
        self._count = QSpinBox()
        self._count.setAccessibleName("Number of attacks")
        self._count.setRange(1, limits.ATTACKS)
        self._count.valueChanged.connect(self._scenario.choose_count)
        hint = "Set the bonus, location or defense, or mix several attacks"
        more = button("Mix…", lambda: edit_mix(self, session), hint)
        attack = (self._picker, 1), (self.mix, 1), more
        self.setLayout(row(label("Attacks", "muted"), self._count, label("×", "muted"), *attack, spacing=GRID // 2))

    def refresh(self) -> None:
        attacks = self._scenario.attacks
        total = sum(weight for _, weight in attacks)
        parts = [f"{percent(weight / total)} {short_text(attack, self.session.system)}" for attack, weight in attacks]
        self.mix.setText(", ".join(parts))
        self.mix.setToolTip(tip("\n".join(parts)))
        self.mix.setVisible(len(attacks) > 1)
        self._picker.setVisible(len(attacks) == 1)
        if self._count.value() != self._scenario.count:
            with QSignalBlocker(self._count):
                self._count.setValue(self._scenario.count)
