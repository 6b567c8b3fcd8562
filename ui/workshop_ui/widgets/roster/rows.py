"""The roster's rows: a heading for each group, and its members beneath it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, Qt

from workshop.model.group import Group
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.item_views import Index

_SELECTION_MIME = "application/x-armor-workshop-selection"
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDropEnabled


class RosterRow(NamedTuple):
    group: Id
    wearer: Id | None = None
    """None for the group's heading."""


class RosterRows(QAbstractListModel):
    """Dropping the selected wearers on a row moves them into that row's group."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.rows: list[RosterRow] = []
        self.row_of: dict[Id, int] = {}
        """By the id of a wearer."""

    def set_rows(self, rows: list[RosterRow]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.row_of = {row.wearer: number for number, row in enumerate(rows) if row.wearer is not None}
        self.endResetModel()

    def subject(self, index: Index) -> Wearer | Group | None:
        """None if it has been deleted since the rows were listed."""
        campaign, row = self._session.campaign, self.rows[index.row()]
        if row.wearer is not None:
            return campaign.by_id.get(row.wearer)
        return next((group for group in campaign.groups if group.id == row.group), None)

    def wearers_in(self, row: RosterRow) -> list[Id]:
        if row.wearer is not None:
            return [row.wearer]
        return [other.wearer for other in self.rows if other.group == row.group and other.wearer is not None]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole) or not (found := self.subject(index)):
            return None
        return found.name if role == Qt.ItemDataRole.DisplayRole else tip(found.notes[:1000])

    def mimeTypes(self) -> list[str]:
        return [_SELECTION_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_SELECTION_MIME, str(id(self)).encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        if not parent.isValid() or data.data(_SELECTION_MIME).data() != str(id(self)).encode():
            return False
        session = self._session
        group = session.campaign.group(self.rows[parent.row()].group)
        session.edit_wearer(f"move to {group.name}", *(replace(wearer, group=group.id) for wearer in session.selected))
        return True
