"""What the systems share whose armor wears through layers of SDC."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from workshop.base import units
from workshop.base.fields import Field
from workshop.base.frozen import Figures
from workshop.base.numbers import Exact, Number, show, weighted_sum
from workshop.model.body import SHARES
from workshop.model.items import Piece
from workshop.model.suit import Suit
from workshop.rules.api.rated import Rated, drained
from workshop.rules.api.results import WRECKED, Condition, Job, State, Step, Track, stage_of
from workshop.rules.api.system import RuleSystem, Ruling
from workshop.rules.layered.layer import Layer, Member

SDC_RULES = "palladium"
"""Whose figures give a piece its SDC."""
REMAINING: tuple[Exact, ...] = (1, Fraction(1, 2), Fraction(1, 3), 0)
"""By row."""
ROW_NAMES = ("whole", "½", "⅓", "wrecked")
_LAYER_NAMES = ("Outer layer", "Second layer", "Third layer")

BORROWED_WEAR = Field(
    "sdc_wear",
    "Hits wear the armor out",
    "switch",
    default=False,
    help="Damage that the armor stops comes off its Palladium SDC, outer layer first.",
)
BORROWED_WEAR_CAPTION = "House rule: this system has no wear, so the curve uses the Palladium SDC."


def borrowed_wear_ruling(about: str) -> Ruling:
    return Ruling(
        "Each layer has the SDC of its Palladium figures. At ½ and ⅓ of it, the layer's weight and its pieces' "
        "DR fall to ½ and ⅓, the DR rounded down. A piece with no Palladium figures never wears.",
        about,
    )


Standing = dict[str, list[Member]]
"""Each slot's pieces that are not wrecked, outermost first."""


class LayeredSuit(Rated):
    """Its State is the SDC left in each layer, outer first."""

    axis = "SDC left"
    points_name = "SDC"

    def __init__(self, system: RuleSystem, suit: Suit, house: Figures, probe: Figures) -> None:
        super().__init__(system, suit, house, probe)
        by_depth: dict[int, list[tuple[Piece, int, Figures]]] = {}
        for stack in self.stacks.values():
            for depth, piece in enumerate(piece for piece in stack if SDC_RULES in piece.armor.blocks):
                sdc = piece.armor.blocks[SDC_RULES]["sdc"]
                by_depth.setdefault(depth, []).append((piece, sdc, self.wear_of(piece)))
        self.layers = [Layer.of(pieces) for pieces in by_depth.values()]
        self.state = tuple(layer.left for layer in self.layers)
        self._standing: dict[State, Standing] = {}

    def rows(self, state: State) -> State:
        """The row to which each layer lowers its pieces. States with equal rows have equal figures."""
        pools = zip(state, self.layers, strict=True)
        return tuple([stage_of(left, layer.full) if left < layer.left else 0 for left, layer in pools])

    def cover(self, state: State) -> State:
        return self.rows(state)

    def standing(self, state: State) -> Standing:
        rows = self.rows(state)
        if rows not in self._standing:
            layered = {
                member.piece.place: member
                for layer, row in zip(self.layers, rows, strict=True)
                for member in layer.lowered(row)
            }
            self._standing[rows] = {
                slot: [
                    member
                    for piece in stack
                    if (member := layered.get(piece.place) or Member(piece, 0, 0, 0, 0)).row < WRECKED
                ]
                for slot, stack in self.stacks.items()
            }
        return self._standing[rows]

    def members(self, state: State) -> list[Member]:
        return [member for stack in self.standing(state).values() for member in stack]

    def weight(self, state: State) -> Number:
        by_row: dict[int, list[tuple[Exact, Exact]]] = {}
        for member in self.members(state):
            by_row.setdefault(member.row, []).append((member.piece.armor.weight, SHARES[member.piece.slot]))
        return weighted_sum((weighted_sum(terms), REMAINING[row]) for row, terms in by_row.items())

    def weight_working(self, state: State) -> list[str]:
        members = self.members(state)
        lines = self.share_working("weight", (member.piece for member in members))
        return [line + self.worn_weight_note(member) for line, member in zip(lines, members, strict=True)]

    def worn_weight_note(self, member: Member) -> str:
        left = units.weight(self.piece_weight(member.piece) * REMAINING[member.row])
        return f", at {ROW_NAMES[member.row]}: {left}" if member.row else ""

    def layer_name(self, index: int) -> str:
        return _LAYER_NAMES[index] if len(self.layers) > 1 else "Armor"

    def sdc_working(self, state: State) -> list[str]:
        lines = []
        for index, layer in enumerate(self.layers):
            terms = " + ".join(show(member.capacity) for member in layer.counted)
            rounded = f", rounded to {layer.full}" if layer.exact_full != layer.full else ""
            lines.append(f"{self.layer_name(index)}: {terms} = {show(layer.exact_full)}{rounded}")
            lines.append(f"    {state[index]} left; ½ at {layer.full // 2}, ⅓ at {layer.full // 3}")
        return lines

    def condition(self, state: State, piece: Piece) -> Condition:
        stage = next((m.row for m in self.standing(state)[piece.slot] if m.piece.place == piece.place), WRECKED)
        for layer, left in zip(self.layers, state, strict=True):
            for member in layer.members:
                if member.piece.place == piece.place and stage < WRECKED:
                    own = 1 - float(member.lost) / float(member.capacity) if member.lost else 1
                    return Condition(stage, own * left / layer.left)
        return Condition(stage, 0 if stage == WRECKED else 1)

    def drain(self, state: State, points: int) -> tuple[State, int]:
        return drained(state, range(len(state)), points)

    def after_stopping(self, state: State, points: int) -> State:
        """For the systems that borrow their wear."""
        return self.drain(state, points)[0] if self.house[BORROWED_WEAR.key] else state

    def wear_hint(self) -> str:
        off = self.house.get(BORROWED_WEAR.key) is False
        return f"The house rule “{BORROWED_WEAR.label}” is off." if off else ""

    def tracks(self) -> list[Track]:
        key = self.system.headline[0]
        stat = self.system.stat[key]
        where = f" ({self.probed_slot.replace('_', ' ')})" if stat.per_slot else ""
        tracks = []
        for index, layer in enumerate(self.layers):
            marks = {}
            for left in (layer.full // 2, layer.full // 3):
                # What is passed already can no longer be worked out from this suit, only named.
                marks[left] = f"{ROW_NAMES[stage_of(left, layer.full)]} or less"
                if 0 < left < layer.left:
                    state = (*[0] * index, left, *self.state[index + 1 :])
                    marks[left] = f"{stat.label} {stat.show(self.reading(state)[key])}{where} from here"
            marks[0] = "wrecked"
            tracks.append(Track(self.layer_name(index), layer.full, tuple(marks.items())))
        return tracks

    def health(self) -> float | None:
        return sum(self.state) / sum(layer.full for layer in self.layers) if self.layers else None

    def _wearing(self, members: list[Member]) -> Suit:
        return self.suit.with_pieces(member.piece.with_wear(self.system.id, member.saved()) for member in members)

    def book(self, state: State, at: str | None = None) -> Suit:
        slot = at and self.slot_of(at)
        changed = [(layer, left) for layer, left in zip(self.layers, state, strict=True) if left != layer.left]
        return self._wearing([member for layer, left in changed for member in layer.at(left, slot)])

    @cached_property
    def _steps(self) -> list[Step]:
        steps = {0: Step(0, self.state, str(self.state[0]) if self.state else "0")}
        passed = 0
        for index, layer in enumerate(self.layers):
            following = self.layers[index + 1].left if index + 1 < len(self.layers) else 0
            for left, label in ((layer.full // 2, "½"), (layer.full // 3, "⅓"), (0, "")):
                if left < layer.left:
                    worn = passed + layer.left - left
                    boundary = f"layer {index + 2}" if following and not left else ""
                    steps[worn] = Step(worn, self.aged(worn), str(left or following), label if left else boundary)
            passed += layer.left
        return list(steps.values())

    def steps(self) -> list[Step]:
        return self._steps

    def aged(self, worn: int) -> State:
        return self.drain(self.state, worn)[0]

    def worn_since(self, new: Rated) -> int:
        return max(0, sum(new.state) - sum(self.state))

    def describe_wear(self, state: State) -> str:
        for index, left in enumerate(state):
            if left:
                name = f"{self.layer_name(index)}: " if len(state) > 1 else ""
                return f"{name}{left} of {self.layers[index].full} SDC"
        return "No SDC left" if state else "No armor"

    def damaged(self) -> dict[str, Member]:
        """By the key of the job."""
        return {
            f"{index} {member.piece.slot}": member
            for index, layer in enumerate(self.layers)
            for member in layer.members
            if member.lost or member.row
        }

    def jobs(self, options: Figures) -> list[Job]:
        return [Job(key, member.piece.title, member.lost) for key, member in self.damaged().items()]

    def mend(self, points: Mapping[str, Exact]) -> Suit:
        members = []
        for index, layer in enumerate(self.layers):
            own = {key.split()[1]: value for key, value in points.items() if key.split()[0] == str(index)}
            members += layer.repaired(own) if own else []
        return self._wearing(members)
