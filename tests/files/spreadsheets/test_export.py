import csv
import io
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.files.spreadsheets.support import flaws, read
from tests.support import BLOB, battered, dressed, five, made, random_wearer
from workshop.base.errors import UserError
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import example, shipped
from workshop.files.spreadsheets.dialect import Dialect, local_dialect
from workshop.files.spreadsheets.export import catalog_csv, roster_csv
from workshop.files.spreadsheets.notes import notes_on
from workshop.model.campaign import Campaign
from workshop.model.group import Group
from workshop.play.hits import parse_hit
from workshop.play.log import record
from workshop.rules import SYSTEMS

AWKWARD = ["=1+1", "+5 plate", "-x", "@home", "'=quoted", "'tis", 'a "b", c; d', "Total", "none", "1,150", "Кольчуга 🛡"]
AWKWARD += ["Bell\x07", "Nul\x00 \x1b[1m", "zero\u200bwidth", "Big shield"]
DIALECTS = [Dialect(), Dialect(";", ","), Dialect(";", ".")]


def again(text, rules=None):
    reading = read(text, rules)
    assert flaws(reading) == []
    assert not [note for note in notes_on(reading) if "can rate" not in note]
    return reading.campaign()


@pytest.mark.parametrize(("rules", "dialect"), list(zip(SYSTEMS, DIALECTS * 2, strict=False)))
def test_the_catalog_imports_again_unchanged(rules, dialect):
    found = again(catalog_csv([*shipped().types.values(), *shipped().weapons.values()], dialect), rules).catalog
    assert (found.types, found.weapons) == (shipped().types, shipped().weapons)


def test_text_stays_text():
    items = [
        made(name, weight="1.125", forum={"defense": 1, "resilience": 2, "materials": name[:3].strip()})
        for name in AWKWARD
    ]
    text = catalog_csv(items)
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@"))]
    assert list(again(text).catalog.types.values()) == items


@pytest.mark.parametrize("dialect", DIALECTS)
def test_exact_and_negative_figures_come_back(dialect):
    item = made(weight="22/7", fading_suns={"dice": 5, "durability_steps": -1, "cost": "1.125"})
    assert again(catalog_csv([item], dialect)).catalog.types == {item.name: item}


def test_where_commas_mark_decimals_excel_gets_semicolons_and_decimal_commas():
    text = catalog_csv([made("Ring; mail", weight="27.5")], local_dialect(","))
    row = next(csv.DictReader(io.StringIO(text), delimiter=";"))
    assert (row["name"], row["weight"]) == ("Ring; mail", "27,5")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_roster_gives_back_wearers_with_their_types_and_wear(rules):
    random = Random(rules)
    types = [
        replace(piece.type, name=name)
        for piece, name in zip(random_wearer(random).suit.pieces, AWKWARD[::-1], strict=False)
    ]
    wearers = [battered(random_wearer(random, types, name), rules, random) for name in AWKWARD]
    gate = Group("@gate", "-dusk", round=3)
    wearers[0] = replace(wearers[0], notes='  =cmd\r\nsecond, "line" ', group=gate.id, harm=3)
    wearers.append(random_wearer(random, types, "Blob", BLOB))
    campaign = Campaign(rules).with_groups(gate).with_wearers(*wearers)
    text = roster_csv(campaign, wearers)
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+@"))]
    found = again(text)
    assert any(piece.wear for wearer in wearers for piece in wearer.suit.pieces)
    assert (found.rules, found.wearers, found.groups) == (rules, campaign.wearers, campaign.groups)
    assert found.catalog == campaign.catalog


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_roster_keeps_gear_packs_own_figures_house_rules_and_the_log(dialect):
    campaign = loads(
        """
        format = 2
        house_rules.palladium.ties_get_through = true
        [[suits]]
        name = "Knight"
        weapon = { type = "Mace", name = "Thumper", wear.forum.lost = 4 }
        shield = "Buckler"
        wards = ["Force armor", "Minor ward"]
        palladium = { attack = "2d6 +3", parry = 0 }
        pieces = [{ type = "Plate", on = ["head", "arms"], weight = 50.5, gurps.dr = 7, ill_fitting = true }]
        pack = [{ type = "Dagger" }, { type = "Great helm", name = "Spare", made_for = { size = 1.125 } }]
        """,
        shipped,
    )
    others = example()
    renamed = (replace(wearer, name=f"{wearer.name}!") for wearer in others.wearers)
    campaign = campaign.with_groups(*others.groups[1:]).with_wearers(*renamed)
    hit = parse_hit("19 200", SYSTEMS["palladium"])
    campaign = record(campaign, [campaign.wearers[0].id], hit, Random(1))
    found = again(roster_csv(campaign, campaign.wearers, dialect))
    saved = loads(dumps(campaign))
    assert (found.wearers, found.house_rules, found.log) == (saved.wearers, saved.house_rules, saved.log)
    assert found.log


def test_a_roster_of_the_first_release_still_imports():
    found = again(Path(__file__).with_name("first_release_roster.csv").read_text("utf-8"))
    knight = found.wearer_named("Knight")
    assert {piece.role for piece in knight.suit.pieces} == {"armor", "shield", "weapon"}
    assert knight.suit.equipped("weapon").wear_under("forum") == {"lost": 4}
    assert [event.line for event in found.log] == ["9 off the SDC"]


def test_a_roster_shows_its_stats_and_holds_only_the_chosen_wearers():
    rows = list(csv.DictReader(io.StringIO(roster_csv(five(), [dressed(("Plate", "torso"))]))))
    kinds = [(row["kind"], row["name"]) for row in rows[:-1]]
    assert kinds == [("suit", "Knight"), ("piece", "Plate"), ("armor", "Plate")]
    assert (rows[0]["rated AR"], rows[0]["rated SDC"]) == ("7", "64")


def test_an_edited_roster_is_checked():
    text = roster_csv(Campaign("palladium"), [dressed(("Padding", "all"), ("Chain mail", "legs feet"), hit_points=33)])
    assert flaws(read(text.replace("Knight,all", "Knave,all"))) == [
        'row 3, column C ("suit"): no sound row gives the suit "Knave"'
    ]
    assert "hit_points must be a number" in flaws(read(text.replace(",33,", ",many,")))[0]
    with pytest.raises(UserError, match='suit "Knight": piece 2: unknown slot "foot"'):
        read(text.replace("legs feet", "legs foot")).campaign()
