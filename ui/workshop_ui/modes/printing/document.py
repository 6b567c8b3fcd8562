"""A pack as pages. Each is worked out only when it is painted."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPagedPaintDevice, QPainter

from workshop.base.errors import UserError
from workshop.files.exports.pack import PAPERS, Pack
from workshop.files.exports.sheet import Sheet
from workshop.model.suit import Suit
from workshop_ui.modes.printing.blocks import Block
from workshop_ui.modes.printing.canvas import Canvas
from workshop_ui.modes.printing.cards import PER_PAGE, card_page
from workshop_ui.modes.printing.lettering import FINE
from workshop_ui.modes.printing.reminder import footer, reminder_pages
from workshop_ui.modes.printing.suit_page import suit_page
from workshop_ui.state.jobs import Job

MARGIN = 34
_ABOVE_FOOTER = 8


class Document:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.width, self.height = PAPERS[pack.paper]
        self._text_width = self.width - 2 * MARGIN
        self._text_height = self.height - 2 * MARGIN - self._footer().height - _ABOVE_FOOTER
        self._per_page = PER_PAGE if pack.cards else 1
        self._suit_pages = -(-len(pack.suits) // self._per_page)
        self._reminder = reminder_pages(pack, self._text_width, self._text_height) if pack.reminder else []

    def __len__(self) -> int:
        return self._suit_pages + len(self._reminder)

    def page_of(self, suit: Suit) -> int:
        return [own.name for own in self.pack.suits].index(suit.name) // self._per_page

    def _footer(self, folio: str = "", *, summary: bool = True) -> Block:
        return footer(self.pack.campaign.system, folio, self._text_width, summary=summary)

    def _body(self, index: int) -> Block:
        if index >= self._suit_pages:
            return self._reminder[index - self._suit_pages]
        pack = self.pack
        suits = pack.suits[index * self._per_page : (index + 1) * self._per_page]
        sheets = [Sheet.of(pack.campaign, suit, pack.attack, for_player=pack.for_player) for suit in suits]
        if pack.cards:
            return card_page(sheets, self._text_width, self._text_height)
        return suit_page(sheets[0], self._text_width, self._text_height)

    def paint(self, painter: QPainter, index: int, paper: QRectF) -> None:
        """As large as fits on `paper`."""
        scale = min(paper.width() / self.width, paper.height() / self.height)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(paper.center().x() - scale * self.width / 2, paper.top())
        painter.scale(scale / FINE, scale / FINE)
        canvas = Canvas(painter)
        self._body(index).paint(canvas, MARGIN, MARGIN)
        folio = f"Page {index + 1} of {len(self)}" if len(self) > 1 else ""
        foot = self._footer(folio, summary=index < self._suit_pages)
        foot.paint(canvas, MARGIN, self.height - MARGIN - foot.height)
        painter.restore()

    def printed(self, device: QPagedPaintDevice, pages: Sequence[int]) -> Job:
        painter = QPainter()
        if not painter.begin(device):
            raise UserError("The printer did not take the job")
        try:
            for done, index in enumerate(pages, 1):
                if done > 1:
                    device.newPage()
                self.paint(painter, index, QRectF(0, 0, device.width(), device.height()))
                yield done / len(pages)
        finally:
            painter.end()
