"""Array tools for simulation: seeded random numbers, weighted choices and a memo, each for many runs at once."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workshop.analysis.forecast.outlook import Ints
from workshop.analysis.steps import Pauses

Bits = NDArray[np.uint64]

_GOLDEN, _MIX_1, _MIX_2 = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
_27, _30, _31 = map(np.uint64, (27, 30, 31))


def scrambled(values: Bits) -> Bits:
    """64 random bits for each value, by SplitMix64. Equal values give equal bits."""
    bits = values ^ (values >> _30)
    bits *= _MIX_1
    bits ^= bits >> _27
    bits *= _MIX_2
    bits ^= bits >> _31
    return bits


def streams(seeds: Bits | int, numbers: ArrayLike) -> Bits:
    """The seed of an independent stream of random numbers for each of `numbers`."""
    return scrambled(np.asarray(seeds, dtype=np.uint64) + (np.asarray(numbers, dtype=np.uint64) + 1) * _GOLDEN)


def draw(seeds: Bits, chosen: Ints) -> Bits:
    """Advances the chosen streams, and gives the next number of each."""
    advanced = seeds.take(chosen)
    advanced += _GOLDEN
    seeds[chosen] = advanced
    return scrambled(advanced)


class GrowingArray:
    """An array that grows along its last axis. Past `size`, `array` holds zeros."""

    def __init__(self, *rows: int, dtype: type[np.signedinteger] = np.int64) -> None:
        self.array: Ints = np.zeros((*rows, 256), dtype=dtype)
        self.size = 0

    def extend(self, values: Ints | Sequence[int]) -> range:
        """Returns the positions of the new values."""
        values = np.asarray(values)
        first, self.size = self.size, self.size + values.shape[-1]
        if self.size > self.array.shape[-1]:
            larger = np.zeros((*self.array.shape[:-1], 2 * self.size), dtype=self.array.dtype)
            larger[..., :first] = self.array[..., :first]
            self.array = larger
        self.array[..., first : self.size] = values
        return range(first, self.size)

    def deepen(self, rows: int) -> None:
        """Adds rows of zeros, up to that many."""
        self.array = np.pad(self.array, ((0, rows - len(self.array)), (0, 0)))


class WeightedRows:
    """Numbered rows of weighted values. A higher random number never picks an earlier value of its row."""

    _GUIDE_BITS = 8

    def __init__(self, bits: int) -> None:
        """`bits` is how many bits of a random number a pick uses."""
        self._bits = bits
        self._ends, self._values = GrowingArray(), GrowingArray()
        self._guide = GrowingArray(dtype=np.int32)
        """For each row and each 256th of the random numbers: their value, or -1 if they pick several."""
        self._rows = 0

    def add(self, rows: Sequence[Sequence[tuple[int, float]]]) -> range:
        """Each row lists values of 0 or more with chances that add up to 1. Returns the rows' numbers."""
        whole, ends, first = 1 << self._bits, [], self._rows
        for number, row in enumerate(rows, first):
            start = number * whole
            ends += [start + min(whole, round(total * whole)) for total in accumulate([chance for _, chance in row])]
            ends[-1] = start + whole
        self._rows += len(rows)
        values, limits = np.array([value for row in rows for value, _ in row]), np.array(ends)
        shift = self._bits - self._GUIDE_BITS
        cells = (limits - first * whole) >> shift
        guide = np.repeat(values, np.diff(cells, prepend=0))
        guide[cells[limits & ((1 << shift) - 1) > 0]] = -1
        self._guide.extend(guide)
        self._ends.extend(limits)
        self._values.extend(values)
        return range(first, self._rows)

    def pick(self, rows: Ints, randoms: Bits) -> Ints:
        """A value from each of `rows`, by the lowest bits of each random number."""
        places = (rows << self._bits) + (randoms.view(np.int64) & ((1 << self._bits) - 1))
        values = self._guide.array.take(places >> (self._bits - self._GUIDE_BITS)).astype(np.int64)
        unclear = (values < 0).nonzero()[0]
        if unclear.size:
            found = self._ends.array[: self._ends.size].searchsorted(places.take(unclear), "right")
            values[unclear] = self._values.array.take(found)
        return values


class Memo:
    """Whole numbers by well-spread 64-bit keys. A cache in arrays answers most look-ups before the dict is asked."""

    _BITS = 17
    _BETWEEN_PAUSES = 256

    def __init__(self) -> None:
        self._known: dict[int, int] = {}
        self._keys = np.ones(1 << self._BITS, dtype=np.int64)
        self._values = np.zeros(1 << self._BITS, dtype=np.int64)

    def __len__(self) -> int:
        return len(self._known)

    def lookup(self, keys: Ints, work_out: Callable[[Ints], Pauses[Sequence[int]]]) -> Pauses[Ints]:
        """The value of each key. `work_out` is given positions of new keys, and returns their values."""
        slots = (keys >> (64 - self._BITS)) + (1 << (self._BITS - 1))
        values = self._values.take(slots)
        missed = (self._keys.take(slots) != keys).nonzero()[0]
        if missed.size:
            known, wanted = self._known, keys.take(missed).tolist()
            new = [(key, at) for key, at in dict(zip(wanted, missed.tolist(), strict=True)).items() if key not in known]
            for first in range(0, len(new), self._BETWEEN_PAUSES):
                some_keys, positions = zip(*new[first : first + self._BETWEEN_PAUSES], strict=True)
                known.update(zip(some_keys, (yield from work_out(np.array(positions))), strict=True))
                yield
            slots = slots.take(missed)
            self._keys[slots] = keys.take(missed)
            self._values[slots] = values[missed] = np.fromiter(map(known.__getitem__, wanted), np.int64, len(wanted))
        return values


_FACTORS = streams(0, range(1024)).view(np.int64) | 1


def hashed(columns: Ints) -> Ints:
    """A key for Memo from each column of numbers. Zeros at the end of a column do not change it."""
    keys: Ints = _FACTORS[1 : len(columns) + 1] @ columns
    return keys


def joined(keys: Ints, numbers: Ints) -> Ints:
    """The keys of the same columns with one more number each."""
    joint: Ints = numbers * _FACTORS[0]
    joint += keys
    return joint
