"""Each oversized table is refused by the real command, under a cap on memory and processor time."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.files.spreadsheets.support import ods, ods_row, xlsx
from workshop.base import limits

HEADER = b"name,category,weight,ar,sdc\n"
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (800 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from workshop.cli.main import main
sys.exit(main())
"""


def bomb():
    data = io.BytesIO(xlsx(Armor=[["name"]]))
    with (
        zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings2.xml", "w") as part,
    ):
        for _ in range(limits.WORKBOOK_BYTES // 10**6 + 1):
            part.write(b" " * 10**6)
    return data.getvalue()


def one_string_everywhere():
    data, packed = zipfile.ZipFile(io.BytesIO(xlsx(Armor=[["x"]]))), io.BytesIO()
    row = '<row r="{0}"><c r="A{0}" t="s"><v>0</v></c></row>'
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in set(data.namelist()) - {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}:
            archive.writestr(name, data.read(name))
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 32_000}</t></si></sst>")
        rows = "".join(map(row.format, range(1, 70_001)))
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return packed.getvalue()


TOO_MUCH = {
    "shared string": (one_string_everywhere, "100 MB of text"),
    "repeated string": (lambda: ods(ods_row(["a" * 32_000], rows=700, columns=100)), "100 MB of text"),
    "repeated space": (lambda: ods(ods_row(['<text:s text:c="2000000000"/>'])), "100 MB of text"),
    "stat blocks": (lambda: b"Orc\nHit Points: 9\n\n" * (limits.STAT_BLOCKS + 1), "1,000 stat blocks"),
    "types": (lambda: HEADER + b"a,light,1,1,1\n" * (limits.TYPES + 1), "20,000 types"),
    "rows": (lambda: HEADER + b"a,1\n" * 1_000_000, "100,000 filled rows"),
    "lines": (lambda: HEADER + b"\n" * 3_000_000, "2,000,000 lines"),
    "columns": (lambda: HEADER + b"a," * 100_000, "500 columns"),
    "cell": (lambda: HEADER + b"a" * 1_000_000, "a cell is too long"),
    "zip bomb": (bomb, "unpacks to more than"),
    "stray cell": (lambda: xlsx(Armor={"A1": "name", "CA1000000": 1}), "row 1,000,000 and column CA"),
    "repeats": (lambda: ods(ods_row([1], rows=1_000_000, columns=90)), "row 1,000,000 and column CL"),
    "cut short": (lambda: xlsx(Armor=[["name"]])[:-200], "not a readable"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("case", TOO_MUCH)
def test_a_quick_refusal(tmp_path, case):
    make, message = TOO_MUCH[case]
    (tmp_path / "table").write_bytes(make())
    command = [sys.executable, "-c", CAPPED, "import", tmp_path / "table", "--out", tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert not (tmp_path / "out").exists()
