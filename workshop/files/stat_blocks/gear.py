"""Turns the gear of a stat block into pieces. A stated figure wins over the catalog's."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from workshop.base.dice import Dice
from workshop.base.errors import UserError
from workshop.base.fields import Scaling, read_name
from workshop.base.frozen import EMPTY, Frozen, with_block
from workshop.base.numbers import simplest
from workshop.base.wording import capitalized
from workshop.files.campaign.items import read_item
from workshop.files.campaign.tables import without_empty
from workshop.files.locations import covered_in
from workshop.files.spreadsheets.naming import (
    CATEGORY_BY_LOOK,
    damage_type_named,
    guessed_figure,
    is_missile,
    look_named,
    usual_weight,
)
from workshop.files.stat_blocks import vocabulary as words
from workshop.files.stat_blocks.findings import StatedGear
from workshop.files.stat_blocks.matching import Match, Matcher
from workshop.model.body import ALL, Body
from workshop.model.campaign import free_name
from workshop.model.catalog import Catalog
from workshop.model.items import ROLE_LABELS, ArmorType, Category, DamageType, Role, Weapon
from workshop.model.piece import Piece, new_pieces
from workshop.rules.api.system import RuleSystem

_COVERS_BY_NOUN = {
    "head": "helm|helmet|coif|cap",
    "torso": "breastplate|cuirass|corselet|vest|jerkin|shirt|tunic|hauberk|jacket",
    "arms": "sleeves|bracers",
    "legs": "leggings|greaves|pants",
    "hands": "gloves|gauntlets",
    "feet": "boots|shoes",
}
_OTHER_KEYS = {"parry_bonus": "parry"}


class PieceMaker:
    """Makes the pieces of a page of stat blocks. Gear that the catalog lacks becomes a new type."""

    def __init__(self, catalog: Catalog) -> None:
        self._items: list[ArmorType | Weapon] = [*catalog.types.values(), *catalog.weapons.values()]
        self._taken = {item.name for item in self._items}
        self._matchers: dict[tuple[Role, str], Matcher] = {}
        self.new_types: list[ArmorType | Weapon] = []

    def _matcher(self, role: Role, rules: str) -> Matcher:
        if (role, rules) not in self._matchers:
            self._matchers[role, rules] = Matcher(
                item for item in self._items if item.role is role and rules in item.blocks
            )
        return self._matchers[role, rules]

    def find(self, name: str, role: Role, rules: str) -> Match | None:
        return self._matcher(role, rules).find(name)

    def pieces(
        self, gear: StatedGear, stated: dict[str, int], system: RuleSystem, body: Body, doubts: list[str]
    ) -> list[Piece]:
        """Makes the pieces for some gear, and adds any guess to `doubts`. Unknown gear with no figures gives none."""
        role, form = gear.role, system.form(gear.role)
        stated = {key if key in form.fields else _OTHER_KEYS.get(key, key): value for key, value in stated.items()}
        for key in [key for key in stated if key not in form.fields]:
            doubts.append(
                f"{key.upper()} {stated.pop(key)} of {gear.name or 'its armor'} has no figure here to go into."
            )
        figures = form.read_some(stated)
        covers = _covers(gear, body) if role is Role.ARMOR else ()
        if re.search(r"(?i)\b(all\b.+|except|not|no)\b", " ".join(gear.places)) and role is Role.ARMOR and not covers:
            doubts.append(f"{gear.name or 'Its armor'} is taken to cover the whole body.")
        name = capitalized(gear.name)
        plain_name = name or _described(role, stated, covers, system)
        match = self.find(plain_name, role, system.id)
        if match and not match.is_exact and (not name or (figures and _is_ready_made(match) != bool(covers))):
            match = None
        if match is None and not figures:
            if re.search(r"(?i)(armou?r|mail|plate|leather|shield|buckler)s?$", name):
                doubts.append(f'"{gear.name}" has no figures and is not in the catalog, so it is left out.')
            return []
        item = match.item if match else self._new_type(plain_name, role, figures, covers, system, doubts)
        assert isinstance(item, ArmorType)
        if match and not match.is_exact and not all(field.key in figures for field in form if field.required):
            doubts.append(f'"{gear.name}" is taken as {item.name}.')
        own_name = read_name(name) if match and not match.is_exact and figures else ""
        # Armor that is built to its wearer would not keep a stated DR on every slot. A ready-made item does.
        covers = covers or item.covers or ((ALL,) if role is Role.ARMOR and "dr" in figures else ())
        basics = Frozen({"covers": covers}) if covers != item.covers else EMPTY
        overrides = _own_figures(item, dict(figures), system, size=1 if covers else body.size)
        pieces = new_pieces(replace(item, basics=item.basics.updated(basics)), body, [ALL])
        blocks = with_block(EMPTY, system.id, overrides)
        return [replace(piece, type=item, basics=basics, blocks=blocks, own_name=own_name) for piece in pieces]

    def weapon(self, name: str, dice: Dice | int | None, damage_type: DamageType | None, rules: str) -> Piece | None:
        """Makes a weapon with the stated dice. One that the catalog lacks needs those, and a weapon's name."""
        if match := self.find(name, Role.WEAPON, rules):
            differs = dice not in (None, match.item.blocks[rules]["damage"])
            return Piece(match.item, blocks=with_block(EMPTY, rules, {"damage": dice} if differs else None))
        if dice is None or not words.WEAPON.search(name) or words.BODY_PART.search(name):
            return None
        basics = without_empty(type=damage_type or damage_type_named(name), missile=is_missile(name))
        raw = basics | {rules: {"damage": str(dice)}}
        return Piece(self._added(read_item(Weapon, free_name(capitalized(name), self._taken), raw), rules))

    def _added(self, item: ArmorType | Weapon, rules: str) -> ArmorType | Weapon:
        self._taken.add(item.name)
        self._matcher(item.role, rules).add(item)
        self.new_types.append(item)
        return item

    def _new_type(
        self, name: str, role: Role, stated: Frozen[Any], covers: tuple[str, ...], system: RuleSystem, doubts: list[str]
    ) -> ArmorType | Weapon:
        form = system.form(role)
        basics: dict[str, Any] = {"look": look} if (look := look_named(name)) else {}
        if role is Role.ARMOR:
            category = CATEGORY_BY_LOOK[look] if look else Category.MEDIUM
            basics |= {"category": category, "weight": usual_weight(category, covers)}
            basics |= {"covers": covers} if covers else {}
        else:
            basics["role"] = role
        block = dict(form.start.updated(stated))
        for field in (field for field in form if field.required and field.key not in stated):
            if field.kind == "choice":
                block[field.key] = guessed_figure(field.key, field, basics | {"name": name}) or field.default
            else:
                doubts.append(f"{name} has no {field.label} stated, so {field.default} is assumed.")
        item = read_item(ArmorType, free_name(name, self._taken), basics | {system.id: block})
        return self._added(item, system.id)


def _is_ready_made(match: Match) -> bool:
    return isinstance(match.item, ArmorType) and bool(match.item.covers)


def _described(role: Role, stated: dict[str, int], covers: tuple[str, ...], system: RuleSystem) -> str:
    """Names nameless gear by all that is stated, as in "Armor, DR 4, torso", so that unlike gear shares no type."""
    figures = [f"{field.label} {stated[field.key]}" for field in system.form(role) if field.key in stated]
    return ", ".join((ROLE_LABELS[role], *figures, *(slot.replace("_", " ") for slot in covers)))


def _covers(gear: StatedGear, body: Body) -> tuple[str, ...]:
    """Returns the slots that are stated beside a piece, or else those that its name implies."""
    slots: list[str] = []
    for phrase in gear.places:
        with suppress(UserError):
            slots += covered_in(phrase).slots
    slots = slots or [
        slot for slot, nouns in _COVERS_BY_NOUN.items() if re.search(rf"(?i)\b({nouns})(e?s)?$", gear.name)
    ]
    return tuple(dict.fromkeys(slots)) if body.has(slots) and ALL not in slots else ()


def _own_figures(item: ArmorType, stated: dict[str, Any], system: RuleSystem, size: int | Fraction) -> dict[str, Any]:
    """Returns the figures in which a piece must differ from its type to rate as stated."""
    usual, form = item.blocks[system.id], system.form(item.role)
    if "ar" in stated and "impale_ar" in usual:
        stated["impale_ar"] = max(0, usual["impale_ar"] + stated["ar"] - usual["ar"])
    for key, value in stated.items():
        if form[key].scaling is Scaling.AREA:
            stated[key] = simplest(Fraction(value) / size)
    return {key: value for key, value in stated.items() if value != usual.get(key)}
