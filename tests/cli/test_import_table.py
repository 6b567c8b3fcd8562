import pytest

from tests.files.spreadsheets.support import xlsx
from tests.support import armor_command, made
from workshop.files.campaign.reader import load
from workshop.files.catalog import example
from workshop.files.spreadsheets.export import roster_csv

CLEAN = "name,category,weight,ar,sdc\nPlate,heavy,59,17,160\n"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "мои доспехи 🛡.armor.toml"


@pytest.fixture
def run(tmp_path, capsys, out):
    def run(content, *options):
        table = tmp_path / "table.csv"
        table.write_bytes(content if isinstance(content, bytes) else content.encode())
        return armor_command(capsys, "import", table, "--out", out, *options)

    return run


def test_columns_named_like_the_keys_need_no_mapping(run, out):
    assert run(CLEAN, "--rules", "palladium") == (0, f"Imported 1 armor type into {out}\n", "")
    assert load(out).types == {"Plate": made("Plate", weight=59, palladium={"ar": 17, "sdc": 160})}


def test_sheet_mapping_and_fill_ins(run, out):
    book = xlsx(
        Old=[["name", "dr_max"], ["Hide", 1]], New=[["Was", "Soak", "Last", "Cost"], ["Mail", 5, "1,250", "6sp"]]
    )
    options = ["--map", "soak=dr_max", "--map", "C=weight", "--map", "Cost=", "--fill", "category=medium"]
    code, report, _ = run(book, "--rules", "sns", "--sheet", "new", "--decimal", "comma", "--json", *options)
    assert (code, report["types"], report["notes"]) == (0, ["Mail"], ['Column not used: D ("Cost").'])
    assert (load(out).rules, load(out).types) == ("sns", {"Mail": made("Mail", "medium", "1.25", sns={"dr_max": 5})})


def test_weapons_without_a_header(run, out):
    assert run("Axe;3D6;Slashing\nBow;2d6;pierce", "--weapons", "--map", "2=damage")[0] == 0
    axe = load(out).weapons["Axe"]
    assert (str(axe.blocks["palladium"]["damage"]), axe.damage_type) == ("3d6", "cut")


def test_a_roster_gives_the_suits_back(run, out):
    assert run(roster_csv(example(), example().suits))[0] == 0
    assert load(out).suits == example().suits


def test_a_bad_row_stops_all_unless_it_may_be_skipped(run, out):
    text = f"{CLEAN}Hide,light,ten,9,20\n"
    code, _, error = run(text)
    assert (code, out.exists()) == (2, False)
    assert 'table.csv: row 3, column C ("weight"): weight must be a number, not "ten"' in error
    code, _, error = run(text, "--skip-bad-rows")
    assert (code, list(load(out).types)) == (0, ["Plate"])
    assert "Left out: row 3" in error


def test_an_existing_file_is_changed_only_as_asked(run, out):
    run(CLEAN)
    before, other = out.read_bytes(), CLEAN.replace("17", "18") + "Hide,light,12,9,20"
    assert "--add" in run(other)[2]
    assert "--on-clash" in run(other, "--add")[2]
    assert out.read_bytes() == before
    run(other, "--add", "--on-clash", "both")
    assert list(load(out).types) == ["Plate", "Plate 2", "Hide"]
    run(CLEAN, "--overwrite")
    assert out.read_bytes() == before


def test_the_table_is_never_the_output(tmp_path, capsys):
    table = tmp_path / "table.csv"
    table.write_text(CLEAN)
    assert armor_command(capsys, "import", table, "--out", table, "--overwrite")[0] == 2
    assert table.read_text() == CLEAN


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", [], "is empty"),
        (CLEAN.split()[0], [], "no rows under its header"),
        (b"\xd0\xcf\x11\xe0", [], "save it as .xlsx"),
        ("name,weight,ar,sdc\nPlate,59,17,160", [], "--fill category=auto"),
        ("name,category,weight,soak\nPlate,heavy,59,3", [], '--map "COLUMN=ar". Column not used: D ("soak")'),
        (CLEAN, ["--map", "wieght=ar"], 'did you mean "weight"'),
        (CLEAN, ["--map", "ar=sdcc"], 'did you mean "sdc"'),
        (CLEAN, ["--map", "ar"], "COLUMN=FIGURE"),
        (CLEAN, ["--fill", "dex=much"], "--fill: dex must be a number"),
        (CLEAN, ["--sheet", "2"], "only a workbook"),
        (CLEAN, ["--header", "9"], "row 9 is empty"),
        (CLEAN, ["--rules", "gurp"], 'did you mean "gurps"'),
    ],
)
def test_mistakes_name_the_file_and_the_cause(run, out, content, options, message):
    code, _, error = run(content, *options)
    assert (code, out.exists()) == (2, False)
    assert "table.csv" in error
    assert message in error
