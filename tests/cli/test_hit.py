import subprocess
import sys

import pytest

from tests.support import armor_command
from workshop.files.campaign.reader import load
from workshop.rules import SYSTEMS


def hits(capsys, path, *arguments):
    return armor_command(capsys, "hit", path, *arguments, "--json")[1]


def test_each_hit_follows_the_one_before_and_tells_its_own_harm(capsys, knight_file):
    found = hits(capsys, knight_file, "roll=14 damage=51", "roll=14 damage=9", "14 2", "5 10 impact")
    assert all(set(report) >= {"harm", "stun", "stats", "slots"} for report in found)
    told = [(report["harm"], report["stun"], report["stats"]["sdc"]) for report in found]
    assert told == [(0, 0, [51]), (9, 0, [51]), (2, 0, [51]), (0, 4, [45])]


@pytest.mark.parametrize(
    ("rules", "text", "harm", "key", "left"),
    [
        ("gurps", "damage=9 type=cut at=torso", 3, "dr", 7),
        ("sns", "damage=9 reduction=5 at=torso", 4, "dr_max", 9),
        ("fading_suns", "damage=15 successes=5 critical=yes at=torso", 10, "durability", 90),
        ("forum", "damage=8 boost=8 at=torso", 12, "resilience", 0),
    ],
)
def test_a_hit_under_the_other_systems(capsys, knight_file, rules, text, harm, key, left):
    [report] = hits(capsys, knight_file, text, "--rules", rules)
    assert (report["harm"], report["slots"]["torso"][key]) == (harm, left)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_seed_repeats_the_rolls(capsys, knight_file, rules):
    first, again, other = (hits(capsys, knight_file, *["3d6"] * 4, "--rules", rules, "--seed", n) for n in (0, 0, 1))
    assert first == again != other


def test_saving_keeps_the_wear_the_log_and_the_files_own_rules(capsys, knight_file):
    hits(capsys, knight_file, "12 9", "--save")
    hits(capsys, knight_file, "8 torso", "--save", "--rules", "forum")
    campaign = load(knight_file)
    assert (campaign.rules, [entry.rules for entry in campaign.log]) == ("palladium", ["palladium", "forum"])
    assert hits(capsys, knight_file, "12 3")[0]["stats"]["sdc"] == [90]


def test_one_wrong_hit_saves_and_prints_none(capsys, knight_file):
    before = knight_file.read_bytes()
    code, out, err = armor_command(capsys, "hit", knight_file, "12 9", "12 9 impael", "--save")
    assert (code, out, knight_file.read_bytes()) == (2, "", before)
    assert err == f'armor: {knight_file}: hit "12 9 impael": unknown word "impael"; did you mean "impale"?\n'


def test_a_log_of_24_hits_saved_one_by_one_is_short(capsys, knight_file):
    hits(capsys, knight_file, "3 1", "--save")
    before = len(knight_file.read_text().splitlines())
    for _ in range(23):
        hits(capsys, knight_file, "3 1", "--save")
    assert len(knight_file.read_text().splitlines()) == before + 23 < 90


def test_every_parallel_writer_is_in_the_file(knight_file):
    command = [sys.executable, "-m", "workshop.cli", "hit", knight_file, "10 1", "--save"]
    writers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(6)]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert load(knight_file).log[-1].line.startswith("Armor takes 1: 96 of 102.")
