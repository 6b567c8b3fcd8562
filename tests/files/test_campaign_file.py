"""What is saved comes back exactly."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import tomli

from tests.support import battered, knight, random_wearer, random_type, rate, reading
from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.fields import read_name, read_text
from workshop.base.frozen import Frozen
from workshop.files.campaign import reader
from workshop.files.campaign.reader import load, loads
from workshop.files.campaign.writer import Writer, dumps, save
from workshop.files.catalog import shipped
from workshop.model.campaign import Campaign
from workshop.model.items import ARMOR_BASICS, WEAPON_BASICS
from workshop.model.suit import WEARER, Suit
from workshop.play.crafting import crafted
from workshop.play.entry import enter
from workshop.play.hits import parse_hit
from workshop.play.log import record
from workshop.rules import SYSTEMS

FORMATS = Path(__file__).parent / "formats"
NAMES = ["Łucja <b>&", 'Sir "Q" \\ O\'Hara', "[suits]", "[[suits.log]]", "a.b = #1", "Иван 🛡", "12", "\x00\x7f", "ÿþ"]
NOTES = [
    '<meta charset="windows-1252"> é',
    '<?xml version="1.0" encoding="utf-16"?> Ł',
    "\n# coding: cp1252\né",
    "# -*- coding: utf-16-le -*-",
    '<meta charset="utf-16">',
    "Ã©",
    "".join(map(chr, range(0x100))),
    "\x00a" * 300,
    "\x1b$B ~{<:Ky2;S{#,~} +AGEAYg-",
    "a\r\nb\rc\n\u2028\u0085",
    "\ufeff\ufffe\uffff\U0010ffff",
    "'''\"\"\"\\",
    "日本語" * 500,
]


def random_campaign(random):
    types = [random_type(random, name) for name in random.sample(NAMES, 3)] + [shipped().types["Plate"]]
    houses = {
        rules: Frozen({random.choice([field.key for field in system.house_rules if field.kind == "switch"]): True})
        for rules, system in SYSTEMS.items()
    }
    campaign = Campaign(house_rules=Frozen(houses), encounter_notes=Frozen({NAMES[0]: random.choice(NOTES)}), round=4)
    for name in random.sample(NAMES, 2):
        suit = random_wearer(random, types, name).wielding(random.choice(list(shipped().weapons.values())))
        piece = random.choice(suit.pieces)
        suit = crafted(suit, [piece], piece.armor.with_figure("weight", Fraction(7, 3)).with_figure("sns.dr_max", 5))
        for rules in SYSTEMS:
            suit = battered(suit, rules, random, hits=2)
        suit = replace(suit, notes=random.choice(NOTES), encounter=NAMES[0], body_weight=Fraction(1001, 8))
        campaign = campaign.with_suits(suit)
    for rules in random.sample(list(SYSTEMS), 5):
        campaign = replace(campaign, rules=rules)
        for _ in range(2):
            campaign = record(campaign, campaign.positions, parse_hit("2d6", campaign.system), random)
    return campaign


def test_a_handwritten_file_gives_the_figures_of_the_rules_text():
    suit = load(FORMATS / "handwritten.armor.toml").suit()
    figures = reading(suit)
    assert [figures[key] for key in ("ar", "sdc", "weight", "dex")] == [15, (102,), 49.5, 1.5]
    assert reading(suit, "gurps")["dr"] == 7


@pytest.mark.parametrize("seed", range(12))
def test_a_campaign_comes_back_and_is_saved_as_the_same_bytes(seed, tmp_path):
    campaign, path = random_campaign(Random(seed)), tmp_path / "a.armor.toml"
    save(campaign, path)
    again = load(path)
    assert again == replace(campaign, types=campaign.saved_types(), borrowed=frozenset())
    assert dumps(again).encode() == path.read_bytes()


def test_a_writer_that_remembers_writes_what_a_new_one_does():
    random, writer = Random(1), Writer()
    campaign = random_campaign(random)
    for _ in range(10):
        campaign = record(campaign, [random.choice(campaign.suits).name], parse_hit("2d6", campaign.system), random)
        assert writer.dumps(campaign).decode() == dumps(campaign)


def test_format_1_opens_whole():
    text = (FORMATS / "1.armor.toml").read_text("utf-8")
    campaign = loads(text)
    assert tomli.loads(dumps(campaign)) | {"format": 1} == tomli.loads(text)
    suit = campaign.suit("Łucja <b>&")
    assert (campaign.rules, campaign.round, suit.body_weight, suit.weapon.name) == ("gurps", 3, 142.5, "Wyrm fang")
    assert suit.piece_at("torso").wear["palladium"]["lost"] == Fraction(10, 3)
    assert [rate(suit, rules).health() < 1 for rules in ("palladium", "fading_suns", "forum")] == [True] * 3
    assert enter(campaign, "#2 remove", [], {}, Random()).campaign.suit("Bandit").harm == 0


def test_the_example_of_the_present_format_uses_every_key():
    raw = tomli.loads((FORMATS / f"{reader.FORMAT}.armor.toml").read_text("utf-8"))
    armor, weapon, suit = next(iter(raw["types"].values())), raw["weapons"]["Wyrm fang"], raw["suits"][0]
    assert set(raw) == set(reader._TOP_KEYS)
    assert set(armor) == {*ARMOR_BASICS.fields, *SYSTEMS, "sources"}
    assert set(weapon) == {*WEAPON_BASICS.fields, *SYSTEMS}
    assert {*suit, *raw["suits"][1]} >= set(reader._SUIT_KEYS)
    assert set(suit["pieces"][0]) == {*reader._PIECE_KEYS, *SYSTEMS}
    assert set(raw["suits"][1]["log"][0]) == reader._ENTRY_KEYS
    for rules, system in SYSTEMS.items():
        wear = {key for piece in suit["pieces"] for key in piece.get("wear", {}).get(rules, ())}
        used = (armor[rules], weapon[rules], raw["house_rules"][rules], wear, suit.get(rules, ()))
        forms = (system.figures, system.weapon, system.house_rules, system.wear, system.wearer)
        assert [set(keys) for keys in used] == [set(form.fields) for form in forms]
        assert set(suit["wear"].get(rules, ())) == set(system.wearer_wear.fields)


@pytest.mark.parametrize("notes", NOTES, ids=range(len(NOTES)))
@pytest.mark.parametrize("first_line", ["", "# coding: cp1252\n"])
def test_what_we_wrote_is_never_taken_for_another_encoding(notes, first_line, tmp_path):
    path = tmp_path / "a.armor.toml"
    path.write_bytes((first_line + dumps(Campaign().with_suits(Suit("A", notes=notes)))).encode())
    assert load(path).suit().notes == notes


def test_one_accent_at_the_end_of_a_long_file_is_read(tmp_path):
    suits = [Suit(f"S{number}", notes="x" * limits.NOTES) for number in range(4)]
    save(Campaign().with_suits(*suits, Suit("Zoë")), tmp_path / "a")
    assert load(tmp_path / "a").suits[-1].name == "Zoë"


def test_half_a_character_cannot_stop_a_save():
    suit = Suit(read_name("A\ud83d"), notes=read_text("\udc80 \ud83d\udee1", 10))
    assert loads(dumps(Campaign().with_suits(suit))).suit() == Suit("A\ufffd", notes="\ufffd 🛡")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_from_notepad_opens(encoding, newline, tmp_path):
    text = (FORMATS / "handwritten.armor.toml").read_text().replace('"Knight"', '"Jörg’s"\nnotes = """a\n5 €"""')
    mark = "\ufeff" if "16" in encoding else ""
    (tmp_path / "a").write_bytes((mark + text.rstrip().replace("\n", newline)).encode(encoding))
    assert load(tmp_path / "a") == loads(text)
    assert (loads(text).suit().name, loads(text).suit().notes) == ("Jörg’s", "a\n5 €")


def test_both_spellings_of_an_accent_are_one_name():
    campaign = loads('weapons."\xc9p\xe9e" = {}\nsuits = [{ name = "Zoe\u0308", weapon = "E\u0301pe\u0301e" }]')
    assert campaign.suit("Zo\xeb").weapon.name == "\xc9p\xe9e"


def test_wear_from_hundreds_of_partial_repairs_can_be_read():
    lost = Fraction(7 * 10**400 + 1, 3 * 10**400)
    suit = knight()
    campaign = Campaign().with_suits(suit.with_pieces([suit.pieces[0].with_wear("palladium", {"lost": lost})]))
    assert loads(dumps(campaign)).suit().pieces[0].wear["palladium"]["lost"] == Fraction(7, 3)


def test_play_never_passes_what_a_file_may_hold():
    most = WEARER["harm"].high
    campaign = Campaign(round=10**9).with_suits(knight(harm=most, stun=most))
    for text in ("20 9", "5 9 impact"):
        campaign = enter(campaign, text, ["Knight"], {}, Random()).campaign
    assert loads(dumps(campaign)).suits == campaign.suits
    with pytest.raises(UserError, match="round must be from 1 to"):
        enter(campaign, "next", ["Knight"], {}, Random())
    with pytest.raises(UserError, match="the log is full"):
        enter(loads(dumps(campaign).replace("number = 2", f"number = {10**9}")), "5 9", ["Knight"], {}, Random())


def test_types_from_the_catalog_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "TYPES", 1)
    with pytest.raises(UserError, match="at most 1 types"):
        Campaign().with_suits(knight())
