"""A correction equals having typed it right at the time."""

from dataclasses import replace
from random import Random

import pytest

from tests.support import dressed, knight, made, random_type
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.model.campaign import Campaign
from workshop.model.items import Piece
from workshop.play.hits import parse_hit
from workshop.play.log import corrected, newest_first, record
from workshop.rules import SYSTEMS

WEARING = Frozen(gurps=Frozen(sdc_wear=True), sns=Frozen(sdc_wear=True))
ROLLS = {"palladium": "roll=6", "sns": "reduction=1", "fading_suns": "successes=1"}
"""Rolls that stay possible however worn the torso gets in these fights."""


def strike(campaign, text):
    return record(campaign, [campaign.suit().name], parse_hit(text, campaign.system), Random(0))


def correct(campaign, number, text):
    suit = campaign.suit()
    rules = next(entry.rules for entry in suit.log if entry.number == number)
    return campaign.with_suits(corrected(suit, number, text and parse_hit(text, SYSTEMS[rules]), Random(0)))


def switched(campaign):
    return replace(campaign, rules="forum" if campaign.rules == "palladium" else "palladium")


def redressed(campaign):
    return campaign.with_suits(campaign.suit().with_pieces([Piece(random_type(Random(9), "New"), "left_leg")]))


EDITS = {
    "nothing": lambda campaign: campaign,
    "reopening": lambda campaign: loads(dumps(campaign)),
    "a rename": lambda campaign: campaign.renamed(campaign.suit().name, f"{campaign.suit().name}a"),
    "a renamed type": lambda campaign: campaign.with_item_renamed(
        armor := campaign.suit().piece_at("torso").type, f"{armor.name}a"
    ),
    "more hit points": lambda campaign: campaign.with_suits(replace(campaign.suit(), hit_points=9000)),
    "a new piece": redressed,
    "a hit under other rules": lambda campaign: replace(strike(switched(campaign), "6 3 head"), rules=campaign.rules),
    "house rules": lambda campaign: replace(
        campaign, house_rules=campaign.house_rules.updated({"palladium": Frozen(overflow_is_lost=True)})
    ),
}


MAIL = made(
    "Mail",
    "medium",
    palladium={"ar": 12, "sdc": 200},
    gurps={"material": "chain", "dr": 4},
    sns={"dr_max": 3},
    fading_suns={"dice": 9, "tolerance_steps": -8},
    forum={"defense": 30, "resilience": 60},
)


def played(rules, hits, edit):
    """Also gives the number of each hit. None is a turn without one."""
    campaign, numbers = Campaign(rules, house_rules=WEARING).with_suits(dressed((MAIL, "all"), hit_points=5000)), []
    for text in hits:
        campaign = strike(campaign, text) if text else campaign
        numbers.append(text and campaign.suit().log[-1].number)
        campaign = EDITS[edit](campaign)
    return campaign, numbers


def told(campaign):
    suit = campaign.suit()
    return replace(suit, log=()), [entry.hit for entry in suit.log], campaign.rate(suit).state


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_correction_equals_having_typed_it_right(rules, edit):
    random = Random(rules + edit)

    def any_hit():
        kind = random.choice(["cut", "impale", "impact"])
        return f"damage={random.randint(2, 18)} {kind} torso {ROLLS.get(rules, '')}"

    hits = [any_hit() for _ in range(5)]
    campaign, numbers = played(rules, hits, edit)
    first = told(campaign)
    for index, text in zip(random.sample(range(5), 4), (any_hit(), None, any_hit(), None), strict=True):
        hits[index] = text
        campaign = correct(campaign, numbers[index], text)
        right = played(rules, hits, edit)[0]
        assert told(campaign) == told(right) != first
        if edit != "a renamed type":
            assert [entry.line for entry in campaign.suit().log] == [entry.line for entry in right.suit().log]
        assert loads(dumps(campaign)).suits == campaign.suits


def knight_after(*hits):
    campaign = Campaign().with_suits(knight())
    for text in hits:
        campaign = strike(campaign, text)
    return campaign


def left(campaign):
    return campaign.rate(campaign.suit()).state


def test_a_later_hit_meets_the_corrected_armor():
    campaign = knight_after("10 51", "14 5")
    assert (left(campaign), campaign.suit().harm) == ((51,), 5)
    campaign = correct(campaign, 1, "10 15")
    assert (left(campaign), campaign.suit().harm) == ((82,), 0)


def test_removing_every_hit_gives_the_new_suit():
    campaign = knight_after("10 200", "20 5 impact", "3 2d6")
    for number in (2, 1, 3):
        campaign = correct(campaign, number, None)
    assert campaign.suit() == knight()


def test_a_repair_between_hits_stands():
    campaign = knight_after("10 30")
    campaign = strike(campaign.with_suits(campaign.rate(campaign.suit()).book((100,))), "10 4")
    assert [left(correct(campaign, number, "10 1")) for number in (1, 2)] == [(96,), (99,)]


@pytest.mark.parametrize("figures", [{"ar": 2, "sdc": 200}, {"ar": 12, "sdc": 200, "impact_factor": 0.1}])
def test_a_hit_is_replayed_with_the_figures_of_its_time_after_its_type_was_changed(figures):
    campaign = Campaign().with_suits(dressed((MAIL, "all")))
    first = strike(strike(campaign, "12 30 impact"), "10 4")
    campaign = loads(dumps(first.with_items([made("Mail", "heavy", palladium=figures)])))
    assert [left(own) for own in (campaign, correct(campaign, 1, None))] == [(166,), (196,)]
    assert correct(campaign.with_items([MAIL]), 1, None).suit().pieces == correct(first, 1, None).suit().pieces


def test_pieces_of_one_type_on_one_slot_are_corrected_each_alone():
    suit = dressed((MAIL, "all")).with_pieces([Piece(MAIL, "torso", Frozen(category="light"))])
    campaign = strike(Campaign().with_suits(suit), "6 30")
    assert correct(campaign, 1, None).suit() == suit


@pytest.mark.parametrize("rules", SYSTEMS)
def test_rolled_hits_replay_from_their_stored_dice(rules):
    campaign, random = Campaign(rules, house_rules=WEARING).with_suits(dressed((MAIL, "all"))), Random(1)
    for _ in range(15):
        campaign = record(campaign, ["Knight"], parse_hit("4d6", campaign.system), random)
    assert correct(campaign, 1, campaign.suit().log[0].hit).suits == campaign.suits
    assert sum(entry.start is not None for entry in campaign.suit().log) == 1


def test_the_log_runs_across_suits_and_a_refused_hit_names_its_target():
    campaign = Campaign("fading_suns").with_suits(dressed((MAIL, "all"), name="A"), dressed(name="B"))
    campaign = record(campaign, "AB", parse_hit("3d", campaign.system), Random(0))
    campaign = strike(campaign, "3d")
    assert [(suit.name, entry.number) for suit, entry in newest_first(campaign.suits)] == [("A", 3), ("B", 2), ("A", 1)]
    with pytest.raises(UserError, match="B: successes must be at most 0"):
        record(campaign, "AB", parse_hit("9 1", campaign.system), Random(0))


def test_a_log_that_was_spoilt_by_hand_is_refused_at_the_correction():
    text = dumps(knight_after("10 5"))
    with pytest.raises(UserError, match='logged hit "dmg=5 roll=10": unknown key'):
        correct(loads(text.replace("damage=5", "dmg=5")), 1, None)
    with pytest.raises(UserError, match="cannot be replayed"):
        correct(loads(text[: text.index("[[suits.log.start")]), 1, None)
