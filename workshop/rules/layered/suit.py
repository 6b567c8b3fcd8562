"""A suit whose armor forms layers of SDC."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property

from workshop.base import units
from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Exact, Number, nearest, show, weighted_sum
from workshop.model.ids import Id
from workshop.model.piece import WHOLE, Piece
from workshop.model.suit import Suit
from workshop.rules.api.curve import CurveTrack, DrainedCurve
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.rating import Context, Part
from workshop.rules.api.repair import usual_trade
from workshop.rules.api.results import NEW, WHOLE_STAGE, WRECKED, Condition, Job, State, Track, WearStage, stage_of
from workshop.rules.api.wear import drained
from workshop.rules.layered.layer import Layer, LayerPart, SdcWear

REMAINING: tuple[Exact, ...] = (1, Fraction(1, 2), Fraction(1, 3), 0)
"""By stage, the part of its weight that a piece has left."""
_LAYER_NAMES = ("Outer layer", "Second layer", "Third layer")

Standing = dict[str, list[LayerPart]]
"""Each slot's parts that are not wrecked, outermost first."""


class LayeredSuit(DrainedCurve, RatedSuit):
    """Its State starts with the SDC left in each layer, outer first. A subclass may add tracks after those."""

    points_name = "SDC"

    def __init__(self, suit: Suit, context: Context) -> None:
        super().__init__(suit, context)
        by_depth: dict[int, list[tuple[LayerPart, SdcWear | None]]] = {}
        self._depths: list[tuple[Part, int | None]] = []
        """Each part with the index of its layer, or None if it never wears."""
        for stack in self.stacks.values():
            depth = 0
            for part in stack:
                new = self.with_sdc(part)
                self._depths.append((part, depth if new else None))
                if new:
                    by_depth.setdefault(depth, []).append((new, self._saved_wear(part)))
                    depth += 1
        self.layers = [Layer.of(parts) for parts in by_depth.values()]
        self.state = tuple(layer.left for layer in self.layers)
        self._standing: dict[tuple[WearStage, ...], Standing] = {}
        self._last_stages: tuple[State | None, tuple[WearStage, ...]] = None, ()

    @abstractmethod
    def with_sdc(self, part: Part) -> LayerPart | None:
        """Returns the part with its SDC when new, or None for one that has no SDC and never wears."""

    def _saved_wear(self, part: Part) -> SdcWear | None:
        piece, rules = part.piece, self.system.id
        if not piece.wear:
            return None
        if len(piece.slots) > 1 and (on_slot := piece.wear_under(rules, part.slot)):
            return SdcWear.of(on_slot)
        if not (whole := piece.wear_under(rules)):
            return None
        # A hand-written file may give a ready-made item's wear as one figure.
        spread = whole.updated({"lost": whole.get("lost", 0) * part.area}) if len(piece.slots) > 1 else whole
        return SdcWear.of(spread)

    # Figures

    def stages(self, state: State) -> tuple[WearStage, ...]:
        """Returns the stage to which each layer lowers its parts. States with equal stages have equal armor figures."""
        last, stages = self._last_stages
        if state != last:
            pools = zip(state, self.layers, strict=False)
            stages = tuple([stage_of(left, layer.full) if left < layer.left else WHOLE_STAGE for left, layer in pools])
            self._last_stages = state, stages
        return stages

    def cover(self, state: State) -> Hashable:
        return self.stages(state), tuple(map(bool, state[len(self.layers) :]))

    def breakpoints(self, track: int) -> Iterable[int]:
        if track >= len(self.layers):
            return (0,)
        left, full = self.layers[track].left, self.layers[track].full
        # The first point lost brings any newer parts down to the layer's stage.
        return 0, full // 3, full // 2, left - 1 if stage_of(left, full) else left

    def standing(self, state: State) -> Standing:
        stages = self.stages(state)
        if stages not in self._standing:
            layers = [
                iter(layer.lowered(stage) if stage < WRECKED else ())
                for layer, stage in zip(self.layers, stages, strict=True)
            ]
            standing: Standing = {slot: [] for slot in self.stacks}
            for part, depth in self._depths:
                worn = LayerPart(part) if depth is None else next(layers[depth], None)
                if worn and worn.stage < WRECKED:
                    standing[part.slot].append(worn)
            self._standing[stages] = standing
        return self._standing[stages]

    def sound_shields(self, state: State) -> list[Part]:
        return self.shields

    def carried(self, state: State) -> list[LayerPart]:
        """Returns what adds to the suit's weight, cost and penalties: the standing parts and the shield."""
        standing = [part for stack in self.standing(state).values() for part in stack]
        return [*standing, *map(LayerPart, self.sound_shields(state))]

    def unit_weight(self, part: Part) -> Exact:
        """Returns the weight that `part.area` is a factor of."""
        return part.piece.item.weight

    def weight(self, state: State) -> Exact:
        by_stage: dict[int, list[tuple[Exact, Exact]]] = {}
        for worn in self.carried(state):
            by_stage.setdefault(worn.stage, []).append((self.unit_weight(worn.part), worn.part.area))
        return weighted_sum((weighted_sum(terms), REMAINING[stage]) for stage, terms in by_stage.items())

    def explain_weight(self, state: State) -> list[str]:
        parts = self.carried(state)
        lines = self.explain_total("weight", [worn.part for worn in parts])
        return [line + self.weight_remark(worn) for line, worn in zip(lines, parts, strict=True)]

    def weight_remark(self, worn: LayerPart) -> str:
        left = units.weight(self.part_weight(worn.part) * REMAINING[worn.stage])
        return f", at {worn.stage.label}: {left}" if worn.stage else ""

    def layer_name(self, index: int) -> str:
        return _LAYER_NAMES[index] if len(self.layers) > 1 else "Armor"

    def explain_sdc(self, state: State) -> list[str]:
        lines = []
        for index, layer in enumerate(self.layers):
            terms = " + ".join(show(part.capacity) for part in layer.counted)
            rounded = f", rounded to {layer.full}" if layer.exact_full != layer.full else ""
            lines.append(f"{self.layer_name(index)}: {terms} = {show(layer.exact_full)}{rounded}")
            lines.append(f"    {state[index]} left; ½ at {layer.full // 2}, ⅓ at {layer.full // 3}")
        return lines

    # Wear

    @cached_property
    def _in_layers(self) -> dict[Id, list[tuple[int, LayerPart]]]:
        """Each piece's parts, with the index of their layer."""
        found: dict[Id, list[tuple[int, LayerPart]]] = {}
        for index, layer in enumerate(self.layers):
            for worn in layer.parts:
                found.setdefault(worn.part.piece.id, []).append((index, worn))
        return found

    def condition(self, state: State, piece: Piece, slot: str | None = None) -> Condition:
        if not piece.wear and state == self.state:
            return NEW
        stages = self.stages(state)
        worst, left, full = WearStage.WHOLE, 0.0, 0.0
        for index, worn in self._in_layers.get(piece.id, ()):
            if slot in (None, worn.part.slot):
                stage, capacity = max(worn.stage, stages[index]), float(worn.capacity) or 1e-9
                if stage < WRECKED:
                    left += (capacity - float(worn.lost)) * state[index] / self.layers[index].left
                worst, full = max(worst, stage), full + capacity
        return Condition(min(worst, WearStage.THIRD) if left else worst, left / full) if full else NEW

    def drain(self, state: State, points: int) -> tuple[State, int]:
        """Takes points off the layers, outer first. Returns the new state and the points that were left over."""
        return drained(state, range(len(self.layers)), points)

    def main_rating(self, state: State) -> Number:
        """Returns the first headline stat, without the cost of working out the others. By default it is a slot's."""
        rating: Number = self.slot(state, self.probed_slot)[self.system.main_stat.key]
        return rating

    def tracks(self) -> list[Track]:
        stat = self.system.main_stat
        where = f" ({self.probed_slot.replace('_', ' ')})" if stat.per_slot else ""
        tracks = []
        for index, layer in enumerate(self.layers):
            marks = {}
            for left in (layer.full // 2, layer.full // 3, 0):
                # A mark that has been passed can no longer be worked out from this suit, so it is only named.
                marks[left] = f"{stage_of(left, layer.full).label}{' or less' * bool(left)}"
                if left < layer.left and (left or any(self.state[index + 1 : len(self.layers)])):
                    figure = stat.show(self.main_rating((*[0] * index, left, *self.state[index + 1 :])))
                    marks[left] = f"{'wrecked, ' * (not left)}{stat.label} {figure}{where} from here"
            pieces = tuple(dict.fromkeys(worn.part.piece.id for worn in layer.parts))
            hidden = bool(self.wear_hint()) and layer.left == layer.full
            tracks.append(Track(self.layer_name(index), layer.full, tuple(marks.items()), pieces=pieces, hidden=hidden))
        return tracks

    def health(self) -> float | None:
        # The roster asks this of every wearer, and `tracks` is too slow for that.
        if not self.layers:
            return super().health()
        left = sum(self.state[: len(self.layers)]) / sum(layer.full for layer in self.layers)
        return None if left == 1 and self.wear_hint() else left

    def _with_parts(self, changed: Iterable[LayerPart], uncorrected: Mapping[Id, Piece] | None = None) -> Suit:
        """Writes the parts' wear back to their pieces. `uncorrected` has those that a correction has just changed."""
        by_piece: dict[Id, dict[str, LayerPart]] = {}
        for worn in changed:
            by_piece.setdefault(worn.part.piece.id, {})[worn.part.slot] = worn
        pieces, rules = [], self.system.id
        for piece_id, parts in by_piece.items():
            parts = {worn.part.slot: worn for _, worn in self._in_layers[piece_id]} | parts
            piece = next(iter(parts.values())).part.piece
            several = len(piece.slots) > 1
            piece = piece.as_new(rules) if several else piece
            for slot, worn in parts.items():
                wear = worn.saved()
                if wear and worn.lost >= worn.capacity:
                    # Lowering an SDC figure and raising it again must not heal.
                    wear["lost"] = max(wear["lost"], self._saved_loss(worn.part) - self._excess(worn, uncorrected))
                piece = piece.with_wear(rules, wear, slot if several else WHOLE)
            pieces.append(piece)
        return self.suit.with_wear_of(pieces)

    def _saved_loss(self, part: Part) -> Exact:
        return wear.lost if (wear := self._saved_wear(part)) else 0

    def _excess(self, worn: LayerPart, uncorrected: Mapping[Id, Piece] | None) -> Exact:
        """Returns the loss that a correction has added beyond a part's SDC."""
        if not (earlier := uncorrected and uncorrected.get(worn.part.piece.id)):
            return 0
        lost_before = self._saved_loss(worn.part._replace(piece=earlier))
        return max(0, self._saved_loss(worn.part) - max(worn.capacity, lost_before))

    def apply_wear(self, state: State, at: str | None = None) -> Suit:
        slot = at and self.slot_of(at)
        changed = [(layer, left) for layer, left in zip(self.layers, state, strict=False) if left != layer.left]
        return self._with_parts(worn for layer, left in changed for worn in layer.at(left, slot))

    def settled(self) -> Suit:
        return self._with_parts(worn for layer in self.layers for worn in layer.parts)

    def restaged(self, pieces: Mapping[Id, Piece]) -> Suit:
        parts = []
        for index in {index for piece_id in pieces for index, _ in self._in_layers.get(piece_id, ())}:
            layer = self.layers[index].restaged()
            # What a part has lost beyond its own SDC passes to the others, as it does in a hit.
            excess = nearest(sum(self._excess(worn, pieces) for worn in layer.parts))
            parts += layer.at(max(0, layer.left - excess), None)
        return self._with_parts(parts, pieces)

    def curve_tracks(self) -> list[CurveTrack]:
        return [CurveTrack(index, layer.full, self.layer_name(index)) for index, layer in enumerate(self.layers)]

    # Repair

    def damaged(self, *, every: bool = False) -> dict[str, LayerPart]:
        """Returns the damaged parts, or every part, by the key of its job."""
        return {
            f"{index} {worn.part.slot}": worn
            for index, layer in enumerate(self.layers)
            for worn in layer.parts
            if every or worn.damaged
        }

    def added_damage(self, state: State) -> dict[str, Exact]:
        return {
            f"{index} {slot}": points
            for index, (layer, left) in enumerate(zip(self.layers, state, strict=False))
            if left < layer.left
            for slot, points in layer.taken(left).items()
        }

    def jobs(self, options: Figures = EMPTY, *, every: bool = False) -> list[Job]:
        return [
            Job(key, part.title, lost, usual_trade(part.piece), "", (part.piece.id,), self.part_cost(part), capacity)
            for key, (part, _, capacity, lost, _, _) in self.damaged(every=every).items()
        ]

    def mend(self, points: Mapping[str, Exact]) -> Suit:
        parts = []
        for index, layer in enumerate(self.layers):
            by_slot = {key.split()[1]: value for key, value in points.items() if key.startswith(f"{index} ")}
            parts += layer.repaired(by_slot) if by_slot else []
        return self._with_parts(parts)
