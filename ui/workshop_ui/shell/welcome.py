"""A strip that shows a new user where each job is done."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from workshop_ui.state.session import Session
from workshop_ui.state.settings import settings
from workshop_ui.widgets.basic import button, label, row
from workshop_ui.widgets.theme import GRID

_SETTING = "welcome_hidden"
_JOBS = {
    "Start a campaign": "command:new",
    "Import armor or stat blocks": "command:import_file",
    "Compare suits": "mode:Curves",
    "Find what to buy": "mode:Optimize",
    "Prepare an encounter": "mode:Encounter/Prepare",
    "Run a fight": "mode:Encounter/Fight",
    "Loot and repair": "mode:Encounter/Aftermath",
    "Print sheets": "mode:Print",
}


def is_wanted() -> bool:
    return not settings().contains(_SETTING)


class Welcome(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("bar")
        self.links = label(wrap=True)
        self.links.setAccessibleName("Where to start")
        self.links.setTextFormat(Qt.TextFormat.RichText)
        self.links.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        links = (f'<a href="{target}">{text.replace(" ", "&nbsp;")}</a>' for text, target in _JOBS.items())
        self.links.setText("Dress a wearer in Design, or: &nbsp;" + " &nbsp;·&nbsp; ".join(links))
        self.links.linkActivated.connect(self._follow)
        layout = row((self.links, 1), button("Hide", self._hide_for_good, "Help > Where to start brings it back."))
        layout.setContentsMargins(GRID, 2, GRID, 2)
        self.setLayout(layout)

    def _follow(self, target: str) -> None:
        kind, _, name = target.partition(":")
        (self._session.show_mode if kind == "mode" else self._session.run_command)(name)

    def _hide_for_good(self) -> None:
        settings().setValue(_SETTING, True)
        self.hide()
