"""Files and pasted text as rows of text cells."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.files.disk import decode, read_bytes

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAMPLE_LINES, _SAMPLE_WIDTH = 40, 1000
_END = "\ue000"


class Stored(str):
    """A number that a spreadsheet held as a number, so that its point is surely a decimal point."""


@dataclass(frozen=True)
class Sheet:
    rows: dict[int, tuple[str, ...]]
    """The filled rows, by the number that a spreadsheet shows, without their empty last cells."""
    delimiter: str = ""
    """Empty for a workbook."""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)


@dataclass(frozen=True)
class Book:
    names: tuple[str, ...]
    """Text has one sheet, with an empty name."""
    sheet: Callable[[str], Sheet]


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def open_book(path: Path) -> Book:
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise UserError("is an old .xls workbook or has a password; save it as .xlsx, .ods or .csv without one")
    if data.startswith(_ZIP):
        from workshop.files.spreadsheets.workbooks import open_workbook

        names, cells = open_workbook(data)
        return Book(names, cache(lambda name: filled(cells(name))))
    return text_book(decode(data).text if data else "")


def pasted_book(text: str) -> Book:
    """Spreadsheets put tabs between the cells that they copy."""
    if len(text) > limits.FILE_BYTES:
        raise UserError(f"is larger than the limit of {limits.FILE_BYTES // 10**6} MB")
    return text_book(text, "\t" if "\t" in text.partition("\n")[0] else "")


def text_book(text: str, delimiter: str = "") -> Book:
    delimiter = delimiter or _delimiter(text)
    sheet = filled(split(text, delimiter), delimiter)
    return Book(("",), lambda _: sheet)


def _delimiter(text: str) -> str:
    import clevercsv

    lines = text[: _SAMPLE_LINES * _SAMPLE_WIDTH].replace("\0", "").splitlines()[:_SAMPLE_LINES]
    # Its time grows with the square of a cell's length.
    sample = "\n".join(line[:_SAMPLE_WIDTH] for line in lines if line.strip())
    dialect = clevercsv.Sniffer().sniff(sample or ",", delimiters=",;\t|")
    return (dialect and dialect.delimiter) or ","


def split(text: str, delimiter: str) -> Iterable[list[str]]:
    """Every row, the empty ones too."""
    if text.count(delimiter) > limits.TABLE_CELLS or max(map(text.count, "\r\n")) > limits.TABLE_LINES:
        raise UserError(f"has more than the limit of {limits.TABLE_CELLS:,} cells or {limits.TABLE_LINES:,} lines")
    # An unclosed quote would swallow the rows after it. It swallows the end mark too, which gives it away.
    ended = text + ("" if text.endswith(("\n", "\r")) else "\n") + _END
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(io.StringIO(ended, newline=""), delimiter=delimiter, skipinitialspace=True), 1
        ):
            if row and row[-1].endswith(_END):
                if row != [_END]:
                    raise UserError(f'row {number}, column {letter(len(row) - 1)}: a quote (") is never closed')
            else:
                yield row
    except csv.Error:
        raise UserError(f'row {number + 1}: a cell is too long; is a quote (") never closed?') from None


def filled(rows: Iterable[Sequence[str]], delimiter: str = "") -> Sheet:
    kept: dict[int, tuple[str, ...]] = {}
    for number, row in enumerate(rows, 1):
        # A row of dashes is a ruled line, as under the header of a Markdown table.
        if not "".join(row).strip().strip("-:`= "):
            continue
        width = len(row)
        while not row[width - 1].strip():
            width -= 1
        if width > limits.TABLE_COLUMNS:
            raise UserError(f"row {number} has more than the limit of {limits.TABLE_COLUMNS} columns")
        kept[number] = tuple(row[:width])
        if len(kept) > limits.TABLE_ROWS:
            raise UserError(f"has more than the limit of {limits.TABLE_ROWS:,} filled rows")
    return Sheet(kept, delimiter)
