"""Paints the boxes beside the figure that name each slot's pieces."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from workshop.base.numbers import percent
from workshop.model.body import slot_label
from workshop.model.ids import Id
from workshop.model.items import ROLE_LABELS, Role
from workshop.model.piece import Piece
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import WRECKED, State
from workshop_ui.doll.layout import ROW, TITLE, Callout
from workshop_ui.widgets.drawing import RIGHT, colour_named, draw_box, draw_text, width_of
from workshop_ui.widgets.theme import Colours, colours, font

_CROSS = "×"
_SHORT_BADGE = 6
"""In a callout of one line, longer figures would crowd out the name."""


class CalloutState(NamedTuple):
    """What the callouts show."""

    rated: RatedSuit
    state: State
    chosen_slots: Collection[str]
    chosen_piece: Piece | None
    ghosts: Collection[Id]
    flagged: dict[str, bool]
    """The slots that have a problem, and whether their worst one is severe."""
    lens_text: Callable[[Piece, str], str] | None
    removable: Piece | None
    """The piece under the pointer, which gets a cross."""


class _Text(NamedTuple):
    """A line of a callout: a name, and a note at its right."""

    name: str
    colour: str
    note: str = ""
    note_colour: str = ""
    chosen: bool = False


def title_of(callout: Callout) -> str:
    return slot_label(callout.slot) or ROLE_LABELS[callout.role] + "s" * (len(callout.pieces) > 1)


def paint_callout(painter: QPainter, callout: Callout, scene: CalloutState) -> None:
    theme, box = colours(), callout.box
    chosen = callout.slot in scene.chosen_slots if callout.slot else scene.chosen_piece in callout.pieces
    border = theme.accent if chosen else theme.line
    if callout.anchor and (chosen or not callout.one_line):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour_named(border))
        painter.drawLine(QPointF(box.right() if callout.side < 0 else box.left(), box.center().y()), callout.anchor)
        painter.setPen(colour_named(theme.ground))
        painter.setBrush(colour_named(theme.accent if chosen else theme.muted))
        painter.drawEllipse(callout.anchor, 3, 3)
    title = _title_text(callout, scene, chosen=chosen)
    skin = scene.rated.suit.equipped(Role.NATURAL)
    bare = _Text(skin.name if skin else "bare", theme.muted)
    rows = [_row_text(callout, row.piece, scene) for row in callout.rows] or [bare]
    if callout.one_line:
        name = f"{title.name}: {rows[0].name}" if callout.slot else rows[0].name
        noted = rows[0] if rows[0].note or len(title.note) > _SHORT_BADGE else title
        title, rows = noted._replace(name=name, colour=title.colour, chosen=False), []
    elif width_of(title.name, font(11)) + width_of(title.note, font(11, bold=True)) > box.width() - 19:
        # A long name pushes the slot's badge down a line, if that line has the room. The Stats tab repeats it.
        if (
            not rows[0].note
            and width_of(rows[0].name, font()) + width_of(title.note, font(11, bold=True)) < box.width() - 17
        ):
            rows[0] = rows[0]._replace(note=title.note, note_colour=title.note_colour)
        title = title._replace(note="")
    ratio = painter.device().devicePixelRatioF()
    picture = _picture(int(box.width()), int(box.height()), ratio, theme, border, title, *rows)
    painter.drawImage(box.topLeft().toPoint(), picture)


def _title_text(callout: Callout, scene: CalloutState, *, chosen: bool) -> _Text:
    theme, rated, flag = colours(), scene.rated, scene.flagged.get(callout.slot)
    name = ("" if flag is None else "⚠ ") + title_of(callout)
    colour = theme.bad if flag else theme.accent if chosen else theme.muted
    if not callout.slot:
        return _Text(name, colour)
    if callout.slot not in rated.stacks:
        return _Text(name, colour, "not counted", theme.muted)
    stats = rated.slot(scene.state, callout.slot)
    if not callout.pieces and rated.suit.by_role[Role.NATURAL] and not stats[rated.system.slot_stats[0].key]:
        # The rules rate this hide apart from the slots, and a 0 beside its name would mislead.
        return _Text(name, colour)
    return _Text(name, colour, rated.system.badge_of(stats), theme.text)


def _row_text(callout: Callout, piece: Piece, scene: CalloutState) -> _Text:
    theme, rated, slot = colours(), scene.rated, callout.slot
    counted = not slot or slot in rated.stacks
    note, colour, alarming = "", theme.text if counted else theme.muted, False
    if counted and not rated.rates(piece):
        note, colour, alarming = "unrated", theme.muted, piece.role is not Role.WEAPON
    elif counted:
        stage, left = rated.condition(scene.state, piece, slot or None)
        if slot:
            note = scene.lens_text(piece, slot) if scene.lens_text else stage.label * bool(stage)
        elif left < 1:
            note = percent(left)
        colour, alarming = theme.muted if stage == WRECKED else colour, bool(stage)
    if not callout.one_line and len(callout.rows) < len(callout.pieces) and piece is callout.rows[-1].piece:
        note = note or f"{len(callout.pieces)} layers"
    if scene.removable and piece.id == scene.removable.id:
        note, alarming = _CROSS, True
    return _Text(
        piece.name + "*" * bool((piece.basics or piece.blocks) and not piece.own_name),
        theme.accent if piece.id in scene.ghosts else colour,
        note,
        theme.bad if alarming else theme.muted,
        len(callout.rows) > 1 and scene.chosen_piece is not None and piece.id == scene.chosen_piece.id,
    )


@lru_cache(maxsize=64)
def _picture(width: int, height: int, ratio: float, theme: Colours, border: str, *lines: _Text) -> QImage:
    """Cached, since an edit changes only one or two callouts."""
    picture = QImage(round(width * ratio), round(height * ratio), QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour_named(theme.ground))
    with QPainter(picture) as painter:
        draw_box(painter, QRectF(0, 0, width, height), theme.panel, border)
        for line, text in enumerate(lines):
            box = (
                QRectF(8, TITLE + ROW * (line - 1), width - 16, ROW) if lines[1:] else QRectF(6, 0, width - 12, height)
            )
            if text.chosen:
                draw_box(painter, box.adjusted(-5, 0, 5, 0), theme.chosen, radius=3)
            face = font(15) if text.note == _CROSS else font(11, bold=text.note_colour == theme.text)
            taken = draw_text(painter, box, text.note, text.note_colour, face, RIGHT)
            draw_text(painter, box.adjusted(0, 0, -taken - 2, 0), text.name, text.colour, font(13 if line else 11))
    return picture
