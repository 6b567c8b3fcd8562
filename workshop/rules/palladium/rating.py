"""A suit's figures under the Palladium rules."""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod
from typing import Any, NamedTuple

from workshop.base import units
from workshop.base.numbers import Exact, Number, nearest, percent, show, simplest, weighted_sum
from workshop.model.body import slot_label
from workshop.model.items import DamageType, Role
from workshop.rules.api.combat import Hit
from workshop.rules.api.rating import Part
from workshop.rules.api.results import State, WearStage
from workshop.rules.layered.layer import LayerPart
from workshop.rules.palladium.blows import Stopping, damage_type, highest_miss, stopping
from workshop.rules.palladium.figures import Armor
from workshop.rules.palladium.gear import PalladiumGear

_RATINGS = ("ar", "impale_ar", "impact_ar")
_FACTOR = "impact_factor"
RATING_AGAINST = {DamageType.IMPALE: "impale_ar", DamageType.IMPACT: "impact_ar"}


class Protection(NamedTuple):
    """What the armor puts up against a blow."""

    ratings: dict[str, int]
    factor: Exact


def _rating_factors(armor: Armor, penalty: Exact, key: str) -> tuple[Exact, Exact]:
    rating: Exact = armor.full_impale_ar if key == "impale_ar" else armor.full_ar
    return max(0, rating - penalty), armor.impact_factor if key == "impact_ar" else 1


@lru_cache(maxsize=2048)
def _stack_figures(*stack: tuple[Armor, int, int]) -> dict[str, Exact]:
    """Returns a slot's best ratings and lowest impact factor. A penalty comes as a ratio, which is quick to hash."""
    parts = [(armor, simplest(Fraction(top, bottom))) for armor, top, bottom in stack]
    best = {key: max((prod(_rating_factors(*part, key)) for part in parts), default=0) for key in _RATINGS}
    return best | {_FACTOR: min((armor.impact_factor for armor, _ in parts), default=1)}


class PalladiumRating(PalladiumGear):
    def armor(self, part: Part) -> Armor:
        return self._armor_by_part.get(id(part)) or Armor.of(self.block(part.piece))

    @cached_property
    def _armor_by_part(self) -> dict[int, Armor]:
        return {id(part): Armor.of(self.block(part.piece)) for part in self.parts}

    def _enchanted(self, part: Part) -> Armor | None:
        return armor if part.slot and (armor := self.armor(part)).enchanted else None

    def unit_weight(self, part: Part) -> Exact:
        armor = self._enchanted(part)
        return part.piece.item.weight * armor.weight_factor if armor else part.piece.item.weight

    def part_weight(self, part: Part) -> Number:
        return part.area * self.unit_weight(part)

    def _enchantment_price(self, part: Part) -> Exact:
        return armor.enchantment_price(part) if (armor := self._enchanted(part)) else 0

    def part_cost(self, part: Part) -> Number:
        return super().part_cost(part) + self._enchantment_price(part)

    def part_rating(self, worn: LayerPart, key: str) -> tuple[Exact, Exact]:
        """Returns one of a part's ratings as two factors: its AR, and its impact factor where that applies."""
        return _rating_factors(self.armor(worn.part), worn.penalty, key)

    def _figures(self, stack: list[LayerPart]) -> dict[str, Exact]:
        return _stack_figures(*[(self.armor(worn.part), *worn.penalty.as_integer_ratio()) for worn in stack])

    def _means(self, state: State) -> dict[str, Exact]:
        """Returns the ratings and the impact factor of the whole suit, unrounded."""
        slots = [(self._figures(stack), self.body.shares[slot]) for slot, stack in self.standing(state).items()]
        return {key: weighted_sum([(figures[key], share) for figures, share in slots]) for key in (*_RATINGS, _FACTOR)}

    @cached_property
    def _by_stages(self) -> dict[tuple[WearStage, ...], Protection]:
        return {}

    @cached_property
    def _by_state(self) -> dict[State, Protection]:
        return {}

    def protection(self, state: State) -> Protection:
        if known := self._by_state.get(state):
            return known
        stages = self.stages(state)
        if stages not in self._by_stages:
            means = self._means(state)
            self._by_stages[stages] = Protection({key: nearest(means[key]) for key in _RATINGS}, means[_FACTOR])
        return self._by_state.setdefault(state, self._by_stages[stages])

    def main_rating(self, state: State) -> Number:
        return self.protection(state).ratings["ar"]

    def against(self, state: State, hit: Hit) -> tuple[int, Exact | None]:
        """Returns the highest roll that hits the armor, and the factor if the blow is an impact."""
        (ratings, factor), kind = self.protection(state), damage_type(hit)
        holds_to = ratings[RATING_AGAINST.get(kind, "ar")] - self.house.ties_get_through
        return holds_to, factor if kind == DamageType.IMPACT else None

    def gear_holds_to(self, state: State) -> int:
        """Returns the highest roll that a ward or natural armor keeps from the wearer."""
        return max(self.natural_ar, self._ward_ar(state)) - self.house.ties_get_through

    def _ward_ar(self, state: State) -> int:
        return max([ward.rating for ward in self.wards if state[ward.position]], default=0)

    def _stopping(self, state: State) -> tuple[int, Exact | None, Stopping]:
        probe = self.probe
        holds_to, factor = self.against(state, probe)
        holds_to = max(holds_to, self.gear_holds_to(state))
        doubles, bonus = self.house.natural_20_doubles, probe.get("bonus", 0)
        return holds_to, factor, stopping(holds_to, factor, probe["damage"], bonus, doubles, highest_miss(probe))

    def stats(self, state: State) -> dict[str, Any]:
        ratings, factor = self.protection(state)
        parts = [worn.part for worn in self.carried(state)]
        return ratings | {
            "sdc": state[: len(self.layers)],
            "dr": self._stopping(state)[2].dr,
            _FACTOR: factor,
            "weight": self.weight(state),
            "dex": self.total("dex", parts),
            "cost": self.total("cost", parts) + sum(map(self._enchantment_price, parts)),
            "natural_ar": self.natural_ar,
            "ward_ar": self._ward_ar(state),
            "shield_sdc": state[self.shield.position] if self.shield else 0,
            "ward_sdc": tuple(state[ward.position] for ward in self.wards),
        }

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        return {"slot_ar": self._figures(self.standing(state)[slot])["ar"]}

    def notes(self, state: State) -> list[str]:
        return [line for lines in self._gear_lines(state).values() for line in lines]

    def _gear_lines(self, state: State) -> dict[Role, list[str]]:
        shields = [self.shield] if self.shield else []
        return {
            Role.SHIELD: [
                f"{piece.name}: parry {bonus:+}, {state[at]} of {full} SDC" for at, piece, full, bonus in shields
            ],
            Role.WARD: [f"{piece.name}: AR {ar}, {state[at]} of {full} SDC" for at, piece, full, ar in self.wards],
            Role.NATURAL: [f"{piece.name}: natural AR {self.natural_ar}" for piece in self.gear[Role.NATURAL]],
        }

    def explain(self, state: State, key: str, slot: str) -> list[str]:
        standing = self.standing(state)
        if key in _RATINGS:
            total = self._means(state)[key]
            lines = [self._rating_line(where, stack, key) for where, stack in standing.items()]
            return [*lines, f"Sum {show(total)}, to the nearest: {nearest(total)}"]
        if key == "slot_ar":
            return [f"{worn.part.piece.name}: {self._rating_terms(worn, 'ar')}" for worn in standing[slot]]
        if key == _FACTOR:
            return [
                f"{slot_label(where)}: {percent(self.body.shares[where])} × {show(self._figures(stack)[key])}"
                for where, stack in standing.items()
            ]
        if role := self.system.stat[key].needs:
            return self._gear_lines(state)[role]
        if explain := {"dr": self._explain_dr, "sdc": self.explain_sdc, "weight": self.explain_weight}.get(key):
            return explain(state)
        parts = [worn.part for worn in self.carried(state)]
        price = sum(map(self._enchantment_price, parts)) if key == "cost" else 0
        return self.explain_total(key, parts) + [f"Enchantments: {show(price)} gold"] * bool(price)

    def weight_remark(self, worn: LayerPart) -> str:
        lightened = (armor := self._enchanted(worn.part)) and armor.enchanted_weight
        remark = f", lightened to {units.weight(self.part_weight(worn.part))}" if lightened else ""
        return remark + super().weight_remark(worn)

    def _rating_line(self, slot: str, stack: list[LayerPart], key: str) -> str:
        if not stack:
            return f"{slot_label(slot)}, bare: 0"
        best, share = max(stack, key=lambda worn: self._figures([worn])[key]), self.body.shares[slot]
        terms = f"{percent(share)} × {self._rating_terms(best, key)}"
        return f"{slot_label(slot)}, {best.part.piece.name}: {terms} = {show(share * self._figures(stack)[key])}"

    def _rating_terms(self, worn: LayerPart, key: str) -> str:
        new, factor = self.part_rating(worn._replace(penalty=0), key)
        rating = f"({new} − {show(min(new, worn.penalty))})" if worn.penalty else str(new)
        return f"{rating} × {show(factor)}" if key == "impact_ar" else rating

    def _explain_dr(self, state: State) -> list[str]:
        holds_to, factor, (landed, held, dr) = self._stopping(state)
        lines = [
            f"Against {self.probe['damage']} {damage_type(self.probe)}, d20{self.probe.get('bonus', 0):+}",
            f"{landed} of the 20 rolls land; {held} of them (up to {holds_to}) are stopped and do no harm",
        ]
        if factor is not None:
            lines.append(f"The others harm for damage × {show(factor)}, rounded up")
        return [*lines, f"Mean damage kept from the hit points: {show(dr, 4)}"]
