"""The Wearer tab: who is in the suit, how they fight, and the GM's notes."""

from dataclasses import replace
from typing import Any

from workshop.base.frozen import EMPTY, Frozen
from workshop.model.piece import usual_fit
from workshop.model.wearer import MEASUREMENTS, RESTRICTIONS, WEARER, Wearer
from workshop.play.attacks import with_wearer_figure
from workshop_ui.modes.design.bodies import refit
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.pages import FormPages
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, heading, row
from workshop_ui.widgets.commands import command_button
from workshop_ui.widgets.forms import FormPanel
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.typed import NotesBox
from workshop_ui.widgets.view import View

_INJURIES = [WEARER["harm"], WEARER["stun"]]
_HEALTH = [field for field in WEARER if field.key != "purse" and field not in _INJURIES]


class WearerPanel(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self.basics = FormPanel([*(replace(field, default=None) for field in MEASUREMENTS), *_HEALTH], self._set_basic)
        self._measured: tuple[Wearer, Wearer] | None = None
        """The wearer before and after the latest run of changes to its measurements."""
        self.figures = FormPages(self._set_figure)
        self.injuries = FormPanel(_INJURIES, self._set_basic)
        self.restrictions = FormPanel(RESTRICTIONS, self._set_restriction)
        self.notes = NotesBox("Notes on the wearer", self._set_notes)
        self.group_notes = NotesBox("Notes on the encounter", self._set_group_notes)
        layout = column(
            self.basics,
            self.figures,
            self.injuries,
            self.restrictions,
            heading("The GM's notes"),
            self.notes,
            self.group_notes,
            row(command_button(session, "Rename…", "rename"), command_button(session, "Delete", "delete")),
            None,
        )
        layout.setContentsMargins(0, GRID, GRID // 2, 0)
        self.setLayout(layout)

    def _set_basic(self, key: str, value: Any) -> None:
        session, wearer = self.session, self.session.wearer
        if key in WEARER.fields:
            changed = replace(wearer, **{key: WEARER[key].default if value is None else value})
            session.edit_wearer(f"set {WEARER[key].label.lower()}", changed, merge=(wearer.id, key))
        else:
            fit = wearer.suit.fit._replace(**{key: value or getattr(usual_fit(wearer.body), key)})
            # Typing 1.75 passes through 1, which must not send armor to the pack for good.
            before = self._measured[0] if self._measured and self._measured[1] is wearer else wearer
            refit(session, f"set {MEASUREMENTS[key].label.lower()}", before, fit, merge=(wearer.id, key))
            self._measured = before, session.wearer

    def _set_figure(self, key: str, value: Any) -> None:
        session, wearer, system = self.session, self.session.wearer, self.session.system
        wearer = with_wearer_figure(session.campaign, wearer, key, value, session.items.weapons)
        session.edit_wearer(f"set {system.wearer[key].label}", wearer, merge=(wearer.id, system.id, key))

    def _set_restriction(self, key: str, value: Any) -> None:
        wearer = self.session.wearer
        changed = replace(wearer, restrictions=wearer.restrictions._replace(**{key: value}))
        self.session.edit_wearer("change a restriction", changed)

    def _set_notes(self, notes: str) -> None:
        wearer = self.session.wearer
        self.session.edit_wearer("write notes", replace(wearer, notes=notes), merge=(wearer.id, "notes"))

    def _set_group_notes(self, notes: str) -> None:
        campaign = self.session.campaign
        group = replace(campaign.group(self.session.wearer.group), notes=notes)
        self.session.edit("write notes", campaign.with_groups(group), merge=(group.id, "group notes"))

    def refresh(self) -> None:
        wearer, system = self.session.wearer, self.session.system
        values = {field.key: getattr(wearer, field.key) for field in _HEALTH}
        self.basics.set_values(Frozen(values | {key: getattr(wearer.suit.fit, key) for key in MEASUREMENTS.fields}))
        self.injuries.set_values(Frozen({field.key: getattr(wearer, field.key) for field in _INJURIES}))
        self.figures.show_form(system, system.wearer).set_values(wearer.blocks.get(system.id, EMPTY))
        self.restrictions.set_values(Frozen(wearer.restrictions._asdict()))
        self.notes.show_notes(wearer.id, wearer.notes)
        self.group_notes.show_notes(wearer.group, self.session.campaign.group(wearer.group).notes)
