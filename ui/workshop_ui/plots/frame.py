"""Where the parts of a chart go, and the mapping between its values and the painter's units."""

from collections.abc import Collection, Sequence
from math import ceil, floor, sqrt
from typing import NamedTuple

from PySide6.QtCore import QRectF

from workshop.analysis.charts import Axis, Chart, Series, Shape, round_step
from workshop_ui.plots.style import ChartStyle
from workshop_ui.widgets.drawing import width_of

Range = tuple[float, float]
_ROOMY = 17
"""A chart that is lower than this many lines of type leaves out its strip of sections."""


class Stacking(NamedTuple):
    """What charts that stand one above another share, so that their x axes line up."""

    left: float
    legend: float
    """The width of the legends, which stand to the right."""
    first: bool
    """Only the first chart names the zones."""
    last: bool
    """Only the last chart labels the x axis."""


def is_hidden(series: Series, hidden: Collection[str]) -> bool:
    """Hiding `Knight` also hides `Knight, mace`."""
    return any(series.label == label or series.label.startswith(f"{label}, ") for label in hidden)


def listed(chart: Chart) -> list[Series]:
    """Returns the series that have a legend entry."""
    return [] if chart.empty else [each for each in chart.series if each.label and len(each.xs) and not each.faint]


def _full_ranges(chart: Chart, headroom: float) -> tuple[Range, Range]:
    """The x and y ranges that show everything. The y range is stretched upward by the factor `headroom`."""
    xs: list[float] = []
    ys: list[float] = [0]
    values: list[float] = [0]
    for series in (each for each in chart.series if len(each.xs)):
        if series.shape is Shape.ROWS:
            xs += 0, 1.15 * max(*series.xs, *series.high, 0)
            ys += min(series.ys) - 0.6, max(series.ys) + 0.6
            continue
        room = 0.6 * spacing(series.xs) if series.shape in (Shape.BARS, Shape.POINTS) else 0
        xs += series.xs[0] - room, series.xs[-1] + room
        values += *series.ys, *series.low, *series.high
    lowest = 1.15 * min(values) if chart.y.low is None else chart.y.low
    ys += lowest, lowest + headroom * (max(values) - lowest)
    if heat := chart.heat:
        xs += heat.xs[0] - spacing(heat.xs) / 2, heat.xs[-1] + spacing(heat.xs) / 2
        ys += -0.5, len(heat.rows) - 0.5
    return _range(chart.x, xs or [0]), _range(chart.y, ys)


def _range(axis: Axis, values: list[float]) -> Range:
    low = min(values) if axis.low is None else axis.low
    high = max(values) if axis.high is None else axis.high
    return float(low), float(high if high > low else low + 1)


def spacing(values: Sequence[float]) -> float:
    """Returns the mean distance between neighbours."""
    return abs(values[-1] - values[0]) / (len(values) - 1) if len(values) > 1 else 1


def _ticks(axis: Axis, shown: Range, most: float) -> list[tuple[float, str]]:
    """Returns the axis's own ticks, or round values that cut the range into at most about `most` parts."""
    low, high = shown
    if axis.ticks:
        return [(value, text) for value, text in axis.ticks if low <= value <= high]
    step = round_step((high - low) / max(3, most), whole=axis.whole)
    values = [index * step for index in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
    if axis.unit == "%":
        return [(value, f"{value:g}%") for value in values if value <= 100 or high > 200]
    return [(value, _brief(value)) for value in values]


def _brief(value: float) -> str:
    text = f"{value / 1e6:g}M" if value >= 1e6 else f"{value / 1e3:g}k" if value >= 1e4 else f"{value:g}"
    return text.replace("-", "−")


def reading(chart: Chart, series: Series, x: float | None, *, band: bool = False) -> str:
    """Returns what the legend says of a series at `x`."""
    if x is None or series.shape is Shape.ROWS or (series.shape is Shape.STEPS and x > series.xs[-1]):
        return ""
    index = series.index_at(x)
    text = chart.y.text(series.ys[index])
    if band and len(series.low) and series.low[index] != series.high[index]:
        text += f" ({Axis().text(series.low[index])}–{Axis().text(series.high[index])})"
    return text


def _reading_width(chart: Chart, series: Series, style: ChartStyle, *, band: bool) -> float:
    """Room for the longest reading, so that the legend stays still while the marker moves."""
    if series.shape is Shape.ROWS:
        return 0
    sampled = series.xs[:: 1 + len(series.xs) // 5]
    longest = max((reading(chart, series, x, band=band) for x in sampled), key=len)
    spare = max(4 - len(longest), 0) if chart.y.unit == "%" else len(series.xs) > 5
    return width_of(longest + "0" * spare, style.bold)


def _entry_width(chart: Chart, series: Series, style: ChartStyle, *, band: bool = False) -> float:
    return (
        (4.4 if band else 3) * style.size
        + width_of(series.label, style.plain)
        + _reading_width(chart, series, style, band=band)
    )


def _left_margin(chart: Chart, style: ChartStyle, width: float) -> float:
    texts = [text for _, text in chart.y.ticks] or ["100%" if chart.y.unit == "%" else "0.25"]
    return min(0.5 * width, max(width_of(text, style.plain) for text in texts) + 1.2 * style.size)


def stackings(charts: Sequence[Chart], style: ChartStyle, width: float) -> list[Stacking]:
    """Returns the margins of each chart of a stack, which all share so that their axes line up."""
    left = max((_left_margin(chart, style, width) for chart in charts), default=0)
    widths = [
        _entry_width(chart, series, style, band=True) * ceil(len(listed(chart)) / (12 if chart is charts[0] else 7))
        for chart in charts
        for series in listed(chart)
    ]
    legend = min(0.36 * width, max([(13 if any(chart.heat for chart in charts) else 8) * style.size, *widths]))
    return [Stacking(left, legend, chart is charts[0], chart is charts[-1]) for chart in charts]


class Frame:
    """A chart laid out in a box."""

    def __init__(self, chart: Chart, box: QRectF, style: ChartStyle, stacking: Stacking | None = None) -> None:
        self.chart, self.box, self.style, self.stacking = chart, box, style, stacking
        size, entries = style.size, listed(chart)
        self.title_middle = box.top() + 1.15 * size
        self.labels_x = stacking is None or stacking.last
        self.names_zones = stacking is None or stacking.first
        self.lone = len(entries) == 1 and entries[0].label == chart.title and not stacking
        """Its one line needs no legend, and is read out beside the title."""
        self.legend: list[tuple[Series, QRectF]] = []
        top = box.top() + (2.2 if chart.title or chart.subtitle else 0.8) * size
        heading = width_of(chart.title, style.heading) + width_of(chart.subtitle, style.plain) + 2.4 * size
        heading += 1.1 * _reading_width(chart, entries[0], style, band=False) if self.lone else 0
        self.subtitle_below = bool(chart.subtitle) and not stacking and heading > box.width()
        top += 1.1 * size * self.subtitle_below
        if stacking:
            self._list_beside(entries, stacking.legend)
        elif self.lone:
            width = 1.1 * _reading_width(chart, entries[0], style, band=False)
            self.legend = [(entries[0], QRectF(box.right() - width - 0.7 * size, box.top(), width, 2.3 * size))]
        else:
            top = self._list_above(entries, top)
        left = box.left() + (stacking.left if stacking else _left_margin(chart, style, box.width()))
        right = box.right() - (stacking.legend + 2 * size if stacking else size)
        self.sections = chart.sections if stacking or box.height() > _ROOMY * size else ()
        top += 1.5 * size * bool(self.sections)
        bottom = box.bottom() - size * (0.7 if not self.labels_x else 3.1 if chart.x.title else 1.9)
        self.area = QRectF(round(left), round(top), max(10, round(right - left)), max(10, round(bottom - top)))
        """Where the lines go."""
        self.left, self.right = self.area.left(), self.area.right()
        self.top, self.bottom = self.area.top(), self.area.bottom()
        named = any(guide.label for guide in chart.guides) or (self.names_zones and any(z.label for z in chart.zones))
        above = size * (0.5 + 1.2 * any(series.labelled for series in chart.series) + bool(chart.notes) + 1.1 * named)
        self.full = _full_ranges(chart, 1 / max(0.6, 1 - above / self.area.height()))
        self.show_range(*self.full)

    def _list_above(self, entries: list[Series], top: float) -> float:
        """Returns where the legend ends."""
        size, box = self.style.size, self.box
        start = box.left() + 0.8 * size
        x, y = start, top - 0.3 * size
        for series in entries:
            width = min(_entry_width(self.chart, series, self.style), box.width() - 1.2 * size)
            if x > start and x + width > box.right():
                x, y = start, y + 1.3 * size
            self.legend.append((series, QRectF(x, y, width, 1.3 * size)))
            x += width + 0.3 * size
        return y + 1.7 * size if entries else top

    def _list_beside(self, entries: list[Series], width: float) -> None:
        size, box = self.style.size, self.box
        room = box.height() - size
        columns = max(1, ceil(len(entries) / max(1, room // (1.1 * size))))
        rows = max(1, ceil(len(entries) / columns))
        height = min(1.7 * size, room / rows)
        left, top = box.right() - width - 0.7 * size, box.top() + min(2 * size, box.height() - rows * height - size / 2)
        for index, series in enumerate(entries):
            across, down = divmod(index, rows)
            cell = QRectF(left + across * width / columns, top + down * height, width / columns, height)
            self.legend.append((series, cell.adjusted(0, 0, -size * (across + 1 < columns), 0)))

    def show_range(self, x_range: Range, y_range: Range) -> None:
        self.x_range, self.y_range = x_range, y_range
        self._x_scale = (self.right - self.left) / (x_range[1] - x_range[0])
        self._y_scale = (self.bottom - self.top) / (y_range[1] - y_range[0])

    def x(self, value: float) -> float:
        return float(self.left + (value - self.x_range[0]) * self._x_scale)

    def y(self, value: float) -> float:
        return float(self.bottom - (value - self.y_range[0]) * self._y_scale)

    def clamped_x(self, value: float) -> float:
        x = self.x(value)
        return self.left if x < self.left else self.right if x > self.right else x

    def shows(self, x: float) -> bool:
        return bool(self.left - 0.5 <= self.x(x) <= self.right + 0.5)

    def x_at(self, place: float) -> float:
        """Returns the value under a place on the painter's x axis, kept within what is shown."""
        return float(self.x_range[0] + (min(self.right, max(self.left, place)) - self.left) / self._x_scale)

    def x_ticks(self) -> list[tuple[float, str]]:
        return _ticks(self.chart.x, self.x_range, 1.35 * sqrt(self.area.width() / self.style.size))

    def y_ticks(self) -> list[tuple[float, str]]:
        return _ticks(self.chart.y, self.y_range, 2 * sqrt(self.area.height() / self.style.size))
