import pytest

from tests.support import armor_command

CAMPAIGN = """
types.Plate = { category = "heavy", weight = 58, palladium = { ar = 17, sdc = 160, cost = 1000 } }
types.Leather = { category = "light", weight = 11, palladium = { ar = 11, sdc = 30, cost = 200 } }
[[suits]]
name = "Knight"
pieces = [{ type = "Plate", on = "torso", wear = { palladium = { lost = 25 } } }]
[[suits]]
name = "Thief"
pieces = [{ type = "Leather", on = "torso", wear = { palladium = { lost = 6 } } }]
[[suits]]
name = "Mage"
[[suits]]
name = "Bandit"
encounter = "Ambush"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.armor.toml").write_text(CAMPAIGN)
    return tmp_path / "a.armor.toml"


def test_the_bill_as_json_names_every_member(path, capsys):
    wearers = {"Knight": {"cost": 250, "days": 21}, "Thief": {"cost": 30, "days": 2}, "Mage": {"cost": 0, "days": 0}}
    _, bill, _ = armor_command(capsys, "repair", path, "--encounter", "the party", "--json")
    assert bill == {"cost": 280, "days": 21, "wearers": wearers}


def test_the_printed_bill_is_the_partys_and_changes_nothing(path, capsys):
    _, text, _ = armor_command(capsys, "repair", path)
    assert "Plate (torso) 25 smith 250 gold 21" in " ".join(text.split()) and "In all: 280 gold, 21 days." in text
    assert path.read_text() == CAMPAIGN


def test_a_sound_group_and_an_unknown_one(path, capsys):
    assert armor_command(capsys, "repair", path, "--encounter", "Ambush")[1] == "Ambush has nothing to repair.\n"
    code, _, error = armor_command(capsys, "repair", path, "--encounter", "Ambsh")
    assert code == 2 and 'did you mean "Ambush"' in error
