"""XLSX and ODS workbooks.

The reader lays each sheet out in full, from A1 to its farthest cell, and a failed allocation there would end the
process. So the archive is measured first.
"""

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.files.spreadsheets.sheets import StoredNumber, Workbook, Worksheet, filled, letter

_DAMAGED = "is not a readable .xlsx or .ods workbook; save it again from the spreadsheet"
_XLSX_FILLED = re.compile(rb'<(?:\w{1,9}:)?c\s[^<>]{0,200}?\br="([A-Z]{1,9})([0-9]{1,12})"[^<>]{0,200}(?<!/)>')
_XLSX_STRING = re.compile(rb"<(?:\w{1,9}:)?si[\s>/]")
_XLSX_STRING_USE = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s{0,99}<(?:\w{1,9}:)?v>\s{0,99}([0-9]{1,12})""")
_ODS_SPACES = re.compile(rb'text:c="([0-9]{1,30})"')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*|/?)>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,30})"')


def open_workbook(data: bytes) -> Workbook:
    """Returns the workbook's sheets, hidden ones last."""
    _measure(data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        raise UserError(_DAMAGED) from None

    def rows(name: str) -> Iterator[list[str]]:
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        except (CalamineError, ValueError, OverflowError):
            raise UserError(_DAMAGED) from None
        for row in cells:
            yield [cell if isinstance(cell, str) else _text(cell) for cell in row] if row.count("") < len(row) else []

    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise UserError("has no sheet of cells")
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return Workbook(tuple(sheet.name for sheet in sheets), cache(lambda name: Worksheet(filled(rows(name)))))


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int | float):
        # The 15 digits that a spreadsheet shows, so that its 0.1 + 0.2 is 0.3.
        return StoredNumber(f"{cell:.15g}")
    return cell.value if isinstance(cell, CellError) else str(cell)


def _measure(data: bytes) -> None:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if part.filename.lower().endswith((".xml", ".rels"))]
            if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
                raise UserError(f"unpacks to more than the limit of {limits.WORKBOOK_BYTES // 10**6} MB")
            string_sizes: list[int] = []
            string_uses: Counter[bytes] = Counter()
            for part in parts:
                with archive.open(part) as file:
                    # Reading it to its stated end also proves that size, by the checksum.
                    xml = file.read(part.file_size + 1)
                (_measure_ods if part.filename == "content.xml" else _measure_xlsx)(xml)
                string_uses.update(_XLSX_STRING_USE.findall(xml))
                if "sharedstrings" in part.filename.lower():
                    starts = [string.start() for string in _XLSX_STRING.finditer(xml)]
                    string_sizes = [end - start for start, end in pairwise([*starts, len(xml)])] or string_sizes
            # A string is stored once, and copied into every cell that uses it.
            _check_text(sum(uses * sum(string_sizes[int(at) : int(at) + 1]) for at, uses in string_uses.items()))
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise UserError(_DAMAGED) from None


def _measure_xlsx(xml: bytes) -> None:
    height, columns = 0, set()
    for cell in _XLSX_FILLED.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = 0
    for code in max(columns, key=lambda name: (len(name), name), default=b""):
        width = 26 * width + code - ord("A") + 1
    _check_extent(height, width)


def _measure_ods(xml: bytes) -> None:
    row = column = width = height = earlier = text = copies = start = 0
    row_repeats = 1
    for match in _ODS_TAG.finditer(xml):
        if copies:
            text += copies * (match.start() - start + sum(map(int, _ODS_SPACES.findall(xml, start, match.start()))))
        copies, start = 0, match.end()
        tag, attributes = match.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            # All of an ODS file's sheets are laid out at once.
            row, width, height, earlier = 0, 0, 0, earlier + width * height
        elif tag == b"table-row":
            row, column, row_repeats = row + repeats, 0, repeats
        else:
            column += repeats
            if b"office:" in attributes or b"table:formula" in attributes:
                width, height = max(width, column), row
                _check_extent(height, width, earlier)
                copies = repeats * row_repeats
                text += copies * len(attributes) * (b"string-value" in attributes)
    _check_text(text + copies * (len(xml) - start + sum(map(int, _ODS_SPACES.findall(xml, start)))))


def _check_text(size: int) -> None:
    if size > limits.WORKBOOK_BYTES:
        raise UserError(f"its cells hold more than the limit of {limits.WORKBOOK_BYTES // 10**6} MB of text")


def _check_extent(height: int, width: int, earlier: int = 0) -> None:
    if earlier + height * width > limits.TABLE_CELLS:
        raise UserError(
            f"a sheet has cells out to row {height:,} and column {letter(width - 1)}, past the limit of "
            f"{limits.TABLE_CELLS:,} cells; delete the stray ones, or copy the table into a new workbook"
        )
