"""How long a wearer lasts in a suit, by sample fights under the real rules.

Every suit meets the same blows, so that the difference between two suits is much more exact than either figure.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from math import sqrt
from random import Random
from typing import Any

from workshop.analysis.forecast.lasting import HORIZON
from workshop.analysis.optimizer.threats import Attack
from workshop.base.dice import Faces
from workshop.base.frozen import Figures
from workshop.play.attacks import guarded_hits
from workshop.rules import goals_of
from workshop.rules.api.combat import Hit, damage_die
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State

THOROUGH = 3_000
"""The attacks, over all its fights, behind a figure that is shown."""
ROUGH = 400

Guards = tuple[tuple[tuple[Figures, float], ...], ...]
"""For each attack, the hits that the wearer's guard turns it into, with their chances."""

_STRIDES = ((sqrt(5) - 1) / 2, sqrt(2), (sqrt(3) - 1) / 2, (sqrt(13) - 3) / 2, *map(sqrt, (7, 11, 17, 19, 23, 29)))
"""One for each die. No simple fraction is near any of them, so their multiples cover all combinations of faces."""
_DEALS = [Random(turn).random() for turn in range(HORIZON)]
"""For each turn, how far down the row of fights the first blow goes."""


@lru_cache(maxsize=512)
def _running_chances(faces: Faces) -> list[float]:
    total = sum(weight for _, weight in faces)
    return [weight / total for weight in accumulate(weight for _, weight in faces)]


class _Blows:
    """An endless row of blows, for the suits that guard alike. A blow keeps the dice that no armor can change.

    From blow to blow each die moves on by its stride, so a mean settles much sooner than with random rolls.
    """

    def __init__(self, rated: RatedSuit, attacks: Sequence[Attack], guards: Guards) -> None:
        self._attacks = tuple(enumerate(attack.weight for attack in attacks))
        self._guards = guards
        goals = goals_of(rated.system)
        self._fixed_dice = set(goals.fixed_dice)
        self._has_other_dice = goals.has_other_dice
        dice = dict.fromkeys(["attack", *goals.fixed_dice, *rated.system.rolls, "guard"])
        self._strides = dict(zip(dice, _STRIDES, strict=False))
        self._blows: dict[int, dict[str, Any]] = {}
        self.complete: dict[int, Hit] = {}
        """The blows that lack no die, whatever the suit."""

    def _roll(self, number: int, die: str, faces: Any) -> Any:
        """Returns the face that a die shows in a blow. `faces` are pairs of a value and its weight."""
        chance = (0.5 + number * self._strides[die]) % 1
        face, _ = faces[bisect_right(_running_chances(faces), chance)]
        return face

    def rolled(self, rated: RatedSuit, state: State, number: int) -> Hit:
        """Returns a blow with every die that this suit asks for."""
        hit = blow = self._blows.get(number) or self._new_blow(rated, number)
        while die := rated.next_die(state, hit):
            if die.key not in self._fixed_dice:
                hit = hit.copy()
            hit[die.key] = self._roll(number, die.key, die.faces)
            if die.last:
                break
        if not self._has_other_dice and blow.keys() >= self._fixed_dice:
            self.complete[number] = blow
        return hit

    def _new_blow(self, rated: RatedSuit, number: int) -> dict[str, Any]:
        hits = self._guards[self._roll(number, "attack", self._attacks)]
        blow = self._blows[number] = dict(self._roll(number, "guard", hits))
        if die := damage_die(blow, rated.own_die):
            blow[die.key] = self._roll(number, die.key, die.faces)
        return blow


class SampleFights:
    """Fights of one wearer against one mix of attacks, in any number of suits."""

    def __init__(self, attacks: Sequence[Attack], life: int) -> None:
        """`life` is the harm that downs the wearer."""
        self._attacks = attacks
        self._life = max(1, life)
        self._blows_by_guards: dict[Guards, _Blows] = {}

    def _blows_for(self, rated: RatedSuit) -> _Blows:
        guards = tuple(
            tuple((hit, float(chance)) for hit, chance in guarded_hits(attack.figures, rated))
            for attack in self._attacks
        )
        if guards not in self._blows_by_guards:
            self._blows_by_guards[guards] = _Blows(rated, self._attacks, guards)
        return self._blows_by_guards[guards]

    def lasts(self, rated: RatedSuit, attacks: int = THOROUGH) -> float:
        """Returns the mean attacks until the wearer is down, over as many fights as make up about that many attacks."""
        blows = self._blows_for(rated)
        made = 0
        fights = 0
        while made < attacks:
            standing = [(self._life, rated.state)] * (attacks // HORIZON)
            fights += len(standing)
            for _ in range(HORIZON):
                survivors = []
                for number, (life, state) in enumerate(standing, made):
                    outcome = rated.resolve(state, blows.complete.get(number) or blows.rolled(rated, state, number))
                    if outcome.harm < life:
                        survivors.append((life - outcome.harm, outcome.state))
                made += len(standing)
                # Neighboring blows have dice that lie far apart. In order of life, the hurt and the unhurt thus each
                # get a fair sample, which halves the error of the mean.
                standing = sorted(survivors)
        mean = made / fights
        if mean > HORIZON - 1:
            return HORIZON
        return round(mean, 2 if mean < 10 else 1)

    def _side_by_side(self, rated: RatedSuit, fights: int, first_blow: int = 0) -> Iterator[dict[str | None, float]]:
        """Plays several fights turn by turn, with nobody going down, and yields the harm so far after each turn.

        The harm is by location, as a part of the life of all those wearers together.
        """
        blows = self._blows_for(rated)
        states = [rated.state] * fights
        all_life = fights * self._life
        harm: dict[str | None, float] = {}
        for turn, deal in enumerate(_DEALS):
            first = int(fights * deal)
            for fight, state in enumerate(states):
                number = first_blow + turn * fights + (first + fight) % fights
                hit = blows.complete.get(number) or blows.rolled(rated, state, number)
                outcome = rated.resolve(state, hit)
                states[fight] = outcome.state
                if outcome.harm:
                    location = hit.get("at")
                    harm[location] = harm.get(location, 0) + min(outcome.harm, self._life) / all_life
            yield harm

    def harm_by_location(self, rated: RatedSuit, fights: int, turns: int, first_blow: int) -> dict[str | None, float]:
        """Returns the mean part of the wearer's life that so many attacks take."""
        return next(islice(self._side_by_side(rated, fights, first_blow), turns - 1, None))

    def endurance(self, rated: RatedSuit, fights: int) -> float:
        """Returns the attacks after which the mean harm equals the wearer's life.

        That is close to `lasts`, but does not jump when one fight takes a blow longer, so it ranks suits from far
        fewer fights. Past the horizon it goes on at the mean rate, up to twice the horizon.
        """
        before = 0.0
        for turn, harm in enumerate(self._side_by_side(rated, fights)):
            taken = sum(harm.values())
            if taken >= 1:
                return turn + (1 - before) / (taken - before)
            before = taken
        return HORIZON / max(before, 0.5)
