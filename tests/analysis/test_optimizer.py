from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

from tests.analysis.asking import advised, asking, best, names
from tests.support import dressed, gear, knight, made, random_type, rate, worn_to
from workshop.analysis.optimizer import branching, shopping
from workshop.analysis.optimizer.beam import Effort
from workshop.analysis.optimizer.knapsack import PASSES, Knapsack
from workshop.analysis.optimizer.question import LASTS
from workshop.analysis.optimizer.tradeoff import trade_off
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.model.body import HUMAN, SHIPPED_BODIES
from workshop.rules import PLUGINS, SYSTEMS
from workshop.rules.api.measures import Measure


def without_own_goals(monkeypatch, rules):
    monkeypatch.setitem(PLUGINS, rules, PLUGINS[rules]._replace(goals=None))


def test_a_cap_is_exact_at_its_boundary():
    tenths = [made(weight=Fraction(3, 10), palladium={"ar": 20, "sdc": 10})]
    assert best(types=tenths, caps={"weight": Fraction(3, 10)}).protection == 20
    assert best(types=tenths, caps={"weight": Fraction(3, 10) - Fraction(1, 10**8)}).protection == 18
    assert best(types=tenths, caps={"weight": Fraction(3, 10) - Fraction(1, 10**20)}).protection == 18


def test_a_tie_on_the_rounded_rating_goes_to_the_lighter_and_then_the_cheaper():
    def armor(name, ar, weight, cost):
        return made(name, weight=weight, palladium={"ar": ar, "sdc": 10, "cost": cost})

    found = best(types=[armor("Best", 15, 50, 1), armor("Dear", 14, 40, 200), armor("Cheap", 14, 40, 100)])
    assert (found.protection, found.figures["weight"], found.figures["cost"]) == (15, 45, Fraction(101, 2))


@pytest.mark.parametrize("owned", [True, False])
def test_an_owned_helm_leaves_the_whole_budget_for_the_rest(owned):
    wearer = knight()
    found = best(stat="sdc", wearer=wearer, kept=wearer.suit.stacks["head"], caps={"cost": 400}, kept_are_free=owned)
    assert "Plate" in names(found, "head")
    assert (390 < found.spent <= 400) if owned else (290 < found.spent <= 300)


def test_kept_pieces_keep_their_wear():
    wearer = worn_to(knight(), 30)
    suit = wearer.suit
    found = best(wearer=wearer, kept=suit.stacks["torso"], caps={"cost": 100})
    assert suit.stacks["torso"][0].wear
    assert suit.stacks["torso"][0] in found.rated.suit.pieces


def test_typed_wear_keeps_the_penalty_that_it_has_now():
    wearer = dressed(("Plate", "head torso arms legs"))
    wearer = wearer.with_pieces([wearer.suit.stacks["torso"][0].with_wear("palladium", {"lost": 40})])
    suit = wearer.suit
    found = best(wearer=wearer, kept=suit.stacks["torso"], types=["Cloth"])
    assert found.proven
    assert found.rated.slot(found.rated.state, "torso")["slot_ar"] == 15


@pytest.mark.parametrize("restriction", [{"no_metal": True}, {"no_metalwork": True}, {"heaviest": "light"}])
def test_restrictions_are_honoured(restriction):
    def severe(suit):
        return [problem for problem in rate(replace(dressed(**restriction), suit=suit)).problems() if problem.severe]

    free = best(stat="sdc", caps={"cost": 1500})
    assert severe(free.rated.suit)
    assert not severe(best(stat="sdc", caps={"cost": 1500}, wearer=dressed(**restriction)).rated.suit)


def test_limbs_differ_unless_tied():
    apart, tied = (best(caps={"weight": 35, "cost": 400}, tie_limbs=tie) for tie in (False, True))
    assert any(names(apart, f"left_{limb}") != names(apart, f"right_{limb}") for limb in ("arm", "leg"))
    assert all(names(tied, f"left_{limb}") == names(tied, f"right_{limb}") for limb in ("arm", "leg"))


def test_gurps_builds_grade_and_dr_and_pads_its_chain():
    found = best("gurps", types=["Chain mail", "Padding"], options=Frozen(highest_dr=7))
    chain, padding = found.rated.suit.stacks["torso"]
    assert (chain.blocks["gurps"], padding.name) == ({"grade": "advanced", "dr": 7}, "Padding")
    assert not best("gurps", types=["Chain mail"], options=Frozen(highest_dr=0)).bought[0].blocks


def test_hands_and_feet_are_bare_unless_they_match_the_limbs():
    ask = {"caps": {"weight": 60, "cost": 2000}, "types": ["Padding", "Chain mail", "Plate"]}
    assert not names(best("gurps", **ask), "hands")
    found = best("gurps", match_extremities=True, **ask)
    assert names(found, "hands") == names(found, "right_arm") != []
    assert names(found, "feet") == names(found, "right_leg") != []
    assert found.figures["weight"] <= 60


@pytest.mark.parametrize("rules", SYSTEMS)
def test_five_suits_differ_on_much_of_the_body(rules):
    found = advised(asking(rules, caps={"weight": 40, "cost": 900}), 5).suits
    assert [proposal.proven for proposal in found] == [True, False, False, False, False]
    assert all(first.protection >= second.protection for first, second in pairwise(found))
    for index, first in enumerate(found):
        for second in found[:index]:
            assert (
                sum(HUMAN.shares[slot] for slot in HUMAN.main_slots if names(first, slot) != names(second, slot)) >= 0.3
            )


def test_a_search_that_was_cut_short_proves_nothing(monkeypatch):
    ask = {"stat": "sdc", "caps": {"weight": 35, "cost": 400}}
    assert best(**ask).proven
    monkeypatch.setattr(branching, "PASSES", (Effort(width=2, rounds=1),) * 3)
    assert not best(**ask).proven


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_default_goals_serve_a_system_that_has_none(rules, monkeypatch):
    ask = {"types": ["Padding", "Hide", "Plate"], "caps": {"weight": 45, "cost": 500}, "by_mean": True}
    own = best(rules, options=Frozen(highest_dr=0), **ask)
    without_own_goals(monkeypatch, rules)
    generic = best(rules, **ask)
    assert generic.figures["weight"] <= 45
    assert not generic.proven
    is_a_sum = SYSTEMS[rules].stat[asking(rules).stat].per_slot
    assert generic.protection == own.protection if is_a_sum else generic.protection >= own.protection - 2


@pytest.mark.parametrize(("count", "proven"), [(100, True), (101, False)])
def test_a_shortlist_proves_nothing(count, proven):
    types = [made(f"Type {n}", weight=n, forum={"defense": n, "resilience": 5}) for n in range(1, count + 1)]
    found = best("forum", types=types)
    assert (found.protection, found.proven) == (count, proven)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ({"caps": {"weight": 1, "cost": 900}}, "the weight cap of 1 lb is in the way: the least .* 4 lb"),
        ({"caps": {"weight": 70, "dex": 0}}, "the DEX penalty cap of 0 is in the way"),
        ({"caps": {"weight": 70, "cost": 300}, "target": 17}, "^the cost cap of 300 gold .* AR 17 takes 928 gold"),
        ({"caps": {"weight": 9, "cost": 90, "dex": 5}, "target": 17}, "9 lb and the cost cap of 90 gold are in"),
        ({"target": 18}, "AR 18 is out of reach with any caps: the available types give 17 at most"),
        (
            {"wearer": (own := knight()), "kept": own.suit.pieces, "caps": {"weight": 35}},
            "kept pieces alone come to 49.5 lb",
        ),
        ({"wearer": dressed(name="Druid", no_metal=True)}, "none of the available types may be worn by Druid"),
        ({"caps": {"weight": -1}}, "must not be below 0"),
    ],
)
def test_the_message_names_what_is_in_the_way(ask, message):
    with pytest.raises(UserError, match=message):
        best(types=["Chain mail", "Plate"], **ask)


@pytest.mark.parametrize("burden", ["weight", "cost"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_each_point_of_the_curve_is_the_best_for_its_amount(rules, burden):
    question = asking(rules, types=["Padding", "Hide", "Chain mail", "Plate"], caps={"weight": 40, "cost": 500})
    curve = trade_off(question, burden)
    assert curve[0][0] == 0
    assert all(a < b and one.protection < other.protection for (a, one), (b, other) in pairwise(curve))
    within = [proposal for amount, proposal in curve if amount <= question.caps[burden]]
    assert within[-1].protection == advised(question).suits[0].protection
    amount, middle = curve[len(curve) // 2]
    again = replace(question, caps=question.caps.updated({burden: Fraction(amount)}))
    assert advised(again).suits[0].protection == middle.protection


def test_the_shopping_list_tells_what_is_kept_apart():
    wearer = knight()
    question = asking(wearer=wearer, kept=wearer.suit.stacks["head"], types=["Chain mail"])
    assert shopping.shopping_list(question, advised(question).suits[0]).splitlines() == [
        "Shopping list for Knight (Palladium)",
        "- Chain mail (torso, arms, legs): 36 lb, 252 gold",
        "To buy: 36 lb, 252 gold",
        "Stays on: Plate (head)",
    ]


@pytest.mark.parametrize(
    ("look", "figures", "highest_dr", "dr"),
    [
        ("cloth", {"material": "flexible", "dr": 1}, None, 1),
        ("leather", {"material": "flexible", "dr": 1}, None, 3),
        ("mail", {"material": "chain", "dr": 4}, None, 4),
        ("plate", {"material": "plate", "dr": 2}, None, 9),
        ("plate", {"material": "plate", "dr": 14}, None, 14),
        ("plate", {"material": "plate", "dr": 2}, 4, 9),
        ("leather", {"material": "flexible", "dr": 1}, 7, 7),
    ],
)
def test_gurps_builds_only_as_thick_as_the_material_allows(look, figures, highest_dr, dr):
    """Unpadded chain gives 1 at DR 4 and at DR 5, so the lighter is chosen."""
    options = Frozen().updated({"highest_dr": highest_dr})
    [piece] = best("gurps", types=[made(look=look, gurps=figures)], options=options).rated.suit.stacks["torso"]
    assert piece.armor.blocks["gurps"]["dr"] == dr


def test_a_stat_of_the_slots_is_judged_by_the_weakest_unless_the_mean_is_asked_for():
    ask = {"types": ["Soft leather", "Plate"], "caps": {"weight": 40, "cost": 1000}}
    even, lopsided = (best("gurps", by_mean=by_mean, **ask) for by_mean in (False, True))
    drs = [[own.rated.slot(own.rated.state, slot)["dr"] for slot in HUMAN.main_slots] for own in (even, lopsided)]
    assert even.protection == min(drs[0]) == 3
    assert min(drs[1]) < 3
    assert lopsided.protection == lopsided.figures["dr"] > even.figures["dr"]


@pytest.mark.parametrize("stat", ["dr", LASTS])
def test_gurps_wears_no_more_than_dr_3_of_leather_on_a_slot(stat):
    def flexible_dr(suit):
        return sum(piece.armor.blocks["gurps"]["dr"] for piece in suit.rated.suit.stacks["torso"])

    leathers = ["Hard leather", "Studded leather"]
    assert flexible_dr(best("gurps", stat, types=leathers)) == 3
    assert flexible_dr(best("gurps", stat, types=leathers, options=Frozen(highest_dr=5))) == 5
    assert flexible_dr(best("gurps", stat, types=["Dragonscale", "Studded leather"])) == 5


@pytest.mark.parametrize("stat", ["dice", "stopped", LASTS])
def test_fading_suns_gets_only_padding_under_other_armor(stat):
    types = ["Padding", "Hard leather", "Hide", "Chain mail", "Plate"]
    suits = advised(asking("fading_suns", stat, types=types), 5).suits
    assert names(suits[0], "torso") == ["Plate", "Padding"]
    assert not any(suit.rated.problems() for suit in suits)
    wearer = dressed(("Hide", "torso"))
    found = best("fading_suns", stat, wearer, ["Plate"], kept=wearer.suit.pieces)
    assert (names(found, "torso"), names(found, "head")) == (["Hide"], ["Plate"])


@pytest.mark.parametrize("stat", ["stopped", LASTS])
def test_forum_armor_that_is_worse_than_none_is_left_off(stat):
    thin = made(forum={"defense": 6, "resilience": 9, "cost": 1})
    assert not best("forum", stat, types=[thin], attack="8 cut").bought


@pytest.mark.parametrize("body", SHIPPED_BODIES)
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_body_gets_a_proven_suit_within_its_caps(rules, body):
    wearer = dressed(body=body)
    caps = {"weight": 45 * wearer.suit.fit.size * (2 if rules == "gurps" else 1), "cost": 900 * wearer.suit.fit.size}
    found = best(rules, wearer=wearer, caps=caps, tie_limbs=True)
    assert found.proven
    assert found.protection > 0
    assert all(found.figures[key] <= cap for key, cap in caps.items())


def test_size_scales_the_price_but_not_that_of_a_ready_made_item():
    helm = made("Helm", covers=["head"], weight=5, palladium={"ar": 18, "sdc": 36, "cost": 30})
    found = best(stat="sdc", wearer=dressed(body="horse"), types=["Chain mail", helm], caps={"cost": 590})
    assert (found.protection, found.spent, names(found, "head")) == (88 + 36, 590, ["Helm", "Chain mail"])


def test_a_shield_stays_on_and_weighs_but_is_not_paid_for_again():
    shield = gear("shield", weight=10, gurps={"pd": 2, "cost": 500})
    found = best("gurps", "pd", dressed(shield), ["Plate"], caps={"weight": 40, "cost": 5000})
    assert found.proven
    assert found.protection == best("gurps", "pd", types=["Plate"], caps={"weight": 30, "cost": 5000}).protection + 2
    assert found.spent == pytest.approx(found.figures["cost"] - 500)


@pytest.mark.parametrize("stat", ["ar", "sdc", LASTS])
def test_a_catalog_of_a_thousand_types_does_as_well_as_any_few_of_them(stat):
    random = Random(3)
    types = [random_type(random, f"Type {number}") for number in range(1000)]
    ask = {"stat": stat, "caps": {"weight": 30, "cost": 300}, "tie_limbs": True}
    found = best(types=types, **ask)
    assert not found.exceeded(ask["caps"])
    assert found.protection >= best(types=types[:20], **ask).protection


def test_the_shipped_helms_and_shirts_are_offered_only_to_wearers_of_about_human_size():
    def ready_made(**figures):
        return {armor.name for armor in asking(wearer=dressed(**figures)).wearable if armor.covers}

    assert "Great helm" in ready_made() & ready_made(body="winged")
    assert ready_made(body="horse") == {"Leather barding", "Chain barding", "Plate barding"}
    assert not ready_made(body="dragon") | ready_made(size=Fraction(7, 4))


@pytest.mark.parametrize("stat", ["ar", "sdc"])
def test_an_enchanted_type_is_priced_and_rated_by_the_rules(stat):
    figures = {"ar": 14, "sdc": 50, "cost": 100, "enchanted_ar": True, "enchanted_sdc": 1}
    found = best(stat=stat, wearer=dressed(size=2), types=[made(palladium=figures)], caps={"cost": 7000})
    assert found.proven
    assert 6000 < found.spent <= 7000


@pytest.mark.parametrize("burdens", [1, 2, 3])
def test_the_knapsack_agrees_with_trying_every_choice(burdens):
    groups = list(np.random.default_rng(burdens).integers(0, 9, (5, 6, 1 + burdens)) * [-1.0, *[1] * burdens])
    sums = [sum(rows) for rows in product(*groups)]
    least, *ties = min(tuple(own) for own in sums if (own[1:] <= 18).all())
    knapsack = Knapsack(np.full(burdens, 18.0), Measure(lambda choice, slot: ()), PASSES[-1])
    found = knapsack.highest(groups)
    assert (found.score, found.burdens, knapsack.complete) == (-least, tuple(ties), True)
