import pytest

from tests.support import armor_command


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
