"""A suit under the GURPS construction rules."""

from fractions import Fraction
from typing import Any

from workshop.base.dice import Die
from workshop.base.errors import UserError
from workshop.base.frozen import Figures
from workshop.base.numbers import Number, show
from workshop.model.items import DamageType
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.combat import Defended, Hit, damage_die, die_of_shares
from workshop.rules.api.equipment import Part
from workshop.rules.api.rated import Context
from workshop.rules.api.results import Outcome, State
from workshop.rules.gurps.construction import Builds, GurpsEquipment, is_half, key_of
from workshop.rules.gurps.figures import Armor, Material, WearerFigures
from workshop.rules.gurps.locations import SKULL_DR, check_location, human_location_die, is_human, wound_multiplier
from workshop.rules.gurps.protection import Resistance, SuitResistance, dr_when_new
from workshop.rules.gurps.system import SYSTEM, THREE_D6
from workshop.rules.layered.dr_suit import DrSuit
from workshop.rules.palladium.equipment import with_palladium_sdc

_UNPADDED = {
    Material.CHAIN: "has no underlayer, and only ¼ of its DR",
    Material.PLATE: "is uncomfortable with no underlayer",
}
_HALF_PIECES = {"head": "guards the brain, not the face", "torso": "guards the front only"}
_WEIGHTS_SWEPT = 30
_MOST_DRS_SWEPT = 40


class GurpsSuit(DrSuit):
    """A blow has a location and may be avoided. It then meets DR, and what is left is multiplied for its type."""

    system = SYSTEM
    equipment: GurpsEquipment

    def __init__(self, suit: Suit, context: Context) -> None:
        super().__init__(suit, context, with_palladium_sdc, GurpsEquipment(SYSTEM, suit))
        self.resistance = SuitResistance(self.equipment, self.wear)
        self._is_human = is_human(self.body)
        self._defense = WearerFigures.of(context.wearer_figures).defense

    def dr_when_new(self, part: Part) -> int:
        return dr_when_new(self.equipment.armor(part.piece), part.slot, is_ready_made=part.piece.ready_made)

    # Stats

    def stats(self, state: State) -> dict[str, Any]:
        return self._totals(state, self.equipment.builds)

    def _totals(self, state: State, builds: Builds) -> dict[str, Number]:
        weight = 0.0
        cost = 0.0
        for worn in self.carried(state):
            built = builds[key_of(worn.part)]
            weight += built.weight * float(worn.stage.weight)
            cost += built.cost
        return {"weight": weight, "cost": cost}

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        usual = self.resistance.with_gear(self.resistance.of_armor(state, slot, impaling=False))
        impaled = self.resistance.with_gear(self.resistance.of_armor(state, slot, impaling=True))
        return {"dr": usual.dr, "pd": usual.pd, "impale_dr": impaled.dr, "impale_pd": impaled.pd}

    def explain(self, state: State, key: str, slot: str) -> list[str]:
        if key == "weight":
            return [self.equipment.weight_line(worn.part) + self.weight_remark(worn) for worn in self.carried(state)]
        if key == "cost":
            return [self.equipment.cost_line(worn.part) for worn in self.carried(state)]
        impaling = key.startswith("impale")
        if key.endswith("dr"):
            return self.resistance.explain_dr(state, slot, impaling)
        return self.resistance.explain_pd(state, slot, impaling)

    def is_half(self, piece: Piece) -> bool:
        return self.rates(piece) and any(is_half(self.equipment.armor(piece), slot) for slot in piece.slots)

    def notes(self, state: State) -> list[str]:
        halves = [part for part in self.parts if is_half(self.equipment.armor(part.piece), part.slot)]
        return [f"{part.title} {_HALF_PIECES[part.slot]}" for part in halves] + self.resistance.gear_lines("dr", "pd")

    def objections(self, piece: Piece) -> list[str]:
        if piece.ready_made or not piece.slots:
            return []
        objection = _UNPADDED.get(self.equipment.armor(piece).material)
        protecting = self.resistance.protecting(self.state, piece.slots[0])
        unpadded = [stacked.worn.part.piece.id for stacked in protecting if not stacked.padded]
        if objection and piece.id in unpadded:
            return [objection]
        return []

    def sweep(self, state: State, axis: str) -> list[dict[str, Number]]:
        rebuilt_by_value = self._by_body_weight() if axis == "body_weight" else self._by_dr(state)
        rows = []
        for value, rebuilt in rebuilt_by_value.items():
            totals = self._totals(state, self.equipment.builds | rebuilt)
            rows.append({axis: value, **totals})
        return rows

    def _by_body_weight(self) -> dict[Number, Builds]:
        """Builds all the armor for each of some body weights."""
        heaviest = max(600, 1.5 * float(self.suit.fit.body_weight))
        weights = [heaviest * step / _WEIGHTS_SWEPT for step in range(1, _WEIGHTS_SWEPT + 1)]
        by_weight: dict[Number, Builds] = {}
        for pounds in weights:
            by_weight[pounds] = {key_of(part): self.equipment.build(part, body_weight=pounds) for part in self.parts}
        return by_weight

    def _by_dr(self, state: State) -> dict[Number, Builds]:
        """Builds the probed slot's outer piece at each of some DRs."""
        stacked_parts = self.resistance.protecting(state, self.probed_slot)
        if not stacked_parts:
            return {}
        part = stacked_parts[0].worn.part
        armor = self.equipment.armor(part.piece)
        highest = max(12, 2 * (armor.dr or 0))
        by_dr: dict[Number, Builds] = {}
        step = 1 + highest // _MOST_DRS_SWEPT
        for dr in range(0, highest + 1, step):
            rebuilt = Armor.of(armor.given.updated({"dr": dr}))
            by_dr[dr] = {key_of(part): self.equipment.build(part, rebuilt)}
        return by_dr

    # Hits

    def defended(self, attack: Figures) -> Defended:
        defense = attack.get("defense", self._defense)
        return [(attack.updated({"defense": defense}), Fraction(1))]

    def guard_text(self) -> str:
        return f"{self._defense} + PD"

    def _armor_met(self, state: State, hit: Hit) -> Resistance:
        slot = self.slot_of(hit["at"])
        # The location "head" is the face, which a half helm leaves open.
        past_halves = hit["at"] == "head" or (slot == "torso" and hit.get("from") == "back")
        return self.resistance.of_armor(state, slot, hit.get("type") == DamageType.IMPALE, past_halves)

    def _all_met(self, state: State, hit: Hit) -> Resistance:
        return self.resistance.with_gear(self._armor_met(state, hit), from_front=hit.get("from") != "back")

    def _is_avoided(self, armor: Resistance, hit: Hit) -> bool:
        if hit.get("defense") is None:
            return False
        pd = armor.pd + self.resistance.gear_pd(from_front=hit.get("from") != "back")
        return bool(hit["defense_roll"] <= hit["defense"] + pd)

    def next_die(self, state: State, hit: Hit) -> Die | None:
        if not hit.get("at"):
            return human_location_die(hit.get("location")) if self._is_human else die_of_shares(self.body)
        if hit.get("defense") is not None and not hit.get("defense_roll"):
            needed = hit["defense"] + self._all_met(state, hit).pd
            return Die("defense_roll", THREE_D6, alike=lambda face: face <= needed)
        if self._is_avoided(self._armor_met(state, hit), hit):
            return None
        return damage_die(hit, last=True)

    def check(self, state: State, hit: Hit) -> None:
        if hit.get("defense_roll") and hit.get("defense") is None:
            raise UserError("defense_roll needs the wearer's defense, such as defense=9")
        check_location(hit, self.body)

    def resolve(self, state: State, hit: Hit) -> Outcome:
        armor = self._armor_met(state, hit)
        if self._is_avoided(armor, hit):
            return Outcome(state, 0)
        past_wards = max(0, hit["damage"] - self.resistance.wards.dr)
        through = past_wards - armor.dr - self.resistance.natural.dr
        if hit["at"] == "brain":
            through -= SKULL_DR
        if self.wear_rule.wears:
            state = self.wear.after_blow(state, armor.stops, damage=past_wards, stopped=min(past_wards, armor.dr))
        return Outcome(state, int(max(0, through) * wound_multiplier(hit, self.body)))

    def explain_hit(self, state: State, hit: Hit) -> str:
        met = self._all_met(state, hit)
        if self._is_avoided(self._armor_met(state, hit), hit):
            return f"{hit['defense_roll']} is within defense {hit['defense']} + PD {met.pd}, avoided"
        reason = f"{hit['damage']} damage against DR {met.dr}"
        if hit["at"] == "brain":
            reason += f" + {SKULL_DR} for the skull"
        multiplier = wound_multiplier(hit, self.body)
        return reason if multiplier == 1 else f"{reason}, × {show(multiplier)}"
