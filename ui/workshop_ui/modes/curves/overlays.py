"""The pinned suits' wear curves and forecasts, drawn over each other. Each suit keeps its column's style."""

from workshop.analysis.curves import Curve
from workshop.analysis.forecast.outlook import Forecast
from workshop.base import units
from workshop.rules.api.rated import Rated
from workshop.rules.api.system import Plot
from workshop_ui.plots.figure import Figure, Series
from workshop_ui.plots.forecast.figures import band_figure, chance_figure, chance_series


def wear_overlay(plot: Plot, curves: dict[int, Curve]) -> Figure:
    """Of the plot's first stat, from new to worn out."""
    if not curves:
        return Figure(plot.title, "", empty="No suit is pinned.")
    rated = next(iter(curves.values())).new
    stat = rated.system.stat[plot.series[0]]
    series = [
        Series(
            f"{curve.new.suit.name}:",
            [step.worn for step in curve.steps],
            [float(units.shown_value(values[stat.key], stat.unit)) for values in curve.values],
            place,
            steps=True,
        )
        for place, curve in curves.items()
    ]
    # Suits of different sizes cannot share an axis that counts down.
    counts_down = any(step.tick not in ("", str(step.worn)) for curve in curves.values() for step in curve.steps)
    axis = f"{rated.points_name} lost" if counts_down else rated.axis
    empty = "" if any(curve.span for curve in curves.values()) else "Nothing here wears out."
    return Figure(stat.label, axis, series, marker=0, unit=units.shown_unit(stat.unit), empty=empty)


def forecast_overlays(forecasts: dict[int, tuple[Rated, Forecast]], points_name: str, excuse: str) -> list[Figure]:
    """`excuse` is shown if there are none."""
    titles = "Wearer down", "Armor stops nothing", f"{points_name} left"
    if not forecasts:
        return [Figure(title, "", empty=excuse) for title in titles]
    named = [(rated.suit.name, forecast, place) for place, (rated, forecast) in forecasts.items()]
    count = named[0][1].count
    down = [chance_series(name, own.down, place, own.exact) for name, own, place in named]
    broken = [chance_series(name, own.broken, place, own.exact) for name, own, place in named]
    return [
        chance_figure(titles[0], down, count, count),
        chance_figure(titles[1], broken, count, count),
        band_figure(titles[2], [(f"{name}:", own.points, place) for name, own, place in named], count, count),
    ]
