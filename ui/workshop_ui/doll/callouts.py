"""The boxes beside the figure that name each slot's pieces."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from workshop.model.body import slot_label
from workshop.model.items import Piece
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import WRECKED, State
from workshop_ui.doll.art import SIZE, figure_transform, slot_anchor
from workshop_ui.widgets.drawing import RIGHT, draw_box, draw_text
from workshop_ui.widgets.theme import GRID, Colours, colours, font

COLUMNS = (("head", "right_arm", "hands", "right_leg"), ("torso", "left_arm", "left_leg", "feet"))
"""The wearer faces us, so their right is on our left."""

_CROSS = "×"
_STAGES = ("", "½", "⅓", "wrecked")
_TITLE, _ROW, _FOOT, _GAP = 21, 18, 3, 3
_KEY = 16
"""Left free for a lens's key."""


class Row(NamedTuple):
    piece: Piece
    box: QRectF
    more: int
    """How many pieces beneath it have no room for a row."""

    @property
    def cross(self) -> QRectF:
        """Takes the piece off."""
        return QRectF(self.box.right() - _ROW, self.box.top(), _ROW, self.box.height())


@dataclass(frozen=True)
class Callout:
    slot: str
    box: QRectF
    side: int
    anchor: QPointF
    rows: list[Row]


def figure_box(area: QRectF) -> QRectF:
    width = min(area.height() * SIZE.width() / SIZE.height(), max(area.width() * 0.3, area.width() - 290))
    return QRectF(area.center().x() - width / 2, area.top(), width, area.height())


def lay_out(area: QRectF, stacks: dict[str, tuple[Piece, ...]]) -> list[Callout]:
    figure = figure_box(area)
    transform = figure_transform(figure)
    area = area.adjusted(0, 0, 0, -_KEY)
    room = figure.left() - area.left()
    gap = min(3 * GRID, max(2, (room - 170) / 3))
    width = min(210, room - gap)
    callouts = []
    for side, slots in zip((-1, 1), COLUMNS, strict=True):
        for most in (3, 2, 1):
            heights = [_TITLE + _ROW * max(1, min(most, len(stacks[slot]))) + _FOOT for slot in slots]
            if sum(heights) + _GAP * (len(slots) - 1) <= area.height():
                break
        left = figure.left() - gap - width if side < 0 else figure.right() + gap
        free = area.top()
        for index, slot in enumerate(slots):
            # Level with an even spread, as far as the boxes above and below allow.
            wanted = area.top() + area.height() * (0.11 + 0.25 * index) - _TITLE
            latest = area.bottom() - sum(heights[index:]) - _GAP * (len(slots) - 1 - index)
            box = QRectF(left, round(max(free, min(wanted, latest))), width, heights[index])
            stack = stacks[slot]
            rows = [
                Row(
                    piece,
                    QRectF(left + 3, box.top() + _TITLE + _ROW * depth, width - 6, _ROW),
                    len(stack[most:]) * (depth == most - 1),
                )
                for depth, piece in enumerate(stack[:most])
            ]
            callouts.append(Callout(slot, box, side, transform.map(slot_anchor(slot, side)), rows))
            free = box.bottom() + _GAP
    return callouts


@dataclass(frozen=True)
class Look:
    """What the callouts show beyond the suit itself."""

    rated: Rated
    state: State
    chosen: Collection[str]
    piece: Piece | None
    ghosts: Collection[tuple[str, int]]
    flagged: dict[str, bool]
    """By slot: whether its worst problem is severe."""
    text: Callable[[Piece], str] | None
    removable: Piece | None


class _Text(NamedTuple):
    """A line of a callout: a name, and a note at its right."""

    name: str
    colour: str
    note: str = ""
    note_colour: str = ""
    chosen: bool = False


def paint_callout(painter: QPainter, callout: Callout, look: Look) -> None:
    own, box, chosen = colours(), callout.box, callout.slot in look.chosen
    edge = QPointF(box.right() if callout.side < 0 else box.left(), box.top() + _TITLE / 2)
    border = own.accent if chosen else own.line
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(border))
    painter.drawLine(edge, callout.anchor)
    painter.setPen(QColor(own.ground))
    painter.setBrush(QColor(own.accent if chosen else own.muted))
    painter.drawEllipse(callout.anchor, 3, 3)
    rows = [_row_text(row, look, several=len(callout.rows) > 1) for row in callout.rows] or [_Text("bare", own.muted)]
    ratio = painter.device().devicePixelRatioF()
    picture = _picture(int(box.width()), int(box.height()), ratio, own, border, _title_text(callout.slot, look), *rows)
    painter.drawImage(box.topLeft().toPoint(), picture)


def _title_text(slot: str, look: Look) -> _Text:
    own, system, flag = colours(), look.rated.system, look.flagged.get(slot)
    name = slot_label(slot) + ("" if flag is None else " ⚠")
    colour = own.bad if flag else own.accent if slot in look.chosen else own.muted
    if slot not in system.slots:
        return _Text(name, colour, "not counted", own.muted)
    return _Text(name, colour, system.badge_of(look.rated.slot(look.state, slot)), own.text)


def _row_text(row: Row, look: Look, *, several: bool) -> _Text:
    own, piece, rated = colours(), row.piece, look.rated
    counted = piece.slot in rated.stacks
    unrated = counted and rated.system.id not in piece.armor.blocks
    stage = rated.condition(look.state, piece).stage if counted and not unrated else 0
    note = look.text(piece) if look.text and counted and not unrated else "unrated" if unrated else _STAGES[stage]
    if look.removable and piece.place == look.removable.place:
        note = _CROSS
    faded = unrated or stage == WRECKED or not counted
    return _Text(
        piece.name + ("*" if piece.basics or piece.blocks else "") + (f" +{row.more}" if row.more else ""),
        own.accent if piece.place in look.ghosts else own.muted if faded else own.text,
        note,
        own.bad if unrated or stage or note == _CROSS else own.muted,
        several and look.piece is not None and piece.place == look.piece.place,
    )


@lru_cache(maxsize=48)
def _picture(width: int, height: int, ratio: float, own: Colours, border: str, title: _Text, *rows: _Text) -> QImage:
    """An edit changes one or two callouts; the others are only copied."""
    picture = QImage(round(width * ratio), round(height * ratio), QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(own.ground))
    with QPainter(picture) as painter:
        draw_box(painter, QRectF(0, 0, width, height), own.panel, border)
        for line, text in enumerate((title, *rows)):
            box = QRectF(8, _TITLE + _ROW * (line - 1), width - 16, _ROW)
            if text.chosen:
                draw_box(painter, box.adjusted(-5, 0, 5, 0), own.chosen, radius=3)
            face = font(15) if text.note == _CROSS else font(11, bold=text.note_colour == own.text)
            taken = draw_text(painter, box, text.note, text.note_colour, face, RIGHT)
            draw_text(painter, box.adjusted(0, 0, -taken - 2, 0), text.name, text.colour, font(13 if line else 11))
    return picture
