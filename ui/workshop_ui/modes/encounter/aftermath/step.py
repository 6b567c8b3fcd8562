"""Lays out the Aftermath step: the party's purses above its loot and its repair bill."""

from PySide6.QtGui import QResizeEvent

from workshop.model.group import PARTY
from workshop_ui.modes.encounter.aftermath.bill import BillView
from workshop_ui.modes.encounter.aftermath.party import PartyStrip
from workshop_ui.modes.encounter.aftermath.stash import Stash
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Segments, column, row
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_SIDE_BY_SIDE = 1250


class AftermathStep(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.party = PartyStrip(session)
        self.stash = Stash(session)
        self.bill = BillView(session, lambda: session.campaign.members(PARTY))
        self.party.dropped.connect(self.stash.give)
        self._sides = Segments(("Loot", "Give or sell what was found."), ("Repairs", "Choose and pay for repairs."))
        self._sides.chosen.connect(self._turn_to)
        both = row((self.stash, 1), (self.bill, 1), spacing=2 * GRID)
        self.setLayout(column(row((self.party, 1), self._sides), (both, 1), margin=GRID))
        self.setFocusProxy(self.stash.table)

    def refresh(self) -> None:
        self.party.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _turn_to(self, index: int) -> None:
        self._arrange()
        (self.stash, self.bill)[index].table.setFocus()

    def _arrange(self) -> None:
        """A narrow window shows the loot or the bill, since side by side they would leave no room for names."""
        narrow = self.width() < _SIDE_BY_SIDE
        self._sides.setVisible(narrow)
        for side, choice in zip((self.stash, self.bill), self._sides.buttons, strict=True):
            side.setVisible(not narrow or choice.isChecked())
