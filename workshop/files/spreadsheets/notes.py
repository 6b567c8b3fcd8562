"""Tells the user everything in a table that is not imported as it stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workshop.base.dice import Dice
from workshop.base.errors import quoted
from workshop.base.fields import as_text
from workshop.base.numbers import counted
from workshop.base.wording import first_few
from workshop.files.spreadsheets.headers import LABEL, figure_named
from workshop.files.spreadsheets.plan import AUTO, DICE_PARTS, RATED, ImportPlan, column_title
from workshop.files.spreadsheets.reading import Reading
from workshop.files.spreadsheets.rows import TableRow
from workshop.files.spreadsheets.sheets import Worksheet, cell_at
from workshop.model.items import ROLE_LABELS, ArmorType, Role

_EXAMPLES, _MOST_NAMED = 4, 20


def notes_on(reading: Reading) -> list[str]:
    """Returns a sentence for each kind of row, column or cell that is left out, read in part, or guessed."""
    left_out: dict[str, list[TableRow]] = defaultdict(list)
    partial: dict[str, list[TableRow]] = defaultdict(list)
    guessed: dict[str, list[TableRow]] = defaultdict(list)
    unrated = 0
    for row in reading.rows:
        if row.left_out:
            left_out[row.left_out].append(row)
        elif row.item:
            unrated += not row.item.blocks
            for path in row.partial:
                partial[path].append(row)
            for path in row.guessed:
                guessed[path].append(row)
    notes = [*reading.sheet.notes, *(f"{_rows(left_out[reason])} left out: {reason}." for reason in sorted(left_out))]
    notes += _unused(reading) if reading.sheet.has_row_numbers else ()
    if renamed := partial.pop("name", None):
        names = [quoted(row.values["name"]) for row in renamed[:_EXAMPLES]]
        notes.append(f"{len(renamed)} rows that share a name are told apart, as in {', '.join(names)}.")
    for path, rows in partial.items():
        notes += _read_in_part(reading, path, rows)
    for role in (Role.SHIELD, Role.NATURAL):
        if names := [row.values["name"] for row in guessed.get("role", ()) if row.role is role]:
            notes.append(
                f"Taken as {'shields' if role is Role.SHIELD else 'natural armor'}: {first_few(names, _MOST_NAMED)}."
            )
    fields = reading.plan.targets
    by_name = [path for path in guessed if reading.plan.fills.get(path) == AUTO]
    if labels := [fields[path].label.lower() for path in by_name]:
        clues = "name and weight" if reading.plan.kind is ArmorType and "weight" not in by_name else "the name"
        notes.append(f"Guessed from {clues}: {', '.join(labels)}.")
    for path, rows in guessed.items():
        if path != "role" and path not in by_name:
            notes.append(
                f"No column gives {fields[path].label} for {_rows(rows).lower()}; {rows[0].values[path]} is assumed."
            )
    notes += _flat_damage(reading)
    if unrated:
        notes.append(f"No rule system can rate {counted(unrated, 'row')}: no column gives its figures.")
    return notes


def _rows(rows: Sequence[TableRow], most: int = _MOST_NAMED) -> str:
    return f"{'Rows' if rows[1:] else 'Row'} {first_few([row.number for row in rows], most)}"


def _unused(reading: Reading) -> Iterator[str]:
    used = {*reading.plan.columns.values(), *(reading.roster.columns if reading.roster else ())}
    if unused := [
        column_title(reading.sheet, reading.plan.header, column)
        for column in range(reading.sheet.width)
        if column not in used
        and not cell_at(reading.headers, column).startswith(RATED)
        and any(column < len(row.cells) and row.cells[column].strip() for row in reading.kept)
    ]:
        yield f"{'Columns' if unused[1:] else 'Column'} not used: {first_few(unused, _MOST_NAMED)}."


def _flat_damage(reading: Reading) -> Iterator[str]:
    path = f"{reading.plan.rules}.damage"
    is_rolled = path in reading.plan.columns and isinstance(reading.plan.targets[path].default, Dice)
    if is_rolled and (rows := [row for row in reading.kept if isinstance(row.values.get(path), int)]):
        yield f"The damage in {_rows(rows).lower()} is a plain number, with no dice."


def _read_in_part(reading: Reading, path: str, rows: Sequence[TableRow]) -> Iterator[str]:
    column = reading.plan.columns[path]
    title = column_title(reading.sheet, reading.plan.header, column)
    if read := [row for row in rows if path in row.values]:
        pairs = dict.fromkeys((cell_at(row.cells, column).strip(), as_text(row.values[path])) for row in read[:200])
        examples = [f"{quoted(text)} as {value}" for text, value in pairs]
        more = ", and so on" if examples[_EXAMPLES:] else ""
        where = _rows(read, _EXAMPLES).lower()
        yield f"Column {title}, {where}: read {', '.join(examples[:_EXAMPLES])}{more}."
    if len(read) < len(rows):
        passed = [row for row in rows if path not in row.values]
        roles = " or ".join(dict.fromkeys(ROLE_LABELS[row.role].lower() for row in passed))
        yield f"Column {title} is not used in {_rows(passed).lower()}: the {roles} has no such figure."


def on_guessed_columns(sheet: Worksheet, plan: ImportPlan, guessed: ImportPlan) -> list[str]:
    """Names the columns that were chosen by their cells, by a header that is not the figure's name, or among rivals."""
    headers = sheet.rows.get(plan.header, ())
    naming = [figure_named(text, plan.kind, plan.rules, mixed=plan.mixed) for text in headers]
    matches = []
    for path, column in sorted(plan.columns.items(), key=lambda pair: pair[1]):
        named = naming[column] if column < len(naming) and naming.count(naming[column]) == 1 else None
        is_plain = named and named.path == path and (named.sureness <= LABEL or path == "name")
        if guessed.columns.get(path) == column and (not is_plain or path in DICE_PARTS):
            matches.append(f"{column_title(sheet, plan.header, column)} as {path.removeprefix(f'{plan.rules}.')}")
    return (
        [f"Read {'columns' if matches[1:] else 'column'} {first_few(matches, _MOST_NAMED)}; --map changes that."]
        if matches
        else []
    )
