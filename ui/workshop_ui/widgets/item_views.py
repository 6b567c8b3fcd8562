"""What the lists and tables share."""

from collections.abc import Iterable

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyleOptionViewItem, QTableView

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
