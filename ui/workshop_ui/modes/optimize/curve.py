"""The trade-off curve. Each dot is a suit, chosen by a click or the arrow keys."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.base import units
from workshop.base.numbers import Number
from workshop_ui.plots.figure import Figure, Series
from workshop_ui.plots.plot import Plot
from workshop_ui.widgets.drawing import RIGHT, draw_text
from workshop_ui.widgets.theme import colours, font

Points = Sequence[tuple[Number, Proposal]]


class TradeOffPlot(Plot):
    picked = Signal(object)
    """A Proposal."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.points: Points = ()
        self.dots: list[tuple[float, float]] = []
        self._texts: list[str] = []
        self._chosen: int | None = None
        self.hovered.connect(lambda x: self.set_crosshair(None if x is None or not self.dots else self._snapped(x)))
        self.pressed.connect(lambda x: self._pick(self._nearest(x)) if self.dots else None)

    def say(self, text: str) -> None:
        """In place of a curve."""
        self.points, self.dots, self._chosen, self.crosshair = (), [], None, None
        self._draw(Figure("", "", empty=text or " "))

    def set(self, question: Question, burden: str, points: Points, chosen: Proposal | None) -> None:
        stat = question.system.stat[burden]

        def shown(amount: Number) -> float:
            return float(units.shown_value(amount, stat.unit))

        self.points = points
        self.dots = [(shown(amount), float(proposal.protection)) for amount, proposal in points]
        self._texts = [
            " · ".join([wording.achievement(question, own), *wording.burdens_of(question, own)]) for _, own in points
        ]
        pieces = chosen and chosen.rated.suit.pieces
        self._chosen = next((n for n, (_, own) in enumerate(points) if own.rated.suit.pieces == pieces), None)
        xs, ys = map(list, zip(*self.dots, strict=True))
        cap = question.caps.get(burden)
        # The line runs on a little, so that the last dot and a cap close beyond it are in view.
        guides = [] if cap is None or shown(cap) > 2 * xs[-1] else [(shown(cap), "cap")]
        end = 1.06 * max([xs[-1], *(x for x, _ in guides)])
        unit = units.shown_unit(stat.unit)
        axis = f"{stat.label} ({unit})" if unit else stat.label
        series = Series("", [*xs, end], [*ys, ys[-1]], steps=True)
        self._draw(Figure(wording.goal_title(question), axis, [series], guides=[g for g in guides if g[0] >= xs[0]]))

    def _draw(self, figure: Figure) -> None:
        self.draw(figure)
        self.setAccessibleName("Trade-off curve")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if self.dots else Qt.CursorShape.ArrowCursor)

    def _nearest(self, x: float) -> int:
        return min(range(len(self.dots)), key=lambda index: abs(self.dots[index][0] - x))

    def _snapped(self, x: float) -> float:
        return self.dots[self._nearest(x)][0]

    def _pick(self, index: int) -> None:
        if index != self._chosen:
            self.picked.emit(self.points[index][1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.dots:
            start = len(self.dots) // 2 if self._chosen is None else self._chosen + step
            self._pick(max(0, min(len(self.dots) - 1, start)))
        else:
            event.ignore()

    def drawForeground(self, painter: QPainter, rect: object) -> None:
        super().drawForeground(painter, rect)
        own, axes = colours(), self.axes
        pointed = self._chosen if self.crosshair is None or not self.dots else self._nearest(self.crosshair)
        for index, (x, y) in enumerate(self.dots):
            radius = 6 if index == self._chosen else 5 if index == pointed else 3
            painter.setPen(QPen(QColor(own.text if index == self._chosen else own.accent), 1.5))
            painter.setBrush(QColor(own.accent if index in (self._chosen, pointed) else own.panel))
            painter.drawEllipse(QPointF(axes.x(x), axes.y(y)), radius, radius)
        painter.setFont(font(13, bold=True))
        left = 20 + painter.fontMetrics().horizontalAdvance(self.figure.title)
        text = self._texts[pointed] if pointed is not None else "Click a dot to see its suit" if self.dots else ""
        draw_text(painter, QRectF(left, 5, self.width() - left - 10, 18), text, own.muted, font(12), RIGHT)
        if self.hasFocus():
            painter.setPen(QColor(own.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(axes.whole.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
