"""The states that attacks can bring a suit to, and the chance of each move between them."""

from collections import defaultdict
from math import log
from operator import add, sub
from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.bands import band_tops
from workshop.analysis.forecast.outcomes import DiceOdds, outcomes
from workshop.analysis.forecast.outlook import Budget, Floats, Ints, Mix, OverBudget
from workshop.analysis.steps import Pauses, Steps, with_progress
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State

_LOOKING_AHEAD = 5_000
"""Until it has this many moves, the search goes on past the last attack, to learn what can never be."""
_BETWEEN_PAUSES = 1_000
_SURELY = 2
"""A projected number of states must pass the budget this many times over, since growth slows as tracks run out."""


class Chain(NamedTuple):
    """The four arrays list the moves, ordered by target. The first state is the present one."""

    states: list[State]
    source: Ints
    target: Ints
    harm: Ints
    """At most the hit points."""
    chance: Floats
    closed: bool
    """No number of attacks leads to any other state."""


class _Moves(NamedTuple):
    """All that one attack can do in one state. The three lists have an entry for each move."""

    changes: list[State]
    harms: list[int]
    chances: list[float]
    most_lost: State


class _MoveFinder:
    """Works out the moves at the top of each band, and uses them for every state that has the points to lose."""

    def __init__(self, rated: RatedSuit, mix: Mix, odds: DiceOdds, most_harm: int, count: int, budget: Budget) -> None:
        self._rated, self._mix, self._odds, self._most_harm = rated, mix, odds, most_harm
        self._tops = [band_tops(rated, track) for track in range(len(rated.state))]
        self._known: dict[State, _Moves] = {}
        self._allowed, self._goes_on = budget.outcomes, count > 1
        self.resolved = 0

    def moves(self, state: State, in_sight: float) -> Pauses[_Moves]:
        """`in_sight` is how many times more states are known to be needed than have been worked through."""
        model = tuple([tops[left] if tops else left for tops, left in zip(self._tops, state, strict=True)])
        while True:
            moves = self._known.get(model) or (yield from self._work_out(model, in_sight))
            tracks = zip(state, model, moves.most_lost, strict=True)
            if (exact := tuple([left if left < lost else top for left, top, lost in tracks])) == model:
                return moves
            model = exact

    def _work_out(self, state: State, in_sight: float) -> Pauses[_Moves]:
        merged: dict[tuple[State, int], float] = defaultdict(float)
        reached: set[State] = set()
        for batch in outcomes(self._rated, state, self._mix, self._odds):
            for (after, harm, _), chance in batch:
                merged[after, min(harm, self._most_harm)] += chance
            self.resolved += len(batch)
            if self._goes_on and in_sight and not self._known:
                # Each state that the first attack leads to will cost as much again.
                reached.update(outcome.state for outcome, _ in batch)
                in_sight = max(1, len(reached))
            if self.resolved * in_sight > self._allowed:
                raise OverBudget
            yield
        changes = [tuple(map(sub, after, state)) for after, _ in merged]
        most_lost = tuple([-min(track) for track in zip(*changes, strict=True)])
        moves = self._known[state] = _Moves(changes, [harm for _, harm in merged], list(merged.values()), most_lost)
        return moves


def _projected(before: int, now: int, depth: int, count: int) -> float:
    """How many states there will be at three times the depth, if their number keeps growing by the same power."""
    if not 2 < depth < count:
        return 0
    power = log(now / before) / log(depth / (depth - 1))
    return float(now * min(3, count / depth) ** power)


def explore(rated: RatedSuit, mix: Mix, hit_points: int, count: int, budget: Budget, odds: DiceOdds) -> Steps[Chain]:
    """Finds every state that `count` attacks can reach. OverBudget is raised if there are too many."""
    most_harm = max(1, hit_points)
    finder = _MoveFinder(rated, mix, odds, most_harm, count, budget)
    states, numbers = [rated.state], {rated.state: 0}
    sizes: list[int] = []
    targets: list[int] = []
    harms: list[int] = []
    chances: list[float] = []
    depth, depth_ends, pause, progress = 0, 1, 0, 0.0
    for number, state in enumerate(states):
        if number == depth_ends:
            if _projected(depth_ends, len(states), depth + 1, count) > _SURELY * budget.states:
                raise OverBudget
            depth, depth_ends = depth + 1, len(states)
        needed = depth < count
        if not needed and max(len(targets), finder.resolved) * (number + 1) > _LOOKING_AHEAD * number:
            break
        # The states in sight are taken to cost what the others did, which spares a hopeless search.
        in_sight = needed * (len(states) if depth + 1 < count else depth_ends) / (number + 1)
        moves = yield from with_progress(finder.moves(state, in_sight), progress)
        for change in moves.changes:
            after = tuple(map(add, state, change))
            targets.append(numbers.setdefault(after, len(states)))
            if targets[-1] == len(states):
                states.append(after)
        harms += moves.harms
        chances += moves.chances
        sizes.append(len(moves.harms))
        if needed and (len(states) > budget.states or len(targets) * in_sight > budget.outcomes):
            raise OverBudget
        if len(targets) > pause:
            pause = len(targets) + _BETWEEN_PAUSES
            yield (progress := min(1, max(depth / count, len(states) / budget.states, len(targets) / budget.outcomes)))
    source, target = np.repeat(np.arange(len(sizes)), sizes), np.array(targets)
    yield progress
    order = target.argsort(kind="stable")
    yield progress
    return Chain(
        states,
        source[order],
        target[order],
        np.array(harms)[order],
        np.array(chances)[order],
        len(sizes) == len(states),
    )
