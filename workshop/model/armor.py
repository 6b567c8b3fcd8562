"""Armor types, the pieces made from them, and weapons."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from workshop.base import limits
from workshop.base.errors import UserError, quoted
from workshop.base.fields import Field, Form
from workshop.base.frozen import EMPTY, Blocks, Figures, Frozen, with_block
from workshop.base.numbers import Exact
from workshop.base.units import POUNDS

CATEGORIES = ("light", "medium", "heavy")
LOOKS = ("cloth", "leather", "studded", "mail", "scale", "plate")
DAMAGE_TYPES = ("cut", "impale", "impact", "magic")
PROVENANCES = {"text": "rules text", "published": "published table", "estimate": "our estimate"}

_USUAL_LOOK = {"light": "leather", "medium": "mail", "heavy": "plate"}
_DAMAGE_ALIASES = Frozen(
    dict.fromkeys(("slash", "slashing", "cutting"), "cut")
    | dict.fromkeys(("pierce", "piercing", "thrust", "impaling"), "impale")
    | dict.fromkeys(("blunt", "crush", "crushing", "bludgeoning", "fall"), "impact")
    | {"spell": "magic"}
)


def _check_finish(figures: Figures) -> None:
    if figures["finish"] and not re.fullmatch("#[0-9a-fA-F]{6}", figures["finish"]):
        raise UserError(f"finish must be a color such as #b08d57, not {quoted(figures['finish'])}")


DAMAGE_TYPE = Field("type", "Damage type", "choice", default="cut", choices=DAMAGE_TYPES, aliases=_DAMAGE_ALIASES)

ARMOR_BASICS = Form(
    Field("category", "Category", "choice", default="light", required=True, choices=CATEGORIES),
    Field("look", "Look", "choice", choices=LOOKS, aliases=Frozen(chain="mail", padded="cloth")),
    Field("weight", "Suit weight", "number", default=10, required=True, high=limits.WEIGHT, unit=POUNDS),
    Field("metal", "Metal", "switch", help="Left out: studded, mail, scale and plate are metal."),
    Field("finish", "Color", "text", high=7, help="The color on the doll, such as #b08d57."),
    check=_check_finish,
)
WEAPON_BASICS = Form(
    DAMAGE_TYPE,
    replace(DAMAGE_TYPE, key="second_type", label="Second type", default=None),
    Field("weight", "Weight", "number", default=0, high=limits.WEIGHT, unit=POUNDS),
)


@dataclass(frozen=True)
class Item:
    """An entry of the catalog. A figure's path is its key, or `rules.key` within a system's block."""

    name: str
    basics: Figures
    blocks: Blocks = EMPTY
    sources: Frozen[str] = EMPTY
    """A key of PROVENANCES by path. A figure with none is the user's own."""

    @property
    def weight(self) -> Exact:
        weight: Exact = self.basics.get("weight", 0)
        return weight

    def by_path(self) -> dict[str, Any]:
        nested = {f"{rules}.{key}": value for rules, block in self.blocks.items() for key, value in block.items()}
        return {**self.basics, **nested}

    def with_figure(self, path: str, value: Any) -> Self:
        """Unchecked. None removes the figure."""
        if self.by_path().get(path) == value:
            return self
        rules, _, key = path.rpartition(".")
        own = replace(self, sources=self.sources.updated({path: None}))
        if not rules:
            return replace(own, basics=self.basics.updated({key: value}))
        return replace(own, blocks=with_block(self.blocks, rules, {**self.blocks.get(rules, {}), key: value}))

    def differences(self, other: Self) -> dict[str, tuple[Any, Any]]:
        mine, theirs = self.by_path(), other.by_path()
        pairs = {path: (mine.get(path), theirs.get(path)) for path in mine | theirs}
        return {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}


@dataclass(frozen=True)
class ArmorType(Item):
    @property
    def category(self) -> str:
        return str(self.basics["category"])

    @cached_property
    def rank(self) -> int:
        """Higher goes over lower."""
        return CATEGORIES.index(self.category)

    @cached_property
    def look(self) -> str:
        return str(self.basics.get("look") or _USUAL_LOOK[self.category])

    @property
    def metal(self) -> bool:
        return bool(self.basics.get("metal", self.look not in ("cloth", "leather")))


@dataclass(frozen=True)
class Weapon(Item):
    @property
    def damage_type(self) -> str:
        return str(self.basics.get("type", DAMAGE_TYPE.default))


@dataclass(frozen=True)
class Piece:
    type: ArmorType
    slot: str
    basics: Figures = EMPTY
    """Overrides of the type's, as are `blocks`."""
    blocks: Blocks = EMPTY
    wear: Blocks = EMPTY
    ill_fitting: bool = False

    @cached_property
    def armor(self) -> ArmorType:
        """The type with this piece's overrides."""
        if not (self.basics or self.blocks):
            return self.type
        own = ArmorType(self.name, self.basics, self.blocks)
        blocks = {rules: self.type.blocks.get(rules, EMPTY).updated(block) for rules, block in self.blocks.items()}
        return ArmorType(
            self.name,
            self.type.basics.updated(self.basics),
            self.type.blocks.updated(blocks),
            self.type.sources.updated(dict.fromkeys(own.by_path())),
        )

    @property
    def name(self) -> str:
        return self.type.name

    @cached_property
    def place(self) -> tuple[str, int]:
        """Tells the piece from the others of its suit, whatever its wear."""
        return self.slot, self.armor.rank

    @property
    def title(self) -> str:
        return f"{self.name} ({self.slot.replace('_', ' ')})"

    def with_wear(self, rules: str, wear: dict[str, Any] | None) -> "Piece":
        blocks = with_block(self.wear, rules, wear)
        return self if blocks == self.wear else replace(self, wear=blocks)

    def made_as(self, armor: ArmorType) -> "Piece":
        """The piece with those overrides that give it the figures of `armor`."""
        own = ArmorType(self.name, EMPTY)
        for path, (_, value) in self.type.differences(armor).items():
            own = own.with_figure(path, value)
        return replace(self, basics=own.basics, blocks=own.blocks)
