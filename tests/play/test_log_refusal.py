from random import Random

import pytest

from tests.support import dressed, made
from workshop.base.errors import UserError
from workshop.model.campaign import Campaign
from workshop.play.entry import enter


def test_a_hit_that_can_no_longer_be_replayed_is_refused_and_not_half_corrected():
    armor = made(palladium={"ar": 15, "sdc": 50})
    campaign = Campaign().with_suits(dressed((armor, "all")))
    campaign = enter(campaign, "12 9 impale", ["Knight"], {}, Random()).campaign
    campaign = campaign.with_items([armor.with_figure("palladium.impale_ar", 8)])
    with pytest.raises(UserError, match="hit #1 met figures that have been edited since"):
        enter(campaign, "#1 remove", ["Knight"], {}, Random())
