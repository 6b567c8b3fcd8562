"""The forecast's sentences, each beside its chance after one attack."""

from PySide6.QtWidgets import QTableWidgetItem

from workshop.analysis.forecast.findings import Finding
from workshop.base.numbers import chance_text
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import RIGHT
from workshop_ui.widgets.reading_table import ReadingTable
from workshop_ui.widgets.theme import GRID, font

_ROW_HEIGHT = 20


class Sentences(ReadingTable):
    def __init__(self) -> None:
        super().__init__("What to expect", 2, _ROW_HEIGHT)
        self.lines: list[Finding | str] = []
        self.setMinimumHeight(4 * _ROW_HEIGHT + 2)
        self.fix_column(1, 7 * GRID)

    @property
    def chosen(self) -> Finding | None:
        lines = [self.lines[index.row()] for index in self.selectionModel().selectedRows()]
        return next((line for line in lines if isinstance(line, Finding)), None)

    def tell(self, lines: list[Finding | str]) -> None:
        self.setRowCount(len(lines))
        self.lines = lines
        for row, line in enumerate(lines):
            text = line if isinstance(line, str) else line.sentence
            item = QTableWidgetItem(text)
            item.setToolTip(tip(text))
            self.setItem(row, 0, item)

    def show_chances(self, attack: int, *, exact: bool) -> None:
        for row, line in enumerate(self.lines):
            text = "" if isinstance(line, str) else chance_text(line.event.shown(exact)[attack])
            item = QTableWidgetItem(text)
            item.setToolTip(f"The chance after attack {attack}")
            item.setTextAlignment(RIGHT)
            item.setFont(font(bold=True))
            self.setItem(row, 1, item)
