"""The items of a Fading Suns suit, and their tracks.

An item has durability, and is ruined without it. It also has dice, which absorb damage. What they absorb adds to a
build-up, and each time that passes the item's tolerance, the item loses a die.
"""

from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from workshop.base.frozen import none_for_zeros
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.piece import WHOLE, Piece
from workshop.model.suit import Suit
from workshop.rules.api.equipment import Equipment, Part
from workshop.rules.api.results import NEW, Condition, Severity, State, Track, condition_of, severity_of
from workshop.rules.fading_suns.figures import Armor, ItemWear, NaturalArmor, Ward
from workshop.rules.fading_suns.system import SYSTEM

_SHIELD_DEPTH = -1
"""No armor lies at this depth, so the shield shares its build-up with none."""


@dataclass(eq=False)
class TrackedItem:
    """Pieces of one type, make and wear, which share their tracks. The three numbers are positions in a State."""

    figures: Armor
    parts: list[Part]
    durability_track: int
    dice_track: int
    build_up_track: int
    fellows: list["TrackedItem"] = field(repr=False)
    """The items that share its build-up, itself among them."""

    @property
    def pieces(self) -> dict[Id, Piece]:
        return {part.piece.id: part.piece for part in self.parts}

    @property
    def name(self) -> str:
        return self.parts[0].piece.name

    @property
    def tracks(self) -> tuple[int, ...]:
        return self.durability_track, self.dice_track, self.build_up_track

    def tolerance_at(self, dice: int) -> int:
        """Returns the tolerance with that many dice left. It falls by one with each die."""
        dice_lost = self.figures.dice - dice
        return max(0, self.figures.tolerance - dice_lost)


class TrackedWard(NamedTuple):
    """An energy shield."""

    position: int
    """Where its hits stand in a State."""
    piece: Piece
    figures: Ward


class Items:
    """A State holds each item's durability and dice, and then each ward's hits.

    The items at one depth of the stacks share a build-up, which follows the dice of the first of them.
    """

    def __init__(self, equipment: Equipment) -> None:
        self._equipment = equipment
        self.all: list[TrackedItem] = []
        state: list[int] = []

        def add_track(points: int) -> int:
            state.append(max(0, points))
            return len(state) - 1

        by_depth: dict[int, list[TrackedItem]] = {}
        for parts, depth in _grouped(equipment):
            figures = Armor.of(equipment.block(parts[0].piece))
            wear = _wear(parts[0].piece)
            fellows = by_depth.setdefault(depth, [])
            durability_track = add_track(0 if wear.ruined else figures.durability - wear.durability_lost)
            dice_track = add_track(figures.dice - wear.dice_lost)
            build_up_track = fellows[0].build_up_track if fellows else add_track(0)
            state[build_up_track] = max(state[build_up_track], wear.build_up)
            item = TrackedItem(figures, parts, durability_track, dice_track, build_up_track, fellows)
            fellows.append(item)
            self.all.append(item)
        self.wards: list[TrackedWard] = []
        for piece in equipment.gear[Role.WARD]:
            ward = Ward.of(equipment.block(piece))
            position = add_track(ward.hits - _wear(piece).hits_lost)
            self.wards.append(TrackedWard(position, piece, ward))
        self.state = tuple(state)
        self.natural_dice = sum(NaturalArmor.of(equipment.block(piece)).dice for piece in equipment.gear[Role.NATURAL])
        self._of_piece = {part.piece.id: item for item in self.all for part in item.parts}
        stacks = {**equipment.stacks, WHOLE: equipment.shields}
        self.at = {slot: self._items_of(stack) for slot, stack in stacks.items()}
        """Each slot's items, outermost first. The shield is under WHOLE."""

    def _items_of(self, parts: list[Part]) -> list[TrackedItem]:
        return [self._of_piece[part.piece.id] for part in parts]

    def sound_at(self, state: State, slot: str) -> list[TrackedItem]:
        """Returns a slot's items that are not ruined, outermost first."""
        return [item for item in self.at[slot] if state[item.durability_track]]

    def dice_at(self, state: State, slot: str) -> int:
        """Returns the dice of a slot's armor, or with WHOLE those of the shield."""
        dice = 0
        for item in self.at[slot]:
            if state[item.durability_track]:
                dice += state[item.dice_track]
        return dice

    def title(self, item: TrackedItem) -> str:
        """Returns an item's name, with its slots if another item has that name too."""
        if Counter(each.name for each in self.all)[item.name] == 1:
            return item.name
        return f"{item.name} ({self._equipment.suit.body.describe(part.slot for part in item.parts)})"

    def tracks(self) -> list[Track]:
        tracks = []
        for item in self.all:
            title = self.title(item)
            role = item.parts[0].piece.role
            pieces = tuple(item.pieces)
            tracks.append(Track(title, item.figures.durability, ((0, "ruined"),), role=role, pieces=pieces))
            dice = Track(f"{title} dice", item.figures.dice, main=False, role=role, pieces=pieces, brief_label="dice")
            tracks.append(dice)
            if item is item.fellows[0]:
                tracks.append(self._build_up_track(item))
        for _, piece, ward in self.wards:
            end = (0, "spent")
            tracks.append(Track(piece.name, ward.hits, marks=(end,), role=Role.WARD, pieces=(piece.id,)))
        return tracks

    def _build_up_track(self, first: TrackedItem) -> Track:
        title = self.title(first)
        tolerances = [item.tolerance_at(self.state[item.dice_track]) for item in first.fellows]
        is_shared = len(first.fellows) > 1
        return Track(
            f"Build-up shared with {title}" if is_shared else f"{title} build-up",
            max(*tolerances, self.state[first.build_up_track]),
            main=False,
            rising=True,
            role=first.parts[0].piece.role,
            pieces=tuple(piece_id for item in first.fellows for piece_id in item.pieces),
            brief_label="shared build-up" if is_shared else "build-up",
        )

    def condition(self, state: State, piece: Piece) -> Condition:
        """An item is as damaged as the worse of its durability and its dice, but only the first can ruin it."""
        for ward in self.wards:
            if ward.piece.id == piece.id:
                return condition_of(state[ward.position], ward.figures.hits)
        item = self._of_piece.get(piece.id)
        if not item:
            return NEW
        by_durability = condition_of(state[item.durability_track], item.figures.durability)
        by_dice = min(Severity.BADLY_DAMAGED, severity_of(state[item.dice_track], item.figures.dice))
        left = min(by_durability.left, state[item.dice_track] / item.figures.dice)
        return by_durability._replace(left=left, severity=max(by_durability.severity, by_dice))

    def applied(self, state: State) -> Suit:
        """Returns the suit with that wear."""
        pieces = []
        for item in self.all:
            if all(state[track] == self.state[track] for track in item.tracks):
                continue
            wear = none_for_zeros(
                durability_lost=item.figures.durability - state[item.durability_track],
                dice_lost=item.figures.dice - state[item.dice_track],
                build_up=state[item.build_up_track],
                ruined=state[item.durability_track] == 0,
            )
            pieces += [piece.with_wear(SYSTEM.id, wear) for piece in item.pieces.values()]
        for position, piece, ward in self.wards:
            if state[position] != self.state[position]:
                wear = none_for_zeros(hits_lost=ward.hits - state[position])
                pieces.append(piece.with_wear(SYSTEM.id, wear))
        return self._equipment.suit.with_wear_of(pieces)

    def restaged(self, corrected: Collection[Id]) -> Suit:
        """Works out again whether the corrected pieces are ruined."""
        pieces = []
        for item in self.all:
            for piece in item.pieces.values():
                if piece.id in corrected:
                    wear = _wear(piece)
                    ruined = wear.durability_lost >= item.figures.durability
                    pieces.append(piece.with_wear(SYSTEM.id, {**wear.given, "ruined": ruined or None}))
        return self._equipment.suit.with_wear_of(pieces)


def _wear(piece: Piece) -> ItemWear:
    return ItemWear.of(piece.wear_under(SYSTEM.id))


def _grouped(equipment: Equipment) -> list[tuple[list[Part], int]]:
    """Groups the parts into items. Returns each item's parts with its depth, which is 0 if any of them is outermost.

    Pieces with the same name, figures and wear form one item. A ready-made piece is an item by itself, and so is a
    piece that lies under an equal one.
    """
    parts: dict[Hashable, list[Part]] = {}
    depths: dict[Hashable, int] = {}
    for stack in equipment.stacks.values():
        for depth, part in enumerate(stack):
            piece = part.piece
            figures = SYSTEM.figures.fill(equipment.block(piece))
            key: Hashable = (piece.name, figures, SYSTEM.wear.fill(_wear(piece).given))
            is_under_an_equal = any(other.slot == part.slot for other in parts.get(key, ()))
            if piece.ready_made or is_under_an_equal:
                key = piece.id
            parts.setdefault(key, []).append(part)
            depths[key] = min(depth, depths.get(key, depth))
    items = [(parts[key], depth) for key, depth in depths.items()]
    return items + [([shield], _SHIELD_DEPTH) for shield in equipment.shields]
