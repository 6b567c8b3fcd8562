"""A suit's figures after each attack: the forecast, and the logged hits that are drawn over it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workshop.analysis.charts import Axis, Chart, Series, Shape
from workshop.analysis.curves.curve import Compared
from workshop.analysis.curves.sentences import figure_text, place_text, plotted_stat, rival
from workshop.analysis.curves.wear import subtitle, value_axis
from workshop.analysis.forecast.outlook import EventOdds, Forecast
from workshop.base import units
from workshop.base.numbers import counted
from workshop.model.wearer import Wearer
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import Plot, Stat

ATTACKS = Axis("Attacks", whole=True)
_MOST_LOGGED = 100
_MOST_BANDS = 3
"""With more suits, only the chosen one has its band."""
_BAND = "median and 10–90% band"


class Timeline(NamedTuple):
    """One suit's part of the charts."""

    suit: Compared
    history: Sequence[RatedSuit]
    """The suit before its logged hits, and after each. The forecast starts from the first."""
    forecast: Forecast


def followed_plots(rated: RatedSuit) -> list[Plot]:
    """Returns the plots that a forecast can follow: those whose first stat changes in steps, unlike the points."""
    system = rated.system
    return [plot for plot in system.plots if system.stat[plot.series[0]].label != rated.points_name]


def history(present: RatedSuit, hits: Sequence[tuple[Wearer, Wearer]]) -> list[RatedSuit]:
    """Returns the suit before and after each of the last hits, back to its last repair or change of pieces.

    `hits` holds its wearer before and after each logged hit. The present suit is always the last.
    """
    suits = [present]
    for before, after in reversed(hits[-_MOST_LOGGED:]):
        if not _alike(present.with_suit(after.suit), suits[-1]):
            break
        suits.append(present.with_suit(before.suit))
    return suits[::-1]


def _alike(one: RatedSuit, other: RatedSuit) -> bool:
    names = [[(piece.name, piece.slots) for piece in each.suit.pieces] for each in (one, other)]
    return one.state == other.state and names[0] == names[1]


def band_series(label: str, band: np.ndarray, style: int = 0, shape: Shape = Shape.LINE) -> Series:
    """`band` has a row of 10%, median and 90% for now and for each attack."""
    low, median, high = band.T.tolist()
    return Series(
        label, range(len(median)), median, shape, style=style, low=low, high=high, labelled=shape is Shape.STEPS
    )


def chance_series(label: str, odds: EventOdds, style: int, *, exact: bool) -> Series:
    """Returns the chance of an event by each attack, in percent."""
    percents = [100 * chance for chance in odds.shown(exact)]
    return Series(label, range(len(percents)), percents, style=style)


def chance_chart(title: str, series: Sequence[Series], marker: int) -> Chart:
    """Plots lines from `chance_series`."""
    return Chart(title, ATTACKS, Axis(unit="%", high=104), series, marker=marker)


def band_chart(title: str, series: Sequence[Series], marker: int) -> Chart:
    """Plots lines from `band_series`."""
    return Chart(title, ATTACKS, Axis(whole=True), series, subtitle=_BAND, marker=marker)


def _series(timeline: Timeline, stat: Stat, *, alone: bool) -> list[Series]:
    (name, _, style), suits, forecast = timeline
    per_unit = float(units.shown_value(1, stat.unit))
    expected = band_series("Forecast" if alone else name, per_unit * forecast.figures[stat.key], style, Shape.STEPS)
    if len(suits) == 1:
        return [expected]
    logged = [per_unit * float(rated.reading(rated.state)[stat.key]) for rated in suits]
    label = "Logged hits" if alone else f"{name}, logged"
    xs, now = range(len(logged)), len(logged) - 1
    return [
        Series(label, xs, logged, Shape.STEPS, style=style + alone, dash=2, dotted=True, labelled=True, now=now),
        expected,
    ]


def timeline_charts(timelines: Sequence[Timeline], chosen: Compared) -> list[Chart]:
    """Returns a chart for each of the system's plots."""
    rated, alone = chosen.curve.present, len(timelines) == 1
    logged = max(len(each.history) - 1 for each in timelines)
    x = Axis("Attacks since the first logged hit" if logged else "Attacks from now", whole=True)
    charts = []
    for plot in followed_plots(rated):
        stat = rated.system.stat[plot.series[0]]
        series = [line for timeline in timelines for line in _series(timeline, stat, alone=alone)]
        if len(timelines) > _MOST_BANDS:
            series = [each if each.style == chosen.style else replace(each, low=(), high=()) for each in series]
        charts.append(
            Chart(
                stat.label if plot.band else plot.title,
                x,
                value_axis(stat, series),
                series,
                subtitle=f"{subtitle(rated, stat)}; {_BAND}",
                marker=logged if alone else 0,
                marker_label="now" if alone and logged else "",
            )
        )
    return charts


def _clause(timeline: Timeline, place: str = "") -> str:
    name, curve, _ = timeline.suit
    median = timeline.forecast.figures[plotted_stat(curve).key][:, 1].tolist()
    start = figure_text(curve, median[0]) + place
    drop = next((attack for attack, value in enumerate(median) if value != median[0]), None)
    if drop is None:
        return f"{name} is likely to keep {start} through {counted(len(median) - 1, 'attack')}"
    return (
        f"{name} is likely to drop from {start} to {figure_text(curve, median[drop])} after {counted(drop, 'attack')}"
    )


def timeline_sentence(timelines: Sequence[Timeline], chosen: Compared, attack: str) -> str:
    """Says when the chosen suit's protection first falls, and then how its logged hits or its rival compare."""
    by_style = {each.suit.style: each for each in timelines}
    first, curve = by_style[chosen.style], chosen.curve
    start = f"Against {attack}, {_clause(first, place_text(curve))}"
    if hint := curve.present.wear_hint():
        return f"Hits do not wear this armor. {hint}"
    if other := rival([each.suit for each in timelines], first.suit):
        return f"{start}; {_clause(by_style[other.style])}."
    if logged := len(first.history) - 1:
        now = curve.present.reading(curve.present.state)[plotted_stat(curve).key]
        return f"{start}; after {counted(logged, 'logged hit')} it has {figure_text(curve, now)}."
    return f"{start}."
