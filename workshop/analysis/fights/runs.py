"""Plays the party through its encounters many times, and counts what happens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workshop.analysis.fights.combatants import Combatants, Side
from workshop.analysis.fights.melee import Fighters, Melee
from workshop.analysis.forecast.arrays import streams
from workshop.analysis.forecast.outlook import Floats, Ints, margin_of
from workshop.analysis.steps import Pauses
from workshop.model.wearer import Wearer

RUNS = 10_000
"""Enough for every chance to be within ±1%."""
_TABLED_FROM = 100
"""Fewer runs are over before tables would have paid."""
_RUNS_AT_ONCE, _TURNS_AT_ONCE, _TRACKS_AT_ONCE = 10_000, 200_000, 2_000_000
"""These keep each step within a few milliseconds."""
_KEPT_TRACKS, _FEWEST_KEPT = 10_000_000, 100


class Plan(NamedTuple):
    """The fights to forecast. With the same seed, each combatant rolls the same dice whatever else differs."""

    party: Side
    encounters: Sequence[Side]
    focus: bool = False
    """Each attack goes to the enemy with the fewest points left to lose, and not to one picked at random."""
    heal: bool = False
    """The party is healed between encounters."""
    seed: int = 1


class Fate(NamedTuple):
    """What becomes of one wearer in one encounter or, for the party, in all of them."""

    wearer: Wearer
    down: float
    """The chance."""
    harm: float
    lost: Floats
    """The mean loss on each track of its suit."""


@dataclass(frozen=True, eq=False)
class Runs:
    """What happened in the runs of a plan."""

    plan: Plan
    attacks: int
    """Made in all runs."""
    wins: list[float]
    """For each encounter, the chance to have won it and all before it."""
    losses: float
    """The chance that the party loses some fight. What is neither a win nor a loss is a draw."""
    rounds: Ints
    """Of each run, over all its encounters."""
    party: list[Fate]
    foes: list[Fate]
    wear: Ints
    """The party's states, by encounter, run, wearer and track. Where that is huge, only the first runs are kept."""

    @property
    def count(self) -> int:
        return len(self.rounds)

    @property
    def margin(self) -> float:
        """Each chance lies this near the true one, 19 times in 20."""
        return margin_of(self.count)


class _Totals:
    """Sums over the runs, for the wearers of one side."""

    def __init__(self, wearers: Sequence[Wearer], tracks: int) -> None:
        self.wearers = wearers
        self.down, self.harm = np.zeros((2, len(wearers)))
        self.lost = np.zeros((len(wearers), tracks))

    def fates(self, runs: int) -> list[Fate]:
        return list(map(Fate, self.wearers, (self.down / runs).tolist(), (self.harm / runs).tolist(), self.lost / runs))


class _Player:
    """Plays a plan in batches of runs."""

    def __init__(self, combatants: Combatants, plan: Plan, runs: int) -> None:
        self._plan, self._tables, self._tabled = plan, combatants.tables, runs >= _TABLED_FROM
        self._heroes, tracks = len(plan.party.wearers), self._tables.row_length - 1
        self._lineups, self._lives = [], []
        for foes in plan.encounters:
            everybody = [combatants[wearer] for wearer in (*plan.party.wearers, *foes.wearers)]
            suits, attack, attacks, life, self._full_life = np.array(everybody, dtype=np.int64).T
            self._lineups.append(Fighters(self._heroes, suits, attack * len(combatants.suits), attacks))
            self._lives.append(life)
        turns = max(max(len(lineup.suits), lineup.attacks.sum()) for lineup in self._lineups)
        self.batch = max(1, min(_RUNS_AT_ONCE, _TURNS_AT_ONCE // turns, _TRACKS_AT_ONCE // (turns * (tracks + 1))))
        self._party = _Totals(plan.party.wearers, tracks)
        self._foes = [_Totals(foes.wearers, tracks) for foes in plan.encounters]
        self._wins, self._losses, self._attacks = np.zeros(len(plan.encounters)), 0, 0
        self._rounds: list[Ints] = []
        kept = min(runs, max(_FEWEST_KEPT, _KEPT_TRACKS // max(1, len(plan.encounters) * self._heroes * tracks)))
        self._wear = np.zeros((len(plan.encounters), kept, self._heroes, tracks), dtype=np.int64)

    def play(self, numbers: range) -> Pauses[None]:
        """Plays the runs with these numbers. A run's dice depend on its number, and not on its batch."""
        plan, heroes, count = self._plan, self._heroes, len(numbers)
        fighting, winning = np.ones((2, count), dtype=bool)
        fallen, rounds = np.zeros((count, heroes), dtype=bool), np.zeros(count, dtype=np.int64)
        carried: tuple[Ints, Ints] | None = None
        for index, (lineup, lives, foes) in enumerate(zip(self._lineups, self._lives, self._foes, strict=True)):
            targets = self._tables.targets(lineup.suits, lives, count)
            wear, life = targets.wear.reshape(count, len(lives), -1)[:, :, 1:], targets.life.reshape(count, -1)
            if carried:
                wear[:, :heroes], life[:, :heroes] = carried
            yield
            wear_before, life_before = wear.sum(axis=0), life.sum(axis=0)
            seeds = streams(streams(streams(plan.seed % 2**64, [index]), np.array(numbers))[:, None], range(len(lives)))
            yield
            melee = Melee(lineup, targets, seeds.ravel(), fighting, plan.focus)
            yield
            yield from melee.fight(self._tables, tabled=self._tabled)
            lost, harm = wear_before - wear.sum(axis=0), life_before - life.sum(axis=0)
            for totals, side in ((self._party, slice(heroes)), (foes, slice(heroes, None))):
                totals.lost += lost[side]
                totals.harm += harm[side]
            foes.down += (life[:, heroes:] <= 0).sum(axis=0)
            fallen |= life[:, :heroes] <= 0
            winning &= melee.won
            fighting &= ~melee.lost
            rounds += melee.rounds
            self._wins[index] += winning.sum()
            self._attacks += melee.attacks
            kept = self._wear[index, numbers.start : numbers.stop]
            kept[:] = wear[: len(kept), :heroes]
            carried = wear[:, :heroes], self._full_life[:heroes] if plan.heal else life[:, :heroes]
            yield
        self._party.down += fallen.sum(axis=0)
        self._losses += count - int(fighting.sum())
        self._rounds.append(rounds)

    def result(self) -> Runs:
        rounds, wear = np.concatenate(self._rounds), self._wear
        count = len(rounds)
        wins, foes = (self._wins / count).tolist(), [fate for foes in self._foes for fate in foes.fates(count)]
        return Runs(self._plan, self._attacks, wins, self._losses / count, rounds, self._party.fates(count), foes, wear)


def play(combatants: Combatants, plan: Plan, runs: int = RUNS) -> Pauses[Runs]:
    """Plays the plan `runs` times, in short steps. UserError says why it cannot be played."""
    yield from combatants.prepare(plan.party, plan.encounters)
    player = _Player(combatants, plan, runs)
    for first in range(0, runs, player.batch):
        yield from player.play(range(first, min(runs, first + player.batch)))
    return player.result()
