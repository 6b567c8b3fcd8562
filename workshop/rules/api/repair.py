"""What can be repaired, and at what price."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property

from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact, Number
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.results import Job, Price, Quote, State
from workshop.rules.api.wear import Wear

SMITH = "smith"
LEATHERWORKER = "leatherworker"
HEALING = "healing"

JobPoints = Iterable[tuple[Job, Exact]]
"""Jobs, each with the points to put back."""


class Repair(Wear):
    """The defaults serve a system whose text names no prices. `options` are those of `system.repair_options`."""

    def jobs(self, options: Figures = EMPTY, *, every: bool = False) -> list[Job]:
        """Returns what is damaged or, with `every`, all that could be.

        By default every track can be filled again, but a ward is cast anew instead.
        """
        by_id = {piece.id: piece for piece in self.suit.pieces}
        jobs = []
        for index, (left, track) in enumerate(zip(self.state, self.tracks(), strict=True)):
            if (every or left < track.full) and not track.rising and track.role is not Role.WARD:
                pieces = [by_id[piece_id] for piece_id in track.pieces]
                price = sum(self.piece_cost(piece) for piece in pieces if piece.role is not Role.NATURAL)
                trade = usual_trade(pieces[0]) if pieces else SMITH
                jobs.append(Job(str(index), track.label, track.full - left, trade, "", track.pieces, price, track.full))
        return jobs

    def mend(self, points: Mapping[str, Exact]) -> Suit:
        """Returns the suit with that many points put back. `points` is by the key of the job."""
        return self.apply_wear(tuple(left + int(points.get(str(index), 0)) for index, left in enumerate(self.state)))

    def totals(self, work: JobPoints, options: Figures = EMPTY) -> dict[str, Price]:
        """Prices some work, by trade. By default a repair costs half the price of the part that it restores."""
        costs: dict[str, Number] = {}
        for job, points in work:
            cost = job.new_price * Fraction(points, 2 * job.full) if job.full else 0
            costs[job.trade] = costs.get(job.trade, 0) + cost
        return {trade: Price(cost, 0) for trade, cost in costs.items()}

    def quote(self, points: Mapping[str, Exact], options: Figures = EMPTY) -> Quote:
        """Prices the jobs named in `points`, each alone and all together."""
        work = [(job, points[job.key]) for job in self.jobs(options) if job.key in points]
        alone = {job.key: self.totals([(job, amount)], options)[job.trade] for job, amount in work}
        return Quote(alone, self.totals(work, options))

    def added_damage(self, state: State) -> dict[str, Exact]:
        """Returns the points that each job grows by, by its key, if hits bring the suit to `state`."""
        pools = enumerate(zip(self.state, state, strict=True))
        return {str(index): present - left for index, (present, left) in pools if left < present}

    @cached_property
    def _every_job(self) -> dict[str, Job]:
        return {job.key: job for job in self.jobs(every=True)}

    def added_work(self, state: State) -> list[tuple[Job, Exact]]:
        jobs = self._every_job
        return [(jobs[key], points) for key, points in self.added_damage(state).items() if key in jobs]

    def bill(self, state: State) -> dict[str, Price]:
        """Returns by trade the unrushed price of the wear that hits add in bringing the suit to `state`."""
        return self.totals(self.added_work(state))


def usual_trade(piece: Piece) -> str:
    """Returns who mends a piece, where its figures do not say."""
    if piece.role is Role.NATURAL:
        return HEALING
    return SMITH if piece.role is Role.WEAPON or piece.armor.metal else LEATHERWORKER
