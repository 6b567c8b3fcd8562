"""One hit on one suit, and the line that tells of it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from workshop.base.frozen import Figures
from workshop.base.numbers import show
from workshop.model.suit import WEARER, Suit
from workshop.play.hits import rolled
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import Outcome


class Strike(NamedTuple):
    suit: Suit
    """Afterwards."""
    hit: Figures
    """With every die."""
    harm: int
    stun: int
    line: str


def strike(rated: Rated, hit: Figures, random: Random, *, replay: bool = False) -> Strike:
    """A replay accepts stored rolls that an earlier correction has made impossible."""
    hit = rolled(rated, rated.state, hit, random)
    if not replay:
        rated.check(rated.state, hit)
    outcome = rated.resolve(rated.state, hit)
    suit = rated.book(outcome.state, hit.get("at"))
    most = int(WEARER["harm"].high)
    suit = replace(suit, harm=min(most, suit.harm + outcome.harm), stun=min(most, suit.stun + outcome.stun))
    return Strike(suit, hit, outcome.harm, outcome.stun, _line(rated, hit, outcome, suit))


def _line(rated: Rated, hit: Figures, outcome: Outcome, after: Suit) -> str:
    """What happened; what to call out, after an exclamation; and why, in brackets."""
    results, events = [], []
    if outcome.state != rated.state:
        results = [
            f"{track.label} takes {old - new}: {new} of {track.full}"
            for track, old, new in zip(rated.tracks(), rated.state, outcome.state, strict=True)
            if track.main and new < old
        ]
        events = rated.events(rated.state, outcome.state)
    if outcome.harm:
        results.append(f"Wearer takes {outcome.harm}: {show(after.hit_points - after.harm)} of {after.hit_points} HP")
    if outcome.stun:
        results.append(f"{outcome.stun} stun, {after.stun} in all")
    if after.down and not rated.suit.down:
        events.append(f"{after.name} is down")
    sentences = [f"{text}." for text in results or ["No harm"]] + [f"{text}!" for text in events]
    left_out = (f"{problem.text}." for problem in rated.left_out)
    return " ".join((*sentences, f"({rated.why(rated.state, hit)})", *left_out))
