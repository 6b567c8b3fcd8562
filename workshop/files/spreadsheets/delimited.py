"""Splits CSV and pasted text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.files.spreadsheets.sheets import Worksheet, filled, letter

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
"""In a tie the earlier one wins, since commas also stand in numbers and sentences."""
_SAMPLE_ROWS, _SAMPLE_LENGTH = 60, 100_000
_END = "\ue000"
_EMPHASIS = re.compile(r"(?<=\|) *+(\*{1,3}|_{1,2})([^|*_\n]++)\1(?= *+\|)")
"""A cell of a Markdown table that is bold or italic."""


def text_sheet(text: str) -> Worksheet:
    """Splits at the separator that gives the most even rows. A row that has another separator is split at that."""
    widths = {separator: _widths(text[:_SAMPLE_LENGTH], separator) for separator in _SEPARATORS}
    separator = max(widths, key=lambda candidate: _evenness(widths[candidate]))
    if not widths[separator]:
        separator = ","
    usual = max(widths[separator], key=lambda width: (widths[separator][width], width), default=0)
    rows = filled(split(_EMPHASIS.sub(r"\2", text) if separator == "|" else text, separator))
    mixed: dict[str, list[int]] = {}
    for number, cells in rows.items():
        for other in _SEPARATORS if 2 * len(cells) <= usual else ():
            line = separator.join(cells)
            if other != separator and line.count(other) in (usual - 1, usual) and "\n" not in line and "\r" not in line:
                rows[number] = filled(csv.reader([line], delimiter=other, skipinitialspace=True)).get(1, cells)
                mixed.setdefault(other, []).append(number)
                break
    notes = [
        f"Row {numbers[0]}{f' and {len(numbers) - 1} more have' if numbers[1:] else ' has'} {_SEPARATORS[other]} "
        f"between the cells, and the other rows {_SEPARATORS[separator]}; each is split at its own."
        for other, numbers in mixed.items()
    ]
    return Worksheet(rows, separator, tuple(notes))


def _widths(sample: str, separator: str) -> Counter[int]:
    """Counts the first rows by their number of cells, if they have several."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return Counter(len(row) for row in islice(filter(None, rows), _SAMPLE_ROWS) if len(row) > 1)


def _evenness(widths: Counter[int]) -> float:
    """Every split row counts, a wide one more, and one of the commonest width double."""
    scores = [count * (1 - 1 / width) for width, count in widths.items()]
    return sum(scores) + max(scores, default=0)


def split(text: str, separator: str) -> Iterator[list[str]]:
    """Yields every row, the empty ones too."""
    if text.count(separator) > limits.TABLE_CELLS or max(map(text.count, "\r\n")) > limits.TABLE_LINES:
        raise UserError(f"has more than the limit of {limits.TABLE_CELLS:,} cells or {limits.TABLE_LINES:,} lines")
    # An unclosed quote would swallow the rows after it. It swallows the end mark too, which gives it away.
    ended = text + ("" if text.endswith(("\n", "\r")) else "\n") + _END
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(io.StringIO(ended, newline=""), delimiter=separator, skipinitialspace=True), 1
        ):
            if row and row[-1].endswith((f"\n{_END}", f"\r{_END}")):
                raise UserError(f'row {number}, column {letter(len(row) - 1)}: a quote (") is never closed')
            if row != [_END]:
                yield row
    except csv.Error:
        raise UserError(f'row {number + 1}: a cell is too long; is a quote (") never closed?') from None
