"""What a grid shows and edits."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from workshop.base.fields import Field
from workshop.base.units import POUNDS, shown_unit
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.forms import typed_text
from workshop_ui.widgets.item_views import Index

Place = tuple[int, int]
"""Row and column."""

_USUAL_COVERS = ("head", "torso", "torso, arms", "torso, arms, legs", "arms", "legs", "hands", "feet", "all")
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class Cell(NamedTuple):
    text: str = ""
    faint: bool = False
    number: bool = False
    source: str | None = None
    """The mark that it carries, from the `marks` module."""
    flawed: bool = False
    bold: bool = False
    swatch: str = ""
    """A color that is shown in place of the text."""


def choices_of(field: Field) -> tuple[str, ...]:
    """Returns the values that a menu offers for the field. For text, they are only suggestions."""
    if field.key == "covers":
        return _USUAL_COVERS
    return ("yes", "no") if field.kind == "switch" else field.choices


def is_numeric(field: Field | None) -> bool:
    return field is not None and field.kind in ("whole", "number", "dice")


def brief(field: Field, value: Any) -> str:
    """Formats a value for a cell. A weight that came from kilograms is rounded to three decimals."""
    if field.kind == "choice":
        return field.show(value)
    return typed_text(field, round(value, 3) if field.unit == POUNDS == shown_unit(POUNDS) else value)


class Cells(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._height = self._width = 0

    def cell(self, row: int, column: int) -> Cell:
        raise NotImplementedError

    def typed(self, row: int, column: int) -> str:
        """Returns the text that editing starts from."""
        raise NotImplementedError

    def about(self, row: int, column: int) -> str:
        raise NotImplementedError

    def put(self, texts: Mapping[Place, str]) -> None:
        raise NotImplementedError

    def field_at(self, row: int, column: int) -> Field | None:
        return None

    def choices(self, row: int, column: int) -> Sequence[str]:
        return choices_of(field) if (field := self.field_at(row, column)) else ()

    def takes_any_text(self, row: int, column: int) -> bool:
        """Tells whether the cell's choices are only suggestions."""
        return (field := self.field_at(row, column)) is not None and field.kind in ("text", "words")

    def title(self, section: int, *, across: bool) -> str:
        return ""

    def resize(self, height: int, width: int) -> None:
        """Adds or removes rows and columns at the far ends, since a reset would lose the editor and the selection."""
        if height != self._height:
            grows = height > self._height
            (self.beginInsertRows if grows else self.beginRemoveRows)(
                _ROOT, min(height, self._height), max(height, self._height) - 1
            )
            self._height = height
            (self.endInsertRows if grows else self.endRemoveRows)()
        if width != self._width:
            grows = width > self._width
            (self.beginInsertColumns if grows else self.beginRemoveColumns)(
                _ROOT, min(width, self._width), max(width, self._width) - 1
            )
            self._width = width
            (self.endInsertColumns if grows else self.endRemoveColumns)()

    def redraw(self, first: int = 0, last: int | None = None) -> None:
        if self._height and self._width:
            last = self._height - 1 if last is None else last
            self.dataChanged.emit(self.index(first, 0), self.index(last, self._width - 1))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, first, last)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._height

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._width

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole):
            return self.cell(index.row(), index.column()).text
        if role == _ROLE.EditRole:
            return self.typed(index.row(), index.column())
        if role in (_ROLE.ToolTipRole, _ROLE.AccessibleDescriptionRole):
            about = self.about(index.row(), index.column())
            return tip(about) if role == _ROLE.ToolTipRole else about
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        place, text = (index.row(), index.column()), str(value)
        # The first letters of a choice are enough.
        begun = [choice for choice in self.choices(*place) if text and choice.lower().startswith(text.lower())]
        self.put({place: begun[0] if len(begun) == 1 and not self.takes_any_text(*place) else text})
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        named = role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole)
        return self.title(section, across=orientation == Qt.Orientation.Horizontal) if named else None
