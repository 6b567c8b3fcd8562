"""How a stat comes from the pieces, in the form that the optimizer searches.

A piece has *traits*, such as its DR. A slot's stack combines them, from the skin outward, into a *state*, which gives
the slot's *gains*. The gains add up by body share, and the sums give the *score*: the stat. At every step, more is
never worse. That lets the search drop a piece or a stack that another beats.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import NDArray

from workshop.rules.api.choices import Choice

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

SMALLEST_STEP = 1e-8
ABSENT = -1
"""The trait of a piece that `Outermost` looks through."""


@dataclass
class Measure:
    """What the search must know about one stat."""

    traits: Callable[[Choice, str], Sequence[float]]
    """Gives the traits of a piece on a slot."""
    _: KW_ONLY
    kind: Callable[[str], Hashable] = lambda slot: None
    """Slots of one kind are alike but for their share."""
    step: float = SMALLEST_STEP
    """No two scores lie closer than this."""
    provable: bool = True

    def score(self, gains: Floats) -> Floats:
        """Returns the stat for each row of summed gains."""
        return gains[:, 0]

    def needs(self, score: float) -> list[tuple[float, ...]]:
        """Returns floors for the first gains. Every suit with that score or more meets one of them."""
        return [(score,)]

    def signature(self, gains: Floats) -> Floats:
        """Returns a row for each row of gains. Those with equal rows score alike whatever is added to both."""
        return gains

    def rounding(self) -> float | None:
        """If the score is about the sum of all pieces' traits by share, returns how far it can be from that sum."""
        return None


@dataclass
class Stacked(Measure):
    """Each slot counts its best piece, trait by trait. Subclasses combine the pieces in other ways."""

    bare: Callable[[str], Sequence[float]] = lambda slot: (0,)
    """Gives the state of a slot with no pieces."""
    bonus: float = 0
    """What other gear adds to every slot's figure."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        """Returns, row by row, the state with one more piece over it."""
        return np.maximum(under, traits)

    def gains(self, states: Floats, slot: str) -> Floats:
        return states + self.bonus


class Outermost(Stacked):
    """Each slot counts its outermost piece."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return np.where(traits == ABSENT, under, traits)


@dataclass
class Summed(Stacked):
    """Each slot adds up the traits of its pieces, which must be whole numbers."""

    figure: Callable[..., float] = lambda slot, total: total
    """Gives the slot's figure from the slot and the totals."""

    def __post_init__(self) -> None:
        self._known: dict[Hashable, dict[tuple[float, ...], float]] = {}

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return under + traits

    def gains(self, states: Floats, slot: str) -> Floats:
        known = self._known.setdefault(self.kind(slot), {})
        figures = for_each_row(states, lambda *totals: self.figure(slot, *map(int, totals)), known)
        return figures[:, None]


@dataclass
class RatedByRules(Measure):
    """Each stack is rated by the real rules. That is slow, so a large catalog is cut to a shortlist."""

    gain: Callable[[Sequence[Choice], str], float]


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
