"""Chooses part of the repairs: back above a half, or the most protection for a sum or a number of days."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil, prod
from typing import NamedTuple

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.numbers import Exact, Number
from workshop.model.ids import Id
from workshop.play.bill.bills import TAILOR, Estimate, WearerBill, Work
from workshop.play.loot import protection
from workshop.play.trade import shares
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import Job, WearStage

_MOST_COMBINATIONS = 100
Points = dict[str, Exact]
Usage = Mapping[str, Number]
"""What some work uses up of each thing that the limit applies to: the money, or each trade's days."""


class _Batch:
    """A wearer's jobs on pieces of one type, which are mended evenly."""

    def __init__(self, rated: RatedSuit, jobs: list[Job]) -> None:
        self._rated, self._jobs = rated, jobs
        self._total = sum(job.points for job in jobs)
        self.most = max(1, ceil(self._total))
        half_points = {job.key: Fraction(1, 2) for job in jobs}
        self._divisible = rated.mend(half_points) != rated.mend(dict.fromkeys(half_points, 0))
        """Whether the system mends parts of a point."""

    def points(self, amount: int) -> Points:
        """Spreads that many points over the jobs."""
        if amount >= self._total and amount:
            return {job.key: job.points for job in self._jobs}
        lost = [job.points for job in self._jobs]
        share = Fraction(amount, self._total) if amount else 0
        parts: Sequence[Exact] = [points * share for points in lost] if self._divisible else shares(amount, lost)
        return {
            job.key: part for job, part in zip(self._jobs, parts, strict=True) if part or (amount and not job.points)
        }

    def needed_for(self, stage: WearStage) -> int:
        """Returns the fewest points that bring every piece back to that stage."""
        ids = {piece for job in self._jobs for piece in job.pieces}

        def is_enough(amount: int) -> bool:
            rated = self._rated.with_suit(self._rated.mend(self.points(amount)))
            return all(
                rated.condition(rated.state, piece).stage <= stage for piece in rated.suit.pieces if piece.id in ids
            )

        return 0 if is_enough(0) else bisect_left(range(self.most), True, key=is_enough)


def _batches(estimate: Estimate, wearer_id: Id) -> list[_Batch]:
    owned, grouped = estimate.campaign.by_id[wearer_id].owned, dict[object, list[Job]]()
    for job in estimate.jobs[wearer_id].values():
        if not job.refusal and job.key != TAILOR:
            grouped.setdefault((job.trade, *(owned[piece].name for piece in job.pieces[:1])), []).append(job)
    return [_Batch(estimate.rated[wearer_id], jobs) for jobs in grouped.values()]


def _points(batches: Iterable[_Batch], amounts: Iterable[int]) -> Points:
    return {
        key: part for batch, amount in zip(batches, amounts, strict=True) for key, part in batch.points(amount).items()
    }


def above_half(estimate: Estimate) -> Work:
    """Returns the least work that brings all armor back above a half."""
    work = {}
    for wearer_id in estimate.jobs:
        batches = _batches(estimate, wearer_id)
        work[wearer_id] = _points(batches, (batch.needed_for(WearStage.WHOLE) for batch in batches))
    return work


class _Choice(NamedTuple):
    gain: int
    """In tenths of the main figure of protection."""
    usage: Usage
    amounts: tuple[tuple[int, ...], ...]
    """For each wearer so far, the points of each batch."""


def best_for_money(estimate: Estimate, limit: Number) -> Work:
    """Returns the work within a sum that adds most to the wearers' protection; the rest buys the cheapest points."""
    return _best(estimate, limit, lambda bill: {"money": bill.coins})


def best_for_days(estimate: Estimate, limit: Number) -> Work:
    """As `best_for_money`, within the days that each trade may work."""
    return _best(estimate, limit, lambda bill: {trade: price.days for trade, price in bill.quote.trades.items()})


def _best(estimate: Estimate, limit: Number, usage_of: Callable[[WearerBill], Usage]) -> Work:
    if len(estimate.jobs) > limits.PLANNED_WEARERS:
        raise UserError(f"The best repairs are worked out for at most {limits.PLANNED_WEARERS} wearers.")
    batches = {wearer_id: _batches(estimate, wearer_id) for wearer_id in estimate.jobs}

    def usage(wearer_id: Id, amounts: Iterable[int]) -> Usage:
        return usage_of(estimate.wearer_bill(wearer_id, _points(batches[wearer_id], amounts)))

    best = [_Choice(0, {}, ())]
    for wearer_id, wearer_batches in batches.items():
        options = _undominated(_options(estimate.rated[wearer_id], wearer_batches, partial(usage, wearer_id)), limit)
        pairs = product(best, options)
        best = _undominated(
            (_Choice(a.gain + b.gain, _sum(a.usage, b.usage), a.amounts + b.amounts) for a, b in pairs), limit
        )
    chosen = dict(zip(batches, map(list, best[0].amounts), strict=True))

    def per_point(wearer_id: Id, index: int) -> Number:
        batch = batches[wearer_id][index]
        return sum(usage_of(estimate.wearer_bill(wearer_id, batch.points(batch.most))).values()) / batch.most

    used = {wearer_id: usage(wearer_id, amounts) for wearer_id, amounts in chosen.items()}
    places = [
        (wearer_id, index) for wearer_id, wearer_batches in batches.items() for index in range(len(wearer_batches))
    ]
    for wearer_id, index in sorted(places, key=lambda place: per_point(*place)):
        amounts, others = chosen[wearer_id], _sum(*(each for other, each in used.items() if other != wearer_id))

        def is_too_much(amount: int, wearer: Id = wearer_id, at: int = index, rest: Usage = others) -> bool:
            tried = [*chosen[wearer][:at], amount, *chosen[wearer][at + 1 :]]
            return _exceeds(_sum(rest, usage(wearer, tried)), limit)

        most = batches[wearer_id][index].most
        amounts[index] = bisect_left(range(most + 1), True, lo=amounts[index] + 1, key=is_too_much) - 1
        used[wearer_id] = usage(wearer_id, amounts)
    return {wearer_id: _points(batches[wearer_id], amounts) for wearer_id, amounts in chosen.items()}


def _options(rated: RatedSuit, batches: list[_Batch], usage: Callable[[Iterable[int]], Usage]) -> list[_Choice]:
    """Protection changes only where a batch reaches a stage or is whole, so only those amounts are tried."""
    stages = (WearStage.THIRD, WearStage.HALF, WearStage.WHOLE)
    levels = [(0, *map(batch.needed_for, stages), batch.most) for batch in batches]
    distinct = [sorted(set(amounts)) for amounts in levels]
    few = prod(map(len, distinct)) <= _MOST_COMBINATIONS
    combinations = product(*distinct) if few else zip(*levels, strict=True)
    return [
        _Choice(
            round(10 * protection(rated.with_suit(rated.mend(_points(batches, amounts))))), usage(amounts), (amounts,)
        )
        for amounts in combinations
    ]


def _sum(*usages: Usage) -> Usage:
    total: Counter[str] = Counter()
    for usage in usages:
        total.update(usage)
    return total


def _exceeds(usage: Usage, limit: Number) -> bool:
    return any(amount > limit for amount in usage.values())


def _undominated(choices: Iterable[_Choice], limit: Number) -> list[_Choice]:
    """Keeps, best first, the choices within the limit that no other matches in gain with no more usage."""
    kept: list[_Choice] = []
    for choice in sorted(choices, key=lambda choice: (-choice.gain, sum(choice.usage.values()))):
        if not _exceeds(choice.usage, limit) and not any(
            all(amount <= choice.usage.get(key, 0) for key, amount in other.usage.items()) for other in reversed(kept)
        ):
            kept.append(choice)
    return kept
