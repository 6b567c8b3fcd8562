"""The log, newest first."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from workshop.model.campaign import Campaign
from workshop.model.event import Event
from workshop.play.entry import REMOVE
from workshop_ui.modes.encounter.fight.entry import QuickEntry
from workshop_ui.modes.encounter.fight.hit_dialog import correct_hit
from workshop_ui.modes.encounter.fight.lines import LineParts
from workshop_ui.modes.encounter.fight.table import GameTable
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import button, column, container, row, tip
from workshop_ui.widgets.dialogs import showing_errors
from workshop_ui.widgets.drawing import RIGHT, draw_box, draw_text, wrapped
from workshop_ui.widgets.item_views import Index, is_selected, paint_empty
from workshop_ui.widgets.keys import DELETE, ENTER, on_keys
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.view import View

_PAGE = 20
_LINE = 15


class _Events(QAbstractListModel):
    """It lists more events as they are scrolled to, so that a long log costs a hit nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.campaign = session.campaign
        self._count = 0

    def reset(self, campaign: Campaign) -> None:
        self.beginResetModel()
        self.campaign, self._count = campaign, min(_PAGE, len(campaign.log))
        self.endResetModel()

    def at(self, row: int) -> Event:
        return self.campaign.log[-1 - row]

    def canFetchMore(self, parent: Index) -> bool:
        return self._count < len(self.campaign.log)

    def fetchMore(self, parent: Index) -> None:
        if (count := min(self._count + _PAGE, len(self.campaign.log))) > self._count:
            self.beginInsertRows(QModelIndex(), self._count, count - 1)
            self._count = count
            self.endInsertRows()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        event = self.at(index.row())
        text = f"#{event.number} {event.text(self.campaign.by_id)}"
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _EventPainter(QStyledItemDelegate):
    def __init__(self, events: _Events, view: QListView) -> None:
        super().__init__(events)
        self._events, self._view = events, view

    def _lines(self, event: Event) -> list[tuple[str, str, QFont]]:
        """Returns the lines under a hit's title, or all of another event's, each with its color and font."""
        theme, room = colours(), self._view.viewport().width() - 2 * GRID
        texts = [(event.line, theme.muted, font(12))]
        if event.hit:
            callouts, results, reason = LineParts.of(event.line)
            texts = [(text, theme.accent, font(12, bold=True)) for text in callouts]
            texts += [*((text, theme.text, font(12)) for text in results), (reason, theme.muted, font(11))]
        return [(line, colour, face) for text, colour, face in texts for line in wrapped(text, face, room)]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        event = self._events.at(index.row())
        return QSize(100, 6 + _LINE * (bool(event.hit) + len(self._lines(event))))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, whole = colours(), QRectF(option.rect)  # type: ignore[attr-defined]
        event = self._events.at(index.row())
        if is_selected(option):
            draw_box(painter, whole.adjusted(2, 1, -2, -1), theme.chosen, radius=4)
        box = QRectF(whole.left() + GRID, whole.top() + 3, whole.width() - 2 * GRID, _LINE)
        if event.hit:
            taken = draw_text(painter, box, f"round {event.round}", theme.muted, font(11), RIGHT)
            title = f"#{event.number}  {event.title(self._events.campaign.by_id)}"
            draw_text(painter, box.adjusted(0, 0, -taken - 4, 0), title, theme.text, font(12, bold=True))
            box.translate(0, _LINE)
        for text, colour, face in self._lines(event):
            draw_text(painter, box, text, colour, face)
            box.translate(0, _LINE)


class _EventList(QListView):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            paint_empty(self, "No hits yet. Click Attack in a target's row, or type a hit below.")


class Log(View):
    # The log can wait until the hit itself is on screen.
    delay = 30

    def __init__(self, table: GameTable, entry: QuickEntry) -> None:
        super().__init__(table.session)
        self._table, self._entry = table, entry
        self.events = _Events(self.session)
        self.list = _EventList()
        self.list.setAccessibleName("Hit log")
        self.list.setModel(self.events)
        self.list.setItemDelegate(_EventPainter(self.events, self.list))
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.doubleClicked.connect(self._correct)
        self.list.selectionModel().currentChanged.connect(self._enable_buttons)
        on_keys(self.list, ENTER, self._correct)
        on_keys(self.list, DELETE, self._remove)
        self._buttons = (
            button("Correct…", self._correct_in_form, "Changes the chosen hit, or the last, or its target"),
            button("Remove", self._remove, "Removes the chosen hit, or the last; later ones are replayed"),
        )
        self.buttons = container(row(*self._buttons, spacing=GRID // 2))
        """The step places these beside the log's tab."""
        self.setLayout(column(self.list))

    def _chosen(self) -> Event | None:
        """Returns the chosen hit, or the last one if no line is chosen."""
        if (index := self.list.currentIndex()).isValid():
            event = self.events.at(index.row())
            return event if event.hit else None
        return next((event for event in reversed(self.events.campaign.log) if event.hit), None)

    def _begin_correcting(self) -> Event | None:
        """Selects the target of the chosen hit, and clears an old report or refusal."""
        self.catch_up()
        if event := self._chosen():
            self.session.select(event.wearers[0])
            self._entry.offer("")
        return event

    def _correct(self) -> None:
        if event := self._begin_correcting():
            self._entry.offer(f"#{event.number} = {self.session.wearer.name}: {event.hit}")

    def _correct_in_form(self) -> None:
        if event := self._begin_correcting():
            with showing_errors(self):
                correct_hit(self._table, self, event)

    def _remove(self) -> None:
        self.catch_up()
        if event := self._chosen():
            self._table.submit(f"#{event.number} {REMOVE}")

    def refresh(self) -> None:
        campaign, listed = self.session.campaign, self.events.campaign
        if campaign.log is not listed.log or (campaign.log and not self.events.rowCount()):
            self.events.reset(campaign)
        elif campaign is not listed:
            # A wearer may have been renamed.
            self.events.campaign = campaign
            self.list.viewport().update()
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for each in self._buttons:
            each.setEnabled(self._chosen() is not None)
