"""Lays out the Aftermath step: the party's purses above its loot and its repair bill."""

from workshop.model.group import PARTY
from workshop_ui.modes.encounter.aftermath.bill import BillView
from workshop_ui.modes.encounter.aftermath.party import PartyStrip
from workshop_ui.modes.encounter.aftermath.stash import Stash
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, row
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class AftermathStep(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.party = PartyStrip(session)
        self.stash = Stash(session)
        self.bill = BillView(session, lambda: session.campaign.members(PARTY))
        self.party.dropped.connect(self.stash.give)
        self.setLayout(column(self.party, (row((self.stash, 1), (self.bill, 1), spacing=2 * GRID), 1), margin=GRID))
        self.setFocusProxy(self.stash.table)

    def refresh(self) -> None:
        self.party.refresh()
