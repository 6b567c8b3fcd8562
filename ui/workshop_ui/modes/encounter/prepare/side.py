"""One side of the fight: its table, and the buttons that change who is on it."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workshop.analysis.fights.runs import Runs
from workshop.model.campaign import free_name
from workshop.model.group import Group
from workshop.model.wearer import Wearer
from workshop.rules import is_available
from workshop_ui.modes.encounter.prepare.rows import Column, SideRows
from workshop_ui.state.jobs import later
from workshop_ui.state.session import NEW_WEARER, Session
from workshop_ui.widgets.basic import Line, button, column, row
from workshop_ui.widgets.commands import command_button
from workshop_ui.widgets.item_views import Index, select_rows
from workshop_ui.widgets.keys import DELETE, on_keys
from workshop_ui.widgets.reading_table import read_by_rows
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View

_WIDTHS = {
    Column.NAME: 88,
    Column.RATING: 36,
    Column.POINTS: 76,
    Column.HIT_POINTS: 62,
    Column.ATTACK: 108,
    Column.ATTACKS: 24,
    Column.DOWN: 52,
}
_WIDEST_NAME = 18 * GRID
_COMMANDS = (
    ("Duplicate", "duplicate", "Adds a copy of each selected combatant."),
    ("Squad…", "make_squad", "Turns the selected combatant into a squad."),
    ("Move…", "rename", "Moves the selected combatants to another group."),
    ("Delete", "delete", "Deletes the selected combatants. Undo brings them back."),
)


class _AttackEditor(QStyledItemDelegate):
    """A box for dice that also offers the weapons which can be had."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        campaign, box = self._session.campaign, QLineEdit(parent)
        weapons = (weapon for weapon in self._session.items.weapons.values() if campaign.rules in weapon.blocks)
        completer = QCompleter(sorted(weapon.name for weapon in weapons if is_available(campaign, weapon)), box)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setMaxVisibleItems(12)
        box.setCompleter(completer)
        completer.activated.connect(lambda: self._accept(box))
        later(box, completer.complete)
        return box

    def _accept(self, box: QLineEdit) -> None:
        self.commitData.emit(box)
        self.closeEditor.emit(box)


class SideView(View):
    def __init__(self, session: Session, name: str, group: Callable[[], Group | None]) -> None:
        super().__init__(session)
        self._group, self._mirroring = group, False
        self.rows, self.table, self.title = SideRows(session), QTableView(), Line()
        self.title.setFont(font(14, bold=True))
        self._set_up_table(name)
        self._add = button("Add", self._add_wearer, "Adds a combatant, to be dressed in Design.")
        self._add.setAccessibleName(f"Add to {name.lower()}")
        self._for_selection = [
            button("Design", lambda: session.show_mode("Design"), "Opens the selected combatant in Design."),
            *(command_button(session, *command) for command in _COMMANDS),
        ]
        for each in self._for_selection:
            each.setAccessibleName(f"{name}: {each.text()}")
        self.setLayout(
            column(
                row((self.title, 1), self._add, *self._for_selection, spacing=GRID // 2), self.table, spacing=GRID // 2
            )
        )

    def _set_up_table(self, name: str) -> None:
        table, triggers = self.table, QAbstractItemView.EditTrigger
        table.setModel(self.rows)
        read_by_rows(table, name, 21)
        table.setWordWrap(False)
        table.setItemDelegateForColumn(Column.ATTACK, _AttackEditor(self.session, table))
        table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        table.setEditTriggers(triggers.DoubleClicked | triggers.AnyKeyPressed)
        table.horizontalHeader().setMinimumSectionSize(3 * GRID)
        table.horizontalHeader().setHighlightSections(False)
        table.horizontalHeader().setSectionResizeMode(Column.ARMOR, QHeaderView.ResizeMode.Stretch)
        for place, width in _WIDTHS.items():
            table.setColumnWidth(place, width)
        table.selectionModel().selectionChanged.connect(self._select)
        table.doubleClicked.connect(self._open)
        on_keys(table, DELETE, lambda: self.session.run_command("delete") if table.selectedIndexes() else None)

    def refresh(self) -> None:
        group, chosen = self._group(), self.session.selection.wearers
        wearers = self.session.campaign.members(group.id) if group else []
        self.title.setText(f"{group.name} ({len(wearers)})" if group else "No encounter yet")
        selected = [number for number, wearer in enumerate(wearers) if wearer.id in chosen]
        self._mirroring = True
        self.rows.show_wearers(wearers)
        select_rows(self.table, selected)
        self._mirroring = False
        for place in (Column.RATING, Column.POINTS):
            self.table.setColumnWidth(place, max(_WIDTHS[place], self.table.horizontalHeader().sectionSizeHint(place)))
        longest = max((wearer.name for wearer in wearers), key=len, default="")
        wanted = QFontMetrics(font()).horizontalAdvance(longest) + 2 * GRID
        self.table.setColumnWidth(Column.NAME, min(max(_WIDTHS[Column.NAME], wanted), _WIDEST_NAME))
        for each in self._for_selection:
            each.setEnabled(bool(selected))

    def show_runs(self, runs: Runs | None) -> None:
        self.rows.show_chances({fate.wearer.id: fate.down for fate in (*runs.party, *runs.foes)} if runs else {})

    def _select(self) -> None:
        ids = [self.rows.wearers[index.row()].id for index in self.table.selectionModel().selectedRows()]
        if ids and not self._mirroring:
            self.session.select(ids[-1], ids)

    def _open(self, index: QModelIndex) -> None:
        if index.column() in (Column.ARMOR, Column.RATING, Column.POINTS):
            self.session.show_mode("Design")

    def _add_wearer(self) -> None:
        campaign = self.session.campaign
        group = self._group() or Group(free_name("New encounter", [group.name for group in campaign.groups]))
        wearer = Wearer(free_name(NEW_WEARER, campaign.by_name), group=group.id)
        with self.session.refusing():
            self.session.edit("add a wearer", campaign.with_groups(group).with_wearers(wearer), choose=wearer.id)
            self.catch_up()
            name = self.rows.index(self.rows.rowCount() - 1, Column.NAME)
            self.table.setCurrentIndex(name)
            self.table.edit(name)
