"""The live figures of the chosen suit. Each is a button that opens its explanation."""

from html import escape
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QTextBrowser

from workshop.model.body import slot_label
from workshop.rules.api.stats import Stat
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, tip
from workshop_ui.widgets.drawing import RIGHT, colour_named, draw_box, draw_text, width_of
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.view import View

_BOTTOM_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom) | int(Qt.TextFlag.TextWordWrap)
Subject = tuple[str, str | None]
"""A stat's key, and its slot if that is not the chosen one."""


class Readout(QAbstractButton):
    """A title and a value on one line, which can be clicked."""

    HEIGHT = 20

    def __init__(self) -> None:
        super().__init__()
        self.title = self.value = self.difference = ""
        self._verdict = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(40, self.HEIGHT)

    def show_text(self, title: str, value: str, change: tuple[str, int] = ("", 0), name: str = "") -> None:
        """`change` is a previewed difference with its verdict. `name` replaces the title for a screen reader."""
        if (title, value, *change) != (self.title, self.value, self.difference, self._verdict):
            self.title, self.value, (self.difference, self._verdict) = title, value, change
            self.setAccessibleName(f"{name or title} {value}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                draw_box(painter, box, theme.raised, theme.accent if self.hasFocus() else "", 4)
            box.adjust(4, 0, -4, 0)
            for text, colour, face in (
                (self.value, theme.text, font(13, bold=True)),
                (self.difference, theme.verdict(self._verdict), font(12, bold=True)),
            ):
                if text:
                    box.adjust(0, 0, -draw_text(painter, box, text, colour, face, RIGHT) - 5, 0)
            draw_text(painter, box, self.title, theme.muted)


class StatReadout(Readout):
    """A stat: a row with its title, or a cell without."""

    subject: Subject = ("", None)
    meaning = ""

    def set(self, title: str, stat: Stat, now: dict[str, Any], then: dict[str, Any] | None) -> None:
        """`then` holds the previewed stats, if there is a preview."""
        if stat.meaning != self.meaning:
            self.meaning = stat.meaning
            self.setToolTip(tip(stat.meaning))
        change = stat.change(now[stat.key], then[stat.key]) if then else ("", 0)
        where = f"{slot_label(self.subject[1])} " if self.subject[1] else ""
        self.show_text(title, stat.show(now[stat.key]), change, where + (title or stat.label))


class Tile(StatReadout):
    HEIGHT = 50

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            draw_box(
                painter,
                box,
                theme.raised if self.underMouse() else theme.panel,
                theme.accent if self.hasFocus() else theme.line,
                6,
            )
            top = QRectF(10, 3, box.width() - 20, 17)
            taken = draw_text(painter, top, self.difference, theme.verdict(self._verdict), font(14, bold=True), RIGHT)
            draw_text(painter, top.adjusted(0, 0, -taken, 0), self.title, theme.muted, font(12))
            natural = width_of(self.value, font(24, bold=True))
            size = max(11, min(24, int(24 * top.width() / max(1, natural))))
            bottom = QRectF(10, 18, top.width() + 6, 30)
            taken = draw_text(painter, bottom, self.value, theme.text, font(size, bold=True))
            if self.meaning:
                painter.setFont(font(10))
                painter.setPen(theme.muted)
                room = box.adjusted(taken + 14, 18 * bool(self.difference) + 2, -6, -3)
                painter.drawText(room, _BOTTOM_RIGHT, self.meaning)


def readings(session: Session) -> tuple[dict[str, Any], dict[str, Any] | None]:
    """Returns the stats as they are shown, and as they are previewed."""
    rated, state = session.shown
    preview = session.preview_curve.present if session.preview_curve else None
    return rated.reading(state), preview.reading(preview.state) if preview else None


def title_of(stat: Stat, slot: str) -> str:
    return f"{stat.label}, {slot.replace('_', ' ')}" if stat.per_slot else stat.label


class Headline(View):
    follows_previews = True
    asked = Signal(object)
    """The user asks for the explanation of this Subject."""

    def __init__(self, session: Session, *, every_protection: bool = False) -> None:
        """With `every_protection`, it shows one row of every stat that a hit can meet, in place of the headline."""
        super().__init__(session)
        self.tiles: list[Tile] = []
        self._every_protection = self._in_one_row = every_protection
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GRID // 2)

    def set_in_one_row(self, in_one_row: bool) -> None:
        self._in_one_row = in_one_row
        self._place_tiles()

    def _place_tiles(self) -> None:
        for index, tile in enumerate(self.tiles):
            self._grid.addWidget(tile, *((0, index) if self._in_one_row else divmod(index, 2)))

    def _keys(self) -> list[str]:
        system, preview = self.session.system, self.session.preview_curve
        rated = preview.present if preview and preview.present.parts else self.session.rated
        if not self._every_protection:
            return list(rated.headline)
        if rated.main_stat.stands_in:
            return [stat.key for stat in rated.shown_stats if stat.needs]
        gear = (stat for stat in rated.shown_stats if stat.stands_in)
        return [stat.key for stat in (*gear, *system.protections)]

    def refresh(self) -> None:
        system, keys = self.session.system, self._keys()
        while len(self.tiles) < len(keys):
            tile = Tile()
            tile.clicked.connect(lambda _=False, tile=tile: self.asked.emit(tile.subject))
            self.tiles.append(tile)
            self._place_tiles()
        now, then = readings(self.session)
        for index, tile in enumerate(self.tiles):
            tile.setVisible(index < len(keys))
        for tile, key in zip(self.tiles, keys, strict=False):
            tile.subject = (key, None)
            stat = system.stat[key]
            # In one row there is room to name the slot only once.
            brief = self._every_protection and key != keys[0]
            tile.set(stat.label if brief else title_of(stat, self.session.rated.probed_slot), stat, now, then)


class _WholeLines(QTextBrowser):
    """Leaves out a last line that the box would cut through."""

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        box = self.viewport().rect()
        last = self.cursorRect(self.cursorForPosition(box.bottomLeft()))
        if last.top() < box.bottom() < last.bottom():
            with QPainter(self.viewport()) as painter:
                painter.fillRect(box.adjusted(GRID // 2, last.top(), -GRID // 2, 0), colour_named(colours().panel))


class Explanation(View):
    """Problems and notes, then how one number came about."""

    follows_previews = True
    # Laying out its text can wait until the numbers are on screen.
    delay = 30

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subject: Subject = ("", None)
        self._html = ""
        self._explained: object = None
        self.text = _WholeLines()
        self.text.setAccessibleName("Working")
        self.text.setTabChangesFocus(True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.document().setDocumentMargin(GRID)
        self.text.document().setUndoRedoEnabled(False)
        self.setLayout(column(self.text))

    def explain(self, subject: Subject) -> None:
        self._subject = subject
        self.refresh()
        self.text.scrollToAnchor("explanation")

    def refresh(self) -> None:
        (rated, state), system, theme = self.session.shown, self.session.system, colours()
        if self._explained == (rated, state, self._subject):
            return
        self._explained = (rated, state, self._subject)
        key, slot = self._subject if self._subject[0] in system.stat else (rated.main_stat.key, None)
        stat, slot = system.stat[key], slot if slot in rated.stacks and slot else rated.probed_slot
        value = (rated.slot(state, slot) if stat.per_slot else rated.reading(state))[key]
        remarks = [(f"⚠ {problem.text}", theme.bad if problem.severe else theme.accent) for problem in rated.problems()]
        remarks += [(note, theme.muted) for note in rated.notes(state)]
        lines = "<br>".join(escape(line) for line in rated.explain(state, key, slot) or ["Nothing counts towards it."])
        html = "".join(_paragraph(escape(text), colour) for text, colour in remarks)
        html += _paragraph(
            f"<a name='explanation'></a><b>{escape(title_of(stat, slot))}: {escape(stat.show(value))}</b>", theme.text
        )
        html += _paragraph(lines, theme.text)
        html += "".join(_paragraph(f"<b>Ruling.</b> {escape(text)}", theme.muted) for text in system.rulings_about(key))
        if html != self._html:
            self._html = html
            self.text.setHtml(html)


def _paragraph(html: str, colour: str) -> str:
    return f"<p style='margin: 0 0 5px 0; font-size: 12px; color: {colour}'>{html}</p>"
