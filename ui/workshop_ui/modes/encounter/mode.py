"""Encounter mode: the choice of an encounter, and its steps Prepare, Fight and Aftermath."""

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from workshop.model.ids import Id
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, combo, container, label, row, set_choices, tip
from workshop_ui.widgets.commands import command_button
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import Lazy, View, builder

_STEPS = {
    "Prepare": ("modes.encounter.prepare.step:PrepareStep", "Set the two sides up, and see who is likely to win"),
    "Fight": ("modes.encounter.fight.step:FightStep", "Roll attacks and record hits"),
    "Aftermath": ("modes.encounter.aftermath.step:AftermathStep", "Loot, sell and repair"),
}


class EncounterMode(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._listed: list[tuple[Id, str]] = []
        self._picker = combo("Encounter", letters=22)
        self._picker.setPlaceholderText("No encounter yet")
        self._picker.activated.connect(lambda index: session.choose_group(self._listed[index][0]))
        self._tabs, self._pages = QTabBar(), QStackedWidget()
        self._tabs.setAccessibleName("Steps")
        self._tabs.setExpanding(False)
        self._steps = {name: Lazy(builder(path, session)) for name, (path, _) in _STEPS.items()}
        for name, (_, purpose) in _STEPS.items():
            self._tabs.setTabToolTip(self._tabs.addTab(name), tip(purpose))
            self._pages.addWidget(self._steps[name])
        self._tabs.currentChanged.connect(self._turn_to)
        new = command_button(session, "New encounter…", "new_encounter")
        bar = row(self._tabs, None, label("The party against", "muted"), self._picker, new)
        bar.setContentsMargins(GRID, 2, GRID, 2)
        self.setLayout(column(container(bar, "bar"), (self._pages, 1), spacing=0))
        self.setFocusProxy(self._pages.currentWidget())
        fight = session.encounter or session.campaign.party
        if fight.round > 1 or fight.turn is not None:
            self.show_step("Fight")

    def step(self, name: str) -> QWidget:
        return self._steps[name].content

    def show_step(self, name: str) -> None:
        self._tabs.setCurrentIndex(list(_STEPS).index(name))

    def _turn_to(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self.setFocusProxy(self._pages.currentWidget())
        if not self._tabs.hasFocus():
            self.setFocus()

    def refresh(self) -> None:
        listed = self._listed = [(group.id, group.name) for group in self.session.campaign.groups[1:]]
        set_choices(self._picker, [name for _, name in listed])
        self._picker.setEnabled(bool(listed))
        if encounter := self.session.encounter:
            self._picker.setCurrentIndex(listed.index((encounter.id, encounter.name)))
