"""Column titles that wrap, so that many figures fit side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView

from workshop.base import limits
from workshop.base.fields import Field
from workshop_ui.modes.catalog.grid.cells import is_numeric
from workshop_ui.modes.catalog.grid.marks import MARK_WIDTH
from workshop_ui.modes.catalog.grid.painting import PAD
from workshop_ui.widgets.theme import GRID, colours, font

_SAMPLES = {"name": "0" * 22, "finish": "000", "setting": "science fiction"}


def _widest_number(field: Field) -> str:
    return "000.000" if field.unit else "00000" if field.high > limits.RATING else "0.00"


class WrappingHeader(QHeaderView):
    """Titles take up to three lines, so that a system's figures fit side by side. A click sorts."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        table.setHorizontalHeader(self)
        self._fields: Sequence[Field] = ()
        self.setSectionsClickable(True)
        self.setHighlightSections(False)
        self.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortIndicatorShown(True)
        self.sectionPressed.disconnect()
        self.sectionEntered.disconnect()

    def sizeHint(self) -> QSize:
        return QSize(0, 3 * QFontMetrics(font(12)).lineSpacing() + GRID)

    def _title(self, section: int) -> str:
        return str(self.model().headerData(section, Qt.Orientation.Horizontal))

    def fit(self, fields: Sequence[Field]) -> None:
        self._fields = fields
        self.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        titles, cells = QFontMetrics(font(12)), QFontMetrics(font())
        for section, field in enumerate(fields):
            title = self._title(section)
            usual = {"text": "0" * min(int(field.high) + 1, 17), "dice": "3d10+10", "switch": "yes"}
            usual |= {"words": "torso, arms, legs"}
            if field.key in _SAMPLES:
                usual[field.kind] = _SAMPLES[field.key]
            sample = field.choices if field.kind == "choice" else [usual.get(field.kind, _widest_number(field))]
            width = max(
                max(map(titles.horizontalAdvance, title.split())) + 2 * PAD,
                max(map(cells.horizontalAdvance, sample)) + 2 * PAD + MARK_WIDTH,
            )
            while self._lines(titles, title, width) > 3:
                width += GRID
            self.resizeSection(section, width)

    @staticmethod
    def _lines(metrics: QFontMetrics, title: str, width: int) -> int:
        box = metrics.boundingRect(QRect(0, 0, width - 2 * PAD, 999), Qt.TextFlag.TextWordWrap, title)
        return round(box.height() / metrics.lineSpacing())

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        theme, is_sorted = colours(), section == self.sortIndicatorSection()
        painter.fillRect(rect, QColor(theme.panel))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(theme.line))
        painter.fillRect(rect.right(), rect.bottom() - GRID, 1, GRID, QColor(theme.line))
        painter.setFont(font(12))
        painter.setPen(QColor(theme.accent if is_sorted else theme.muted))
        number = section < len(self._fields) and is_numeric(self._fields[section])
        side = Qt.AlignmentFlag.AlignRight if number else Qt.AlignmentFlag.AlignLeft
        flags = int(side | Qt.AlignmentFlag.AlignBottom) | int(Qt.TextFlag.TextWordWrap)
        painter.drawText(rect.adjusted(PAD, 0, -PAD, -PAD), flags, self._title(section))
        if is_sorted:
            x, y = rect.center().x(), rect.bottom() - 3
            up = 2 if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -2
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent))
            painter.drawPolygon([QPointF(x - 4, y + up), QPointF(x + 4, y + up), QPointF(x, y - up)])
