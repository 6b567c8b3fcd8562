"""Several suits side by side: a row for each figure, with its best marked."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, inf, log10
from typing import NamedTuple

from workshop.analysis.charts import Chart
from workshop.analysis.curves.curve import Compared
from workshop.analysis.curves.timeline import band_chart, band_series, chance_chart, chance_series
from workshop.analysis.forecast.outlook import EventOdds, Forecast
from workshop.base import units
from workshop.base.numbers import Number, chance_text, counted, show
from workshop.model.wearer import Wearer
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import Stat

NOTHING = "–"
_SAME_TO_DIGITS = 9


class ComparedRow(NamedTuple):
    """One figure, as text for each suit."""

    label: str
    texts: list[str]
    best: list[bool]
    """No suit is marked where all are equal."""
    help: str = ""


def stat_rows(suits: Sequence[RatedSuit], wearers: Sequence[Wearer]) -> list[ComparedRow]:
    """Returns the rows of suits that one system has rated, with their present wear. Each has its wearer."""
    system = suits[0].system
    overall = [rated.overall(rated.state) for rated in suits]
    whole = [figures | rated.stats(rated.state) for figures, rated in zip(overall, suits, strict=True)]
    rows = [
        _row(
            stat.label,
            [stat.show(figures[stat.key]) for figures in whole],
            [figures[stat.key] * stat.better for figures in overall],
            " ".join(["The mean of the slots, by body share."] * stat.per_slot + system.rulings_about(stat.key)),
        )
        for stat in map(_unit_in_label, system.stats)
        if stat.key in overall[0] and (stat.better or not stat.per_slot)
        if not stat.needs or any(rated.gear[stat.needs] for rated in suits)
    ]
    protection = system.main_stat
    for key, name in (("weight", units.shown_unit(units.POUNDS)), ("cost", "coin")):
        if key in system.stat and protection.key in overall[0]:
            rows.append(_ratio_row(protection, system.stat[key], name, overall))
    hit_points = [str(max(0, system.life_left(wearer))) for wearer in wearers]
    return [*rows, ComparedRow("Hit points left", hit_points, [False] * len(suits), "The forecast starts from these.")]


def _unit_in_label(stat: Stat) -> Stat:
    """Moves a long unit, which would crowd the columns, into the label."""
    return replace(stat, label=f"{stat.label} ({stat.unit})", unit="") if len(stat.unit) > 2 else stat


def _ratio_row(protection: Stat, burden: Stat, name: str, overall: list[dict[str, Number]]) -> ComparedRow:
    ratios = [
        figures[protection.key] / units.shown_value(figures[burden.key], burden.unit) if figures[burden.key] else None
        for figures in overall
    ]
    texts = [NOTHING if ratio is None else _significant(ratio) for ratio in ratios]
    meaning = f"{protection.label} divided by the {burden.label.lower()} in {units.shown_unit(burden.unit)}."
    return _row(f"{protection.label} per {name}", texts, ratios, meaning)


def _significant(value: Number) -> str:
    return show(value, max(1, 2 - floor(log10(value)))) if value > 0 else show(value)


def forecast_rows(forecasts: Sequence[Forecast | None], count: int) -> list[ComparedRow]:
    """None stands for a suit that has no forecast."""
    downs = [forecast.down if forecast else None for forecast in forecasts]
    texts = [chance_text(forecast.down.shown(forecast.exact)[-1]) if forecast else NOTHING for forecast in forecasts]
    # A fraction of a percent earns no mark.
    scores = [-round(float(down.chances[-1]), 2) if down else None for down in downs]
    return [
        _median_row("Attacks until down", downs, count),
        _median_row("Attacks until useless", [forecast.broken if forecast else None for forecast in forecasts], count),
        _row(f"Down within {counted(count, 'attack')}", texts, scores),
    ]


def _median_row(label: str, events: list[EventOdds | None], count: int) -> ComparedRow:
    texts: list[str] = []
    scores: list[Number | None] = []
    for event in events:
        if event is None:
            text, score = NOTHING, None
        elif (median := event.attacks_until(0.5)) is None:
            text, score = "never" if event.never else f"over {count}", inf
        else:
            text, score = str(median), median
        texts.append(text)
        scores.append(score)
    return _row(label, texts, scores, "The median: half the time it comes sooner.")


def _row(label: str, texts: list[str], scores: Sequence[Number | None], meaning: str = "") -> ComparedRow:
    """The highest score is best."""
    rounded = [None if score is None else round(float(score), _SAME_TO_DIGITS) for score in scores]
    known = {score for score in rounded if score is not None}
    return ComparedRow(label, texts, [len(known) > 1 and score == max(known) for score in rounded], meaning)


def odds_charts(forecasts: Sequence[tuple[Compared, Forecast]], points_name: str, excuse: str) -> list[Chart]:
    """Returns the suits' forecasts drawn over each other. `excuse` is shown if there are none."""
    titles = "Wearer down", "Armor stops nothing", f"{points_name} left"
    if not forecasts:
        return [Chart(title, empty=excuse) for title in titles]
    count = forecasts[0][1].count
    down = [chance_series(suit.name, odds.down, suit.style, exact=odds.exact) for suit, odds in forecasts]
    broken = [chance_series(suit.name, odds.broken, suit.style, exact=odds.exact) for suit, odds in forecasts]
    points = [band_series(suit.name, odds.points, suit.style) for suit, odds in forecasts]
    return [
        chance_chart(titles[0], down, count),
        chance_chart(titles[1], broken, count),
        band_chart(titles[2], points, count),
    ]


def odds_sentence(forecasts: Sequence[tuple[Compared, Forecast]], attack: str) -> str:
    """Says who stands longest, and for how long."""
    suit, odds = max(forecasts, key=lambda pair: pair[1].lasts)
    median = odds.down.attacks_until(0.5)
    length = f"over {odds.count} attacks" if median is None else f"about {counted(median, 'attack')}"
    return f"Against {attack}, {suit.name} stands {'longest:' if len(forecasts) > 1 else 'for'} {length}."
