from dataclasses import replace
from random import Random

import pytest

from tests.support import battered, dressed, knight, made
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.campaign.reader import loads
from workshop.files.campaign.sharing import house_differences, paste, read_parcel, suits_text, with_house_rules_of
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import example, shipped
from workshop.model.campaign import Campaign
from workshop.play.hits import parse_hit
from workshop.play.log import corrected, record
from workshop.rules import SYSTEMS


def sent(source, target, **options):
    return paste(target, read_parcel(suits_text(source, source.suits[:1], **options), shipped()), shipped())


def mithril(ar, name="Elf"):
    armor = made("Mithril", palladium={"ar": ar, "sdc": 90})
    return Campaign().with_items([armor]).with_suits(dressed((armor, "all"), name=name))


def struck(campaign):
    return record(campaign, [campaign.suit().name], parse_hit("9 9", campaign.system), Random(0))


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_suit_arrives_with_its_wear_and_weapon(rules):
    suit = battered(example().suit("Sergeant"), rules, Random(1))
    pasted = sent(Campaign(rules).with_suits(suit), Campaign())
    assert (pasted.campaign.suits, pasted.renamed) == ((suit,), {})
    assert loads(dumps(pasted.campaign)).suits == (suit,)


def test_the_text_is_a_campaign_file_with_only_what_the_suit_needs():
    source = replace(example(), encounter_notes=Frozen({"The party": "Doomed"}))
    parcel = loads(suits_text(source, [source.suit("Bandit")]))
    assert (set(parcel.types), set(parcel.weapons)) == ({"Studded leather", "Soft leather"}, {"Short sword"})
    assert not parcel.encounter_notes


def test_a_player_gets_no_notes_or_log():
    source = struck(Campaign().with_suits(knight(notes="Is a traitor", encounter="Ambush")))
    arrived = sent(source, Campaign(), for_player=True).campaign.suit()
    assert arrived == replace(source.suit(), notes="", encounter="", log=())


@pytest.mark.parametrize(
    "wrapping",
    ["```toml\n{}```", "Here he is:\n```\n{}\n```\nEnjoy!", "```{}```", "````\r\n{}````", "[code]{}[/code]", "```\n{}"],
)
def test_a_chat_programs_fence_is_taken_off(wrapping):
    source = mithril(18)
    assert read_parcel(wrapping.format(suits_text(source, source.suits)), shipped()).suits == source.suits


@pytest.mark.parametrize("wrapping", ["{}", "```\n{}```"])
def test_a_fence_in_the_notes_stays(wrapping):
    source = Campaign().with_suits(knight(notes="```\nverse\n``` [code]x[/code]"))
    assert read_parcel(wrapping.format(suits_text(source, source.suits)), shipped()).suits == source.suits


@pytest.mark.parametrize("text", ["", "Dear Ann, see you on Friday", "format = 1", "suits = []"])
def test_other_text_is_refused(text):
    with pytest.raises(UserError, match="holds no suit"):
        read_parcel(text, shipped())


def test_a_clashing_type_comes_under_a_new_name_and_only_once():
    target = mithril(12)
    once = sent(mithril(18), target)
    assert (once.names, once.renamed) == (["Elf 2"], {"Mithril": "Mithril 2"})
    twice = loads(dumps(sent(mithril(18), once.campaign).campaign))
    assert list(twice.types) == ["Mithril", "Mithril 2"]
    assert [(rated := twice.rate(suit)).stats(rated.state)["ar"] for suit in twice.suits] == [12, 18, 18]


def test_an_equal_type_is_shared():
    assert list(sent(mithril(18), mithril(18)).campaign.types) == ["Mithril"]


def test_the_catalogs_types_and_weapons_are_not_shadowed():
    plate = shipped().types["Plate"].with_figure("palladium.ar", 3)
    club = shipped().weapons["Club"].with_figure("weight", 99)
    source = Campaign().with_suits(dressed((plate, "all")).wielding(club))
    assert sent(source, Campaign()).renamed == {"Plate": "Plate 2", "Club": "Club 2"}


def test_a_pasted_log_follows_the_others_and_can_be_corrected():
    target = loads(dumps(sent(struck(struck(mithril(18))), struck(mithril(12))).campaign))
    suit = target.suit("Elf 2")
    assert [entry.number for entry in suit.log] == [2, 3]
    assert target.rate(corrected(suit, 2, None, Random(0))).state == (81,)


def test_house_rules_travel_and_differences_are_named():
    source = replace(mithril(18), house_rules=Frozen(palladium=Frozen(ties_get_through=True)))
    target = Campaign(house_rules=Frozen(palladium=Frozen(overflow_is_lost=True), sns=Frozen(sdc_wear=True)))
    parcel = read_parcel(suits_text(source, source.suits, for_player=True), shipped())
    assert house_differences(target, parcel) == [
        "Ties get through (Palladium): yes there, no here",
        "Excess damage is lost (Palladium): no there, yes here",
    ]
    assert paste(target, parcel, shipped()).campaign.house_rules == target.house_rules
    assert with_house_rules_of(target, parcel).house_rules == {**source.house_rules, "sns": {"sdc_wear": True}}
