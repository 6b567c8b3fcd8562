import re
from pathlib import Path
from random import Random

import pytest

from tests.support import rate
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import shipped
from workshop.files.importing import read_text
from workshop.files.stat_blocks.summary import summary
from workshop.files.stat_blocks.wearers import read_page, with_page
from workshop.model.campaign import Campaign
from workshop.play.hits import parse_attack

TWO, PAGE = (Path(__file__).with_name(name).read_text("utf-8") for name in ("two.txt", "page.txt"))
EXPECTED = {
    "Captain Orla Venn": "Double mail, AR 15, SDC 55; Large iron shield, SDC 130, Parry bonus 2; "
    "Broadsword 2d4+6 at +3 to strike, 5 attacks a round, parry +3; Dagger",
    "Bandit": "Soft leather, AR 10, SDC 20; Short sword 2d4 at +1 to strike, 3 attacks a round",
    "Archer": "Padding, AR 8, SDC 15; Long bow 2d6 impale",
    "Old Hob": "Armor, AR 14, SDC 100",
    "Bog drake": "Natural armor, AR 12; Bite 3d6 impale, 3 attacks a round",
    "Mire hound": "Bite 1d6+2 impale",
    "Brother Ash": "Chain mail, AR 14, SDC 44; Mace 2d6 impact",
    "Gate guard (40 points)": "Chain mail, PD 3, DR 4, whole body; Medium shield, PD 3; "
    "Broadsword 1d+3, skill 13, defense 6; Large knife",
    "Cutpurse": "Leather Jacket, DR 1, torso, arms; Boots, DR 2, feet; Sap 1d impact, defense 9",
    "Grey wolf": "Natural armor, DR 1, PD 1; 1d-2, defense 7",
    "Pikeman": "Armor, DR 4, PD 3, whole body; Short spear 1d+1 impale, skill 12",
    "Cave bear": "Thick fur, DR 2; Claws 2d impact",
}


def blocks(text, seed=1):
    found = read_page(text, shipped(), seed).blocks
    assert [block.error for block in found if block.error] == []
    return found


def figures(text):
    """The one block's Palladium figures: hit points, body SDC, the suit's AR and SDC, natural AR and shield SDC."""
    (block,) = blocks(text)
    rated = rate(block.wearer)
    stats, own = rated.stats(rated.state), block.wearer.blocks.get("palladium", {})
    worn = (stats["ar"], sum(stats["sdc"]), stats["natural_ar"], stats["shield_sdc"])
    return block.wearer.hit_points, own.get("body_sdc", 0), *worn


def test_two_blocks_as_a_book_prints_them():
    warden, troll = (block.wearer for block in blocks(TWO))
    assert (warden.name, troll.name) == ("Toll warden", "Fen troll")
    assert [figures(own.notes) for own in (warden, troll)] == [(24, 30, 13, 38, 0, 30), (52, 60, 0, 0, 10, 0)]
    assert warden.blocks["palladium"] == {"attack": "2d6 +2", "attacks": 3, "parry": 3, "body_sdc": 30}
    assert troll.blocks["palladium"] == {"attack": "3d6+4 +4", "attacks": 4, "parry": 2, "body_sdc": 60}
    assert f"{warden.notes}\n\n{troll.notes}\n" == TWO


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("HP 9. Wears chain mail with an A.R. of 14 and an S.D.C. of 100.", (9, 0, 14, 100, 0, 0)),
        ("HP: 9\nHis armor has an A.R. of 14 and an S.D.C. of 100. S.D.C.: 12", (9, 12, 14, 100, 0, 0)),
        ("Hit Points: 9\nArmor: chain mail (A.R. 15), S.D.C.: 30", (9, 30, 15, 44, 0, 0)),
        ("Armor: studded leather\nS.D.C.: 30\nHit Points: 9", (9, 30, 13, 38, 0, 0)),
        ("Armor: studded leather, A.R. 13\nS.D.C.: 30\nHit Points: 9", (9, 30, 13, 38, 0, 0)),
        ("Armor: studded leather A.R. 13. S.D.C.: 30. Hit Points: 9", (9, 30, 13, 38, 0, 0)),
        ("Soft leather AR 10, SDC 30, HP 9", (9, 30, 10, 20, 0, 0)),
        ("S.D.C.: 12; Hit Points: 9\nArmor: Chain mail\nA.R.: 14\nS.D.C.: 50", (9, 12, 14, 50, 0, 0)),
        ("HP 9, body SDC 12, armor SDC 50, AR 14", (9, 12, 14, 50, 0, 0)),
        ("Hit Points: 9\nArmor: Plate & chain: A.R. 15; S.D.C. 90", (9, 0, 15, 90, 0, 0)),
        ("9 HP 12 SDC. Cloak of mist (50 S.D.C., A.R. 14)", (9, 12, 14, 50, 0, 0)),
        ("Spd 7 HP 9 SDC 12 AR/SDC: 14/50", (9, 12, 14, 50, 0, 0)),
        ("Natural A.R. of 10 and 60 S.D.C. Hit Points: 9", (9, 60, 0, 0, 10, 0)),
        ("A.R.: 12 (natural), S.D.C.: 60, Hit Points: 9", (9, 60, 0, 0, 12, 0)),
        ("Armor Rating: 12\nS.D.C.: 60\nHit Points: 9", (9, 60, 0, 0, 12, 0)),
        ("Hit Points: 9\nWeapons: staff (50 S.D.C., 2D4 damage), sword does 2D6 S.D.C.", (9, 0, 0, 0, 0, 0)),
        ("Hit Points: 9\nEquipment: potion that heals 20 hit points, 50 ft of chain, buckler", (9, 0, 0, 0, 0, 20)),
        ("**Hit Points:** 1,200 | **S.D.C.:** 12\n- **Shield:** 45 SDC", (1200, 12, 0, 0, 0, 45)),
        ("Hit Points: 9\nShield: Large wood and metal plated, 100 S.D.C.", (9, 0, 0, 0, 0, 100)),
        ("HP 9. Most wear hard leather (A.R. 11, S.D.C. 30) or studded leather.", (9, 0, 11, 30, 0, 0)),
        ("3rd level thief\nP.P.E. 40, P.E. 12\nHit Points: P.E. + 1D1 per level", (15, 0, 0, 0, 0, 0)),
        ("HP 9\nArmor: plate (A.R. 17) in battle; soft leather (A.R. 10) when traveling", (9, 0, 17, 160, 0, 0)),
        ("HP 9\nArmor: plate (A.R. 17) over soft leather (A.R. 10)", (9, 0, 17, 180, 0, 0)),
        (
            "HP 9. They carry large wooden shields (55 S.D.C.) and wear breastplates (A.R. 15, 60 S.D.C.)",
            (9, 0, 6, 60, 0, 55),
        ),
        ("HP 9. They wear chain (A.R. 15) on the torso, S.D.C.: 30", (9, 30, 6, 44, 0, 0)),
        ("HP/SDC: 9/30\nArmor: chain (AR 14/SDC 50)", (9, 30, 14, 50, 0, 0)),
        ("Hit Points: 9\nS.D.C.: 30 + 44 (armor)\nArmor: chain mail", (9, 30, 13, 44, 0, 0)),
        ("Hit Points: 4/9 S.D.C.: 30\nArmor: chain mail, A.R. 14, S.D.C. 31/50", (9, 30, 14, 50, 0, 0)),
        ("Hit Points: 1D1+P.E. attribute number\nP.E.: 14", (15, 0, 0, 0, 0, 0)),
        ("[b]H.P.[/b] = 9\u00a0[b]S.D.C.[/b] – 12", (9, 12, 0, 0, 0, 0)),
    ],
)
def test_each_sdc_goes_to_its_owner(text, expected):
    assert figures(f"Somebody\n{text}") == expected


def test_a_page_in_many_styles():
    found = blocks(PAGE)
    assert {block.wearer.name: "; ".join(text for _, text in summary(block)[1:]) for block in found} == EXPECTED
    assert [block.system.id for block in found] == ["palladium"] * 7 + ["gurps"] * 5
    assert [block.wearer.hit_points for block in found[6:]] == [22, 11, 11, 14, 10, 22]


@pytest.mark.parametrize(
    "change", [lambda text: text.replace("\n", "\r\n"), str.upper, lambda text: text.replace("\n\n", "\n")]
)
def test_line_ends_capitals_and_blank_lines_change_nothing(change):
    assert [figures(block.wearer.notes) for block in blocks(change(TWO))] == [
        (24, 30, 13, 38, 0, 30),
        (52, 60, 0, 0, 10, 0),
    ]


@pytest.mark.parametrize("armor", ["PD 3, DR 4", "Chain mail (PD 3, DR 4)", "Equipment: plate.\nPD/DR: 3/4"])
def test_stated_gurps_figures_hold_on_every_slot(armor):
    rated = rate(blocks(f"Guard\nST 11, DX 11, IQ 10, HT 12\n{armor}")[0].wearer, "gurps")
    stats = [rated.slot(rated.state, slot) for slot in ("head", "torso", "left_leg")]
    assert [(own["pd"], own["dr"]) for own in stats] == [(3, 4)] * 3


def test_gurps_armor_covers_the_places_that_are_stated():
    (block,) = blocks(
        "Sergeant\nDX 12, HT 12\nArmor: Plate, PD 4, DR 6 on torso; chain DR 4 on arms and legs; helm (DR 5)"
    )
    rated = rate(block.wearer, "gurps")
    assert [rated.slot(rated.state, slot)["dr"] for slot in ("head", "torso", "left_leg", "feet")] == [5, 6, 4, 0]


def test_a_creature_without_hit_points_is_not_taken_for_part_of_the_one_before():
    found = blocks("Knight\nHP 45\n\nStone golem. A.R. 14 (natural), S.D.C. 200.\n\nSoft leather (AR 10)")
    assert [(block.wearer.name, len(block.wearer.suit.pieces)) for block in found] == [
        ("Knight", 0),
        ("Stone golem", 9),
    ]


def test_a_large_body_s_armor_has_the_stated_sdc():
    assert figures("Warhorse\nHit Points: 30\nArmor: chain mail (A.R. 14, 125 S.D.C.)") == (30, 0, 14, 125, 0, 0)


def test_dice_for_hit_points_are_rolled():
    rolls = [blocks("Ogre\nHit Points: 1D4x10+5", seed)[0].wearer.hit_points for seed in (*range(40), 0)]
    assert (set(rolls), rolls[0]) == ({15, 25, 35, 45}, rolls[-1])


def test_stat_blocks_are_told_from_tables():
    assert [bool(read_text(text).workbook) for text in (TWO, PAGE, "Name,AR,SDC,Notes\nMail,13,44,AR 10 if wet")] == [
        False,
        False,
        True,
    ]


def test_any_text_gives_wearers_that_save_and_fight_or_a_message():
    random, parts = Random(1), re.findall(r"\w+|\W", TWO + PAGE)
    parts += ["0", "99999999999", "1000d1000", "d", "((", "))", "\r", "\0", "٣", "İ", "ſ", "🛡", "-3", "x0"] * 4
    read = 0
    for _ in range(300):
        start = random.randrange(len(parts))
        words = parts[start : start + random.randint(5, 200)]
        for _ in range(random.randint(0, 12)):
            words[(at := random.randrange(len(words) + 1)) : at + random.randint(0, 2)] = [random.choice(parts)]
        page = read_page(text := "".join(words), shipped(), 1)
        for block in page.sound:
            assert block.wearer.notes in text
            assert all(block.span[0] <= start <= end <= block.span[1] for start, end in block.understood)
            assert summary(block)
            rated = rate(block.wearer, block.system.id)
            assert rated.stats(rated.state)
            if attack := block.wearer.blocks.get(block.system.id, {}).get("attack"):
                parse_attack(attack, block.system)
        campaign = with_page(Campaign("palladium"), page, "Foes")
        assert loads(dumps(campaign)).wearers == campaign.wearers
        read += len(page.sound)
    assert read > 200


def test_further_weapons_go_to_the_pack_and_a_sword_comes_before_teeth():
    text = "Orc\nHP 9\nDamage: Bite 1D6, or by weapon.\nWeapons: war flail (2D6+1), dagger, sling (1D6), mace (1D4x10)"
    page = read_page(text, shipped(), 1)
    (orc,) = loads(dumps(with_page(Campaign("palladium"), page))).wearers
    assert (orc.blocks["palladium"]["attack"], orc.suit.pieces[0].name) == ("2d6+1 impact", "War flail")
    assert {piece.name: piece.item.missile for piece in orc.pack} == {"Sling": True, "Mace": False, "Dagger": False}


def test_places_in_brackets_hold_for_that_creature_alone():
    found = blocks("Pikeman\nDX 12\nDR 4/2* (torso), DR 2 (arms, legs), DR 5 (skull)\n\nGuard\nDX 11\nDR 4")
    suits = [rate(block.wearer, "gurps") for block in found]
    figures = [[suit.slot(suit.state, slot)["impale_dr"] for slot in ("head", "torso", "left_leg")] for suit in suits]
    assert figures == [[5, 4, 2], [4, 4, 4]]


def test_a_beast_s_pd_and_dr_are_its_hide():
    rated = rate(blocks("Wolf\nST 9, DX 14, HT 12. PD/DR: 1/2")[0].wearer, "gurps")
    torso = rated.slot(rated.state, "torso")
    assert (torso["pd"], torso["dr"], rated.stats(rated.state)["weight"]) == (1, 2, 0)


def test_a_shield_s_line_gives_its_own_parry_bonus():
    (block,) = blocks("Lord\nHP 9\nShield: Iron, 50 S.D.C., +1 to parry\nBonuses: +6 to parry")
    assert block.wearer.blocks["palladium"]["parry"] == 6
    assert block.wearer.suit.pieces[0].item.blocks["palladium"]["parry"] == 1


@pytest.mark.parametrize(
    "armor",
    [
        "Head: PD 4 DR 7; Body: PD 4 DR 6; Arms and legs: PD 3 DR 4",
        "Head DR 7, torso DR 6, arms/legs DR 4",
        "Skull: PD 4, DR 7\nTorso: PD 4, DR 6\nLimbs: PD 3, DR 4",
        "Armor: plate\nHead: DR 7; Body: DR 6; Limbs: DR 4",
        "DR: 6 (torso), 4 (limbs), 7 (head)",
        "Armor: plate (PD 4, DR 6) on his torso, mail (DR 4) covering the arms and legs; helm (DR 7)",
        "Plate on torso (DR 6), mail on arms and legs (DR 4), helm on the head, DR 7",
        "Torso: plate (DR 6). Limbs: leather (DR 4). Head: mail, DR 7",
        "Scale armor, torso only, DR 6. Leather (DR 4) on limbs. They wear pot helms (DR 7).",
    ],
)
def test_gurps_armor_that_is_listed_by_place(armor):
    rated = rate(blocks(f"Knight\nST 13 DX 12 IQ 10 HT 12\n{armor}")[0].wearer, "gurps")
    slots = ("head", "torso", "left_arm", "left_leg", "feet")
    assert [rated.slot(rated.state, slot)["dr"] for slot in slots] == [7, 6, 4, 4, 0]


def test_weapons_in_the_plural_are_the_catalog_s():
    assert blocks("Guards\nHP 9. Armed with long spears and maces.")[0].weapon == "Long spear"


@pytest.mark.parametrize("places", ["all but the head", "except head"])
def test_places_that_are_excepted_are_listed_for_checking(places):
    assert "Mail is taken to cover the whole body." in blocks(f"Guard\nDX 12. Mail (DR 4, {places})")[0].doubts


def test_what_may_be_read_two_ways_is_listed_for_checking():
    (block,) = blocks("Sgt. Bram: HP 4/9, two daggers (1D6+2), +2 to damage")
    assert (block.wearer.name, block.weapon) == ("Sgt. Bram", "Dagger")
    assert block.doubts == [
        "4/9 is taken as 9, with none lost.",
        "The +2 to damage is added to 1d6+2, which may include it already.",
    ]


@pytest.mark.parametrize(
    ("text", "attacks"), [("2+1", 3), ("two +1 from boxing", 3), ("3 + 1 + 1.", 5), ("2 +1 to strike", 2)]
)
def test_attacks_that_are_written_as_a_sum_are_added_up(text, attacks):
    assert blocks(f"Brawler\nHP 20\nAttacks: {text}")[0].wearer.blocks["palladium"]["attacks"] == attacks


def test_a_weapon_keeps_all_of_its_dice():
    (block,) = blocks("Knight\nHP 20\nWeapons: flaming sword (1D8+1D6+2)")
    assert str(block.wearer.suit.equipped("weapon").item.blocks["palladium"]["damage"]) == "1d8+1d6+2"
