"""Forecasts as what the plots draw."""

from collections.abc import Sequence

from workshop.analysis.forecast.outlook import Event, Ints
from workshop_ui.plots.figure import Band, Figure, Series

_FEW_ATTACKS = 12
"""Up to here the round numbers of an axis could be halves."""


def chance_series(label: str, event: Event, style: int, exact: bool) -> Series:
    percents = [100 * chance for chance in event.shown(exact)]
    return Series(f"{label}:", range(len(percents)), percents, style)


def chance_figure(title: str, series: Sequence[Series], count: int, marker: int) -> Figure:
    return Figure(title, "Attacks", series, ticks=_ticks(count), marker=marker, unit="%", y_max=104)


def band_figure(title: str, bands: Sequence[tuple[str, Ints, int]], count: int, marker: int) -> Figure:
    """Each band has a label, its rows of 10%, median and 90%, and a style."""
    lines = [
        [Series(label, range(count + 1), values, style) for values in band.T.tolist()] for label, band, style in bands
    ]
    return Figure(
        title,
        "Median and 10–90%",
        [median for _, median, _ in lines],
        [Band(low, high) for low, _, high in lines],
        ticks=_ticks(count),
        marker=marker,
    )


def _ticks(count: int) -> list[tuple[float, str]]:
    return [(attack, str(attack)) for attack in range(count + 1)] if count <= _FEW_ATTACKS else []
