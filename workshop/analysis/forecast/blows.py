"""The first step of a simulated attack: whether it lands, what guards against it, and which tracks it meets."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from workshop.analysis.forecast.arrays import Bits, GrowingArray, WeightedRows
from workshop.analysis.forecast.bands import Bands
from workshop.analysis.forecast.outcomes import DiceOdds
from workshop.analysis.forecast.outlook import ROUNDING, Ints, Mix
from workshop.analysis.steps import Pauses
from workshop.rules.api.combat import Hit
from workshop.rules.api.rated import RatedSuit

_MISS = 0


class TrackGroup(NamedTuple):
    """Some tracks of one suit, which a blow meets together."""

    rated: RatedSuit
    span: slice
    """Where the suit's state stands in a row of wear."""
    tracks: list[tuple[int, int, bool]]
    """For each: its column in a row of wear, its offset for Bands, and whether it affects the dice."""
    blows: dict[Hashable, int]
    hits: dict[Hashable, dict[Any, int]]
    """Their numbers: by all but the last die, and then by its face."""


class BlowTable:
    """Numbers the blows from 1 as they are first met. The arrays have a column for each, and a row for each track."""

    def __init__(self, suits: Sequence[RatedSuit], attacks: int, mix_of: Callable[[int, int], Mix], bits: int) -> None:
        self._suits, self._mix_of, self._odds = suits, mix_of, DiceOdds()
        self._rows, self._choices = np.full(attacks * len(suits), -1), WeightedRows(bits)
        self._tracks: dict[int, list[tuple[int, int, bool]]] = {}
        self._zones: dict[tuple[int, tuple[int, ...]], TrackGroup] = {}
        self.bands = Bands()
        self.listed: list[Any] = [None]
        """The zone and the hit of each blow."""
        self.columns, self.offsets, self.affect_dice = self._arrays = GrowingArray(0), GrowingArray(0), GrowingArray(0)
        self.all_affect_dice = True

    def pick(self, pairs: Ints, randoms: Bits) -> Pauses[Ints]:
        """The number of a blow for each pair of attack and suit, or 0 for a miss."""
        rows = self._rows.take(pairs)
        if (new := pairs[rows < 0]).size:
            unknown, chances = sorted(set(new.tolist())), []
            for pair in unknown:
                chances.append(self._row(*divmod(pair, len(self._suits))))
                yield
            self._rows[unknown] = self._choices.add(chances)
            self._extend_arrays()
            rows = self._rows.take(pairs)
        return self._choices.pick(rows, randoms)

    def _row(self, attack: int, suit: int) -> list[tuple[int, float]]:
        rated, row = self._suits[suit], []
        for hit, chance in self._located(rated, self._mix_of(attack, suit)):
            zone = self._zone(suit, tuple(rated.tracks_met(hit)))
            number = zone.blows.setdefault(tuple(hit.items()), len(self.listed))
            if number == len(self.listed):
                self.listed.append((zone, hit))
            row.append((number, chance))
        missing = 1 - sum(chance for _, chance in row)
        return [(_MISS, missing), *row] if missing > ROUNDING else row

    def _located(self, rated: RatedSuit, mix: Mix) -> Iterator[tuple[Hit, float]]:
        """Rolls the location first where that leaves fewer tracks to meet."""
        for hit, chance in mix:
            die = rated.next_die(rated.state, hit)
            if die and die.key == "at" and rated.tracks_met({**hit, "at": die.faces[0][0]}) != rated.tracks_met(hit):
                yield from (({**hit, "at": at}, float(chance) * share) for at, share in self._odds.distinct(die))
            else:
                yield hit, float(chance)

    def _zone(self, suit: int, met: tuple[int, ...]) -> TrackGroup:
        rated = self._suits[suit]
        if suit not in self._tracks:
            offsets = enumerate(self.bands.add(rated))
            self._tracks[suit] = [(track + 1, offset, rated.affects_dice(track)) for track, offset in offsets]
            self.all_affect_dice &= all(affects for _, _, affects in self._tracks[suit])
        if (suit, met) not in self._zones:
            tracks = [self._tracks[suit][track] for track in met]
            self._zones[suit, met] = TrackGroup(rated, slice(1, 1 + len(rated.state)), tracks, {}, {})
        return self._zones[suit, met]

    def _extend_arrays(self) -> None:
        new: list[list[tuple[int, int, bool]]] = [
            blow[0].tracks if blow else [] for blow in self.listed[self.columns.size :]
        ]
        depth = max([1, len(self.columns.array), *map(len, new)])
        table = np.array([[*tracks, *[(0, 0, 0)] * (depth - len(tracks))] for tracks in new], dtype=np.int64)
        for array, values in zip(self._arrays, table.reshape(len(new), depth, 3).T, strict=True):
            if len(array.array) < depth:
                array.deepen(depth)
            array.extend(values)
