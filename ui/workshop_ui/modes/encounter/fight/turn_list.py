"""The list widget of the turn order. It reports clicks and drops, and leaves their meaning to its owner."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workshop.model.wearer import Wearer
from workshop_ui.modes.encounter.fight.rows import ROW_HEIGHT, RowBoxes, Summary, TurnMarks, paint_row
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import draw_box
from workshop_ui.widgets.item_views import Index, is_selected
from workshop_ui.widgets.theme import colours

_HINT = "Click an attack, then its target. Drag a row to change the turn order."
Describe = Callable[[Wearer], tuple[Summary, TurnMarks]]


class TurnRows(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.wearers: list[Wearer] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.wearers)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        row = flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled
        return row if index.isValid() else flag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wearer = self.wearers[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("\n".join(filter(None, (wearer.name, wearer.notes[:1000], _HINT))))
        return wearer.name if role == Qt.ItemDataRole.DisplayRole else None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, rows: TurnRows, describe: Describe) -> None:
        super().__init__(rows)
        self._rows, self._describe = rows, describe

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, wearer = QRectF(option.rect), self._rows.wearers[index.row()]  # type: ignore[attr-defined]
        if is_selected(option):
            draw_box(painter, box, colours().chosen, radius=4)
        paint_row(painter, box, *self._describe(wearer))


class TurnList(QListView):
    dropped = Signal(int)
    """The selected rows have been dragged to before this row."""
    released = Signal()
    """A click or a drag has ended."""

    def __init__(self, describe: Describe, click: Callable[[Wearer, str], bool]) -> None:
        """`click` gets a combatant and the name of a field of RowBoxes. If it returns False, the row is selected."""
        super().__init__()
        self._click = click
        self.rows = TurnRows(self)
        self.setAccessibleName("Combatants")
        self.setModel(self.rows)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_RowPainter(self.rows, describe))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        cells = RowBoxes.of(QRectF(self.visualRect(index)))
        cell = next((name for name, box in cells._asdict().items() if box.contains(event.position())), "")
        if not (plain and index.isValid() and self._click(self.rows.wearers[index.row()], cell)):
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.released.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # A combatant with two attacks a round makes them with two quick clicks.
        self.mousePressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        below = index.isValid() and event.position().y() > self.visualRect(index).center().y()
        self.dropped.emit(index.row() + below if index.isValid() else len(self.rows.wearers))
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.released.emit()
