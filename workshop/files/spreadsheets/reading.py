"""A whole sheet read by a plan: what it gives, what is wrong, and what is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from workshop.base import limits
from workshop.base.errors import UserError, quoted
from workshop.base.numbers import counted
from workshop.files.spreadsheets.cells import UNITS, decimal_mark, header_unit, is_amount, tidy
from workshop.files.spreadsheets.export import RATED
from workshop.files.spreadsheets.plan import ROSTER_KINDS, Plan, column_title, row_kind, targets
from workshop.files.spreadsheets.roster import Roster
from workshop.files.spreadsheets.rows import Flaw, Row, RowReader
from workshop.files.spreadsheets.sheets import Sheet
from workshop.model.campaign import Campaign
from workshop.model.items import ArmorType, Weapon

SKIPPED = "skipped"
_TOTALS = frozenset(("total", "totals", "sum", "grand total", "average"))


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    plan: Plan
    headers: Sequence[str]
    rows: list[Row]
    """Every filled row but the header."""
    roster: Roster | None = None

    @cached_property
    def flawed(self) -> list[Row]:
        return [row for row in self.rows if row.flaws]

    @cached_property
    def lacking(self) -> list[str]:
        """The paths of the figures that rows need and no column gives."""
        paths = (flaw.path for row in self.flawed for flaw in row.flaws if flaw.missing)
        return [path for path in dict.fromkeys(paths) if path not in self.plan.columns]

    @property
    def rated(self) -> bool:
        """Whether it gives more than names and weights."""
        return bool(self.roster) or any(row.item and row.item.blocks for row in self.rows)

    def column_of(self, flaw: Flaw) -> int | None:
        return self.plan.columns.get(flaw.path, flaw.column)

    def describe(self, row: Row, flaw: Flaw) -> str:
        column = self.column_of(flaw)
        place = "" if column is None else f", column {column_title(self.sheet, self.plan.header, column)}"
        return f"row {row.number}{place}: {flaw.cause}"

    def campaign(self, known: Campaign | None = None) -> Campaign:
        """The sound rows' types, weapons and suits. A `known` type's figures go before our guesses."""
        types = {name.casefold(): armor for name, armor in known.types.items()} if known else {}
        items = []
        for row in self.rows:
            if isinstance(item := row.item, ArmorType | Weapon):
                for path in row.guessed if item.name.casefold() in types else ():
                    item = item.with_figure(path, types[item.name.casefold()].basics.get(path))
                items.append(item)
        if self.roster:
            return self.roster.campaign(items, self.plan.rules)
        return Campaign(self.plan.rules).with_items(items)

    def notes(self) -> list[str]:
        """Everything in the table that is not imported."""
        notes = []
        for reason, rows in groupby(sorted(self.rows, key=lambda row: row.left_out), lambda row: row.left_out):
            if reason:
                numbers = [str(row.number) for row in rows]
                notes.append(f"{'Row' if len(numbers) == 1 else 'Rows'} {_listed(numbers)} left out: {reason}.")
        used = {*self.plan.columns.values(), *(self.roster.columns if self.roster else ())}
        kept = [row.cells for row in self.rows if not row.left_out]
        if unused := [
            column_title(self.sheet, self.plan.header, column)
            for column in range(self.sheet.width)
            if column not in used
            and not "".join(self.headers[column : column + 1]).startswith(RATED)
            and any(column < len(cells) and cells[column].strip() for cells in kept)
        ]:
            notes.append(f"{'Column' if len(unused) == 1 else 'Columns'} not used: {_listed(unused)}.")
        if unrated := sum(1 for row in self.rows if row.item and not row.item.blocks):
            notes.append(f"No rule system can rate {counted(unrated, 'row')}: no column gives its figures.")
        return notes


def _listed(names: Sequence[str], most: int = 20) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def read_sheet(sheet: Sheet, plan: Plan) -> Reading:
    table: dict[int, Sequence[str]] = dict(sheet.rows)
    for number, column, text in plan.mends:
        padded = [*table[number], *[""] * (column + 1 - len(table[number]))]
        table[number] = [*padded[:column], text, *padded[column + 1 :]]
    headers = table.pop(plan.header, ())
    units = {column: header_unit(text) for column, text in enumerate(headers)}
    reasons = dict(_left_out(table, headers, plan))
    for number in (number for number, reason in reasons.items() if reason == "units"):
        units |= {column: unit for column, text in enumerate(table[number]) if (unit := header_unit(text))}
    body = {number: cells for number, cells in table.items() if number not in reasons}
    kinds = {n: row_kind(_at(cells, plan, "kind")) for n, cells in body.items()} if plan.mixed else {}
    in_roster = {number: kind for number, kind in kinds.items() if kind in ROSTER_KINDS}
    if len(body) - len(in_roster) > limits.TYPES:
        raise UserError(f"has more than the limit of {limits.TYPES:,} types and weapons")
    reader = RowReader(plan, plan.decimal or _mark(sheet, plan, body), units)
    roster = Roster(headers, reader) if in_roster else None
    rows = []
    for number, cells in table.items():
        if number in reasons:
            rows.append(Row(number, cells, left_out=reasons[number]))
        elif roster and number in in_roster:
            rows.append(roster.read(in_roster[number], number, cells))
        else:
            rows.append(reader.read(number, cells))
    _flag_together(rows, sheet, plan, len(sheet.rows.get(plan.header, ())))
    if roster:
        roster.link()
    return Reading(sheet, plan, headers, rows, roster)


def _at(cells: Sequence[str], plan: Plan, path: str) -> str:
    column = plan.columns.get(path, len(cells))
    return cells[column] if column < len(cells) else ""


def _left_out(table: dict[int, Sequence[str]], headers: Sequence[str], plan: Plan) -> Iterator[tuple[int, str]]:
    first = next((number for number in table if number > plan.header), 0)
    for number, cells in table.items():
        if number < plan.header:
            yield number, "above the header"
        elif number in plan.skipped:
            yield number, SKIPPED
        elif headers and cells[-1] == headers[-1] and list(map(tidy, cells)) == list(map(tidy, headers)):
            yield number, "the header again"
        elif number == first and headers and _holds_units(cells, plan):
            yield number, "units"
        elif _at(cells, plan, "name").strip(" :").lower() in _TOTALS and not any(
            _at(cells, plan, path).strip() for path in ("kind", "category", "type")
        ):
            yield number, "totals"


def _holds_units(cells: Sequence[str], plan: Plan) -> bool:
    figures = [cells[column] for path, column in plan.columns.items() if path != "name" and column < len(cells)]
    return not any(map(is_amount, cells)) and any(tidy(text).strip("()[].") in UNITS for text in figures)


def _mark(sheet: Sheet, plan: Plan, body: dict[int, Sequence[str]]) -> str:
    fields = targets(plan.kind, plan.rules, mixed=True)
    columns = [column for path, column in plan.columns.items() if fields[path].kind in ("whole", "number")]
    # The table's own cells, so that mending one cannot change how the others are read.
    own = [sheet.rows[number] for number in body]
    mark = decimal_mark({cells[column] for cells in own for column in columns if column < len(cells)})
    # Where the comma marks decimals, spreadsheets separate cells with something else.
    return "." if mark == "" and sheet.delimiter == "," else mark or ""


def _flag_together(rows: list[Row], sheet: Sheet, plan: Plan, width: int) -> None:
    """What no cell shows alone: a name that comes twice, and cells that have slipped to the right."""
    seen: dict[tuple[type, str], int] = {}
    may_slip = width and sheet.delimiter in (",", ";", "|")
    beyond = [column for column in range(width, sheet.width) if may_slip and column not in plan.columns.values()]
    for row in rows:
        if not row.left_out and (stray := [c for c in beyond if c < len(row.cells) and row.cells[c].strip()]):
            cause = f"the row has more cells than the header; a cell that holds {quoted(sheet.delimiter)} needs quotes"
            row.item, row.flaws = None, (Flaw("", cause, column=stray[0]), *row.flaws)
        if row.item and (first := seen.setdefault((type(row.item), row.item.name), row.number)) != row.number:
            row.flaws, row.item = (Flaw("name", f"{quoted(row.item.name)} is also the name in row {first}"),), None
