"""Searches for suits in which the wearer lasts long. It asks only the real rules, through sample fights."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.lasting import HORIZON
from workshop.analysis.optimizer.combining import Combiner
from workshop.analysis.optimizer.gear import gear_worth_trying
from workshop.analysis.optimizer.moves import Move, single_moves
from workshop.analysis.optimizer.offers import Offers
from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.question import MARGIN
from workshop.analysis.optimizer.rivals import first_guess, rivals
from workshop.analysis.optimizer.stacks import evenly_spread
from workshop.analysis.optimizer.survey import Survey, simple_changes, stacks_of
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.measures import Floats, Ints
from workshop.rules.api.rated import RatedSuit

CLOSE = 1 - 2 * MARGIN
"""The ranking is rough, so a suit that is ranked this far behind the leader may yet prove to be within the margin."""

_TRIAL_ATTACKS = 120
"""The attacks, over all its fights, with which a survey tries one change."""
_RANKING_ATTACKS = 500
"""Likewise for ranking a candidate, and for the last survey."""
_FEWEST_FIGHTS = 3
_LONGER = 1.4
"""A survey's fights run this much longer than its suit lasts, so that it sees the gain of armor that lasts longer."""
_DIFFERENT = 0.4
"""A suit is worth a survey of its own if it differs from all that had one on this share of the body."""
_MOST_GEAR = 5
_MOST_STACKS = 18
_MOVES_RANKED = 2
_SURVEYS_RECOMBINED = 2


class Candidate(NamedTuple):
    picks: Ints
    burdens: Floats
    endurance: float
    """About the attacks that the wearer lasts."""


class LastingSearch:
    """Collects candidates: the best armor for each stat, and combinations of changes to the best candidates."""

    def __init__(self, wardrobe: Wardrobe, room: Floats) -> None:
        """`room` is what the caps allow. The first guess is good armor for the system's first stat."""
        self.wardrobe = wardrobe
        self.room = room
        self.moves: list[Move] = []
        """The single moves from the present suit, with their expected gains."""
        self._work = 0
        self._combiners: list[Combiner] = []
        self._candidates: dict[bytes, Candidate] = {}
        guesses = [wardrobe.kept, wardrobe.present, first_guess(wardrobe, room)]
        longest = max(wardrobe.fights.endurance(wardrobe.rate(picks), _FEWEST_FIGHTS) for picks in guesses)
        self._ranking_fights = _fights_for(_RANKING_ATTACKS, longest)
        for picks in guesses:
            self.rank(picks)

    @cached_property
    def offers(self) -> Offers:
        """Those of every survey but the first, which tries all."""
        return Offers(self.wardrobe, self.room, likely_only=True)

    def run(self, report: Callable[[float], object]) -> None:
        """Does the long part of the search, and reports how much of it is done."""
        wardrobe = self.wardrobe
        changes = simple_changes(wardrobe, wardrobe.present, Offers(wardrobe, self.room))
        self.moves = self._explore(wardrobe.present, changes, _TRIAL_ATTACKS)
        for picks in rivals(wardrobe, self.room, self._good_gear(), partial(self._is_close, room=self.room)):
            self.rank(picks)
        while self._work < wardrobe.goals.search_work:
            report(self._work / wardrobe.goals.search_work)
            base = next(filter(self._is_unlike_those_surveyed, self.ranked(self.room)), None)
            if base is None:
                break
            self._explore(base.picks, simple_changes(wardrobe, base.picks, self.offers), _TRIAL_ATTACKS)
        # The last survey looks more closely at the stacks of the best suits, and so joins the best parts of each.
        leaders = [suit.picks for suit in self.ranked(self.room)]
        self._explore(leaders[0], islice(stacks_of(wardrobe, leaders[0], leaders), _MOST_STACKS), _RANKING_ATTACKS)

    def rank(self, picks: Ints) -> Candidate:
        """Makes a suit a candidate."""
        key = picks.tobytes()
        if key not in self._candidates:
            endurance = self.wardrobe.fights.endurance(self.wardrobe.rate(picks), self._ranking_fights)
            self._candidates[key] = Candidate(picks, self.wardrobe.burdens_of(picks), endurance)
        return self._candidates[key]

    def ranked(self, room: Floats) -> list[Candidate]:
        """Returns the candidates within `room`, best first. Of equals, the one with less burden comes first."""
        within = [suit for suit in self._candidates.values() if (suit.burdens <= room + NOISE).all()]
        return sorted(within, key=lambda suit: (-suit.endurance, *suit.burdens))

    def search_within(self, room: Floats) -> None:
        """Adds candidates for tighter caps, from the surveys of the suits that come nearest to those caps."""

        def distance(combiner: Combiner) -> float:
            return float(abs(self.wardrobe.burdens_of(combiner.survey.base)[0] - room[0]))

        for combiner in sorted(self._combiners, key=distance)[:_SURVEYS_RECOMBINED]:
            self._combine(combiner, room)

    def _combine(self, combiner: Combiner, room: Floats) -> None:
        """Ranks ever plainer combinations, for as long as they keep close to the leader."""
        for picks in combiner.ever_plainer(room):
            if not self._is_close(picks, room):
                return

    def _is_close(self, picks: Ints, room: Floats) -> bool:
        """Ranks a suit that is within `room`, and tells whether it keeps close to the leader there."""
        return self.rank(picks).endurance >= CLOSE * self.ranked(room)[0].endurance

    def _good_gear(self) -> Ints:
        """Returns a few pairs of a shield and a ward, from cheap to dear, that do well with the leader's armor."""
        wardrobe = self.wardrobe
        armor = self.ranked(self.room)[0].picks[: len(wardrobe.armor_groups)]

        def endurance(gear: Ints) -> float:
            return self.rank(np.vstack([armor, gear[len(armor) :]])).endurance

        pairs = [gear for gear in gear_worth_trying(wardrobe, endurance) if wardrobe.is_within(gear, self.room)]
        return evenly_spread(np.array(pairs), _MOST_GEAR)

    def _is_unlike_those_surveyed(self, suit: Candidate) -> bool:
        kinds = self.offers.kinds
        surveyed = np.array([combiner.survey.base for combiner in self._combiners])
        shares_that_differ = (kinds[suit.picks] != kinds[surveyed]).any(axis=2) @ self.wardrobe.shares
        return bool(shares_that_differ.min() >= _DIFFERENT)

    def _explore(self, base: Ints, changes: Iterable[Ints], attacks: int) -> list[Move]:
        """Surveys a suit, and returns its single moves. It ranks the best of those, and of the combinations."""
        wardrobe = self.wardrobe
        turns = int(min(HORIZON, _LONGER * self.rank(base).endurance + 1))
        fights = _fights_for(attacks, turns)
        # Each survey meets other blows, so that it does not repeat the errors of the one before.
        first_blow = len(self._combiners) * _FEWEST_FIGHTS * HORIZON

        def harm_avoided(rated: RatedSuit) -> dict[str | None, float]:
            amounts: dict[str | None, float] = {}
            for location, harm in wardrobe.fights.harm_by_location(rated, fights, turns, first_blow).items():
                # Where the whole suit meets a blow, no one slot is to thank or blame for the harm.
                slot = rated.slot_of(location) if location and rated.system.main_stat.per_slot else None
                amounts[slot] = amounts.get(slot, 0) - harm
            return amounts

        survey = Survey(wardrobe, base, changes, self.offers.kinds, harm_avoided)
        # Rating a suit takes about as long as a trial's attacks.
        self._work += survey.trials * (fights * turns + _TRIAL_ATTACKS)
        self._combiners.append(Combiner(wardrobe, survey, self.offers))
        self._combine(self._combiners[-1], self.room)
        # A dear piece can block the way to a better stack of cheap ones, so half the leader's price is tried too.
        half_price = self.ranked(self.room)[0].burdens[0] / 2
        self._combine(self._combiners[-1], np.array([half_price, *self.room[1:]]))
        moves = single_moves(wardrobe, survey, self.room)
        for move in moves[:_MOVES_RANKED]:
            self.rank(move.picks)
        return moves


def _fights_for(attacks: int, turns: float) -> int:
    return max(_FEWEST_FIGHTS, int(attacks / (turns + 1)))
