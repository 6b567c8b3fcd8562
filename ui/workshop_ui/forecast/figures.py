"""Forecasts as what the plots draw."""

from collections.abc import Sequence

from workshop.analysis.findings import chance_text
from workshop.analysis.outlook import Event, Ints
from workshop_ui.plots.figure import Band, Figure, Series

_NEARLY_CERTAIN = 0.9999
_FEW_ATTACKS = 12
"""Up to here the round numbers of an axis could be halves."""


class _Chances(Series):
    def at(self, x: float) -> float:
        """The legend rounds this to a whole percent, and only what is impossible or certain may read 0 or 100."""
        chance = super().at(x)
        return {"<1%": 1, ">99%": 99}.get(chance_text(chance / 100), chance)


def shown_chances(event: Event, exact: bool) -> list[float]:
    """What happened in every run of a simulation is not certain, unless it was so from the start."""
    most = 1 if exact or event.chances[0] else _NEARLY_CERTAIN
    return list(event.chances.clip(max=most).tolist())


def chance_series(label: str, event: Event, style: int, exact: bool) -> Series:
    percents = [100 * chance for chance in shown_chances(event, exact)]
    return _Chances(f"{label}:", range(len(percents)), percents, style)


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
