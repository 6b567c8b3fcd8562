"""One hit on one wearer, and the line that reports it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from workshop.base.frozen import Figures
from workshop.base.numbers import show
from workshop.model.wearer import MOST_HARM, Wearer
from workshop.play.hits import rolled
from workshop.rules.api.combat import Combat
from workshop.rules.api.results import Outcome
from workshop.rules.api.system import RuleSystem


class Strike(NamedTuple):
    """What came of a hit."""

    wearer: Wearer
    """The target afterwards."""
    hit: Figures
    """The hit with every die that was rolled."""
    harm: int
    stun: int
    line: str


def strike(rated: Combat, wearer: Wearer, hit: Figures, random: Random, *, replay: bool = False) -> Strike:
    """Rolls what a hit leaves out and applies it to the wearer, whose suit `rated` must be.

    A `replay` accepts stored rolls that a correction has made impossible.
    """
    if "at" in hit:
        rated.system.hit_form(wearer.body)["at"].read(hit["at"])
    hit = rolled(rated, rated.state, hit, random)
    if not replay:
        rated.check(rated.state, hit)
    outcome = rated.resolve(rated.state, hit)
    after = replace(
        wearer,
        suit=wearer.suit if outcome.state == rated.state else rated.apply_wear(outcome.state, hit.get("at")),
        harm=min(MOST_HARM, wearer.harm + outcome.harm),
        stun=min(MOST_HARM, wearer.stun + outcome.stun),
    )
    return Strike(after, hit, outcome.harm, outcome.stun, _line(rated, hit, outcome, wearer, after))


def life_text(system: RuleSystem, wearer: Wearer) -> str:
    """Says what a wearer has left, as in "12 of 40 HP"."""
    extra, extra_left, hit_points = system.health(wearer)
    if extra_left:
        return f"{extra_left} of {extra} {system.extra_life_label}"
    return f"{show(hit_points)} of {wearer.hit_points} HP"


def _line(rated: Combat, hit: Figures, outcome: Outcome, before: Wearer, after: Wearer) -> str:
    """Reports what happened, then what to call out with an exclamation mark, then the reason in brackets."""
    results, callouts, system = [], [], rated.system
    if outcome.state != rated.state:
        results = [
            f"{track.label} takes {old - new}: {new} of {track.full}"
            for track, old, new in zip(rated.tracks(), rated.state, outcome.state, strict=True)
            if track.main and new < old
        ]
        callouts = rated.events(rated.state, outcome.state)
    if outcome.harm:
        results.append(f"Wearer takes {outcome.harm}: {life_text(system, after)}")
    if outcome.stun:
        results.append(f"Wearer takes {outcome.stun} stun" + f": {after.stun} so far" * bool(before.stun))
    if system.is_down(after) and not system.is_down(before):
        callouts.append(f"{after.name} is down")
    reason, location = rated.explain_hit(rated.state, hit), hit.get("at", "").replace("_", " ")
    if not reason.startswith(location):
        reason = f"{location}: {reason}"
    sentences = [f"{text}." for text in results or ["No harm"]] + [f"{text}!" for text in callouts]
    return " ".join((*sentences, f"({reason})", *(f"{problem.text}." for problem in rated.left_out)))
