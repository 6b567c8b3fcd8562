from random import Random

import pytest

from tests.support import knight
from workshop.base.errors import UserError
from workshop.model.campaign import Campaign
from workshop.play.entry import enter, find_targets

BRIDGE = ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 12", "Captain", "Cart horse"]
CAVE = ["Ogre", "Bat 1", "Bat swarm 1", "Smith, the elder", "Guard: north"]
CAMPAIGN = Campaign().with_suits(
    *(knight(name=name, encounter="Bridge") for name in BRIDGE), *(knight(name=name, encounter="Cave") for name in CAVE)
)


def typed(*texts, selected=("Captain",)):
    campaign = CAMPAIGN
    for text in texts:
        entered = enter(campaign, text, selected, {}, Random(0))
        campaign = entered.campaign
    return entered


def struck(entered):
    return [suit.name for suit in entered.campaign.suits if suit.log]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("cap", ["Captain"]),
        ("b1", ["Bandit 1"]),
        ("BANDIT 2 – 12", BRIDGE[1:4]),
        ("b3, og, b3", ["Bandit 3", "Ogre"]),
        ("all", BRIDGE),
        ("cave", CAVE),
        ("smith, the elder", ["Smith, the elder"]),
        ("bat 1-4", ["Bat 1"]),
    ],
)
def test_targets_are_found(text, names):
    assert find_targets(CAMPAIGN, text, "Bridge") == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ca: 12 9", '"ca" could be Captain or Cart horse'),
        ("captian: 12 9", 'did you mean "Captain"'),
        ("b7: 12 9", "unknown target"),
        (": 12 9", "unknown target"),
        ("cap,: 12 9", "unknown target"),
        ("#1 remove", "no hit #1"),
    ],
)
def test_a_doubtful_target_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        typed(text)


def test_a_hit_goes_to_the_selected_unless_it_names_others():
    assert struck(typed("12 9", selected=["Captain", "Ogre"])) == ["Captain", "Ogre"]
    assert struck(typed("b1-2: 12 9")) == ["Bandit 1", "Bandit 2"]
    assert struck(typed("Guard: north: 12 9")) == ["Guard: north"]
    assert typed("12 9").lines == ["Captain: Armor takes 9: 93 of 102. (12 does not beat AR 15, 9 damage)"]


def test_a_name_alone_only_chooses():
    entered = typed("og:")
    assert (entered.campaign, entered.chosen) == (CAMPAIGN, "Ogre")


def test_hits_carry_their_round():
    assert [entry.round for entry in typed("12 9", "Next", "12 9").campaign.suit("Captain").log] == [1, 2]


def test_a_correction_finds_its_suit_and_tells_the_result():
    entered = typed("og: 12 9", "og: 12 1", "#1 12 2")
    assert entered.chosen == "Ogre"
    assert entered.lines[0].startswith("Ogre: #1 is now: Armor takes 2: 100 of 102.")
    assert entered.lines[0].endswith("The later hits are replayed.")
    assert typed("og: 12 9", "# 1 REMOVE").campaign == CAMPAIGN
