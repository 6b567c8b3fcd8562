"""The wear curves, as step lines with their values written on them."""

from itertools import groupby, pairwise

from PySide6.QtCore import QRectF

from workshop.analysis.curves import Curve
from workshop.rules.api.system import Plot, Stat
from workshop_ui.modes.printing.blocks import Block, row
from workshop_ui.modes.printing.canvas import CENTER, FAINT, RIGHT, Canvas, Point
from workshop_ui.modes.printing.lettering import GRAY, Style, shortened, width_of

_GAP = 16
_PENS: tuple[tuple[float, tuple[float, ...]], ...] = ((1.2, ()), (0.7, (3, 1.5)), (0.7, (0.8, 1.2)))
_TITLE, _VALUE, _SMALL = Style(7.5, bold=True), Style(6, bold=True), Style(6, color=GRAY)


def charts(curve: Curve, width: float, height: float) -> Block:
    plots = curve.present.system.plots
    own = (width - _GAP * (len(plots) - 1)) / max(1, len(plots))
    return row(*((index * (own + _GAP), _chart(curve, plot, own, height)) for index, plot in enumerate(plots)))


def _chart(curve: Curve, plot: Plot, width: float, height: float) -> Block:
    def paint(canvas: Canvas, x: float, y: float) -> None:
        with canvas.moved(x, y):
            _Chart(canvas, curve, plot, width, height).paint()

    return Block(height, paint)


class _Chart:
    def __init__(self, canvas: Canvas, curve: Curve, plot: Plot, width: float, height: float) -> None:
        self._canvas, self._curve, self._plot, self._width = canvas, curve, plot, width
        self._top, self._floor = 20.0, height - 18
        self._stats = [curve.present.system.stat[key] for key in plot.series]
        self._highest = 1.18 * max(float(values[key]) for values in curve.values for key in plot.series) or 1
        self._taken: list[QRectF] = []

    def _x(self, worn: int) -> float:
        return self._width * worn / self._curve.span

    def paint(self) -> None:
        self._legend()
        self._axis()
        levels = [self._line(stat, index) for index, stat in enumerate(self._stats)]
        for index, own in enumerate(levels):
            for x, y, text in own:
                style = _SMALL if index else _VALUE
                if not self._label(x + 2, y - 4, text, style) and index:
                    self._label(x + 2, y + 4, text, style)

    def _label(self, left: float, middle: float, text: str, style: Style) -> bool:
        """False where it would run into a line or an earlier label."""
        box = QRectF(left - 0.7, middle - 2.8, width_of(text, style) + 1.4, 5.6)
        if box.right() > self._width + 4 or any(map(box.intersects, self._taken)):
            return False
        self._taken.append(box)
        self._canvas.text(left, middle, text, style)
        return True

    def _centered(self, x: float, middle: float, text: str, style: Style) -> None:
        width = width_of(text, style)
        self._label(min(max(0, x - width / 2), self._width - width + 2), middle, text, style)

    def _legend(self) -> None:
        canvas, x = self._canvas, self._width
        canvas.text(0, 4, shortened(self._plot.title, _TITLE, x), _TITLE)
        for index, stat in reversed(list(enumerate(self._stats))):
            if len(self._stats) > 1 and stat.label != self._plot.title:
                canvas.text(x, 4, stat.label, _SMALL, RIGHT)
                x -= width_of(stat.label, _SMALL) + 2
                weight, dashes = _PENS[index % len(_PENS)]
                canvas.strokes([((x - 9, 4), (x, 4))], weight, dashes=dashes)
                x -= 14

    def _axis(self) -> None:
        canvas, curve, floor = self._canvas, self._curve, self._floor
        canvas.strokes([((0, self._top), (0, floor), (self._width, floor))], 0.5, GRAY)
        marked = [step for step in curve.steps if step.label]
        canvas.strokes([((self._x(s.worn), self._top), (self._x(s.worn), floor)) for s in marked], 0.4, FAINT)
        if curve.marker:
            x = self._x(curve.marker)
            canvas.strokes([((x, self._top), (x, floor))], 0.5)
            self._taken.append(QRectF(x, self._top, 0.1, floor - self._top))
            canvas.fill([(x, floor - 4), (x + 2.5, floor), (x - 2.5, floor)])
            self._centered(x, self._top - 5, "now", _VALUE)
        for step in marked:
            self._centered(self._x(step.worn), self._top - 5, step.label, _SMALL)
        ticks = [step for step in curve.steps if step.tick] or curve.steps[:: len(curve.steps) // 5 + 1]
        for step in (curve.steps[-1], *ticks):
            self._centered(self._x(step.worn), floor + 6, step.tick or str(step.worn), _SMALL)
        canvas.text(self._width / 2, floor + 14, shortened(curve.new.axis, _SMALL, self._width), _SMALL, CENTER)

    def _line(self, stat: Stat, index: int) -> list[tuple[float, float, str]]:
        """Gives where each level above 0 starts, and its value."""
        curve = self._curve
        pairs = zip(curve.steps, curve.values, strict=True)
        levels = [(next(same)[0].worn, value) for value, same in groupby(pairs, lambda pair: pair[1][stat.key])]
        points: list[Point] = []
        labels = []
        for (start, value), (end, _) in pairwise([*levels, (curve.span, 0)]):
            y = self._floor - (self._floor - self._top) * float(value) / self._highest
            points += (self._x(start), y), (self._x(end), y)
            labels += [(self._x(start), y, stat.show(value))] if value else []
        self._taken += [QRectF(x1, y1, x2 - x1 + 0.1, y2 - y1 + 0.1) for (x1, y1), (x2, y2) in pairwise(points)]
        weight, dashes = _PENS[index % len(_PENS)]
        self._canvas.strokes([points], weight, dashes=dashes)
        return labels
