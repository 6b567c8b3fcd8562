"""The list of the attacks that the suits face."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from workshop.analysis.curves.attacks import NamedAttack
from workshop.base import limits
from workshop.base.frozen import Figures
from workshop_ui.plots.forecast.mix import edit_mix
from workshop_ui.state.session import Session
from workshop_ui.widgets.attack_picker import AttackPicker
from workshop_ui.widgets.basic import Line, button, column, combo, container, row
from workshop_ui.widgets.theme import GRID


class AttackList(QWidget):
    """Lists the attacks. The first can be typed; further ones are picked from the weapons, or set in a dialog."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._weapons: dict[str, Figures] = {}
        self._listed: object = None
        self._rows: list[tuple[QWidget, Line, QWidget]] = []
        for index in range(1, limits.MIXED_ATTACKS):
            name, remove = Line(), button("×", lambda index=index: self._remove(index))  # type: ignore[misc]
            remove.setFixedWidth(4 * GRID)
            self._rows.append((container(row((name, 1), remove)), name, remove))
        self._add = combo("Add an attack", letters=4)
        self._add.setPlaceholderText("Add an attack…")
        self._add.activated.connect(lambda index: self._append(self._weapons[self._add.itemText(index)]))
        edit = button("Mix…", lambda: edit_mix(self, session), "Spell the attacks out, and set how often each comes")
        further = (each for each, _, _ in self._rows)
        adding = row((self._add, 1), edit, spacing=GRID // 2)
        self.setLayout(column(AttackPicker(session), *further, adding, spacing=GRID // 2))

    def _append(self, attack: Figures) -> None:
        if attack not in self._session.attacks:
            self._session.set_mix((*self._session.mix, (attack, 1)))
        self._add.setCurrentIndex(-1)

    def _remove(self, index: int) -> None:
        attacks = self._session.mix
        self._session.set_mix(attacks[:index] + attacks[index + 1 :])

    def refresh(self, attacks: Sequence[NamedAttack]) -> None:
        for index, (line, name, remove) in enumerate(self._rows, 1):
            line.setVisible(index < len(attacks))
            if index < len(attacks):
                name.setText(attacks[index].full_name)
                remove.setAccessibleName(f"Remove {attacks[index].name}")
        self._add.setEnabled(len(attacks) < limits.MIXED_ATTACKS)
        system, weapons = self._session.system, self._session.items.weapons
        if (system, weapons) != self._listed:
            self._listed = system, weapons
            self._weapons = {name: made[0] for name in sorted(weapons) if (made := system.attack_with(weapons[name]))}
            self._add.clear()
            self._add.addItems(list(self._weapons))
            self._add.setCurrentIndex(-1)
