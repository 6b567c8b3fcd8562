"""A suit and its wearer, and the edits that dress them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.fields import Field, Form
from workshop.base.frozen import EMPTY, Blocks, Figures, with_block
from workshop.base.numbers import Exact
from workshop.base.units import POUNDS
from workshop.model.armor import CATEGORIES, ArmorType, Piece, Weapon
from workshop.model.body import SLOTS

_ORDER = {slot: index for index, slot in enumerate(SLOTS)}
_MOST_HARM = 10**12

WEARER = Form(
    Field(
        "body_weight",
        "Body weight",
        "number",
        default=150,
        above_low=True,
        high=limits.WEIGHT,
        unit=POUNDS,
        help="Counts only where the rules build armor to its wearer.",
    ),
    Field("hit_points", "Hit points", default=20, low=1, high=limits.HIT_POINTS),
    Field("harm", "Harm taken", default=0, high=_MOST_HARM),
    Field("stun", "Stun taken", default=0, high=_MOST_HARM),
    Field("heaviest", "Heaviest armor", "choice", default="heavy", choices=CATEGORIES, group="Restrictions"),
    Field("no_metal", "May wear no metal", "switch", default=False, group="Restrictions"),
    Field("no_metalwork", "Culture has no metalwork", "switch", default=False, group="Restrictions"),
)
"""Each is an attribute of Suit."""


@dataclass(frozen=True)
class Checkpoint:
    """What a logged hit started from, kept where the hits before it do not lead there."""

    suit: "Suit"
    house: Figures


@dataclass(frozen=True)
class Entry:
    """A logged hit."""

    number: int
    round: int
    rules: str
    hit: str
    """With every die that was rolled."""
    line: str
    start: Checkpoint | None = None
    end: Checkpoint | None = field(default=None, compare=False, repr=False)
    """Not saved. It tells whether the next hit needs a checkpoint."""


@dataclass(frozen=True)
class Suit:
    name: str
    pieces: tuple[Piece, ...] = ()
    """By slot, outermost first. `wearing` keeps that order."""
    encounter: str = ""
    notes: str = ""
    body_weight: Exact = 150
    hit_points: int = 20
    harm: int = 0
    stun: int = 0
    heaviest: str = "heavy"
    no_metal: bool = False
    no_metalwork: bool = False
    blocks: Blocks = EMPTY
    """Each system's figures for the wearer, such as a shield."""
    wear: Blocks = EMPTY
    """The wear on what `blocks` describes."""
    weapon: Weapon | None = None
    weapon_wear: Blocks = EMPTY
    log: tuple[Entry, ...] = ()

    @cached_property
    def stacks(self) -> dict[str, tuple[Piece, ...]]:
        """Every slot's pieces, outermost first."""
        stacks: dict[str, tuple[Piece, ...]] = dict.fromkeys(SLOTS, ())
        for piece in self.pieces:
            stacks[piece.slot] += (piece,)
        return stacks

    @cached_property
    def type_names(self) -> frozenset[str]:
        """Those of the log's checkpoints too."""
        logged = (entry.start.suit.type_names for entry in self.log if entry.start)
        return frozenset(piece.name for piece in self.pieces).union(*logged)

    @property
    def down(self) -> bool:
        return self.harm >= self.hit_points

    def may_wear(self, armor: ArmorType) -> bool:
        barred = armor.metal and (self.no_metal or self.no_metalwork)
        return armor.rank <= CATEGORIES.index(self.heaviest) and not barred

    def wearing(self, pieces: Iterable[Piece]) -> "Suit":
        """The same wearer in exactly these pieces."""
        by_place: dict[tuple[str, int], Piece] = {}
        for piece in pieces:
            if other := by_place.get(piece.place):
                raise UserError(
                    f"{piece.slot} has two {piece.armor.category} pieces, {other.name} and {piece.name}; "
                    "a slot holds one of each category"
                )
            by_place[piece.place] = piece
        order = sorted(by_place, key=lambda place: (_ORDER[place[0]], -place[1]))
        return replace(self, pieces=tuple(by_place[place] for place in order))

    def with_pieces(self, pieces: Iterable[Piece]) -> "Suit":
        """Each goes over or under the others by its category, in place of one of the same."""
        return self.wearing({piece.place: piece for piece in (*self.pieces, *pieces)}.values())

    def without(self, pieces: Iterable[Piece]) -> "Suit":
        gone = {piece.place for piece in pieces}
        return replace(self, pieces=tuple(piece for piece in self.pieces if piece.place not in gone))

    def piece_at(self, slot: str, rank: int | None = None) -> Piece | None:
        """The piece of that rank, else the outermost."""
        stack = self.stacks[slot]
        return next((piece for piece in stack if piece.armor.rank == rank), stack[0] if stack else None)

    def equipped(self, armor: ArmorType, slots: Iterable[str], *, layer: bool, rank: int | None = None) -> "Suit":
        """Adds a layer, or replaces `piece_at(slot, rank)`.

        A piece of this type that is there already stays, so that a stray click heals nothing.
        """
        chosen = list(slots)
        replaced = [] if layer else [self.piece_at(slot, rank) for slot in chosen]
        bare = [slot for slot in chosen if all(piece.name != armor.name for piece in self.stacks[slot])]
        lighter = self.without(piece for piece in replaced if piece and piece.name != armor.name)
        return lighter.with_pieces(Piece(armor, slot) for slot in bare)

    def wielding(self, weapon: Weapon | None) -> "Suit":
        same = weapon and self.weapon and weapon.name == self.weapon.name
        return replace(self, weapon=weapon, weapon_wear=self.weapon_wear if same else EMPTY)

    def as_new(self, rules: str) -> "Suit":
        """With no wear under one system. The very same value if it has none."""
        if not any(rules in wear for wear in (self.wear, self.weapon_wear, *(p.wear for p in self.pieces))):
            return self
        return replace(
            self,
            pieces=tuple(piece.with_wear(rules, None) for piece in self.pieces),
            wear=with_block(self.wear, rules, None),
            weapon_wear=with_block(self.weapon_wear, rules, None),
        )
