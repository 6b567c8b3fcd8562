"""The choice of the settings whose gear a campaign offers."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from workshop.base.wording import few
from workshop.model.items import Item
from workshop.rules import is_available
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import no_mnemonic, tip
from workshop_ui.widgets.commands import add_command


class SettingsButton(QPushButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._known: tuple[object, dict[str, Item]] = None, {}
        self.setAccessibleName("Settings offered")
        self.setToolTip(tip("Design, squads and the optimizer offer only gear of these settings, or of none."))
        self.setAutoDefault(False)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _offered(self) -> dict[str, bool]:
        """Tells for each setting in the catalog whether the campaign offers it."""
        items = self._session.items
        if self._known[0] is not items:
            every = (*items.types.values(), *items.weapons.values())
            self._known = items, {item.setting: item for item in every if "setting" in item.basics and item.setting}
        return {name: is_available(self._session.campaign, item) for name, item in sorted(self._known[1].items())}

    def refresh(self) -> None:
        offered = self._offered()
        names = [name for name, is_offered in offered.items() if is_offered]
        shown = "every setting" if len(names) == len(offered) else few(names)[:40] if names else "no setting"
        self.setText(no_mnemonic(f"This campaign offers: {shown}  ▾"))

    def _fill(self) -> None:
        self._menu.clear()
        for name, is_offered in self._offered().items():
            action = add_command(self._menu, no_mnemonic(name.capitalize()), partial(self._toggle, name))
            action.setCheckable(True)
            action.setChecked(is_offered)

    def _toggle(self, setting: str) -> None:
        offered = tuple(name for name, is_offered in self._offered().items() if is_offered != (name == setting))
        self._session.edit("change the settings on offer", replace(self._session.campaign, available=offered))
