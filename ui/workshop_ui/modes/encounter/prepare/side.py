"""One side of the fight: its table, and the buttons that change who is on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workshop.analysis.fights.runs import Runs
from workshop.model.campaign import free_name
from workshop.model.group import Group
from workshop.model.wearer import Wearer
from workshop.play.squad import kind_of, kinds, reinforcements
from workshop.rules import is_available
from workshop_ui.modes.encounter.prepare.rows import Column, SideRows
from workshop_ui.state.jobs import later
from workshop_ui.state.session import NEW_WEARER, Session
from workshop_ui.widgets.basic import Line, TitledRow, button, column, no_mnemonic, row
from workshop_ui.widgets.commands import add_command, command_button
from workshop_ui.widgets.drawing import width_of
from workshop_ui.widgets.item_views import Index, select_rows
from workshop_ui.widgets.keys import DELETE, on_keys
from workshop_ui.widgets.reading_table import read_by_rows
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View

_FITTED = {
    Column.NAME: 72,
    Column.RATING: 0,
    Column.POINTS: 0,
    Column.HIT_POINTS: 0,
    Column.ATTACK: 88,
    Column.ATTACKS: 0,
}
"""These columns are as wide as their cells, but leave this much room to type in. The armor gets the rest."""
_WIDEST = 18 * GRID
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
        completer.popup().setMinimumWidth(_WIDEST + 3 * GRID)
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
        self._add = button("Add…", hint="Adds a new combatant, or copies of the foes of another encounter.")
        self._add.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._list_newcomers, menu))
        self._add.setAccessibleName(f"Add to {name.lower()}")
        self._for_selection = [
            button("Design", lambda: session.show_mode("Design"), "Opens the selected combatant in Design."),
            *(command_button(session, *command) for command in _COMMANDS),
        ]
        for each in self._for_selection:
            each.setAccessibleName(f"{name}: {each.text()}")
        buttons = row(self._add, *self._for_selection, spacing=GRID // 2)
        self.setLayout(column(TitledRow(self.title, buttons, 15 * GRID), self.table, spacing=GRID // 2))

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
        table.setColumnWidth(Column.DOWN, 6 * GRID)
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
        for place, least in _FITTED.items():
            widest = max(width_of(text, font()) for text in self.rows.texts(place))
            self.table.setColumnWidth(place, min(max(least, round(widest) + 12), _WIDEST))
        self._fit_armor()
        for each in self._for_selection:
            each.setEnabled(bool(selected))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_armor()

    def _fit_armor(self) -> None:
        """The armor's names are left out where not even one would fit."""
        taken = sum(self.table.columnWidth(place) for place in Column if place is not Column.ARMOR)
        self.table.setColumnHidden(Column.ARMOR, self.width() - taken < 8 * GRID)

    def show_runs(self, runs: Runs | None) -> None:
        self.rows.show_chances({fate.wearer.id: fate.down for fate in (*runs.party, *runs.foes)} if runs else {})

    def _select(self) -> None:
        ids = [self.rows.wearers[index.row()].id for index in self.table.selectionModel().selectedRows()]
        if ids and not self._mirroring:
            self.session.select(ids[-1], ids)

    def _open(self, index: QModelIndex) -> None:
        if index.column() in (Column.ARMOR, Column.RATING, Column.POINTS):
            self.session.show_mode("Design")

    def _list_newcomers(self, menu: QMenu) -> None:
        campaign, own = self.session.campaign, self._group()
        menu.clear()
        add_command(menu, "A new one", self._add_wearer)
        for group in campaign.groups[1:]:
            if group is not own and (by_kind := kinds(campaign, group.id)):
                menu.addSeparator()
                menu.addAction(no_mnemonic(f"Copied from {group.name}:")).setEnabled(False)
                for kind, members in by_kind.items():
                    text = kind if len(members) == 1 else f"{len(members)} × {kind}"
                    add_command(menu, no_mnemonic(text), partial(self._add_copies, members))

    def _enlist(self, text: str, wearers: list[Wearer]) -> None:
        """Adds the wearers to this side. The first foes make an encounter if there is none."""
        campaign = self.session.campaign
        group = self._group() or Group(free_name("New encounter", [group.name for group in campaign.groups]))
        joined = (replace(wearer, group=group.id) for wearer in wearers)
        self.session.edit(text, campaign.with_groups(group).with_wearers(*joined), choose=wearers[0].id)
        self.catch_up()
        self.table.scrollToBottom()

    def _add_copies(self, members: list[Wearer]) -> None:
        copies = list(islice(reinforcements(self.session.campaign, members), len(members)))
        self._enlist(f"add {kind_of(members[0])}", copies)

    def _add_wearer(self) -> None:
        self._enlist("add a wearer", [Wearer(free_name(NEW_WEARER, self.session.campaign.by_name))])
        name = self.rows.index(self.rows.rowCount() - 1, Column.NAME)
        self.table.setCurrentIndex(name)
        # The menu must first have handed the keyboard back.
        later(self, lambda: self.table.edit(self.table.currentIndex()), 20)
