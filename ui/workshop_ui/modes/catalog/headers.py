"""The two special rows of headers: wrapped titles for the catalog, and a choice of figure for the import preview."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableView

from workshop.base import limits
from workshop.base.fields import Field
from workshop.files.spreadsheets.sheets import letter
from workshop_ui.modes.catalog.marks import MARK_WIDTH
from workshop_ui.modes.catalog.painting import PAD
from workshop_ui.widgets.basic import combo
from workshop_ui.widgets.theme import GRID, colours, font

_NOT_USED = "Not used"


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
        own, is_sorted = colours(), section == self.sortIndicatorSection()
        painter.fillRect(rect, QColor(own.panel))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(own.line))
        painter.fillRect(rect.right(), rect.bottom() - GRID, 1, GRID, QColor(own.line))
        painter.setFont(font(12))
        painter.setPen(QColor(own.accent if is_sorted else own.muted))
        number = section < len(self._fields) and self._fields[section].kind in ("whole", "number", "dice")
        side = Qt.AlignmentFlag.AlignRight if number else Qt.AlignmentFlag.AlignLeft
        flags = int(side | Qt.AlignmentFlag.AlignBottom) | int(Qt.TextFlag.TextWordWrap)
        painter.drawText(rect.adjusted(PAD, 0, -PAD, -PAD), flags, self._title(section))
        if is_sorted:
            x, y = rect.center().x(), rect.bottom() - 3
            up = 2 if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -2
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(own.accent))
            painter.drawPolygon([QPointF(x - 4, y + up), QPointF(x + 4, y + up), QPointF(x, y - up)])


class MappingHeader(QHeaderView):
    """Over each column, a box that says which figure it gives."""

    mapped = Signal(int, str)
    """The column, and a path or nothing."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        table.setHorizontalHeader(self)
        self._table = table
        self._boxes: list[QComboBox] = []
        self._paths: list[str] = []
        self._titles = QStringListModel(self)
        self.sectionResized.connect(self._arrange)
        table.horizontalScrollBar().valueChanged.connect(self._arrange)

    def sizeHint(self) -> QSize:
        return QSize(0, 4 * GRID + 2)

    def show_mapping(self, titles: Mapping[str, str], paths: Sequence[str]) -> None:
        """`titles` are the choices, by path; `paths` has each column's, or nothing."""
        self._paths = ["", *titles]
        if (texts := [_NOT_USED, *titles.values()]) != self._titles.stringList():
            self._titles.setStringList(texts)
        for section in range(len(self._boxes), len(paths)):
            box = combo(f"Column {letter(section)}")
            box.setToolTip(box.accessibleName())
            box.setParent(self)
            box.setModel(self._titles)
            box.view().setMinimumWidth(40 * GRID)
            box.activated.connect(partial(self._choose, section))
            box.installEventFilter(self)
            self.setTabOrder(self._boxes[-1] if self._boxes else self._table, box)
            self._boxes.append(box)
        for section, box in enumerate(self._boxes):
            box.setVisible(section < len(paths) and not self.isSectionHidden(section))
            if section < len(paths):
                box.setCurrentIndex(self._paths.index(paths[section]))
                box.setFont(font(bold=bool(paths[section])))
        self._arrange()

    def _choose(self, section: int, index: int) -> None:
        self.mapped.emit(section, self._paths[index])

    def _arrange(self) -> None:
        for section, box in enumerate(self._boxes[: self.count()]):
            box.setGeometry(
                self.sectionViewportPosition(section) + 1, 3, self.sectionSize(section) - 5, self.height() - 7
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QComboBox) and event.type() == QEvent.Type.FocusIn:
            bar = self._table.horizontalScrollBar()
            bar.setValue(bar.value() + min(watched.x(), 0) + max(watched.geometry().right() - self.width(), 0))
        # Scrolling the preview must not change a column's figure.
        return isinstance(watched, QComboBox) and event.type() == QEvent.Type.Wheel
