"""A catalog or a roster as CSV that imports again unchanged.

Columns are the campaign file's keys, with dots for its nesting. `kind` says what each row is.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

import tomli
import tomli_w

from workshop.base.fields import as_text
from workshop.base.numbers import show
from workshop.files.campaign.items import Table, fields_by_path, item_table
from workshop.files.campaign.writer import dumps
from workshop.model.campaign import Campaign
from workshop.model.items import PROVENANCES, ArmorType, Item, Weapon
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS

KINDS: dict[str, type[Item]] = {"armor": ArmorType, "weapon": Weapon}
SOURCE_COLUMNS = tuple(f"sources.{source}" for source in PROVENANCES)
RATED = "rated "
"""Starts the headers of a suit's stats, which are only there to be read."""

_FORMULA = re.compile(r"'*[=+\-@\s]")


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def catalog_csv(items: Iterable[Item]) -> str:
    """Types and weapons, with every system's columns. Save it as utf-8-sig, which Excel needs."""
    rows = [_item_row(item) for item in items]
    kinds = {row["kind"] for row in rows} or set(KINDS)
    return _csv(["kind", "name", *_item_columns(kinds)], rows)


def roster_csv(campaign: Campaign, suits: Iterable[Suit]) -> str:
    """A row for each suit, then for their pieces, the types and weapons that they use, and their logs."""
    chosen = tuple(suits)
    campaign = campaign.adopting(chosen)
    raw = tomli.loads(dumps(_around(campaign, chosen)), parse_float=Decimal)
    pairs = list(zip(chosen, raw.get("suits", []), strict=True))
    types = sorted(frozenset[str]().union(*(suit.type_names for suit in chosen)))
    rows = [
        *(_suit_row(campaign, suit, table) for suit, table in pairs),
        *(_piece_row(suit, piece) for suit, table in pairs for piece in table.get("pieces", [])),
        *(_item_row(campaign.types[name]) for name in types),
        *(_item_row(campaign.weapons[name]) for name in raw.get("weapons", {})),
        *({"kind": "encounter", "name": name, "notes": notes} for name, notes in raw.get("encounters", {}).items()),
        *(_log_row(suit, entry) for suit, table in pairs for entry in table.get("log", [])),
        {"kind": "campaign"} | dict(_flat({key: raw[key] for key in ("rules", "round", "house_rules") if key in raw})),
    ]
    used = dict.fromkeys(key for row in rows for key in row)
    figures = [column for column in _item_columns(KINDS) if column in used]
    first = ["kind", "name", *(["suit", "on"] if "on" in used else [])]
    return _csv([*first, *(column for column in used if column not in figures), *figures], rows)


def _around(campaign: Campaign, suits: tuple[Suit, ...]) -> Campaign:
    """The campaign with only what those suits need, less the types."""
    starts = [entry.start.suit for suit in suits for entry in suit.log if entry.start]
    wielded = {suit.weapon.name for suit in (*suits, *starts) if suit.weapon}
    encounters = {suit.encounter for suit in suits}
    return replace(
        campaign,
        suits=suits,
        types=Campaign().types,
        weapons=campaign.weapons.updated(dict.fromkeys(campaign.weapons.keys() - wielded)),
        encounter_notes=campaign.encounter_notes.updated(dict.fromkeys(campaign.encounter_notes.keys() - encounters)),
    )


def _item_columns(kinds: Iterable[str]) -> list[str]:
    paths = [path for name, kind in KINDS.items() if name in kinds for path in fields_by_path(kind, *SYSTEMS.values())]
    order = ["", *SYSTEMS]
    return [*sorted(paths, key=lambda path: order.index(path.rpartition(".")[0])), *SOURCE_COLUMNS]


def _item_row(item: Item) -> Table:
    return {"kind": "weapon" if isinstance(item, Weapon) else "armor", "name": item.name} | dict(
        _flat(item_table(item))
    )


def _suit_row(campaign: Campaign, suit: Suit, table: Table) -> Table:
    rated = campaign.rate(suit)
    values = rated.stats(rated.state)
    stats = {
        f"{RATED}{stat.label}{f' ({stat.unit})' if stat.unit else ''}": (
            # Spaces, since a spreadsheet takes 12/5 for a date.
            " then ".join(map(str, value)) if isinstance(value, tuple) else _shown(value, stat.digits)
        )
        for stat in rated.system.suit_stats
        for value in [values[stat.key]]
    }
    own = {key: value for key, value in table.items() if key not in ("pieces", "log")}
    return {"kind": "suit", "name": suit.name} | stats | dict(_flat(own))


def _shown(value: Any, digits: int) -> str | Decimal:
    return value if isinstance(value, str) else Decimal(show(value, digits).replace("−", "-"))


def _piece_row(suit: Suit, piece: Table) -> Table:
    own = {key: value for key, value in piece.items() if key not in ("type", "on")}
    return {"kind": "piece", "name": piece["type"], "suit": suit.name, "on": " ".join(piece["on"])} | dict(_flat(own))


def _log_row(suit: Suit, entry: Table) -> Table:
    start = {"start": tomli_w.dumps(entry["start"])} if "start" in entry else {}
    return {"kind": "log", "suit": suit.name} | dict(_flat(entry | start))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return guarded(value)
    return f"{value:f}" if isinstance(value, Decimal) else as_text(value)


def _csv(columns: Iterable[str], rows: Iterable[Table]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(columns)))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    return text.getvalue()
