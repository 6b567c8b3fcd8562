"""What repairs cost under the Palladium rules, and how long they take."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from workshop.base import limits
from workshop.base.fields import Field, Form
from workshop.base.frozen import Figures
from workshop.base.numbers import Exact, show
from workshop.model.body import SHARES
from workshop.rules.api.results import Job, Price, Quote
from workshop.rules.layered.layer import Member

_POINTS_PER_BLOCK = {"leatherworker": 5, "smith": 10}
# By category, lightest first.
_USUAL_GOLD = (5, 8, 10)
_USUAL_DAYS = {"leatherworker": (1, 2, 2), "smith": (3, 5, 7)}
_WORKER = {"own_kit": "own kit", "magic": "magic"}

FIGURES = (
    Field(
        "trade",
        "Repaired by",
        "choice",
        choices=tuple(_POINTS_PER_BLOCK),
        group="Repair",
        help="Left out: a smith for metal, else a leatherworker.",
    ),
    Field("repair_cost", "Gold per point", "number", group="Repair", help="Left out: 5, 8 or 10, by category."),
    Field(
        "repair_days",
        "Days per block",
        "number",
        group="Repair",
        help="A block is 5 points for a leatherworker and 10 for a smith.",
    ),
    Field("magic", "Magic armor", "switch", default=False, group="Repair"),
    Field("mundane_repair", "A craftsman can mend its magic", "switch", default=False, group="Repair"),
)

OPTIONS = Form(
    Field(
        "means",
        "Repaired by",
        "choice",
        default="craftsman",
        choices=("craftsman", "rush_job", "own_kit", "magic"),
        help="Your own kit needs the repair skill. Magic is a spell, an item, an alchemist or a priest.",
    ),
    Field("rush_multiple", "Rush job costs ×", "number", default=2, low=1),
    Field("magic_price", "Magic: gold per point", "number", default=20, high=limits.COST),
)


class _Rates(NamedTuple):
    trade: str
    gold: Exact
    days: Exact


def _rates(member: Member, figures: Figures) -> _Rates:
    armor = member.piece.armor
    trade = figures["trade"] or ("smith" if armor.metal else "leatherworker")
    gold, days = figures["repair_cost"], figures["repair_days"]
    return _Rates(
        trade,
        _USUAL_GOLD[armor.rank] if gold is None else gold,
        _USUAL_DAYS[trade][armor.rank] if days is None else days,
    )


def job(key: str, member: Member, figures: Figures, options: Figures) -> Job:
    means = options["means"]
    barred = figures["magic"] and not figures["mundane_repair"] and means != "magic"
    trade = _WORKER.get(means) or _rates(member, figures).trade
    return Job(key, member.piece.title, member.lost, trade, "Only magic mends magic armor" if barred else "")


def _price(points: Exact, rates: _Rates, options: Figures) -> Price:
    days = ceil(Fraction(points, _POINTS_PER_BLOCK[rates.trade])) * rates.days
    return {
        "craftsman": Price(points * rates.gold, days),
        "rush_job": Price(points * rates.gold * options["rush_multiple"], ceil(Fraction(days, 2))),
        "own_kit": Price(0, days),
        "magic": Price(points * options["magic_price"], 0),
    }[options["means"]]


def quote(work: Mapping[str, tuple[Member, Figures, Exact]], options: Figures) -> Quote:
    """A trade's total pools the pieces that share its rates, so a part block is paid for only once."""
    jobs = {}
    pooled: dict[_Rates, Exact] = defaultdict(int)
    for key, (member, figures, points) in work.items():
        rates = _rates(member, figures)
        pooled[rates] += points
        price = _price(points, rates, options)
        new = SHARES[member.piece.slot] * figures["cost"]
        jobs[key] = price._replace(remark=f"New is cheaper: {show(new)} gold" if 0 < new < price.cost else "")
    trades: dict[str, Price] = {}
    for rates, points in pooled.items():
        trade = _WORKER.get(options["means"], rates.trade)
        so_far, price = trades.get(trade, Price(0, 0)), _price(points, rates, options)
        trades[trade] = Price(so_far.cost + price.cost, so_far.days + price.days)
    return Quote(jobs, trades)
