"""The same fight on the same dice, with one thing changed."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workshop.analysis.fights.combatants import Combatants
from workshop.analysis.fights.runs import Plan, Runs, play
from workshop.analysis.forecast.arrays import Pauses
from workshop.base import limits
from workshop.model.items import Role
from workshop.model.wearer import Wearer

WHAT_IF_RUNS = 2_000
_MOST_OF_A_KIND = 60
_HOPELESS = 0.02
EQUIPPED = "As equipped"


class Headcount(NamedTuple):
    """The chance to win with that many foes of one kind."""

    foes: int
    wins: float


def most_of_a_kind(plan: Plan, present: int) -> int:
    """Returns how far the number of one kind of foe may be raised."""
    others = len(plan.party.wearers) + len(plan.encounters[0].wearers) - present
    return max(present, min(limits.COMBATANTS - others, max(_MOST_OF_A_KIND, 2 * present)))


def headcounts(
    combatants: Combatants, plan: Plan, pool: Sequence[Wearer], present: int
) -> Generator[list[Headcount] | None, None, list[Headcount]]:
    """Fights the first 1, 2, 3… of `pool` in place of its first `present`, until that is hopeless.

    It yields the curve each time that this grows. Large numbers are tried in larger steps.
    """
    foes, varied = plan.encounters[0], {wearer.id for wearer in pool}
    others = [wearer for wearer in foes.wearers if wearer.id not in varied]
    yield from combatants.add([*plan.party.wearers, *others, *pool])
    curve: list[Headcount] = []
    number = 1
    while number <= len(pool):
        changed = plan._replace(encounters=[foes._replace(wearers=[*others, *pool[:number]])])
        runs = yield from play(combatants, changed, WHAT_IF_RUNS)
        curve = [*curve, Headcount(number, runs.wins[-1])]
        yield curve
        if number >= present + 2 and runs.wins[-1] < _HOPELESS:
            break
        number += max(1, number // 6, present // 12)
    return curve


def outfits_of(hero: Wearer, rules: str) -> dict[str, Wearer]:
    """Returns the hero as equipped, in each saved outfit, repaired and without armor, where these differ."""
    suit = hero.suit
    suits = {f"“{outfit.name}”": hero.outfit_suit(outfit) for outfit in hero.outfits}
    suits |= {"Repaired": suit.as_new(rules), "No shield": suit.without(suit.by_role[Role.SHIELD])}
    suits["No armor"] = suit.without(suit.by_role[Role.ARMOR])
    return {EQUIPPED: hero} | {name: replace(hero, suit=other) for name, other in suits.items() if other != suit}


def with_outfits(combatants: Combatants, plan: Plan, outfits: dict[str, Wearer]) -> Pauses[dict[str, Runs]]:
    """Plays the plan once for each of these values of one hero."""
    yield from combatants.add([*plan.party.wearers, *plan.encounters[0].wearers, *outfits.values()])
    found = {}
    for name, hero in outfits.items():
        party = [hero if wearer.id == hero.id else wearer for wearer in plan.party.wearers]
        found[name] = yield from play(combatants, plan._replace(party=plan.party._replace(wearers=party)), WHAT_IF_RUNS)
    return found
