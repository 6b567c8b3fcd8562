"""Every way that one attack can go, found through the rules' own `next_die` and `resolve`."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from workshop.analysis.forecast.outlook import Mix
from workshop.base.dice import Die, Faces
from workshop.base.numbers import Number
from workshop.rules.api.combat import Hit
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import Outcome, State

Chances = list[tuple[Any, float]]

_COARSE_FACES = 24
_REMEMBERED_DICE = 256


class DiceOdds:
    """Turns the weights of faces into chances. They are cached by identity, since hashing 100d100 is slow."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Faces, Chances, list[float]]] = {}
        self._merged: dict[Hashable, Chances] = {}

    def _entry(self, faces: Faces) -> tuple[Faces, Chances, list[float]]:
        if len(self._known) > _REMEMBERED_DICE:
            self._known.clear()
            self._merged.clear()
        total = sum(weight for _, weight in faces)
        chances = [(face, weight / total) for face, weight in faces]
        running = [weight / total for weight in accumulate(weight for _, weight in faces)]
        entry = self._known[id(faces)] = faces, chances, running
        return entry

    def running(self, faces: Faces) -> list[float]:
        """The chance of each face or an earlier one."""
        return (self._known.get(id(faces)) or self._entry(faces))[2]

    def distinct(self, die: Die) -> Chances:
        """Merges the faces that resolve alike. It is quickest for a Die that the rules hand out again and again."""
        chances = (self._known.get(id(die.faces)) or self._entry(die.faces))[1]
        if not (alike := die.alike):
            return chances
        if known := self._merged.get((id(die.faces), alike)):
            return known
        merged: dict[Hashable, tuple[Any, float]] = {}
        for face, chance in chances:
            key = alike(face)
            first = merged.get(key)
            merged[key] = (first[0], first[1] + chance) if first else (face, chance)
        if len(self._merged) > _REMEMBERED_DICE:
            self._merged.clear()
        return self._merged.setdefault((id(die.faces), alike), list(merged.values()))


class CoarseOdds(DiceOdds):
    """Approximates a die with very many faces, by letting one face stand for its neighbours."""

    def distinct(self, die: Die) -> Chances:
        faces = die.faces
        if len(faces) <= _COARSE_FACES:
            return super().distinct(die)
        size, running = -(-len(faces) // _COARSE_FACES), self.running(faces)
        return [
            (faces[first][0], running[min(first + size, len(faces)) - 1] - (running[first - 1] if first else 0))
            for first in range(0, len(faces), size)
        ]


def rolls(
    rated: RatedSuit, state: State, mix: Sequence[tuple[Hit, Number]], odds: DiceOdds
) -> Iterator[tuple[Hit, str, Chances]]:
    """Every way that the dice can fall, a die at a time, so that the caller can pause or give up.

    Each item is a hit, the key of its last die and the faces that complete it, with the chance of the whole roll.
    A hit that needs no die comes with its own damage as the only face.
    """
    next_die, simplify = rated.next_die, rated.simplify
    pending: list[tuple[Hit, float]] = [(attack, float(weight)) for attack, weight in mix]
    while pending:
        merged: dict[Hashable, list[Any]] = {}
        for hit, chance in pending:
            hit = simplify(state, hit)
            merged.setdefault(tuple(hit.items()), [hit, 0])[1] += chance
        pending = []
        for hit, so_far in merged.values():
            if (die := next_die(state, hit)) is None:
                yield hit, "damage", [(hit["damage"], so_far)]
                continue
            name, faces = die.key, [(face, so_far * chance) for face, chance in odds.distinct(die)]
            if not die.last:
                pending += [({**hit, name: face}, chance) for face, chance in faces]
            yield hit, name, faces if die.last else []


def outcomes(rated: RatedSuit, state: State, mix: Mix, odds: DiceOdds) -> Iterator[list[tuple[Outcome, float]]]:
    """Resolves each batch of `rolls`, and yields the outcomes with their chances."""
    resolve = rated.resolve
    for unfinished, name, faces in rolls(rated, state, mix, odds):
        hit, batch = dict(unfinished), []
        for hit[name], chance in faces:
            batch.append((resolve(state, hit), chance))
        yield batch
