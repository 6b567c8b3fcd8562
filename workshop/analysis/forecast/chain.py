"""The states that attacks can bring a suit to, and the chance of each move between them."""

from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.outcomes import DiceOdds, outcomes
from workshop.analysis.forecast.outlook import Budget, Floats, Ints, Mix, OverBudget, Steps
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import State

_LOOKING_AHEAD = 5_000
"""Until this many outcomes are resolved, the search goes on past the last attack, to learn what can never be."""
_BETWEEN_PAUSES = 200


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


def explore(rated: Rated, mix: Mix, hit_points: int, count: int, budget: Budget, odds: DiceOdds) -> Steps[Chain]:
    states, numbers = [rated.state], {rated.state: 0}
    sizes: list[int] = []
    targets: list[int] = []
    harms: list[int] = []
    chances: list[float] = []
    depth, depth_ends, pause = 0, 1, 0
    for number, state in enumerate(states):
        if number == depth_ends:
            depth, depth_ends = depth + 1, len(states)
        before = len(targets)
        needed = depth < count
        if not needed and before + max(sizes) > _LOOKING_AHEAD:
            break
        for batch in outcomes(rated, state, mix, odds):
            for (after, harm, _), chance in batch:
                target = numbers.get(after)
                if target is None:
                    target = numbers[after] = len(states)
                    states.append(after)
                targets.append(target)
                harms.append(harm)
                chances.append(chance)
            if len(targets) > pause:
                pause = len(targets) + _BETWEEN_PAUSES
                # The states in sight are taken to cost what the others did, which spares a hopeless search.
                in_sight = len(states) if depth + 1 < count else depth_ends
                if needed and len(targets) * in_sight > budget.outcomes * (number + 1):
                    raise OverBudget
                yield min(1, max(depth / count, len(states) / budget.states, len(targets) / budget.outcomes))
        if needed and len(states) > budget.states:
            raise OverBudget
        sizes.append(len(targets) - before)
    source = np.repeat(np.arange(len(sizes)), sizes)
    harm_kinds = max(1, hit_points) + 1
    keys = (np.array(targets) * len(states) + source) * harm_kinds + np.minimum(harms, harm_kinds - 1)
    moves, which = np.unique(keys, return_inverse=True)
    pairs = moves // harm_kinds
    merged = np.bincount(which, chances).astype(np.float64)
    return Chain(
        states, pairs % len(states), pairs // len(states), moves % harm_kinds, merged, len(sizes) == len(states)
    )
