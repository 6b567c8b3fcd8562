"""Forum blows on many suits at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workshop.model.items import DamageType, Role
from workshop.rules.api.blows import Attacks, Blows
from workshop.rules.api.choices import Choice
from workshop.rules.api.endurance import Strike
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import Ints
from workshop.rules.api.slot_endurance import SlotEndurance
from workshop.rules.forum.combat import ForumSuit
from workshop.rules.forum.figures import Armor
from workshop.rules.forum.wear import Barrier

_Goals = Goals[ForumSuit]
_KINDS = list(DamageType)
_PERCENT = 10_000
_PASSED = -1
"""In place of a defense: the blow passes the barrier without meeting it."""


class _Blows(NamedTuple):
    slot: Ints
    kind: Ints
    damage: Ints
    rating: Ints
    guard: Ints
    """The index of the shield or weapon that meets it, or -1."""


def _kinds(attacks: Attacks) -> list[DamageType]:
    return [kind for kind in _KINDS if any(attack.get("type", DamageType.CUT) == kind for attack, _ in attacks)]


class ForumEndurance(SlotEndurance[_Goals, _Blows]):
    """A row of figures is the Resilience left, then the defense against each damage type, then its multiplier."""

    def __init__(self, goals: _Goals, choices: Sequence[Choice], attacks: Attacks, life: int) -> None:
        super().__init__(goals, choices, attacks, life)
        self._kinds, bare = _kinds(attacks), goals.bare
        nothing = [0] * (1 + 2 * len(self._kinds))
        self.figures = np.array([*map(self._choice_row, choices), nothing])
        self.items = np.array(
            [*(number if len(own.slots) > len(own.pieces) else -1 for number, own in enumerate(choices)), -1]
        )
        self._gear = np.array([*map(self._row, bare.barriers, bare.state), nothing])

    @staticmethod
    def merits(goals: _Goals, choice: Choice, attacks: Attacks) -> Sequence[float]:
        armor, kinds = Armor.of(goals.block(choice)), _kinds(attacks)
        defenses = [armor.full_magic_defense if kind == DamageType.MAGIC else armor.defense for kind in kinds]
        multipliers = [-float(goals.bare.house.multiplier(choice.armor.look, kind)) for kind in kinds]
        return [armor.full_resilience, *defenses, *multipliers]

    def _row(self, barrier: Barrier, left: int) -> list[int]:
        magic, house = barrier.magic_defense or _PASSED, self.goals.bare.house
        defenses = [magic if kind == DamageType.MAGIC else barrier.defense for kind in self._kinds]
        return [left, *defenses, *(round(_PERCENT * house.multiplier(barrier.look, kind)) for kind in self._kinds)]

    def _choice_row(self, choice: Choice) -> list[int]:
        piece, armor = choice.piece_on(self.goals.slots[0]), Armor.of(self.goals.block(choice))
        barrier = Barrier(piece, "", armor.defense, armor.full_magic_defense, armor.full_resilience, choice.armor.look)
        # The armor's barriers come before those of the other gear.
        damaged = piece.damaged_under(self.goals.system.id)
        return self._row(barrier, self.goals.alone(piece).state[0] if damaged else barrier.resilience)

    def prepare(self, blows: Blows) -> _Blows:
        damage = blows.damage + blows.figure(lambda attack: attack.get("extra", 0))
        return _Blows(
            self.slot_numbers(blows),
            blows.figure(lambda attack: self._kinds.index(attack.get("type", DamageType.CUT))),
            damage,
            (2 * damage + blows.figure(lambda attack: attack.get("boost", 0))).clip(0),
            blows.figure(lambda attack: next(iter(self.goals.bare.met_by.get(attack.get("guard", ""), ())), -1)),
        )

    def start(self, picks: Ints, blows: _Blows, fights: int) -> Strike:
        house, kinds = self.goals.bare.house, len(self._kinds)
        count, slots, ranks = picks.shape
        armor = self.figures[picks].reshape(count, slots * ranks, -1)
        table = np.concatenate([armor, np.broadcast_to(self._gear, (count, *self._gear.shape))], axis=1)
        width, first_gear = table.shape[1], slots * ranks
        lefts = table[:, :, 0].astype(np.int32).repeat(fights, axis=0).ravel()
        defenses, multipliers = table[:, :, 1 : 1 + kinds].ravel(), table[:, :, 1 + kinds :].ravel()
        layers, guarded = self._layers(picks, table[:, :, 0]), bool((blows.guard >= 0).any())

        def meet(going: Ints, places: Ints, fight: Ints, suit: Ints, blow: Ints, rating: Ints, harm: Ints) -> Ints:
            """Takes the blows that are `going` to one barrier each. Returns those that get past it."""
            cells = fight[going] * width + places
            figure = (suit[going] * width + places) * kinds + (blows.kind[blow[going]] if kinds > 1 else 0)
            left, defense, force = lefts[cells], defenses[figure], rating[going]
            met = (left > 0) & (defense != _PASSED)
            if house.damage_types:
                force = (force * multipliers[figure] + _PERCENT // 2) // _PERCENT
            holds = met & (force < np.maximum(defense + house.ties_hold, 1))
            lefts[cells] = np.maximum(left - self._wear_of_holding(force, defense) * holds, 0)
            harm[going] *= ~holds
            if len(broken := np.flatnonzero(met & ~holds)):
                through = going[broken]
                lefts[cells[broken]], rating[through] = 0, force[broken] - defense[broken]
                harm[through] = blows.damage[blow[through]] + rating[through] * (not house.armor_never_worsens)
            past: Ints = going[~holds]
            return past

        def strike(fight: Ints, suit: Ints, blow: Ints) -> Ints:
            rating, stack = blows.rating[blow], suit * slots + blows.slot[blow]
            harm, going = blows.damage[blow] + rating * house.bare_takes_rating, np.arange(len(fight))
            if guarded:
                guard = blows.guard[blow]
                blocked = np.flatnonzero(guard >= 0)
                past = meet(blocked, first_gear + guard[blocked], fight, suit, blow, rating, harm)
                going = np.concatenate([np.flatnonzero(guard < 0), past])
            for layer in layers:
                places = layer[stack[going]]
                if not (there := places >= 0).any():
                    break
                going = meet(going[there], places[there], fight, suit, blow, rating, harm)
            return harm

        return strike

    def _layers(self, picks: Ints, lefts: Ints) -> Ints:
        """Returns, by depth and by suit and slot, the place of each sound barrier, outermost first, and then -1."""
        bare, (count, slots, ranks) = self.goals.bare, picks.shape
        worn = self.tracks_of(picks).reshape(count * slots, ranks)[:, ::-1]
        gear = slots * ranks + np.array(
            [bare.met_at[slot] for slot in self.goals.slots[:slots]] * count, dtype=np.int64
        )
        wards = len(bare.gear[Role.WARD])
        places = np.hstack([gear[:, :wards], worn, gear[:, wards:]])
        places = np.where(np.take_along_axis(lefts.repeat(slots, axis=0), places, axis=1), places, -1)
        return np.take_along_axis(places, np.argsort(places < 0, axis=1, kind="stable"), axis=1).T.copy()

    def _wear_of_holding(self, rating: Ints, defense: Ints) -> Ints:
        house = self.goals.bare.house
        if house.proportional_wear or house.damage_types:
            return (rating + 3) // 4
        return defense - rating if house.zero_rating_wears else (defense - rating) * (rating > 0)
