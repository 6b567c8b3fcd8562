"""The one sentence that says what the wear charts show."""

from collections.abc import Sequence
from math import ceil

from workshop.analysis.curves.attacks import NamedAttack
from workshop.analysis.curves.blows import blows_against
from workshop.analysis.curves.curve import Compared, Curve
from workshop.base.numbers import counted
from workshop.model.items import Role
from workshop.rules.api.results import State
from workshop.rules.api.stats import Stat

_ALWAYS_IN_FRONT = (Role.SHIELD, Role.WARD)


def chief_stat(curve: Curve) -> Stat:
    """The protection that the first chart shows."""
    return curve.stats[0]


def figure_text(curve: Curve, value: object) -> str:
    """Returns such as `AR 15` or `Dice 7`."""
    stat = chief_stat(curve)
    return f"{stat.label} {stat.show(value)}"


def rival(suits: Sequence[Compared], chosen: Compared) -> Compared | None:
    """The suit that the chosen one is measured against: the best of the others."""
    others = [suit for suit in suits if suit is not chosen]
    return max(
        others, key=lambda suit: (suit.curve.values[0][chief_stat(suit.curve).key], suit.curve.span), default=None
    )


def _lasting(curve: Curve, state: State, points: int, attack: NamedAttack, *, briefly: bool) -> str:
    """Returns such as `51 points, about 11 long-sword blows`."""
    wear = blows_against(curve).of(state, curve.new.probe).wear
    if wear <= 0:
        return f"{counted(points, 'point')}, which {attack.name} never takes off"
    count = max(1, round(points / wear)) if points / wear > 2 else ceil(points / wear)
    return f"{counted(points, 'point')}, about {counted(count, 'blow') if briefly else attack.blows(count)}"


def _clause(suit: Compared, attack: NamedAttack, *, briefly: bool = False) -> str:
    name, curve, _ = suit
    key = chief_stat(curve).key
    if curve.phases and (first := curve.phases[0]).role in _ALWAYS_IN_FRONT:
        points = max(phase.end for phase in curve.phases if phase.track == first.track)
        return f"{name}'s {first.name} lasts {_lasting(curve, first.state, points, attack, briefly=briefly)}"
    start = curve.values[0][key]
    drop = next(
        (step.worn for step, values in zip(curve.steps, curve.values, strict=True) if values[key] != start), None
    )
    if drop is not None:
        lasting = _lasting(curve, curve.new.state, drop, attack, briefly=briefly)
        return f"{name} holds {figure_text(curve, start)} for {lasting}"
    if not curve.span and (hide := curve.new.gear[Role.NATURAL]):
        return f"{name}'s {hide[0].name} never wears out"
    return f"{name} keeps {figure_text(curve, start)} for good" if start else f"{name} has no armor here"


def wear_sentence(suits: Sequence[Compared], chosen: Compared, attack: NamedAttack) -> str:
    """Says how long the chosen suit holds its protection, and either how its rival does or where it stands now."""
    curve, clause = chosen.curve, _clause(chosen, attack)
    if other := rival(suits, chosen):
        return f"{clause}; {_clause(other, attack, briefly=True)}."
    key = chief_stat(curve).key
    now = curve.present.reading(curve.present.state)[key]
    return f"{clause}, and is down to {figure_text(curve, now)} now." if now < curve.values[0][key] else f"{clause}."
