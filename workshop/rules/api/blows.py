"""Random blows for comparing suits. Every suit meets the very same ones, so luck favours none."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workshop.base.dice import Faces, faces_of
from workshop.base.frozen import Figures
from workshop.base.numbers import Number
from workshop.rules.api.measures import Floats, Ints
from workshop.rules.api.rated import RatedSuit

HORIZON = 100
"""The attacks in one fight. A wearer who outlasts them counts as lasting this many."""

Attacks = Sequence[tuple[Figures, Number]]
"""Attacks with their weights. Each blow is one of them."""

_LUCKS = 5
_ATTACK, _PLACE, _DAMAGE, ROLL, GUARD_ROLL = range(_LUCKS)


def _lattice(count: int) -> Floats:
    """Returns the most even of some Korobov lattices, by the usual P2 measure. `count` is a power of 2."""
    factors = np.arange(3, count // 2 + 2, 2)[:: 1 + count // 96]
    strides = factors[:, None] ** np.arange(_LUCKS) % count
    lattices: Floats = strides[:, :, None] * np.arange(count) % count / count
    best: Floats = lattices[(1 + 4 * (lattices**2 - lattices + 1 / 6)).prod(axis=1).mean(axis=1).argmin()]
    return best


@lru_cache(maxsize=8)
def _luck(fights: int) -> Floats:
    """Five numbers from 0 to 1 for each blow. Those of a step lie on a lattice, which covers all rolls evenly."""
    random = np.random.default_rng(1)
    order = random.permuted(np.tile(np.arange(fights), (HORIZON, 1)), axis=1)
    lattice = _lattice(fights)
    luck = lattice[:, order] + random.random((_LUCKS, HORIZON, 1))
    luck -= luck >= 1
    return luck.reshape(_LUCKS, -1)


def _rolled(faces: Sequence[tuple[Any, Number]], luck: Floats) -> Ints:
    """Returns the position among the faces that each number from 0 to 1 rolls."""
    total = sum(weight for _, weight in faces)
    running = np.cumsum([float(weight / total) for _, weight in faces])
    return running[:-1].searchsorted(luck, side="right")


class Blows:
    """The blows of several fights. Blow number `step * fights + fight` is that fight's attack of that step."""

    def __init__(self, rated: RatedSuit, attacks: Attacks, fights: int) -> None:
        self.fights, self.luck = fights, _luck(fights)
        self.attacks = [attack for attack, _ in attacks]
        self._rated = rated
        self.attack = _rolled(attacks, self.luck[_ATTACK])
        self.damage = self._roll(lambda attack: faces_of(attack["damage"], rated.own_die), _DAMAGE)

    def __len__(self) -> int:
        return len(self.attack)

    def figure(self, read: Callable[[Figures], Any]) -> NDArray[Any]:
        """Returns, for each blow, something about its attack."""
        return np.array([read(attack) for attack in self.attacks])[self.attack]

    def roll(self, faces: Faces, luck: int) -> Ints:
        """Rolls a die for each blow. `luck` is ROLL or GUARD_ROLL."""
        return self._roll(lambda attack: faces, luck)

    def places(self, known: Sequence[str], faces: Callable[[Figures], Faces] | None = None) -> Ints:
        """Returns where each blow lands, as a position in `known`. By default locations go by the body's shares."""

        def numbered(attack: Figures) -> Faces:
            die = self._rated.location_die(attack)
            found = ((attack["at"], 1),) if not die else faces(attack) if faces else die.faces
            return tuple((known.index(place), weight) for place, weight in found)

        return self._roll(numbered, _PLACE)

    def _roll(self, faces_for: Callable[[Figures], Faces], luck: int) -> Ints:
        dice = [faces_for(attack) for attack in self.attacks]
        results = np.empty(len(self), dtype=np.int64)
        for faces in set(dice):
            these = np.array([die == faces for die in dice])[self.attack] if len(set(dice)) > 1 else slice(None)
            results[these] = np.array([face for face, _ in faces])[_rolled(faces, self.luck[luck][these])]
        return results
