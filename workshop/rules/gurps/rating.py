"""A suit's figures under the GURPS construction rules."""

from functools import cached_property
from math import isqrt
from typing import Any, NamedTuple

from workshop.base import units
from workshop.base.numbers import Number, show
from workshop.model.items import Look, Role
from workshop.model.piece import Piece
from workshop.rules.api.rating import Part
from workshop.rules.api.results import Problem, State, WearStage
from workshop.rules.gurps.construction import BONUS_SLOTS, Build, Protection, build, is_half, protection, ready_made
from workshop.rules.gurps.figures import Armor, Material
from workshop.rules.gurps.system import SYSTEM
from workshop.rules.layered.borrowed import BorrowedWearSuit
from workshop.rules.layered.layer import LayerPart
from workshop.rules.palladium.figures import with_palladium_sdc

_UNPADDED = {
    Material.CHAIN: "has no underlayer, and only ¼ of its DR",
    Material.PLATE: "is uncomfortable with no underlayer",
}


class _Cover(NamedTuple):
    """A part that protects its slot."""

    worn: LayerPart
    gives: Protection
    padded: bool


class GurpsRating(BorrowedWearSuit):
    system = SYSTEM

    def with_sdc(self, part: Part) -> LayerPart | None:
        return with_palladium_sdc(part)

    def armor(self, piece: Piece) -> Armor:
        return Armor.of(self.block(piece))

    def is_half(self, piece: Piece) -> bool:
        return any(self.rates(piece) and is_half(self.armor(piece), slot) for slot in piece.slots)

    def is_padding(self, piece: Piece) -> bool:
        return self.armor(piece).material == Material.UNDERLAYER or piece.armor.look == Look.CLOTH

    def _build(self, part: Part, armor: Armor | None = None, body_weight: Number | None = None) -> Build:
        """Builds a part, by default from its own figures and for whom it was made."""
        piece = part.piece
        if not (piece.slots and self.rates(piece)):
            return Build(0, 0, 0, float(super().part_weight(part)), float(super().part_cost(part)))
        armor, fit = armor or self.armor(piece), piece.made_for or self.suit.fit
        if piece.ready_made:
            return ready_made(armor, piece.item.weight, part.area)
        return build(armor, fit.body.slot[part.slot], body_weight or fit.body_weight)

    @cached_property
    def _builds(self) -> dict[tuple[int, str], Build]:
        return {(part.piece.id, part.slot): self._build(part) for part in (*self.parts, *self.shields)}

    def part_weight(self, part: Part) -> Number:
        return self._build(part).weight

    def part_cost(self, part: Part) -> Number:
        return self._build(part).cost

    def _covers(self, state: State, slot: str, impaling: bool, *, past_halves: bool = False) -> list[_Cover]:
        standing = self.standing(state)[slot]
        stack = [worn for worn in standing if not (past_halves and is_half(self.armor(worn.part.piece), slot))]
        covers = []
        for depth, worn in enumerate(stack):
            piece = worn.part.piece
            if (armor := self.armor(piece)).material != Material.UNDERLAYER:
                padded = any(self.is_padding(under.part.piece) for under in stack[depth + 1 :])
                gives = protection(
                    armor, slot, worn.stage, impaling=impaling, padded=padded, is_ready_made=piece.ready_made
                )
                covers += [_Cover(worn, gives, padded)] * bool(gives.whole_dr)
        return covers

    @cached_property
    def _known(self) -> dict[tuple[tuple[WearStage, ...], str, bool, bool], tuple[int, int]]:
        return {}

    def armor_at(self, state: State, slot: str, impaling: bool, past_halves: bool = False) -> tuple[int, int]:
        """Returns the DR and PD of the armor alone."""
        key = (self.stages(state), slot, impaling, past_halves)
        if key not in self._known:
            covers = self._covers(state, slot, impaling, past_halves=past_halves)
            self._known[key] = sum(cover.gives.dr for cover in covers), covers[0].gives.pd if covers else 0
        return self._known[key]

    @cached_property
    def added(self) -> dict[Role, tuple[int, int]]:
        """The DR and PD that the shield, natural armor and wards add."""
        return {
            role: (sum(self.figure(piece, "dr") for piece in pieces), sum(self.figure(piece, "pd") for piece in pieces))
            for role, pieces in self.gear.items()
        }

    def with_gear(self, armor: tuple[int, int], *, from_front: bool = True) -> tuple[int, int]:
        """Adds the other gear to the armor's DR and PD."""
        ward, natural, shield = (self.added[role] for role in (Role.WARD, Role.NATURAL, Role.SHIELD))
        return armor[0] + ward[0] + natural[0], armor[1] + ward[1] + natural[1] + from_front * shield[1]

    def _totals(self, state: State, builds: dict[tuple[int, str], Build]) -> dict[str, Number]:
        built = [(builds[worn.part.piece.id, worn.part.slot], worn.stage) for worn in self.carried(state)]
        weight = sum(made.weight / (stage + 1) for made, stage in built)
        return {"weight": weight, "cost": sum(made.cost for made, _ in built)}

    def stats(self, state: State) -> dict[str, Any]:
        return self._totals(state, self._builds)

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        values = (value for impaling in (False, True) for value in self.with_gear(self.armor_at(state, slot, impaling)))
        return dict(zip(("dr", "pd", "impale_dr", "impale_pd"), values, strict=True))

    def explain(self, state: State, key: str, slot: str) -> list[str]:
        if key in ("weight", "cost"):
            return [self._build_line(worn, key) for worn in self.carried(state)]
        impaling = key.startswith("impale")
        covers = self._covers(state, slot, impaling)
        if key.endswith("dr"):
            return [self._dr_line(cover, impaling) for cover in covers] + self._gear_lines("dr")
        return [self._pd_line(cover, impaling) for cover in covers[:1]] + self._gear_lines("pd")

    def _gear_lines(self, *keys: str) -> list[str]:
        lines = []
        for role, pieces in self.gear.items():
            for piece in pieces:
                added = [f"{key.upper()} +{value}" for key in keys if (value := self.figure(piece, key))]
                lines += [f"{piece.name}: {', '.join(added)}{' from the front' * (role is Role.SHIELD)}"] * bool(added)
        return lines

    def _build_line(self, worn: LayerPart, key: str) -> str:
        part = worn.part
        made = self._builds[part.piece.id, part.slot]
        result = f"${show(made.cost)}" if key == "cost" else units.weight(made.weight) + self.weight_remark(worn)
        if not made.area:
            return f"{part.title}: {result}"
        armor = self.armor(part.piece)
        if key == "cost":
            per_unit = f"${show(made.price / units.shown_value(1, units.POUNDS))}"
            basis = f"{units.weight(made.weight)} × {per_unit}" if armor.cost is None else "its fixed price"
            decoration = f" × {show(armor.decoration)}" if armor.decoration != 1 else ""
            return f"{part.title}: {basis}{decoration} = {result}"
        dr = "" if armor.material == Material.UNDERLAYER else f" × DR {armor.dr}"
        return f"{part.title}: {show(made.area)} sq ft{dr} × {units.weight(made.factor)} = {result}"

    def _dr_line(self, cover: _Cover, impaling: bool) -> str:
        (piece, slot, *_), stage = cover.worn.part, cover.worn.stage
        armor = self.armor(piece)
        chain = armor.material == Material.CHAIN
        steps = (
            (slot == "head" and not piece.ready_made, "× 2 on the head"),
            (stage, f"× {stage.label} for wear"),
            (chain and not cover.padded and not piece.ready_made, "× ¼ with no underlayer"),
            (chain and impaling, "× ½ against impaling"),
        )
        terms = "".join(f" {text}" for applies, text in steps if applies)
        return f"{piece.name}: DR {armor.dr}" + (f"{terms} = {cover.gives.dr}" if terms else "")

    def _pd_line(self, cover: _Cover, impaling: bool) -> str:
        (piece, slot, *_), (whole_dr, _, pd) = cover.worn.part, cover.gives
        material, stated = self.armor(piece).material, self.armor(piece).pd
        if stated is not None:
            return f"{piece.name}: PD {stated} as stated" + f", {pd} here" * (pd != stated)
        steps = (
            (material == Material.PLATE, "+ 1 for plate"),
            (slot in BONUS_SLOTS, f"+ 1 on the {slot}"),
            (material == Material.CHAIN and impaling, "then ⅓ against impaling"),
        )
        terms = "".join(f", {text}" for applies, text in steps if applies)
        return f"{piece.name}: √{whole_dr} rounds down to {isqrt(whole_dr)}{terms} = {pd}"

    def notes(self, state: State) -> list[str]:
        guards = {"head": "guards the brain, not the face", "torso": "guards the front only"}
        halves = [part for part in self.parts if is_half(self.armor(part.piece), part.slot)]
        return [f"{part.title} {guards[part.slot]}" for part in halves] + self._gear_lines("dr", "pd")

    def problems(self) -> list[Problem]:
        pieces = (
            cover.worn.part.piece
            for slot in self.stacks
            for cover in self._covers(self.state, slot, False)
            if not cover.padded
        )
        unpadded = {piece.id: _UNPADDED.get(self.armor(piece).material) for piece in pieces if not piece.ready_made}
        return super().problems() + self.flagged(lambda piece: filter(None, [unpadded.get(piece.id)]))

    def sweep(self, state: State, axis: str) -> list[dict[str, Number]]:
        def row(value: Number, rebuilt: dict[tuple[int, str], Build]) -> dict[str, Number]:
            return {axis: value, **self._totals(state, self._builds | rebuilt)}

        if axis == "body_weight":
            top = max(600, 1.5 * float(self.suit.fit.body_weight))
            return [
                row(pounds, {(part.piece.id, part.slot): self._build(part, body_weight=pounds) for part in self.parts})
                for pounds in (top * step / 30 for step in range(1, 31))
            ]
        if not (covers := self._covers(state, self.probed_slot, False)):
            return []
        part = covers[0].worn.part
        armor = self.armor(part.piece)
        highest = max(12, 2 * (armor.dr or 0))
        return [
            row(dr, {(part.piece.id, part.slot): self._build(part, Armor.of(armor.given.updated({"dr": dr})))})
            for dr in range(0, highest + 1, 1 + highest // 40)
        ]
