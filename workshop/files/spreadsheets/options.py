"""Changes to a plan, as they are typed on the command line."""

from dataclasses import replace

from workshop.base.errors import UserError, quoted, unknown
from workshop.files.spreadsheets.cells import tidy
from workshop.files.spreadsheets.guessing import path_named
from workshop.files.spreadsheets.plan import Plan, check_fill
from workshop.files.spreadsheets.sheets import Book, Sheet, letter


def pair(text: str, form: str, *, last: bool = False) -> tuple[str, str]:
    left, found, right = text.rpartition("=") if last else text.partition("=")
    if not found or not left.strip():
        raise UserError(f"write {form}, not {quoted(text)}")
    return left.strip(), right.strip()


def sheet_named(book: Book, text: str) -> str:
    if book.names == ("",):
        raise UserError("only a workbook has sheets")
    names = {str(number): name for number, name in enumerate(book.names, 1)} | {tidy(name): name for name in book.names}
    if tidy(text) not in names:
        raise unknown("sheet", text, book.names)
    return names[tidy(text)]


def _path(plan: Plan, figure: str) -> str:
    if named := path_named(figure, plan.kind, plan.rules, mixed=plan.mixed):
        return named[1]
    raise unknown("figure", figure, (path.removeprefix(f"{plan.rules}.") for path in plan.targets))


def with_mapping(sheet: Sheet, plan: Plan, column: str, figure: str) -> Plan:
    headers = sheet.rows.get(plan.header, ())
    columns = {name: index for index in range(sheet.width) for name in (str(index + 1), letter(index).lower())}
    columns |= {tidy(text): index for index, text in reversed(list(enumerate(headers)))}
    if tidy(column) not in columns:
        raise unknown(
            "column", column, filter(None, map(str.strip, headers)) if headers else map(letter, range(sheet.width))
        )
    return plan.mapping(columns[tidy(column)], _path(plan, figure) if figure else None)


def with_fill(plan: Plan, figure: str, text: str) -> Plan:
    path = _path(plan, figure)
    check_fill(text, path, plan.targets[path])
    return replace(plan, fills=plan.fills.updated({path: text}))
