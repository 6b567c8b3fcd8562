"""Format 1 to format 2. Only what is old is rewritten, so a file may mix the keys of both.

What moves for each rule system is listed in the resource `format_1.toml`.
"""

import re
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import tomli

from workshop.base.errors import UserError, at_place, quoted, raw_text
from workshop.base.fields import Field
from workshop.files.campaign.tables import Table, listed, required, table, without_empty
from workshop.files.disk import read_bytes, write_atomically
from workshop.model.campaign import free_name
from workshop.model.event import EVENT_NUMBER
from workshop.model.group import PARTY_NAME
from workshop_resources import ROOT

_HIT_KEYS = ("number", "round", "rules", "hit", "line", "start", "house_rules")
_UNGROUPED = "No encounter"
_PRESENT_FORMAT = re.compile(rb"""^\s*["']?format["']?\s*=\s*2\b""", re.MULTILINE)


@cache
def _moves() -> Table:
    return tomli.loads((ROOT / "format_1.toml").read_text("utf-8"))


def upgraded(raw: Table, *, is_old: bool) -> Table:
    """Rewrites the format 1 keys of a parsed file in place. What is malformed is left for the reader to report.

    A file that says format 2 may have them too, since people raise that number by hand.
    """
    if isinstance(house := raw.get("house_rules"), dict):
        for rules, opposites in _moves()["opposites"].items():
            if isinstance(house.get(rules), dict):
                house[rules] = {key: value for key, value in house[rules].items() if key not in opposites}
    suits = raw.get("suits")
    if not isinstance(suits, list) or not isinstance(raw.setdefault("types", {}), dict):
        return raw
    suits = [suit for suit in suits if isinstance(suit, dict)]
    if is_old:
        _choose_party(raw, suits)
    hits: list[Table] = []
    logged_types: Table = {}
    for number, suit in enumerate(suits, 1):
        with at_place(f"suit {quoted(suit.get('name', number))}"):
            _upgrade_gear(suit, raw["types"])
            if "log" in suit:
                if "name" not in suit:
                    suit["name"] = free_name(f"Suit {number}", [raw_text(other.get("name")) for other in suits])
                hits += _logged_hits(listed(suit.pop("log"), "suits.log"), suit["name"], raw["types"], logged_types)
    if hits and "log" in raw:
        raise UserError("has a log both at the top and in a suit; remove one of them")
    if hits:
        raw["log"] = _merged_log(hits, logged_types)
    return raw


def _choose_party(raw: Table, suits: list[Table]) -> None:
    """An encounter that is called the party becomes it. Suits in no encounter then must not join it."""
    names = [suit.get("encounter") for suit in suits]
    parties = [name for name in names if raw_text(name).strip().lower() in (PARTY_NAME.lower(), "party")]
    if parties and "party" not in raw:
        raw["party"] = PARTY_NAME if PARTY_NAME in parties else parties[0]
        for suit in suits:
            suit["encounter"] = suit.get("encounter") or _UNGROUPED
    if isinstance(notes := raw.get("encounters"), dict) and "" in notes:
        notes.setdefault(_UNGROUPED if parties else PARTY_NAME, notes.pop(""))


def _upgrade_gear(suit: Table, types: Table, other_types: Table | None = None) -> None:
    """Turns the wearer's own figures for shields, spells and hides into pieces, whose types are added to `types`."""
    if (weapon_wear := suit.pop("weapon_wear", None)) and "weapon" in suit:
        suit["weapon"] = {"type": suit["weapon"], "wear": weapon_wear}
    with at_place("wear"):
        wear = table(suit.pop("wear", {}))
    for gear in _moves()["gear"]:
        if not (figures := _take_figures(suit, gear)):
            continue
        known = (other_types or {}) | types
        name = next((name for name, other in known.items() if other == figures), None)
        name = name or free_name(gear["name"], known)
        if name not in known:
            types[name] = figures
        piece: Table = {"type": name, "wear": {}, "wear_on": {}}
        for rules, slots in gear.get("wear", {}).items():
            for key, lost in table(wear.get(rules, {})).items():
                if key in slots and lost:
                    holder = piece["wear_on"].setdefault(slots[key], {}) if slots[key] else piece["wear"]
                    holder[rules] = {"lost": lost}
        given = suit.get(gear["key"], [])
        suit[gear["key"]] = [*(given if isinstance(given, list) else [given]), without_empty(**piece)]


def _take_figures(suit: Table, gear: Table) -> Table:
    """Removes one kind of gear's figures from a wearer, and returns them as a type's table.

    Figures that no type can hold, since the gear did not count, go to the wearer's notes.
    """
    made: Table = {}
    for rules, paths in gear["figures"].items():
        if not isinstance(block := suit.get(rules), dict):
            continue
        taken = {paths[key]: block.pop(key) for key in paths if key in block}
        counted = _moves()["counted"][rules]
        if taken.get(f"{rules}.{counted['by']}"):
            made[rules] = dict(counted["defaults"])
            for path, value in taken.items():
                (made[rules] if "." in path else made)[path.rpartition(".")[2]] = value
        elif unused := [f"{key} {raw_text(taken[paths[key]])}" for key in paths if taken.get(paths[key])]:
            remark = f"Figures that did not count without {counted['by']}: {', '.join(unused)}."
            suit["notes"] = f"{raw_text(suit.get('notes', ''))}\n{remark}".strip()
    return made and {"role": gear["role"]} | gear.get("basics", {}) | made


def _logged_hits(raws: list[Any], name: object, types: Table, logged_types: Table) -> list[Table]:
    """Returns a wearer's old log entries, each with its target and with its start as a checkpoint."""
    for position, raw in enumerate(raws, 1):
        try:
            rules = raw_text(required(table(raw, _HIT_KEYS), "rules")).strip().lower()
            if type(required(raw, "number")) is not int or not 0 < raw["number"] <= EVENT_NUMBER.high:
                raw["number"] = EVENT_NUMBER.read(raw["number"])
            if position > 1 and raw["number"] <= raws[position - 2]["number"]:
                raise UserError("number must be above that of the entry before")
            house = raw.pop("house_rules", {})
            if "start" in raw:
                _upgrade_gear(table(raw["start"]), logged_types, types)
                _restore_looks(raw["start"], types, _moves()["logged_looks"].get(rules, {}))
                raw["start"] |= {"name": name, "rules": rules, "house_rules": _as_played(rules, table(house))}
        except UserError as error:
            raise UserError(f"log entry {position}: {error}") from None
        del raw["rules"]
        raw["target"] = name
    return raws


def _restore_looks(start: Table, types: Table, looks: Table) -> None:
    """Gives a checkpoint's pieces the looks with which a format 1 hit gives the result that it gave."""
    for piece in listed(start.get("pieces", []), "pieces") if looks else ():
        look = table(piece).get("look") or table(types.get(raw_text(piece.get("type")), {})).get("look")
        if replacement := looks.get(raw_text(look)):
            piece["look"] = replacement


def _as_played(rules: str, house: Table) -> Table:
    """Returns the house rules under which a format 1 hit gives the result that it gave."""
    for old, opposite in _moves()["opposites"].get(rules, {}).items():
        house[opposite] = not Field(old, "", "switch").read(house.pop(old, False))
    logged: Table = _moves()["logged"].get(rules, {})
    return house | logged


def _merged_log(hits: list[Table], logged_types: Table) -> Table:
    """Puts the wearers' hits in one list. A number that two wearers share moves up."""
    hits.sort(key=lambda hit: hit["number"])
    checkpoints, last = [], 0
    for hit in hits:
        last = hit["number"] = max(last + 1, hit["number"])
        if "start" in hit:
            checkpoints.append(hit.pop("start") | {"before": last})
    return {"events": hits, "checkpoints": checkpoints, "catalogs": [{"types": logged_types}]}


def keep_old_format(path: Path) -> None:
    """Copies a format 1 file to NAME.format1.bak before it is first overwritten, since older apps cannot read 2."""
    try:
        data = read_bytes(path) if path.is_file() else b""
    except (OSError, UserError):
        return
    if not data.strip() or _PRESENT_FORMAT.search(data):
        return
    for number in count(1):
        copy = path.with_name(f"{path.name}.format1{f'-{number}' * (number > 1)}.bak")
        if not copy.exists():
            write_atomically(copy, data)
            return
        with suppress(OSError):
            if copy.read_bytes() == data:
                return
