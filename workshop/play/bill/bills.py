"""What repairs cost and how long they take, line by line and in all."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact, Number, counted
from workshop.model.campaign import Campaign
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop.play.lots import coins
from workshop.play.trade import money, shares
from workshop.rules import rate, system_of
from workshop.rules.api.results import Job, Price, Quote

TAILOR = "tailor"
"""Both the trade and the key of the job that fits a wearer's found armor."""
_TAILORING_DAYS = 1

Work = Mapping[Id, Mapping[str, Exact]]
"""The points to mend, by wearer and then by the key of the job."""


class BillLine(NamedTuple):
    """A job's share of its wearer's bill. A trade's lines add up to that trade's total."""

    cost: int
    days: Number


@dataclass(frozen=True)
class WearerBill:
    """One wearer's part of a bill. `points` holds the points to mend, by the key of the job."""

    wearer: Wearer
    jobs: Mapping[str, Job]
    points: Mapping[str, Exact]
    quote_for: Callable[[Mapping[str, Exact]], Quote]

    @cached_property
    def quote(self) -> Quote:
        return self.quote_for(repairs_in(self.points))

    @property
    def coins(self) -> int:
        return coins(self.quote.cost)

    @property
    def days(self) -> Number:
        return self.quote.days + _TAILORING_DAYS * (TAILOR in self.points)

    @cached_property
    def lines(self) -> dict[str, BillLine]:
        """A craftsman works on all of a wearer's pieces in one go, so each takes a share of the days."""
        prices = self.quote.jobs
        costs = dict(zip(prices, shares(self.coins, [price.cost for price in prices.values()]), strict=True))
        lines = {TAILOR: BillLine(0, _TAILORING_DAYS)} if TAILOR in self.points else {}
        for trade, total in self.quote.trades.items():
            keys = [key for key in prices if self.jobs[key].trade == trade]
            tenths = shares(coins(10 * total.days), self._day_weights(keys))
            lines |= {key: BillLine(costs[key], Fraction(part, 10)) for key, part in zip(keys, tenths, strict=True)}
        return lines

    def _day_weights(self, keys: list[str]) -> list[Number]:
        """Pieces of one type share the days that they would take together, by their points."""
        by_type: dict[tuple[str, ...], dict[str, Exact]] = {}
        for key in keys:
            names = tuple(self.wearer.owned[piece].name for piece in self.jobs[key].pieces)
            by_type.setdefault(names, {})[key] = self.points[key]
        weights: dict[str, Number] = {}
        for points in by_type.values():
            days, total = self.quote_for(points).days if len(by_type) > 1 else 1, sum(points.values()) or 1
            weights |= {key: days * Fraction(amount, total) for key, amount in points.items()}
        return [weights[key] for key in keys]


@dataclass(frozen=True)
class Bill:
    """Each trade has one craftsman, who takes the wearers in turn. The trades work side by side."""

    campaign: Campaign
    wearers: tuple[WearerBill, ...]

    @property
    def cost(self) -> Number:
        """Before rounding to whole coins."""
        return sum(bill.quote.cost for bill in self.wearers)

    @property
    def coins(self) -> int:
        return sum(bill.coins for bill in self.wearers)

    @cached_property
    def trades(self) -> dict[str, Price]:
        """Each trade's total, in whole coins."""
        totals: dict[str, Price] = {}
        for bill in self.wearers:
            for trade, price in bill.quote.trades.items():
                cost = sum(line.cost for key, line in bill.lines.items() if bill.jobs[key].trade == trade)
                so_far = totals.get(trade, Price(0, 0))
                totals[trade] = Price(so_far.cost + cost, so_far.days + price.days)
        return totals

    @property
    def tailoring_days(self) -> int:
        return _TAILORING_DAYS * any(TAILOR in bill.points for bill in self.wearers)

    @property
    def days(self) -> Number:
        return max((price.days for price in self.trades.values()), default=0) + self.tailoring_days

    def price_text(self, cost: Number, days: Number) -> str:
        return money(self.campaign, cost) + f", {counted(days, 'day')}" * bool(days)

    def explain_days(self) -> str:
        """Says how the lines' days come to the total, or returns "" where the rules name no times."""
        busy = {trade: price.days for trade, price in self.trades.items() if price.days}
        sentences = ["Each line shows its share of its trade's days."] if busy else []
        if len(busy) > 1:
            slowest = max(busy, key=busy.__getitem__)
            sentences.append(f"The trades work side by side, so the {slowest}'s {counted(busy[slowest], 'day')} count.")
        if self.tailoring_days:
            sentences.append(f"Tailoring adds {counted(self.tailoring_days, 'day')} in all.")
        return " ".join(sentences)


class Estimate:
    """All that could be done for some wearers' equipped pieces. `options` are the system's `repair_options`."""

    def __init__(self, campaign: Campaign, wearers: Iterable[Wearer], options: Figures = EMPTY) -> None:
        self.campaign = campaign
        self.options = system_of(campaign).repair_options.fill(options)
        needy = (wearer for wearer in wearers if any(piece.wear or piece.ill_fitting for piece in wearer.suit.pieces))
        self.rated = {wearer.id: rate(campaign, wearer) for wearer in needy}
        self.jobs = {wearer_id: jobs for wearer_id in self.rated if (jobs := self._jobs(wearer_id))}
        """By wearer and then by key. A wearer with nothing to be done is left out."""

    def _jobs(self, wearer_id: Id) -> dict[str, Job]:
        rated = self.rated[wearer_id]
        jobs = rated.jobs(self.options)
        if loose := tuple(piece.id for piece in rated.suit.pieces if piece.ill_fitting):
            jobs = [*jobs, Job(TAILOR, f"Tailor {counted(len(loose), 'ill-fitting piece')}", 0, TAILOR, pieces=loose)]
        return {job.key: job for job in jobs}

    def everything(self) -> Work:
        """Returns the work that mends and tailors all that can be."""
        return {wearer_id: self.everything_for(wearer_id) for wearer_id in self.jobs}

    def wearer_bill(self, wearer_id: Id, points: Mapping[str, Exact]) -> WearerBill:
        quote = partial(self.rated[wearer_id].quote, options=self.options)
        return WearerBill(self.campaign.by_id[wearer_id], self.jobs[wearer_id], points, quote)

    def bill(self, work: Work) -> Bill:
        return Bill(self.campaign, tuple(self.wearer_bill(wearer, points) for wearer, points in work.items() if points))

    def left_out(self) -> list[str]:
        """Returns a sentence for each damaged piece that cannot be mended by the chosen means."""
        jobs = ((self.campaign.by_id[wearer], job) for wearer, by_key in self.jobs.items() for job in by_key.values())
        return [f"{wearer.name}'s {job.label} is left out. {job.refusal}." for wearer, job in jobs if job.refusal]

    def cheaper_new(self, wearer_id: Id) -> list[Id]:
        """Returns the pieces that cost less new than mended in full, or are wrecked beyond mending.

        A piece with a name of its own is never one.
        """
        owned, jobs = self.campaign.by_id[wearer_id].owned, self.jobs[wearer_id]
        repair: dict[Id, Number] = {}
        for key, price in self.wearer_bill(wearer_id, self.everything_for(wearer_id)).quote.jobs.items():
            if len(pieces := jobs[key].pieces) == 1:
                repair[pieces[0]] = repair.get(pieces[0], 0) + price.cost
        rated = self.rated[wearer_id]
        cheaper = [key for key, cost in repair.items() if coins(rated.piece_cost(owned[key])) < coins(cost)]
        refused = (key for job in jobs.values() if job.refusal for key in job.pieces)
        found = (owned[key] for key in (*cheaper, *(key for key in refused if not rated.part_left(owned[key]))))
        return [piece.id for piece in found if not (piece.own_name or piece.item.innate) and rated.piece_cost(piece)]

    def everything_for(self, wearer_id: Id) -> dict[str, Exact]:
        return {key: job.points for key, job in self.jobs[wearer_id].items() if not job.refusal}


def repairs_in(points: Mapping[str, Exact]) -> dict[str, Exact]:
    """Leaves out the tailoring, which the rule systems know nothing of."""
    return {key: amount for key, amount in points.items() if key != TAILOR}
