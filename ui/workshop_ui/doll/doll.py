"""The paper doll: the figure, its callouts, and choosing a slot or a piece on it."""

from math import inf
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QToolTip

from workshop.model.body import slot_label
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.rated import RatedSuit
from workshop_ui.doll.art.cache import FigureCache
from workshop_ui.doll.callouts import CalloutState, paint_callout
from workshop_ui.doll.figure import figure_of, shown_slots, wearers_anatomy
from workshop_ui.doll.layout import Callout, figure_box, lay_out
from workshop_ui.doll.lenses import LENSES, Lens
from workshop_ui.state.jobs import later
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import draw_text
from workshop_ui.widgets.keys import DELETE, ENTER
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.view import View

_FRAME_MS = 16
_SCRUBBING_PATIENCE = 0.002
"""A scrub can damage every part at once, so their pictures are spread over frames."""
_MOVES = {Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1), Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0)}


class Target(NamedTuple):
    """What is under the pointer: a slot, a piece on a slot, a piece of gear, or neither."""

    slot: str = ""
    piece: Piece | None = None


class Doll(View):
    follows_previews = True

    slot_chosen = Signal(object)
    """The user has chosen something of this Role."""
    entered = Signal()
    """Enter or a double click."""
    taken_off = Signal(object)

    def __init__(self, session: Session, *, removable: bool = False, patience: float = inf) -> None:
        """A figure that takes longer than `patience` seconds to draw comes a frame after its callouts."""
        super().__init__(session)
        self.lens = next(iter(LENSES))
        self._removable = removable
        self._patience = patience
        self._late = False
        self._figure = FigureCache()
        self._hovered = Target()
        self._layout: tuple[object, list[Callout]] = (None, [])
        self.setAccessibleName("Paper doll")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(40 * GRID, 25 * GRID)

    def chosen(self) -> tuple[tuple[str, ...], Piece | None]:
        """Returns the slots and the piece that are marked."""
        piece = self.session.piece
        return () if piece and not piece.slots else (self.session.slot,), piece

    def refresh(self) -> None:
        session = self.session
        names = session.wearer.suit.stack_text(session.slot)
        self.setAccessibleDescription(f"{slot_label(session.slot)}: {names or 'bare'}")
        self.update()

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 2, -1, -2)

    def _to_screen(self) -> QTransform:
        anatomy = wearers_anatomy(self.session.wearer.suit)
        return anatomy.fitted_into(figure_box(self._area(), anatomy))

    def callouts(self) -> list[Callout]:
        return self._laid_out(self.session.rated)

    def _laid_out(self, rated: RatedSuit) -> list[Callout]:
        if self._layout[0] != (basis := (rated, self.size())):
            self._layout = basis, lay_out(self._area(), rated)
        return self._layout[1]

    def target_at(self, point: QPointF) -> Target:
        for callout in self.callouts():
            if callout.box.contains(point):
                piece = next((row.piece for row in callout.rows if row.box.contains(point)), None)
                return Target(callout.slot, piece if piece or callout.slot else callout.pieces[0])
        rated = self.session.rated
        on_figure = self._to_screen().inverted()[0].map(point)
        return Target(wearers_anatomy(rated.suit).slot_at(on_figure, shown_slots(rated)) or "")

    def _scene(self) -> tuple[CalloutState, Lens]:
        session = self.session
        (rated, state), ghosts = session.shown, set()
        if session.preview_curve:
            rated, state = session.preview_curve.present, session.preview_curve.present.state
            ghosts = {piece.id for piece in rated.suit.pieces} - {piece.id for piece in session.wearer.suit.pieces}
        lens = LENSES[self.lens](rated, state)
        flagged: dict[str, bool] = {}
        for problem in sorted(rated.problems(), key=lambda problem: problem.severe):
            flagged |= dict.fromkeys(problem.slots, problem.severe)
        removable = self._hovered.piece if self._removable else None
        return CalloutState(rated, state, *self.chosen(), ghosts, flagged, lens.text, removable), lens

    def paintEvent(self, event: QPaintEvent) -> None:
        (scene, lens), area = self._scene(), self._area()
        figure = figure_of(scene.rated, scene.state, tint=lens.tint, ghosts=scene.ghosts)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().ground))
            scrubbing = self.session.preview.worn is not None
            patience = _SCRUBBING_PATIENCE if scrubbing else inf if self._late else self._patience
            self._late = not self._figure.paint(painter, figure_box(area, figure.anatomy), figure, patience)
            if self._late:
                later(self, self.update, _FRAME_MS)
            if outlined := self._hovered.slot or (self.session.slot if self.hasFocus() and scene.chosen_slots else ""):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                outline = self._to_screen().map(figure.anatomy.outline(outlined, tuple(figure.armor)))
                painter.strokePath(outline, QPen(QColor(colours().accent), 1.5))
            for callout in self._laid_out(scene.rated):
                paint_callout(painter, callout, scene)
            _paint_legend(painter, area, lens)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.target_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(Target())

    def _hover(self, target: Target) -> None:
        if target != self._hovered:
            self._hovered = target
            self.setCursor(Qt.CursorShape.PointingHandCursor if any(target) else Qt.CursorShape.ArrowCursor)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        target = self.target_at(event.position())
        crosses = (row.cross for callout in self.callouts() for row in callout.rows)
        on_cross = event.button() == Qt.MouseButton.LeftButton and any(c.contains(event.position()) for c in crosses)
        self._choose(target)
        if self._removable and on_cross:
            self.taken_off.emit(target.piece)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if any(self.target_at(event.position())):
            self.entered.emit()

    def _choose(self, target: Target) -> None:
        slot, piece = target
        if slot:
            self.session.choose_slot(slot, piece.armor.rank if piece else None)
            self.slot_chosen.emit(Role.ARMOR)
        elif piece:
            self.session.choose_piece(piece)
            self.slot_chosen.emit(piece.role)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (slots, piece), callouts = Qt.Key(event.key()), self.chosen(), self.callouts()
        found = (each for each in callouts if (each.slot == self.session.slot if slots else piece in each.pieces))
        current = next(found, callouts[0])
        if move := _MOVES.get(key):
            index = [each for each in callouts if each.side == current.side].index(current) + move[1]
            column = [each for each in callouts if each.side == (move[0] or current.side)] or callouts
            reached = column[index % len(column) if move[1] else min(index, len(column) - 1)]
            self._choose(Target(reached.slot, None if reached.slot else reached.pieces[0]))
        elif key == Qt.Key.Key_Space and piece in current.pieces:
            self._choose(Target(current.slot, current.pieces[(current.pieces.index(piece) + 1) % len(current.pieces)]))
        elif key in DELETE and self._removable and piece:
            self.taken_off.emit(piece)
        elif key in ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            slot, piece = self.target_at(QPointF(event.pos()))
            pieces = self.session.wearer.suit.stacks[slot] if slot else filter(None, [piece])
            problems = [problem.text for problem in self.session.rated.problems() if slot in problem.slots]
            lines = [slot_label(slot), " over ".join(piece.name for piece in pieces), *problems]
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)


def _paint_legend(painter: QPainter, area: QRectF, lens: Lens) -> None:
    if not lens.key:
        return
    low, shades, high = lens.key
    box = QRectF(area.left() + GRID, area.bottom() - 14, 120, 14)
    x = box.left() + draw_text(painter, box, low, colours().muted, font(11)) + 4
    for shade in shades:
        painter.fillRect(QRectF(x, box.top() + 3, 14, 8), QColor(shade))
        x += 14
    draw_text(painter, QRectF(x + 4, box.top(), 120, 14), high, colours().muted, font(11))
