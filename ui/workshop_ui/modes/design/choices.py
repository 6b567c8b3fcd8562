"""The catalog's items as rows, each with what it would change."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, Qt

from workshop.base.errors import UserError
from workshop.base.numbers import Number
from workshop.model.items import ArmorType, Role, Weapon, basics_form
from workshop.rules import is_available, settings_of
from workshop.rules.api.stats import magnitude
from workshop_ui.modes.design.columns import Column, columns_for
from workshop_ui.modes.design.dresser import TYPE_MIME, Dresser
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import LEFT, RIGHT
from workshop_ui.widgets.item_views import Index
from workshop_ui.widgets.theme import colours

Choice = ArmorType | Weapon
NAME, FIGURE = range(2)


class Choices(QAbstractTableModel):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._session, self._dresser = session, dresser
        self.types: list[Choice] = []
        self.columns: tuple[Column, ...] = ()
        """Those after the name."""
        self.hovered = -1
        self.hidden = 0
        """How many types match the search but have no room as another layer."""
        self.budget: Number | None = None
        self._order = (FIGURE, Qt.SortOrder.AscendingOrder)
        self._search = ""
        self._sorted: tuple[object, object, list[Choice]] = (None, None, [])
        self._trials: dict[str, tuple[dict[str, Any], Number]] = {}

    def update(self, search: str | None = None) -> None:
        session, dresser = self._session, self._dresser
        self._search = self._search if search is None else search.strip().lower()
        self._trials.clear()
        columns = columns_for(session.system, dresser.role, wears=not session.rated.wear_hint())
        types = list(filter(self._listed(), self._all_sorted(columns)))
        found = len(types)
        if dresser.layer and dresser.role is Role.ARMOR:
            types = [item for item in types if isinstance(item, ArmorType) and dresser.has_room_for(item)]
        self.hidden = found - len(types)
        if columns is not self.columns or types != self.types:
            self.beginResetModel()
            self.columns, self.types, self.hovered = columns, types, -1
            self.endResetModel()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def _listed(self) -> Callable[[Choice], bool]:
        """Returns the test for a row. A ready-made item is listed for its slots, or when searched for."""
        body, slots, words = self._session.wearer.body, set(self._dresser.slots()), self._search.split()

        def listed(item: Choice) -> bool:
            if isinstance(item, Weapon):
                return all(word in item.name.lower() for word in words)
            if item.covers and not (body.has(item.covers) and (words or slots.intersection(body.expand(item.covers)))):
                return False
            return not words or all(word in f"{item.name} {item.category} {item.look}".lower() for word in words)

        return listed

    def _all_sorted(self, columns: tuple[Column, ...]) -> list[Choice]:
        session, role = self._session, self._dresser.role
        source = session.items.weapons if role is Role.WEAPON else session.items.types
        basis = (columns, self._order, settings_of(session.campaign))
        if self._sorted[0] is not source or self._sorted[1] != basis:
            column, order = self._order
            offered = [item for item in source.values() if item.role is role and is_available(session.campaign, item)]
            offered.sort(key=lambda item: item.name.lower() if column == NAME else 0, reverse=bool(order.value))
            if NAME < column <= len(columns):
                offered.sort(key=columns[column - 1].sort_key, reverse=bool(order.value))
            self._sorted = source, basis, sorted(offered, key=lambda item: session.system.id not in item.blocks)
        return self._sorted[2]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order)
        self.update()

    def _trial(self, item: Choice) -> tuple[dict[str, Any], Number]:
        """Returns the stats with the item equipped, and the price of its new pieces. Only visible rows are asked."""
        if item.name not in self._trials:
            rated, owned = self._session.rated, self._session.wearer.owned
            with suppress(UserError):
                rated = rated.with_suit(self._dresser.dressed(item).suit)
            price = sum(rated.piece_cost(piece) for piece in rated.suit.pieces if piece.id not in owned)
            self._trials[item.name] = rated.reading(rated.state), price
        return self._trials[item.name]

    def too_dear(self, item: Choice) -> bool:
        return self.budget is not None and self._trial(item)[1] > self.budget

    def cell(self, item: Choice, column: int) -> tuple[str, str]:
        """Returns a cell's text and colour."""
        theme, rated = colours(), self._session.rated
        greyed = rated.system.id not in item.blocks or self.too_dear(item)
        if column == NAME:
            return item.name, theme.muted if greyed or self.objections(item) else theme.text
        shown = self.columns[column - 1]
        if not (stat := shown.change_of):
            return shown.text(item), theme.muted if greyed else theme.text
        if stat is not rated.system.stat.get(stat.key):
            # The system has changed, and the list has not caught up yet.
            return "", theme.muted
        now, then = rated.reading(rated.state)[stat.key], self._trial(item)[0][stat.key]
        whole = stat.key == "cost" or abs(magnitude(then) - magnitude(now)) >= 100
        text, verdict = stat.change(now, then, 0 if whole else 1)
        return text, theme.muted if greyed else theme.verdict(verdict)

    def objections(self, item: Choice) -> list[str]:
        return self._session.wearer.restrictions.objections(item) if isinstance(item, ArmorType) else []

    def is_equipped(self, item: Choice) -> bool:
        suit = self._session.wearer.suit
        pieces = suit.stacks[self._session.slot] if item.role is Role.ARMOR else suit.by_role[item.role]
        return any(piece.type.name == item.name for piece in pieces)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.types)

    def columnCount(self, parent: Index | None = None) -> int:
        return 1 + len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= self.columnCount():
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section else LEFT
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self.columns[section - 1].hint if section else "Name")
        if role == Qt.ItemDataRole.DisplayRole:
            return self.columns[section - 1].title if section else "Type"
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(self.types[index.row()], index.column())[0]
        return tip(self._description(self.types[index.row()])) if role == Qt.ItemDataRole.ToolTipRole else None

    def _description(self, item: Choice) -> str:
        system, figures = self._session.system, item.by_path()
        fields = basics_form(item.role).fields | {f"{system.id}.{each.key}": each for each in system.form(item.role)}
        sources = {path: source.label for path, source in item.sources.items()}
        lines = [
            f"{field.label}: {field.show(figures[path])} ({sources.get(path, 'yours')})"
            for path, field in fields.items()
            if path in figures and path not in ("look", "finish", "metal", "role", "setting")
        ]
        remarks = [f"It has no {system.name} figures."] * (system.id not in item.blocks)
        remarks += [f"It {objection}." for objection in self.objections(item)]
        return "\n".join([item.name, *lines, *remarks, *["It costs more than the budget."] * self.too_dear(item)])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [TYPE_MIME]

    def mimeData(self, indexes: Any) -> QMimeData:
        data = QMimeData()
        data.setData(TYPE_MIME, self.types[indexes[0].row()].name.encode())
        return data
