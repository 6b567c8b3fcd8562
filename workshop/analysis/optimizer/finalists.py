"""Picks the answers from a search's candidates, by fighting out the most likely of them."""

from collections.abc import Iterable
from itertools import islice

from workshop.analysis.optimizer.lasting import CLOSE, LastingSearch
from workshop.analysis.optimizer.plainness import stripped, surplus_types, trouble
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.question import MARGIN
from workshop.rules.api.measures import Floats, Ints

_RUNNERS_UP = 2
_MARGIN_OF_AN_ODD_SUIT = 0.05
"""A suit that has many types, or strips a place, must last so much longer than a plain one to win."""
_CHEAPER = 0.75
"""A cheaper answer takes at most this much of what the answer before it takes."""
_WORTH_A_CARD = 0.25
"""A cheaper answer gains at least this part of what the best gains."""


class Finalists:
    """Fights out a few candidates thoroughly. Those figures decide, and are the ones that are shown."""

    def __init__(self, search: LastingSearch) -> None:
        self._search = search
        self._wardrobe = search.wardrobe
        self._fought: dict[bytes, Proposal] = {}

    def fought_out(self, picks: Ints) -> Proposal:
        key = picks.tobytes()
        if key not in self._fought:
            self._fought[key] = self._wardrobe.fought_out(self._wardrobe.proposal(picks))
        return self._fought[key]

    def suits(self, count: int, moves: Iterable[Ints], start: float) -> list[Proposal]:
        """Returns the best suit, and then clearly cheaper ones that last less.

        The `moves` are finalists too. `start` is the attacks survived from which gains are counted.
        """
        room = self._search.room.copy()
        finalists = [picks for picks in (*self._leaders(room), *moves) if self._lasts(picks)] or [self._wardrobe.kept]
        good_enough = max(self._lasts(picks) * (1 - self._margin(picks)) for picks in finalists)
        tied = [picks for picks in finalists if self._lasts(picks) >= good_enough]
        suits = [self._with_present_pieces(min(tied, key=self._trouble), room)]
        worth_a_card = min(start, good_enough) + _WORTH_A_CARD * max(0, good_enough - start)
        picks: Ints | None = suits[0]
        # One cheaper suit is tried even if none is wanted, since it may be as good as the best.
        while picks is not None and len(suits) < max(2, count):
            room[0] = _CHEAPER * self._wardrobe.burdens_of(picks)[0]
            picks = self.best_within(room) if room[0] > 0 else None
            if picks is None or self._lasts(picks) < worth_a_card:
                break
            if self._lasts(picks) >= good_enough:
                suits = [picks]
            elif self._lasts(picks) < self._lasts(suits[-1]):
                suits.append(picks)
        return [self.fought_out(picks) for picks in suits[:count]]

    def best_within(self, room: Floats) -> Ints | None:
        """Returns a good plain suit for tighter caps, as far as the ranking can tell."""
        self._search.search_within(room)
        ranked = self._search.ranked(room)
        tied = [suit.picks for suit in ranked if suit.endurance >= (1 - MARGIN) * ranked[0].endurance]
        return self._with_present_pieces(min(tied, key=self._trouble), room) if tied else None

    def _lasts(self, picks: Ints) -> float:
        """A suit that is over a cap counts for nothing. The sums of the search may be a hair off, and this is exact."""
        proposal = self.fought_out(picks)
        return 0 if proposal.exceeded(self._wardrobe.question.caps) else float(proposal.protection)

    def _margin(self, picks: Ints) -> float:
        is_odd = surplus_types(self._wardrobe, picks) or stripped(self._wardrobe, self._search.offers, picks).any()
        return _MARGIN_OF_AN_ODD_SUIT if is_odd else MARGIN

    def _trouble(self, picks: Ints) -> int:
        return trouble(self._wardrobe, self._search.offers, picks)

    def _leaders(self, room: Floats) -> list[Ints]:
        """Returns the leader, the best with few types, and those close to it that are less trouble than all before."""
        ranked = self._search.ranked(room)
        plain = (suit.picks for suit in ranked[1:] if not surplus_types(self._wardrobe, suit.picks))
        leaders = [ranked[0].picks, *islice(plain, _RUNNERS_UP)]
        for picks, _, endurance in ranked:
            if endurance >= CLOSE * ranked[0].endurance and self._trouble(picks) < min(map(self._trouble, leaders)):
                leaders.append(picks)
        return leaders

    def _with_present_pieces(self, picks: Ints, room: Floats) -> Ints:
        """Nothing comes off needlessly."""
        fuller = self._wardrobe.with_present_pieces(picks, room)
        is_as_good = self.fought_out(fuller).protection >= self.fought_out(picks).protection
        return fuller if is_as_good and self._lasts(fuller) >= self._lasts(picks) else picks
