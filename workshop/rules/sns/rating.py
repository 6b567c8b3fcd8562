"""A suit's figures under the S&S rules."""

from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from workshop.base.dice import Dice, faces_of, mean
from workshop.base.numbers import Exact, show, weighted_sum
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.rating import Part
from workshop.rules.api.results import State, WearStage
from workshop.rules.layered.borrowed import BorrowedWearSuit
from workshop.rules.layered.layer import LayerPart
from workshop.rules.palladium.figures import with_palladium_sdc
from workshop.rules.sns.figures import PENALTIES, Armor, NaturalArmor, WearerFigures
from workshop.rules.sns.system import SYSTEM


@lru_cache(maxsize=256)
def dice_for(maximum: int) -> str:
    """Names the dice that give every value from half the maximum up to it."""
    lowest = maximum // 2
    return str(Dice(((1, maximum - lowest + 1),), lowest - 1)) if maximum else "none"


@lru_cache(maxsize=1024)
def _mean_stopped(maximum: int, damage: Dice | int) -> Fraction:
    low, values = maximum // 2, maximum - maximum // 2 + 1

    def stopped_by_all(rolled: int) -> int:
        lower = max(0, min(maximum, rolled) - low + 1)
        return lower * (2 * low + lower - 1) // 2 + (values - lower) * rolled

    return mean(faces_of(damage), stopped_by_all) / values


class SnsRating(BorrowedWearSuit):
    system = SYSTEM

    def with_sdc(self, part: Part) -> LayerPart | None:
        return with_palladium_sdc(part)

    def part_maximum(self, worn: LayerPart) -> int:
        return Armor.of(self.block(worn.part.piece)).dr_max // (worn.stage + 1)

    @cached_property
    def _bonuses(self) -> list[tuple[Piece, int]]:
        """What the shield, wards and natural armor add on every slot."""
        pieces = (piece for role in (Role.SHIELD, Role.WARD, Role.NATURAL) for piece in self.gear[role])
        return [(piece, NaturalArmor.of(self.block(piece)).dr_max) for piece in pieces]

    @cached_property
    def _bonus(self) -> int:
        return sum(maximum for _, maximum in self._bonuses)

    @cached_property
    def _known(self) -> dict[tuple[tuple[WearStage, ...], str], int]:
        return {}

    def armor_maximum(self, state: State, slot: str) -> int:
        key = self.stages(state), slot
        if key not in self._known:
            self._known[key] = sum(map(self.part_maximum, self.standing(state)[slot]))
        return self._known[key]

    def maximum(self, state: State, slot: str) -> int:
        return self.armor_maximum(state, slot) + self._bonus

    @cached_property
    def _reductions(self) -> dict[Id, Exact]:
        return {part.piece.id: Armor.of(self.block(part.piece)).reduction for part in (*self.parts, *self.shields)}

    def penalty(self, parts: list[Part], key: str) -> tuple[Exact, Exact, Exact]:
        """Returns a penalty in full, and what the pieces and the wearer each take off it."""
        full = self.total(key, parts)
        by_pieces = weighted_sum(
            (min(self.figure(part.piece, key), reduction), part.bulk)
            for part in parts
            if (reduction := self._reductions[part.piece.id])
        )
        return full, by_pieces, min(full - by_pieces, WearerFigures.of(self.context.wearer_figures).reduction)

    def _parts(self, state: State) -> list[Part]:
        return [worn.part for worn in self.carried(state)]

    def stats(self, state: State) -> dict[str, Any]:
        parts = self._parts(state)
        penalties = {key: self.penalty(parts, key) for key in PENALTIES}
        net = {key: full - by_pieces - by_wearer for key, (full, by_pieces, by_wearer) in penalties.items()}
        return {"weight": self.weight(state), **net, "cost": self.total("cost", parts)}

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        maximum = self.maximum(state, slot)
        stopped = _mean_stopped(0 if self.probe.get("ignore_armor") else maximum, self.probe["damage"])
        return {"dr_max": maximum, "dr_min": maximum // 2, "dr_dice": dice_for(maximum), "stopped": stopped}

    def notes(self, state: State) -> list[str]:
        lines = [f"{piece.name}: +{maximum} to the DR maximum" for piece, maximum in self._bonuses]
        terms = {key.removesuffix("_penalty"): self.penalty(self._parts(state), key) for key in PENALTIES}
        if any(full for full, _, _ in terms.values()):
            lines.append("Penalties: " + ", ".join(f"{name} {show(full)}" for name, (full, *_) in terms.items()))
            lines.append("Reductions: " + ", ".join(f"{name} {show(sum(off))}" for name, (_, *off) in terms.items()))
        return lines

    def explain(self, state: State, key: str, slot: str) -> list[str]:
        if key == "weight":
            return self.explain_weight(state)
        if key == "cost":
            return self.explain_total(key, self._parts(state))
        if key in PENALTIES:
            _, by_pieces, by_wearer = self.penalty(self._parts(state), key)
            return [
                *self.explain_total(key, self._parts(state)),
                f"Quality, light material and enchantment: −{show(by_pieces)}",
                f"Class levels and skill points: −{show(by_wearer)}",
            ]
        maximum = self.maximum(state, slot)
        lines = [
            f"{worn.part.piece.name}: {self.part_maximum(worn)}" + f" (at {worn.stage.label})" * bool(worn.stage)
            for worn in self.standing(state)[slot]
        ]
        lines += [f"{piece.name}: {added}" for piece, added in self._bonuses]
        lines.append(f"Maximum {maximum}; half of it, rounded down, is {maximum // 2}; dice: {dice_for(maximum)}")
        if key == "stopped":
            lines.append(f"The mean of the lesser of that roll and {self.probe['damage']} damage")
        return lines
