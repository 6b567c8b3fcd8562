"""What the lists and tables share."""

from collections.abc import Iterable

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyleOptionViewItem, QTableView

from workshop_ui.widgets.theme import GRID, colours

Index = QModelIndex | QPersistentModelIndex


def select_rows(view: QAbstractItemView, rows: Iterable[int]) -> None:
    """Selects exactly those rows. Neighbours share a range, since Qt is slow with thousands of ranges."""
    model, chosen, selection = view.model(), set(rows), QItemSelection()
    last_column = model.columnCount() - 1 if isinstance(view, QTableView) else 0
    starts, ends = (sorted(row for row in chosen if row + step not in chosen) for step in (-1, 1))
    for first, last in zip(starts, ends, strict=True):
        selection.select(model.index(first, 0), model.index(last, last_column))
    view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)


def is_selected(option: QStyleOptionViewItem) -> bool:
    return bool(option.state & QStyle.StateFlag.State_Selected)  # type: ignore[attr-defined]


def check_state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def paint_empty(view: QAbstractItemView, text: str) -> None:
    """Says in the middle of a view why it has no rows."""
    with QPainter(view.viewport()) as painter:
        painter.setPen(colours().muted)
        box = view.viewport().rect().adjusted(3 * GRID, 0, -3 * GRID, 0)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
