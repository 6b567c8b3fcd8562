"""The Wearer tab: who is in the suit, what they wield, and the GM's notes."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit

from workshop.base import limits
from workshop.base.fields import read_text
from workshop.base.frozen import EMPTY, Frozen, with_block
from workshop.model.items import WEAPON_BASICS, Weapon
from workshop.model.suit import WEARER
from workshop.play.crafting import with_system_figure
from workshop_ui.modes.design.craft import source_tags
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.pages import SystemForms
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, combo, heading, holding, label, row
from workshop_ui.widgets.commands import command_button
from workshop_ui.widgets.forms import FormPanel
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_UNARMED = "None"


def _notes_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(name)
    box.setTabChangesFocus(True)
    box.setFixedHeight(9 * GRID)
    return box


class Wearer(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self.basics = FormPanel(WEARER, self._set_basic)
        self.figures = SystemForms(lambda system: system.wearer, self._set_figure)
        self.weapon = combo("Weapon")
        self.weapon.activated.connect(self._wield)
        self._weapons: object = None
        self.weapon_basics = FormPanel(
            WEAPON_BASICS, lambda key, value: self._rearm(self._held().with_figure(key, value), key)
        )
        self.weapon_figures = SystemForms(
            lambda system: system.weapon,
            lambda key, value: self._rearm(with_system_figure(self._held(), session.system, key, value), key),
        )
        shared = label("These figures hold for everyone in the campaign who wields it.", "muted", wrap=True)
        self._armed = holding(column(self.weapon_basics, self.weapon_figures, shared, spacing=GRID // 2))
        self.notes, self.encounter_notes = _notes_box("Notes on the wearer"), _notes_box("Notes on the encounter")
        self.notes.textChanged.connect(self._set_notes)
        self.encounter_notes.textChanged.connect(self._set_encounter_notes)
        layout = column(
            row(command_button(session, "Rename…", "rename"), command_button(session, "Delete", "delete")),
            self.basics,
            self.figures,
            heading("Weapon"),
            self.weapon,
            self._armed,
            heading("The GM's notes"),
            self.notes,
            self.encounter_notes,
            None,
        )
        layout.setContentsMargins(0, GRID, GRID // 2, 0)
        self.setLayout(layout)

    def _set_basic(self, key: str, value: Any) -> None:
        suit = replace(self.session.suit, **{key: WEARER[key].default if value is None else value})
        self.session.edit_suit(f"set {WEARER[key].label.lower()}", suit, merge=(suit.name, key))

    def _set_figure(self, key: str, value: Any) -> None:
        suit, system = self.session.suit, self.session.system
        block = suit.blocks.get(system.id, EMPTY).updated({key: value})
        system.wearer.check(block)
        suit = replace(suit, blocks=with_block(suit.blocks, system.id, block))
        self.session.edit_suit(f"set {system.wearer[key].label}", suit, merge=(suit.name, system.id, key))

    def _held(self) -> Weapon:
        assert self.session.suit.weapon
        return self.session.suit.weapon

    def _wield(self, index: int) -> None:
        weapon = self.session.items.weapons[self.weapon.itemText(index)] if index else None
        self.session.edit_suit("change weapon", self.session.suit.wielding(weapon))

    def _rearm(self, weapon: Weapon, key: str) -> None:
        session = self.session
        session.edit(f"craft {weapon.name}", session.campaign.with_items([weapon]), merge=(weapon.name, key))

    def _set_notes(self) -> None:
        with self.session.refusing():
            suit = replace(self.session.suit, notes=read_text(self.notes.toPlainText(), limits.NOTES))
            self.session.edit_suit("write notes", suit, merge=(suit.name, "notes"))

    def _set_encounter_notes(self) -> None:
        campaign, encounter = self.session.campaign, self.session.suit.encounter
        with self.session.refusing():
            text = read_text(self.encounter_notes.toPlainText(), limits.NOTES)
            notes = campaign.encounter_notes.updated({encounter: text or None})
            self.session.edit("write notes", replace(campaign, encounter_notes=notes), merge=(encounter, "encounter"))

    def refresh(self) -> None:
        session, suit, system = self.session, self.session.suit, self.session.system
        self.basics.set_values(Frozen((field.key, getattr(suit, field.key)) for field in WEARER))
        self.figures.of(system).set_values(suit.blocks.get(system.id, EMPTY))
        if session.items.weapons != self._weapons:
            self._weapons = session.items.weapons
            self.weapon.clear()
            self.weapon.addItems([_UNARMED, *sorted(session.items.weapons)])
        self.weapon.setCurrentIndex(sorted(session.items.weapons).index(suit.weapon.name) + 1 if suit.weapon else 0)
        self._armed.setVisible(suit.weapon is not None)
        if weapon := suit.weapon:
            self.weapon_basics.set_values(weapon.basics, source_tags(weapon))
            figures = weapon.blocks.get(system.id, EMPTY)
            self.weapon_figures.of(system).set_values(figures, source_tags(weapon, f"{system.id}."))
        self.encounter_notes.setVisible(bool(suit.encounter))
        for box, text in (
            (self.notes, suit.notes),
            (self.encounter_notes, session.campaign.encounter_notes.get(suit.encounter, "")),
        ):
            if box.toPlainText() != text:
                with QSignalBlocker(box):
                    box.setPlainText(text)
