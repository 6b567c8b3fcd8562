"""How a stat comes from the pieces, in the form in which the optimizer can prove a suit best.

A piece has *traits*, such as its DR. A slot's stack combines them, from the skin outward, into a *state*, which gives
the slot's *gains*. The gains add up by body share, and the sums give the *score*: the stat. At every step, more is
never worse. That lets the search drop a piece or a stack that another beats.

The arrays have a row for each piece, stack or suit, and a column for each trait, number of the state or gain.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from numpy.typing import NDArray

from workshop.rules.api.choices import Choice

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
RowResults = dict[tuple[float, ...], float]

SMALLEST_STEP = 1e-8
ABSENT = -1
"""The trait of a piece that `Outermost` looks through."""


@dataclass
class Measure:
    """What the search must know about one stat. By default each slot counts its best piece, trait by trait."""

    traits: Callable[[Choice, str], Sequence[float]]
    """Gives the traits of a piece on a slot."""
    bare: Callable[[str], Sequence[float]] = lambda slot: (0,)
    """Gives the state of a slot with no pieces."""
    _: KW_ONLY
    bonus: float = 0
    """What other gear adds to every slot's figure."""
    kind: Callable[[str], Hashable] = lambda slot: None
    """Slots of one kind are alike but for their share."""
    step: float = SMALLEST_STEP
    """No two scores lie closer than this."""
    most_choices: int = 100
    """Of more unbeaten choices in one category, only so many are tried, and nothing is proven."""
    provable: bool = True

    def cover(self, under: Floats, traits: Floats) -> Floats:
        """Returns, row by row, the state with one more piece over it."""
        return np.maximum(under, traits)

    def gains(self, states: Floats, slot: str) -> Floats:
        return states + self.bonus

    def score(self, gains: Floats) -> Floats:
        """Returns the stat for each row of summed gains."""
        return gains[:, 0]

    def needs(self, score: float) -> list[tuple[float, ...]]:
        """Returns sets of floors for the first gains. Every suit with that score or more meets one of the sets."""
        return [(score,)]

    def signature(self, gains: Floats) -> Floats:
        """Returns a row for each row of gains. Those with equal rows score alike whatever is added to both."""
        return gains


class Outermost(Measure):
    """Each slot counts its outermost piece."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return np.where(traits == ABSENT, under, traits)


@dataclass
class Summed(Measure):
    """Each slot adds up the traits of its pieces, which must be whole numbers."""

    figure: Callable[..., float] = lambda slot, total: total
    """Gives the slot's figure from the slot and the totals."""
    _known: dict[Hashable, RowResults] = field(default_factory=dict, init=False)

    def cover(self, under: Floats, traits: Floats) -> Floats:
        return under + traits

    def gains(self, states: Floats, slot: str) -> Floats:
        known = self._known.setdefault(self.kind(slot), {})
        figures = for_each_row(states, lambda *totals: self.figure(slot, *map(int, totals)), known)
        return figures[:, None]


@dataclass(kw_only=True)
class RatedByRules(Measure):
    """Each stack is rated by the real rules. That is slow, so a large catalog is cut to a shortlist."""

    gain: Callable[[tuple[Choice, ...], str], float]
    most_choices: int = 11


def for_each_row(rows: Floats, function: Callable[..., float], known: RowResults) -> Floats:
    """Returns the function's result for each row. It is called once for each different row that is not `known`."""
    # One whole number for each row finds the equal rows much sooner than np.unique does along an axis.
    codes = np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        values, ranks = np.unique(column, return_inverse=True)
        codes = codes * len(values) + ranks
    _, firsts, inverse = np.unique(codes, return_index=True, return_inverse=True)
    different = [tuple(row) for row in rows[firsts].tolist()]
    for row in different:
        if row not in known:
            known[row] = float(function(*row))
    return np.array([known[row] for row in different])[inverse]
