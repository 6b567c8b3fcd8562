"""What one blow does on average, worked out exactly from the rules' own dice."""

from functools import lru_cache
from typing import NamedTuple

from workshop.analysis.curves.curve import Curve
from workshop.analysis.forecast.outcomes import DiceOdds, outcomes
from workshop.base.frozen import Figures
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State


class Blow(NamedTuple):
    """Means over the blows that land, which are those that would harm a wearer with no armor."""

    harm: float
    stopped: float
    """How much less harm it does than with no armor. It is negative where the armor makes things worse."""
    wear: float
    """In the points of the wear curve."""


class Blows:
    """Blows against one suit, in any state of wear."""

    def __init__(self, rated: RatedSuit) -> None:
        if switch := rated.wear_switch:
            house = rated.context.house.updated({switch.key: True})
            rated = type(rated)(rated.suit, rated.context._replace(house=house))
        self._rated, self._odds = rated, DiceOdds()
        self._bare = rated.with_suit(rated.suit.wearing(()))
        self._on_bare_skin: dict[Figures, tuple[float, float, float]] = {}
        self._known: dict[tuple[State, Figures], Blow] = {}

    def _means(self, rated: RatedSuit, state: State, attack: Figures) -> tuple[float, float, float]:
        """The mean harm, the chance of any harm, and the mean points lost, over all attacks."""
        harm = harmed = left = 0.0
        for batch in outcomes(rated, state, [(attack, 1)], self._odds):
            for outcome, chance in batch:
                harm += chance * outcome.harm
                harmed += chance * (outcome.harm > 0)
                left += chance * sum(outcome.state)
        return harm, harmed, sum(state) - left

    def of(self, state: State, attack: Figures) -> Blow:
        if (state, attack) not in self._known:
            if attack not in self._on_bare_skin:
                self._on_bare_skin[attack] = self._means(self._bare, self._bare.state, attack.updated({"guard": None}))
            bare_harm, landing, _ = self._on_bare_skin[attack]
            harm, _, lost = self._means(self._rated, state, attack)
            wear = bare_harm - harm if self._rated.axis_counts_stopped else lost
            means = (round(value / (landing or 1), 9) + 0.0 for value in (harm, bare_harm - harm, wear))
            self._known[state, attack] = Blow(*means)
        return self._known[state, attack]


@lru_cache(maxsize=32)
def blows_against(curve: Curve) -> Blows:
    """Blows against the new suit of a curve. Their results are kept, so that an edit to one suit spares the others."""
    return Blows(curve.new)
