"""Many combatants from one suit, each worn in its own way."""

from dataclasses import replace
from random import Random

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.fields import Field, Form, read_name
from workshop.base.frozen import Figures
from workshop.model.campaign import Campaign, free_name
from workshop.model.suit import Suit
from workshop.rules.api.rated import Rated


def _check(options: Figures) -> None:
    read_name(options["name"])
    if options["worst"] > options["best"]:
        raise UserError(f"the worst condition, {options['worst']}%, is above the best, {options['best']}%")


OPTIONS = Form(
    Field("name", "Name", "text", default="Bandit", high=limits.NAME - 8),
    Field("count", "How many", default=12, low=1, high=limits.SQUAD),
    Field("worst", "Worst condition, %", default=50, high=100),
    Field("best", "Best condition, %", default=90, high=100),
    Field("encounter", "Encounter", "text", default="", high=limits.NAME),
    Field("seed", "Seed", default=1, high=10**9, help="The same seed gives the same squad."),
    check=_check,
)


def squad(campaign: Campaign, model: Suit, options: Figures) -> list[Suit]:
    options = OPTIONS.fill(OPTIONS.read(options))
    random = Random(options["seed"])
    fresh = replace(model.as_new(campaign.rules), harm=0, stun=0, log=(), encounter=options["encounter"].strip())
    rated = campaign.rate(fresh)
    fulls = {index: track.full for index, track in enumerate(rated.tracks()) if track.main}
    taken = set(campaign.positions)
    members = []
    for number in range(1, options["count"] + 1):
        name = free_name(f"{read_name(options['name'])} {number}", taken)
        taken.add(name)
        members.append(replace(_worn(rated, fulls, options["worst"], options["best"], random), name=name))
    return members


def _worn(rated: Rated, fulls: dict[int, int], worst: int, best: int, random: Random) -> Suit:
    state = list(rated.state)
    for index, full in fulls.items():
        lowest, highest = -(-full * worst // 100), full * best // 100
        state[index] = random.randint(min(lowest, highest), highest) if highest else lowest
    return rated.book(tuple(state))
