"""The plain tables of the mode."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.advice import Advice
from workshop.analysis.optimizer.question import Proposal, Question
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import RIGHT
from workshop_ui.widgets.item_views import Index
from workshop_ui.widgets.theme import GRID, colours


class _Roomy(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(2 * GRID, GRID // 4)


class Table(QTreeWidget):
    """Its first `texts` columns share the width, and the others hold figures."""

    def __init__(self, name: str, texts: int) -> None:
        super().__init__()
        self._texts = texts
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setItemDelegate(_Roomy(self))
        self.header().setStretchLastSection(False)

    def fill(self, titles: Sequence[str], rows: Iterable[Sequence[str]]) -> list[QTreeWidgetItem]:
        self.clear()
        self.setColumnCount(len(titles))
        self.setHeaderLabels(list(titles))
        items, modes = [QTreeWidgetItem(self, list(texts)) for texts in rows], QHeaderView.ResizeMode
        for index in range(len(titles)):
            self.header().setSectionResizeMode(index, modes.Stretch if index < self._texts else modes.ResizeToContents)
            for item in (self.headerItem(), *items):
                item.setToolTip(index, tip(item.text(index)))
                if index >= self._texts:
                    item.setTextAlignment(index, RIGHT)
        return items


def _briefly(rows: list[wording.Difference]) -> list[wording.Difference]:
    """Makes one entry of several penalties."""
    if len(penalties := [row for row in rows if row.is_penalty]) < 2:
        return rows
    changes = " / ".join(row.change or "0" for row in penalties) * any(row.change for row in penalties)
    worst = min((row.better for row in penalties if row.change), default=0)
    return [*(row for row in rows if not row.is_penalty), wording.Difference("Penalties", "", changes, worst)]


class MoveTable(Table):
    """The best single moves, each with its price and what it changes."""

    picked = Signal(object)
    """A Proposal."""

    def __init__(self) -> None:
        super().__init__("Best single moves", 1)
        self._moves: Sequence[Proposal] = ()
        self._listed: Advice | None = None
        self.itemSelectionChanged.connect(self._pick)

    def set(self, question: Question, advice: Advice, chosen: Proposal | None) -> None:
        self.blockSignals(True)
        if advice is not self._listed:
            self._list(question, advice)
        for index, move in enumerate(advice.moves):
            self.topLevelItem(index).setSelected(move is chosen)
        self.blockSignals(False)

    def forget(self) -> None:
        """Has the rows written again, since the units or the theme may have changed."""
        self._listed = None

    def _list(self, question: Question, advice: Advice) -> None:
        self._moves, self._listed = advice.moves, advice
        differences = [_briefly(wording.differences(question, move, advice.present)) for move in advice.moves]
        columns = [column for column in zip(*differences, strict=True) if any(row.change for row in column)]
        texts = [
            [wording.move_text(question, move), wording.money(move.rated, move.spent) if move.spent else "free"]
            + [column[index].change for column in columns]
            for index, move in enumerate(advice.moves)
        ]
        wide = self.window().width() > 150 * GRID
        titles = [
            "Best single moves" + ", by gain for the money" * wide,
            "Price",
            *(column[0].label if wide and not index else column[0].short_label for index, column in enumerate(columns)),
        ]
        for index, item in enumerate(self.fill(titles, texts)):
            for place, column in enumerate(columns, 2):
                item.setForeground(place, QColor(colours().verdict(column[index].better)))
        rows = len(texts) * self.sizeHintForRow(0)
        self.setFixedHeight(self.header().sizeHint().height() + rows + 2 * self.frameWidth() + 2)

    def _pick(self) -> None:
        for item in self.selectedItems():
            self.picked.emit(self._moves[self.indexOfTopLevelItem(item)])
