"""What repairs cost under the Palladium rules, and how long they take."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact, show
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.repair import LEATHERWORKER, SMITH, usual_trade
from workshop.rules.api.results import Job, Price, Quote
from workshop.rules.palladium.combat import PalladiumCombat
from workshop.rules.palladium.figures import Armor, Means, Repairable, RepairOptions, Shield

_POINTS_PER_BLOCK = {LEATHERWORKER: 5, SMITH: 10}
# These two are by category, lightest first.
_USUAL_GOLD = (5, 8, 10)
_USUAL_DAYS = {LEATHERWORKER: (1, 2, 2), SMITH: (3, 5, 7)}
_WORKER = {Means.OWN_KIT: "own kit", Means.MAGIC: "magic"}
_SHIELD_JOB = "shield"


class _Rates(NamedTuple):
    trade: str
    gold_per_point: Exact
    days_per_block: Exact


class PalladiumSuit(PalladiumCombat):
    """A suit under the Palladium rules."""

    def _repairable(self, piece: Piece) -> Repairable:
        return (Shield if piece.role is Role.SHIELD else Armor).of(self.block(piece))

    def _rates(self, piece: Piece) -> _Rates:
        figures, rank = self._repairable(piece), piece.armor.rank
        trade = figures.trade or usual_trade(piece)
        gold = _USUAL_GOLD[rank] if figures.repair_cost is None else figures.repair_cost
        return _Rates(trade, gold, _USUAL_DAYS[trade][rank] if figures.repair_days is None else figures.repair_days)

    def _piece_of(self, job: Job) -> Piece:
        return next(piece for piece in self.suit.pieces if piece.id == job.pieces[0])

    def jobs(self, options: Figures = EMPTY) -> list[Job]:
        means, jobs = RepairOptions.of(options).means, super().jobs(options)
        if self.shield and (lost := self.shield.full - self.state[self.shield.position]):
            _, piece, full, _ = self.shield
            jobs.append(Job(_SHIELD_JOB, piece.name, lost, "", "", (piece.id,), self.piece_cost(piece), full))
        for index, job in enumerate(jobs):
            piece = self._piece_of(job)
            figures = self._repairable(piece)
            barred = figures.is_magic and not figures.mundane_repair and means != Means.MAGIC
            trade = _WORKER.get(means) or self._rates(piece).trade
            jobs[index] = job._replace(trade=trade, refusal="Only magic mends magic armor" * barred)
        return jobs

    def mend(self, points: Mapping[str, Exact]) -> Suit:
        state = list(self.state)
        if self.shield:
            state[self.shield.position] += int(points.get(_SHIELD_JOB, 0))
        return self.with_gear_wear(super().mend(points), tuple(state))

    def quote(self, points: Mapping[str, Exact], options: Figures = EMPTY) -> Quote:
        """A trade's total pools the pieces that share their rates, so that a part block is waited for only once."""
        chosen, quote = RepairOptions.of(options), Quote({}, {})
        pooled: dict[tuple[str, _Rates], Exact] = defaultdict(int)
        for job in self.jobs(options):
            if job.key in points:
                rates = self._rates(self._piece_of(job))
                pooled[job.trade, rates] += points[job.key]
                price = _price(points[job.key], rates, chosen)
                remark = f"New is cheaper: {show(job.new_price)} gold" * (0 < job.new_price < price.cost)
                quote.jobs[job.key] = price._replace(remark=remark)
        for (trade, rates), amount in pooled.items():
            so_far, price = quote.trades.get(trade, Price(0, 0)), _price(amount, rates, chosen)
            quote.trades[trade] = Price(so_far.cost + price.cost, so_far.days + price.days)
        return quote


def _price(points: Exact, rates: _Rates, options: RepairOptions) -> Price:
    gold = points * rates.gold_per_point
    days = ceil(Fraction(points, _POINTS_PER_BLOCK[rates.trade])) * rates.days_per_block
    return {
        Means.CRAFTSMAN: Price(gold, days),
        Means.RUSH_JOB: Price(gold * options.rush_multiple, ceil(Fraction(days, 2))),
        Means.OWN_KIT: Price(0, days),
        Means.MAGIC: Price(points * options.magic_price, 0),
    }[options.means]
