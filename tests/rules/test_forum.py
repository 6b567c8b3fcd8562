from dataclasses import replace

import pytest

from tests.support import dressed, hit, made, rate, reading
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.campaign.items import read_item
from workshop.files.catalog import shipped
from workshop.model.items import Weapon
from workshop.rules import SYSTEMS
from workshop.rules.forum.crafting import MATERIALS

BREASTPLATE = dressed(("Plate", "torso"))


def struck(suit, text, **house):
    result = hit(suit, text, "forum", **house)
    return result.harm, rate(result.suit, "forum").state


@pytest.mark.parametrize(
    ("text", "house", "expected"),
    [
        ("short sword torso", {}, (0, (31,))),
        ("damage=8 boost=8 at=torso", {}, (12, (0,))),
        ("10 torso", {}, (0, (35,))),
        ("8 head", {}, (24, (35,))),
        ("8 head", {"plain_damage": True}, (8, (35,))),
        ("2 torso", {"proportional_wear": True}, (0, (34,))),
        ("8 torso", {"proportional_wear": True}, (0, (31,))),
        ("20 cut torso", {"damage_types": True}, (0, (32,))),
        ("9 impact torso", {"damage_types": True}, (12, (0,))),
        ("9 impact torso", {"damage_types": True, "plate_impact": 1}, (0, (30,))),
        ("9 magic torso", {}, (9 + 14, (0,))),
        ("9 magic extra=4 torso", {}, (13 + 22, (0,))),
    ],
)
def test_hits_on_the_iron_breastplate(text, house, expected):
    assert struck(BREASTPLATE, text, **house) == expected


def test_the_excess_meets_the_next_piece():
    assert struck(dressed(("Plate", "torso"), ("Padding", "torso")), "12 torso") == (0, (0, 8))


def test_a_spell_passes_a_piece_with_no_magic_defense():
    suit = dressed((made(forum={"defense": 20, "resilience": 30}), "torso"), ("Cloth", "torso"))
    assert struck(suit, "5 magic torso") == (0, (30, 3))


def test_shield_natural_armor_and_parrying_weapon():
    guards = Frozen(shield_defense=18, shield_resilience=50, natural_defense=17, natural_resilience=9)
    suit = replace(BREASTPLATE, blocks=Frozen(forum=guards)).wielding(shipped().weapons["Long sword"])
    assert struck(suit, "8 torso block") == (0, (35, *[9] * 6, 48, 35))
    assert struck(suit, "8 torso parry") == (0, (35, *[9] * 6, 50, 29))
    assert struck(suit, "8 head") == (0, (35, 8, *[9] * 5, 50, 35))
    with pytest.raises(UserError, match="no shield"):
        struck(BREASTPLATE, "8 torso block")


def test_materials_average_and_upgrades_add():
    figures = {"defense": 9, "materials": "Iron 3, leather 1", "refined_resilience": 5, "tailored_magic_defense": 2}
    values = reading(dressed((made(forum=figures), "torso")), "forum")
    assert (len(MATERIALS), values["resilience"], values["magic_defense"]) == (12, 36, 2)


def test_a_figure_outside_its_band_gets_a_note():
    suit = dressed((made(forum={"defense": 9, "materials": "Iron", "resilience": 50, "weight": 50}), "torso"))
    assert "outside the 30–39 of Iron" in rate(suit, "forum").problems()[0].text
    assert reading(suit, "forum")["weight"] == 50


def test_monster_parts_and_upgrades_reach_the_attack():
    figures = {"damage": 8, "part_damage": 2, "part_type": "magic", "refined_rating": 3}
    attack, types = SYSTEMS["forum"].attack_with(read_item(Weapon, "Fang", {"forum": figures}))
    assert (attack, types) == ({"damage": 10, "boost": 3, "type": "cut"}, ("cut", "magic"))


def test_harm_and_wear_against_weapon_rating():
    rated = rate(BREASTPLATE, "forum")
    rows = rated.sweep(rated.state, "rating")
    assert [(rows[rating]["harm"], rows[rating]["wear"]) for rating in (16, 24)] == [(0, 4), (16, 35)]
