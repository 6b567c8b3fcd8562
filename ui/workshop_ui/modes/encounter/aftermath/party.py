"""The party's members with their purses. Loot that is dropped on a member is given to it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from workshop.model.group import PARTY
from workshop.model.wearer import Wearer
from workshop.play.trade import money
from workshop.rules import rate
from workshop_ui.modes.encounter.aftermath.lot_table import LOOT_MIME
from workshop_ui.state.session import Session
from workshop_ui.widgets.theme import GRID, colours

_CARD = QSize(24 * GRID, 6 * GRID)


class PartyStrip(QListWidget):
    dropped = Signal(object, object)
    """Carries the ids of the pieces, and the id of the member."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._listed: object = None
        self.setObjectName("cards")
        self.setAccessibleName("Purses")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setUniformItemSizes(True)
        self.setFixedHeight(_CARD.height() + 10)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(True)
        self.itemClicked.connect(lambda card: session.select(card.data(Qt.ItemDataRole.UserRole)))
        self.itemActivated.connect(self._show_in_design)

    def refresh(self) -> None:
        campaign = self._session.campaign
        members = campaign.members(PARTY)
        if (listed := (members, campaign.rules, campaign.house, colours())) != self._listed:
            self._listed = listed
            self._fill(members)
        ids = [member.id for member in members]
        self.setCurrentRow(ids.index(self._session.wearer.id) if self._session.wearer.id in ids else -1)

    def _fill(self, members: list[Wearer]) -> None:
        campaign = self._session.campaign
        self.clear()
        for member in members:
            rated = rate(campaign, member)
            stat = rated.main_stat
            figure = f"{stat.label} {stat.show(rated.main_value())}"
            card = QListWidgetItem(f"{member.name}\n{money(campaign, member.purse)} · {figure}", self)
            card.setData(Qt.ItemDataRole.UserRole, member.id)
            card.setSizeHint(_CARD)
            card.setToolTip("Drop loot here to give it. Double-click to see the pack and set the purse in Design.")
            if member.purse < 0:
                card.setForeground(QColor(colours().bad))

    def _show_in_design(self, card: QListWidgetItem) -> None:
        member = card.data(Qt.ItemDataRole.UserRole)
        self._session.show_mode("Design")
        self._session.select(member)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(LOOT_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        card = self.itemAt(event.position().toPoint())
        self.setCurrentItem(card)
        event.setAccepted(card is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if card := self.itemAt(event.position().toPoint()):
            ids = [int(word) for word in bytes(event.mimeData().data(LOOT_MIME).data()).split()]
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.dropped.emit(ids, card.data(Qt.ItemDataRole.UserRole))
