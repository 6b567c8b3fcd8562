"""A suit under the GURPS construction rules."""

from collections import Counter
from functools import cache, cached_property
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from workshop.base import units
from workshop.base.dice import Dice, Die, faces_of
from workshop.base.errors import UserError
from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import Number, show
from workshop.model.items import Piece
from workshop.rules.api.rated import Hit
from workshop.rules.api.results import Outcome, Problem, State
from workshop.rules.gurps.construction import UNDERLAYER, Build, build, is_half
from workshop.rules.layered.layer import Member
from workshop.rules.layered.suit import BORROWED_WEAR_CAPTION, REMAINING, ROW_NAMES, LayeredSuit

if TYPE_CHECKING:
    from workshop.rules.gurps.goals import GurpsGoals

_3D6 = faces_of(Dice(((3, 6),)))
_SKULL_DR = 2
_IMPALING = {"head": 2, "torso": 2, "vitals": 3}
_LOCATIONS = {
    **dict.fromkeys((3, 4), ("brain",)),
    5: ("head",),
    6: ("left_arm",),
    7: ("hands",),
    8: ("right_arm",),
    **dict.fromkeys((9, 10, 11), ("torso",)),
    **dict.fromkeys((12, 13, 14), ("left_leg", "right_leg")),
    **dict.fromkeys((15, 16), ("feet",)),
    **dict.fromkeys((17, 18), ("vitals",)),
}


@cache
def _location_die(typed: int | None) -> Die:
    weights: Counter[str] = Counter()
    for total, ways in _3D6:
        for place in _LOCATIONS[total] if typed in (None, total) else ():
            weights[place] += 2 * ways // len(_LOCATIONS[total])
    return Die("at", tuple(weights.items()))


def protection(figures: Figures, slot: str, row: int, impaling: bool, padded: bool) -> tuple[int, int, int]:
    """A piece's DR before chain's reductions, its DR and its PD."""
    material, left = figures["material"], REMAINING[row]
    dr = whole_dr = figures["dr"] * (2 if slot == "head" else 1) * left.numerator // left.denominator
    pd = isqrt(dr) + (material == "plate") + (slot in ("head", "torso"))
    if material == "chain":
        dr //= (1 if padded else 4) * (2 if impaling else 1)
        pd //= 3 if impaling else 1
    return whole_dr, dr, pd


class _Cover(NamedTuple):
    """What one piece gives."""

    member: Member
    whole_dr: int
    """Before chain's reductions. PD follows this."""
    dr: int
    pd: int
    padded: bool


class GurpsSuit(LayeredSuit):
    caption = BORROWED_WEAR_CAPTION

    def slot_of(self, location: str) -> str:
        return {"brain": "head", "vitals": "torso"}.get(location, location)

    def is_half(self, piece: Piece) -> bool:
        return is_half(self.figures(piece), piece.slot)

    @cached_property
    def _builds(self) -> dict[tuple[str, int], Build]:
        return {piece.place: build(self.figures(piece), piece.slot, self.suit.body_weight) for piece in self.pieces}

    def piece_weight(self, piece: Piece) -> Number:
        return self._builds[piece.place].weight

    def piece_cost(self, piece: Piece) -> Number:
        return self._builds[piece.place].cost

    def _covers(self, state: State, slot: str, impaling: bool, *, past_halves: bool = False) -> list[_Cover]:
        stack = [m for m in self.standing(state)[slot] if not (past_halves and self.is_half(m.piece))]
        materials = [self.figures(member.piece)["material"] for member in stack]
        covers = []
        for depth, (member, material) in enumerate(zip(stack, materials, strict=True)):
            if material == UNDERLAYER:
                continue
            padded = UNDERLAYER in materials[depth + 1 :]
            whole_dr, dr, pd = protection(self.figures(member.piece), slot, member.row, impaling, padded)
            if whole_dr:
                covers.append(_Cover(member, whole_dr, dr, pd, padded))
        return covers

    @cached_property
    def _known(self) -> dict[tuple[State, str, bool, bool], tuple[int, int]]:
        return {}

    def _protection(self, state: State, slot: str, impaling: bool, past_halves: bool = False) -> tuple[int, int]:
        """DR and PD."""
        key = (self.rows(state), slot, impaling, past_halves)
        if key not in self._known:
            covers = self._covers(state, slot, impaling, past_halves=past_halves)
            self._known[key] = sum(cover.dr for cover in covers), covers[0].pd if covers else 0
        return self._known[key]

    def _totals(self, state: State, builds: dict[tuple[str, int], Build]) -> dict[str, Number]:
        members = self.members(state)
        return {
            "weight": sum(builds[member.piece.place].weight / (member.row + 1) for member in members),
            "cost": sum(builds[member.piece.place].cost for member in members),
        }

    def stats(self, state: State) -> dict[str, Any]:
        return self._totals(state, self._builds)

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        values = (*self._protection(state, slot, False), *self._protection(state, slot, True))
        return dict(zip(("dr", "pd", "impale_dr", "impale_pd"), values, strict=True))

    @staticmethod
    def goals() -> "type[GurpsGoals]":
        from workshop.rules.gurps.goals import GurpsGoals

        return GurpsGoals

    def working(self, state: State, key: str, slot: str) -> list[str]:
        if key in ("weight", "cost"):
            return [self._build_line(member, key) for member in self.members(state)]
        impaling = key.startswith("impale")
        covers = self._covers(state, slot, impaling)
        if key.endswith("dr"):
            return [self._dr_line(cover, impaling) for cover in covers]
        return [self._pd_line(cover, impaling) for cover in covers[:1]]

    def _build_line(self, member: Member, key: str) -> str:
        figures, made = self.figures(member.piece), self._builds[member.piece.place]
        if key == "cost":
            basis = f"{show(made.weight)} lb × ${show(made.price)}" if figures["cost"] is None else "its fixed price"
            decoration = f" × {show(figures['decoration'])}" if figures["decoration"] != 1 else ""
            return f"{member.piece.title}: {basis}{decoration} = ${show(made.cost)}"
        dr = "" if figures["material"] == UNDERLAYER else f" × DR {figures['dr']}"
        terms = f"{show(made.area)} sq ft{dr} × {show(made.factor)} lb"
        return f"{member.piece.title}: {terms} = {units.weight(made.weight)}{self.worn_weight_note(member)}"

    def _dr_line(self, cover: _Cover, impaling: bool) -> str:
        piece, row = cover.member.piece, cover.member.row
        chain = self.figures(piece)["material"] == "chain"
        steps = (
            (piece.slot == "head", "× 2 on the head"),
            (row, f"× {ROW_NAMES[row]} for wear"),
            (chain and not cover.padded, "× ¼ with no underlayer"),
            (chain and impaling, "× ½ against impaling"),
        )
        terms = "".join(f" {text}" for applies, text in steps if applies)
        return f"{piece.name}: DR {self.figures(piece)['dr']}" + (f"{terms} = {cover.dr}" if terms else "")

    def _pd_line(self, cover: _Cover, impaling: bool) -> str:
        piece = cover.member.piece
        material = self.figures(piece)["material"]
        steps = (
            (material == "plate", "+ 1 for plate"),
            (piece.slot in ("head", "torso"), f"+ 1 on the {piece.slot}"),
            (material == "chain" and impaling, "then ⅓ against impaling"),
        )
        terms = "".join(f", {text}" for applies, text in steps if applies)
        return f"{piece.name}: √{cover.whole_dr} rounds down to {isqrt(cover.whole_dr)}{terms} = {cover.pd}"

    def notes(self, state: State) -> list[str]:
        guards = {"head": "guards the brain, not the face", "torso": "guards the front only"}
        return [f"{piece.title} {guards[piece.slot]}" for piece in self.pieces if self.is_half(piece)]

    def problems(self) -> list[Problem]:
        unpadded: dict[tuple[str, int], str] = {
            cover.member.piece.place: self.figures(cover.member.piece)["material"]
            for slot in self.stacks
            for cover in self._covers(self.state, slot, False)
            if not cover.padded
        }
        return [
            *super().problems(),
            *self.flagged("has no underlayer, and only ¼ of its DR", lambda p: unpadded.get(p.place) == "chain"),
            *self.flagged("is uncomfortable with no underlayer", lambda p: unpadded.get(p.place) == "plate"),
        ]

    def sweep(self, state: State, axis: str) -> list[dict[str, Number]]:
        figures = {piece.place: self.figures(piece) for piece in self.pieces}
        rows = []
        if axis == "body_weight":
            top = max(600, 1.5 * float(self.suit.body_weight))
            for pounds in (top * step / 30 for step in range(1, 31)):
                builds = {place: build(own, place[0], pounds) for place, own in figures.items()}
                rows.append({axis: pounds, **self._totals(state, builds)})
            return rows
        for cover in self._covers(state, self.probed_slot, False)[:1]:
            place = cover.member.piece.place
            top = max(12, 2 * figures[place]["dr"])
            for dr in range(0, top + 1, 1 + top // 40):
                rebuilt = build(Frozen(figures[place], dr=dr), place[0], self.suit.body_weight)
                rows.append({axis: dr, **self._totals(state, {**self._builds, place: rebuilt})})
        return rows

    def _meets(self, state: State, hit: Hit) -> tuple[int, int]:
        at = hit["at"]
        slot = self.slot_of(at)
        past_halves = at == "head" or (slot == "torso" and hit.get("from") == "back")
        return self._protection(state, slot, hit.get("type") == "impale", past_halves)

    def _avoided(self, state: State, hit: Hit) -> bool:
        return hit.get("defense") is not None and hit["defense_roll"] <= hit["defense"] + self._meets(state, hit)[1]

    def next_die(self, state: State, hit: Hit) -> Die | None:
        if not hit.get("at"):
            return _location_die(hit.get("location"))
        if hit.get("defense") is not None and not hit.get("defense_roll"):
            target = hit["defense"] + self._meets(state, hit)[1]
            return Die("defense_roll", _3D6, lambda face: face <= target)
        return self.damage_die(hit)

    def check(self, state: State, hit: Hit) -> None:
        if hit.get("defense_roll") and hit.get("defense") is None:
            raise UserError("defense_roll needs the wearer's defense, such as defense=9")
        if hit.get("location") and hit["at"] not in (places := _LOCATIONS[hit["location"]]):
            raise UserError(f"a location roll of {hit['location']} is {' or '.join(places)}, not {hit['at']}")

    def resolve(self, state: State, hit: Hit) -> Outcome:
        if self._avoided(state, hit):
            return Outcome(state, 0)
        stopped = min(hit["damage"], self._meets(state, hit)[0])
        through = max(0, hit["damage"] - stopped - (_SKULL_DR if hit["at"] == "brain" else 0))
        return Outcome(self.after_stopping(state, stopped), int(through * _multiplier(hit)))

    def why(self, state: State, hit: Hit) -> str:
        dr, pd = self._meets(state, hit)
        where = hit["at"].replace("_", " ")
        if self._avoided(state, hit):
            return f"{where}: {hit['defense_roll']} is within defense {hit['defense']} + PD {pd}, avoided"
        skull = f" + {_SKULL_DR} for the skull" if hit["at"] == "brain" else ""
        times = f", × {show(_multiplier(hit))}" if _multiplier(hit) != 1 else ""
        return f"{where}: {hit['damage']} damage against DR {dr}{skull}{times}"


def _multiplier(hit: Hit) -> float:
    if hit["at"] == "brain":
        return 4
    kind = hit.get("type", "cut")
    return 1.5 if kind == "cut" else _IMPALING.get(hit["at"], 1) if kind == "impale" else 1
