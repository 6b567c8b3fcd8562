"""One layer of SDC: the parts that make it up, and how damage and repair reach them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from workshop.base import limits
from workshop.base.numbers import Exact, nearest, simplest, weighted_sum
from workshop.base.records import Record, figure
from workshop.rules.api.rating import Part
from workshop.rules.api.results import THIRD, WHOLE_STAGE, WRECKED, WearStage, stage_of

AR_LOST_PER_STAGE = 2
_MOST_SDC = 100 * limits.SDC
_TOKEN_SHARE = Fraction(1, 100)
"""What a slot with no share counts as when damage is spread, since ready-made gauntlets have SDC of their own."""


class SdcWear(Record):
    """The wear of one part. A hand-written file may give `lost` alone."""

    lost: Exact = figure("SDC lost", "number", default=0, high=_MOST_SDC)
    row: int | None = figure("Stage", high=int(WRECKED), help="0 whole, 1 at a half, 2 at a third, 3 wrecked.")
    penalty: Exact | None = figure("AR lost", "number", high=100 * limits.RATING)
    sdc: Exact | None = figure("SDC figure", "number", high=_MOST_SDC, help="What the stage was worked out from.")


class LayerPart(NamedTuple):
    """A part with its SDC and its wear."""

    part: Part
    sdc: Exact = 0
    """The figure of its type, times the size that it was made for."""
    capacity: Exact = 0
    """Its own SDC when new."""
    lost: Exact = 0
    stage: WearStage = WHOLE_STAGE
    penalty: Exact = 0
    """The AR that it has lost. It is kept with the stage, since it depends on how much the layer covered when hit."""

    @property
    def damaged(self) -> bool:
        return bool(self.lost or self.stage)

    def saved(self) -> dict[str, Exact] | None:
        """Returns the wear as SdcWear's figures."""
        if not self.damaged:
            return None
        return {"lost": simplest(self.lost), "row": int(self.stage), "penalty": simplest(self.penalty), "sdc": self.sdc}


class Layer:
    """A pool of SDC, with at most one part on each slot."""

    def __init__(self, parts: list[LayerPart]) -> None:
        self.parts = parts
        self.counted = [part for part in parts if part.stage < WRECKED] or parts
        """Wrecked parts add nothing, but a wholly wrecked layer keeps its size, to be repaired."""
        self.exact_full = weighted_sum((part.capacity, 1) for part in self.counted)
        self.full = max(1, nearest(self.exact_full))
        self.lost = weighted_sum((part.lost, 1) for part in self.counted)
        self.left = 0 if self.counted[0].stage == WRECKED else max(1, self.full - nearest(self.lost))

    @classmethod
    def of(cls, parts: list[tuple[LayerPart, SdcWear | None]]) -> "Layer":
        """Builds a layer from new parts and their saved wear."""
        worn, corrected = [], False
        for part, wear in parts:
            if wear:
                lost = min(wear.lost, part.capacity)
                inferred = stage_of(part.capacity - lost, part.capacity) if lost else WHOLE_STAGE
                stage = inferred if wear.row is None else WearStage(wear.row)
                penalty = _penalty(stage, (new for new, _ in parts)) if wear.penalty is None else wear.penalty
                part = part._replace(lost=lost, stage=stage, penalty=penalty)
                corrected |= wear.sdc not in (None, part.sdc)
            worn.append(part)
        return cls(worn).restaged() if corrected else cls(worn)

    def penalty(self, stage: WearStage) -> Exact:
        """Returns the AR that each part loses when the layer reaches a stage."""
        return _penalty(stage, self.counted)

    def restaged(self) -> "Layer":
        """Works the stages out again from the points lost, as is needed once an SDC figure or a hit is corrected."""
        used_up = [part.stage == WRECKED and part.lost >= part.capacity > 0 for part in self.parts]
        sound = [part._replace(stage=WHOLE_STAGE) for part, gone in zip(self.parts, used_up, strict=True) if not gone]
        if not any(part.capacity for part in sound) and any(used_up):
            return self
        pool = Layer(sound)
        stage = stage_of(pool.full - nearest(pool.lost), pool.full)
        return Layer(
            [
                part._replace(stage=stage, penalty=pool.penalty(stage)) if part.damaged and not gone else part
                for part, gone in zip(self.parts, used_up, strict=True)
            ]
        )

    def lowered(self, stage: WearStage) -> list[LayerPart]:
        """Returns the parts once damage has brought the layer to a stage. A part that is lower already stays there."""
        if not stage:
            return self.parts
        penalty = self.penalty(stage)
        return [
            LayerPart(
                part, sdc, capacity, lost, max(own_stage, stage), max(own_penalty, penalty) if own_penalty else penalty
            )
            for part, sdc, capacity, lost, own_stage, own_penalty in self.parts
        ]

    def at(self, left: int, first_slot: str | None) -> list[LayerPart]:
        """Returns the parts with the pool at `left`. Damage is charged to the part on `first_slot` first."""
        if left > self.left:
            mended = 1 - Fraction(self.full - left) / self.lost if self.lost > self.full - left else 0
            return self.repaired({part.part.slot: part.lost * mended for part in self.counted}, whole_layer=True)
        if left == self.left:
            return self.parts
        parts, taken = self.lowered(stage_of(left, self.full)), self.taken(left, first_slot)
        return [part._replace(lost=part.lost + taken.get(part.part.slot, 0)) for part in parts]

    def taken(self, left: int, first_slot: str | None = None) -> dict[str, Exact]:
        """Returns by slot what the parts lose while the pool falls to `left`. Its last point wrecks them all."""
        if not left:
            return {part.part.slot: part.capacity - part.lost for part in self.parts}
        return self._spread(self.left - left, first_slot)

    @cached_property
    def _by_room(self) -> list[tuple[Exact, str, Exact, Exact]]:
        """Lists the parts in the order in which damage uses them up: points a share, slot, points left, share."""
        parts = (part for part in self.counted if part.capacity)
        rooms = ((part.part.slot, part.capacity - part.lost, part.part.share or _TOKEN_SHARE) for part in parts)
        return sorted((Fraction(room) / share, slot, room, share) for slot, room, share in rooms)

    def _spread(self, damage: Exact, first: str | None) -> dict[str, Exact]:
        """Shares damage out by slot, by the body's shares. What a part cannot take passes to the rest."""
        taken = {slot: min(damage, room) for _, slot, room, _ in self._by_room if slot == first}
        others = [part for part in self._by_room if part[1] != first]
        damage -= sum(taken.values())
        cover = weighted_sum((1, part[3]) for part in others)
        for index, (most, slot, room, share) in enumerate(others):
            if (each := Fraction(damage, cover)) <= most:
                return taken | {slot: each * share for _, slot, _, share in others[index:]}
            taken[slot] = room
            damage, cover = damage - room, cover - share
        return taken

    def repaired(self, points: Mapping[str, Exact], *, whole_layer: bool = False) -> list[LayerPart]:
        """Returns the parts with points put back, by slot. A part that is not mended keeps its stage.

        If every damaged part is mended they go to the layer's new stage; otherwise each goes to that of its own points.
        """

        def is_mended(part: LayerPart) -> bool:
            return part.part.slot in points and bool(whole_layer or points[part.part.slot] or not part.lost)

        whole_layer = whole_layer or all(is_mended(part) for part in self.parts if part.damaged)
        layer = Layer(
            [
                part._replace(lost=max(0, part.lost - points[part.part.slot]), stage=min(part.stage, THIRD))
                if is_mended(part)
                else part
                for part in self.parts
            ]
        )
        result = []
        for before, part in zip(self.parts, layer.parts, strict=True):
            if is_mended(before):
                alone = part.capacity and not whole_layer
                stage = (
                    stage_of(part.capacity - part.lost, part.capacity) if alone else stage_of(layer.left, layer.full)
                )
                stage = min(stage, part.stage)
                penalty = layer.penalty(stage) if before.stage == WRECKED else min(part.penalty, layer.penalty(stage))
                part = part._replace(stage=stage, penalty=penalty)
            result.append(part)
        return result


def _penalty(stage: WearStage, parts: Iterable[LayerPart]) -> Exact:
    if not stage:
        return 0
    cover = weighted_sum((1, part.part.share) for part in parts) or 1
    return simplest(Fraction(AR_LOST_PER_STAGE * min(stage, THIRD) * cover.denominator, cover.numerator))
