"""Lands many attacks at once, through tables that the rules' `next_die` and `resolve` fill as they are needed.

An attack becomes a blow (the attack with its guard and location), the blow a hit with every die rolled, and the
hit an effect on the tracks. docs/development/simulation.md explains the method.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from workshop.analysis.forecast.arrays import Bits, GrowingArray, Memo, WeightedRows, hashed, joined
from workshop.analysis.forecast.blows import BlowTable, TrackGroup
from workshop.analysis.forecast.outcomes import DiceOdds, rolls
from workshop.analysis.forecast.outlook import Ints, Mix
from workshop.analysis.steps import Pauses
from workshop.rules.api.combat import Hit
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State

_HIT_BITS, _BLOW_BITS = 24, 20
USED_BITS = _HIT_BITS + _BLOW_BITS
"""The higher bits of each random number are left to the caller."""
_TOO_MANY = 0
"""Stands for the hits of a blow whose dice have too many results to list."""
_MOST_HITS_A_BLOW = 1_500
_MOST_ENTRIES = 1_000_000
_BETWEEN_PAUSES = 200


class Targets(NamedTuple):
    """What attacks change. A target is one wearer in one run."""

    wear: Ints
    """A row for each target: a 0, its state, and then zeros. The first 0 pads the tables' lists of tracks."""
    life: Ints
    """The harm that each target can still take."""


class _Met(NamedTuple):
    """The tracks that some blows meet. There is a column for each blow, and a row for each track."""

    struck: Ints
    blows: Ints
    places: Ints
    """Positions in the flattened wear."""
    values: Ints
    tops: Ints

    def some(self, columns: Ints) -> "_Met":
        return _Met(*[array.take(columns, axis=-1) for array in self])


class HitTables:
    """Serves any number of runs, and grows faster as it fills.

    `mix_of(attack, suit)` takes both by number. It gives the hits that the attack becomes against that suit, with
    chances that add up to the chance that it lands.
    """

    def __init__(self, suits: Sequence[RatedSuit], attacks: int, mix_of: Callable[[int, int], Mix], seed: int) -> None:
        self._suits, self._odds, self._random = suits, DiceOdds(), Random(seed)
        self._blows = BlowTable(suits, attacks, mix_of, _BLOW_BITS)
        self._rows, self._choices = Memo(), WeightedRows(_HIT_BITS)
        self._hits: list[Any] = [None]
        self._last_faces: list[Any] = [None]
        """By the number of a hit. Hits that differ only in their last die share one entry of the list above."""
        self._effects, self._changes, self._harms = Memo(), GrowingArray(0), GrowingArray()
        self.row_length = 1 + max(len(rated.state) for rated in suits)

    def targets(self, suits: Ints | list[int], lives: Ints | list[int], runs: int) -> Targets:
        """These wearers in their present state, run after run."""
        wear = np.zeros((len(suits), self.row_length), dtype=np.int64)
        for row, suit in zip(wear, suits, strict=True):
            row[1 : 1 + len(self._suits[suit].state)] = self._suits[suit].state
        return Targets(np.tile(wear, (runs, 1)), np.tile(lives, runs))

    def strike(self, targets: Targets, struck: Ints, pairs: Ints, randoms: Bits, *, tabled: bool) -> Pauses[None]:
        """Makes one attack on each of the `struck` targets, which must differ.

        A pair is the attack's number times the count of suits, plus the suit's number. Unless `tabled`, each hit is
        rolled and resolved by itself, which is quicker for a few runs.
        """
        blows = yield from self._blows.pick(pairs, randoms >> np.uint64(_HIT_BITS))
        if np.count_nonzero(blows) < len(blows):
            landed = blows.nonzero()[0]
            struck, blows, randoms = struck.take(landed), blows.take(landed), randoms.take(landed)
        if tabled and len(self._effects) + len(self._hits) < _MOST_ENTRIES:
            yield from self._look_up(targets, struck, blows, randoms)
        else:
            yield from self._roll(targets, struck, blows)

    def _look_up(self, targets: Targets, struck: Ints, blows: Ints, randoms: Bits) -> Pauses[None]:
        known = self._blows
        places = known.columns.array.take(blows, axis=1)
        places += struck * self.row_length
        values = targets.wear.take(places)
        tops = known.bands.tops(known.offsets.array.take(blows, axis=1), values)
        met, keys = _Met(struck, blows, places, values, tops), hashed(tops)
        dice_keys = keys if known.all_affect_dice else hashed(tops * known.affect_dice.array.take(blows, axis=1))
        rows = yield from self._rows.lookup(joined(dice_keys, blows), lambda at: self._add_rows(targets, met.some(at)))
        hits = self._choices.pick(rows, randoms)
        if np.count_nonzero(hits) < len(hits):
            unlisted, listed = (hits == _TOO_MANY).nonzero()[0], hits.nonzero()[0]
            yield from self._roll(targets, struck.take(unlisted), blows.take(unlisted))
            met, keys, hits = met.some(listed), keys.take(listed), hits.take(listed)
        if len(self._changes.array) < len(tops):
            self._changes.deepen(len(tops))
        yield from self._apply(targets, met, keys, hits)

    def _apply(self, targets: Targets, met: _Met, keys: Ints, hits: Ints) -> Pauses[None]:
        """Where a track has fewer points than the top of its band loses, the hit is resolved at its true value."""
        effects = yield from self._effects.lookup(
            joined(keys, hits), lambda at: self._add_effects(targets, met.some(at), hits.take(at))
        )
        after, harms = self._changes.array.take(effects, axis=1), self._harms.array.take(effects)
        after += met.values
        targets.wear.ravel()[met.places] = after
        short = (after.min(axis=0) < 0).nonzero()[0]
        harms[short] = 0
        targets.life[met.struck] -= harms
        if short.size:
            again = met.some(short)
            np.copyto(again.tops, again.values, where=after.take(short, axis=1) < 0)
            yield from self._apply(targets, again, hashed(again.tops), hits.take(short))

    def _states(self, targets: Targets, met: _Met) -> tuple[list[list[int]], tuple[Ints, Ints]]:
        """The targets' rows with the tops of the bands in the tracks that are met, and an index of those tracks."""
        rows = targets.wear.take(met.struck, axis=0)
        index = np.arange(len(rows)), met.places - met.struck * self.row_length
        rows[index] = met.tops
        return rows.tolist(), index

    def _add_rows(self, targets: Targets, met: _Met) -> Pauses[range]:
        rows = []
        for blow, wear in zip(met.blows.tolist(), self._states(targets, met)[0], strict=True):
            zone, hit = self._blows.listed[blow]
            rows.append((yield from self._row(zone, tuple(wear[zone.span]), hit)))
        return self._choices.add(rows)

    def _row(self, zone: TrackGroup, state: State, blow: Hit) -> Pauses[list[tuple[int, float]]]:
        """The numbers of the hits that the blow can become, with their chances."""
        row: list[tuple[int, float]] = []
        hits, work = self._hits, 0
        for hit, name, faces in rolls(zone.rated, state, [(blow, 1)], self._odds):
            work += len(faces) + 1
            if work > _MOST_HITS_A_BLOW:
                return [(_TOO_MANY, 1)]
            if not faces:
                continue
            numbers = zone.hits.setdefault((name, *[item for item in hit.items() if item[0] != name]), {})
            shared = zone.rated.resolve, zone.span, dict(hit), name
            for face, chance in faces:
                if face not in numbers:
                    numbers[face] = len(hits)
                    hits.append(shared)
                    self._last_faces.append(face)
                row.append((numbers[face], chance))
        yield
        return row

    def _add_effects(self, targets: Targets, met: _Met, hits: Ints) -> Pauses[range]:
        (rows, index), harms, known = self._states(targets, met), [], self._hits
        for row, number in zip(rows, hits.tolist(), strict=True):
            resolve, span, hit, name = known[number]
            hit[name] = self._last_faces[number]
            row[span], harm, _ = resolve(tuple(row[span]), hit)
            harms.append(harm)
        yield
        self._harms.extend(harms)
        return self._changes.extend(np.array(rows)[index] - met.tops)

    def _roll(self, targets: Targets, struck: Ints, blows: Ints) -> Pauses[None]:
        random, running = self._random.random, self._odds.running
        for first in range(0, len(struck), _BETWEEN_PAUSES):
            some = struck[first : first + _BETWEEN_PAUSES]
            rows, harms = targets.wear.take(some, axis=0).tolist(), []
            for row, number in zip(rows, blows[first : first + _BETWEEN_PAUSES].tolist(), strict=True):
                zone, blow = self._blows.listed[number]
                rated, state, hit = zone.rated, tuple(row[zone.span]), dict(blow)
                while die := rated.next_die(state, hit):
                    hit[die.key] = die.faces[bisect_right(running(die.faces), random())][0]
                row[zone.span], harm, _ = rated.resolve(state, hit)
                harms.append(harm)
            targets.wear[some] = rows
            targets.life[some] -= harms
            yield
