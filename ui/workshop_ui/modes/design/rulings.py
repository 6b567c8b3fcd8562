"""The Rules tab: the campaign's house rules and what can be had in it, and the system's rulings."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox

from workshop.base.frozen import Frozen
from workshop.model.campaign import RESALE
from workshop.model.items import ARMOR_BASICS
from workshop.rules import settings_of
from workshop.rules.api.system import RuleSystem
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.pages import FormPages
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, heading, label, no_mnemonic
from workshop_ui.widgets.forms import FormPanel
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class Rulings(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._system: RuleSystem | None = None
        self.house = FormPages(self._set)
        self._meanings, self._summary = label(role="muted", wrap=True), label(wrap=True)
        self.rulings, self._credit = label(wrap=True), label(role="muted", wrap=True)
        self._settings: dict[str, QCheckBox] = {}
        self._ticks = column(spacing=GRID // 2)
        self._resale = FormPanel([replace(RESALE, label="Resale, × the price")], self._set_resale)
        layout = column(
            heading("House rules, saved with the campaign"),
            self.house,
            self._meanings,
            heading("Gear that can be had"),
            self._ticks,
            self._resale,
            heading("How a hit goes"),
            self._summary,
            heading("Our rulings"),
            self.rulings,
            self._credit,
            None,
        )
        layout.setContentsMargins(0, GRID, GRID // 2, 0)
        self.setLayout(layout)

    def _set(self, key: str, value: Any) -> None:
        field = self.session.system.house_rules[key]
        changed = self.session.campaign.with_house_rule(key, None if value == field.default else value)
        self.session.edit(f"house rule: {field.label}", changed, merge=None if field.kind == "switch" else key)

    def _set_resale(self, key: str, value: Any) -> None:
        resale = RESALE.default if value is None else value
        self.session.edit("set resale", replace(self.session.campaign, resale=resale), merge=key)

    def _set_available(self) -> None:
        ticked = tuple(name for name, tick in self._settings.items() if tick.isChecked())
        self.session.edit("change what can be had", replace(self.session.campaign, available=ticked))

    def _show_settings(self) -> None:
        items, available = self.session.items, settings_of(self.session.campaign)
        used = {item.setting for item in (*items.types.values(), *items.weapons.values())}
        for name in (*ARMOR_BASICS["setting"].choices, *sorted(used.union(available or ()))):
            if name and name not in self._settings:
                tick = self._settings[name] = QCheckBox(no_mnemonic(name.capitalize()))
                tick.clicked.connect(self._set_available)
                self._ticks.addWidget(tick)
        for name, tick in self._settings.items():
            tick.setChecked(available is None or name in available)

    def refresh(self) -> None:
        system = self.session.system
        self._show_settings()
        self._resale.set_values(Frozen(resale=self.session.campaign.resale))
        self.house.show_form(system, system.house_rules).set_values(self.session.campaign.house)
        if system is not self._system:
            self._system = system
            self._meanings.setText("\n".join(f"• {rule.help}" for rule in system.house_rules if rule.help))
            self._summary.setText(system.summary)
            self.rulings.setText("\n\n".join(ruling.text for ruling in system.rulings))
            self._credit.setText(system.credit)
