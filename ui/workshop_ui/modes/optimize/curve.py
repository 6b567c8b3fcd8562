"""The trade-off curve. Each dot is a suit, chosen by a click or the arrow keys."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent

from workshop.analysis.charts import Axis, Chart, Guide, Series, Shape
from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.question import COST, Proposal, Question
from workshop.analysis.optimizer.tradeoff import TradeOff
from workshop.base import units
from workshop.base.numbers import Number
from workshop_ui.plots.view import ChartView


class TradeOffPlot(ChartView):
    picked = Signal(object)
    """A Proposal."""

    def __init__(self) -> None:
        super().__init__(zooms=False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.points: TradeOff = []
        self.xs: list[float] = []
        self._chosen: int | None = None
        self.hovered.connect(lambda x: self.set_marker(None if x is None or not self.xs else self.xs[self._nearest(x)]))
        self.pressed.connect(lambda x: self._pick(self._nearest(x)) if self.xs else None)

    def say(self, text: str) -> None:
        """Shows a text in place of a curve."""
        self.points, self.xs, self._chosen = [], [], None
        self._draw(Chart("", empty=text or " "))

    def set(self, question: Question, burden: str, points: TradeOff, chosen: Proposal | None) -> None:
        stat = question.system.stat[burden]

        def shown(amount: Number) -> float:
            return float(units.shown_value(amount, stat.unit))

        self.points, self.xs = points, [shown(amount) for amount, _ in points]
        self._chosen = next(
            (index for index, (_, proposal) in enumerate(points) if chosen and proposal.same_as(chosen)), None
        )
        cap = question.caps.get(burden)
        guides = [Guide(shown(cap), "cap")] if cap is not None and self.xs[0] <= shown(cap) <= 2 * self.xs[-1] else []
        # The axis runs on a little, so that the last dot and a cap close beyond it are in view.
        end = 1.06 * max([self.xs[-1], *(guide.x for guide in guides)]) or 1
        now = None if self._chosen is None else self.xs[self._chosen]
        ys = [float(proposal.protection) for _, proposal in points]
        title = "To pay" if burden == COST and question.kept_are_free else stat.label
        unit = units.shown_unit(stat.unit)
        self._draw(
            Chart(
                wording.goal_title(question),
                Axis(f"{title} ({unit})" if unit else title, unit, high=end),
                series=[Series("", self.xs, ys, Shape.STEPS, dotted=True, now=now)],
                subtitle="click a dot to see its suit",
                guides=guides,
                marker=now,
            )
        )

    def _draw(self, chart: Chart) -> None:
        self.draw(chart)
        self.setAccessibleName("Trade-off curve")

    def _nearest(self, x: float) -> int:
        return min(range(len(self.xs)), key=lambda index: abs(self.xs[index] - x))

    def _pick(self, index: int) -> None:
        if index != self._chosen:
            self.picked.emit(self.points[index][1])

    def keyPressEvent(self, event: QEvent) -> None:
        assert isinstance(event, QKeyEvent)
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.xs:
            start = len(self.xs) // 2 if self._chosen is None else self._chosen + step
            self._pick(max(0, min(len(self.xs) - 1, start)))
        else:
            event.ignore()
