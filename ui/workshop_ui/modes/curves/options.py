"""The choices beneath the suits and the attacks. Each is shown only where it changes something."""

from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from workshop.analysis.curves.pictures import Lineup
from workshop.analysis.curves.strength import DAMAGE
from workshop.analysis.curves.wear import spans_differ
from workshop.model.body import slot_label
from workshop_ui.modes.curves.views import CurveView
from workshop_ui.plots.forecast.controls import CountBox
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Segments, column, combo, container, label, row, set_choices, tip
from workshop_ui.widgets.theme import GRID


def _labelled(text: str, widget: QWidget) -> QWidget:
    return container(row(label(text, "muted"), (widget, 1)))


class Options(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.percent: bool | None = None
        """None until the user chooses."""
        self._slots: tuple[str, ...] = ()
        self._slot = combo("Slot")
        self._slot.activated.connect(lambda index: session.choose_slot(self._slots[index]))
        self._scale = Segments(("Points", "The points that each suit has lost"), ("Percent", "The share of its own"))
        self._scale.chosen.connect(self._choose_scale)
        self._growing = combo("What grows along the axis")
        self._growing.activated.connect(self.changed)
        self.defends = QCheckBox("Parry and block")
        self.defends.setToolTip(tip("Wearers defend themselves as in a fight, and their shields wear too"))
        self.defends.toggled.connect(self.changed)
        self._half = Segments(("Figures", "The table"), ("Odds", "The forecasts"))
        self._half.chosen.connect(self.changed)
        self._rows = [
            _labelled("Slot", self._slot),
            _labelled("Axis", self._scale),
            _labelled("Axis", self._growing),
            _labelled("Attacks", CountBox(session)),
            self.defends,
            _labelled("Show", self._half),
        ]
        self.setLayout(column(*self._rows, spacing=GRID))

    def _choose_scale(self, index: int) -> None:
        self.percent = bool(index)
        self.changed.emit()

    @property
    def growing(self) -> str:
        """The key of the attack's field that Against what varies."""
        return self._session.system.modifier if self._growing.currentIndex() > 0 else DAMAGE

    @property
    def odds_wanted(self) -> bool:
        """Which half of Compare to show where both do not fit."""
        return self._half.buttons[1].isChecked()

    def refresh(self, view: CurveView, lineup: Lineup, *, cramped: bool) -> None:
        session, rated = self._session, lineup.chosen.curve.present
        system = session.system
        self._slots = tuple(rated.stacks)
        set_choices(self._slot, [slot_label(slot) for slot in self._slots])
        self._slot.setCurrentIndex(self._slots.index(rated.probed_slot))
        fields = [system.hit[key].label for key in (DAMAGE, system.modifier) if key]
        set_choices(self._growing, fields)
        self._scale.buttons[spans_differ(lineup.suits) if self.percent is None else self.percent].setChecked(True)
        shown = (
            lineup.chosen.curve.stats[0].per_slot and view is not CurveView.COMPARE,
            view is CurveView.WEAR and len(lineup.suits) > 1,
            view is CurveView.AGAINST and len(fields) > 1,
            view in (CurveView.TIME, CurveView.COMPARE),
            any(
                each.curve.present.defended(session.attack) != [(session.attack, Fraction(1))] for each in lineup.suits
            ),
            cramped,
        )
        for each, visible in zip(self._rows, shown, strict=True):
            each.setVisible(visible)
