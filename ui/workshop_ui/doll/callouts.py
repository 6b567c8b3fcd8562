"""The boxes beside the figure that name each slot's pieces."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from workshop.armor import Piece
from workshop.body import slot_label
from workshop.rules.rated import Rated
from workshop.rules.results import WRECKED, State
from workshop_ui.doll.art import SIZE, figure_transform, slot_anchor
from workshop_ui.theme import GRID, colours, font
from workshop_ui.widgets import CENTRE, RIGHT, draw_box, draw_text

COLUMNS = (("head", "right_arm", "hands", "right_leg"), ("torso", "left_arm", "left_leg", "feet"))
"""The wearer faces us, so their right is on our left."""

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


def paint_callout(painter: QPainter, callout: Callout, look: Look) -> None:
    own, box, slot, system = colours(), callout.box, callout.slot, look.rated.system
    chosen = slot in look.chosen
    edge = QPointF(box.right() if callout.side < 0 else box.left(), box.top() + _TITLE / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(own.accent if chosen else own.line), 1))
    painter.drawLine(edge, callout.anchor)
    painter.setPen(QColor(own.ground))
    painter.setBrush(QColor(own.accent if chosen else own.muted))
    painter.drawEllipse(callout.anchor, 3, 3)
    draw_box(painter, box, own.panel, own.accent if chosen else own.line)

    title = QRectF(box.left() + 8, box.top() + 2, box.width() - 16, _TITLE - 2)
    if slot in system.slots:
        badge = system.badge_of(look.rated.slot(look.state, slot))
        taken = draw_text(painter, title, badge, own.text, font(11, bold=True), RIGHT)
    else:
        taken = draw_text(painter, title, "not counted", own.muted, font(11), RIGHT)
    flag = look.flagged.get(slot)
    name = slot_label(slot) + ("" if flag is None else " ⚠")
    colour = own.bad if flag else own.accent if chosen else own.muted
    draw_text(painter, title.adjusted(0, 0, -taken - 2, 0), name, colour, font(11))
    if not callout.rows:
        draw_text(painter, QRectF(title.left(), title.bottom(), title.width(), title.height()), "bare", own.muted)
    for row in callout.rows:
        _paint_row(painter, row, look, several=len(callout.rows) > 1)


def _paint_row(painter: QPainter, row: Row, look: Look, *, several: bool) -> None:
    own, piece, rated = colours(), row.piece, look.rated
    counted = piece.slot in rated.stacks
    unrated = counted and rated.system.id not in piece.armor.blocks
    stage = rated.condition(look.state, piece).stage if counted and not unrated else 0
    if several and look.piece and piece.place == look.piece.place:
        draw_box(painter, row.box, own.chosen, radius=3)
    box = row.box.adjusted(5, 0, -5, 0)
    if look.removable and piece.place == look.removable.place:
        taken = draw_text(painter, row.cross, "×", own.bad, font(15), CENTRE) + 4
    else:
        note = look.text(piece) if look.text and counted and not unrated else "unrated" if unrated else _STAGES[stage]
        taken = draw_text(painter, box, note, own.bad if unrated or stage else own.muted, font(11), RIGHT)
    faded = unrated or stage == WRECKED or not counted
    colour = own.accent if piece.place in look.ghosts else own.muted if faded else own.text
    name = piece.name + ("*" if piece.basics or piece.blocks else "") + (f" +{row.more}" if row.more else "")
    draw_text(painter, box.adjusted(0, 0, -taken - 2, 0), name, colour)
