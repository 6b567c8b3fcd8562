"""The rows of one side: each combatant's armor, points and attack. Some of the cells can be edited."""

from dataclasses import replace
from enum import IntEnum
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from workshop.analysis.fights.verdict import estimate
from workshop.base.errors import UserError
from workshop.base.fields import read_name
from workshop.base.frozen import EMPTY
from workshop.base.wording import capitalized
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.wearer import WEARER, Wearer
from workshop.play.attacks import attack_text, attacks_a_round, with_wearer_figure
from workshop.rules import rate
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.forms import parse_typed
from workshop_ui.widgets.item_views import Index
from workshop_ui.widgets.theme import colours

_ROOT = QModelIndex()
_NO_ATTACK = "none"
_MEASURED = 16
_ROLES = _DISPLAY, _EDIT, _TIP, _COLOUR, _ALIGNMENT = tuple(
    int(Qt.ItemDataRole[f"{name}Role"]) for name in ("Display", "Edit", "ToolTip", "Foreground", "TextAlignment")
)


class Column(IntEnum):
    NAME = 0
    ARMOR = 1
    RATING = 2
    POINTS = 3
    HIT_POINTS = 4
    ATTACK = 5
    ATTACKS = 6
    DOWN = 7


_EDITABLE = (Column.NAME, Column.HIT_POINTS, Column.ATTACK, Column.ATTACKS)
_TEXTS = (Column.NAME, Column.ARMOR, Column.ATTACK)
_HINTS = {
    Column.ARMOR: "Double-click to change it in Design.",
    Column.HIT_POINTS: "What is left to lose before going down. Double-click to set the hit points.",
    Column.ATTACK: "Double-click to choose a weapon, or to type dice. Left empty, it is the weapon in hand.",
    Column.ATTACKS: "Attacks a round. Double-click to change it.",
    Column.DOWN: "The chance to go down in this fight.",
}


class SideRows(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.wearers: list[Wearer] = []
        self._cells: dict[Id, tuple[object, list[str]]] = {}
        self._down: dict[Id, float] = {}
        self._rules: object = None

    def show_wearers(self, wearers: list[Wearer]) -> None:
        """Only rows that have changed are painted again."""
        campaign = self.session.campaign
        rules, self._rules = self._rules, (campaign.rules, campaign.house)
        if rules == self._rules and [wearer.id for wearer in wearers] == [wearer.id for wearer in self.wearers]:
            before, self.wearers = self.wearers, wearers
            for row, (old, new) in enumerate(zip(before, wearers, strict=True)):
                if old is not new:
                    self.dataChanged.emit(self.index(row, 0), self.index(row, Column.DOWN))
        else:
            self.beginResetModel()
            self.wearers = wearers
            self._cells = {wearer.id: self._cells[wearer.id] for wearer in wearers if wearer.id in self._cells}
            self.endResetModel()

    def show_chances(self, down: dict[Id, float]) -> None:
        self._down = down
        if self.wearers:
            self.dataChanged.emit(self.index(0, Column.DOWN), self.index(len(self.wearers) - 1, Column.DOWN))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.wearers)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(Column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() in _EDITABLE else flags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            system, points = self.session.system, self.session.rated.points_name
            return ("Name", "Armor", system.main_stat.label, points, "Health", "Attack", "×", "Down")[section]
        if role == _TIP:
            return tip(_HINTS.get(Column(section), ""))
        return _alignment(section) if role == _ALIGNMENT else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in _ROLES:
            return None
        wearer, column = self.wearers[index.row()], Column(index.column())
        if role == _DISPLAY:
            return self._text(wearer, column)
        if role == _EDIT:
            typed = wearer.blocks.get(self.session.campaign.rules, EMPTY).get("attack", "")
            return {Column.HIT_POINTS: str(wearer.hit_points), Column.ATTACK: typed}.get(
                column, self._text(wearer, column)
            )
        if role == _TIP:
            return tip(f"{self._text(wearer, column)}\n{_HINTS.get(column, '')}".strip())
        if role == _COLOUR:
            idle = column is Column.ATTACK and self._text(wearer, column) == _NO_ATTACK
            return QColor(colours().bad) if idle else None
        return _alignment(column) if role == _ALIGNMENT else None

    def _text(self, wearer: Wearer, column: Column) -> str:
        if column is Column.DOWN:
            if self.session.system.is_down(wearer):
                return "down"
            return estimate(self._down[wearer.id]) if wearer.id in self._down else ""
        source = wearer, self._rules
        if self._cells.get(wearer.id, (None,))[0] != source:
            self._cells[wearer.id] = source, self._row(wearer)
        return self._cells[wearer.id][1][column]

    def texts(self, column: Column) -> set[str]:
        """Returns the column's title and its first cells, which its width must hold."""
        title = self.headerData(column, Qt.Orientation.Horizontal)
        return {title, *(self._text(wearer, column) for wearer in self.wearers[:_MEASURED])}

    def _row(self, wearer: Wearer) -> list[str]:
        campaign, system, rated = self.session.campaign, self.session.system, rate(self.session.campaign, wearer)
        life, suit = system.life(wearer), wearer.suit
        armor = sorted(suit.by_role[Role.ARMOR], key=lambda piece: -piece.armor.rank)
        gear = (*suit.by_role[Role.NATURAL], *suit.by_role[Role.WARD])
        names = [piece.name for piece in (*armor, *gear)] + ["shield"] * len(suit.by_role[Role.SHIELD])
        return [
            wearer.name,
            ", ".join(dict.fromkeys(names)) or "none",
            rated.main_stat.show(rated.main_value()),
            _left_of(*points) if (points := rated.points(Role.ARMOR, Role.NATURAL, Role.WARD)) else "–",
            _left_of(max(0, life - wearer.harm), life),
            capitalized(attack_text(campaign, wearer)) or _NO_ATTACK,
            str(attacks_a_round(campaign, wearer)),
        ]

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        wearer, session = self.wearers[index.row()], self.session
        with session.refusing():
            session.edit_wearer(f"change {wearer.name}", self._edited(wearer, Column(index.column()), str(value)))
            return True
        return False

    def _edited(self, wearer: Wearer, column: Column, text: str) -> Wearer:
        campaign = self.session.campaign
        if column is Column.NAME:
            return replace(wearer, name=read_name(text))
        if column is Column.HIT_POINTS:
            if (hit_points := parse_typed(WEARER["hit_points"], text)) is None:
                raise UserError("hit points cannot be empty")
            return replace(wearer, hit_points=hit_points)
        field = self.session.system.wearer["attack" if column is Column.ATTACK else "attacks"]
        return with_wearer_figure(
            campaign, wearer, field.key, parse_typed(field, text.strip()), self.session.items.weapons
        )


def _left_of(left: int, full: int) -> str:
    return str(full) if left == full else f"{left} of {full}"


@cache
def _alignment(column: int) -> Qt.AlignmentFlag:
    return Qt.AlignmentFlag.AlignVCenter | (
        Qt.AlignmentFlag.AlignLeft if column in _TEXTS else Qt.AlignmentFlag.AlignHCenter
    )
