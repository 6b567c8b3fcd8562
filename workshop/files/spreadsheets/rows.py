"""One row of a table as an armor type or a weapon."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.base.units import POUNDS
from workshop.files.campaign.items import Table, basics_form, block_form, read_item
from workshop.files.spreadsheets.cells import read_cell, read_name_cell
from workshop.files.spreadsheets.export import KINDS
from workshop.files.spreadsheets.plan import AUTO, Plan, targets
from workshop.files.spreadsheets.sheets import Stored
from workshop.model.items import Item
from workshop.rules import SYSTEMS

_LIGHT_UNDER, _MEDIUM_UP_TO = 15, 45
_LOOK_WORDS = {
    "studded": "stud|brigandine",
    "scale": "scale|lamellar",
    "plate": "plate|splint|band|cuirass",
    "mail": "mail|chain|ring|hauberk",
    "leather": "leather|hide|fur|pelt",
    "cloth": "cloth|pad|quilt|gambeson|robe|silk|linen|wool",
}
_LOOKS = {look: re.compile(rf"\b(?:\w*(?:{words})\b|{words})", re.IGNORECASE) for look, words in _LOOK_WORDS.items()}


class Flaw(NamedTuple):
    path: str
    """The figure at fault, or empty."""
    cause: str
    missing: bool = False
    column: int | None = None
    """Only where the path does not lead to it."""


@dataclass
class Row:
    number: int
    cells: Sequence[str]
    values: dict[str, Any] = field(default_factory=dict)
    """By path, as far as they could be read."""
    guessed: tuple[str, ...] = ()
    """The paths of those values that are only our guess."""
    item: Item | None = None
    flaws: tuple[Flaw, ...] = ()
    left_out: str = ""
    """Why the row is not imported, such as `the header again`."""


def nested(values: Mapping[str, Any]) -> Table:
    """Dotted paths as the tables of a campaign file."""
    tables: Table = {}
    for path, value in values.items():
        table = tables
        *owners, key = path.split(".")
        for owner in owners:
            table = table.setdefault(owner, {})
        table[key] = value
    return tables


class RowReader:
    """Reads each distinct text of a column only once."""

    def __init__(self, plan: Plan, mark: str, units: Mapping[int, str]) -> None:
        self._plan, self._mark, self._units = plan, mark, units
        self._fields = {kind: targets(kind, plan.rules) for kind in KINDS.values()}
        self._columns = sorted(plan.columns.items(), key=lambda pair: pair[1])
        self._known: dict[tuple[object, ...], Any] = {}
        self._required = {
            kind: {"": ["name", *(own.key for own in basics_form(kind) if own.required)]}
            | {
                rules: [f"{rules}.{f.key}" for f in block_form(kind, own) if f.required]
                for rules, own in SYSTEMS.items()
            }
            for kind in KINDS.values()
        }

    def cell(self, text: str, figure: Field, column: int | None) -> Any:
        """The value, None for a blank, or the UserError."""
        key = (text, type(text) is Stored, id(figure), column)
        if key not in self._known:
            unit = "" if column is None else self._units.get(column, "")
            if column is not None and not unit and figure.unit == POUNDS:
                unit = self._plan.weights
            try:
                self._known[key] = read_cell(text, figure, self._mark, unit, sure=bool(self._plan.decimal))
            except UserError as error:
                self._known[key] = error
        return self._known[key]

    def read(self, number: int, cells: Sequence[str]) -> Row:
        plan, row, flaws = self._plan, Row(number, cells), []
        given = {path: text for path, at in self._columns if at < len(cells) and (text := cells[at]).strip()}
        kind = plan.kind
        if "kind" in given:
            named = self.cell(given.pop("kind"), self._fields[kind]["kind"], None)
            if isinstance(named, UserError):
                row.flaws = (Flaw("kind", str(named)),)
                return row
            kind = KINDS.get(named, kind)
        fields, values = self._fields[kind], row.values
        if "name" in given:
            try:
                values["name"] = read_name_cell(given.pop("name"))
            except UserError as error:
                flaws.append(Flaw("name", str(error)))
        for path, text in given.items():
            if path not in fields:
                flaws.append(Flaw(path, f"{path} is not a figure of this row's kind; empty the cell"))
            elif isinstance(value := self.cell(text, fields[path], plan.columns[path]), UserError):
                flaws.append(Flaw(path, str(value)))
            elif value is not None:
                values[path] = value
        flawed = {flaw.path for flaw in flaws}
        for path in sorted(plan.fills.keys() & fields.keys() - values.keys() - flawed, key="category".__eq__):
            value = self._fill(path, fields[path], values)
            if isinstance(value, UserError):
                flaws.append(Flaw(path, f"the fill-in for {value}"))
            elif value is not None:
                values[path] = value
                row.guessed += (path,) * (plan.fills[path] == AUTO)
        raw = nested(values)
        flawed.update(flaw.path for flaw in flaws)
        for rules, paths in self._required[kind].items():
            if not rules or rules in raw:
                absent = [path for path in paths if path not in values and path not in flawed]
                flaws += [Flaw(path, f"{fields[path].key} is missing", missing=True) for path in absent]
        if not flaws:
            try:
                row.item = read_item(kind, raw.pop("name"), raw)
            except UserError as error:
                flaws.append(joint_flaw(str(error), fields))
        row.flaws = tuple(flaws)
        return row

    def _fill(self, path: str, figure: Field, values: Mapping[str, Any]) -> Any:
        text = self._plan.fills[path]
        if text == AUTO and path == "category":
            weight = values.get("weight", 0)
            return figure.choices[(weight >= _LIGHT_UNDER) + (weight > _MEDIUM_UP_TO)]
        if text == AUTO and path == "look":
            return next((look for look, words in _LOOKS.items() if words.search(values.get("name", ""))), None)
        return self.cell(text, figure, None)


def joint_flaw(message: str, fields: Mapping[str, Field]) -> Flaw:
    """A check of several figures together starts its message with the system's id, then the key that it blames."""
    rules, _, cause = message.partition(": ")
    prefix, cause = (f"{rules}.", cause) if rules in SYSTEMS else ("", message)
    path = prefix + re.split(r"\W", cause, maxsplit=1)[0]
    return Flaw(path, cause, " is missing" in cause) if path in fields else Flaw("", message)
