"""Compare: the suits' figures side by side, with the best of each row marked, and their odds."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from workshop.analysis.comparison import ComparedRow
from workshop.analysis.curves.curve import Compared
from workshop_ui.modes.curves.dolls import DollRow, Portrait
from workshop_ui.state.jobs import later
from workshop_ui.widgets.basic import Line, column, label, tip
from workshop_ui.widgets.drawing import CENTRE
from workshop_ui.widgets.reading_table import ReadingTable
from workshop_ui.widgets.theme import GRID, colours, font

_KEY = "With their present wear. ★ is the best of its row."


class FigureTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._suits: Sequence[Compared] = ()
        self._type_size = 13
        self.dolls = DollRow("The suits")
        self.table = ReadingTable("Figures of the suits", 1, 3 * GRID)
        self.table.setAlternatingRowColors(True)
        self.table.horizontalHeader().sectionResized.connect(self._place_dolls)
        self._key = label(_KEY, "muted", wrap=True)
        self.warning = Line("bad")
        self.setLayout(column((self.dolls, 1), (self.table, 4), self._key, self.warning, spacing=GRID // 2))

    def set_type_size(self, pixels: int) -> None:
        self.dolls.type_size, self._type_size = pixels, pixels + 1
        self.table.setFont(font(self._type_size))
        self.table.verticalHeader().setDefaultSectionSize(2 * pixels)

    def fill(self, rows: Sequence[ComparedRow], suits: Sequence[Compared], warnings: Sequence[str]) -> None:
        table, self._suits = self.table, suits
        table.setRowCount(len(rows))
        table.setColumnCount(1 + len(suits))
        table.fix_column(0, 12 * self._type_size + GRID * 2)
        table.setHorizontalHeaderLabels(["Figure", *(suit.name for suit in suits)])
        for index, row in enumerate(rows):
            self._set_cell(index, 0, row.label, row.help or row.label, colours().muted)
            for place, (suit, text, best) in enumerate(zip(suits, row.texts, row.best, strict=True), 1):
                hint = f"{suit.name}: {text}" + ", the best" * best
                self._set_cell(index, place, "★ " * best + text, hint, colours().good if best else colours().text)
        by_slot = suits[0].curve.stats[0].per_slot
        self._key.setText(_KEY + " Figures of the slots are means over the body." * by_slot)
        self.warning.setText(f"⚠ {' '.join(warnings)}" if warnings else "")
        self.warning.setToolTip(tip("\n".join(warnings)))
        self.warning.setVisible(bool(warnings))
        self._place_dolls()

    def _set_cell(self, row: int, place: int, text: str, hint: str, ink: str) -> None:
        item = QTableWidgetItem(text)
        item.setToolTip(tip(hint))
        item.setForeground(QColor(ink))
        item.setFont(font(self._type_size, bold=text.startswith("★")))
        if place:
            item.setTextAlignment(CENTRE)
        self.table.setItem(row, place, item)

    def _place_dolls(self) -> None:
        """Each stands over its column."""
        table, portraits = self.table, []
        for place, (name, curve, _) in enumerate(self._suits, 1):
            centre = table.columnViewportPosition(place) + table.columnWidth(place) / 2
            portraits.append(Portrait(curve.present, curve.present.state, name, centre))
        self.dolls.widest = table.columnWidth(1)
        self.dolls.show_portraits(portraits)

    def resizeEvent(self, event: QResizeEvent) -> None:
        later(self, self._place_dolls)
