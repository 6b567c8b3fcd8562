import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import armor_command
from workshop.files.catalog import catalog_folder
from workshop.rules import SYSTEMS


def test_palladium_stats(capsys, knight_file):
    code, found, err = armor_command(capsys, "stats", knight_file, "--json")
    wanted = {"ar": 15, "impale_ar": 13, "impact_ar": 8, "weight": 49.5, "dex": 1.5, "cost": 640, "sdc": [102]}
    assert (code, err, set(found), found["problems"]) == (0, "", {"stats", "slots", "problems"}, [])
    assert {key: found["stats"][key] for key in wanted} == wanted


@pytest.mark.parametrize(
    ("rules", "torso"),
    [
        ("gurps", {"dr": 7, "impale_dr": 7, "pd": 4, "impale_pd": 4}),
        ("sns", {"dr_min": 4, "dr_max": 9}),
        ("fading_suns", {"dice": 10, "tolerance": 10, "durability": 100}),
        ("forum", {"defense": 20, "magic_defense": 4, "resilience": 35}),
    ],
)
def test_the_other_systems_rate_slots_and_name_what_they_cannot_rate(capsys, knight_file, rules, torso):
    _, found, _ = armor_command(capsys, "stats", knight_file, "--rules", rules, "--json")
    assert {key: found["slots"]["torso"][key] for key in torso} == torso
    assert {found["slots"]["left_arm"][key] for key in torso} == {0}
    assert found["stats"]["weight"] > 0 and "Chain mail (arms, legs) has no" in found["problems"][0]


def test_the_table_follows_the_units_and_the_json_does_not(capsys, knight_file):
    _, out, _ = armor_command(capsys, "stats", knight_file, "--units", "kg", "--why", "ar")
    assert "22.45 kg" in out and "Torso, Plate: 40% × 17 = 6.8" in out
    assert armor_command(capsys, "stats", knight_file, "--units", "kg", "--json")[1]["stats"]["weight"] == 49.5


@pytest.mark.parametrize("command", [["stats"], ["curve"], ["hit", "2d6"]], ids=lambda command: command[0])
class TestEveryCommand:
    @pytest.mark.parametrize("rules", SYSTEMS)
    @pytest.mark.parametrize("suit", ["Knight", "Peasant"])
    def test_it_prints_a_table_and_leaves_the_file(self, capsys, knight_file, command, rules, suit):
        before = knight_file.read_bytes()
        code, out, err = armor_command(capsys, command[0], knight_file, *command[1:], "--rules", rules, "--suit", suit)
        assert (code, err, knight_file.read_bytes()) == (0, "", before)
        assert len(out.splitlines()) >= 2

    @pytest.mark.parametrize(
        ("old", "new", "options", "message"),
        [
            ("sdc = 160", "sdc = 0", [], 'type "Plate": palladium: sdc must be from 1 to 10000, not 0'),
            ("format = 1", "format = 3", [], "has format 3"),
            ("weight = 59", "weight", [], "is not valid TOML"),
            ("", "", ["--suit", "Night"], 'unknown suit "Night"; did you mean "Knight"?'),
            ("", "", ["--rules", "grups"], '--rules: unknown rule system "grups"; did you mean "gurps"?'),
        ],
    )
    def test_a_mistake_exits_2_with_one_line(self, capsys, knight_file, command, old, new, options, message):
        knight_file.write_text(knight_file.read_text().replace(old, new))
        code, out, err = armor_command(capsys, command[0], knight_file, *command[1:], *options)
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert err.startswith(f"armor: {knight_file}: {message}")


def test_a_wrong_call_exits_2(capsys, knight_file):
    empty = knight_file.with_name("empty.toml")
    empty.touch()
    for cause, arguments in {
        "required: COMMAND": [],
        "required: FILE": ["stats"],
        "unrecognized arguments": ["stats", knight_file, "--jsno"],
        "--why: unknown stat": ["stats", knight_file, "--why", "luck"],
        "cannot be read": ["stats", knight_file.parent],
        "there are no suits": ["stats", empty],
    }.items():
        code, out, err = armor_command(capsys, *arguments)
        assert (code, out) == (2, "") and cause in err


def test_a_broken_catalog_file_is_named_and_skipped(capsys, knight_file):
    catalog_folder().mkdir(parents=True)
    (catalog_folder() / "bad.toml").write_text("[")
    knight_file.write_text('suits = [{ pieces = [{ type = "Plate", on = "all" }] }]')
    code, found, err = armor_command(capsys, "stats", knight_file, "--json")
    assert (code, found["stats"]["ar"]) == (0, 17) and "bad.toml: is not valid TOML" in err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_a_message(knight_file):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "workshop.cli", "stats", knight_file]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (done.returncode, done.stderr) == (2, "armor: the output: No space left on device\n")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('[[suits]]\narmor = { type = "Plate" }', "armor"),
        ('rules = "mythras"\n[[suits]]\nmythras.dodge = 4', "mythras"),
    ],
)
def test_figures_that_no_installed_system_reads_are_mentioned(capsys, tmp_path, text, key):
    (path := tmp_path / "a.armor.toml").write_text(text)
    code, found, err = armor_command(capsys, "stats", path, "--json")
    assert (code, found["stats"]["ar"]) == (0, 0)
    assert f'The figures under "{key}" are kept but not used' in err
