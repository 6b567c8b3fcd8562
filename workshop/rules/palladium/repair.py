"""What repairs cost under the Palladium rules, and how long they take."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.base.numbers import Exact, show, weighted_sum
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.repair import LEATHERWORKER, SMITH, JobPoints, usual_trade
from workshop.rules.api.results import Job, Price, Quote, State
from workshop.rules.palladium.combat import PalladiumCombat
from workshop.rules.palladium.figures import Armor, Means, Repairable, RepairOptions, Shield

_POINTS_PER_BLOCK = {LEATHERWORKER: 5, SMITH: 10}
# These two are by category, lightest first.
_USUAL_GOLD = (5, 8, 10)
_USUAL_DAYS = {LEATHERWORKER: (1, 2, 2), SMITH: (3, 5, 7)}
_WORKER = {Means.OWN_KIT: "own kit", Means.MAGIC: "magic"}
_SHIELD_JOB = "shield"
_BY_MAGIC = Frozen(means=Means.MAGIC)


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

    @cached_property
    def _rates_by_piece(self) -> dict[Id, _Rates]:
        pieces = (piece for piece in self.suit.pieces if piece.role in (Role.ARMOR, Role.SHIELD))
        return {piece.id: self._rates(piece) for piece in pieces if self.rates(piece)}

    def _piece_of(self, job: Job) -> Piece:
        return next(piece for piece in self.suit.pieces if piece.id == job.pieces[0])

    def jobs(self, options: Figures = EMPTY, *, every: bool = False) -> list[Job]:
        means, jobs = RepairOptions.of(options).means, super().jobs(options, every=every)
        if self.shield and ((lost := self.shield.full - self.state[self.shield.position]) or every):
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

    def totals(self, work: JobPoints, options: Figures = EMPTY) -> dict[str, Price]:
        """A trade's total pools the pieces that share their rates, so that a part block is waited for only once."""
        chosen, totals = RepairOptions.of(options), dict[str, Price]()
        pooled: dict[_Rates, list[tuple[Exact, int]]] = defaultdict(list)
        for job, points in work:
            pooled[self._rates_by_piece[job.pieces[0]]].append((points, 1))
        for rates, amounts in pooled.items():
            trade, price = _WORKER.get(chosen.means, rates.trade), _price(weighted_sum(amounts), rates, chosen)
            so_far = totals.get(trade)
            totals[trade] = Price(so_far.cost + price.cost, so_far.days + price.days) if so_far else price
        return totals

    def quote(self, points: Mapping[str, Exact], options: Figures = EMPTY) -> Quote:
        quote = super().quote(points, options)
        for job in self.jobs(options):
            if (price := quote.jobs.get(job.key)) and 0 < job.new_price < price.cost:
                quote.jobs[job.key] = price._replace(remark=f"New is cheaper: {show(job.new_price)} gold")
        return quote

    def added_damage(self, state: State) -> dict[str, Exact]:
        lost = self.state[self.shield.position] - state[self.shield.position] if self.shield else 0
        return super().added_damage(state) | ({_SHIELD_JOB: lost} if lost else {})

    def bill(self, state: State) -> dict[str, Price]:
        """What no craftsman will touch is priced as mended by magic."""
        work = self.added_work(state)
        magic = [(job, points) for job, points in work if job.refusal]
        mundane = self.totals((job, points) for job, points in work if not job.refusal)
        return mundane | self.totals(magic, _BY_MAGIC) if magic else mundane


def _price(points: Exact, rates: _Rates, options: RepairOptions) -> Price:
    if options.means == Means.MAGIC:
        return Price(points * options.magic_price, 0)
    blocks = -(-points.numerator // (points.denominator * _POINTS_PER_BLOCK[rates.trade]))
    gold, days = points * rates.gold_per_point, blocks * rates.days_per_block
    if options.means == Means.RUSH_JOB:
        return Price(gold * options.rush_multiple, -(-days // 2))
    return Price(0 if options.means == Means.OWN_KIT else gold, days)
