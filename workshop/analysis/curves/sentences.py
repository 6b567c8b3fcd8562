"""The one sentence that says what the wear charts show."""

from collections.abc import Sequence
from math import ceil

from workshop.analysis.curves.attacks import NamedAttack, in_a_sentence
from workshop.analysis.curves.blows import MeanBlow, blows_against
from workshop.analysis.curves.curve import Compared, Curve
from workshop.base.dice import faces_of, mean
from workshop.base.numbers import counted, nearest, show
from workshop.model.items import Role
from workshop.rules.api.results import State
from workshop.rules.api.stats import Stat

_MOST_TOTALS = 200
_IN_FRONT = (Role.SHIELD, Role.WARD)


def plotted_stat(curve: Curve) -> Stat:
    """The protection that the first chart shows."""
    return curve.stats[0]


def figure_text(curve: Curve, value: float) -> str:
    """Words a value of the plotted stat, as in `AR 15` or `7 dice`."""
    stat, phrase = plotted_stat(curve), curve.present.system.plots[0].phrase
    return phrase(round(value)) if phrase else f"{stat.label} {stat.show(value)}"


def place_text(curve: Curve) -> str:
    """Returns text such as ` on the torso`, or nothing where the plotted stat is the whole suit's."""
    return f" on the {curve.present.probed_slot.replace('_', ' ')}" * plotted_stat(curve).per_slot


def rival(suits: Sequence[Compared], chosen: Compared) -> Compared | None:
    """The suit that the chosen one is measured against: the best of the others."""
    others = [suit for suit in suits if suit is not chosen]
    return max(
        others, key=lambda suit: (suit.curve.values[0][plotted_stat(suit.curve).key], suit.curve.span), default=None
    )


def stage_caption(curve: Curve, state: State) -> str:
    """Names the highest protection in a state, be it the armor's, a ward's or a hide's."""
    plotted, values = plotted_stat(curve), curve.new.reading(state)
    gear = [stat for stat in curve.stats_of(curve.new.system.plots[0]) if stat.needs]
    best = max((plotted, *gear), key=lambda stat: values[stat.key])
    return figure_text(curve, values[plotted.key]) if best is plotted else f"{best.label} {best.show(values[best.key])}"


def _new_blow(curve: Curve) -> MeanBlow:
    """Dice with very many totals count as their mean, since going through them all could take seconds."""
    attack = curve.new.probe
    if len(faces := faces_of(attack["damage"], curve.new.own_die)) > _MOST_TOTALS:
        attack = attack.updated({"damage": nearest(mean(faces))})
    return blows_against(curve).of(curve.new.state, attack)


def _lasting(curve: Curve, points: int, attack: NamedAttack | None) -> str:
    """Returns text such as `51 points, about 11 long-sword blows`, or with no attack only the points."""
    if not attack:
        return counted(points, "point")
    if (wear := _new_blow(curve).wear) <= 0:
        return f"{counted(points, 'point')}, and {attack.name} takes none of them"
    blows = points / wear
    return f"{counted(points, 'point')}, about {attack.blows(int(blows + 0.5) if blows > 2 else ceil(blows))}"


def _clause(suit: Compared, attack: NamedAttack | None = None) -> str:
    name, curve, _ = suit
    if curve.phases and (first := curve.phases[0]).role in _IN_FRONT:
        points = max(phase.end for phase in curve.phases if phase.track == first.track)
        return f"{name}'s {in_a_sentence(first.name)} lasts {_lasting(curve, points, attack)}"
    values, place = [values[plotted_stat(curve).key] for values in curve.values], place_text(curve) * bool(attack)
    drop = next((step.worn for step, value in zip(curve.steps, values, strict=True) if value != values[0]), None)
    if drop is not None:
        return f"{name} holds {figure_text(curve, values[0])}{place} for {_lasting(curve, drop, attack)}"
    if not curve.span and curve.new.gear[Role.NATURAL]:
        return f"{name}'s natural armor keeps {stage_caption(curve, curve.new.state)} for good"
    return (
        f"{name} keeps {figure_text(curve, values[0])}{place} for good" if values[0] else f"{name} has no armor{place}"
    )


def _harm_against(curve: Curve, other: Curve) -> str:
    """Says how much more or less harm the other suit lets through when both are new."""
    harm, others = _new_blow(curve).harm, _new_blow(other).harm
    if not harm or not others:
        return "" if harm == others else f", and lets {show(others, 1) if others else 'no'} harm a blow through"
    if others >= 2 * harm:
        return f", and lets {show(others / harm, 1)} times the harm through"
    change = round(100 * (others / harm - 1))
    return f", and lets {abs(change)}% {'more' if change > 0 else 'less'} harm through" * bool(change)


def _differences(curve: Curve, other: Curve) -> list[str]:
    """The slots on which two suits differ, if they are on one body and alike on the probed slot."""
    one, two = (
        {slot: [part.piece.item for part in stack] for slot, stack in each.new.stacks.items()}
        for each in (curve, other)
    )
    slots = [slot for slot in one if one[slot] != two[slot]] if curve.new.body == other.new.body else []
    return [] if curve.new.probed_slot in slots or _new_blow(curve).harm != _new_blow(other).harm else slots


def wear_sentence(suits: Sequence[Compared], chosen: Compared, attack: NamedAttack) -> str:
    """Says how long the chosen suit holds its protection, and either how its rival does or where it stands now."""
    curve, clause = chosen.curve, _clause(chosen, attack)
    if other := rival(suits, chosen):
        if plotted_stat(curve).per_slot and (slots := _differences(curve, other.curve)):
            return f"{clause}; {other.name} is the same there, and differs on the {curve.new.body.describe(slots)}."
        return f"{clause}; {_clause(other)}{_harm_against(curve, other.curve)}."
    key = plotted_stat(curve).key
    now = curve.present.reading(curve.present.state)[key]
    return f"{clause}, and is down to {figure_text(curve, now)} now." if now < curve.values[0][key] else f"{clause}."
