"""The catalog's types as rows, each with what it would change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workshop.base import units
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY
from workshop.files.campaign.items import fields_by_path
from workshop.model.items import CATEGORIES, PROVENANCES, ArmorType, Piece
from workshop.model.suit import Suit
from workshop.rules.api.system import Stat
from workshop_ui.modes.design.dresser import TYPE_MIME, Dresser
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import LEFT, RIGHT, draw_text
from workshop_ui.widgets.roster import Index
from workshop_ui.widgets.theme import colours, font

NAME, FIGURE, FIRST_CHANGE = range(3)


class Choices(QAbstractTableModel):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._session, self._dresser = session, dresser
        self.types: list[ArmorType] = []
        self.hovered = -1
        self.hidden = 0
        """How many types match the search but do not fit."""
        self._order = (FIGURE, Qt.SortOrder.AscendingOrder)
        self._search = ""
        self._sorted: tuple[object, object, list[ArmorType]] = (None, None, [])
        self._changes: dict[str, list[tuple[str, int]]] = {}
        self._adopt_system()

    def _adopt_system(self) -> None:
        system = self._system = self._session.system
        self._figure: Field = next(field for field in system.figures if field.kind in ("whole", "number"))
        keys = dict.fromkeys((system.headline[0], "weight", "cost"))
        self._stats: list[Stat] = [system.stat[key] for key in keys if key in system.stat]

    def update(self, search: str | None = None) -> None:
        self._search = self._search if search is None else search.strip().lower()
        self._changes.clear()
        switched = self._system is not self._session.system
        if switched:
            self.beginResetModel()
            self._adopt_system()
        types = self._all_sorted()
        if self._search:
            words = self._search.split()
            types = [a for a in types if all(word in f"{a.name} {a.category} {a.look}".lower() for word in words)]
        found = len(types)
        if self._dresser.layer:
            types = list(filter(self._dresser.fits, types))
        self.hidden = found - len(types)
        if switched or types != self.types:
            if not switched:
                self.beginResetModel()
            self.types, self.hovered = types, -1
            self.endResetModel()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def _all_sorted(self) -> list[ArmorType]:
        types, basis = self._session.items.types, (self._system, self._order)
        if self._sorted[0] is not types or self._sorted[1] != basis:
            column, order = self._order
            ordered = sorted(types.values(), key=self._sort_key(column), reverse=order == Qt.SortOrder.DescendingOrder)
            self._sorted = types, basis, sorted(ordered, key=lambda armor: self._system.id not in armor.blocks)
        return self._sorted[2]

    def _sort_key(self, column: int) -> Callable[[ArmorType], Any]:
        if column == NAME:
            return lambda armor: armor.name.lower()
        if column <= FIRST_CHANGE or column >= self.columnCount():
            return lambda armor: (self._own_figure(armor) or 0, armor.rank)

        def burden(armor: ArmorType) -> Any:
            rated = self._system.rate(Suit("", (Piece(armor, "torso"),)))
            return rated.stats(rated.state)[self._stats[column - FIRST_CHANGE].key]

        return burden

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order)
        self.update()

    def _own_figure(self, armor: ArmorType) -> Any:
        return armor.blocks.get(self._system.id, EMPTY).get(self._figure.key)

    def changes(self, armor: ArmorType) -> list[tuple[str, int]]:
        """Worked out only for the rows that are seen."""
        if armor.name not in self._changes:
            session = self._session
            if self._system is not session.system:
                return [("", 0)] * len(self._stats)
            after = session.campaign.rate(self._dresser.dressed(armor), session.probe)
            now, then = session.rated.reading(session.rated.state), after.reading(after.state)
            self._changes[armor.name] = [_brief(stat).change(now[stat.key], then[stat.key]) for stat in self._stats]
        return self._changes[armor.name]

    def cell(self, armor: ArmorType, column: int) -> tuple[str, str]:
        """Its text and colour."""
        own, rated = colours(), self._system.id in armor.blocks
        if column == NAME:
            return armor.name, own.text if rated and self.allowed(armor) else own.muted
        if column == FIGURE:
            figure = self._own_figure(armor)
            return "–" if figure is None else self._figure.show(figure), own.text if rated else own.muted
        text, verdict = self.changes(armor)[column - FIRST_CHANGE]
        return text, own.verdict(verdict)

    def allowed(self, armor: ArmorType) -> bool:
        return self._session.suit.may_wear(armor)

    def is_worn(self, armor: ArmorType) -> bool:
        return any(piece.name == armor.name for piece in self._session.suit.stacks[self._session.slot])

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.types)

    def columnCount(self, parent: Index | None = None) -> int:
        return FIRST_CHANGE + len(self._stats)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= self.columnCount():
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section else LEFT
        stats = self._stats
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(["Name", self._figure.label, *(f"How {stat.label} would change" for stat in stats)][section])
        changes = ("±" + (units.shown_unit(s.unit) if s.key == "weight" else _short(s.label)) for s in stats)
        return ["Type", _short(self._figure.label), *changes][section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(self.types[index.row()], index.column())[0]
        return tip(self._description(self.types[index.row()])) if role == Qt.ItemDataRole.ToolTipRole else None

    def _description(self, armor: ArmorType) -> str:
        figures = armor.by_path()
        lines = [
            f"{field.label}: {field.show(figures[path])} ({PROVENANCES.get(armor.sources.get(path, ''), 'yours')})"
            for path, field in fields_by_path(ArmorType, self._system).items()
            if path in figures and path not in ("look", "finish", "metal")
        ]
        remarks = [f"No {self._system.name} figures"] * (self._system.id not in armor.blocks)
        return "\n".join([armor.name, *lines, *remarks, *["This wearer may not use it"] * (not self.allowed(armor))])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [TYPE_MIME]

    def mimeData(self, indexes: Any) -> QMimeData:
        data = QMimeData()
        data.setData(TYPE_MIME, self.types[indexes[0].row()].name.encode())
        return data


def _short(text: str) -> str:
    word = text.split()[0]
    return word if len(word) <= 4 else word[:3]


def _brief(stat: Stat) -> Stat:
    return replace(stat, digits=0 if stat.key == "cost" else 1)


class ChoicePainter(QStyledItemDelegate):
    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self._choices = choices

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        own, choices, box = colours(), self._choices, QRectF(option.rect)  # type: ignore[attr-defined]
        armor = choices.types[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            painter.fillRect(box, QColor(own.chosen))
        elif index.row() == choices.hovered:
            painter.fillRect(box, QColor(own.raised))
        text, colour = choices.cell(armor, index.column())
        if index.column() != NAME:
            draw_text(painter, box.adjusted(0, 0, -4, 0), text, colour, font(12), RIGHT)
            return
        # One to three strokes for light to heavy.
        for rank in range(len(CATEGORIES)):
            stroke = QRectF(box.left() + 6, box.center().y() + 3 - 4 * rank, 7, 2)
            painter.fillRect(stroke, QColor(own.muted if rank <= armor.rank else own.raised))
        mark = " ✓" if choices.is_worn(armor) else "" if choices.allowed(armor) else " ⚠"
        draw_text(painter, box.adjusted(19, 0, 0, 0), text + mark, own.accent if mark == " ✓" else colour)
