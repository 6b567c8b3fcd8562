"""The Rules tab: the chosen system's house rules and rulings."""

from dataclasses import replace
from typing import Any

from workshop.base.frozen import with_block
from workshop.rules.api.system import RuleSystem
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.pages import SystemForms
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, heading, label
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class Rulings(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._system: RuleSystem | None = None
        self.house = SystemForms(lambda system: system.house_rules, self._set)
        self._meanings, self._summary = label(role="muted", wrap=True), label(wrap=True)
        self.rulings, self._credit = label(wrap=True), label(role="muted", wrap=True)
        layout = column(
            heading("House rules, saved with the campaign"),
            self.house,
            self._meanings,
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
        campaign = self.session.campaign
        field = campaign.system.house_rules[key]
        house = campaign.house.updated({key: None if value == field.default else value})
        changed = replace(campaign, house_rules=with_block(campaign.house_rules, campaign.rules, house))
        self.session.edit(f"house rule: {field.label}", changed, merge=None if field.kind == "switch" else key)

    def refresh(self) -> None:
        system = self.session.system
        self.house.of(system).set_values(self.session.campaign.house)
        if system is not self._system:
            self._system = system
            self._meanings.setText("\n".join(f"• {own.help}" for own in system.house_rules if own.help))
            self._summary.setText(system.summary)
            self.rulings.setText("\n\n".join(ruling.text for ruling in system.rulings))
            self._credit.setText(system.credit)
