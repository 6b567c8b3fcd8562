"""The figures of the pinned suits, with the best of each row marked."""

from collections.abc import Sequence

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidgetItem

from workshop.analysis.comparison import Row
from workshop_ui.modes.curves.pins import COLUMNS
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import CENTRE
from workshop_ui.widgets.reading_table import ReadingTable
from workshop_ui.widgets.theme import GRID, colours, font

LABEL_WIDTH = 21 * GRID


class FigureTable(ReadingTable):
    def __init__(self) -> None:
        super().__init__("Figures of the pinned suits", 1 + COLUMNS, 3 * GRID)
        self.setAlternatingRowColors(True)
        self.fix_column(0, LABEL_WIDTH)

    def fill(self, rows: Sequence[Row], names: dict[int, str]) -> None:
        """`names` are those of the rows' suits, by their column."""
        self.clearContents()
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(["Figure", *(names.get(place, "") for place in range(COLUMNS))])
        for index, row in enumerate(rows):
            title = QTableWidgetItem(row.label)
            title.setForeground(QColor(colours().muted))
            title.setToolTip(tip(row.help or row.label))
            self.setItem(index, 0, title)
            for place, text, best in zip(names, row.texts, row.best, strict=True):
                item = QTableWidgetItem(f"★ {text}" if best else text)
                item.setTextAlignment(CENTRE)
                item.setToolTip(tip(f"{names[place]}: {text}" + ", the best" * best))
                if best:
                    item.setFont(font(bold=True))
                    item.setForeground(QColor(colours().good))
                self.setItem(index, place + 1, item)
