"""The proposed suits, each a card with a small doll."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QSizePolicy, QWidget

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.analysis.optimizer.suits import COUNT
from workshop_ui.doll.art import FigureCache
from workshop_ui.doll.outfit import outfit_of
from workshop_ui.widgets.basic import row, tip
from workshop_ui.widgets.drawing import CENTRE, RIGHT, draw_box, draw_text
from workshop_ui.widgets.theme import GRID, colours, font

_LINE = 17


class Offer(NamedTuple):
    proposal: Proposal
    title: str
    warning: str = ""


class Card(QAbstractButton):
    def __init__(self, figure: FigureCache) -> None:
        super().__init__()
        self._figure = figure
        self.offer: Offer | None = None
        self.headline = ""
        self.lines: list[str] = []
        self._worn = False
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, 200)

    def set(self, question: Question, offer: Offer, worn: bool) -> None:
        self.offer, self._worn = offer, worn
        proposal = offer.proposal
        self.headline, burdens = wording.achievement(question, proposal), wording.burdens_of(question, proposal)
        self.lines = [*burdens, "".join(wording.penalties(proposal, brief=True))]
        self.setAccessibleName(offer.title)
        self.setAccessibleDescription(", ".join([self.headline, *burdens, *wording.penalties(proposal)]))
        pieces = (f"{make} ({where})" for make, where, _, _ in wording.shopping_rows(proposal))
        self.setToolTip(tip("\n".join([self.accessibleDescription(), *pieces])))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.offer:
            return
        own, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            fill = own.chosen if self.isChecked() else own.raised if self.underMouse() else own.panel
            draw_box(painter, box, fill, own.accent if self.isChecked() or self.hasFocus() else own.line, 6)
            if self.hasFocus():
                draw_box(painter, box.adjusted(1, 1, -1, -1), fill, own.accent, 5)
            box.adjust(GRID, GRID / 2, -GRID, -GRID)
            top = QRectF(box.left(), box.top(), box.width(), 20)
            taken = draw_text(painter, top, "worn" if self._worn else "", own.good, font(12, bold=True), RIGHT)
            colour = own.accent if self.offer.proposal.proven else own.muted
            draw_text(painter, top.adjusted(0, 0, -taken - 2, 0), self.offer.title, colour, font(12, bold=True))
            top.translate(0, _LINE)
            draw_text(painter, top, wording.chief_types(self.offer.proposal), own.muted, font(11))
            line = QRectF(box.left(), box.bottom() - len(self.lines) * _LINE - 26, box.width(), 26)
            doll = QRectF(box.left(), top.bottom(), box.width(), line.top() - top.bottom() - 2)
            self._figure.paint(painter, doll, outfit_of(self.offer.proposal.rated))
            size = max(11, min(20, int(1.6 * box.width() / len(self.headline))))
            draw_text(painter, line, self.headline, own.text, font(size, bold=True), CENTRE)
            texts = [(text, own.text) for text in self.lines[:-1]]
            texts.append((self.offer.warning, own.bad) if self.offer.warning else (self.lines[-1], own.muted))
            for text, colour in texts:
                line = QRectF(line.left(), line.bottom(), line.width(), _LINE)
                draw_text(painter, line, text, colour, font(12), CENTRE)


class Cards(QWidget):
    """Tab stops at the chosen one, and the arrow keys move between them."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        figure = FigureCache()
        # One more for a suit from the curve.
        self.cards = [Card(figure) for _ in range(COUNT + 1)]
        self._row = row(*((card, 1) for card in self.cards), None)
        self.setLayout(self._row)
        group = QButtonGroup(self)
        for index, card in enumerate(self.cards):
            group.addButton(card, index)
            card.hide()
        group.idClicked.connect(self.chosen)

    def set(self, question: Question, offers: Sequence[Offer], chosen: int, worn: Sequence[bool]) -> None:
        for card, offer, on in zip(self.cards, offers, worn, strict=False):
            card.set(question, offer, on)
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(offers))
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus if index == chosen else Qt.FocusPolicy.ClickFocus)
        self.cards[chosen].setChecked(True)
        self._row.setStretch(len(self.cards), max(0, COUNT - len(offers)))
