from fractions import Fraction
from random import Random

import pytest

from workshop.base.dice import parse_dice
from workshop.base.errors import UserError
from workshop.files.spreadsheets.cells import decimal_mark, header_unit, read_cell
from workshop.files.spreadsheets.plan import targets
from workshop.files.spreadsheets.sheets import Stored
from workshop.model.items import ArmorType, Weapon

FIELDS = targets(Weapon, "palladium") | targets(ArmorType, "palladium")


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [
        ("weight", " 27.5 lbs ", "27.5"),
        ("weight", "27,5\u00a0LB.", "27.5"),
        ("weight", "12 kg", "26.455471"),
        ("weight", "500g", "1.102311"),
        ("weight", "8 oz", "0.5"),
        ("weight", "2½", "2.5"),
        ("weight", "1 1/2 lb", "1.5"),
        ("weight", ".5", "0.5"),
        ("weight", "0,125", "0.125"),
        ("weight", "5.95E+01", "59.5"),
        ("weight", "４０", "40"),
        ("palladium.cost", "1,150 gold", "1150"),
        ("palladium.cost", "1.150,50 gp", "1150.5"),
        ("palladium.cost", "1\u202f150", "1150"),
        ("palladium.cost", "1,150,000", "1150000"),
        ("gurps.cost", "$1,415.20", "1415.2"),
        ("palladium.sdc", "1.200", "1200"),
        ("palladium.sdc", "44 SDC", "44"),
        ("palladium.ar", "17.0", "17"),
        ("palladium.impact_factor", "60%", "0.6"),
        ("fading_suns.dice", "7d", "7"),
        ("fading_suns.durability_steps", "−1", "-1"),
    ],
)
def test_numbers_as_people_write_them(path, text, value):
    assert read_cell(text, FIELDS[path]) == Fraction(value)


def test_words_and_dice():
    assert read_cell(" 1D6 + 1", FIELDS["palladium.damage"]) == parse_dice("1d6+1")
    assert read_cell("HEAVY Armor", FIELDS["category"]) == "heavy"
    assert read_cell("Piercing", FIELDS["type"]) == "impale"
    assert read_cell("x", FIELDS["metal"]) is True
    assert [read_cell(text, FIELDS["palladium.dex"]) for text in ("", " — ", "NONE", "n/a")] == [None] * 4


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("weight", "3 slugs", 'must be in lb or kg; "3 slugs" has "slugs"'),
        ("palladium.cost", "5cp", 'must be in gold; "5cp" has "cp"'),
        ("palladium.cost", "$5", "must be in gold"),
        ("palladium.ar", "12 kg", "must be a plain number"),
        ("weight", "about 5", '"about"'),
        ("weight", "1.250", "may be 1.25 or 1250"),
        ("weight", "1,250", "may be 1.25 or 1250"),
        ("weight", "10-15", "must be a number"),
        ("weight", "10 15", "must be a number"),
        ("weight", "5 lb 3 oz", "must be a number"),
        ("weight", "2024-01-02", "must be a number"),
        ("weight", "1/0", "must be a number"),
        ("weight", "NaN", "must be a number"),
        ("weight", "#DIV/0!", "must be a number"),
        ("weight", "1e999", "must be a number"),
        ("weight", "-4", "must be from 0"),
        ("palladium.sdc", "0", "must be from 1"),
        ("palladium.ar", "12,5", "whole number"),
    ],
)
def test_what_is_doubtful_is_refused(path, text, cause):
    with pytest.raises(UserError) as caught:
        read_cell(text, FIELDS[path])
    assert cause in str(caught.value)


def test_the_decimal_mark_settles_three_digits():
    weight, cost = FIELDS["weight"], FIELDS["palladium.cost"]
    assert [read_cell("1.250", weight, mark) for mark in ".,"] == [Fraction("1.25"), 1250]
    assert read_cell(Stored("1.125"), weight, ",") == Fraction("1.125")
    assert read_cell("1.150", cost, ",") == 1150
    assert read_cell("1,150", cost, ",", sure=True) == Fraction("1.15")
    with pytest.raises(UserError, match=r"may be 1\.15 or 1150"):
        read_cell("1,150 gold", cost, ",")


def test_the_mark_is_that_of_the_numbers_with_one_reading():
    assert decimal_mark(["1,150", "27,5 kg"]) == ","
    assert decimal_mark(["1,150", "0.125", "12 lbs."]) == "."
    assert decimal_mark(["1,150", "12", Stored("2.5")]) == ""
    assert decimal_mark(["2,5", "2.5"]) is None


def test_a_cell_s_unit_goes_before_its_column_s():
    assert [header_unit(text) for text in ("Weight (KG)", "cost_sp", "Price per lb", "AR")] == ["kg", "sp", "", ""]
    assert read_cell("10", FIELDS["weight"], unit="kg") == Fraction("22.046226")
    assert read_cell("10 lb", FIELDS["weight"], unit="kg") == 10


def test_any_text_gives_a_value_or_a_message():
    random, parts = Random(1), [*"0123456789.,' /-+e%d$½²٣\n", "kg", "gold", "999999999"]
    accepted = 0
    for _ in range(20_000):
        text, field = "".join(random.choices(parts, k=random.randint(1, 7))), random.choice(list(FIELDS.values()))
        try:
            value = read_cell(text, field, random.choice(["", ".", ","]))
        except UserError:
            continue
        accepted += 1
        assert value is None or field.read(value) == value
    assert accepted > 1000
