"""The party's members with their purses. Loot that is dropped on a member is given to it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from workshop.model.group import PARTY
from workshop.play.loot import protection
from workshop.play.trade import money
from workshop.rules import rate
from workshop_ui.modes.encounter.aftermath.lot_table import LOOT_MIME
from workshop_ui.state.session import Session
from workshop_ui.widgets.theme import GRID, colours

_CARD = QSize(22 * GRID, 6 * GRID)


class PartyStrip(QListWidget):
    dropped = Signal(object, object)
    """Carries the ids of the pieces, and the id of the member."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("cards")
        self.setAccessibleName("Purses")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setUniformItemSizes(True)
        self.setFixedHeight(_CARD.height() + 10)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(True)
        self.itemActivated.connect(self._show_in_design)

    def refresh(self) -> None:
        campaign, system = self._session.campaign, self._session.system
        stat = system.main_stat
        self.clear()
        for member in campaign.members(PARTY):
            figure = f"{stat.label} {stat.show(round(protection(rate(campaign, member)), 1))}"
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
