"""Draws a grid's cells and row labels, quickly enough to scroll and to switch rules within a frame."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workshop_ui.modes.catalog.grid.cells import Cell, Cells
from workshop_ui.modes.catalog.grid.marks import FLAW, MARK_WIDTH, mark
from workshop_ui.widgets.drawing import LEFT, RIGHT, draw_text
from workshop_ui.widgets.item_views import Index
from workshop_ui.widgets.theme import GRID, Colours, colours, font

PAD = 6
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value


@lru_cache(maxsize=1500)
def _picture(cell: Cell, state: int, width: int, height: int, theme: Colours, ratio: float) -> QPixmap:
    """The pictures are cached, since most cells look like many others."""
    picture, box = QPixmap(round(width * ratio), round(height * ratio)), QRectF(0, 0, width, height)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(theme.chosen if state & _SELECTED else theme.panel))
    with QPainter(picture) as painter:
        if cell.flawed or state & _FOCUSED:
            painter.setPen(QPen(QColor(theme.bad if cell.flawed else theme.accent), 2 if state & _FOCUSED else 1))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        if marked := cell.flawed or cell.source is not None:
            sign = mark(FLAW if cell.flawed else cell.source, theme, ratio)
            painter.drawPixmap(width - MARK_WIDTH - 2, (height - MARK_WIDTH) // 2, sign)
        box.adjust(PAD, 0, -MARK_WIDTH - 3 if marked or cell.number else -2, 0)
        if cell.swatch:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.muted))
            painter.setBrush(QColor(cell.swatch))
            painter.drawRoundedRect(box.adjusted(0.5, 5.5, -0.5, -5.5), 3, 3)
            return picture
        colour = theme.bad if cell.flawed else theme.muted if cell.faint else theme.text
        draw_text(painter, box, cell.text, colour, font(bold=cell.bold), RIGHT if cell.number else LEFT)
    return picture


def _draw(painter: QPainter, box: QRect, cell: Cell, state: int, ratio: float) -> None:
    painter.drawPixmap(box.topLeft(), _picture(cell, state, box.width(), box.height(), colours(), ratio))


class CellPainter(QStyledItemDelegate):
    """Paints a cell from one call to the model, where Qt's own delegate makes seven."""

    def __init__(self, view: QWidget, cells: Cells) -> None:
        super().__init__(view)
        self._view, self._cells = view, cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = self._cells.cell(index.row(), index.column())
        state = option.state.value & (_SELECTED | _FOCUSED)  # type: ignore[attr-defined]
        if state or cell.text or cell.flawed:
            _draw(painter, option.rect, cell, state, self._view.devicePixelRatioF())  # type: ignore[attr-defined]

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName("Cell")
        editor.setStyleSheet(f"QLineEdit {{ border: 2px solid {colours().accent}; }}")
        return editor


class RowLabels(QHeaderView):
    """A header as wide as one given label. Qt's own would measure hundreds of rows at each change."""

    def __init__(self, view: QWidget, cells: Cells, widest: str) -> None:
        super().__init__(Qt.Orientation.Vertical, view)
        self._cells, self._widest = cells, widest
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(3 * GRID + 2)

    def fit(self, labels: Iterable[str]) -> None:
        widest = max(labels, key=self.fontMetrics().horizontalAdvance, default=self._widest)
        if widest != self._widest:
            self._widest = widest
            self.geometriesChanged.emit()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._widest) + 2 * GRID, 0)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        _draw(painter, rect, Cell(self._cells.title(section, across=False), faint=True), 0, self.devicePixelRatioF())
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(colours().line))
