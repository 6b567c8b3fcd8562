"""A table that is only read, a row at a time."""

from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QTableWidget


def read_by_rows(table: QTableView, name: str, row_height: int) -> None:
    table.setAccessibleName(name)
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.verticalHeader().hide()
    table.verticalHeader().setMinimumSectionSize(row_height)
    table.verticalHeader().setDefaultSectionSize(row_height)


class ReadingTable(QTableWidget):
    """A table without headers. Its columns share the width, but for those given to `fix_column`."""

    def __init__(self, name: str, columns: int, row_height: int) -> None:
        super().__init__(0, columns)
        read_by_rows(self, name, row_height)
        self.setWordWrap(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def fix_column(self, column: int, width: int) -> None:
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(column, width)
