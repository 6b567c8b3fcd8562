"""Design mode's left side: the wearers above the catalog."""

from PySide6.QtWidgets import QWidget

from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.picker import Picker
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, container, heading, row, splitter
from workshop_ui.widgets.commands import command_button
from workshop_ui.widgets.roster import Roster

_COMMANDS = (("New", "new_wearer"), ("Duplicate", "duplicate"), ("Squad…", "make_squad"))


class Wardrobe(QWidget):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__()
        self.roster = Roster(session)
        self.picker = Picker(session, dresser)
        top = row(heading("Wearers"), None, *(command_button(session, *each) for each in _COMMANDS), spacing=4)
        wearers = container(column(top, self.roster, spacing=4))
        both = splitter("design left", (wearers, 200), (self.picker, 420), vertical=True)
        # They grow and shrink in proportion, so that a short window still shows the catalog.
        for index in range(2):
            both.setStretchFactor(index, 1)
        self.setLayout(column(both))
