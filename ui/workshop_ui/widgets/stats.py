"""The live figures of the chosen suit. Each is a button that opens its working."""

from html import escape
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QTextBrowser

from workshop.model.body import slot_label
from workshop.rules.api.system import Stat
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column
from workshop_ui.widgets.drawing import RIGHT, draw_box, draw_text
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.view import View

Subject = tuple[str, str | None]
"""A stat's key, and its slot if that is not the chosen one."""


class Number(QAbstractButton):
    """A row with its title, or a cell without."""

    HEIGHT = 20

    def __init__(self) -> None:
        super().__init__()
        self.subject: Subject = ("", None)
        self.title = self.value = self.difference = ""
        self._verdict = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(40, self.HEIGHT)

    def set(self, title: str, stat: Stat, now: dict[str, Any], then: dict[str, Any] | None) -> None:
        """`then` is a preview."""
        difference, verdict = stat.change(now[stat.key], then[stat.key]) if then else ("", 0)
        shown = (title, stat.show(now[stat.key]), difference, verdict)
        if shown != (self.title, self.value, self.difference, self._verdict):
            self.title, self.value, self.difference, self._verdict = shown
            where = f"{slot_label(self.subject[1])} " if self.subject[1] else ""
            self.setAccessibleName(f"{where}{title or stat.label} {self.value}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        own, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                draw_box(painter, box, own.raised, own.accent if self.hasFocus() else "", 4)
            box.adjust(4, 0, -4, 0)
            for text, colour, face in (
                (self.value, own.text, font(13, bold=True)),
                (self.difference, own.verdict(self._verdict), font(12, bold=True)),
            ):
                if text:
                    box.adjust(0, 0, -draw_text(painter, box, text, colour, face, RIGHT) - 5, 0)
            draw_text(painter, box, self.title, own.muted)


class Tile(Number):
    HEIGHT = 56

    def paintEvent(self, event: QPaintEvent) -> None:
        own, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            draw_box(
                painter,
                box,
                own.raised if self.underMouse() else own.panel,
                own.accent if self.hasFocus() else own.line,
                6,
            )
            top = QRectF(10, 5, box.width() - 20, 17)
            taken = draw_text(painter, top, self.difference, own.verdict(self._verdict), font(14, bold=True), RIGHT)
            draw_text(painter, top.adjusted(0, 0, -taken - 2, 0), self.title, own.muted, font(12))
            size = min(25, int(1.65 * top.width() / max(1, len(self.value))))
            draw_text(
                painter, QRectF(10, 21, top.width() + 6, 31), self.value, own.text, font(max(11, size), bold=True)
            )


def readings(session: Session) -> tuple[dict[str, Any], dict[str, Any] | None]:
    """As shown, and as previewed."""
    rated, state = session.shown
    preview = session.preview.present if session.preview else None
    return rated.reading(state), preview.reading(preview.state) if preview else None


def title_of(stat: Stat, slot: str) -> str:
    return f"{stat.label}, {slot.replace('_', ' ')}" if stat.per_slot else stat.label


class Headline(View):
    follows_peeks = True
    asked = Signal(object)
    """For the working of a Subject."""

    def __init__(self, session: Session, *, every_protection: bool = False) -> None:
        """With `every_protection`, one row of all that a hit can meet, in place of the headline."""
        super().__init__(session)
        self.tiles: list[Tile] = []
        self._every_protection = every_protection
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GRID)

    def refresh(self) -> None:
        system = self.session.system
        keys = [stat.key for stat in system.protections] if self._every_protection else system.headline
        while len(self.tiles) < len(keys):
            tile = Tile()
            tile.clicked.connect(lambda _=False, tile=tile: self.asked.emit(tile.subject))
            self._grid.addWidget(tile, *divmod(len(self.tiles), 100 if self._every_protection else 2))
            self.tiles.append(tile)
        now, then = readings(self.session)
        for index, tile in enumerate(self.tiles):
            tile.setVisible(index < len(keys))
        for tile, key in zip(self.tiles, keys, strict=False):
            tile.subject = (key, None)
            tile.set(title_of(system.stat[key], self.session.rated.probed_slot), system.stat[key], now, then)


class Working(View):
    """Problems and notes, then how one number came about."""

    follows_peeks = True
    # Laying out its text can wait until the numbers are on screen.
    delay = 30

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subject: Subject = ("", None)
        self._html = ""
        self._explained: object = None
        self.text = QTextBrowser()
        self.text.setAccessibleName("Working")
        self.text.setTabChangesFocus(True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.document().setDocumentMargin(GRID)
        self.text.document().setUndoRedoEnabled(False)
        self.setLayout(column(self.text))

    def explain(self, subject: Subject) -> None:
        self._subject = subject
        self.refresh()
        self.text.scrollToAnchor("working")

    def refresh(self) -> None:
        (rated, state), system, own = self.session.shown, self.session.system, colours()
        if self._explained == (rated, state, self._subject):
            return
        self._explained = (rated, state, self._subject)
        key, slot = self._subject if self._subject[0] in system.stat else (system.headline[0], None)
        stat, slot = system.stat[key], slot if slot in system.slots and slot else rated.probed_slot
        value = (rated.slot(state, slot) if stat.per_slot else rated.reading(state))[key]
        remarks = [(f"⚠ {problem.text}", own.bad if problem.severe else own.accent) for problem in rated.problems()]
        remarks += [(note, own.muted) for note in rated.notes(state)]
        lines = "<br>".join(escape(line) for line in rated.working(state, key, slot) or ["Nothing counts towards it."])
        html = "".join(_paragraph(escape(text), colour) for text, colour in remarks)
        html += _paragraph(
            f"<a name='working'></a><b>{escape(title_of(stat, slot))}: {escape(stat.show(value))}</b>", own.text
        )
        html += _paragraph(lines, own.text)
        html += "".join(_paragraph(f"<b>Ruling.</b> {escape(text)}", own.muted) for text in system.rulings_about(key))
        if html != self._html:
            self._html = html
            self.text.setHtml(html)


def _paragraph(html: str, colour: str) -> str:
    return f"<p style='margin: 0 0 5px 0; font-size: 12px; color: {colour}'>{html}</p>"
