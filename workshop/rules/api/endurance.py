"""How many attacks a wearer lasts in each of very many suits.

A suit is given as *picks*: for each slot and category, the number of a choice. A system's subclass resolves blows on
whole arrays of suits and fights, which is about a hundred times as fast as `resolve`. The tests hold the two together.
"""

from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from workshop.model.piece import Piece
from workshop.rules.api.blows import HORIZON, Attacks, Blows
from workshop.rules.api.choices import NOTHING, Choice
from workshop.rules.api.measures import Floats, Ints
from workshop.rules.api.rated import RatedSuit

Work = Generator[float, None, Floats]
"""It yields often, so that a window stays alive."""
Strike = Callable[[Ints, Ints, Ints], Ints]
"""Resolves one blow in each of many fights, wears the armor, and returns the harm.

It takes three arrays: a number that is that fight's own, below suits times fights; the suit; and the blow.
"""

_FIGHTS_AT_ONCE = 32_768
_LUCK = (0.55, 0.95, 1.5)
"""An estimate is the mean over a wearer who falls after this much of the usual harm."""


class Outfitter(Protocol):
    """The part of Goals that the default Endurance needs."""

    slots: tuple[str, ...]

    @property
    def bare(self) -> RatedSuit: ...

    def rate(self, armor: Sequence[Piece]) -> RatedSuit: ...


G = TypeVar("G", bound=Outfitter)
B = TypeVar("B")


class Endurance(Generic[G, B]):
    """Serves any system through its real rules, with few suits and few fights. `B` is what `prepare` returns."""

    fights = (4, 16, 64)
    """The fights behind a first sifting of suits, a second, and the figure that is shown."""
    short = 0
    """A suit that lasts fewer attacks than this gets four times the fights, since its fights are quick and uneven."""
    effort = 400
    """How many suits the search may try on a human."""

    def __init__(self, goals: G, choices: Sequence[Choice], attacks: Attacks, life: int) -> None:
        self.goals, self.choices, self.attacks, self.life = goals, choices, attacks, life
        self._prepared: dict[int, B] = {}

    @staticmethod
    def merits(goals: G, choice: Choice, attacks: Attacks) -> Sequence[float]:
        """Returns figures of a made-to-measure choice of which more is better. They thin a large catalog."""
        return ()

    def prepare(self, blows: Blows) -> B:
        """Works out what does not depend on the armor, such as what gets past a ward."""
        return blows  # type: ignore[return-value]

    def start(self, picks: Ints, blows: B, fights: int) -> Strike:
        """Dresses a wearer for each fight of each suit."""
        assert isinstance(blows, Blows)
        suits = [self.goals.rate(self._pieces(suit)) for suit in picks]
        states: dict[int, Any] = {}

        def harm(fight: int, suit: int, blow: int) -> int:
            rated, random = suits[suit], Random(blow)
            hit = {**blows.attacks[blows.attack[blow]], "damage": int(blows.damage[blow])}
            state = states.get(fight, rated.state)
            while die := rated.next_die(state, hit):
                hit[die.key] = die.roll(random)
            states[fight], taken, _ = rated.resolve(state, hit)
            return taken

        return lambda *numbers: np.array(list(map(harm, *(column.tolist() for column in numbers))))

    def _pieces(self, suit: Ints) -> list[Piece]:
        places = [(slot, number) for slot, stack in zip(self.goals.slots, suit, strict=True) for number in stack]
        pieces = (self.choices[number].piece_on(slot) for slot, number in places if number != NOTHING)
        return list({piece.id: piece for piece in pieces}.values())

    def estimate(self, picks: Ints) -> Work:
        """Returns a rough mean of `play`. It only has to put suits in about the right order, and should be fast."""
        means: Floats = (yield from self.play(picks, self.fights[0])).mean(axis=1)
        return means

    def blows(self, fights: int) -> B:
        if fights not in self._prepared:
            self._prepared[fights] = self.prepare(Blows(self.goals.bare, self.attacks, fights))
        return self._prepared[fights]

    def play(self, picks: Ints, fights: int) -> Work:
        """Returns, by suit and fight, the attacks until the wearer is down. A suit fares the same in any company."""
        blows, results = self.blows(fights), [np.zeros((0, fights))]
        stride = max(1, min(_FIGHTS_AT_ONCE, self.effort) // fights)
        for first in range(0, len(picks), stride):
            batch = picks[first : first + stride]
            strike = self.start(batch, blows, fights)
            fight = np.arange(len(batch) * fights)
            suit, blow, life = fight // fights, fight % fights, np.full(len(fight), self.life)
            lasted = np.full(len(fight), HORIZON)
            for step in range(1, HORIZON):
                life -= strike(fight, suit, blow)
                blow += fights
                if len(down := np.flatnonzero(life <= 0)):
                    lasted[fight[down]] = step
                    # The last fights take the places of those that are over.
                    left = len(fight) - len(down)
                    gaps, last = down[down < left], left + np.flatnonzero(life[left:] > 0)
                    for column in (fight, suit, blow, life):
                        column[gaps] = column[last]
                    fight, suit, blow, life = fight[:left], suit[:left], blow[:left], life[:left]
                    if not left:
                        break
                yield first / len(picks)
            results.append(lasted.reshape(len(batch), fights))
        return np.concatenate(results)

    def lasts(self, picks: Ints) -> Work:
        """Returns the figure that is shown for each suit: the mean attacks in the last trial."""
        means: Floats = (yield from self.play(picks, self.fights[-1])).mean(axis=1)
        if (short := means < self.short).any():
            means[short] = (yield from self.play(picks[short], 4 * self.fights[-1])).mean(axis=1)
        return means

    def toll(self, harm: Ints) -> Floats:
        """Returns the part of the wearer's life that each harm is worth. The last blow does more than enough."""
        return np.where(harm >= self.life, 1, harm / (self.life + (harm - 1) / 2))


def attacks_until_down(durations: Floats, tolls: Floats) -> Floats:
    """Estimates the mean attacks from successive periods, each with a row of durations and one of tolls."""
    tolls = tolls.clip(1e-9)
    paid = (durations * tolls).cumsum(axis=0) - durations * tolls
    times = np.array([np.minimum((luck - paid).clip(0) / tolls, durations).sum(axis=0) for luck in _LUCK])
    # It nears the horizon smoothly, so that suits which outlast it still have an order.
    estimates: Floats = (times / np.sqrt(1 + (times / (1.2 * HORIZON)) ** 2)).mean(axis=0)
    return estimates
