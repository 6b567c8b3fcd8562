from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.support import battered, dressed, knight, random_wearer, worn_to
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.catalog import shipped
from workshop.model.campaign import Campaign
from workshop.model.group import PARTY
from workshop.model.items import Role
from workshop.play.squad import kinds, reinforcements, squad, with_members
from workshop.rules import BUILT_IN, is_available, rate


def made_from(model, rules="palladium", seed=1, others=(), **options):
    return squad(Campaign(rules).with_wearers(*others, model), model, Frozen(options), shipped(), seed)


def names(wearers):
    return [wearer.name for wearer in wearers]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_squad_is_repeatable_and_within_its_ranges(rules, seed):
    random = Random(seed)
    model = replace(battered(random_wearer(random), rules, random), harm=7, hit_points=40)

    def made(seed):
        campaign = made_from(
            model, rules, seed, worst=30, best=80, hit_points=25, kit=0, keep=True, encounter=" Ambush "
        )
        assert campaign.wearers[0] == model
        return [(wearer, rate(campaign, wearer)) for wearer in campaign.members(campaign.group_named("Ambush").id)]

    def figures(members):
        return [(wearer.hit_points, rated.state) for wearer, rated in members]

    members = made(seed)
    assert figures(members) == figures(made(seed)) != figures(made(99))
    assert all(len(set(column)) > 1 for column in zip(*figures(members), strict=True))
    for wearer, rated in members:
        pools = [(left, track.full) for left, track in zip(rated.state, rated.tracks(), strict=True) if track.main]
        assert all(0.3 * full <= left <= max(1, 0.8 * full) for left, full in pools)
        assert (wearer.harm, 30 <= wearer.hit_points <= 50) == (0, True)
        assert [piece.type for piece in wearer.suit.pieces] == [piece.type for piece in model.suit.pieces]


def test_the_model_becomes_the_first_member_and_loses_nothing():
    model = replace(worn_to(knight(), 10), purse=5, notes="Limps", pack=dressed(weapon="Dagger").suit.pieces)
    campaign = made_from(model, name="Guard", encounter="Gate", kit=100)
    first = campaign.wearers[0]
    assert (names(campaign.wearers), campaign.members(PARTY)) == ([f"Guard {n}" for n in range(1, 7)], [])
    assert replace(first, name=model.name, group=PARTY) == model
    assert len({piece for wearer in campaign.wearers for piece in wearer.owned}) == sum(
        len(w.owned) for w in campaign.wearers
    )


@pytest.mark.parametrize("rules", BUILT_IN)
def test_kit_varies_within_what_is_similar_available_and_allowed(rules):
    model = dressed(("Soft leather", "all"), "Large wooden shield", "Troll hide", weapon="Short sword", no_metal=True)
    campaign = made_from(model, rules, count=30, kit=60)
    pieces = [piece for wearer in campaign.wearers for piece in wearer.suit.pieces]
    by_role = {role: {piece.type.name for piece in pieces if piece.role is role} for role in Role}
    assert (len(by_role[Role.ARMOR]) > 1, len(by_role[Role.WEAPON]) > 1, by_role[Role.NATURAL]) == (
        True,
        True,
        {"Troll hide"},
    )
    assert all(is_available(campaign, piece.type) for piece in pieces)
    assert {(piece.armor.category, piece.armor.metal) for piece in pieces if piece.slots} == {("light", False)}
    assert {bool(wearer.suit.stacks["head"]) for wearer in campaign.wearers} == {False, True}


def test_wolves_keep_their_teeth():
    campaign = made_from(dressed("Thick fur", body="beast", weapon="Bite"), count=12, kit=100)
    assert {tuple(piece.name for piece in wolf.suit.pieces) for wolf in campaign.wearers} == {("Thick fur", "Bite")}


@pytest.mark.parametrize(("percent", "left"), [(0, 0), (50, 51), (100, 102)])
def test_a_range_of_one_value_gives_it(percent, left):
    campaign = made_from(knight(), count=1, worst=percent, best=percent)
    assert [rate(campaign, wearer).state for wearer in campaign.wearers] == [(left,)]


def test_a_second_squad_replaces_nobody():
    campaign = made_from(dressed(), others=[knight(name="Bandit 2")], count=3)
    assert names(campaign.wearers) == [f"Bandit {number}" for number in (2, 1, 3, 4)]


def test_the_highest_numbers_come_last_in_their_kind():
    campaign = Campaign("palladium").with_wearers(*(dressed(name=name) for name in ("Rat 10", "Rat 2", "Rat")))
    assert names(kinds(campaign, PARTY)["Rat"]) == ["Rat", "Rat 2", "Rat 10"]


def test_a_kind_grows_and_shrinks_in_place():
    campaign = Campaign("palladium").with_wearers(*(knight(name=name, harm=3) for name in ("Rat 1", "Rat 3", "Troll")))
    by_kind = kinds(campaign, PARTY)
    pool = [*by_kind["Rat"], *islice(reinforcements(campaign, by_kind["Rat"]), 3)]
    fewer = with_members(campaign, pool, 1)
    assert (list(by_kind), names(fewer.wearers), pool[2].harm) == (["Rat", "Troll"], ["Rat 1", "Troll"], 0)
    assert names(with_members(fewer, pool, 4).wearers) == ["Rat 1", "Rat 3", "Rat 2", "Rat 4", "Troll"]
    assert next(reinforcements(campaign, by_kind["Troll"])).name == "Troll 2"


@pytest.mark.parametrize(
    ("options", "cause"), [({"worst": 95}, "is above the best"), ({"count": 1001}, "to 1000"), ({"name": " "}, "empty")]
)
def test_impossible_options_are_refused(options, cause):
    with pytest.raises(UserError, match=cause):
        made_from(knight(), **options)
