"""One fight between two sides, played in many runs at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workshop.analysis.forecast.arrays import Bits, draw
from workshop.analysis.forecast.outlook import Ints
from workshop.analysis.forecast.tables import USED_BITS, HitTables, Targets
from workshop.analysis.steps import Pauses

MOST_ROUNDS = 100
"""A fight that lasts longer is a draw."""
_FEW_RUNS = 600
"""Below this, a step costs about the same for any number of runs, so it pays to drop the turns of the fallen."""


class Fighters(NamedTuple):
    """A number for each combatant, the party first."""

    party: int
    """How many of them are the party."""
    suits: Ints
    pairs: Ints
    """The attack's part of a pair for HitTables."""
    attacks: Ints
    """In a round. It is 0 for those who do not attack."""


class Melee:
    """Arrays have an entry for each target: one combatant in one run. A step makes one attack in every run."""

    def __init__(
        self, lineup: Fighters, targets: Targets, seeds: Bits, fighting: NDArray[np.bool_], focus: bool
    ) -> None:
        self._lineup, self._targets, self._seeds, self._focus = lineup, targets, seeds, focus
        runs, size, party = len(fighting), len(lineup.suits), lineup.party
        life, starts = targets.life.reshape(runs, size), np.arange(runs) * size
        self._suits, self._pairs = np.tile(lineup.suits, runs), np.tile(lineup.pairs, runs)
        self._enemies = (starts[:, None] + np.where(np.arange(size) < party, party, 0)).ravel()
        """Where the enemy side begins in the next two arrays."""
        self._counts = np.zeros(runs * size, dtype=np.int64)
        self._counts[starts], self._counts[starts + party] = (life[:, :party] > 0).sum(1), (life[:, party:] > 0).sum(1)
        sides = (
            starts[:, None] + first + self._ranked(life[:, first:end]) for first, end in ((0, party), (party, size))
        )
        self._standing = np.hstack(list(sides)).ravel()
        """Each side's targets, with those who stand first."""
        self._going = fighting & self._stands(0) & self._stands(party)
        self._able = (life > 0) & self._going[:, None]
        self.rounds = np.zeros(runs, dtype=np.int64)
        self.attacks = 0

    def _ranked(self, life: Ints) -> Ints:
        """A focused side attacks the last who stands: the weakest, and of equals the first listed."""
        return np.argsort(life if self._focus else life > 0, axis=1, kind="stable")[:, ::-1]

    def _stands(self, first: int) -> NDArray[np.bool_]:
        return self._counts[first :: len(self._lineup.suits)] > 0

    @property
    def won(self) -> NDArray[np.bool_]:
        return self._stands(0) & ~self._stands(self._lineup.party)

    @property
    def lost(self) -> NDArray[np.bool_]:
        return ~self._stands(0)

    def _turns(self) -> Ints:
        """The attacker of each step of a round, with a column for each run."""
        runs, size = self._able.shape
        order = draw(self._seeds, np.arange(runs * size)).reshape(runs, size).argsort(axis=1)
        attacks, order = self._lineup.attacks.take(order), order + np.arange(runs)[:, None] * size
        passes: Sequence[Ints] = [order[attacks > done].reshape(runs, -1) for done in range(self._lineup.attacks.max())]
        return np.hstack([order[:, :0], *passes]).T

    def fight(self, tables: HitTables, *, tabled: bool) -> Pauses[None]:
        """Plays every run to its end."""
        turns, runs, able = self._turns(), np.arange(len(self.rounds)), self._able.ravel()
        yield
        for number in range(1, MOST_ROUNDS + 1):
            going = self._going.take(runs).nonzero()[0]
            if not going.size:
                return
            runs, turns = runs.take(going), turns.take(going, axis=1)
            self.rounds[runs] = number
            if len(runs) < _FEW_RUNS:
                fallen = ~able.take(turns)
                kept = fallen.argsort(axis=0, kind="stable")[: len(turns) - fallen.sum(axis=0).min()]
                turns = np.take_along_axis(turns, kept, axis=0)
            for attackers in turns:
                yield from self._attack(tables, attackers[able.take(attackers)], tabled)
                yield

    def _attack(self, tables: HitTables, attackers: Ints, tabled: bool) -> Pauses[None]:
        self.attacks += len(attackers)
        randoms, sides = draw(self._seeds, attackers), self._enemies.take(attackers)
        places = self._counts.take(sides)
        if self._focus:
            places -= 1
        else:
            places *= (randoms >> np.uint64(USED_BITS)).view(np.int64)
            places >>= 64 - USED_BITS
        places += sides
        struck = self._standing.take(places)
        pairs = self._pairs.take(attackers) + self._suits.take(struck)
        yield from tables.strike(self._targets, struck, pairs, randoms, tabled=tabled)
        down = (self._targets.life.take(struck) <= 0).nonzero()[0]
        if down.size:
            self._able.ravel()[struck.take(down)] = False
            sides = sides.take(down)
            left = self._counts[sides] = self._counts.take(sides) - 1
            self._standing[places.take(down)] = self._standing.take(sides + left)
            over = sides[left == 0] // self._able.shape[1]
            self._going[over] = self._able[over] = False
