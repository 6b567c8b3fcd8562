import pytest

from tests.support import armor_command
from workshop.rules import SYSTEMS

CAMPAIGN = """
[types.Tin]
category = "heavy"
weight = 30
palladium = { ar = 14, sdc = 6 }
gurps = { material = "plate", dr = 2 }
sns = { dr_max = 4 }
fading_suns = { dice = 2 }
forum = { defense = 12, resilience = 30 }

[[suits]]
name = "Guard"
hit_points = 20
harm = 14
pieces = [{ type = "Tin", on = ["all"] }]
"""


@pytest.fixture
def odds(capsys, tmp_path):
    path = tmp_path / "guard.armor.toml"
    path.write_text(CAMPAIGN)
    return lambda *arguments: armor_command(capsys, "odds", path, *arguments)


def test_two_blows_worked_by_hand(odds):
    # Of the d20, 4 faces miss, 10 wreck the armor and 6 get through; after that 16 do.
    code, result, _ = odds("damage=6 type=cut", "--hp", 6, "--attacks", 2, "--json")
    assert (code, result["exact"]) == (0, True)
    assert result["down"] == pytest.approx([0.3, 0.3 + 0.2 * 0.3 + 0.5 * 0.8])
    assert result["broken"] == pytest.approx([0.5, 0.75])
    assert result["points"] == [[0, 0, 6], [0, 0, 6]]
    assert [(mark["left"], mark["never"]) for mark in result["thresholds"]] == [(3, False), (2, False), (0, False)]


def test_hp_counts_these_attacks_alone_and_defaults_to_what_is_left(odds):
    assert odds("damage=6", "--hp", 7, "--attacks", 1, "--json")[1]["down"] == [0]
    assert odds("damage=6", "--attacks", 1, "--json")[1]["down"] == pytest.approx([0.3])


def test_a_weighted_mix(odds):
    _, result, _ = odds("damage=6", "damage=6 bonus=20", "--weights", "3,1", "--hp", 6, "--attacks", 1, "--json")
    assert result["down"] == pytest.approx([0.75 * 0.3 + 0.25])


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_table_under_each_system_with_a_weapon_by_name(odds, rules):
    code, out, _ = odds("long sword torso", "--rules", rules, "--attacks", 4)
    assert code == 0
    assert [line.split()[0] for line in out.splitlines()[:5]] == ["Attack", "1", "2", "3", "4"]
    assert out.endswith("Exact odds.\n")


def test_a_simulation_says_so(odds):
    _, result, _ = odds("damage=1d6", "--rules", "forum", "--hp", 20, "--attacks", 8, "--json")
    assert (result["exact"], result["runs"], len(result["down"])) == (False, 10_000, 8)
    assert result["margin"] == pytest.approx(0.0098)


@pytest.mark.parametrize(
    ("arguments", "place"),
    [
        (["2d6", "--hp", "0"], "--hp"),
        (["2d6", "--hp", "10001"], "--hp"),
        (["2d6", "--hp", "many"], "--hp"),
        (["2d6", "--attacks", "0"], "--attacks"),
        (["2d6", "--attacks", "1001"], "--attacks"),
        (["2d6", "--weights", "1,2"], "2 weights for 1 attack"),
        (["2d6", "--weights", "0"], "weight above 0"),
        (["roll=12 damage=2d6"], "leaves its rolls out"),
        (["damage=101d6"], "at most 100 dice"),
        (["8 block", "--rules", "forum"], "no shield"),
    ],
)
def test_mistakes_name_the_file_and_the_place(odds, arguments, place):
    code, out, error = odds(*arguments)
    assert (code, out) == (2, "")
    assert "guard.armor.toml" in error
    assert place in error
