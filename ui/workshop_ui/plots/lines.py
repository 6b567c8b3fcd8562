"""Lays out lines so that none hides another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from workshop.analysis.charts import Series, Shape
from workshop_ui.plots.frame import Frame

Points = list[tuple[float, float]]


class Level(NamedTuple):
    """A flat stretch of a step line."""

    start: float
    end: float
    value: float
    y: float
    """Where it is drawn."""
    covered: bool
    """An earlier line runs along it too."""


class PlacedLine(NamedTuple):
    """A line in the painter's units."""

    points: Points
    levels: list[Level]


def _aside(count: int, frame: Frame) -> int:
    """How far a line moves to make room for that many earlier ones: to one side, then to the other."""
    return (count + 1) // 2 * (1 if count % 2 else -1) * frame.style.line_width


def lay_out(series: Sequence[Series], frame: Frame) -> list[PlacedLine]:
    """Where lines run together, each later one is moved aside by its own width."""
    levels_at: dict[float, list[tuple[float, float]]] = defaultdict(list)
    drops: Counter[float] = Counter()
    slopes: Counter[object] = Counter()
    lines = []
    for each in series:
        corners = each.corners()
        if each.shape is not Shape.STEPS:
            ends = tuple(corners[-2:])
            shift, slopes[ends] = _aside(slopes[ends], frame), slopes[ends] + 1
            lines.append(PlacedLine([(frame.x(x), frame.y(y) - shift) for x, y in corners], []))
            continue
        points: Points = []
        levels = []
        for (start, value), (end, _) in zip(corners[::2], corners[1::2], strict=False):
            count = 0 if each.faint else sum(start < high and low < end for low, high in levels_at[value])
            y = round(frame.y(value)) - _aside(count, frame)
            right = frame.x(end) + (0 if each.faint else _aside(drops[end], frame))
            points += (points[-1][0] if points else _within(frame.x(start), frame), y), (_within(right, frame), y)
            levels.append(Level(start, end, value, y, bool(count)))
        for level in levels:
            levels_at[level.value].append(level[:2])
        drops.update(before.end for before, _ in pairwise(levels))
        lines.append(PlacedLine(points, levels))
    return lines


def _within(x: float, frame: Frame) -> int:
    """Whole pixels keep steps crisp, and dashes far outside a zoomed view would take long to draw."""
    return round(frame.left - 20 if x < frame.left - 20 else frame.right + 20 if x > frame.right + 20 else x)
