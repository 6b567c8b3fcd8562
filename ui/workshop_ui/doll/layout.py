"""Where the figure and its callouts stand."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.rated import RatedSuit
from workshop_ui.doll.art.anatomy import Anatomy
from workshop_ui.doll.figure import shown_slots, wearers_anatomy
from workshop_ui.widgets.theme import GRID

TITLE, ROW = 21, 18
_FOOT, _GAP = 3, 3
_LEGEND = 16
_MOST_BENEATH = 8
_BENEATH = 132
"""The height of the callouts when they stand beneath the figure."""
_GRIP = QPointF(0, 26)
"""From where a weapon or shield is held to where its line ends."""
_GEAR_SIDES = {Role.WARD: -1, Role.WEAPON: -1, Role.SHIELD: 1, Role.NATURAL: 1}


class Row(NamedTuple):
    piece: Piece
    box: QRectF

    @property
    def cross(self) -> QRectF:
        """A click here takes the piece off."""
        return QRectF(self.box.right() - ROW, self.box.top(), ROW, self.box.height())


class Callout(NamedTuple):
    """The box that names the armor on a slot, or the gear of another role."""

    role: Role
    slot: str
    """Empty for gear."""
    pieces: tuple[Piece, ...]
    side: int
    anchor: QPointF | None
    box: QRectF = QRectF()
    rows: tuple[Row, ...] = ()
    """There are fewer rows than pieces where room is short."""

    @property
    def one_line(self) -> bool:
        return self.box.height() < TITLE + ROW


def figure_box(area: QRectF, anatomy: Anatomy) -> QRectF:
    """The figure stands between its callouts, or above them where that makes a long body much larger."""
    wanted = area.height() * anatomy.size.width() / anatomy.size.height()
    width = min(wanted, max(area.width() * 0.3, area.width() - 290))
    if width < 0.4 * wanted and area.height() > 2 * _BENEATH and len(anatomy.slots) <= _MOST_BENEATH:
        return area.adjusted(0, 0, 0, -_BENEATH)
    return QRectF(area.center().x() - width / 2, area.top(), width, area.height())


def lay_out(area: QRectF, rated: RatedSuit) -> list[Callout]:
    """Returns the left column from top to bottom, then the right one."""
    suit, anatomy, slots = rated.suit, wearers_anatomy(rated.suit), shown_slots(rated)
    figure = figure_box(area, anatomy)
    to_screen = anatomy.fitted_into(figure)
    callouts = []
    for side, column in zip((-1, 1), anatomy.columns, strict=True):
        found = [
            Callout(Role.ARMOR, slot, suit.stacks[slot], side, to_screen.map(anatomy.anchor(slot)))
            for slot in column
            if slot in slots
        ]
        for role, gear_side in _GEAR_SIDES.items():
            if gear_side == side and (pieces := suit.by_role[role]):
                held = anatomy.roots.get(role)
                found.append(Callout(role, "", pieces, side, to_screen.map(QPointF(*held) + _GRIP) if held else None))
        callouts += _stacked(found, _column(area.adjusted(0, 0, 0, -_LEGEND), figure, side))
    return callouts


def _column(area: QRectF, figure: QRectF, side: int) -> QRectF:
    if figure.bottom() < area.bottom():
        width = int(area.width() - GRID) // 2
        left = area.left() if side < 0 else area.right() - width
        return QRectF(left, figure.bottom(), width, area.bottom() - figure.bottom())
    room = figure.left() - area.left()
    gap = min(3 * GRID, max(2, (room - 170) / 3))
    width = int(min(210, room - gap))
    left = round(figure.left() - gap - width) if side < 0 else int(figure.right() + gap)
    return QRectF(left, area.top(), width, area.height())


def _stacked(callouts: list[Callout], area: QRectF) -> list[Callout]:
    """Puts each box as nearly level with its anchor as the others allow."""

    def level(callout: Callout) -> float:
        return callout.anchor.y() if callout.anchor else area.top() if callout.side < 0 else area.bottom()

    callouts = sorted(callouts, key=level)
    heights = _heights(callouts, area.height())
    placed, free = [], area.top()
    for index, (callout, height) in enumerate(zip(callouts, heights, strict=True)):
        latest = area.bottom() - sum(heights[index:]) - _GAP * (len(heights) - 1 - index)
        box = QRectF(area.left(), round(max(free, min(level(callout) - height / 2, latest))), area.width(), height)
        inner = box.adjusted(3, 0, -3, 0)
        lines = range((height - TITLE) // ROW)
        boxes = [QRectF(inner.left(), box.top() + TITLE + ROW * line, inner.width(), ROW) for line in lines]
        placed.append(callout._replace(box=box, rows=tuple(map(Row, callout.pieces, boxes or [inner]))))
        free = box.bottom() + _GAP
    return placed


def _heights(callouts: list[Callout], room: float) -> list[int]:
    """Gives every piece a row if there is room, then fewer, and at last each callout a single line."""
    room -= _GAP * (len(callouts) - 1)
    for most in (4, 2, 1):
        heights = [TITLE + ROW * max(1, min(most, len(callout.pieces))) + _FOOT for callout in callouts]
        if sum(heights) <= room:
            return heights
    return [int(min(TITLE + _FOOT, room / len(callouts)))] * len(callouts)
