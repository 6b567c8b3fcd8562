"""A sortable list of lots, each of which opens into its pieces."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QTreeWidgetItem

from workshop.base.numbers import percent
from workshop.model.piece import Piece
from workshop.play.lots import Appraisal, Lot, appraise
from workshop.play.trade import money
from workshop_ui.modes.encounter.aftermath.trees import Tree
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import CENTRE, RIGHT

LOOT_MIME = "application/x-armor-workshop-loot"
_CONDITION, _VALUE = 1, 2
_ALIGNMENTS = {_CONDITION: RIGHT, _VALUE: RIGHT, _VALUE + 1: CENTRE}


class LotRow(QTreeWidgetItem):
    def __init__(self, lot: Lot, appraisal: Appraisal, texts: Sequence[str]) -> None:
        super().__init__(list(texts))
        self.lot, self.appraisal = lot, appraisal

    def sort_key(self, column: int) -> Any:
        numbers = {_CONDITION: self.appraisal.condition, _VALUE: self.appraisal.value}
        return numbers.get(column, (self.checkState(column).value, self.text(column).lower()))

    def __lt__(self, other: Any) -> bool:
        column = self.treeWidget().sortColumn()
        return bool(self.sort_key(column) < other.sort_key(column))


class LotTable(Tree):
    def __init__(self, session: Session, name: str, *more_titles: str) -> None:
        super().__init__(name, ("Item", "Condition", "Sells for", *more_titles), _ALIGNMENTS)
        self._session = session
        self.rows: list[LotRow] = []
        self.sortByColumn(_VALUE, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)
        self.itemExpanded.connect(self._add_pieces)

    def make_row(self, lot: Lot, appraisal: Appraisal, *more_texts: str) -> LotRow:
        condition = percent(appraisal.condition) if appraisal.condition else "wrecked"
        row = LotRow(
            lot, appraisal, (lot.title, condition, money(self._session.campaign, appraisal.value), *more_texts)
        )
        row.setToolTip(0, tip(lot.title))
        self.align(row)
        if len(lot.pieces) > 1:
            row.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return row

    def set_rows(self, rows: list[LotRow]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.rows = rows
        self.addTopLevelItems(rows)
        self.fit_columns()
        self.verticalScrollBar().setValue(scrolled)

    def _add_pieces(self, row: LotRow) -> None:
        if not row.childCount():
            lots = (Lot((piece,), row.lot.fit) for piece in row.lot.pieces)
            row.addChildren([self.make_row(lot, appraise(self._session.campaign, lot)) for lot in lots])

    def selected_pieces(self) -> list[Piece]:
        rows = (row for row in self.selectedItems() if isinstance(row, LotRow))
        return list({piece.id: piece for row in rows for piece in row.lot.pieces}.values())

    def mimeTypes(self) -> list[str]:
        return [LOOT_MIME]

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(LOOT_MIME, " ".join(str(piece.id) for piece in self.selected_pieces()).encode())
        return data
