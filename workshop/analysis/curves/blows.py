"""What one blow does on average, worked out exactly from the rules' own dice."""

from bisect import bisect_left
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from workshop.analysis.curves.curve import Curve
from workshop.analysis.forecast.outcomes import DiceOdds, outcomes
from workshop.base.frozen import Figures
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State


class MeanBlow(NamedTuple):
    """Means over the blows that land, which are those that would harm a wearer with no armor."""

    harm: float
    stopped: float
    """The damage that the armor takes out of it. It is negative where the armor makes things worse."""
    wear: float
    """What it takes off the outermost armor, in the points of the wear curve."""


class MeanBlows:
    """Blows against one suit, in any state of wear."""

    def __init__(self, rated: RatedSuit, track: int | None = None) -> None:
        """`track` is the one whose wear is measured."""
        self._track = slice(0) if track is None else slice(track, track + 1)
        if switch := rated.wear_switch:
            house = rated.context.house.updated({switch.key: True})
            rated = type(rated)(rated.suit, rated.context._replace(house=house))
        self._rated, self._odds = rated, DiceOdds()
        self._bare = rated.with_suit(rated.suit.wearing(()))
        self._bare_blows: dict[Figures, tuple[float, float]] = {}
        self._known: dict[tuple[State, Figures], MeanBlow] = {}

    def _means(self, rated: RatedSuit, state: State, attack: Figures) -> tuple[float, float, float]:
        """The mean harm, the chance of any harm, and the mean points lost, over all attacks."""
        harm = harmed = left = 0.0
        for batch in outcomes(rated, state, [(attack, 1)], self._odds):
            for outcome, chance in batch:
                harm += chance * outcome.harm
                harmed += chance * (outcome.harm > 0)
                left += chance * sum(outcome.state[self._track])
        return harm, harmed, sum(state[self._track]) - left

    def _on_bare_skin(self, attack: Figures) -> tuple[float, float]:
        """The mean harm of the blows that land, and the chance that one does."""
        if attack not in self._bare_blows:
            harm, landing, _ = self._means(self._bare, self._bare.state, attack.updated({"guard": None}))
            self._bare_blows[attack] = harm / (landing or 1), landing or 1
        return self._bare_blows[attack]

    def _damage_behind(self, harm: float, attack: Figures) -> float:
        """The damage that would do this harm to bare skin. It undoes a system's multipliers for wounds."""

        def bare_harm(damage: int) -> float:
            return damage and self._on_bare_skin(attack.updated({"damage": damage}))[0]

        above = 1 + bisect_left(range(1, ceil(harm) + 1), harm, key=bare_harm)
        low, high = bare_harm(above - 1), bare_harm(above)
        return above - 1 + (harm - low) / (high - low) if high > low else above - 1

    def of(self, state: State, attack: Figures) -> MeanBlow:
        """Returns what an attack does to the suit in that state. It lands on the probed slot."""
        if self._rated.slot_of(attack.get("at") or "") != self._rated.probed_slot:
            attack = attack.updated({"at": self._rated.probed_slot})
        if (state, attack) not in self._known:
            bare_harm, landing = self._on_bare_skin(attack)
            harm, _, lost = (value / landing for value in self._means(self._rated, state, attack))
            stopped, damage = bare_harm - harm, attack["damage"]
            wear = stopped if self._rated.axis_counts_stopped else lost
            if isinstance(damage, int) and abs(bare_harm - damage) > 1e-9:
                stopped = damage - self._damage_behind(harm, attack)
            self._known[state, attack] = MeanBlow(*(round(value, 9) + 0.0 for value in (harm, stopped, wear)))
        return self._known[state, attack]


@lru_cache(maxsize=32)
def blows_against(curve: Curve) -> MeanBlows:
    """Blows against the new suit of a curve. Their results are kept, so that an edit to one suit spares the others."""
    return MeanBlows(curve.new, curve.phases[0].track if curve.phases else None)
