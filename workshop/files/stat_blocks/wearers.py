"""Makes a wearer of each stat block on a page."""

import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from workshop.base import limits
from workshop.base.dice import Dice, parse_dice
from workshop.base.errors import UserError, at_place, quoted
from workshop.base.fields import read_name, read_text
from workshop.base.frozen import EMPTY, with_block
from workshop.base.wording import capitalized
from workshop.files.spreadsheets.naming import damage_type_named
from workshop.files.spreadsheets.notation import damage_types
from workshop.files.spreadsheets.plan import system_with
from workshop.files.stat_blocks.creature import Creature, roll_total, summed_up
from workshop.files.stat_blocks.findings import Span, StatedFigure, StatedGear
from workshop.files.stat_blocks.gear import PieceMaker
from workshop.files.stat_blocks.splitting import StatBlock, split
from workshop.model.body import HUMAN, SHIPPED_BODIES, Body
from workshop.model.campaign import Campaign, free_name
from workshop.model.catalog import Catalog
from workshop.model.items import ArmorType, DamageType, Role, Weapon
from workshop.model.piece import Piece, usual_fit
from workshop.model.suit import Suit
from workshop.model.wearer import WEARER, Wearer
from workshop.play.catalog_edits import with_entries
from workshop.rules.api.system import RuleSystem

WHAT_IT_NEEDS = 'needs a figure such as "Hit Points: 20", "A.R. 13" or "DX 12"'
"""For the message that a text holds no stat block."""
_TELLTALE_FIGURES = {
    system_with("ar", "sdc"): {"ar", "sdc", "strike_bonus", "parry_bonus"},
    system_with("dr", "pd"): {"dx", "ht", "dr", "pd", "dodge", "block"},
}
_WEARER_FIGURES = {
    "attacks": ("attacks",),
    "body_sdc": ("sdc",),
    "parry": ("parry_bonus",),
    "defense": ("dodge", "parry", "block"),
}
"""The findings that give each of a wearer's figures. Of several, the best counts."""
_USUAL_PE = 10
_PROTECTIVE = ("ar", "sdc", "pd", "dr", "parry_bonus")
_BODIES = {
    "beast": "wolf|wolves|dogs?|hounds?|bears?|boars?|lions?|tigers?|panthers?|cats?|rats?",
    "horse": r"\w*horses?|pony|ponies|mules?|steed|destrier|unicorn",
    "centaur": "centaurs?",
    "dragon": "dragons?|drakes?|dragon hatchling|wyrms?",
}


@dataclass
class ReadBlock:
    """A stat block, and the wearer that it gives."""

    span: Span
    line: int
    wearer: Wearer
    system: RuleSystem
    understood: list[Span] = field(default_factory=list)
    """The parts of the text that went into the wearer."""
    doubts: list[str] = field(default_factory=list)
    weapon: str = ""
    """The name of what it attacks with, which the catalog may lack."""
    has_rolls: bool = False
    """Whether dice were rolled for a figure."""
    error: str = ""
    """Why it cannot be imported."""

    @property
    def place(self) -> str:
        return f"line {self.line}, {quoted(self.wearer.name)}"


@dataclass(frozen=True)
class ReadPage:
    """The stat blocks of a text."""

    blocks: list[ReadBlock]
    new_types: list[ArmorType | Weapon]
    """For the gear that the catalog lacks."""

    @property
    def sound(self) -> list[ReadBlock]:
        return [block for block in self.blocks if not block.error]


def read_page(text: str, catalog: Catalog, seed: object, usual: str = "") -> ReadPage:
    """Reads every stat block. Dice for hit points are rolled, and the same `seed` gives the same rolls.

    A block whose figures fit both systems is read under the system with the id `usual`.
    """
    outfitter, blocks, line, position = PieceMaker(catalog), [], 1, 0
    for number, block in enumerate(split(text), 1):
        line, position = line + text.count("\n", position, block.span[0]), block.span[0]
        figures = (found.figures.values() if isinstance(found, StatedGear) else [found] for found in block.findings)
        keys = {figure.key for stated in figures for figure in stated}
        system = max(_TELLTALE_FIGURES, key=lambda each: (len(_TELLTALE_FIGURES[each] & keys), each.id == usual))
        read = ReadBlock(block.span, line, Wearer(read_name(block.name or f"Unnamed {number}")), system)
        try:
            _Builder(read, summed_up(block), outfitter, Random(f"{seed} {number}")).build(block, text)
        except UserError as error:
            read.error = str(error)
        blocks.append(read)
    return ReadPage(blocks, outfitter.new_types)


def with_page(campaign: Campaign, page: ReadPage, encounter: str = "") -> Campaign:
    """Adds the sound blocks' wearers to the group of that name, which is made if it is new, or else to the party."""
    group = campaign.group_or_new(encounter) or campaign.party
    campaign = campaign.with_groups(group)
    taken, wearers = set(campaign.by_name), []
    for block in page.sound:
        wearers.append(replace(block.wearer, name=free_name(block.wearer.name, taken), group=group.id))
        taken.add(wearers[-1].name)
    used = {piece.type.name for wearer in wearers for piece in wearer.owned.values()}
    return with_entries(campaign, [armor for armor in page.new_types if armor.name in used]).with_wearers(*wearers)


def _body_named(name: str) -> Body:
    """Only the last word counts, since a "Dragon knight" or a "Horse thief" is human."""
    noun = re.split(r"[,(]", name.lower())[0].strip()
    bodies = (body for body, words in _BODIES.items() if re.search(rf"(?<!the )\b(?:{words})$", noun))
    return SHIPPED_BODIES.get(next(bodies, ""), HUMAN)


class _Builder:
    def __init__(self, read: ReadBlock, creature: Creature, outfitter: PieceMaker, random: Random) -> None:
        self._read, self._creature, self._outfitter, self._random = read, creature, outfitter, random
        self._system = read.system

    def build(self, block: StatBlock, text: str) -> None:
        read = self._read
        read.understood.append(block.name_span)
        read.doubts += self._creature.doubts + ["No name was found above it."] * (not block.name)
        with at_place("the block"):
            notes = read_text(text[slice(*block.span)].strip(), limits.NOTES)
        body = _body_named(block.name)
        if body is not HUMAN:
            read.doubts.append(f"By its name, it has the {body.name} body.")
        read.wearer = replace(read.wearer, suit=Suit(usual_fit(body)), notes=notes, hit_points=self._hit_points())
        for gear in self._creature.gear:
            self._put_on(gear)
        figures = self._attack() | self._fighting()
        blocks = with_block(EMPTY, self._system.id, self._system.wearer.read(figures))
        read.wearer = replace(read.wearer, blocks=blocks)

    def _number(self, figure: StatedFigure) -> int:
        self._read.understood.append(figure.span)
        self._read.has_rolls |= "d" in figure.text.lower()
        if "/" in figure.text:
            left, full = sorted(map(int, figure.text.split("/")))
            self._read.doubts += [f"{figure.text} is taken as {full}, with none lost."] * (left != full)
            return full
        with at_place(quoted(figure.text)):
            return roll_total(figure.text, self._random)

    def _first(self, *keys: str) -> int | None:
        return next((self._number(self._creature.figures[key]) for key in keys if key in self._creature.figures), None)

    def _hit_points(self) -> int:
        """Third edition GURPS has as many hit points as HT."""
        figures, limit = self._creature.figures, WEARER["hit_points"]
        if not figures.keys() & {"hit_points", "ht"}:
            self._read.doubts.append(f"No hit points were found, so it has {limit.default}.")
            return int(limit.default)
        levels = (self._first("level") or 1) if self._first("per_level") else 1
        points = sum(self._first("hit_points", "ht") or 0 for _ in range(levels))
        if self._first("plus_pe"):
            if "pe" not in figures:
                self._read.doubts.append(f"No P.E. was found for its hit points, so {_USUAL_PE} is assumed.")
            points += self._first("pe") or _USUAL_PE
        return int(limit.read(max(points, 1) if self._read.has_rolls else points))

    def _put_on(self, gear: StatedGear) -> None:
        read, wearer = self._read, self._read.wearer
        stated = {key: self._number(figure) for key, figure in gear.figures.items() if key in _PROTECTIVE}
        if gear.role is Role.ARMOR and "dr" in stated and not (gear.name or gear.is_listed or wearer.body is HUMAN):
            # A beast's DR is its hide.
            gear = replace(gear, role=Role.NATURAL)
        with at_place(gear.name or "its armor"):
            pieces = self._outfitter.pieces(gear, stated, self._system, wearer.body, read.doubts)
        if not pieces or any(piece.type.name == pieces[0].type.name and not stated for piece in wearer.suit.pieces):
            return
        read.understood.append(gear.span)
        try:
            read.wearer = replace(wearer, suit=wearer.suit.wearing((*wearer.suit.pieces, *pieces)))
        except UserError:
            read.doubts.append(f"{pieces[0].name} is in the pack, since other gear takes its place.")
            read.wearer = wearer.receive(pieces)

    def _fighting(self) -> dict[str, Any]:
        """Returns those of the wearer's figures that its system has and the text states."""
        found = {}
        for key, sources in _WEARER_FIGURES.items():
            stated = map(self._first, sources if key in self._system.wearer.fields else ())
            if values := [value for value in stated if value is not None]:
                found[key] = max(values)
        return found

    def _attack(self) -> dict[str, Any]:
        """The first weapon that has dice, in the text or in the catalog, gives the attack. Others go to the pack."""
        attack: dict[str, Any] = {}
        for gear in self._creature.weapons:
            named = damage_types(gear.figures["type"].text.lower()) if "type" in gear.figures else ()
            damage_type = DamageType(named[0]) if named else None
            with at_place(f"the damage of {gear.name or 'its attack'}"):
                dice = self._dice(gear, is_needed=not attack)
                piece = self._outfitter.weapon(gear.name, dice, damage_type, self._system.id)
                if not attack and (piece or dice):
                    attack = self._attack_with(gear, piece, dice, damage_type)
                elif piece and not (piece.item.innate or self._has(piece.type.name)):
                    self._read.wearer = self._read.wearer.receive([piece])
                else:
                    continue
            self._read.understood += [gear.span, *(figure.span for figure in gear.figures.values())]
        if not attack:
            self._read.doubts.append("No weapon or damage was found, so it does not attack.")
        return attack

    def _dice(self, gear: StatedGear, *, is_needed: bool) -> Dice | int | None:
        """Dice that cannot be read, such as `1D6x10`, are a mistake only in the weapon that gives the attack."""
        with nullcontext() if is_needed else suppress(UserError):
            return parse_dice(gear.figures["damage"].text) if "damage" in gear.figures else None
        return None

    def _has(self, type_name: str) -> bool:
        return any(piece.type.name == type_name for piece in self._read.wearer.owned.values())

    def _attack_with(
        self, gear: StatedGear, piece: Piece | None, dice: Dice | int | None, stated_type: DamageType | None
    ) -> dict[str, Any]:
        weapon = piece.item if piece and isinstance(piece.item, Weapon) else None
        self._read.weapon = weapon.name if weapon else capitalized(gear.name)
        roll = weapon.blocks[self._system.id]["damage"] if weapon else dice
        added = f"{self._bonus('damage_bonus', gear):+}"
        damage = parse_dice(f"{roll}{added}")
        if str(roll).endswith(added):
            self._read.doubts.append(f"The {added} to damage is added to {roll}, which may include it already.")
        damage_type = stated_type or (weapon.damage_type if weapon else damage_type_named(gear.name)) or DamageType.CUT
        words = [str(damage), *([damage_type] if damage_type != DamageType.CUT else [])]
        has_skill = "skill" in self._system.wearer.fields
        if not has_skill:
            words += [f"{bonus:+}"] if (bonus := self._bonus("strike_bonus", gear)) else []
            words += ["missile"] if weapon and weapon.missile else []
        if piece:
            self._read.wearer = self._read.wearer.put_on([piece])
        skill = self._first(*_skills_for(gear.name, self._creature.figures)) if has_skill else None
        return {"attack": " ".join(words)} | ({"skill": skill} if skill else {})

    def _bonus(self, key: str, weapon: StatedGear) -> int:
        return (self._first(key) or 0) + (int(weapon.figures[key].text) if key in weapon.figures else 0)


def _skills_for(weapon: str, keys: Iterable[str]) -> list[str]:
    """Returns the keys of the weapon skills, that which is named like the weapon first."""
    squeezed = weapon.lower().replace(" ", "")
    skills = [key for key in keys if key.startswith("skill ")]
    return sorted(skills, key=lambda key: not any(word in squeezed for word in key.removeprefix("skill ").split("/")))
