"""The present suit and the proposed ones, each a card with a small doll and its differences from the present."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QSizePolicy, QWidget

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.advice import SUITS
from workshop.analysis.optimizer.question import Proposal, Question
from workshop_ui.doll.figure import draw_doll
from workshop_ui.widgets.basic import row, tip
from workshop_ui.widgets.drawing import CENTRE, RIGHT, draw_box, draw_text
from workshop_ui.widgets.theme import GRID, colours, font

CARDS = 1 + SUITS
_FEWEST_PLACES = 3
"""Fewer cards than this leave a gap, so that none grows too wide."""
_LINE = 15
_SMALLEST_DOLL = 40


class Offer(NamedTuple):
    proposal: Proposal
    title: str
    remark: str
    """What is to pay, or else a warning."""
    warns: bool = False


class Card(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.offer: Offer | None = None
        self.types = ""
        self.differences: list[wording.Difference] = []
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, 200)

    def set(self, question: Question, offer: Offer, present: Proposal) -> None:
        self.offer = offer
        self.differences = wording.differences(question, offer.proposal, present)
        self.types = wording.main_types(question, offer.proposal)
        figures = [str(difference) for difference in self.differences]
        self.setAccessibleName(offer.title)
        self.setAccessibleDescription(", ".join([offer.remark, *figures]))
        pieces = (
            f"{line.name} ({line.slots}): {line.price}" for line in wording.shopping_rows(question, offer.proposal)
        )
        self.setToolTip(tip("\n".join([*figures, "", *pieces]).strip()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.offer:
            return
        theme, box, proposal = colours(), QRectF(self.rect()), self.offer.proposal
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            fill = theme.chosen if self.isChecked() else theme.raised if self.underMouse() else theme.panel
            draw_box(painter, box, fill, theme.accent if self.isChecked() or self.hasFocus() else theme.line, 6)
            if self.hasFocus():
                draw_box(painter, box.adjusted(1, 1, -1, -1), fill, theme.accent, 5)
            box.adjust(GRID, GRID / 2, -GRID, -GRID / 2)
            line = QRectF(box.left(), box.top(), box.width(), _LINE + 2)
            draw_text(painter, line, self.offer.title, theme.text, font(12, bold=True))
            line.translate(0, _LINE)
            draw_text(painter, line, self.types, theme.muted, font(11))
            figures_top = box.bottom() - (len(self.differences) + 1) * _LINE - GRID / 2
            if (height := figures_top - line.bottom()) >= _SMALLEST_DOLL:
                draw_doll(painter, QRectF(box.left(), line.bottom(), box.width(), height), proposal.rated)
            line = QRectF(box.left(), figures_top, box.width(), _LINE + GRID / 2)
            colour = theme.bad if self.offer.warns else theme.text
            draw_text(painter, line, self.offer.remark, colour, font(12, bold=True), CENTRE)
            for index, difference in enumerate(self.differences):
                line = QRectF(box.left(), line.bottom(), box.width(), _LINE)
                self._paint_difference(painter, line, difference, bold=not index)

    def _paint_difference(self, painter: QPainter, line: QRectF, row: wording.Difference, *, bold: bool) -> None:
        theme = colours()
        taken = draw_text(painter, line, row.change, theme.verdict(row.better), font(11, bold=True), RIGHT)
        line = line.adjusted(0, 0, -taken - GRID / 2 * bool(taken), 0)
        taken = draw_text(painter, line, row.value, theme.text, font(11, bold=bold), RIGHT)
        line = line.adjusted(0, 0, -taken - 2, 0)
        fits = QFontMetrics(font(11)).horizontalAdvance(row.label) < line.width()
        draw_text(painter, line, row.label if fits else row.short_label, theme.muted, font(11))


class Cards(QWidget):
    """Tab stops at the chosen card, and the arrow keys move between them."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cards = [Card() for _ in range(CARDS)]
        self._row = row(*((card, 1) for card in self.cards), None)
        self.setLayout(self._row)
        self._group = QButtonGroup(self)
        for index, card in enumerate(self.cards):
            self._group.addButton(card, index)
            card.hide()
        self._group.idClicked.connect(self.chosen)

    def set(self, question: Question, offers: Sequence[Offer], chosen: Proposal | None) -> None:
        """The first offer is the present suit."""
        checked = next((index for index, offer in enumerate(offers) if offer.proposal is chosen), None)
        self._group.setExclusive(checked is not None)
        for index, card in enumerate(self.cards):
            if index < len(offers):
                card.set(question, offers[index], offers[0].proposal)
            card.setVisible(index < len(offers))
            card.setChecked(index == checked)
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus if index == (checked or 0) else Qt.FocusPolicy.ClickFocus)
        self._row.setStretch(CARDS, max(0, _FEWEST_PLACES - len(offers)))
