"""The tree table that both the loot and the bill are shown in."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem

from workshop_ui.widgets.item_views import paint_empty
from workshop_ui.widgets.theme import GRID


class Tree(QTreeWidget):
    """Its first column takes the room that the others leave."""

    def __init__(self, name: str, titles: Sequence[str], alignments: Mapping[int, Qt.AlignmentFlag]) -> None:
        """A column that `alignments` leaves out is aligned to the left."""
        super().__init__()
        self.empty_text = ""
        """Shown in place of the rows while there are none."""
        self._alignments = alignments
        self.setAccessibleName(name)
        self.setHeaderLabels(list(titles))
        self.align(self.headerItem())
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setIndentation(2 * GRID)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.header().setStretchLastSection(False)
        self.header().setResizeContentsPrecision(50)

    def align(self, item: QTreeWidgetItem) -> None:
        for column, alignment in self._alignments.items():
            item.setTextAlignment(column, alignment)

    def fit_columns(self) -> None:
        """Sizes the columns once. Left to the header, they would be measured again for every changed cell."""
        for column in range(1, self.columnCount()):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, self.columnWidth(column) + GRID)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_empty(self, self.empty_text)


def children(item: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    return (item.child(index) for index in range(item.childCount()))
