"""Single changes to a suit: one purchase, one repair, or one thing put on or taken off."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import COST, MARGIN
from workshop.analysis.optimizer.survey import Survey
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.measures import Floats, Ints

_MOST_LISTED = 4
_MOST_CHECKED = 16
_TRIFLE = 0.1
"""A move that gains less than this part of what the best one gains is not listed, however little it costs."""


class Move(NamedTuple):
    picks: Ints
    groups: frozenset[int]
    """Those that it changes."""
    gain: float
    price: float

    @property
    def gain_for_the_money(self) -> float:
        return self.gain / (self.price + NOISE)

    @property
    def place(self) -> tuple[frozenset[int], bool]:
        """Of the moves that change the same groups, one is listed that is free and one that is not."""
        return self.groups, self.price > 0

    def makes_needless(self, other: "Move") -> bool:
        """Tells whether it gains about as much as the other for less, by changing only some of the same groups."""
        gains_as_much = (1 + self.gain) * (1 + MARGIN) >= 1 + other.gain
        return gains_as_much and self.price < other.price and self.groups <= other.groups


def single_moves(wardrobe: Wardrobe, survey: Survey, room: Floats) -> list[Move]:
    """Returns the moves within the caps that a survey expects to gain something, the greatest gain first.

    A move makes one of the survey's changes on the whole body, or on one part of it.
    """
    moves = []
    for groups in [list(range(len(wardrobe.groups))), *wardrobe.parts]:
        suits = np.tile(survey.base, (len(survey.picks), 1, 1))
        suits[:, groups] = survey.picks[:, groups]
        gains = survey.gains[:, groups].sum(axis=1)
        burdens = wardrobe.burdens_of(suits)
        is_possible = survey.is_separable[:, groups].all(axis=1) | (suits == survey.picks).all(axis=(1, 2))
        for change in np.flatnonzero(is_possible & (gains > 0) & (burdens <= room + NOISE).all(axis=1)):
            changed = frozenset(group for group in groups if survey.changed[change, group])
            price = burdens[change, wardrobe.keys.index(COST)] if COST in wardrobe.keys else 0
            moves.append(Move(suits[change], changed, gains[change], price))
    different = {move.picks.tobytes(): move for move in moves}
    return sorted(different.values(), key=lambda move: -move.gain)


def best_moves(moves: list[Move], gain_of: Callable[[Ints], float]) -> list[Ints]:
    """Returns a few of the `single_moves` that gain more than the margin: free ones first, then by gain for the money.

    Gains are fractions of what the present suit has, and `gain_of` checks the expected ones.
    """
    if not moves:
        return []
    greatest = moves[0]
    least = max(MARGIN, _TRIFLE * gain_of(greatest.picks))
    likely = [move for move in moves if move.gain > least / 2]
    # The place where most is to gain always gets a move.
    likely.sort(key=lambda move: (move.place != greatest.place, -move.gain_for_the_money))
    listed: dict[object, Move] = {}
    untried = (move for move in likely if move.place not in listed and len(listed) < _MOST_LISTED)
    for move in islice(untried, _MOST_CHECKED):
        gain = gain_of(move.picks)
        if gain > least:
            listed[move.place] = move._replace(gain=gain)
    shown = sorted(listed.values(), key=lambda move: -move.gain_for_the_money)
    return [move.picks for move in shown if not any(other.makes_needless(move) for other in shown)]
