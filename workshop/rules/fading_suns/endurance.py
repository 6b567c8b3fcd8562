"""Fading Suns blows on many suits at once."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workshop.model.piece import WHOLE
from workshop.rules.api.blows import ROLL, Attacks, Blows
from workshop.rules.api.choices import Choice
from workshop.rules.api.endurance import Strike
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import Flags, Floats, Ints
from workshop.rules.api.slot_endurance import SlotEndurance
from workshop.rules.fading_suns.combat import FadingSunsSuit
from workshop.rules.fading_suns.figures import Armor

_Goals = Goals[FadingSunsSuit]
_LUCK_STEPS = 1024
_DURABILITY, _DICE, _BUILD_UP, _SPARE_TOLERANCE = range(4)


class _Blows(NamedTuple):
    slot: Ints
    damage: Ints
    luck: Ints
    """It decides the armor's successes, whatever its dice."""
    critical: Flags
    blocked: Flags


def item_row(goals: _Goals, choice: Choice) -> list[int]:
    """Returns the durability, the dice, the build-up, and how far the tolerance is above the dice."""
    armor = Armor.of(goals.block(choice))
    damaged = any(piece.damaged_under(goals.system.id) for piece in choice.pieces)
    left, dice, build_up = goals.alone(choice.pieces[0]).state[:3] if damaged else (armor.durability, armor.dice, 0)
    return [left, dice if left else 0, build_up, armor.tolerance_steps]


class FadingSunsEndurance(SlotEndurance[_Goals, _Blows]):
    def __init__(self, goals: _Goals, choices: Sequence[Choice], attacks: Attacks, life: int) -> None:
        super().__init__(goals, choices, attacks, life)
        self.figures = np.array([*(item_row(goals, choice) for choice in choices), [0] * 4])
        numbers: dict[Hashable, int] = {}
        self.items = np.array([*(numbers.setdefault(self._item(choice), len(numbers)) for choice in choices), -1])
        bare = goals.bare
        shields = [
            [*bare.state[item.start : item.start + 3], item.figures.tolerance_steps] for item in bare.items_at[WHOLE]
        ]
        self._shield = np.array([row for row in shields if row[_DURABILITY]] or [[0] * 4])

    def _item(self, choice: Choice) -> Hashable:
        """Pieces of one name, make and wear share a track."""
        piece, system = choice.piece_on(self.goals.slots[0]), self.goals.system
        if piece.ready_made:
            return id(choice)
        wear = system.wear.fill(piece.wear_under(system.id))
        return piece.name, piece.armor.rank, system.figures.fill(self.goals.block(choice)), wear

    @staticmethod
    def merits(goals: _Goals, choice: Choice, attacks: Attacks) -> Sequence[float]:
        armor = Armor.of(goals.block(choice))
        return armor.dice, armor.tolerance, armor.durability

    def wear_rates(self, picks: Ints, chances: Floats) -> Floats:
        """An item is worn by the blows on all its slots. Those of a stack count by their dice."""
        items = self.items[picks] + 1 + (self.items.max() + 2) * np.arange(len(picks))[:, None, None]
        rates = np.bincount(items.ravel(), np.broadcast_to(chances[:, None], picks.shape).ravel())[items]
        # The outer piece absorbs first, and so most.
        weights = self.figures[picks, _DICE] * np.array([1, 1.5, 2]) + 1e-9
        mean: Floats = np.einsum("nsr,nsr->ns", rates, weights) / weights.sum(axis=2)
        return mean

    @cached_property
    def _successes(self) -> Ints:
        """By the number of dice and the luck."""
        bare = self.goals.bare
        most = 3 * self.figures[:, _DICE].max() + self._shield[0, _DICE] + bare.natural_dice
        die = np.array([weight for _, weight in bare.own_die])
        chances, rows = np.ones(1), []
        for _ in range(most + 1):
            rows.append(chances.cumsum()[:-1].searchsorted((np.arange(_LUCK_STEPS) + 0.5) / _LUCK_STEPS))
            chances = np.convolve(chances, die / die.sum())
        return np.ravel(rows).astype(np.int32)

    def prepare(self, blows: Blows) -> _Blows:
        return _Blows(
            self.slot_numbers(blows),
            blows.damage.astype(np.int32),
            (blows.luck[ROLL] * _LUCK_STEPS).astype(np.int64),
            blows.figure(lambda attack: bool(attack.get("critical"))),
            blows.figure(lambda attack: bool(attack.get("guard"))),
        )

    def start(self, picks: Ints, blows: _Blows, fights: int) -> Strike:
        bare, (count, slots, ranks) = self.goals.bare, picks.shape
        armor = self.figures[picks].reshape(count, slots * ranks, -1)
        table = np.concatenate([armor, np.broadcast_to(self._shield, (count, 1, 4))], axis=1).astype(np.int32)
        width = table.shape[1]
        lefts, dice, build_ups, spares = (table[:, :, column].repeat(fights, axis=0).ravel() for column in range(4))
        layers = self.tracks_of(picks).reshape(count * slots, ranks).T[::-1].copy()
        wards = [(ward, np.full(count * fights, bare.state[position])) for position, _, ward in bare.wards]
        blocks, criticals = bool(self._shield[0, _DICE] and blows.blocked.any()), bool(blows.critical.any())

        def absorb(cells: Ints, pool: Ints, rolled: Ints, harm: Ints, blow: Ints) -> None:
            absorbed = np.minimum(np.minimum(rolled, harm), pool)
            harm -= absorbed
            rolled -= absorbed
            index = np.flatnonzero(absorbed)
            cells, absorbed, pool = cells[index], absorbed[index], pool[index]
            loss = np.maximum(absorbed >> 1, 1)
            loss = np.where(blows.critical[blow[index]], 2 * absorbed, loss) if criticals else loss
            lefts[cells] = left = lefts[cells] - loss
            build_up = build_ups[cells] + absorbed
            holds = build_up <= pool + spares[cells]
            build_ups[cells], dice[cells] = build_up * holds, (pool - ~holds) * (left > 0)

        def strike(fight: Ints, suit: Ints, blow: Ints) -> Ints:
            harm, stack, starts = blows.damage[blow], suit * slots + blows.slot[blow], fight * width
            cells = [starts + layer[stack] for layer in layers]
            pools = [dice[places] for places in cells]
            shield = dice[starts + width - 1] * blows.blocked[blow] if blocks else 0 * harm
            rolled = self._successes[(sum(pools) + shield + bare.natural_dice) * _LUCK_STEPS + blows.luck[blow]]
            if blocks:
                absorb(starts + width - 1, shield, rolled, harm, blow)
            for ward, hits in wards:
                met = (hits[fight] > 0) & (harm >= max(1, ward.low))
                hits[fight] -= met
                harm -= np.minimum(harm, ward.high) * met
            for places, pool in zip(cells, pools, strict=True):
                absorb(places, pool, rolled, harm, blow)
            return harm - np.minimum(np.minimum(rolled, harm), bare.natural_dice) if bare.natural_dice else harm

        return strike
