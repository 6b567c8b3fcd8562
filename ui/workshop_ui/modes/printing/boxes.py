"""Tracks as tick boxes, as large as the room allows.

The boxes count down the points that are left, in groups of five. A flag stands in the row where its mark
is reached, so it applies once every box before it is ticked.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from workshop.files.exports.sheet import Gauge
from workshop.rules.api.results import Track
from workshop_ui.modes.printing.blocks import Block, column, row
from workshop_ui.modes.printing.canvas import CENTER, FAINT, RIGHT, Canvas, Stroke, outline
from workshop_ui.modes.printing.lettering import GRAY, Style, shortened, width_of

_SIDES = (11, 10, 9, 8, 7, 6, 5, 4.5)
_MOST_BOXES = (1000, 500, 200, 100, 50, 0)
_MOST_WHEN_COARSE = 200
_POINTS_PER_BOX = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_GROUP = 5
_GUTTER = 12
_FEW = 5
"""So few tracks read best in one column, each under its name."""
_SMALLEST_NUMBERED = 7
_SMALLEST_FOR_NAMES = 6
"""Boxes shrink this far to spare a track's name from being cut."""


class Plan(NamedTuple):
    side: float
    columns: int
    beside: bool
    """Each track's name stands to the left of its boxes, and not above them."""
    most: int
    """Boxes to a track. A longer one has several points to a box; with 0, each has a line to write on."""

    @property
    def text(self) -> Style:
        return Style(min(8.5, self.side + 0.5))

    @property
    def flag(self) -> Style:
        return Style(min(7.5, self.side), bold=True)

    @property
    def pitch(self) -> float:
        return 1.28 * self.side

    def points_per_box(self, track: Track) -> int:
        most = self.most if track.full <= _MOST_BOXES[0] else min(self.most, _MOST_WHEN_COARSE)
        return next((points for points in _POINTS_PER_BOX if 0 < track.full <= points * most), 0)


class Run(NamedTuple):
    """A group of boxes or a flag, in its place."""

    x: float
    line: int
    edges: tuple[int, ...]
    """The points left before each box, and after the last. A flag has only its own."""
    flag: str = ""


@lru_cache(maxsize=1024)
def runs(track: Track, plan: Plan, width: float) -> tuple[Run, ...]:
    placed, x, line = [], 0.0, 0
    gap = 0.4 * plan.side
    for edges, flag in _parts(track, plan.points_per_box(track)):
        if flag:
            flag = shortened(flag, plan.flag, width - plan.side)
        own = width_of(flag, plan.flag) + plan.side if flag else (len(edges) - 1) * plan.side
        if x + own > width + 0.01:
            if edges == (0,):
                # The end of the boxes says as much, and saves a line.
                break
            x, line = 0, line + 1
        placed.append(Run(x, line, edges, flag))
        x += own + gap
    return tuple(placed)


def _parts(track: Track, points: int) -> Iterator[tuple[tuple[int, ...], str]]:
    if not points:
        return
    marks = {left: text for left, text in track.marks if 0 <= left < track.full}
    breaks = sorted({track.full, *marks, *range(0, track.full, _GROUP * points)}, reverse=True)
    for high, low in pairwise(breaks):
        yield (high, *range((high - 1) // points * points, low, -points), low), ""
        if low in marks:
            yield (low,), f"{low}: {marks[low]}" if low else marks[low]


class _Layout(NamedTuple):
    plan: Plan
    width: float
    """Of a column."""
    indent: float
    heights: tuple[float, ...]
    split: int
    """How many tracks the first column holds."""
    cuts_names: bool

    @property
    def height(self) -> float:
        return max(sum(self.heights[: self.split]), sum(self.heights[self.split :]))


def _laid_out(tracks: tuple[Track, ...], plan: Plan, room: float) -> _Layout:
    width = (room - _GUTTER * (plan.columns - 1)) / plan.columns
    bold = plan.text._replace(bold=True)
    longest = max(width_of(t.label, bold) + width_of(_reading(Gauge(t, -t.full), plan), plan.text) for t in tracks)
    indent = min(longest + 1.3 * plan.side, (0.55 if plan.most else 0.85) * width) if plan.beside else 0
    above = 0 if plan.beside else plan.text.leading + 1
    heights = []
    for track in tracks:
        own = runs(track, plan, width - indent)
        lines = (own[-1].line + 1) * plan.pitch + above if own else max(plan.pitch, above)
        heights.append(lines + plan.side * (0.25 if plan.beside else 0.55))
    splits = range(1, len(tracks) + 1) if plan.columns > 1 else [len(tracks)]
    cuts_names = longest + 1.2 * plan.side > (indent or width)
    layouts = (_Layout(plan, width, indent, tuple(heights), split, cuts_names) for split in splits)
    return min(layouts, key=lambda own: own.height)


@lru_cache(maxsize=256)
def _fitted(tracks: tuple[Track, ...], width: float, height: float, largest: float) -> _Layout:
    """A box for every point matters more than large boxes. If nothing fits, the smallest layout."""
    arrangements = list(product((1, 2), (False, True))) if len(tracks) > _FEW else [(1, False)]
    for most in _MOST_BOXES:
        for side in (side for side in _SIDES if side <= largest):
            plans = [Plan(side, columns, beside, most) for columns, beside in arrangements]
            boxes = sum(track.full // points for track in tracks if (points := plans[0].points_per_box(track)))
            if boxes * side * plans[0].pitch > width * height:
                continue
            for plan in plans:
                layout = _laid_out(tracks, plan, width)
                may_cut = side <= _SMALLEST_FOR_NAMES and (plan.columns == 1 or not most)
                if layout.height <= height and (may_cut or not layout.cuts_names):
                    return layout
    return layout


def tick_boxes(gauges: Sequence[Gauge], width: float, height: float, largest: float = _SIDES[0]) -> Block:
    layout = _fitted(tuple(gauge.track for gauge in gauges), width, max(0, height), largest)
    blocks = [_track(gauge, layout, own) for gauge, own in zip(gauges, layout.heights, strict=True)]
    return row((0, column(blocks[: layout.split])), (layout.width + _GUTTER, column(blocks[layout.split :])))


def _reading(gauge: Gauge, plan: Plan) -> str:
    points = plan.points_per_box(gauge.track)
    return f"{gauge.reading} ({points} a box)" if points > 1 else gauge.reading


def _track(gauge: Gauge, layout: _Layout, height: float) -> Block:
    plan, indent = layout.plan, layout.indent

    def paint(canvas: Canvas, x: float, y: float) -> None:
        middle, bold, reading = y + plan.side / 2, plan.text._replace(bold=True), _reading(gauge, plan)
        needed = width_of(reading, plan.text) + 1.2 * plan.side
        # The end of a name tells a piece from its twin: "Plate (left arm)".
        bracket = len(gauge.track.label.rpartition(" (")[2]) + 2 if " (" in gauge.track.label else 0
        label = shortened(gauge.track.label, bold, (indent or layout.width) - needed, min(bracket, 12))
        end = indent or width_of(label, bold) + needed
        canvas.text(x, middle, label, bold)
        canvas.text(x + end - 0.6 * plan.side, middle, reading, plan.text, RIGHT)
        if own := runs(gauge.track, plan, layout.width - indent):
            _paint_runs(canvas, x + indent, y + (0 if indent else plan.text.leading + 1), own, gauge, plan)
        else:
            canvas.strokes([((x + end, y + plan.side), (x + layout.width, y + plan.side))], 0.4, FAINT)

    return Block(height, paint)


def ticks(gauge: Gauge, high: int, low: int) -> int:
    """The strokes in the box between two edges: a cross if it is used up, and half of one if only partly."""
    left = gauge.track.full - gauge.value if gauge.track.rising else gauge.value
    return (left < high) + (left <= low)


def _paint_runs(canvas: Canvas, left: float, top: float, placed: Sequence[Run], gauge: Gauge, plan: Plan) -> None:
    side, number = plan.side, Style(0.46 * plan.side, color=GRAY)
    frames: list[Stroke] = []
    crosses: list[Stroke] = []
    for run in placed:
        x, y = left + run.x, top + run.line * plan.pitch
        if run.flag:
            canvas.fill([(x, y + 0.1 * side), (x + 0.55 * side, y + side / 2), (x, y + 0.9 * side)])
            canvas.text(x + 0.8 * side, y + side / 2, run.flag, plan.flag)
            continue
        frames.append(outline(x, y, (len(run.edges) - 1) * side, side))
        numbered = side >= _SMALLEST_NUMBERED and not gauge.track.rising and run.edges[0] < 1000
        if numbered and not ticks(gauge, *run.edges[:2]):
            canvas.text(x + side / 2, y + side / 2, str(run.edges[0]), number, CENTER)
        for index, (high, low) in enumerate(pairwise(run.edges)):
            start = x + index * side
            if index:
                frames.append(((start, y), (start, y + side)))
            if strokes := ticks(gauge, high, low):
                x1, x2, y1, y2 = start + 0.18 * side, start + 0.82 * side, y + 0.18 * side, y + 0.82 * side
                crosses += [((x1, y2), (x2, y1)), ((x1, y1), (x2, y2))][:strokes]
    canvas.strokes(frames, 0.2 + side / 40, GRAY)
    canvas.strokes(crosses, side / 12)
