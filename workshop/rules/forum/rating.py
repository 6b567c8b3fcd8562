"""A suit's figures under the forum rules."""

from functools import cached_property
from typing import Any

from workshop.base import units
from workshop.base.dice import faces_of, mean
from workshop.base.numbers import Number, nearest
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.figures import BLOCK, PARRY
from workshop.rules.api.rating import Part
from workshop.rules.api.results import Problem, State
from workshop.rules.forum.figures import Gear
from workshop.rules.forum.wear import ForumWear


class ForumRating(ForumWear):
    def part_weight(self, part: Part) -> Number:
        own_weight: Number | None = self.block(part.piece).get("weight")
        if own_weight is None:
            return super().part_weight(part)
        return own_weight * part.area if part.piece.ready_made else own_weight

    @cached_property
    def _totals(self) -> dict[str, Any]:
        parts = [*self.parts, *self.shields]
        weighed = any("weight" in self.block(part.piece) for part in parts)
        weight = sum(map(self.part_weight, parts)) if weighed else self.total("weight", parts)
        return {"weight": weight, "cost": self.total("cost", parts)}

    def stats(self, state: State) -> dict[str, Any]:
        return dict(self._totals)

    def _harms(self, state: State, slot: str, damage: int) -> tuple[int, int]:
        """Returns the harm that the probe does with the armor, and with none."""
        hit = {**self.probe, "damage": damage, "at": slot}
        return self.resolve(state, hit).harm, self.resolve((0,) * len(state), hit).harm

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        def stopped(damage: int) -> int:
            armored, bare = self._harms(state, slot, damage)
            return bare - armored

        outer = self.outermost(state, slot)
        return {
            "defense": 0 if outer is None else self.barriers[outer].defense,
            "magic_defense": 0 if outer is None else self.barriers[outer].magic_defense,
            "resilience": 0 if outer is None else state[outer],
            "stopped": mean(faces_of(self.probe["damage"]), stopped),
        }

    def explain(self, state: State, key: str, slot: str) -> list[str]:
        parts = [*self.parts, *self.shields]
        if key == "cost":
            return self.explain_total(key, parts)
        if key == "weight":
            return [f"{part.title}: {units.weight(self.part_weight(part))}" for part in parts]
        if key == "stopped":
            damage = nearest(mean(faces_of(self.probe["damage"])))
            armored, bare = self._harms(state, slot, damage)
            return [
                f"{damage} damage, {self.explain_hit(state, {**self.probe, 'damage': damage, 'at': slot})}",
                f"Harm {armored}, against {bare} with no armor" + ": here armor is worse than none" * (armored > bare),
            ]
        return [self._barrier_line(state, key, slot, index) for index in self.met_at[slot]]

    def _barrier_line(self, state: State, key: str, slot: str, index: int) -> str:
        barrier = self.barriers[index]
        gear = Gear.of(self.block(barrier.piece))
        value, added = {
            "defense": (barrier.defense, 0),
            "magic_defense": (barrier.magic_defense, barrier.magic_defense - gear.magic_defense),
            "resilience": (f"{state[index]} of {barrier.resilience}", barrier.resilience - gear.base_resilience),
        }[key]
        place = "broken" if not state[index] else "met first" if index == self.outermost(state, slot) else "beneath"
        return f"{barrier.label}: {value}" + f", of which {added} from upgrades" * bool(added) + f" ({place})"

    def notes(self, state: State) -> list[str]:
        return [
            f"{barrier.label}: {name} {barrier.defense}, Resilience {state[index]} of {barrier.resilience}"
            for guard, name in ((BLOCK, "Defense"), (PARRY, "Weapon Rating"))
            for index in self.met_by[guard]
            for barrier in [self.barriers[index]]
        ]

    def problems(self) -> list[Problem]:
        def remarks(piece: Piece) -> list[str]:
            return Gear.of(self.block(piece)).remarks() if self.rates(piece) and piece.role is not Role.SHIELD else []

        return super().problems() + self.flagged(remarks)
