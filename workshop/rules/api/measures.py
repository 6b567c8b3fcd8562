"""How a stat comes from the pieces, in the form that the optimizer searches.

A piece has *traits*. A slot's stack folds them, from the skin outward, into a *state*, which gives the slot's *gains*.
The gains add up by body share, and the sums give the *score*: the stat. At every stage, more is never worse. That is
what lets the search drop a piece or a stack that another beats.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workshop.base.frozen import EMPTY, Figures
from workshop.model.items import ArmorType, Piece

Floats = NDArray[np.float64]

SMALLEST_STEP = 1e-8
WHOLE_STEP = 0.05
"""Body shares are twentieths, so a mean of whole numbers is one too."""
ABSENT = -1
"""The trait of a piece that `Outermost` looks through."""


class Make(NamedTuple):
    """A piece that can be had, or one that is locked."""

    armor: ArmorType
    figures: Figures
    """With the changes and the defaults."""
    family: Hashable
    """Makes of one family are no real alternative to each other."""
    changes: Figures = EMPTY
    locked: Piece | None = None


@dataclass
class Measure:
    traits: Callable[[Make, str], Sequence[float]]
    """Of a piece on a slot."""
    _: KW_ONLY
    kind: Callable[[str], Hashable] = lambda slot: None
    """Slots of one kind are alike but for their share."""
    step: float = WHOLE_STEP
    """No two scores lie closer."""
    provable: bool = True

    def score(self, gains: Floats) -> Floats:
        """For each row of summed gains."""
        return gains[:, 0]

    def needs(self, score: float) -> list[tuple[float, ...]]:
        """Floors for the first gains. Every suit with that score or more meets one of these."""
        return [(score,)]


@dataclass
class Folded(Measure):
    """Each slot counts its best piece, trait by trait."""

    bare: Callable[[str], Sequence[float]] = lambda slot: (0,)
    """The state of a slot with no pieces."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        """Row by row, the state with one more piece over it."""
        return np.maximum(under, traits)

    def gains(self, states: Floats, slot: str) -> Floats:
        return states


class Outermost(Folded):
    def cover(self, under: Floats, traits: Floats) -> Floats:
        return np.where(traits == ABSENT, under, traits)


@dataclass
class Added(Folded):
    figure: Callable[..., float] = lambda slot, total: total
    """The slot's figure, from the slot and the totals of the traits, which are whole."""

    def __post_init__(self) -> None:
        self._known: dict[Hashable, dict[tuple[float, ...], float]] = {}

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return under + traits

    def gains(self, states: Floats, slot: str) -> Floats:
        known = self._known.setdefault(self.kind(slot), {})
        figures = for_each_row(states, lambda *totals: self.figure(slot, *map(int, totals)), known)
        return figures[:, None]


@dataclass
class Tried(Measure):
    """Each stack is rated by the real rules. It is slow, so large catalogs are cut to a shortlist."""

    gain: Callable[[Sequence[Make], str], float]


def for_each_row(rows: Floats, function: Callable[..., float], known: dict[tuple[float, ...], float]) -> Floats:
    """Calls the function once for each different row, and remembers the results in `known`."""
    codes = np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        values, ranks = np.unique(column, return_inverse=True)
        codes = codes * len(values) + ranks
    _, firsts, inverse = np.unique(codes, return_index=True, return_inverse=True)
    different = list(map(tuple, rows[firsts].tolist()))
    for row in different:
        if row not in known:
            known[row] = float(function(*row))
    return np.array([known[row] for row in different])[inverse]
