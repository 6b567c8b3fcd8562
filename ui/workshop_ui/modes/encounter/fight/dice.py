"""Boxes for the dice that a player has rolled, and the button that makes the attack."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workshop.base.fields import Field
from workshop.model.body import slot_label
from workshop.model.ids import Id
from workshop.play.entry import Entered, Scene, attack
from workshop_ui.modes.encounter.fight.table import GameTable
from workshop_ui.widgets.basic import Line, TitledRow, button, combo, row, text_box, tip
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_CHOICES = {"type": "Type", "at": "Where"}
"""The hit's fields that get a drop-down, each with the word that it shows while nothing is chosen."""


class AttackRow(View):
    """What is left empty comes from the attacker's stored attack, or is rolled."""

    def __init__(self, table: GameTable) -> None:
        super().__init__(table.session)
        self._table = table
        self._listed: object = None
        self._who = Line()
        self._who.setAccessibleName("Attacker")
        self._boxes: list[tuple[Field, QLineEdit]] = []
        self._choices: dict[str, QComboBox] = {
            key: combo(self.session.system.hit[key].label, letters=8) for key in _CHOICES
        }
        for choices in self._choices.values():
            choices.setMinimumWidth(10 * GRID)
        self._numbers = row(spacing=GRID // 2)
        hint = "Rolls the attacker's attack on the selected targets. Dice that are typed in these boxes are not rolled."
        self._button = button("Attack", self._attack_selected, hint, "primary")
        controls = row(self._numbers, *self._choices.values(), self._button, spacing=GRID // 2)
        self.setLayout(row(TitledRow(self._who, controls, 20 * GRID)))
        table.attacker_changed.connect(self.refresh)

    def _attack_selected(self) -> None:
        self.attack([wearer.id for wearer in self.session.selected])

    def attack(self, targets: list[Id]) -> None:
        typed = {field.key: "".join(box.text().split()) for field, box in self._boxes}
        typed |= {key: box.currentData() for key, box in self._choices.items()}
        dice = " ".join(f"{key}={value}" for key, value in typed.items() if value)
        attacker, landed = self._table.attacker, any(box.text().strip() for _, box in self._boxes)

        def order(scene: Scene) -> Entered:
            attackers = [attacker] if attacker else []
            entered = attack(scene, attackers, [scene.campaign.by_id[each] for each in targets], dice, landed=landed)
            return entered._replace(chosen=targets[0]) if len(targets) == 1 else entered

        if self._table.carry_out(order):
            for _, box in self._boxes:
                box.clear()
            for choice in self._choices.values():
                choice.setCurrentIndex(0)

    def refresh(self) -> None:
        session, attacker = self.session, self._table.attacker
        ready = bool(attacker and attacker.id not in session.selection.wearers)
        target = f" {session.selection_title}" if ready else ": choose a target"
        if ready and attacker and session.encounter and all(each.group == attacker.group for each in session.selected):
            target += " (same side)"
        self._who.setText(f"{attacker.name} attacks{target}" if attacker else "Nobody stands")
        self._button.setEnabled(ready)
        if (session.system, session.wearer.body) != self._listed:
            self._listed = session.system, session.wearer.body
            self._list_fields()

    def _list_fields(self) -> None:
        system = self.session.system
        form = system.hit_form(self.session.wearer.body)
        if [field.key for field, _ in self._boxes] != list(system.short_form):
            for _, box in self._boxes:
                box.hide()
                box.deleteLater()
            self._boxes = [(form[key], self._number_box(form[key])) for key in system.short_form]
        for key, choices in self._choices.items():
            chosen = choices.currentData()
            choices.clear()
            choices.addItem(_CHOICES[key], "")
            for choice in form[key].choices:
                choices.addItem(slot_label(choice), str(choice))
            choices.setCurrentIndex(max(0, choices.findData(chosen)))

    def _number_box(self, field: Field) -> QLineEdit:
        box = text_box(field.label)
        box.setFixedWidth(max(9 * GRID, box.fontMetrics().horizontalAdvance(field.label) + 3 * GRID))
        box.setToolTip(tip(f"{field.help} Left empty, the app rolls it.".strip()))
        box.returnPressed.connect(self._attack_selected)
        self._numbers.addWidget(box)
        QWidget.setTabOrder(self._choices["type"].previousInFocusChain(), box)
        return box
