"""The roster's list, which shows and changes the session's selection."""

from functools import partial

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QListView

from workshop.model.group import PARTY
from workshop.model.ids import Id
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, text_box
from workshop_ui.widgets.commands import add_command, popup_menu
from workshop_ui.widgets.item_views import select_rows
from workshop_ui.widgets.keys import DELETE, on_keys
from workshop_ui.widgets.roster.painting import RowPainter
from workshop_ui.widgets.roster.rows import RosterRow, RosterRows
from workshop_ui.widgets.view import View

_WEARER_COMMANDS = {
    "Rename or regroup…": "rename",
    "Duplicate": "duplicate",
    "Make a squad…": "make_squad",
    "Heal": "heal",
    "Repair…": "repair",
    "Give…": "give",
    "Delete": "delete",
}
_GROUP_COMMANDS = {"New wearer": "new_wearer", "New encounter…": "new_encounter", "Rename…": "rename_group"}
_ENCOUNTER_COMMANDS = _GROUP_COMMANDS | {"Delete the encounter": "delete_group"}


class Roster(View):
    """A click on a group's heading selects all of its members."""

    delay = 30

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.model = RosterRows(session)
        self._following = False
        self.search = text_box("Search wearers", "Search names, groups, notes")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.list = QListView()
        self.list.setAccessibleName("Wearers")
        self.list.setModel(self.model)
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(RowPainter(self, session, self.model))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(48)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.list.setDragDropOverwriteMode(True)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.doubleClicked.connect(self._rename)
        self.list.selectionModel().selectionChanged.connect(self._select)
        self.list.clicked.connect(self._select)
        on_keys(self.list, DELETE, partial(session.run_command, "delete"))
        self.setLayout(column(self.search, self.list, spacing=4))

    def refresh(self) -> None:
        self._following = True
        if (rows := self._rows()) != self.model.rows:
            self.model.set_rows(rows)
        self._show_selection()
        self._following = False
        self.list.viewport().update()

    def _rows(self) -> list[RosterRow]:
        campaign, wanted = self.session.campaign, self.search.text().strip().lower()
        names = {group.id: group.name.lower() for group in campaign.groups}
        members: dict[Id, list[RosterRow]] = {group: [] for group in names}
        for wearer in campaign.wearers:
            if not wanted or wanted in f"{wearer.name}\n{names[wearer.group]}\n{wearer.notes}".lower():
                members[wearer.group].append(RosterRow(wearer.group, wearer.id))
        listed = (group for group in members if members[group] or wanted in names[group])
        return [row for group in listed for row in (RosterRow(group), *members[group])]

    def _selected_rows(self) -> list[RosterRow]:
        return [self.model.rows[index.row()] for index in self.list.selectionModel().selectedIndexes()]

    def _show_selection(self) -> None:
        """Highlights the selected wearers. A heading stays highlighted while it still stands for the selection."""
        selection, model, row_of = self.session.selection, self.list.selectionModel(), self.model.row_of
        wanted = {row_of[wearer] for wearer in selection.wearers if wearer in row_of}
        shown = {index.row() for index in model.selectedIndexes()}
        headings = {number for number in shown if self._stands_for_selection(self.model.rows[number])}
        if shown != wanted | headings:
            select_rows(self.list, wanted | headings)
        if selection.wearer in row_of and model.currentIndex().row() not in (*headings, row_of[selection.wearer]):
            model.setCurrentIndex(
                self.model.index(row_of[selection.wearer]), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    def _stands_for_selection(self, row: RosterRow) -> bool:
        selection = self.session.selection
        if row.wearer is not None:
            return False
        members = self.model.wearers_in(row)
        return selection.wearers.issuperset(members) if members else row.group == selection.group

    def _select(self) -> None:
        model = self.list.selectionModel()
        if self._following or not model.currentIndex().isValid():
            return
        current, rows = self.model.rows[model.currentIndex().row()], self._selected_rows()
        ids = [wearer for row in rows for wearer in self.model.wearers_in(row)]
        ids = [wearer for wearer in ids if wearer in self.session.campaign.by_id]
        if ids:
            self.session.select(current.wearer if current.wearer in ids else ids[0], ids)
        if current in rows and self.model.subject(model.currentIndex()):
            self.session.choose_group(current.group)

    def _rename(self, index: QModelIndex) -> None:
        self.session.run_command("rename_group" if self.model.rows[index.row()].wearer is None else "rename")

    def _show_menu(self, point: QPoint) -> None:
        index = self.list.indexAt(point)
        row = self.model.rows[index.row()] if index.isValid() else RosterRow(self.session.group.id)
        self.session.choose_group(row.group)
        of_group = _GROUP_COMMANDS if row.group == PARTY else _ENCOUNTER_COMMANDS
        menu = popup_menu(self)
        for text, command in (of_group if row.wearer is None else _WEARER_COMMANDS).items():
            add_command(menu, text, partial(self.session.run_command, command))
        menu.popup(self.list.viewport().mapToGlobal(point))
