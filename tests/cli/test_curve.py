import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import armor_command

FIVE = Path(__file__).parents[1] / "five.armor.toml"


def curve(capsys, path, *options):
    return armor_command(capsys, "curve", path, "--json", *options)[1]


def test_palladium_has_a_row_for_each_point_lost(capsys, knight_file):
    rows = curve(capsys, knight_file)
    assert [row["worn"] for row in rows] == list(range(103))
    assert {tuple(row) for row in rows} == {("worn", "ar", "impale_ar", "impact_ar", "weight", "dr")}
    assert [rows[worn]["ar"] for worn in (0, 50, 51, 67, 68, 101, 102)] == [15, 15, 13, 13, 11, 11, 0]


def test_the_attack_decides_the_dr(capsys, knight_file):
    # 16 rolls land; AR 15 holds 11 of them, and Impale AR 13 holds 9.
    attacks = ("damage=16", "damage=16 type=impale")
    assert [curve(capsys, knight_file, "--attack", attack)[0]["dr"] for attack in attacks] == [11, 9]


@pytest.mark.parametrize(
    ("rules", "key", "new"),
    [("gurps", "dr", 7), ("sns", "dr_max", 9), ("fading_suns", "dice", 10), ("forum", "defense", 20)],
)
def test_the_others_run_from_new_to_worn_out_at_a_slot(capsys, knight_file, rules, key, new):
    rows = curve(capsys, knight_file, "--rules", rules)
    values = [row[key] for row in rows]
    assert (rows[0]["worn"], values[0], values[-1], values) == (0, new, 0, sorted(values, reverse=True))
    assert curve(capsys, knight_file, "--rules", rules, "--at", "left arm")[0][key] == 0


def test_a_worn_suit_has_the_curve_of_a_new_one(capsys, knight_file):
    new = curve(capsys, knight_file)
    assert armor_command(capsys, "hit", knight_file, "10 60", "--save")[0] == 0
    assert curve(capsys, knight_file) == new


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--attack", "12 9", "leaves its rolls out"),
        ("--attack", "999d6", "at most 100 dice"),
        ("--at", "tors", '"torso"'),
    ],
)
def test_a_wrong_option_is_named(capsys, knight_file, option, value, cause):
    code, out, err = armor_command(capsys, "curve", knight_file, option, value)
    assert (code, out) == (2, "") and err.startswith(f"armor: {knight_file}: {option}: ") and cause in err


def test_the_table_labels_the_thresholds(capsys, knight_file):
    lines = armor_command(capsys, "curve", knight_file)[1].splitlines()
    assert [line[:10].strip() for line in lines[:5]] == ["Threshold", "new", "½ or less", "⅓ or less", "wrecked"]
    assert lines[2].split()[3:9] == ["51", "51", "of", "102", "SDC", "13"]
    assert lines[-1] == "DR: damage stopped per blow."


@pytest.mark.parametrize("chart", ["wear", "against"])
def test_several_suits_are_drawn_into_one_picture(capsys, qapp, tmp_path, chart):
    options = "--suit", "Knight", "--suit", "Bandit", "--attack", "mace", "--chart", chart
    code, out, _ = armor_command(capsys, "curve", FIVE, *options, "--to", tmp_path / "curve.svg")
    text = (tmp_path / "curve.svg").read_text("utf-8")
    assert (code, "Bandit" in out) == (0, True)
    assert ": Knight, Bandit" in text and "against mace (2d6 impact)" in text


def test_a_png_needs_no_screen_and_is_large(tmp_path):
    screenless = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "workshop.cli", "curve", FIVE, "--to", tmp_path / "curve.PNG"]
    subprocess.run(command, check=True, capture_output=True, env=screenless)
    assert int.from_bytes((tmp_path / "curve.PNG").read_bytes()[16:20]) >= 1600


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--to curve.gif", "must end in one of .png, .svg, .pdf"),
        ("--suit Knight --suit Bandit", "add --to"),
        ("--suit Knight --suit Bandit --json --to curve.png", "one suit"),
        ("--suit Knight --suit Bandti --to curve.png", '"Bandit"'),
        ("".join(f"--suit {name} " for name in "ABCDEFG") + "--to curve.png", "at most 6 suits"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused(capsys, monkeypatch, tmp_path, options, cause):
    monkeypatch.chdir(tmp_path)
    code, out, err = armor_command(capsys, "curve", FIVE, *options.split())
    assert (code, out, list(tmp_path.glob("curve.*"))) == (2, "", []) and cause in err
