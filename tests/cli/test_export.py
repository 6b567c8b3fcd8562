import csv
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from pypdf import PdfReader

from tests.support import armor_command
from workshop.base.frozen import Frozen
from workshop.files.campaign.writer import save
from workshop.files.catalog import example
from workshop.rules import SYSTEMS


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "игра 🐉.armor.toml"
    save(replace(example(), encounter_notes=Frozen({"Toll bridge": "The troll sleeps"})), path)
    return path


@pytest.fixture
def export(capsys, file):
    def run(ending, *options):
        out = file.with_name(f"out{ending}")
        assert armor_command(capsys, "export", file, "--to", out, *options) == (0, "", "")
        return out

    return run


def text_of(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in PdfReader(path, strict=True).pages)
    return path.read_text("utf-8-sig")


@pytest.mark.parametrize("rules", SYSTEMS)
@pytest.mark.parametrize("ending", [".pdf", ".md", ".bbcode"])
def test_each_format_gives_the_numbers_of_armor_stats(qapp, capsys, file, export, rules, ending):
    options = "--rules", rules, "--suit", "Sergeant"
    _, found, _ = armor_command(capsys, "stats", file, "--json", *options)
    text = text_of(export(ending, *options))
    for key, value in (found["stats"] | found["slots"]["left_leg"]).items():
        assert SYSTEMS[rules].stat[key].show(tuple(value) if isinstance(value, list) else value) in text


@pytest.mark.parametrize(
    ("options", "pages", "width"),
    [
        ("", 1, 595),
        ("--all --paper Letter", 2, 612),
        ("--all --layout sheets", 5, 595),
        ("--layout cards --reminder", 2, 595),
    ],
)
def test_layout_and_paper(qapp, export, options, pages, width):
    found = PdfReader(export(".pdf", *options.split())).pages
    assert (len(found), found[0].mediabox.width) == (pages, width)


@pytest.mark.parametrize("ending", [".pdf", ".md", ".bbcode", ".csv"])
def test_an_encounter_for_the_gm_and_for_a_player(qapp, export, ending):
    options = "--encounter", "Toll bridge", "--reminder"
    own = text_of(export(ending, *options))
    assert ("Bandit" in own, "Surrenders" in own, "Ranger" in own) == (True, True, False)
    theirs = text_of(export(ending, *options, "--player"))
    assert ("Bandit" in theirs, "Surrenders" in theirs, "troll" in theirs) == (True, False, False)


def test_csv_holds_the_files_types_unless_suits_are_chosen(export):
    def kinds(*options):
        return {row["kind"] for row in csv.DictReader(text_of(export(".CSV", *options)).splitlines())}

    assert kinds() == {"armor", "weapon"}
    assert kinds("--all") >= {"suit", "piece", "armor", "weapon"}


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("x.docx", [], "must end in .pdf, .md, .bbcode or .csv"),
        ("x.md", ["--encounter", "Troll bridge"], 'did you mean "Toll bridge"?'),
        ("x.md", ["--suit", "Knigth"], 'did you mean "Knight"?'),
        ("x.md", ["--suit", "Knight", "--all"], "only one of"),
        ("missing/x.md", [], "cannot be saved"),
    ],
)
def test_mistakes_exit_2_and_write_nothing(capsys, file, out, options, message):
    code, _, error = armor_command(capsys, "export", file, "--to", file.parent / out, *options)
    assert (code, message in error, (file.parent / out).exists()) == (2, True, False)


@pytest.mark.parametrize("ending", [".pdf", ".md", ".bbcode", ".csv"])
def test_no_screen_is_needed_and_only_pdf_loads_qt(file, ending):
    script = "import sys; from workshop.cli.main import main; print(main(sys.argv[1:]), 'PySide6' in sys.modules)"
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith("QT_")}
    command = [sys.executable, "-c", script, "export", file, "--to", file.with_suffix(ending)]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["0", str(ending == ".pdf")], "")
