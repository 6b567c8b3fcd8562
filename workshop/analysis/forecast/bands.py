"""Groups the values of each track into bands, within which hits resolve alike. A band's top stands for all of it."""

import numpy as np

from workshop.analysis.forecast.arrays import GrowingArray
from workshop.analysis.forecast.outlook import Ints
from workshop.rules.api.rated import RatedSuit

_UNBANDED = 1 << 40
"""An offset beyond the table. It is clipped to the last entry, which is always 0."""


def band_tops(rated: RatedSuit, track: int) -> list[int]:
    """The top of the band of each value, from 0 to the present one. It is empty for a track without bands."""
    present, tops = rated.state[track], list[int]()
    if (breakpoints := rated.breakpoints(track)) is not None:
        for top in sorted({present, *(point for point in breakpoints if point < present)}):
            tops += [top] * (top + 1 - len(tops))
    return tops


class Bands:
    """The tops of many suits' bands, in one array."""

    def __init__(self) -> None:
        self._tops = GrowingArray()
        self._tops.extend([0])

    def add(self, rated: RatedSuit) -> list[int]:
        """Returns the offset that `tops` needs for each of the suit's tracks."""
        tables = (band_tops(rated, track) for track in range(len(rated.state)))
        return [self._tops.extend([*tops, 0]).start if tops else _UNBANDED for tops in tables]

    def tops(self, offsets: Ints, values: Ints) -> Ints:
        """The top of each value's band. On a track without bands, that is the value itself."""
        tops = self._tops.array.take(offsets + values, mode="clip")
        return np.maximum(tops, values, out=tops)
