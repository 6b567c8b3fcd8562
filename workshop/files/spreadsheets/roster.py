"""The rows of a roster that are not types or weapons: suits, their pieces and logs, and the campaign's settings."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

import tomli
import tomli_w

from workshop.base import limits
from workshop.base.errors import UserError, quoted
from workshop.base.fields import Field, Form
from workshop.files.campaign.items import Table, fields_by_path, item_table, plain
from workshop.files.campaign.reader import loads
from workshop.files.catalog import shipped
from workshop.files.spreadsheets.cells import tidy
from workshop.files.spreadsheets.export import unguarded
from workshop.files.spreadsheets.rows import Flaw, Row, RowReader, nested
from workshop.model.body import expand
from workshop.model.campaign import Campaign
from workshop.model.items import ArmorType, Item, Weapon
from workshop.model.suit import WEARER
from workshop.rules import SYSTEMS
from workshop.rules.api.system import RuleSystem

_NEEDED = {
    "suit": ("name",),
    "piece": ("name", "suit", "on"),
    "log": ("suit", "number", "rules", "hit"),
    "encounter": ("notes",),
    "campaign": (),
}


def _texts(*keys: str) -> dict[str, Field]:
    return {key: Field(key, key, "text", high=limits.NOTES) for key in keys}


def _blocks(prefix: str, form: Callable[[RuleSystem], Form]) -> dict[str, Field]:
    return {f"{prefix}{rules}.{field.key}": field for rules, system in SYSTEMS.items() for field in form(system)}


def _fields() -> dict[str, dict[str, Field]]:
    counts = {key: Field(key, key, low=1, high=10**9) for key in ("number", "round")}
    return {
        "suit": _texts("name", "encounter", "notes", "weapon")
        | WEARER.fields
        | _blocks("", lambda system: system.wearer)
        | _blocks("wear.", lambda system: system.wearer_wear)
        | _blocks("weapon_wear.", lambda system: system.wear),
        "piece": _texts("name", "suit", "on")
        | {"ill_fitting": Field("ill_fitting", "Ill-fitting", "switch")}
        | fields_by_path(ArmorType, *SYSTEMS.values())
        | _blocks("wear.", lambda system: system.wear),
        "log": _texts("suit", "rules", "hit", "line", "start")
        | counts
        | {f"house_rules.{field.key}": field for system in SYSTEMS.values() for field in system.house_rules},
        "encounter": _texts("name", "notes"),
        "campaign": _texts("rules")
        | {"round": counts["round"]}
        | _blocks("house_rules.", lambda system: system.house_rules),
    }


class Roster:
    def __init__(self, headers: Sequence[str], reader: RowReader) -> None:
        self._reader = reader
        self._fields = _fields()
        known = {"kind"}.union(*self._fields.values())
        self.columns = {column: tidy(text) for column, text in enumerate(headers) if tidy(text) in known}
        """The paths of those that it reads."""
        self._rows: dict[str, list[Row]] = {kind: [] for kind in self._fields}

    def read(self, kind: str, number: int, cells: Sequence[str]) -> Row:
        row, fields = Row(number, cells), self._fields[kind]
        self._rows[kind].append(row)
        for column, path in self.columns.items():
            if column >= len(cells) or not cells[column].strip() or path == "kind":
                continue
            if path not in fields:
                self._flag(row, path, f"a {kind} has no {path}; empty the cell")
            elif path in ("notes", "line"):
                row.values[path] = unguarded(cells[column])
            elif isinstance(value := self._reader.cell(cells[column], fields[path], column), UserError):
                self._flag(row, path, str(value))
            elif value is not None:
                row.values[path] = value
        for path in _NEEDED[kind] if not row.flaws else ():
            if path not in row.values:
                self._flag(row, path, f"{path} is missing")
        for path, parse in (("on", _slots), ("start", _checkpoint)):
            try:
                row.values |= {path: parse(row.values[path])} if path in row.values else {}
            except UserError as error:
                self._flag(row, path, str(error))
        return row

    def _flag(self, row: Row, path: str, cause: str) -> None:
        column = next((column for column, own in self.columns.items() if own == path), None)
        row.flaws += (Flaw("", cause, column=column),)

    def _sound(self, kind: str) -> list[Row]:
        return [row for row in self._rows[kind] if not row.flaws]

    def link(self) -> None:
        """Flags the rows that belong to no suit, once all are read."""
        names: dict[str, int] = {}
        for row in self._sound("suit"):
            if (first := names.setdefault(row.values["name"], row.number)) != row.number:
                self._flag(row, "name", f"{quoted(row.values['name'])} is also the name in row {first}")
        for row in (*self._sound("piece"), *self._sound("log")):
            if row.values["suit"] not in names:
                self._flag(row, "suit", f"no sound row gives the suit {quoted(row.values['suit'])}")

    def campaign(self, items: Iterable[Item], rules: str) -> Campaign:
        """Through the campaign file's reader, so that a roster passes the same checks."""
        raw: Table = {"rules": rules, "types": {}, "weapons": {}}
        for item in items:
            raw["weapons" if isinstance(item, Weapon) else "types"][item.name] = item_table(item)
        for row in self._sound("campaign"):
            raw |= plain(nested(row.values))
        raw["encounters"] = {row.values.get("name", ""): row.values["notes"] for row in self._sound("encounter")}
        suits = {row.values["name"]: plain(nested(row.values)) for row in self._sound("suit")}
        for kind, key in (("piece", "pieces"), ("log", "log")):
            for row in self._sound(kind):
                table = plain(nested(row.values))
                if kind == "piece":
                    table["type"] = table.pop("name")
                suits[table.pop("suit")].setdefault(key, []).append(table)
        return loads(tomli_w.dumps(raw | {"suits": list(suits.values())}), shipped)


def _slots(text: str) -> list[str]:
    return expand(text.replace(",", " ").split())


def _checkpoint(text: str) -> Table:
    try:
        return tomli.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise UserError(f"start is not valid TOML: {error}") from None
