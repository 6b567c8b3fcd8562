"""The wear curves of one suit or several, as charts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from workshop.analysis.charts import Axis, Chart, Series, Shape, Zone
from workshop.analysis.curves.curve import Compared, Curve
from workshop.base import units
from workshop.model.items import Role
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import Plot, Stat

if TYPE_CHECKING:
    from workshop.analysis.curves.attacks import NamedAttack

NOTHING_WEARS = "Nothing here wears out."
MOST_ATTACKS = 3
"""Of the attacks, only the first few get lines of their own."""
_TAIL = 1.08
"""Lines run on past the last point, to show what is left then."""


def subtitle(rated: RatedSuit, stat: Stat) -> str:
    """Says whether a stat is one slot's or the whole suit's, and what it means if the game does not."""
    scope = f"{rated.probed_slot.replace('_', ' ')} only" if stat.per_slot else "whole suit"
    return ", ".join(filter(None, (stat.meaning or "mean of a blow" * stat.derived, scope)))


def value_axis(stat: Stat, series: Sequence[Series]) -> Axis:
    """Returns the y axis for the lines of a stat."""
    return Axis(unit=units.shown_unit(stat.unit), whole=not any(y % 1 for each in series for y in each.ys))


def _line(curve: Curve, stat: Stat, label: str, end: float, scale: float = 1) -> Series:
    values = curve.shown_values(stat)
    xs = [round(scale * step.worn, 9) for step in curve.steps]
    return Series(label, [*xs, end], [*values, values[-1]], Shape.STEPS, labelled=True)


def _lines_by_attack(
    curve: Curve, stat: Stat, name: str, attacks: Sequence["NamedAttack"], end: float, scale: float = 1
) -> list[Series]:
    """One line for each attack, told apart by its dashes."""
    return [
        replace(
            _line(curve.against(attack.figures), stat, ", ".join(filter(None, (name, attack.name))), end, scale),
            dash=index,
            labelled=not name or not index,
        )
        for index, attack in enumerate(attacks[:MOST_ATTACKS])
    ]


def _with_phases(charts: list[Chart], curve: Curve, end: float, scale: float = 1, name: str = "") -> list[Chart]:
    """Shades and names the stages of one suit on every chart, and names its layers on the first."""
    zones = [Zone(round(scale * each.start, 9), scale * each.end, each.condition, each.stage) for each in curve.phases]
    zones += [Zone(round(scale * curve.span, 9), end, curve.ending, 3)] if zones else []
    layers = [list(same) for _, same in groupby(curve.phases, lambda phase: phase.track)]
    sections = [
        Zone(scale * each[0].start, scale * each[-1].end, name * (not index) + each[0].name)
        for index, each in enumerate(layers)
    ]
    return [replace(chart, zones=zones, sections=() if index else sections) for index, chart in enumerate(charts)]


def wear_charts(curve: Curve, preview: Curve | None = None, attacks: Sequence["NamedAttack"] = ()) -> list[Chart]:
    """Returns a chart for each of the system's plots. A preview is drawn faintly behind the suit's own lines."""
    rated, span = curve.new, max(curve.span, preview.span if preview else 0)
    end, charts = _TAIL * span or 1, []
    protected = any(piece.role is not Role.WEAPON for piece in rated.suit.pieces)
    for plot in rated.system.plots:
        stats = curve.stats_of(plot)
        by_attack = stats[0].derived and len(attacks) > 1
        series = _lines_by_attack(curve, stats[0], "", attacks, end) if by_attack else _plot_lines(curve, plot, end)
        faint = _plot_lines(preview, plot, end) if preview else []
        series += [replace(each, faint=True, labelled=False, low=(), high=()) for each in faint]
        charts.append(
            Chart(
                plot.title,
                Axis(rated.axis, whole=True),
                value_axis(stats[0], series),
                series,
                subtitle=subtitle(rated, stats[0]),
                marker=curve.marker,
                marker_label="now" if curve.marker else "",
                empty="" if span or protected else NOTHING_WEARS,
            )
        )
    if not span:
        return [replace(chart, x=Axis(NOTHING_WEARS, ticks=[(0, "")])) for chart in charts]
    return _with_phases(charts, curve, end)


def _drawn_stats(curve: Curve, plot: Plot) -> list[Stat]:
    """Where there is no armor, only the lines of the hide and the wards are drawn."""
    stats = curve.stats_of(plot)
    bare = not any(values[stats[0].key] for values in curve.values)
    return [stat for stat in stats if stat.needs and bare] or stats


def _plot_lines(curve: Curve, plot: Plot, end: float) -> list[Series]:
    stats, several = _drawn_stats(curve, plot), len(curve.stats_of(plot)) > 1
    series = [
        replace(_line(curve, stat, stat.label.removesuffix(f" {plot.title}") if several else plot.title, end), style=n)
        for n, stat in enumerate(stats)
    ]
    if plot.band:
        series[0] = replace(series[0], low=series[1].ys, high=series[0].ys)
    return series


def _suit_lines(suit: Compared, plot: Plot, attacks: Sequence["NamedAttack"], end: float, scale: float) -> list[Series]:
    """The plot's first stat, and that of any hide or ward."""
    name, curve, _ = suit
    first, *others = _drawn_stats(curve, plot)
    if first.derived and len(attacks) > 1:
        return _lines_by_attack(curve, first, name, attacks, end, scale)
    return [
        replace(_line(curve, stat, f"{name}, {stat.needs}" if stat.needs else name, end, scale), dash=2 if n else None)
        for n, stat in enumerate((first, *(stat for stat in others if stat.needs)))
    ]


def spans_differ(suits: Sequence[Compared]) -> bool:
    """Tells whether the suits can lose different numbers of points."""
    return len({suit.curve.span for suit in suits if suit.curve.span}) > 1


def compared_wear_charts(
    suits: Sequence[Compared], chosen: Compared, attacks: Sequence["NamedAttack"] = (), *, percent: bool = False
) -> list[Chart]:
    """Returns the first stat of each plot, with a line for each suit. The stages of the chosen suit are shaded."""
    if len(suits) == 1:
        return wear_charts(chosen.curve, attacks=attacks)
    rated = chosen.curve.new
    charts: list[Chart] = []
    end = _TAIL * (100 if percent else max(suit.curve.span for suit in suits) or 1)
    axis = Axis(f"{rated.axis}, as a share of each suit's own", "%") if percent else Axis(rated.axis, whole=True)

    def scale(curve: Curve) -> float:
        return 100 / curve.span if percent and curve.span else 1

    for plot in rated.system.plots:
        stat, series = rated.system.stat[plot.series[0]], []
        for suit in suits:
            now = round(scale(suit.curve) * suit.curve.marker, 9) or None
            lines = _suit_lines(suit, plot, attacks, end, scale(suit.curve))
            series += [replace(each, style=suit.style, now=now) for each in lines]
        ringed = not charts and any(each.now for each in series)
        about = subtitle(rated, stat) + "; a ring marks the wear now" * ringed
        title = stat.label if plot.band else plot.title
        charts.append(Chart(title, axis, value_axis(stat, series), series, subtitle=about, marker=0))
    return _with_phases(charts, chosen.curve, end, scale(chosen.curve), f"{chosen.name}: ")
