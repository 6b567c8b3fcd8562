"""What a plot shows, as plain values. Weights are already in the unit that is shown."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    style: int = 0
    """Picks the colour and the pattern, so that colour is never alone."""
    steps: bool = False
    """Each value holds until the next x."""
    preview: bool = False
    """Dashed, and left out of the legend."""

    def at(self, x: float) -> float:
        index = max(0, bisect_right(self.xs, x) - 1)
        if not self.steps and index + 1 < len(self.xs) and self.xs[index + 1] - x < x - self.xs[index]:
            index += 1
        return self.ys[index]

    def points(self) -> tuple[list[float], list[float]]:
        if not self.steps:
            return list(self.xs), list(self.ys)
        return [x for x in self.xs for _ in (0, 1)][1:], [y for y in self.ys for _ in (0, 1)][:-1]


class Band(NamedTuple):
    low: Series
    high: Series
    """Gives the colour."""


@dataclass(frozen=True)
class Figure:
    title: str
    axis: str
    """What x measures."""
    series: Sequence[Series] = ()
    bands: Sequence[Band] = ()
    ticks: Sequence[tuple[float, str]] = ()
    """For the x axis. By default, round numbers."""
    guides: Sequence[tuple[float, str]] = ()
    """Labelled upright lines."""
    marker: float | None = None
    """An x that is dotted, and read out while there is no crosshair."""
    unit: str = ""
    y_max: float | None = None
    empty: str = ""
    """Shown in place of the curves."""
