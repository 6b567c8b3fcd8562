"""The table that shows the catalog's rows, with every name in full."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workshop.model.items import ArmorType, Category, Role
from workshop_ui.modes.design.choices import FIGURE, NAME, Choices
from workshop_ui.widgets.drawing import LEFT, RIGHT, draw_text
from workshop_ui.widgets.item_views import Index, is_selected
from workshop_ui.widgets.reading_table import read_by_rows
from workshop_ui.widgets.theme import colours, font

_ROW = 22
_INDENT = 19
_NARROWEST_NAME = 116
_WRAPPED = int(LEFT) | int(Qt.TextFlag.TextWordWrap)


class ChoiceList(QTableView):
    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self._choices = choices
        read_by_rows(self, "Catalog", _ROW)
        self.setModel(choices)
        self.setItemDelegate(_Painter(choices))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(24)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSortIndicator(FIGURE, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        header.setSortIndicatorShown(False)
        choices.modelReset.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        """Drops the last columns where the list is narrow, and gives a long name a taller row."""
        room = self.viewport().width()
        for section, column in enumerate(self._choices.columns, 1):
            width = max(column.width, self.horizontalHeader().fontMetrics().horizontalAdvance(column.title) + 12)
            fits = section == FIGURE or room - width >= _NARROWEST_NAME
            self.setColumnHidden(section, not fits)
            self.setColumnWidth(section, width)
            room -= width * fits
        self.setColumnWidth(NAME, room)
        for row, item in enumerate(self._choices.types):
            if (height := _height(item.name, room - _INDENT)) != self.rowHeight(row):
                self.setRowHeight(row, height)


@lru_cache(maxsize=8192)
def _height(name: str, width: int) -> int:
    metrics = QFontMetrics(font())
    # The whole pixels of the metrics can be a fraction short of what is drawn.
    if metrics.horizontalAdvance(name) < width:
        return _ROW
    return metrics.boundingRect(QRect(0, 0, width, 1000), _WRAPPED, name).height() + 4


class _Painter(QStyledItemDelegate):
    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self._choices = choices

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, choices, box = colours(), self._choices, QRectF(option.rect)  # type: ignore[attr-defined]
        item = choices.types[index.row()]
        if is_selected(option):
            painter.fillRect(box, QColor(theme.chosen))
        elif index.row() == choices.hovered:
            painter.fillRect(box, QColor(theme.raised))
        text, colour = choices.cell(item, index.column())
        painter.setOpacity(0.55 if choices.too_dear(item) else 1)
        if index.column() != NAME:
            draw_text(painter, box.adjusted(0, 0, -4, 0), text, colour, font(12), RIGHT)
        else:
            equipped, margin = choices.is_equipped(item), QRectF(box.left() + 4, box.top(), _INDENT - 4, box.height())
            if equipped or choices.objections(item):
                colour = theme.accent if equipped else colour
                draw_text(painter, margin, "✓" if equipped else "⚠", colour, font(12))
            elif isinstance(item, ArmorType) and item.role is Role.ARMOR:
                _paint_category(painter, margin, item)
            _paint_name(painter, box.adjusted(_INDENT, 0, 0, 0), text, colour)
        painter.setOpacity(1)


def _paint_category(painter: QPainter, box: QRectF, armor: ArmorType) -> None:
    """One to three strokes for light to heavy."""
    for category in Category:
        stroke = QRectF(box.left() + 2, box.center().y() + 3 - 4 * category.rank, 7, 2)
        painter.fillRect(stroke, QColor(colours().muted if category.rank <= armor.rank else colours().raised))


def _paint_name(painter: QPainter, box: QRectF, name: str, colour: str) -> None:
    if box.height() <= _ROW:
        draw_text(painter, box, name, colour)
    else:
        painter.setFont(font())
        painter.setPen(QColor(colour))
        painter.drawText(box, _WRAPPED, name)
