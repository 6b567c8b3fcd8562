import subprocess
import sys
import tomllib

import pytest
import tomli_w

from tests.support import armor_command
from workshop.rules import SYSTEMS

CAMPAIGN = """
[types.Bronze]
category = "heavy"
weight = 60
palladium = { ar = 16, dex = 2, sdc = 100, cost = 900 }
gurps = { material = "plate", dr = 4 }

[types.Quilt]
category = "light"
weight = 10
palladium = { ar = 8, sdc = 20, cost = 50 }

[[suits]]
name = "Knight"
pieces = [{ type = "Bronze", on = ["head"] }]
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "keep.armor.toml"
    path.write_text(CAMPAIGN)
    return path


@pytest.fixture
def optimize(capsys, path):
    def run(*arguments):
        code, found, errors = armor_command(capsys, "optimize", path, *arguments, "--json")
        assert code == 0, errors
        return found

    return run


def test_the_best_of_the_files_types(optimize, path):
    first, *others = optimize("--maximize", "ar", "--max-weight", 35, "--only-file-types")
    assert first["proven"]
    assert [first["stats"][key] for key in ("ar", "weight", "cost", "dex")] == [12, 32.5, 432.5, 0.9]
    assert others
    assert not any(other["proven"] for other in others)
    assert path.read_text() == CAMPAIGN


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_pieces_rate_the_same_from_a_file(optimize, capsys, path, rules):
    stat = SYSTEMS[rules].headline[0]
    found = optimize("--rules", rules, "--maximize", stat, "--max-weight", 35, "--max-cost", 400)
    assert len(found) == 5
    suit = {key: found[0][key] for key in ("pieces", "shield", "wards") if key in found[0]}
    path.write_text(tomli_w.dumps(tomllib.loads(CAMPAIGN) | {"suits": [suit]}))
    _, rated, _ = armor_command(capsys, "stats", path, "--rules", rules, "--json")
    assert rated["stats"].items() <= found[0]["stats"].items()
    assert found[0]["stats"][stat] > 0
    assert rated["stats"]["weight"] <= 35
    assert rated["stats"]["cost"] <= 400


def test_the_other_goals(optimize):
    lightest, cheapest = (optimize(goal, "ar=14", "--count", 1)[0]["stats"] for goal in ("--lightest", "--cheapest"))
    assert lightest["ar"] == cheapest["ar"] == 14
    assert lightest["weight"] < cheapest["weight"]
    assert lightest["cost"] > cheapest["cost"]
    [found] = optimize("--survive", "2d6+2", "--only-file-types", "--max-cost", 400, "--count", 1)
    assert found["lasts"] > 3
    assert not found["proven"]


def test_a_stat_of_the_slots_goes_by_the_weakest_unless_the_mean_is_asked_for(optimize):
    ask = ("--rules", "gurps", "--maximize", "dr", "--only-file-types", "--max-weight", 40, "--count", 1)
    [weakest], [same], [mean] = (optimize(*ask, *more) for more in ((), ["--every-slot"], ["--mean"]))
    assert weakest == same
    assert weakest["goal"] == 3 < weakest["stats"]["dr"] < mean["goal"] == mean["stats"]["dr"]


def test_an_upgrade_spends_the_purse_and_lists_single_moves(optimize, capsys, path):
    path.write_text(CAMPAIGN + "purse = 45\n")
    first = optimize("--upgrade", "--only-file-types")[0]
    assert 35 < first["spent"] <= 45
    assert {"type": "Bronze", "on": ["head"]} in first["pieces"]
    assert first["lasts"] > first["moves"][0]["lasts"] > first["present"]["lasts"]
    assert first["moves"][0]["move"].startswith("Buy Quilt")
    assert 45 < optimize("--upgrade", "--only-file-types", "--max-cost", 500)[0]["spent"] <= 500
    [present] = optimize("--upgrade", "--maximize", "ar", "--max-cost", 0)
    assert (present["nothing_better"], present["spent"], present["stats"]["ar"]) == (True, 0, 2)
    _, text, _ = armor_command(capsys, "optimize", path, "--upgrade", "--max-cost", 0)
    assert text.splitlines()[-1] == "Nothing within 0 gold is better than what Knight has on."


def test_lasting_against_an_encounter_is_lasting_against_its_attacks(optimize, capsys, path):
    ogre = '[[suits]]\nname = "Ogre"\nencounter = "Cave"\n'
    path.write_text(CAMPAIGN + ogre + 'palladium = { attack = "3d6 impact +2" }\n')
    ask = ("--max-cost", 400, "--count", 1)
    goals = (("--against", "Cave"), ("--survive", "3d6 impact +2"), ())
    cave, same, usual = ((own["pieces"], own["lasts"]) for goal in goals for own in optimize(*goal, *ask))
    assert cave == same != usual
    path.write_text(CAMPAIGN + ogre)
    assert "nobody in Cave has a weapon" in armor_command(capsys, "optimize", path, "--against", "Cave")[2]


def test_only_the_campaigns_settings_are_offered(optimize, path):
    def types():
        return {piece["type"] for piece in optimize("--maximize", "ar", "--count", 1)[0]["pieces"]}

    assert "Ceramsteel" not in types()
    path.write_text('available = ["science fiction"]\n' + CAMPAIGN)
    assert "Ceramsteel" in types()


def test_kept_pieces_are_owned_unless_counted(optimize):
    ask = ("--maximize", "sdc", "--max-cost", 100, "--keep", "head", "--type", "Bronze")
    assert optimize(*ask)[0]["spent"] == 90
    assert optimize(*ask, "--count-kept-cost")[0]["spent"] == 0


def test_any_burden_can_be_capped_and_kilograms_are_converted(optimize):
    [found] = optimize("--rules", "sns", "--maximize", "dr_max", "--max", "skill_penalty=1", "--count", 1)
    assert 0 < found["stats"]["skill_penalty"] <= 1
    assert 21 < optimize("--maximize", "sdc", "--max-weight", 10, "--units", "kg")[0]["stats"]["weight"] < 22.05


def test_the_table_names_the_build(capsys, path):
    ask = ("--rules", "gurps", "--maximize", "dr", "--only-file-types", "--hands-and-feet")
    _, text, _ = armor_command(capsys, "optimize", path, *ask)
    assert "\n1. Proven best: DR 9, " in text
    assert "Bronze, advanced grade, DR 9 (torso, arms, legs, hands, feet)" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--maximize arr", 'did you mean "ar"?'),
        ("--maximize weight", "choose from ar, impale_ar"),
        ("--maximize dr --rules gurps --max-dex 1", '--max-dex: GURPS: unknown stat to cap "dex"'),
        ("--maximize ar --max-weight nan", "--max-weight: weight must be a number"),
        ("--maximize ar --max-cost -1", "--max-cost: cost must be from 0"),
        ("--maximize ar --max-weight 0", "the weight cap of 0 lb is in the way"),
        ("--lightest ar", "--lightest: must be a name and a value"),
        ("--maximize ar --keep torso", "--keep: Knight wears nothing"),
        ("--maximize ar --type Bronz", 'did you mean "Bronze"?'),
        ("--maximize ar --option highest_dr=3", "--option: unknown key"),
        ("--maximize ar --count 0", "--count"),
        ("--maximize dice --rules fading_suns --only-file-types", "none of the available types has Fading Suns"),
        ("--against Nowhere", "--against: unknown encounter"),
        ("--survive lots", 'attack "lots"'),
    ],
)
def test_a_mistake_is_named(capsys, path, arguments, message):
    code, text, errors = armor_command(capsys, "optimize", path, *arguments.split())
    assert (code, text) == (2, "")
    assert str(path) in errors
    assert message in errors


def test_the_other_commands_load_none_of_it():
    check = "import sys, workshop.cli.main; print([m for m in sys.modules if 'goals' in m or m == 'numpy'])"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, encoding="utf-8").stdout == "[]\n"


def test_a_lasting_upgrade_matches_left_and_right_unless_told_otherwise(optimize, path):
    def quilted(*options):
        """The budget buys one arm or one leg, but no pair, and the head and torso are covered already."""
        pieces = optimize("--upgrade", "--type", "Quilt", "--max-cost", 8, *options)[0]["pieces"]
        return {slot for piece in pieces if piece["type"] == "Quilt" for slot in piece["on"]}

    path.write_text(CAMPAIGN.replace('"Bronze", on = ["head"]', '"Quilt", on = ["head", "torso"]'))
    assert quilted() == {"head", "torso"}
    assert quilted("--no-tie-limbs") & {"left_arm", "right_arm", "left_leg", "right_leg"}


def test_a_design_that_is_to_last_longest_matches_left_and_right_too(optimize):
    def sides(*options):
        """The budget buys one leg, which is the most of the body that it can cover."""
        [suit] = optimize("--type", "Quilt", "--max-cost", 8, "--count", 1, *options)
        return [slot for piece in suit["pieces"] for slot in piece["on"] if slot.startswith(("left", "right"))]

    assert not sides()
    assert sides("--maximize", "sdc")


def test_with_no_attack_the_text_names_the_mix_and_otherwise_the_attack(capsys, path):
    def first_line(*options):
        return armor_command(capsys, "optimize", path, "--only-file-types", "--count", 1, *options)[1].splitlines()[0]

    assert "against ordinary weapons (dagger, short sword, club," in first_line()
    assert first_line("--survive", "3d6 impact") == "Attacks survived are counted against 3d6 impact."


def test_the_json_names_the_shield_and_the_wards(optimize, path):
    ask = ("--rules", "fading_suns", "--upgrade", "--max-cost", 750, "--count", 1)
    [suit] = optimize(*ask)
    assert (suit["present"]["wards"], len(suit["wards"])) == ([], 1)
    assert "energy shield" in suit["wards"][0]
    assert suit["shield"] != "Buckler"
    path.write_text(CAMPAIGN + 'shield = "Buckler"\n')
    assert optimize(*ask, "--keep", "shield")[0]["shield"] == "Buckler"
    path.write_text(CAMPAIGN + 'weapon = "Claymore"\n')
    assert "shield" not in optimize(*ask)[0]


def test_a_thief_can_cap_the_prowl_penalty(optimize):
    [loud], [quiet] = (
        optimize("--maximize", "ar", "--max-cost", 1000, "--count", 1, *cap) for cap in ((), ("--max", "prowl=5"))
    )
    assert quiet["stats"]["prowl"] <= 5 < loud["stats"]["prowl"]
