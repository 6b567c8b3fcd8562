"""Reads a campaign file."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property
from pathlib import Path

import tomli

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted, spelt, unknown
from workshop.base.fields import Field, Form, read_name, read_text
from workshop.base.frozen import EMPTY, Blocks, Frozen
from workshop.files.campaign.items import AnyItem, Table, listed, read_blocks, read_items, some, table
from workshop.files.disk import decode, read_bytes
from workshop.model.body import SLOTS, expand
from workshop.model.campaign import HIT_NUMBER, ROUND, Campaign, free_name
from workshop.model.items import ARMOR_BASICS, CATEGORIES, ArmorType, Piece, Weapon
from workshop.model.suit import WEARER, Checkpoint, Entry, Suit
from workshop.rules import DEFAULT_RULES, SYSTEMS, system_named
from workshop.rules.api.system import RuleSystem

FORMAT = 1

_TOP_KEYS = ("format", "rules", "round", "house_rules", "encounters", "types", "weapons", "suits")
_SUIT_KEYS = ("name", "encounter", "notes", "pieces", "wear", "weapon", "weapon_wear", "log", *WEARER.fields)
_PIECE_KEYS = ("type", "on", "wear", "ill_fitting", *ARMOR_BASICS.fields)
_ENTRY_KEYS = frozenset(("number", "round", "rules", "hit", "line", "start", "house_rules"))
_MOST_PIECES = len(SLOTS) * len(CATEGORIES)
_ILL_FITTING = Field("ill_fitting", "Ill-fitting", "switch")

CatalogSource = Callable[[], Campaign]
"""Asked only when the file names something that it does not define."""


def load(path: Path, catalog: CatalogSource = Campaign) -> Campaign:
    with at_place(str(path)):
        return loads(decode(read_bytes(path)).text, catalog)


def loads(text: str, catalog: CatalogSource = Campaign) -> Campaign:
    try:
        raw = tomli.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise UserError(f"is not valid TOML: {error}{_hint(text, error)}") from None
    _check_format(raw.get("format", FORMAT))
    table(raw, _TOP_KEYS)
    with at_place("rules"):
        rules = system_named(spelt(raw.get("rules", DEFAULT_RULES))).id
    with at_place("house_rules"):
        house = _blocks(raw.get("house_rules", {}), lambda system: system.house_rules)
    with at_place("encounters"):
        notes = {name: read_text(text, limits.NOTES) for name, text in table(raw.get("encounters", {})).items()}
    campaign = Campaign(
        rules,
        types=read_items(ArmorType, raw.get("types", {})),
        weapons=read_items(Weapon, raw.get("weapons", {})),
        house_rules=house,
        encounter_notes=Frozen(notes),
        round=ROUND.read(raw.get("round", 1)),
    )
    suits = _SuitReader(campaign, catalog).suits(listed(raw.get("suits", []), "suits"))
    # What only a checkpoint wears must be embedded too.
    starts = [entry.start.suit for suit in suits for entry in suit.log if entry.start]
    return campaign.adopting(starts).with_suits(*suits)


def _hint(text: str, error: Exception) -> str:
    line = text.split("\n")[error.lineno - 1] if isinstance(error, tomli.TOMLDecodeError) else ""
    if any(quote in line for quote in "“”„‘’"):
        return '; use straight quotes (") in place of curly ones'
    if "\N{NO-BREAK SPACE}" in line:
        return "; the line has a no-break space: type a plain one in its place"
    return f"; the line is {quoted(line.strip())}" if line.strip() and line.strip().isprintable() else ""


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise UserError(f"format must be {FORMAT}, not {quoted(version)}")
    if version > FORMAT:
        raise UserError(
            f"has format {quoted(version)[1:-1]}, from a newer Armor Workshop; this one reads format {FORMAT}. "
            "Update the app to open it"
        )


def _blocks(raw: object, form: Callable[[RuleSystem], Form]) -> Blocks:
    return read_blocks(table(raw, SYSTEMS), lambda system, block: form(system).read(block))


def _wear(raw: Table, key: str, form: Callable[[RuleSystem], Form]) -> Blocks:
    if key not in raw:
        return EMPTY
    with at_place(key):
        return _blocks(raw[key], form)


class _SuitReader:
    def __init__(self, own: Campaign, catalog: CatalogSource) -> None:
        self._own = own
        self._load_catalog = catalog
        self._any_case: dict[str, dict[str, str]] = {}
        self._suit_keys = frozenset((*_SUIT_KEYS, *SYSTEMS))
        self._piece_keys = frozenset((*_PIECE_KEYS, *SYSTEMS))

    @cached_property
    def _catalog(self) -> Campaign:
        return self._load_catalog()

    def _find(self, noun: str, raw: object, items: Callable[[Campaign], Mapping[str, AnyItem]]) -> AnyItem:
        name = read_name(raw)
        if item := items(self._own).get(name):
            return item
        own, offered = items(self._own), items(self._catalog)
        if noun not in self._any_case:
            self._any_case[noun] = {known.lower(): known for known in (*offered, *own)}
        meant = self._any_case[noun].get(name.lower(), "")
        if item := own.get(meant) or offered.get(name) or offered.get(meant):
            return item
        raise unknown(noun, name, [*own, *offered])

    def suits(self, raws: list[object]) -> list[Suit]:
        if len(raws) > limits.WEARERS:
            raise UserError(f"a campaign holds at most {limits.WEARERS} suits")
        suits: dict[str, Suit] = {}
        names = {spelt(raw["name"]) for raw in raws if isinstance(raw, dict) and "name" in raw}
        for number, raw in enumerate(raws, 1):
            with at_place(f"suit {number}"):
                given = table(raw)
                name = read_name(given["name"]) if "name" in given else free_name(f"Suit {number}", names)
                names.add(name)
            with at_place(f"suit {quoted(name)}"):
                if name in suits:
                    raise UserError("two suits have this name")
                suits[name] = self._suit(name, given)
        return list(suits.values())

    def _suit(self, name: str, raw: Table) -> Suit:
        table(raw, self._suit_keys)
        pieces = []
        for number, piece in enumerate(listed(raw.get("pieces", []), "suits.pieces"), 1):
            with at_place(f"piece {number}"):
                pieces += self._pieces(table(piece, self._piece_keys))
            if len(pieces) > _MOST_PIECES:
                # Some slot is taken twice by now, which `wearing` will report.
                break
        log = []
        for number, entry in enumerate(listed(raw.get("log", []), "suits.log"), 1):
            with at_place(f"log entry {number}"):
                log.append(self._entry(table(entry, _ENTRY_KEYS)))
                if number > 1 and log[-1].number <= log[-2].number:
                    raise UserError("number must be above that of the entry before")
        with at_place("encounter"):
            encounter = read_text(raw.get("encounter", ""), limits.NAME).strip()
        with at_place("notes"):
            notes = read_text(raw.get("notes", ""), limits.NOTES)
        return Suit(
            name,
            encounter=encounter,
            notes=notes,
            blocks=read_blocks(raw, lambda system, block: system.wearer.read(block)),
            wear=_wear(raw, "wear", lambda system: system.wearer_wear),
            weapon=self._find("weapon", raw["weapon"], lambda own: own.weapons) if "weapon" in raw else None,
            weapon_wear=_wear(raw, "weapon_wear", lambda system: system.wear),
            log=tuple(log),
            **WEARER.read_some(some(raw, WEARER)),
        ).wearing(pieces)

    def _pieces(self, raw: Table) -> list[Piece]:
        _require(raw, "type", "on")
        names = [raw["on"]] if isinstance(raw["on"], str) else listed(raw["on"], "on")
        if not (slots := expand(map(spelt, names))):
            raise UserError("on names no slot")
        armor = self._find("type", raw["type"], lambda own: own.types)
        basics = ARMOR_BASICS.read_some(some(raw, ARMOR_BASICS))
        blocks = read_blocks(raw, lambda system, block: system.figures.read_some(block))
        wear = _wear(raw, "wear", lambda system: system.wear)
        ill_fitting = "ill_fitting" in raw and _ILL_FITTING.read(raw["ill_fitting"])
        pieces = [Piece(armor, slot, basics, blocks, wear, ill_fitting) for slot in slots]
        if basics:
            ARMOR_BASICS.check(pieces[0].armor.basics)
        for rules in blocks:
            with at_place(rules):
                SYSTEMS[rules].figures.check(pieces[0].armor.blocks[rules])
        return pieces

    def _entry(self, raw: Table) -> Entry:
        _require(raw, "number", "rules", "hit")
        system = system_named(spelt(raw["rules"]))
        start = None
        if "start" in raw:
            with at_place("start"):
                if "log" in table(raw["start"]):
                    raise UserError("cannot have a log of its own")
                start = Checkpoint(self._suit("", raw["start"]), system.house_rules.read(raw.get("house_rules", {})))
        return Entry(
            HIT_NUMBER.read(raw["number"]),
            ROUND.read(raw.get("round", 1)),
            system.id,
            read_text(raw["hit"], limits.HIT_TEXT),
            read_text(raw.get("line", ""), limits.NOTES),
            start,
        )


def _require(raw: Table, *keys: str) -> None:
    for key in keys:
        if key not in raw:
            raise UserError(f"{key} is missing")
