"""What can be repaired, and at what price."""

from collections.abc import Mapping
from fractions import Fraction

from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.results import Job, Price, Quote
from workshop.rules.api.wear import Wear

SMITH = "smith"
LEATHERWORKER = "leatherworker"
HEALING = "healing"


class Repair(Wear):
    """The defaults serve a system whose text names no prices. `options` are those of `system.repair_options`."""

    def jobs(self, options: Figures = EMPTY) -> list[Job]:
        """Returns what is damaged. By default every track can be filled again, but a ward is cast anew instead."""
        by_id = {piece.id: piece for piece in self.suit.pieces}
        jobs = []
        for index, (left, track) in enumerate(zip(self.state, self.tracks(), strict=True)):
            if left < track.full and not track.rising and track.role is not Role.WARD:
                pieces = [by_id[piece_id] for piece_id in track.pieces]
                price = sum(self.piece_cost(piece) for piece in pieces if piece.role is not Role.NATURAL)
                trade = usual_trade(pieces[0]) if pieces else SMITH
                jobs.append(Job(str(index), track.label, track.full - left, trade, "", track.pieces, price, track.full))
        return jobs

    def mend(self, points: Mapping[str, Exact]) -> Suit:
        """Returns the suit with that many points put back. `points` is by the key of the job."""
        return self.apply_wear(tuple(left + int(points.get(str(index), 0)) for index, left in enumerate(self.state)))

    def quote(self, points: Mapping[str, Exact], options: Figures = EMPTY) -> Quote:
        """Prices the jobs named in `points`. By default a repair costs half the price of the part that it restores."""
        quote = Quote({}, {})
        for job in self.jobs(options):
            if job.key in points:
                cost = job.new_price * Fraction(points[job.key], 2 * job.full) if job.full else 0
                quote.jobs[job.key] = Price(cost, 0)
                quote.trades[job.trade] = Price(quote.trades.get(job.trade, Price(0, 0)).cost + cost, 0)
        return quote


def usual_trade(piece: Piece) -> str:
    """Returns who mends a piece, where its figures do not say."""
    if piece.role is Role.NATURAL:
        return HEALING
    return SMITH if piece.role is Role.WEAPON or piece.armor.metal else LEATHERWORKER
