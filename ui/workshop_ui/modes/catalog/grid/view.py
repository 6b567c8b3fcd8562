"""The grid's widget: its keys, its clipboard and its menus of choices."""

import csv
import io
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QKeyCombination, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QColorDialog, QTableView, QWidget

from workshop.files.spreadsheets.formulas import guarded
from workshop_ui.modes.catalog.grid.cells import Cells, Place
from workshop_ui.modes.catalog.grid.painting import CellPainter, RowLabels
from workshop_ui.widgets.basic import Line, no_mnemonic, restyle
from workshop_ui.widgets.commands import add_command, popup_menu
from workshop_ui.widgets.keys import ENTER, modifiers


class Grid(QTableView):
    pasted = Signal(str)
    erased = Signal()
    duplicated = Signal()
    moved = Signal()

    def __init__(self, name: str, cells: Cells, widest_label: str) -> None:
        super().__init__()
        self.cells = cells
        self.setAccessibleName(name)
        self.setModel(cells)
        self.setItemDelegate(CellPainter(self, cells))
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.labels = RowLabels(self, cells, widest_label)
        self.setVerticalHeader(self.labels)
        self.doubleClicked.connect(self.open_cell)
        self.selectionModel().selectionChanged.connect(self.moved)
        self.selectionModel().currentChanged.connect(self.moved)
        self._keys = {
            QKeySequence(keys): act
            for act, all_keys in (
                (self.copy, ["Ctrl+C"]),
                (self.paste, ["Ctrl+V"]),
                (self.erased.emit, ["Del", "Backspace"]),
                (self.duplicated.emit, ["Ctrl+D"]),
                (self.open_cell, ["F2", "Alt+Down"]),
            )
            for keys in all_keys
        }

    @property
    def place(self) -> Place | None:
        index = self.currentIndex()
        return (index.row(), index.column()) if index.isValid() else None

    def go_to(self, row: int, column: int) -> None:
        index = self.cells.index(row, column)
        self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    def chosen_rows(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def chosen_columns(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        return sorted({column for span in spans for column in range(span.left(), span.right() + 1)})

    def chosen_places(self) -> list[Place]:
        return [(index.row(), index.column()) for index in self.selectionModel().selection().indexes()]

    @property
    def has_whole_rows(self) -> bool:
        """Whether every column is selected."""
        return len(self.chosen_columns()) == self.cells.columnCount()

    def clear_chosen(self) -> None:
        self.cells.put(dict.fromkeys(self.chosen_places(), ""))

    def describe_in(self, line: Line, otherwise: str = "") -> None:
        """Shows what there is to say of the current cell, marked as bad if the cell is flawed."""
        place = self.place
        line.setText(self.cells.about(*place) if place else otherwise)
        restyle(line, "role", "bad" if place and self.cells.cell(*place).flawed else "muted")

    def open_cell(self) -> None:
        if not (place := self.place):
            return
        if (field := self.cells.field_at(*place)) and field.key == "finish":
            start = QColor(self.cells.cell(*place).swatch or "#b08d57")
            if (color := QColorDialog.getColor(start, self, "Color on the doll")).isValid():
                self.cells.put({place: color.name()})
            return
        if not (choices := self.cells.choices(*place)):
            self.edit(self.currentIndex())
            return
        menu = popup_menu(self)
        for choice in choices:
            add_command(menu, no_mnemonic(choice.replace("_", " ")), partial(self.cells.put, {place: choice}))
        if self.cells.takes_any_text(*place):
            menu.addSeparator()
            add_command(menu, "Type another…", lambda: self.edit(self.cells.index(*place)))
            add_command(menu, "Leave it out", partial(self.cells.put, {place: ""}))
        menu.popup(self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft()))

    def copy(self) -> None:
        columns, text = self.chosen_columns(), io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
            [self._copied(row, column) for column in columns] for row in self.chosen_rows()
        )
        QGuiApplication.clipboard().setText(text.getvalue())

    def _copied(self, row: int, column: int) -> str:
        text, cell = self.cells.typed(row, column), self.cells.cell(row, column)
        return text if cell.number and not cell.flawed else guarded(text)

    def paste(self) -> None:
        self.pasted.emit(QGuiApplication.clipboard().text())

    def block_at_selection(self, block: Sequence[Sequence[str]]) -> dict[Place, str] | None:
        """Places a pasted block, or returns None if it does not fit. A single cell fills the whole selection."""
        if len(block) == 1 and len(block[0]) <= 1:
            return dict.fromkeys(self.chosen_places(), "".join(block[0]))
        top, left = min(self.chosen_rows(), default=0), min(self.chosen_columns(), default=0)
        if (
            top + len(block) > self.cells.rowCount()
            or left + max(map(len, block), default=0) > self.cells.columnCount()
        ):
            return None
        return {(top + y, left + x): text for y, cells in enumerate(block) for x, text in enumerate(cells or [""])}

    def event(self, event: QEvent) -> bool:
        # Here these keys are the grid's, and not the menus'.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._action(event):
            event.accept()
            return True
        return super().event(event)

    def _action(self, event: QKeyEvent) -> Any:
        return self._keys.get(QKeySequence(QKeyCombination(modifiers(event), Qt.Key(event.key()))))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            # The editor passes Enter on before it commits.
            event.accept()
        elif act := self._action(event):
            act()
        elif event.key() in ENTER and self.place:
            self.open_cell()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if entered and (place := self.place) and not self.cells.cell(*place).flawed:
            self.go_to(min(place[0] + 1, self.cells.rowCount() - 1), place[1])
