"""The hit log, newest first."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workshop.model.suit import Entry, Suit
from workshop.play.entry import NEXT, REMOVE
from workshop.play.log import newest_first
from workshop_ui.modes.encounter.entry import QuickEntry
from workshop_ui.modes.encounter.lines import Told
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, button, column, row, tip
from workshop_ui.widgets.drawing import RIGHT, draw_box, draw_text
from workshop_ui.widgets.roster.rows import Index
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.view import View

_PAGE = 40


class _Entries(QAbstractListModel):
    """Takes entries only as they are scrolled to."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows: list[tuple[Suit, Entry]] = []
        self._rest: Iterator[tuple[Suit, Entry]] = iter(())
        self._total = 0

    def reset(self, suits: tuple[Suit, ...]) -> None:
        self.beginResetModel()
        self._total = sum(len(suit.log) for suit in suits)
        self._rest = newest_first(suits)
        self.rows = list(islice(self._rest, _PAGE))
        self.endResetModel()

    def canFetchMore(self, parent: Index) -> bool:
        return len(self.rows) < self._total

    def fetchMore(self, parent: Index) -> None:
        if more := list(islice(self._rest, _PAGE)):
            self.beginInsertRows(QModelIndex(), len(self.rows), len(self.rows) + len(more) - 1)
            self.rows += more
            self.endInsertRows()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        suit, entry = self.rows[index.row()]
        text = f"#{entry.number} {suit.name}: {entry.line}"
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{text}\n{entry.hit}")
        return text if role == Qt.ItemDataRole.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, entries: _Entries) -> None:
        super().__init__(entries)
        self._entries = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 54)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        own, whole = colours(), QRectF(option.rect)  # type: ignore[attr-defined]
        suit, entry = self._entries.rows[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            draw_box(painter, whole.adjusted(2, 1, -2, -1), own.chosen, radius=4)
        box = QRectF(whole.left() + 8, whole.top() + 3, whole.width() - 16, 16)
        taken = draw_text(painter, box, f"round {entry.round}", own.muted, font(11), RIGHT)
        draw_text(
            painter, box.adjusted(0, 0, -taken - 4, 0), f"#{entry.number}  {suit.name}", own.text, font(12, bold=True)
        )
        told = Told.of(entry.line)
        taken = draw_text(painter, box.translated(0, 16), told.events, own.accent, font(12, bold=True))
        draw_text(painter, box.adjusted(taken and taken + 5, 16, 0, 16), told.results, own.text, font(12))
        draw_text(painter, box.translated(0, 31), told.why, own.muted, font(11))


class Log(View):
    # Merging every suit's log can wait until the hit itself is on screen.
    delay = 30

    def __init__(self, session: Session, entry: QuickEntry) -> None:
        super().__init__(session)
        self._entry = entry
        self._listed: object = None
        self.entries = _Entries(session)
        self.list = QListView()
        self.list.setAccessibleName("Hit log")
        self.list.setModel(self.entries)
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_Painter(self.entries))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.activated.connect(self._correct)
        QShortcut(QKeySequence("Delete"), self.list, self._remove, Qt.ShortcutContext.WidgetShortcut)
        self._round = Line("heading")
        self._buttons = (
            button("Correct", self._correct, "Puts the chosen hit, or the last, in the box to be changed"),
            button("Remove", self._remove, "Removes the chosen hit, or the last; later ones are replayed"),
        )
        top = row((self._round, 1), button("Next round", lambda: entry.submit(NEXT)))
        self.setLayout(column(top, (self.list, 1), row(*self._buttons), spacing=GRID // 2))

    def _chosen(self) -> Entry:
        self.catch_up()
        return self.entries.rows[max(0, self.list.currentIndex().row())][1]

    def _correct(self) -> None:
        if self.entries.rows:
            self._entry.offer(f"#{self._chosen().number} {self._chosen().hit}")

    def _remove(self) -> None:
        if self.entries.rows:
            self._entry.submit(f"#{self._chosen().number} {REMOVE}")

    def refresh(self) -> None:
        campaign = self.session.campaign
        self._round.setText(f"LOG · ROUND {campaign.round}")
        if campaign.suits is not self._listed:
            self._listed = campaign.suits
            self.entries.reset(campaign.suits)
        for each in self._buttons:
            each.setEnabled(bool(self.entries.rows))
