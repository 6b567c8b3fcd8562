"""A fight's forecast in words."""

from typing import NamedTuple

from workshop.analysis.fights.melee import MOST_ROUNDS
from workshop.analysis.fights.outlook import FightForecast
from workshop.analysis.fights.runs import Runs
from workshop.analysis.forecast.outlook import band_of
from workshop.base.numbers import chance_text, counted, show
from workshop.base.units import amount

FAIR = (0.35, 0.65)
"""The chances to win between which a fight is fair."""


class Verdict(NamedTuple):
    """How hard a fight is, in one word."""

    word: str
    better: int
    """1 if the party is favored, -1 if its foes are, and otherwise 0."""


_VERDICTS = (
    (FAIR[1], Verdict("Favorable", 1)),
    (FAIR[0], Verdict("Fair", 0)),
    (0.1, Verdict("Dangerous", -1)),
    (0, Verdict("Deadly", -1)),
)
_EASY, _STALEMATE = Verdict("Easy", 1), Verdict("Stalemate", 0)
_NOTABLE, _LIKELY = 0.005, 0.05


def _draws(runs: Runs) -> float:
    return max(0.0, 1 - runs.wins[-1] - runs.losses)


def verdict(runs: Runs) -> Verdict:
    """Rates a fight by the chance to win it, a draw counting half."""
    if _draws(runs) > 0.5:
        return _STALEMATE
    if runs.wins[-1] >= 0.95 and sum(fate.down for fate in runs.party) < len(runs.party) / 4:
        return _EASY
    return next(found for least, found in _VERDICTS if runs.wins[-1] + _draws(runs) / 2 >= least)


def uncertain(chance: float) -> float:
    """Keeps a simulated chance off 0 and 1: what happened in every run, or in none, is still not certain."""
    return min(1 - 1e-9, max(1e-9, chance))


def estimate(chance: float) -> str:
    """Formats a simulated chance, which never reads as 0% or 100%."""
    return chance_text(uncertain(chance))


def margin_text(runs: Runs) -> str:
    """Formats the margin of the chance to win, as in " (±1%)". Beside "<1%" or ">99%", a small one says nothing."""
    if runs.margin < 0.01 and not estimate(runs.wins[-1])[0].isdecimal():
        return ""
    return f" (±{show(100 * runs.margin, 0 if runs.margin > 0.0095 else 1)}%)"


def chance_sentence(runs: Runs) -> str:
    """Tells the chance to win, and that of a draw if it is notable."""
    fights = len(runs.wins)
    goal = "win" if fights == 1 else "win both fights" if fights == 2 else f"win all {fights} fights"
    draw = f" No end within {MOST_ROUNDS} rounds: {estimate(_draws(runs))}." if _draws(runs) >= _NOTABLE else ""
    return f"{estimate(runs.wins[-1])} chance to {goal}{margin_text(runs)}.{draw}"


def course_sentence(runs: Runs) -> str:
    """Tells how long it takes, and who is likely to go down."""
    low, median, high = band_of(runs.rounds).tolist()
    rounds = counted(median, "round") if low == high else f"About {counted(median, 'round')} ({low}–{high})"
    fallen, first = sum(fate.down for fate in runs.party), max(runs.party, key=lambda fate: fate.down)
    if fallen < _LIKELY:
        return f"{rounds}. Hardly anybody in the party goes down."
    if len(runs.party) == 1:
        return f"{rounds}. Chance that {first.wearer.name} goes down: {estimate(first.down)}."
    if fallen > len(runs.party) - 0.05:
        return f"{rounds}. Nearly always, the whole party goes down."
    most_often = f"most often {first.wearer.name} ({estimate(first.down)})"
    return f"{rounds}. On average {show(fallen, 1)} of {len(runs.party)} go down, {most_often}."


def bill_sentence(forecast: FightForecast, money: str) -> str:
    """Tells the median bill, and its range 4 times in 5."""
    costs, days = (band_of(values).tolist() for values in forecast.bills)
    if not costs[2] and not days[2]:
        return "Repairs are unlikely." if any(values.any() for values in forecast.bills) else "No repair bill."
    digits = 0 if costs[2] >= 10 else 1
    if not costs[1] and not days[1]:
        return f"Usually no repairs; rarely over {amount(costs[2], money, digits)}."
    price = "about " * (costs[0] < costs[2]) + amount(costs[1], money, digits) + _range(costs, digits)
    return f"Repairs: {price} and {counted(days[1], 'day')}{_range(days)}." if days[2] else f"Repairs: {price}."


def _range(band: list[float], digits: int = 1) -> str:
    return f" ({show(band[0], digits)}–{show(band[2], digits)})" if band[0] < band[2] else ""


def wear_sentences(forecast: FightForecast) -> list[str]:
    """Names the party's armor that is at all likely to fall to ½ or ⅓."""
    sentences = []
    for wearer, label, half, third in forecast.risks:
        chances = [(mark, estimate(chance)) for mark, chance in (("½", half), ("⅓", third)) if chance >= _LIKELY]
        clauses = [
            f"{chance} {'to' if index else 'chance to fall to'} {mark}" for index, (mark, chance) in enumerate(chances)
        ]
        sentences += [f"{wearer.name}'s {label}: {', '.join(clauses)}."] if clauses else []
    return sentences
