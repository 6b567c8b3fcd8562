"""The list in which the user ticks who is printed."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from workshop.files.exports.export import Layout
from workshop.model.group import PARTY
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, combo, heading

FIGHT, TICKED = "The party and the encounter", "Those ticked"
_SCOPES: dict[str, Callable[[Session, Wearer], bool]] = {
    "The selected": lambda session, wearer: wearer is session.wearer or wearer.id in session.selection.wearers,
    "Their group": lambda session, wearer: wearer.group == session.wearer.group,
    FIGHT: lambda session, wearer: wearer.group in (PARTY, session.encounter and session.encounter.id),
    "Everyone": lambda session, wearer: True,
}
SCOPE_LAYOUTS = dict(zip(_SCOPES, (Layout.SHEETS, Layout.CARDS, Layout.ROSTER, Layout.CARDS), strict=True))
"""The layout that each scope is usually printed in."""
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class WearerChoice(QWidget):
    """The ticks follow the chosen scope, and so the selection, until the user changes one of them."""

    ticked = Signal()
    scope_chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._items: dict[Id, QTreeWidgetItem] = {}
        self._listed: object = None
        self.scope = combo("Who is printed", (*_SCOPES, TICKED))
        self.scope.textActivated.connect(self.scope_chosen)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Wearers to print")
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setUniformRowHeights(True)
        self.tree.itemChanged.connect(self._tick)
        # Queued, so that a click on a box has changed it before the selection moves.
        self.tree.itemClicked.connect(self._select, Qt.ConnectionType.QueuedConnection)
        self.tree.itemActivated.connect(self._select)
        self.setLayout(column(heading("Who is printed"), self.scope, (self.tree, 1)))

    @property
    def wearers(self) -> tuple[Wearer, ...]:
        return tuple(one for one in self._session.campaign.wearers if self._items[one.id].checkState(0) == _CHECKED)

    def refresh(self) -> None:
        session = self._session
        self.tree.blockSignals(True)
        self._list_wearers()
        if in_scope := _SCOPES.get(self.scope.currentText()):
            for wearer in session.campaign.wearers:
                self._items[wearer.id].setCheckState(0, _CHECKED if in_scope(session, wearer) else _UNCHECKED)
        self.tree.setCurrentItem(self._items[session.wearer.id])
        self.tree.blockSignals(False)

    def _list_wearers(self) -> None:
        """Builds the rows anew only if a name or a group has changed. Ticks are kept."""
        campaign = self._session.campaign
        listed = [group.name for group in campaign.groups], [(one.id, one.name, one.group) for one in campaign.wearers]
        if listed == self._listed:
            return
        states = {wearer: item.checkState(0) for wearer, item in self._items.items()}
        self._listed, self._items = listed, {}
        self.tree.clear()
        for group in campaign.groups:
            if members := campaign.members(group.id):
                parent = QTreeWidgetItem(self.tree, [group.name])
                parent.setFlags(parent.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                for wearer in members:
                    item = self._items[wearer.id] = QTreeWidgetItem(parent, [wearer.name])
                    item.setData(0, Qt.ItemDataRole.UserRole, str(wearer.id))
                    item.setCheckState(0, states.get(wearer.id, _UNCHECKED))
        self.tree.expandAll()

    def _tick(self) -> None:
        self.scope.setCurrentText(TICKED)
        self.ticked.emit()

    def _select(self, item: QTreeWidgetItem) -> None:
        if wearer := item.data(0, Qt.ItemDataRole.UserRole):
            self._session.select(int(wearer))
