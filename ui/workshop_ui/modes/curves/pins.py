"""Which suit stands in which column, and the head of a column."""

from PySide6.QtCore import QLineF, QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workshop.model.campaign import Campaign
from workshop.model.suit import Suit
from workshop.rules.api.rated import Rated
from workshop_ui.doll.art import FigureCache, Outfit
from workshop_ui.doll.outfit import outfit_of
from workshop_ui.plots.axes import series_pen
from workshop_ui.plots.figure import Series
from workshop_ui.widgets.basic import column, combo, tip
from workshop_ui.widgets.drawing import CENTRE, draw_box, draw_text
from workshop_ui.widgets.theme import GRID, colours

COLUMNS = 4
EMPTY_COLUMN = "(none)"


class Pins:
    def __init__(self) -> None:
        self._names: list[str | None] = [None] * COLUMNS
        self._campaign: Campaign | None = None

    def pin(self, place: int, name: str | None) -> None:
        """A suit that is pinned elsewhere changes places."""
        if name is not None and name in self._names:
            self._names[self._names.index(name)] = self._names[place]
        self._names[place] = name

    def suits(self, campaign: Campaign, chosen: str) -> list[Suit | None]:
        """A deleted suit keeps its pin, for when that is undone."""
        before, self._campaign = self._campaign, campaign
        if before:
            self._names = [name and _renamed(name, before, campaign) for name in self._names]
        if not before or (any(self._names) and not any(name in campaign.positions for name in self._names)):
            # One column stays free, which shows how to pin.
            first = list(dict.fromkeys([chosen, *(suit.name for suit in campaign.suits[:COLUMNS])]))[: COLUMNS - 1]
            self._names = [*first, *[None] * (COLUMNS - len(first))]
        return [campaign.suit(name) if name in campaign.positions else None for name in self._names]


def _renamed(name: str, before: Campaign, after: Campaign) -> str:
    """What the suit is called now."""
    if name in after.positions or name not in before.positions or len(before.suits) != len(after.suits):
        return name
    successor = after.suits[before.positions[name]]
    same = successor.name not in before.positions and successor.pieces == before.suit(name).pieces
    return successor.name if same else name


class _Portrait(QWidget):
    """The doll, over a sample of the suit's line in the plots."""

    def __init__(self, place: int, cache: FigureCache) -> None:
        super().__init__()
        self._place, self._cache = place, cache
        self.outfit: Outfit | None = None
        self.setMinimumHeight(12 * GRID)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, own = QRectF(self.rect()), colours()
        with QPainter(self) as painter:
            draw_box(painter, whole, own.ground if self.outfit is None else own.panel, own.line, 6)
            if self.outfit is None:
                draw_text(painter, whole, "Pin a suit", own.muted, align=CENTRE)
                return
            self._cache.paint(painter, whole.adjusted(4, GRID, -4, -2 * GRID), self.outfit)
            painter.setPen(series_pen(Series("", (), (), self._place)))
            middle, y = whole.center().x(), whole.bottom() - GRID
            painter.drawLine(QLineF(middle - 3 * GRID, y, middle + 3 * GRID, y))


class ColumnHead(QWidget):
    picked = Signal(int, object)
    """The column, and a suit's name or None."""

    def __init__(self, place: int, cache: FigureCache) -> None:
        super().__init__()
        self._names: list[str] = []
        self.portrait = _Portrait(place, cache)
        self._box = combo(f"Suit {place + 1}", letters=4)
        self._box.setMinimumWidth(8 * GRID)
        self._box.activated.connect(lambda index: self.picked.emit(place, self._names[index - 1] if index else None))
        layout = column(self._box, (self.portrait, 1), spacing=GRID // 2)
        layout.setContentsMargins(GRID // 2, 0, 0, 0)
        self.setLayout(layout)
        self.setMaximumHeight(38 * GRID)
        self.setFocusProxy(self._box)

    def show_suit(self, rated: Rated | None, campaign: Campaign) -> None:
        if (names := list(campaign.positions)) != self._names:
            self._names = names
            self._box.clear()
            self._box.addItems([EMPTY_COLUMN, *names])
            self._box.view().setMinimumWidth(24 * GRID)
        self._box.setCurrentIndex(campaign.positions[rated.suit.name] + 1 if rated else 0)
        pieces = dict.fromkeys(piece.name for piece in rated.suit.pieces) if rated else {}
        description = f"{rated.suit.name}: {', '.join(pieces) or 'no armor'}" if rated else "No suit is pinned here"
        self.portrait.outfit = outfit_of(rated) if rated else None
        self.portrait.setAccessibleName(description)
        self.setToolTip(tip(description))
        self.portrait.update()
