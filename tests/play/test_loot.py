from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.support import battered, dressed, knight, random_wearer, rate
from workshop.base.errors import UserError
from workshop.model.campaign import Campaign
from workshop.play.loot import handed_over, tailored
from workshop.rules import SYSTEMS


def stock(campaign):
    return Counter(replace(piece, ill_fitting=False) for suit in campaign.suits for piece in suit.pieces)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_piece_and_no_wear_is_lost_or_made(rules):
    random = Random(rules)
    for _ in range(4):
        giver, taker = (battered(random_wearer(random, name=name), rules, random) for name in "AB")
        campaign, given = Campaign(rules).with_suits(giver, taker), giver.pieces[::2]
        after = handed_over(campaign, giver, given, taker)
        assert stock(after) == stock(campaign)
        assert {p.place for p in after.suit("B").pieces if p.ill_fitting} == {piece.place for piece in given}


def test_loot_is_ill_fitting_until_tailored():
    giver, taker = knight(), dressed(name="Thief")
    thief = handed_over(Campaign().with_suits(giver, taker), giver, giver.pieces[:1], taker).suit("Thief")
    assert "Plate (head) is ill-fitting until tailored" in [problem.text for problem in rate(thief).problems()]
    assert tailored(thief).pieces == giver.pieces[:1]


def test_nobody_loots_himself():
    with pytest.raises(UserError, match="already wears it"):
        handed_over(Campaign().with_suits(knight()), knight(), knight().pieces, knight())
