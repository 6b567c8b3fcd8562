"""A grid of cells that is worked like a spreadsheet. The catalog and the import preview both use it."""

import csv
import io
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workshop.fields import Field
from workshop.files.tables.export import guarded
from workshop.units import POUNDS, shown_unit
from workshop_ui.catalog.marks import MARK_WIDTH, mark
from workshop_ui.forms import typed_text
from workshop_ui.menus import add_action
from workshop_ui.theme import GRID, colours, font
from workshop_ui.widgets import LEFT, RIGHT, draw_text, no_mnemonic, tip

Index = QModelIndex | QPersistentModelIndex
Place = tuple[int, int]
"""Row and column."""

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_PAD = 6


class Cell(NamedTuple):
    text: str = ""
    faint: bool = False
    number: bool = False
    source: str | None = None
    """Which mark it carries."""
    flawed: bool = False
    bold: bool = False


def choices_of(field: Field) -> tuple[str, ...]:
    return ("yes", "no") if field.kind == "switch" else field.choices if field.kind == "choice" else ()


def brief(field: Field, value: Any) -> str:
    """A weight that came from kilograms has more decimals than anyone wants to read."""
    return typed_text(field, round(value, 3) if field.unit == POUNDS == shown_unit(POUNDS) else value)


def in_words(message: str, field: Field | None) -> str:
    """A message with the figure's label in place of its key."""
    if field and message.startswith(field.key):
        message = field.label + message.removeprefix(field.key)
    return message[:1].upper() + message[1:]


class Cells(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._height = self._width = 0

    def cell(self, row: int, column: int) -> Cell:
        raise NotImplementedError

    def typed(self, row: int, column: int) -> str:
        """What editing starts from."""
        raise NotImplementedError

    def about(self, row: int, column: int) -> str:
        raise NotImplementedError

    def put(self, texts: Mapping[Place, str]) -> None:
        raise NotImplementedError

    def choices(self, row: int, column: int) -> Sequence[str]:
        return ()

    def title(self, section: int, *, across: bool) -> str:
        return ""

    def resize(self, height: int, width: int) -> None:
        """At the far ends, since a reset would close the open editor and lose the selection."""
        if height != self._height:
            grows = height > self._height
            (self.beginInsertRows if grows else self.beginRemoveRows)(
                _ROOT, min(height, self._height), max(height, self._height) - 1
            )
            self._height = height
            (self.endInsertRows if grows else self.endRemoveRows)()
        if width != self._width:
            grows = width > self._width
            (self.beginInsertColumns if grows else self.beginRemoveColumns)(
                _ROOT, min(width, self._width), max(width, self._width) - 1
            )
            self._width = width
            (self.endInsertColumns if grows else self.endRemoveColumns)()

    def redraw(self, first: int = 0, last: int | None = None) -> None:
        if self._height and self._width:
            last = self._height - 1 if last is None else last
            self.dataChanged.emit(self.index(first, 0), self.index(last, self._width - 1))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, first, last)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._height

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._width

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole):
            return self.cell(index.row(), index.column()).text
        if role == _ROLE.EditRole:
            return self.typed(index.row(), index.column())
        if role in (_ROLE.ToolTipRole, _ROLE.AccessibleDescriptionRole):
            about = self.about(index.row(), index.column())
            return tip(about) if role == _ROLE.ToolTipRole else about
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        place, text = (index.row(), index.column()), str(value)
        # The first letters of a choice are enough.
        begun = [choice for choice in self.choices(*place) if text and choice.lower().startswith(text.lower())]
        self.put({place: begun[0] if len(begun) == 1 else text})
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        return self.title(section, across=orientation == Qt.Orientation.Horizontal) if role == 0 else None


class _Painter(QStyledItemDelegate):
    """Asks the model once for a cell, where Qt's own asks seven times."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._cells = grid.cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, own = self._cells.cell(index.row(), index.column()), colours()
        box, state = QRectF(option.rect), option.state  # type: ignore[attr-defined]
        if _SELECTED in state:
            painter.fillRect(box, QColor(own.chosen))
        if cell.flawed or _FOCUSED in state:
            painter.setPen(QPen(QColor(own.bad if cell.flawed else own.accent), 2 if _FOCUSED in state else 1))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        if cell.flawed or cell.source is not None:
            painter.drawPixmap(
                int(box.right()) - MARK_WIDTH - 2,
                int(box.center().y()) - MARK_WIDTH // 2,
                mark("flaw" if cell.flawed else cell.source, own, painter.device().devicePixelRatioF()),
            )
        if cell.text:
            marked = cell.number or cell.flawed or cell.source is not None
            box.adjust(_PAD, 0, -MARK_WIDTH - 3 if marked else -2, 0)
            colour = own.bad if cell.flawed else own.muted if cell.faint else own.text
            draw_text(painter, box, cell.text, colour, font(bold=cell.bold), RIGHT if cell.number else LEFT)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName("Cell")
        return editor


class Grid(QTableView):
    pasted = Signal(str)
    erased = Signal()
    duplicated = Signal()
    moved = Signal()

    def __init__(self, name: str, cells: Cells) -> None:
        super().__init__()
        self.cells = cells
        self.setAccessibleName(name)
        self.setModel(cells)
        self.setItemDelegate(_Painter(self))
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(3 * GRID + 2)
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

    def open_cell(self) -> None:
        if not (place := self.place):
            return
        if not (choices := self.cells.choices(*place)):
            self.edit(self.currentIndex())
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for choice in choices:
            add_action(menu, no_mnemonic(choice.replace("_", " ")), partial(self.cells.put, {place: choice}))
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
        """Where a pasted block goes; one cell fills the whole selection. None if it does not fit."""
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
        return self._keys.get(QKeySequence(event.keyCombination()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            # The editor passes Enter on before it commits.
            event.accept()
        elif act := self._action(event):
            act()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.place:
            self.open_cell()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if entered and (place := self.place) and not self.cells.cell(*place).flawed:
            self.go_to(min(place[0] + 1, self.cells.rowCount() - 1), place[1])
