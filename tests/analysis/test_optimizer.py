from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from tests.support import dressed, knight, made, random_type, rate, worn_to
from workshop.analysis.forecast.odds import forecast
from workshop.analysis.forecast.outlook import finish
from workshop.analysis.optimizer import descent, wording
from workshop.analysis.optimizer.question import HORIZON, Question, protections
from workshop.analysis.optimizer.suits import best_suits
from workshop.analysis.optimizer.survival import longest_lasting
from workshop.analysis.optimizer.tradeoff import trade_off
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.catalog import shipped
from workshop.model.body import MAIN_SLOTS, SHARES
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS
from workshop.rules.api.goals import Goals


def asking(rules="palladium", stat=None, suit=None, types=None, caps=(), attack=None, **more):
    known = shipped().types
    types = tuple(known.get(armor, armor) for armor in types or known)
    worn = rate(suit or Suit("Knight"), rules, attack)
    return Question(worn, types, stat or next(iter(protections(worn.system))), caps=Frozen(caps), **more)


def best(*arguments, **more):
    return finish(best_suits(asking(*arguments, **more), 1))[0]


def names(proposal, slot):
    return [piece.name for piece in proposal.rated.suit.stacks[slot]]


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
    suit = knight()
    found = best(stat="sdc", suit=suit, locked=suit.stacks["head"], caps={"cost": 400}, locked_are_owned=owned)
    assert "Plate" in names(found, "head")
    assert (390 < found.spent <= 400) if owned else (290 < found.spent <= 300)


def test_locked_pieces_keep_their_wear():
    suit = worn_to(knight(), 30)
    found = best(suit=suit, locked=suit.stacks["torso"], caps={"cost": 100})
    assert suit.stacks["torso"][0].wear
    assert suit.stacks["torso"][0] in found.rated.suit.pieces


def test_typed_wear_keeps_the_penalty_that_it_has_now():
    suit = dressed(("Plate", "head torso arms legs"))
    suit = suit.with_pieces([suit.stacks["torso"][0].with_wear("palladium", {"lost": 40})])
    found = best(suit=suit, locked=suit.stacks["torso"], types=["Cloth"])
    assert found.proven
    assert found.rated.slot(found.rated.state, "torso")["slot_ar"] == 15


@pytest.mark.parametrize("restriction", [{"no_metal": True}, {"no_metalwork": True}, {"heaviest": "light"}])
def test_restrictions_are_honoured(restriction):
    def severe(suit):
        return [problem for problem in rate(suit).problems() if problem.severe]

    free = best(stat="sdc", caps={"cost": 1500})
    assert severe(replace(free.rated.suit, **restriction))
    assert not severe(best(stat="sdc", caps={"cost": 1500}, suit=Suit("Druid", **restriction)).rated.suit)


def test_limbs_differ_unless_tied():
    apart, tied = (best(caps={"weight": 35, "cost": 400}, tie_limbs=tie) for tie in (False, True))
    assert any(names(apart, f"left_{limb}") != names(apart, f"right_{limb}") for limb in ("arm", "leg"))
    assert all(names(tied, f"left_{limb}") == names(tied, f"right_{limb}") for limb in ("arm", "leg"))


def test_gurps_builds_grade_and_dr_and_pads_its_chain():
    found = best("gurps", types=["Chain mail", "Padding"], options=Frozen(highest_dr=7))
    chain, padding = found.rated.suit.stacks["torso"]
    assert (chain.blocks["gurps"], padding.name) == ({"grade": "advanced", "dr": 7}, "Padding")
    assert not best("gurps", types=["Chain mail"], options=Frozen(highest_dr=0)).new[0].blocks


def test_hands_and_feet_are_bare_unless_they_match_the_limbs():
    ask = {"caps": {"weight": 60, "cost": 2000}, "every_slot": True}
    assert not names(best("gurps", **ask), "hands")
    found = best("gurps", match_extremities=True, **ask)
    assert names(found, "hands") == names(found, "right_arm") != []
    assert names(found, "feet") == names(found, "right_leg") != []
    assert found.figures["weight"] <= 60


@pytest.mark.parametrize("rules", SYSTEMS)
def test_five_suits_differ_on_much_of_the_body(rules):
    found = finish(best_suits(asking(rules, caps={"weight": 40, "cost": 900}, every_slot=True)))
    assert [proposal.proven for proposal in found] == [True, False, False, False, False]
    assert all(first.protection >= second.protection for first, second in pairwise(found))
    for index, first in enumerate(found):
        for second in found[:index]:
            assert sum(SHARES[slot] for slot in MAIN_SLOTS if names(first, slot) != names(second, slot)) >= 0.3


def test_a_search_that_was_cut_short_proves_nothing(monkeypatch):
    ask = {"stat": "sdc", "caps": {"weight": 35, "cost": 400}}
    assert best(**ask).proven
    monkeypatch.setattr(descent, "_WIDTHS", (2,))
    assert not best(**ask).proven


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_default_goals_serve_a_system_that_has_none(rules, monkeypatch):
    ask = {"types": ["Padding", "Hide", "Chain mail", "Plate"], "caps": {"weight": 45, "cost": 500}}
    own = best(rules, options=Frozen(highest_dr=0), **ask)
    monkeypatch.setattr(SYSTEMS[rules].rated, "goals", staticmethod(lambda: Goals))
    generic = best(rules, **ask)
    assert generic.figures["weight"] <= 45
    assert generic.proven == SYSTEMS[rules].stat[asking(rules).stat].per_slot
    assert generic.protection == own.protection if generic.proven else generic.protection >= own.protection - 2


def test_a_shortlist_proves_nothing(monkeypatch):
    monkeypatch.setattr(SYSTEMS["forum"].rated, "goals", staticmethod(lambda: Goals))
    types = [made(f"Type {n}", weight=n, forum={"defense": n, "resilience": 5}) for n in range(1, 31)]
    found = best("forum", types=types)
    assert (found.protection, found.proven) == (30, False)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ({"caps": {"weight": 1, "cost": 900}}, "the weight cap of 1 lb is in the way: the least .* 4 lb"),
        ({"caps": {"weight": 70, "dex": 0}}, "the DEX cap of 0 is in the way"),
        ({"caps": {"weight": 70, "cost": 300}, "target": 17}, "^the cost cap of 300 gold .* AR 17 takes 928 gold"),
        ({"caps": {"weight": 9, "cost": 90, "dex": 5}, "target": 17}, "9 lb and the cost cap of 90 gold are in"),
        ({"target": 18}, "AR 18 is out of reach with any caps: the available types give 17 at most"),
        ({"suit": knight(), "locked": knight().pieces, "caps": {"weight": 35}}, "kept pieces alone come to 49.5 lb"),
        ({"suit": Suit("Druid", no_metal=True)}, "none of the available types may be worn by Druid"),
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
    curve = finish(trade_off(question, burden, 8))
    assert curve[0][0] == 0
    assert all(a < b and one.protection < other.protection for (a, one), (b, other) in pairwise(curve))
    within = [proposal for amount, proposal in curve if amount <= question.caps[burden]]
    assert within[-1].protection == finish(best_suits(question, 1))[0].protection
    amount, middle = curve[len(curve) // 2]
    again = replace(question, caps=question.caps.updated({burden: Fraction(amount)}))
    assert finish(best_suits(again, 1))[0].protection == middle.protection


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_longest_lasting_suit_is_ranked_by_the_forecast(rules):
    ask = {"types": ["Padding", "Hide", "Plate"], "caps": {"weight": 30, "cost": 500}, "attack": "damage=2d6 torso"}
    question = asking(rules, **ask)
    found = finish(longest_lasting(question))

    def lasts(proposal):
        return forecast(proposal.rated, [(question.worn.probe, 1)], 20, HORIZON).lasts

    assert found[0].lasts == pytest.approx(lasts(found[0]), rel=0.1)
    assert found[0].lasts >= 0.95 * lasts(best(rules, **ask))
    assert all(first.lasts >= second.lasts - 1e-6 for first, second in pairwise(found))
    assert all(not own.proven and own.figures["weight"] <= 30 and own.spent <= 500 for own in found)


def test_the_work_comes_in_many_steps_that_never_go_back():
    random = Random(1)
    question = asking("sns", types=[random_type(random, f"Type {n}") for n in range(60)], caps={"weight": 30})
    steps = list(best_suits(question))
    assert len(steps) > 100
    assert steps == sorted(steps)
    assert 0 <= steps[0] < steps[-1] < 1


def test_the_shopping_list_leaves_out_what_is_kept():
    suit = knight()
    assert wording.shopping_list(best(suit=suit, locked=suit.stacks["head"], types=["Chain mail"])).splitlines() == [
        "Shopping list for Knight (Palladium)",
        "- Chain mail (torso, arms, legs): 36 lb, 252 gold",
        "To buy: 36 lb, 252 gold",
        "Kept: Plate (head)",
    ]
