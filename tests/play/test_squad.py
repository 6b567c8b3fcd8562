from dataclasses import replace
from random import Random

import pytest

from tests.support import battered, dressed, knight, random_wearer
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.model.campaign import Campaign
from workshop.play.squad import squad
from workshop.rules import SYSTEMS


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_squad_is_repeatable_and_within_its_range(rules, seed):
    random = Random(seed)
    campaign, model = Campaign(rules), replace(battered(random_wearer(random), rules, random), harm=7)
    options = Frozen(count=6, worst=30, best=80, seed=seed, encounter=" Ambush ")
    members = squad(campaign, model, options)
    assert members == squad(campaign, model, options) != squad(campaign, model, options.updated({"seed": 99}))
    assert len({member.pieces for member in members}) > 1
    fulls = [track.full for track in campaign.rate(model.as_new(rules)).tracks() if track.main]
    for member in members:
        rated = campaign.rate(member)
        lefts = [left for left, track in zip(rated.state, rated.tracks(), strict=True) if track.main]
        assert all(0.3 * full <= left <= max(1, 0.8 * full) for left, full in zip(lefts, fulls, strict=True))
        assert (member.harm, member.encounter, member.as_new(rules).pieces) == (0, "Ambush", model.as_new(rules).pieces)


@pytest.mark.parametrize(("percent", "left"), [(0, 0), (50, 51), (100, 102)])
def test_a_range_of_one_value_gives_it(percent, left):
    [member] = squad(Campaign(), knight(), Frozen(count=1, worst=percent, best=percent))
    assert Campaign().rate(member).state == (left,)


def test_a_second_squad_replaces_nobody():
    campaign = Campaign().with_suits(knight(name="Bandit 2"))
    assert [member.name for member in squad(campaign, dressed(), Frozen(count=3))] == [f"Bandit {n}" for n in (1, 3, 4)]


@pytest.mark.parametrize(
    ("options", "cause"), [({"worst": 95}, "is above the best"), ({"count": 1001}, "to 1000"), ({"name": " "}, "empty")]
)
def test_impossible_options_are_refused(options, cause):
    with pytest.raises(UserError, match=cause):
        squad(Campaign(), knight(), Frozen(options))
