"""The paper doll: the figure, its callouts, and choosing a slot on it."""

from math import inf

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from workshop.model.body import slot_label
from workshop.model.items import Piece
from workshop_ui.doll.art import FigureCache, figure_transform, slot_at, slot_outline
from workshop_ui.doll.callouts import COLUMNS, Callout, Look, figure_box, lay_out, paint_callout
from workshop_ui.doll.lenses import LENSES, Lens
from workshop_ui.doll.outfit import outfit_of
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import draw_text
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.view import View

_FRAME_MS = 16
_MOVES = {Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1), Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0)}


class Doll(View):
    follows_peeks = True

    slot_chosen = Signal()
    entered = Signal()
    """Enter or a double click."""
    taken_off = Signal(object)

    def __init__(self, session: Session, *, removable: bool = False, patience: float = inf) -> None:
        """A figure that takes longer than `patience` seconds to draw comes a frame after its callouts."""
        super().__init__(session)
        self.lens = next(iter(LENSES))
        self.targets: tuple[str, ...] = ()
        """The slots that are marked along with the chosen one."""
        self._removable = removable
        self._patience = patience
        self._late = False
        self._figure = FigureCache()
        self._hovered: tuple[str | None, Piece | None] = (None, None)
        self.setAccessibleName("Paper doll")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(44 * GRID, 25 * GRID)

    def refresh(self) -> None:
        session = self.session
        names = " over ".join(piece.name for piece in session.suit.stacks[session.slot])
        self.setAccessibleDescription(f"{slot_label(session.slot)}: {names or 'bare'}")
        self.update()

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 2, -1, -2)

    def callouts(self) -> list[Callout]:
        return lay_out(self._area(), self.session.suit.stacks)

    def target_at(self, point: QPointF) -> tuple[str | None, Piece | None]:
        for callout in self.callouts():
            if callout.box.contains(point):
                return callout.slot, next((row.piece for row in callout.rows if row.box.contains(point)), None)
        return slot_at(figure_transform(figure_box(self._area())).inverted()[0].map(point)), None

    def paintEvent(self, event: QPaintEvent) -> None:
        session, area = self.session, self._area()
        rated, state = session.shown
        ghosts: set[tuple[str, int]] = set()
        if session.preview:
            rated, state = session.preview.present, session.preview.present.state
            worn = {piece.place: piece for piece in session.suit.pieces}
            ghosts = {piece.place for piece in rated.suit.pieces if worn.get(piece.place) is not piece}
        lens = LENSES[self.lens](rated, state)
        flagged: dict[str, bool] = {}
        for problem in sorted(rated.problems(), key=lambda problem: problem.severe):
            flagged |= dict.fromkeys(problem.slots, problem.severe)
        removable = self._hovered[1] if self._removable else None
        look = Look(rated, state, (session.slot, *self.targets), session.piece, ghosts, flagged, lens.text, removable)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().ground))
            outfit = outfit_of(rated, state, tint=lens.tint, ghosts=ghosts)
            self._late = not self._figure.paint(
                painter, figure_box(area), outfit, inf if self._late else self._patience
            )
            if self._late:
                QTimer.singleShot(_FRAME_MS, self, self.update)
            if outlined := self._hovered[0] or (session.slot if self.hasFocus() else None):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                outline = figure_transform(figure_box(area)).map(slot_outline(outlined))
                painter.strokePath(outline, QPen(QColor(colours().accent), 1.5))
            for callout in lay_out(area, rated.suit.stacks):
                paint_callout(painter, callout, look)
            _paint_key(painter, area, lens)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.target_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover((None, None))

    def _hover(self, target: tuple[str | None, Piece | None]) -> None:
        if target != self._hovered:
            self._hovered = target
            self.setCursor(Qt.CursorShape.PointingHandCursor if target[0] else Qt.CursorShape.ArrowCursor)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        slot, piece = self.target_at(event.position())
        crosses = (row.cross for callout in self.callouts() for row in callout.rows)
        on_cross = event.button() == Qt.MouseButton.LeftButton and any(c.contains(event.position()) for c in crosses)
        if slot:
            self._choose(slot, piece.armor.rank if piece else None)
        if self._removable and on_cross:
            self.taken_off.emit(piece)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.target_at(event.position())[0]:
            self.entered.emit()

    def _choose(self, slot: str, rank: int | None) -> None:
        self.session.choose_slot(slot, rank)
        self.slot_chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, key = self.session, Qt.Key(event.key())
        if move := _MOVES.get(key):
            side = int(session.slot in COLUMNS[1])
            column = COLUMNS[min(1, max(0, side + move[0]))]
            self._choose(column[(COLUMNS[side].index(session.slot) + move[1]) % len(column)], None)
        elif key == Qt.Key.Key_Space and (piece := session.piece):
            stack = session.suit.stacks[session.slot]
            self._choose(session.slot, stack[(stack.index(piece) + 1) % len(stack)].armor.rank)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self._removable and session.piece:
            self.taken_off.emit(session.piece)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            slot, _ = self.target_at(QPointF(event.pos()))
            names = [piece.name for piece in self.session.suit.stacks[slot]] if slot else []
            problems = [problem.text for problem in self.session.rated.problems() if slot in problem.slots]
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, [" over ".join(names), *problems]))), self)
            return True
        return super().event(event)


def _paint_key(painter: QPainter, area: QRectF, lens: Lens) -> None:
    if not lens.key:
        return
    low, shades, high = lens.key
    box = QRectF(area.left() + GRID, area.bottom() - 14, 120, 14)
    x = box.left() + draw_text(painter, box, low, colours().muted, font(11)) + 4
    for shade in shades:
        painter.fillRect(QRectF(x, box.top() + 3, 14, 8), QColor(shade))
        x += 14
    draw_text(painter, QRectF(x + 4, box.top(), 120, 14), high, colours().muted, font(11))
