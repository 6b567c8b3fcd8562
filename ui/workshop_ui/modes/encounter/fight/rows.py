"""The rows of the turn order: what each shows, and how it is painted."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from workshop.base.numbers import show
from workshop.base.wording import capitalized
from workshop.model.campaign import Campaign
from workshop.model.group import PARTY
from workshop.model.items import Role
from workshop.model.wearer import Wearer
from workshop.play.attacks import attack_text, attacks_a_round
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import Track
from workshop.rules.api.wear import Wear
from workshop_ui.widgets.drawing import CENTRE, RIGHT, draw_box, draw_text, width_of
from workshop_ui.widgets.theme import colours, font
from workshop_ui.widgets.tracks import paint_bar

ROW_HEIGHT = 22


class RowBoxes(NamedTuple):
    """The boxes of a row, from left to right."""

    turn: QRectF
    name: QRectF
    rating: QRectF
    armor: QRectF
    health: QRectF
    attack: QRectF
    button: QRectF

    @classmethod
    def of(cls, row: QRectF) -> "RowBoxes":
        spare = max(0.0, row.width() - 308)
        widths = (16, spare * 0.48, 36, 84, 74, spare * 0.52, 54)
        boxes, left = [], row.left() + 6
        for width in widths:
            boxes.append(QRectF(left, row.top(), width, row.height()))
            left += width + 6 * (len(boxes) > 1)
        return cls(*boxes)


class Summary(NamedTuple):
    """A combatant as its row shows it."""

    name: str
    in_party: bool
    down: bool
    rating: str
    armor: tuple[int, int] | None
    """The points left and in all, or None if nothing that it has wears out."""
    ward: str
    health: tuple[int, int]
    attack: str
    attacks: int
    """In each round."""

    @classmethod
    def of(cls, campaign: Campaign, wearer: Wearer, rated: RatedSuit) -> "Summary":
        system, stat = rated.system, rated.main_stat
        value = rated.slot(rated.state, wearer.body.default_slot)[stat.key] if stat.per_slot else rated.main_value()
        life, attacks = system.life(wearer), attacks_a_round(campaign, wearer)
        return cls(
            wearer.name,
            wearer.group == PARTY,
            system.is_down(wearer),
            stat.show(value),
            rated.points(Role.ARMOR, Role.NATURAL),
            _ward_text(rated),
            (life - wearer.harm, life),
            capitalized(attack_text(campaign, wearer)) if attacks else "",
            attacks,
        )


def _ward_text(rated: Wear) -> str:
    if not rated.gear[Role.WARD]:
        return ""
    points = rated.points(Role.WARD)
    return f"ward {points[0]}" if points else "ward"


class TurnMarks(NamedTuple):
    """What a row shows of the present turn."""

    acts: bool
    attacks: bool
    can_be_attacked: bool
    attacks_made: int
    """In this round."""


def attack_label(summary: Summary, made: int) -> str:
    """Names the attack, and counts down those that are left in this round."""
    if not summary.attack:
        return "No attack"
    if not made:
        return f"{summary.attacks} × {summary.attack}" if summary.attacks > 1 else summary.attack
    left = summary.attacks - made
    return f"{left} left: {summary.attack}" if left > 0 else f"✓ {summary.attack}"


def paint_row(painter: QPainter, row: QRectF, summary: Summary, marks: TurnMarks) -> None:
    theme, cells = colours(), RowBoxes.of(row)
    text = theme.muted if summary.down else theme.text
    if summary.in_party:
        painter.fillRect(QRectF(row.left() + 1, row.top() + 2, 3, row.height() - 4), QColor(theme.accent))
    if marks.acts:
        x, y = cells.turn.left() + 3, cells.turn.center().y()
        draw_box(painter, QRectF(), theme.accent)
        painter.drawPolygon(QPolygonF([QPointF(x, y - 5), QPointF(x + 9, y), QPointF(x, y + 5)]))
    taken = draw_text(painter, cells.name, summary.name, text, font(13, bold=summary.in_party))
    if summary.ward:
        room = cells.name.adjusted(taken + 6, 0, 0, 0)
        ward = summary.ward if width_of(summary.ward, font(11)) <= room.width() else "ward"
        draw_text(painter, room, ward, theme.muted, font(11))
    draw_text(painter, cells.rating, summary.rating, text, font(13, bold=True), CENTRE)
    _paint_points(painter, cells.armor, summary.armor, text)
    _paint_points(painter, cells.health, summary.health, text)
    chip = cells.attack.adjusted(0, 2, 0, -2)
    if summary.down:
        draw_text(painter, chip.adjusted(5, 0, 0, 0), "down", theme.bad, font(12))
    else:
        draw_box(painter, chip, theme.raised, theme.accent if marks.attacks else "", 4)
        colour = text if summary.attack and marks.attacks_made < summary.attacks else theme.muted
        draw_text(painter, chip.adjusted(5, 0, -3, 0), attack_label(summary, marks.attacks_made), colour, font(12))
    if marks.can_be_attacked:
        button = cells.button.adjusted(0, 2, 0, -2)
        draw_box(painter, button, theme.raised, theme.muted, 4)
        draw_text(painter, button, "Attack", theme.text, font(12), CENTRE)


def _paint_points(painter: QPainter, box: QRectF, points: tuple[int, int] | None, colour: str) -> None:
    if points is None:
        draw_text(painter, box, "–", colours().muted, font(12), CENTRE)
        return
    left, full = points
    draw_text(painter, box.adjusted(0, 0, -6, -6), f"{show(left)} of {full}", colour, font(11), RIGHT)
    paint_bar(painter, QRectF(box.left(), box.bottom() - 6, box.width() - 6, 4), Track("", full), left)
