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

_ATTACK, _PLACE, _DAMAGE, ROLL, GUARD_ROLL = range(5)


@lru_cache(maxsize=8)
def _luck(fights: int) -> Floats:
    """Five numbers from 0 to 1 for each blow. Those of a step lie on a lattice, which covers all rolls evenly."""
    random = np.random.default_rng(1)
    strides = (fights * (np.sqrt([11, 2, 5, 3, 7]) % 1)).astype(np.int64) | 1
    order = random.permuted(np.tile(np.arange(fights), (HORIZON, 1)), axis=1)
    lattice = np.outer(strides, np.arange(fights)) % fights / fights
    luck = lattice[:, order] + random.random((len(strides), HORIZON, 1))
    luck -= luck >= 1
    return luck.reshape(len(strides), -1)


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
