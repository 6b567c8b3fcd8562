"""The campaign's suits by encounter, with their condition at a glance."""

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workshop.base.numbers import percent, show
from workshop.model.campaign import Campaign
from workshop.model.suit import Suit
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, text_box, tip
from workshop_ui.widgets.drawing import RIGHT, draw_box, draw_text
from workshop_ui.widgets.theme import colours, font
from workshop_ui.widgets.view import View

Index = QModelIndex | QPersistentModelIndex


class _Rows(QAbstractListModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.rows: list[tuple[str, bool]] = []
        """A name, and whether it is that of a suit, not of an encounter."""
        self.of_suit: dict[str, int] = {}

    def reset(self, rows: list[tuple[str, bool]]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.of_suit = {name: row for row, (name, is_suit) in enumerate(rows) if is_suit}
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_suit = index.isValid() and self.rows[index.row()][1]
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if is_suit else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        name, is_suit = self.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            campaign = self._session.campaign
            return tip((campaign.suit(name).notes if is_suit else campaign.encounter_notes.get(name, ""))[:1000])
        return name if role == Qt.ItemDataRole.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, roster: "Roster", height: int) -> None:
        super().__init__(roster)
        self._roster, self._height = roster, height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        own, whole = colours(), QRectF(option.rect)  # type: ignore[attr-defined]
        name, is_suit = self._roster.model.rows[index.row()]
        box = whole.adjusted(8, 0, -8, 0)
        if not is_suit:
            draw_text(painter, box.adjusted(0, 4, 0, 0), name.upper() or "NO ENCOUNTER", own.muted, font(11, bold=True))
            return
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            current = name == self._roster.session.suit_name
            draw_box(painter, whole.adjusted(2, 1, -2, -1), own.chosen, own.accent if current else "", 4)
        if name not in self._roster.session.campaign.positions:
            return
        suit = self._roster.session.campaign.suit(name)
        headline, health = self._roster.glance(suit)
        left = suit.hit_points - suit.harm
        if self._roster.in_play:
            box, lower = box.adjusted(0, 3, 0, -17), QRectF(box.left(), box.bottom() - 18, box.width(), 15)
            half = lower.width() / 2
            _gauge(painter, lower.adjusted(0, 0, -half - 4, 0), health, "bare" if health is None else percent(health))
            _gauge(painter, lower.adjusted(half + 4, 0, 0, 0), max(0, left) / suit.hit_points, f"{show(left)} HP")
        elif health is not None and health < 1:
            headline = f"{percent(health)} · {headline}"
        taken = draw_text(
            painter, box, "down" if suit.down else headline, own.bad if suit.down else own.muted, font(12), RIGHT
        )
        draw_text(painter, box.adjusted(0, 0, -taken - 6, 0), name, own.muted if suit.down else own.text)


def _gauge(painter: QPainter, box: QRectF, share: float | None, text: str) -> None:
    own = colours()
    draw_text(painter, box, text, own.muted, font(11), RIGHT)
    bar = QRectF(box.left(), box.center().y() - 2, box.width() - 46, 5)
    draw_box(painter, bar, own.line, radius=2)
    if share:
        bar.setWidth(max(3, bar.width() * share))
        draw_box(painter, bar, own.good if share > 1 / 2 else own.accent if share > 1 / 3 else own.bad, radius=2)


class Roster(View):
    selected = Signal()

    def __init__(self, session: Session, *, in_play: bool = False) -> None:
        """In play, rows show gauges and several can be selected."""
        super().__init__(session)
        self.in_play = in_play
        self.delay = 0 if in_play else 30
        self.model = _Rows(session)
        self._listed: object = None
        self._glances: dict[str, tuple[Suit, object, tuple[str, float | None]]] = {}
        self._following = False
        self._painted: tuple[Campaign, str, object] = (session.campaign, "", None)
        self.search = text_box("Search suits", "Search names, encounters, notes")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.list = QListView()
        self.list.setAccessibleName("Suits")
        self.list.setModel(self.model)
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_Painter(self, 38 if in_play else 22))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(48)
        if in_play:
            self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.selectionModel().selectionChanged.connect(self._chosen)
        self.list.selectionModel().currentChanged.connect(self._chosen)
        self.setLayout(column(self.search, self.list, spacing=4))

    def glance(self, suit: Suit) -> tuple[str, float | None]:
        campaign = self.session.campaign
        rules, known = (campaign.rules, campaign.house), self._glances.get(suit.name)
        if not known or known[0] is not suit or known[1] != rules:
            rated, stat = campaign.rate(suit), campaign.system.stat[campaign.system.headline[0]]
            values = rated.slot(rated.state, rated.probed_slot) if stat.per_slot else rated.stats(rated.state)
            known = self._glances[suit.name] = (
                suit,
                rules,
                (f"{stat.label} {stat.show(values[stat.key])}", rated.health()),
            )
        return known[2]

    def names(self) -> list[str]:
        """The selected suits, top to bottom. At least the session's."""
        self.catch_up()
        rows = sorted(index.row() for index in self.list.selectionModel().selectedIndexes())
        names = [self.model.rows[row][0] for row in rows]
        return names if self.session.suit_name in names else [self.session.suit_name]

    def select_only(self, name: str) -> None:
        if name in self.model.of_suit:
            index = self.model.index(self.model.of_suit[name])
            self.list.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.session.choose_suit(name)

    def step(self, by: int, *, extend: bool = False) -> None:
        names = list(self.model.of_suit)
        if names:
            place = names.index(self.session.suit_name) + by if self.session.suit_name in names else 0
            flag = QItemSelectionModel.SelectionFlag
            index = self.model.index(self.model.of_suit[names[place % len(names)]])
            self.list.selectionModel().setCurrentIndex(index, flag.Select if extend else flag.ClearAndSelect)

    def refresh(self) -> None:
        wanted = self.search.text().strip().lower()
        suits = self.session.campaign.suits
        if wanted:
            suits = tuple(s for s in suits if wanted in f"{s.name}\n{s.encounter}\n{s.notes}".lower())
        listed = [(suit.name, suit.encounter) for suit in suits]
        self._following = True
        if listed != self._listed:
            self._listed = listed
            self._glances.clear()
            self.model.reset(_grouped(listed))
        row = self.model.of_suit.get(self.session.suit_name)
        if row is not None and not self.list.selectionModel().isSelected(self.model.index(row)):
            self.select_only(self.session.suit_name)
        self._following = False
        self._repaint_changed()

    def _repaint_changed(self) -> None:
        """A hit changes one row. Anything but an edit to suits may have changed them all."""
        session, campaign = self.session, self.session.campaign
        before, chosen, look = self._painted
        self._painted = campaign, session.suit_name, (campaign.rules, campaign.house, colours())
        if look != self._painted[2] or len(before.suits) != len(campaign.suits):
            self.list.viewport().update()
            return
        changed = (new.name for old, new in zip(before.suits, campaign.suits, strict=True) if old is not new)
        for name in (chosen, session.suit_name, *changed):
            if name in self.model.of_suit:
                self.list.update(self.model.index(self.model.of_suit[name]))

    def _chosen(self) -> None:
        if self._following:
            return
        selection = self.list.selectionModel()
        indexes = (
            [selection.currentIndex()]
            if selection.isSelected(selection.currentIndex())
            else selection.selectedIndexes()
        )
        if indexes:
            self.session.choose_suit(self.model.rows[indexes[0].row()][0])
        self.session.selected_names = self.names()
        self.selected.emit()


def _grouped(suits: list[tuple[str, str]]) -> list[tuple[str, bool]]:
    groups: dict[str, list[tuple[str, bool]]] = {}
    for name, encounter in suits:
        groups.setdefault(encounter, [(encounter, False)]).append((name, True))
    return groups[""][1:] if list(groups) == [""] else [row for group in groups.values() for row in group]
