import csv
import io
from dataclasses import replace
from random import Random

import pytest

from tests.files.spreadsheets.support import flaws, read
from tests.support import battered, dressed, made, random_wearer
from workshop.base.frozen import Frozen
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import example, shipped
from workshop.files.spreadsheets.export import catalog_csv, roster_csv
from workshop.model.campaign import Campaign
from workshop.rules import SYSTEMS

AWKWARD = ["=1+1", "+5 plate", "-x", "@home", "'=quoted", "'tis", 'a "b", c; d', "Total", "none", "1,150", "Кольчуга 🛡"]


def again(text, rules=None):
    reading = read(text, rules)
    assert flaws(reading) == []
    assert not [note for note in reading.notes() if "can rate" not in note]
    return reading.campaign()


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_catalog_imports_again_unchanged(rules):
    found = again(catalog_csv([*shipped().types.values(), *shipped().weapons.values()]), rules)
    assert (found.types, found.weapons) == (shipped().types, shipped().weapons)


def test_text_stays_text():
    items = [
        made(name, weight="1.125", forum={"defense": 1, "resilience": 2, "materials": name[:4]}) for name in AWKWARD
    ]
    text = catalog_csv(items)
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@"))]
    assert list(again(text).types.values()) == items


def test_exact_and_negative_figures_come_back():
    item = made(weight="1/3", fading_suns={"dice": 5, "durability_steps": -1, "cost": "1.125"})
    assert again(catalog_csv([item])).types == {item.name: item}


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_roster_gives_back_suits_with_their_types_and_wear(rules):
    random = Random(rules)
    types = list(random_wearer(random).pieces)
    suits = [battered(random_wearer(random, [p.type for p in types], name), rules, random) for name in AWKWARD]
    suits[0] = replace(suits[0], notes='  =cmd\r\nsecond, "line" ', encounter="@gate", no_metal=True, harm=3)
    campaign = replace(Campaign(rules).with_suits(*suits), encounter_notes=Frozen({"@gate": "-dusk"}), round=3)
    text = roster_csv(campaign, suits)
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+@"))]
    found = again(text)
    assert any(piece.wear for suit in suits for piece in suit.pieces)
    assert found.suits == campaign.suits
    assert (found.rules, found.types, found.round) == (rules, campaign.types, 3)
    assert found.encounter_notes == campaign.encounter_notes


def test_a_roster_keeps_overrides_weapons_house_rules_and_the_log():
    campaign = loads(
        """
        house_rules.palladium.ties_get_through = true
        [[suits]]
        name = "Knight"
        weapon = "Mace"
        sns.shield = 2
        weapon_wear.forum.lost = 4
        pieces = [{ type = "Plate", on = ["head", "arms"], weight = 50.5, gurps.dr = 7, ill_fitting = true }]
        [[suits.log]]
        number = 1
        rules = "palladium"
        hit = "roll=12 damage=9"
        line = "9 off the SDC"
        house_rules.ties_get_through = true
        start = { weapon = "Club", pieces = [{ type = "Padding", on = "all" }] }
        """,
        shipped,
    )
    found = again(roster_csv(campaign, campaign.suits))
    assert (found.suits, found.house_rules) == (campaign.suits, campaign.house_rules)
    assert loads(dumps(found)).suits == campaign.suits


def test_a_roster_shows_its_stats_and_holds_only_the_chosen_suits():
    rows = list(csv.DictReader(io.StringIO(roster_csv(example(), [dressed(("Plate", "torso"))]))))
    assert [(row["kind"], row["name"]) for row in rows[:-1]] == [
        ("suit", "Knight"),
        ("piece", "Plate"),
        ("armor", "Plate"),
    ]
    assert (rows[0]["rated AR"], rows[0]["rated SDC"]) == ("7", "64")


def test_an_edited_roster_is_checked_at_the_cell():
    text = roster_csv(Campaign(), [dressed(("Plate", "head"), ("Padding", "all"), ("Chain mail", "legs feet"))])
    assert flaws(read(text.replace("Knight,all", "Knave,all").replace("legs feet", "legs foot"))) == [
        'row 4, column C ("suit"): no sound row gives the suit "Knave"',
        'row 5, column D ("on"): unknown slot "foot"; choose from head, torso, left_arm, right_arm, left_leg, '
        "right_leg, hands, feet, all, arms, legs",
    ]
