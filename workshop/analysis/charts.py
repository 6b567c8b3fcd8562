"""What a chart shows, as plain values. The screen, saved pictures and paper all draw from this one description."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import lru_cache
from math import ceil, floor, log10
from typing import NamedTuple

from workshop.base.numbers import chance_text, show

Values = Sequence[float]

NEUTRAL = -1
"""The shade of a zone that warns of nothing."""
PICTURE_KINDS = {"png": "PNG image", "svg": "SVG image", "pdf": "PDF document"}
"""The files that a picture can be saved as, by their ending."""


class Shape(StrEnum):
    """How a series is drawn."""

    LINE = "line"
    STEPS = "steps"
    """Each value holds until the next x."""
    POINTS = "points"
    BARS = "bars"
    ROWS = "rows"
    """Bars that lie on their side: `xs` are their lengths, and `ys` their places."""


@dataclass(frozen=True)
class Series:
    """One line, or one set of points or bars. Except in ROWS, `xs` rise. One with no label has no legend entry."""

    label: str
    xs: Values
    ys: Values
    shape: Shape = Shape.LINE
    _: KW_ONLY
    style: int = 0
    """Picks the colour, the symbol and the dashes, so that lines never differ by colour alone."""
    dash: int | None = None
    """Other dashes than the style's, for a second distinction such as the attack. 0 is solid."""
    low: Values = ()
    high: Values = ()
    """With `low`: a band around a line, or the margins of points and bars."""
    labelled: bool = False
    """Each step, point or bar carries its value, where there is room."""
    dotted: bool = False
    """Each point of a line carries the symbol."""
    faint: bool = False
    """A thin dashed line that is left out of the legend, such as a preview."""
    now: float | None = None
    """The x at which this line stands now. It is ringed."""

    def index_at(self, x: float) -> int:
        """The step that holds at `x`, or else the nearest point."""
        index = max(0, bisect_right(self.xs, x) - 1)
        between = self.shape is not Shape.STEPS and index + 1 < len(self.xs)
        return index + 1 if between and self.xs[index + 1] - x < x - self.xs[index] else index

    def at(self, x: float) -> float:
        """The value that a marker at `x` reads."""
        return self.ys[self.index_at(x)]

    def corners(self, ys: Values | None = None) -> list[tuple[float, float]]:
        """The points that its line passes through. Pass `low` or `high` for an edge of its band."""
        points = list(zip(self.xs, self.ys if ys is None else ys, strict=True))
        if self.shape is not Shape.STEPS:
            return points
        corners = points[:1]
        for x, y in points[1:]:
            if y != corners[-1][1]:
                corners += (x, corners[-1][1]), (x, y)
        return corners + points[-1:]


@dataclass(frozen=True)
class Axis:
    """Its range follows the data unless `low` or `high` is given. Values are already in `unit`."""

    title: str = ""
    unit: str = ""
    _: KW_ONLY
    low: float | None = None
    high: float | None = None
    whole: bool = False
    """It counts things, so ticks and the marker keep to whole numbers."""
    ticks: Sequence[tuple[float, str]] = ()
    """Names for places on it. By default it has round numbers."""

    def text(self, value: float) -> str:
        """A value with its unit, such as `12.5 lb` or `35%`."""
        return _text(value, self.unit)


def round_step(least: float, *, whole: bool) -> float:
    """Returns the first of 1, 2, 5, 10… (or, unless `whole`, 0.5, 0.2…) that is large enough."""
    if least <= (1 if whole else 0):
        return 1
    unit = 10.0 ** floor(log10(least))
    return next(step * unit for step in (1, 2, 5, 10) if step >= ceil(least / unit))


@lru_cache(maxsize=2048)
def _text(value: float, unit: str) -> str:
    if unit == "%":
        return chance_text(value / 100)
    return f"${show(value)}" if unit == "$" else f"{show(value)} {unit}".rstrip()


class Zone(NamedTuple):
    """A stretch of the x axis."""

    start: float
    end: float
    label: str = ""
    shade: int = 0
    """0 is not shaded, 1 to 3 are ever darker warnings, and NEUTRAL is a plain gray."""


class Guide(NamedTuple):
    """An upright line."""

    x: float
    label: str = ""


class Note(NamedTuple):
    """A marked point, with a few words beside it."""

    x: float
    y: float
    text: str


@dataclass(frozen=True)
class HeatMap:
    """Cells that are shaded by their value. Row n lies at y = n, and the columns at the evenly spaced `xs`."""

    label: str
    xs: Values
    rows: Sequence[Values]
    flagged: frozenset[tuple[int, int]] = frozenset()
    """The row and column of each cell that is hatched."""
    flag_label: str = ""
    """What the hatching means."""


@dataclass(frozen=True)
class Chart:
    """One plot with its axes."""

    title: str
    x: Axis = Axis()
    y: Axis = Axis()
    series: Sequence[Series] = ()
    _: KW_ONLY
    subtitle: str = ""
    """A few words beside the title, such as what the figure means."""
    zones: Sequence[Zone] = ()
    sections: Sequence[Zone] = ()
    """Named in a strip above the plot, such as the layers of a suit."""
    guides: Sequence[Guide] = ()
    notes: Sequence[Note] = ()
    heat: HeatMap | None = None
    marker: float | None = None
    """The x that the legend reads until the user moves the marker."""
    marker_label: str = ""
    """If given, such as `now`, an upright line with this label stays at `marker`."""
    empty: str = ""
    """Why there is nothing to draw. It is shown in place of the plot."""


@dataclass(frozen=True)
class Picture:
    """Charts with the words that let them stand alone."""

    title: str
    charts: Sequence[Chart]
    lines: Sequence[str] = ()
    """Beneath the title."""
    stacked: bool = False
    """The charts share one x axis and stand one above another. Otherwise they stand side by side."""
