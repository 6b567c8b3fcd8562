import re
from dataclasses import replace
from random import Random

import pytest
from markdown_it import MarkdownIt

from tests.support import battered, dressed, knight, made, worn_to
from workshop.base import units
from workshop.base.frozen import Frozen
from workshop.files.campaign.items import read_item
from workshop.files.catalog import example
from workshop.files.exports.bbcode import bbcode
from workshop.files.exports.markdown import markdown
from workshop.files.exports.sheet import Sheet
from workshop.model.campaign import Campaign
from workshop.model.items import Weapon
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS

AWKWARD = [
    "Łucja <b>&amp;",
    "*a* _b_ `c` ~~d~~ ||e||",
    "[link](http://example.org) ![x](y)",
    "# one #",
    "1. two",
    "- three",
    "=====",
    "back\\slash\\",
]


def sheet_of(suit, rules="palladium", **options):
    return Sheet.of(Campaign(rules), suit, **options)


def test_a_sheet_gives_the_figures_of_the_rules():
    sheet = sheet_of(worn_to(knight(harm=25, stun=4), 51))
    assert [*map(str, sheet.headline)] == ["AR 13", "SDC 51", "Weight 24.75 lb", "DR 3.94"]
    assert [(gauge.track.label, gauge.reading) for gauge in sheet.gauges] == [
        ("Armor", "51 of 102"),
        ("Hit points", "−5 of 20"),
        ("Stun", "4"),
    ]
    assert [(gear.name, gear.use, gear.weight) for gear in sheet.armor] == [
        ("Plate", "head, torso", "29.5 lb"),
        ("Chain mail", "arms, legs", "20 lb"),
    ]


def test_thresholds_ahead_are_named():
    assert "93 of 102 (at 51: AR 13 from here; at 34: AR 11 from here)" in markdown([sheet_of(worn_to(knight(), 93))])


@pytest.mark.parametrize("rules", SYSTEMS)
@pytest.mark.parametrize("write", [markdown, bbcode])
def test_every_figure_is_in_the_text(rules, write):
    suit = battered(example().suit("Knight"), rules, Random(3))
    rated = Campaign(rules).rate(suit)
    text = re.sub(r"\*\*|\[/?b]|[\\:]", "", write([Sheet(rated)]))
    for key, value in rated.stats(rated.state).items():
        assert f"{rated.system.stat[key].label} {rated.system.stat[key].show(value)}" in text
    head = rated.slot(rated.state, "head")
    assert "Head " + ", ".join(f"{stat.label} {stat.show(head[stat.key])}" for stat in rated.system.slot_stats) in text
    for track, left in zip(rated.tracks(), rated.state, strict=True):
        assert f"{track.label} {left}" in text
    assert all(note.replace(":", "") in text for note in [*rated.notes(rated.state), rated.caption])


@pytest.mark.parametrize("write", [markdown, bbcode])
def test_a_players_copy_has_nothing_of_the_gms(write):
    suit = knight(notes="Is a traitor", encounter="Ambush")
    assert "Is a traitor" in write([sheet_of(suit)])
    assert not re.search("traitor|Ambush", write([sheet_of(suit, for_player=True)]))


@pytest.mark.parametrize("write", [markdown, bbcode])
def test_problems_house_rules_and_bonuses_are_told(write):
    suit = dressed((made("Odd hat"), "head"), ("Plate", "torso"), blocks=Frozen(forum=Frozen(natural_defense=3)))
    campaign = Campaign("forum", house_rules=Frozen(forum=Frozen(plain_damage=True)))
    text = write([Sheet.of(campaign, suit)])
    assert "Odd hat (head) has no Forum figures and is left out" in text
    assert "House rules: Bare skin takes plain damage" in text
    assert "Natural armor: Defense 3" in text


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_bare_wearer_has_a_sheet(rules):
    assert "(bare)" in markdown([sheet_of(Suit("Nobody"), rules)])


def test_weights_follow_the_chosen_unit():
    units.show_weights_in("kg")
    text = markdown([sheet_of(knight())])
    assert "22.45 kg" in text
    assert " lb" not in text


@pytest.mark.parametrize("typed", AWKWARD)
def test_markdown_shows_a_users_text_as_typed(typed):
    def parsed(text):
        armor = made(text, palladium={"ar": 9, "sdc": 9})
        suit = dressed((armor, "all"), name=text, encounter=text, notes=f"{text}\n{text}", no_metal=True)
        tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(markdown([sheet_of(suit)]))
        return [(own.type, own.content) for token in tokens for own in token.children or [token]]

    assert parsed(typed) == [(kind, content.replace("PLAIN", typed)) for kind, content in parsed("PLAIN")]


def test_bbcode_takes_no_tag_from_a_user():
    typed = "[/b][url=x]y[/url]"
    suit = dressed((made(typed, forum={"defense": 1, "resilience": 1, "materials": typed}), "all"), name=typed)
    text = bbcode([sheet_of(replace(suit, notes=f"[/quote]{typed}", encounter=typed), "forum")])
    assert set(re.findall(r"\[/?(.*?)]", text)) == {"b", "u", "i", "quote"}
    assert (text.count("[b]"), text.count("[/quote]")) == (text.count("[/b]"), 1)


def test_the_forums_own_examples_come_out_as_its_templates():
    breastplate = made("Iron Breastplate", forum={"defense": 20, "materials": "Iron", "weight": 50})
    sword = read_item(Weapon, "Iron Shortsword", {"weight": 13, "forum": {"damage": 8, "materials": "Iron"}})
    text = re.sub(r"\[/?b]", "", bbcode([sheet_of(dressed((breastplate, "torso")).wielding(sword), "forum")]))
    assert "Name: Iron Breastplate\nWeight: 50 lb\nMaterials: Iron\nDefense Rating: 20\n" in text
    assert "Name: Iron Shortsword\nWeight: 13 lb\nMaterials: Iron\nWeapon Damage: 8\nWeapon Rating: 16\n" in text
