"""Every way that one attack can go, found through the rules' own `next_die` and `resolve`."""

from collections.abc import Hashable, Iterator
from itertools import accumulate
from typing import Any

from workshop.analysis.forecast.outlook import ROUNDING, Mix, Steps
from workshop.base.dice import Die, Faces
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import Outcome, State

Chances = list[tuple[Any, float]]

_COARSE_FACES = 24
_REMEMBERED_DICE = 256


class DiceOdds:
    """The faces' weights as chances. It goes by identity, since hashing 100d100 takes longer than a hit."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Faces, Chances, list[float]]] = {}

    def _entry(self, faces: Faces) -> tuple[Faces, Chances, list[float]]:
        if len(self._known) > _REMEMBERED_DICE:
            self._known.clear()
        total = sum(weight for _, weight in faces)
        chances = [(face, weight / total) for face, weight in faces]
        running = [weight / total for weight in accumulate(weight for _, weight in faces)]
        entry = self._known[id(faces)] = faces, chances, running
        return entry

    def running(self, faces: Faces) -> list[float]:
        """The chance of each face or an earlier one."""
        return (self._known.get(id(faces)) or self._entry(faces))[2]

    def distinct(self, die: Die) -> Chances:
        """One face for all that resolve alike."""
        chances = (self._known.get(id(die.faces)) or self._entry(die.faces))[1]
        if not (alike := die.alike):
            return chances
        merged: dict[Hashable, tuple[Any, float]] = {}
        for face, chance in chances:
            key = alike(face)
            first = merged.get(key)
            merged[key] = (first[0], first[1] + chance) if first else (face, chance)
        return list(merged.values())


class CoarseOdds(DiceOdds):
    """Lets one face stand for its neighbours on a die with very many."""

    def distinct(self, die: Die) -> Chances:
        faces = die.faces
        if len(faces) <= _COARSE_FACES:
            return super().distinct(die)
        size, running = -(-len(faces) // _COARSE_FACES), self.running(faces)
        return [
            (faces[first][0], running[min(first + size, len(faces)) - 1] - (running[first - 1] if first else 0))
            for first in range(0, len(faces), size)
        ]


def outcomes(rated: Rated, state: State, mix: Mix, odds: DiceOdds) -> Iterator[list[tuple[Outcome, float]]]:
    """With their chances, a die at a time, so that the caller can pause or give up. The weights add up to 1."""
    next_die, resolve = rated.next_die, rated.resolve
    pending: list[tuple[dict[str, Any], Die, float]] = []
    for attack, weight in mix:
        if die := next_die(state, attack):
            pending.append((dict(attack), die, float(weight)))
        else:
            yield [(resolve(state, attack), float(weight))]
    while pending:
        hit, die, so_far = pending.pop()
        key, batch = die.key, []
        for face, chance in odds.distinct(die):
            hit[key] = face
            if further := next_die(state, hit):
                pending.append((dict(hit), further, so_far * chance))
            else:
                batch.append((resolve(state, hit), so_far * chance))
        yield batch


class Uselessness:
    """Tells whether the armor stops nothing: the mean harm is no less than with no pieces on."""

    def __init__(self, rated: Rated, mix: Mix, odds: DiceOdds) -> None:
        self._rated, self._mix, self._odds = rated, mix, odds
        self._bare_harm: float | None = None
        self._verdicts: dict[Hashable, bool] = {}

    def of(self, states: list[State], progress: float) -> Steps[list[bool]]:
        """It yields the same `progress` throughout."""
        rated = self._rated
        if self._bare_harm is None:
            bare = rated.system.rate(rated.suit.wearing(()), rated.house, rated.probe)
            # Whatever else has a track, such as a shield that can break, is armor too.
            self._bare_harm = yield from self._mean_harm(bare, (0,) * len(bare.state), progress)
        keys = list(map(rated.cover, states))
        for key, state in dict(zip(keys, states, strict=True)).items():
            if key not in self._verdicts:
                harm = yield from self._mean_harm(rated, state, progress)
                self._verdicts[key] = harm >= self._bare_harm * (1 - ROUNDING)
        return [self._verdicts[key] for key in keys]

    def _mean_harm(self, rated: Rated, state: State, progress: float) -> Steps[float]:
        total = 0.0
        for batch in outcomes(rated, state, self._mix, self._odds):
            total += sum([outcome.harm * chance for outcome, chance in batch])
            yield progress
        return total
