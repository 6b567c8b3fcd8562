"""A forecast in plain sentences."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from workshop.analysis.forecast.outlook import BAND, ROUNDING, EventOdds, Forecast, Threshold
from workshop.base.numbers import chance_text, counted, show
from workshop.model.body import slot_label
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import Track


class Finding(NamedTuple):
    """One event of a forecast, in words."""

    name: str
    """The event in a few words, for a legend or a column."""
    sentence: str
    event: EventOdds
    minor: bool = False
    """One of many steps down a side track: worth telling only if it is likely."""


class _Wording(NamedTuple):
    name: str
    happens: str
    never: str


def findings(rated: RatedSuit, forecast: Forecast) -> list[Finding]:
    """Returns a finding for the wearer, one for the armor as a whole, and one for each threshold, soonest first."""
    down = _Wording("Wearer down", "The wearer is down", "The wearer is never harmed by this attack")
    broken = _Wording(
        "Armor stops nothing",
        "The armor stops nothing of this attack",
        "The armor never becomes useless against this attack",
    )
    tracks = rated.tracks()
    soonest = sorted(forecast.thresholds.items(), key=lambda entry: -round(float(entry[1].chances.sum()), 9))
    return [
        _finding(down, forecast.down, forecast),
        _finding(broken, forecast.broken, forecast),
        *(
            _finding(_wording(rated, tracks[mark.track], mark), event, forecast, _is_minor(tracks[mark.track], mark))
            for mark, event in soonest
        ),
    ]


def summary(rated: RatedSuit, forecast: Forecast) -> list[Finding | str]:
    """Returns the findings worth reading. The thresholds that are out of reach share one sentence."""
    down, broken, *marks = findings(rated, forecast)
    if forecast.never_wears:
        return [down, broken, *([_never_wears(rated)] if marks else [])]
    marks = [mark for mark in marks if not mark.minor or mark.event.attacks_until(0.5)]
    lines: list[Finding | str] = [down, broken, *(mark for mark in marks if mark.event.chances.any())]
    never = [mark for mark in marks if mark.event.never]
    later = [mark for mark in marks if not mark.event.never and not mark.event.chances.any()]
    for group, lead in ((later, f"Not {_horizon(forecast)}"), (never, "Never, against this attack")):
        lines += [f"{lead}: {'; '.join(mark.name for mark in group)}."] if len(group) > 1 else group
    return lines


def method(forecast: Forecast) -> str:
    """Says whether the odds are exact, or else how many runs they come from."""
    if forecast.exact:
        return "Exact odds."
    return f"Simulated in {forecast.runs:,} runs: each chance is within {_margin(forecast)}, 19 times in 20."


def brief_method(forecast: Forecast) -> str:
    """Says the same as `method`, in two or three words."""
    return "Exact odds" if forecast.exact else f"Simulated, {_margin(forecast)}"


def _margin(forecast: Forecast) -> str:
    return f"±{show(100 * forecast.margin, 1)}%"


def band_text(band: Iterable[int]) -> str:
    """Formats a median with its range, as in "12 (8–15)"."""
    low, median, high = band
    return str(median) if low == high else f"{median} ({low}–{high})"


def _never_wears(rated: RatedSuit) -> str:
    return "This attack never wears the armor." + (f" {hint}" if (hint := rated.wear_hint()) else "")


def _is_minor(track: Track, threshold: Threshold) -> bool:
    return not track.main and not track.marks and threshold.left not in (track.full - 1, track.full // 2, 0)


def _wording(rated: RatedSuit, track: Track, threshold: Threshold) -> _Wording:
    label, left = track.label, threshold.left
    if not track.main:
        return _Wording(f"{label} at {left}", f"{label} drop to {left}", f"{label} never drop to {left}")
    if not left:
        fate = dict(track.marks).get(0, "used up")
        return _Wording(f"{label} {fate}", f"{label} is {fate}", f"{label} is never {fate}")
    subject, value = _figure_lost(rated, threshold) or (label, f"{left} of {track.full}")
    return _Wording(f"{subject} at {value}", f"{subject} drops to {value}", f"{subject} never drops to {value}")


def _figure_lost(rated: RatedSuit, threshold: Threshold) -> tuple[str, str] | None:
    """Returns the main stat and what it becomes, if it falls where the wear curve passes the threshold."""
    stat, steps = rated.system.main_stat, rated.steps()
    for before, step in pairwise(steps):
        if step.state[threshold.track] == threshold.left < before.state[threshold.track]:
            old, new = (stat.show(rated.reading(each.state)[stat.key]) for each in (before, step))
            where = f"{slot_label(rated.probed_slot)} " if stat.per_slot else ""
            return (where + stat.label, new) if new != old else None
    return None


def _horizon(forecast: Forecast) -> str:
    return f"within {counted(forecast.count, 'attack')}" + ("" if forecast.exact else " in any run")


def _finding(wording: _Wording, event: EventOdds, forecast: Forecast, minor: bool = False) -> Finding:
    return Finding(wording.name, f"{_clause(wording, event, forecast)}.", event, minor)


def _clause(wording: _Wording, event: EventOdds, forecast: Forecast) -> str:
    early, median, late = map(event.attacks_until, BAND)
    if event.never:
        return wording.never
    if late == 0:
        return f"{wording.happens} from the start"
    if not event.chances.any():
        return f"{wording.name}: not {_horizon(forecast)}"
    if median is None:
        chance = chance_text(event.chances[-1]).replace("<", "less than ")
        return f"{wording.happens} within {counted(forecast.count, 'attack')}: {chance} chance"
    if early == late:
        surely = "" if event.chances[median] - event.chances[median - 1] > 1 - ROUNDING else ", at least 4 times in 5"
        return f"{wording.happens} after {counted(median, 'attack')}{surely}"
    about = f"{wording.happens} after about {counted(median, 'attack')}"
    if late is None:
        return f"{about}; {chance_text(event.chances[-1])} chance within {forecast.count}"
    return f"{about}; 4 times in 5, between {early} and {late}"
