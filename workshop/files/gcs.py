"""Reads the armor of a GCS equipment library (`.eqp`) into a sheet, which then imports like any table."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted, raw_text
from workshop.base.frozen import Frozen
from workshop.base.numbers import counted, exact
from workshop.files.locations import covered
from workshop.files.spreadsheets.plan import AUTO, ImportPlan, system_with
from workshop.files.spreadsheets.sheets import Worksheet
from workshop.model.body import HUMAN
from workshop.model.items import ArmorType

Node = dict[str, Any]

VERSIONS = range(2, 6)
_RULES = system_with("dr", "pd").id
_COLUMNS = {
    "name": "Name",
    "": "TL",
    "covers": "Covers",
    f"{_RULES}.dr": "DR",
    "weight": "Weight",
    f"{_RULES}.cost": "Cost",
    f"{_RULES}.half": "Front only",
    "setting": "Setting",
}
PLAN = ImportPlan(
    _RULES,
    ArmorType,
    header=1,
    columns=Frozen({path: column for column, path in enumerate(_COLUMNS) if path}),
    fills=Frozen(dict.fromkeys(("category", "look", f"{_RULES}.material"), AUTO)),
    decimal=".",
    keeps_namesakes=True,
)
_SETTINGS_UP_TO = {4: "fantasy", 8: "modern"}
_FRONT = ("frontal", "front")
_NO_PLACE, _NOT_CARRIED = "Left out, since they cover only places that we lack", "Not carried over"


def library_sheet(text: str) -> Worksheet:
    """Returns a row for each item that gives DR. The sheet's notes list what is left out or not carried over."""
    rows = [tuple(_COLUMNS.values())]
    losses: dict[str, list[str]] = defaultdict(list)
    others = 0
    for number, node in enumerate(_walk(_top_rows(text)), 1):
        name = raw_text(node.get("description") or f"Item {number}")
        with at_place(f"item {number}, {quoted(name)}"):
            modifiers = [modifier for modifier in _walk(_nodes(node, "modifiers")) if not modifier.get("disabled")]
            features = [feature for owner in (node, *modifiers) for feature in _nodes(owner, "features")]
            if not any(feature.get("type") == "dr_bonus" for feature in features):
                others += 1
                continue
            row, lost = _row(name, node, features, is_modified=bool(modifiers))
        rows += [row] if row else []
        for loss in lost:
            losses[loss].append(name)
    if len(rows) == 1:
        raise UserError("holds no armor: no item gives DR on the head, torso, limbs, hands or feet")
    notes = [f"{loss}: {', '.join(dict.fromkeys(names))}." for loss, names in sorted(losses.items())]
    notes += [f"Passed over {counted(others, 'item')} with no DR."] * bool(others)
    return Worksheet(dict(enumerate(rows, 1)), notes=tuple(notes), has_row_numbers=False)


def _top_rows(text: str) -> list[Node]:
    try:
        raw = json.loads(text, parse_float=Decimal)
    except json.JSONDecodeError as error:
        raise UserError(f"line {error.lineno}, column {error.colno}: is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise UserError("is nested too deeply, or holds too long a number") from None
    if not isinstance(raw, dict) or "rows" not in raw or raw.get("type", "equipment_list") != "equipment_list":
        raise UserError("is JSON, but not a GCS equipment library; in GCS, save an equipment list as .eqp")
    if raw_text(raw.get("version")) not in map(str, VERSIONS):
        version = quoted(raw.get("version", "none"))
        raise UserError(f"has GCS data version {version}; versions {VERSIONS[0]} to {VERSIONS[-1]} can be read")
    return _nodes(raw, "rows")


def _nodes(owner: Node, key: str) -> list[Node]:
    nodes = owner.get(key) or []
    if not isinstance(nodes, list) or not all(isinstance(node, dict) for node in nodes):
        raise UserError(f"{key} must be a list of objects")
    return nodes


def _walk(nodes: list[Node]) -> Iterator[Node]:
    """Yields each node, followed by what it contains."""
    waiting = nodes[::-1]
    for _ in range(limits.TABLE_ROWS):
        if not waiting:
            return
        yield (node := waiting.pop())
        with at_place(quoted(node.get("description", "a container"))):
            waiting += _nodes(node, "children")[::-1]
    raise UserError(f"has more than the limit of {limits.TABLE_ROWS:,} items")


def _row(name: str, node: Node, features: list[Node], *, is_modified: bool) -> tuple[tuple[str, ...], list[str]]:
    """Returns the item's cells, or none if it is left out, and what is lost of it."""
    bonuses = [feature for feature in features if feature.get("type") == "dr_bonus"]
    places = [place for bonus in bonuses for place in _places(bonus)]
    slots, lacking = covered(tuple(places))
    if not slots:
        return (), [_NO_PLACE]
    by_attack = _dr_by_attack(bonuses, places)
    is_front = "" not in by_attack and any(word in by_attack for word in _FRONT) and slots == ("torso",)
    usual = by_attack.pop(next(word for word in _FRONT if word in by_attack) if is_front else "", {})
    if usual and usual.keys() != {slot for place in places for slot in _slots_at(place)}:
        slots = tuple(HUMAN.abbreviate(usual)) if HUMAN.has(slots) else slots
    dr = usual.get("torso", max(usual.values(), default=0))
    lost = [f"DR against {attack}" for attack in by_attack]
    lost += ["DR on places that we lack (face, eyes, neck, groin)"] * bool(lacking)
    lost += ["a different DR on some places (the torso's or the highest is used)"] * (len(set(usual.values())) > 1)
    lost += ["DR that grows with a level"] * any(bonus.get("per_level") or bonus.get("leveled") for bonus in bonuses)
    lost += ["that its DR can be switched off"] * any(bonus.get("switchable") for bonus in bonuses)
    lost += ["bonuses other than DR"] * (len(bonuses) < len(features))
    if is_modified and not (isinstance(calc := node.get("calc"), dict) and "weight" in calc):
        lost.append("what its modifiers do to weight and cost")
    level = raw_text(node.get("tech_level", ""))
    weight, cost = (_measure(node, key, is_modified=is_modified) for key in ("weight", "value"))
    cells = name, level, ", ".join(slots), str(max(0, dr)), weight, cost, "yes" * is_front, _setting(level)
    return cells, [f"{_NOT_CARRIED}, {loss}" for loss in lost]


def _places(bonus: Node) -> list[str]:
    """Older versions name one location, and newer ones a list."""
    places = bonus.get("locations") or []
    if not isinstance(places, list):
        raise UserError("locations must be a list")
    return [raw_text(place) for place in (*places, bonus.get("location")) if place]


def _dr_by_attack(bonuses: list[Node], all_places: list[str]) -> dict[str, dict[str, Any]]:
    """Adds the DR up by the attack that it is limited to, if any, and by slot."""
    by_place: dict[tuple[str, str], Any] = defaultdict(int)
    for bonus in bonuses:
        attack = raw_text(bonus.get("specialization") or "").strip().lower()
        with at_place("the amount of its DR"):
            amount = exact(bonus.get("amount", 0))
        # A bonus that names no place adds to the item's others.
        for place in set(_places(bonus) or all_places):
            by_place["" if attack == "all" else attack, place] += amount
    found: dict[str, dict[str, Any]] = {}
    for (attack, place), amount in by_place.items():
        for slot in _slots_at(place):
            slots = found.setdefault(attack, {})
            slots[slot] = max(amount, slots.get(slot, amount))
    return found


@lru_cache(maxsize=256)
def _slots_at(place: str) -> tuple[str, ...]:
    words = covered((place,)).slots
    return HUMAN.expand(words) if HUMAN.has(words) else words


def _measure(node: Node, key: str, *, is_modified: bool) -> str:
    """GCS saves a worked-out figure beside the base one, which may be a script or have modifiers."""
    base = raw_text(node.get(f"base_{key}") or node.get(key) or 0)
    calc = node.get("calc")
    is_plain = re.fullmatch(r"[\d.,]+ ?[a-z#]*", base.strip()) and not is_modified
    return raw_text(calc[key]) if not is_plain and isinstance(calc, dict) and key in calc else base


def _setting(level: str) -> str:
    """A caret marks superscience. A divergent level such as 5+2 counts as its sum."""
    numbers = re.match(r"\D*(\d{1,2})(?:\+(\d{1,2}))?", level)
    total = int(numbers[1]) + int(numbers[2] or 0) if numbers else 99 if "^" in level else None
    if total is None:
        return ""
    return next((setting for last, setting in _SETTINGS_UP_TO.items() if total <= last), "science fiction")
