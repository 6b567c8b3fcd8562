"""Small workbooks and readings, for the tests of tables."""

import io
import zipfile
from dataclasses import replace

from openpyxl import Workbook

from workshop.files.spreadsheets.delimited import text_sheet
from workshop.files.spreadsheets.guessing import guess
from workshop.files.spreadsheets.reading import read_sheet


def read(text, rules="palladium", **changes):
    sheet = text_sheet(text)
    return read_sheet(sheet, replace(guess(sheet, rules), **changes))


def flaws(reading):
    return [reading.describe(row, flaw) for row in reading.flawed for flaw in row.flaws]


def xlsx(**sheets):
    """Each sheet is a list of rows, or a dict of cells such as {"A1": 5}."""
    book = Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for entry in content:
            if isinstance(content, dict):
                sheet[entry] = content[entry]
            else:
                sheet.append(entry)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def ods_row(cells, rows=1, columns=1):
    def cell(value):
        typed = 'value-type="string"' if isinstance(value, str) else f'value-type="float" office:value="{value}"'
        inside = f"<text:p>{value}</text:p></table:table-cell>"
        start = f'<table:table-cell table:number-columns-repeated="{columns}"'
        return f"{start}/>" if value is None else f"{start} office:{typed}>{inside}"

    return f'<table:table-row table:number-rows-repeated="{rows}">{"".join(map(cell, cells))}</table:table-row>'


def ods(*rows):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="Armor">'
            f"{''.join(rows)}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()
