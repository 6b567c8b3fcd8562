"""A suit under the S&S rules."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from workshop.base.dice import Dice, Die, Term, faces_of, mean, uniform
from workshop.base.errors import UserError
from workshop.base.numbers import Exact
from workshop.model.items import Role
from workshop.model.suit import Suit
from workshop.rules.api.combat import Hit, damage_die, location_die
from workshop.rules.api.equipment import Part
from workshop.rules.api.rated import Context
from workshop.rules.api.results import Outcome, State
from workshop.rules.layered.dr_suit import DrSuit
from workshop.rules.layered.wear import Stop, WornPart, weight_of
from workshop.rules.palladium.equipment import with_palladium_sdc
from workshop.rules.sns.figures import PENALTIES, WearerFigures
from workshop.rules.sns.penalties import Penalties
from workshop.rules.sns.system import SYSTEM


class _SlotArmor(NamedTuple):
    """A slot's parts, outermost first, and the sum of their maxima."""

    stops: list[Stop]
    maximum: int


class SnsSuit(DrSuit):
    """A reduction is rolled within the slot's range, and taken off the damage."""

    system = SYSTEM

    def __init__(self, suit: Suit, context: Context) -> None:
        super().__init__(suit, context, with_palladium_sdc)
        self.penalties = Penalties(self.equipment, WearerFigures.of(context.wearer_figures))
        other_gear = [piece for role in (Role.SHIELD, Role.WARD, Role.NATURAL) for piece in self.gear[role]]
        self._bonuses = [(piece, self.equipment.figure(piece, "dr_max")) for piece in other_gear]
        """What the shield, wards and natural armor add on every slot."""
        self._bonus: int = sum(maximum for _, maximum in self._bonuses)
        self._known: dict[Hashable, _SlotArmor] = {}
        self._totals: dict[Hashable, dict[str, Exact]] = {}

    def dr_when_new(self, part: Part) -> int:
        return int(self.equipment.figure(part.piece, "dr_max"))

    def part_maximum(self, worn: WornPart) -> int:
        """Returns what a part adds to its slot's DR maximum, at its stage of wear."""
        return worn.stage.rated(self.dr_when_new(worn.part))

    def _armor_at(self, state: State, slot: str) -> _SlotArmor:
        key = self.wear.stack_key(state, slot), slot
        armor = self._known.get(key)
        if armor is None:
            stops = [Stop(worn.part, self.part_maximum(worn)) for worn in self.wear.stack(state, slot)]
            armor = _SlotArmor(stops, sum(stop.most for stop in stops))
            self._known[key] = armor
        return armor

    def maximum(self, state: State, slot: str) -> int:
        """Returns a slot's DR maximum, with the shield, wards and natural armor."""
        return self._armor_at(state, slot).maximum + self._bonus

    # Stats

    def _carried_parts(self, state: State) -> list[Part]:
        return [worn.part for worn in self.carried(state)]

    def stats(self, state: State) -> dict[str, Any]:
        carried = self.carried(state)
        # Penalties and cost change only when something is wrecked.
        has_points = tuple(map(bool, state))
        if has_points not in self._totals:
            parts = [worn.part for worn in carried]
            penalties = {key: self.penalties.of(parts, key).net for key in PENALTIES}
            self._totals[has_points] = penalties | {"cost": self.equipment.total("cost", parts)}
        return {"weight": weight_of(carried, lambda part: part.piece.item.weight), **self._totals[has_points]}

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        maximum = self.maximum(state, slot)
        stopped = _mean_stopped(0 if self.probe.get("ignore_armor") else maximum, self.probe["damage"])
        return {"dr_max": maximum, "dr_min": maximum // 2, "dr_dice": dice_for(maximum), "stopped": stopped}

    def notes(self, state: State) -> list[str]:
        lines = [f"{piece.name}: +{maximum} to the DR maximum" for piece, maximum in self._bonuses]
        return lines + self.penalties.notes(self._carried_parts(state))

    def explain(self, state: State, key: str, slot: str) -> list[str]:
        if key == "weight":
            return self.explain_weight(state)
        if key == "cost":
            return self.equipment.explain_total(key, self._carried_parts(state))
        if key in PENALTIES:
            return self.penalties.explain(self._carried_parts(state), key)
        maximum = self.maximum(state, slot)
        lines = [self._part_line(worn) for worn in self.wear.stack(state, slot)]
        lines += [f"{piece.name}: {added}" for piece, added in self._bonuses]
        lines.append(f"Maximum {maximum}; half of it, rounded down, is {maximum // 2}; dice: {dice_for(maximum)}")
        if key == "stopped":
            lines.append(f"The mean of the lesser of that roll and {self.probe['damage']} damage")
        return lines

    def _part_line(self, worn: WornPart) -> str:
        line = f"{worn.part.piece.name}: {self.part_maximum(worn)}"
        if not worn.stage.is_whole:
            return f"{line} (at {worn.stage.label})"
        return f"{line} ({self.dr_when_new(worn.part)} when new)" if worn.stage.rating else line

    # Hits

    def next_die(self, state: State, hit: Hit) -> Die | None:
        if die := location_die(hit, self.body):
            if self.wear_rule.points_per_dr:
                return die
            return die._replace(alike=lambda slot: self._what_matters_at(state, slot))
        if die := damage_die(hit):
            return die
        if hit.get("reduction") is not None or hit.get("ignore_armor"):
            return None
        return _reduction_die(self.maximum(state, hit["at"]), hit["damage"])

    def _what_matters_at(self, state: State, slot: str) -> Hashable:
        """Layers wear alike wherever a blow lands, so slots differ only in their maximum, and in having armor."""
        has_armor = bool(self._armor_at(state, slot).stops)
        return self.maximum(state, slot), has_armor

    def check(self, state: State, hit: Hit) -> None:
        maximum = self.maximum(state, hit["at"])
        if not hit.get("ignore_armor") and _reduction(hit, maximum) != hit["reduction"]:
            allowed = f"from {maximum // 2} to {maximum} at the {hit['at'].replace('_', ' ')}"
            raise UserError(f"reduction must be {allowed}, not {hit['reduction']}")

    def resolve(self, state: State, hit: Hit) -> Outcome:
        if hit.get("ignore_armor"):
            return Outcome(state, hit["damage"])
        armor = self._armor_at(state, hit["at"])
        stopped = min(hit["damage"], _reduction(hit, armor.maximum + self._bonus))
        harm = hit["damage"] - stopped
        if self.wear_rule.wears:
            # The armor is charged first with what was stopped. Other gear has stopped the rest.
            by_armor = min(stopped, armor.maximum)
            reached_armor = by_armor + harm
            state = self.wear.after_blow(state, armor.stops, damage=reached_armor, stopped=by_armor)
        return Outcome(state, harm)

    def explain_hit(self, state: State, hit: Hit) -> str:
        if hit.get("ignore_armor"):
            return f"{hit['damage']} damage ignores armor"
        maximum = self.maximum(state, hit["at"])
        return f"{hit['damage']} damage less {_reduction(hit, maximum)} (DR {maximum // 2}–{maximum})"


@lru_cache(maxsize=1024)
def _reduction_die(maximum: int, damage: int) -> Die:
    """A reduction beyond the damage makes no difference."""
    return Die("reduction", uniform(maximum // 2, maximum), alike=lambda face: min(face, damage), last=True)


def _reduction(hit: Hit, maximum: int) -> int:
    """Returns the rolled reduction, brought within the range of that maximum."""
    rolled: int = hit["reduction"]
    return max(maximum // 2, min(maximum, rolled))


@lru_cache(maxsize=256)
def dice_for(maximum: int) -> str:
    """Names the dice that give every value from half the maximum up to it."""
    if not maximum:
        return "none"
    lowest = maximum // 2
    sides = maximum - lowest + 1
    one_die = Term(1, sides)
    return str(Dice((one_die,), modifier=lowest - 1))


@lru_cache(maxsize=1024)
def _mean_stopped(maximum: int, damage: Dice | int) -> Fraction:
    """Returns the mean of the lesser of the reduction and the damage."""
    lowest = maximum // 2
    reductions = maximum - lowest + 1

    def stopped_by_all_reductions(rolled: int) -> int:
        # The reductions up to the damage stop their own value, which is an arithmetic series. The rest stop it all.
        up_to_damage = max(0, min(maximum, rolled) - lowest + 1)
        series = up_to_damage * (2 * lowest + up_to_damage - 1) // 2
        return series + (reductions - up_to_damage) * rolled

    return mean(faces_of(damage), stopped_by_all_reductions) / reductions
