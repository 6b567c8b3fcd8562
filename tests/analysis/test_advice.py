"""Lasting longest, upgrades, and what becomes of an answer."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.analysis.asking import advised, asking, best, fights_of, names, on_sale
from tests.support import dressed, gear, knight, made, rate, worn_to
from workshop.analysis.optimizer import advice as advice_module
from workshop.analysis.optimizer import shopping, wording
from workshop.analysis.optimizer.question import LASTS
from workshop.analysis.optimizer.threats import one_attack
from workshop.analysis.optimizer.tradeoff import trade_off
from workshop.model.body import HUMAN
from workshop.model.piece import Fit, new_pieces
from workshop.rules import PLUGINS, SYSTEMS


def upgrade(wearer, budget, stat=LASTS, rules="palladium", **more):
    question = asking(rules, stat, wearer, caps={"cost": budget}, upgrade=True, **more)
    return question, advised(question, 3)


def test_a_first_answer_comes_before_any_progress_and_is_no_better_than_the_last(monkeypatch):
    news = []
    monkeypatch.setattr(advice_module, "report_answer", news.append)
    monkeypatch.setattr(advice_module, "report_progress", news.append)
    last = best(stat=LASTS, types=on_sale("palladium"), caps={"cost": 500})
    first, *progress = news
    assert first.present.lasts < first.suits[0].lasts < last.lasts
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] <= 1


def test_a_system_without_goals_of_its_own_is_searched_as_well(monkeypatch):
    ask = {"types": ["Padding", "Chain mail", "Plate"], "caps": {"cost": 400}, "tie_limbs": True}
    fast = best("sns", LASTS, **ask)
    monkeypatch.setitem(PLUGINS, "sns", PLUGINS["sns"]._replace(goals=None))
    assert best("sns", LASTS, **ask).lasts == pytest.approx(fast.lasts, rel=0.03)


@pytest.mark.parametrize("rules", SYSTEMS)
@pytest.mark.parametrize("lasting", [True, False])
def test_an_upgrade_is_never_worse_than_the_present_suit(rules, lasting):
    wearer = dressed(("Studded leather", "all"), ("Padding", "all"))
    for budget in (0, 150):
        _, advice = upgrade(wearer, budget, LASTS if lasting else None, rules, tie_limbs=True)
        first = advice.suits[0]
        assert not (budget and lasting and advice.nothing_better)
        assert first.same_as(advice.present) if advice.nothing_better else first.protection > advice.present.protection
        assert all(own.spent <= budget for own in (*advice.suits, *advice.moves))


def test_a_thief_at_ar_13_is_not_sold_ar_12():
    question, advice = upgrade(dressed(("Studded leather", "all"), ("Padding", "all")), 150, "ar")
    assert advice.suits[0].protection == 14
    assert all("Padding" in names(advice.suits[0], slot) for slot in HUMAN.slot)
    differences = {row.label: row.change for row in wording.differences(question, advice.suits[0], advice.present)}
    assert list(differences) == ["AR", "Attacks survived", "SDC", "Weight", "DEX penalty", "Prowl penalty"]
    assert differences["AR"] == "+1"


@pytest.mark.parametrize(("gold_a_point", "verb"), [(1, "Repair"), (10, "Buy")])
def test_a_repair_competes_with_buying_new(gold_a_point, verb):
    mail = made("Mail", palladium={"ar": 14, "sdc": 50, "cost": 200, "repair_cost": gold_a_point})
    question, advice = upgrade(worn_to(dressed((mail, "all")), 10), 200, types=[mail], tie_limbs=True)
    assert (advice.suits[0].figures["sdc"], advice.suits[0].spent) == (50, 40 if verb == "Repair" else 200)
    assert shopping.move_text(question, advice.moves[0]).startswith(f"{verb} Mail")


def test_the_pack_and_the_stash_are_free_but_only_what_fits():
    plate, chain = (
        made(name, palladium={"ar": ar, "sdc": 99, "cost": 900}) for name, ar in (("Plate", 17), ("Chain", 13))
    )
    helm, ogres = new_pieces(plate, HUMAN, ["head", "torso"])
    stash = (helm.leaving(Fit()), ogres.leaving(Fit(size=2)))
    wearer = dressed().receive(new_pieces(chain, HUMAN, ["head", "torso"]))
    question, advice = upgrade(wearer, 0, "ar", stash=stash)
    assert [(row.name, row.slots, row.price) for row in shopping.shopping_rows(question, advice.suits[0])] == [
        ("Chain", "torso", "from the pack"),
        ("Plate", "head", "from the stash"),
    ]
    assert shopping.move_text(question, advice.moves[0]) == "Put on Chain (head, torso) from the pack"


def test_moves_are_in_order_of_gain_for_the_money():
    _, advice = upgrade(dressed(("Soft leather", "all")), 400, rules="sns")
    rates = [round((move.lasts - advice.present.lasts) / move.spent, 6) for move in advice.moves]
    assert len(rates) >= 3
    assert rates == sorted(rates, reverse=True)
    assert advice.suits[0].lasts >= max(move.lasts for move in advice.moves)


def test_armor_that_makes_it_worse_is_taken_off():
    wearer = dressed((made("Rags", forum={"defense": 2, "resilience": 5}), "torso"))
    question, advice = upgrade(wearer, 0, rules="forum", attack="8 cut")
    assert shopping.move_text(question, advice.moves[0]) == "Take off Rags (torso)"


def test_a_kept_piece_stays_on_but_may_be_repaired():
    wearer = worn_to(knight(), 30)
    _, advice = upgrade(wearer, 900, kept=wearer.suit.pieces, types=[])
    assert {piece.id for piece in advice.suits[0].rated.suit.pieces} == set(wearer.owned)
    assert advice.suits[0].repairs
    assert advice.suits[0].lasts >= 0.97 * upgrade(knight(), 0)[1].present.lasts


@pytest.mark.parametrize("burden", ["cost", "weight"])
def test_the_curve_for_lasting_rises_through_the_best_suit(burden):
    question = asking(stat=LASTS, caps={"cost": 500, "weight": 40}, tie_limbs=True)
    advice = advised(question)
    curve = trade_off(question, burden, advice.suits)
    assert len(curve) > 5
    assert all(a < b and one.lasts < other.lasts for (a, one), (b, other) in pairwise(curve))
    within = [suit.lasts for amount, suit in curve if amount <= question.caps[burden]]
    assert within[-1] == pytest.approx(advice.suits[0].lasts, rel=0.04)


def test_an_attack_that_is_aimed_at_a_slot_which_the_wearer_lacks_lands_anywhere():
    question = asking("sns", LASTS, dressed(body="horse"), ["Hide"])
    aimed = one_attack(question.present.probe.updated({"at": "left_arm"}))
    assert advised(replace(question, against=aimed)).suits[0].lasts == advised(question).suits[0].lasts


def test_a_wrecked_shield_is_repaired():
    buckler = gear("shield", "Targe", palladium={"parry": 2, "sdc": 30, "cost": 35})
    question, advice = upgrade(worn_to(knight(buckler), 102, 0), 50, types=[buckler, "Padding"])
    assert shopping.move_text(question, advice.moves[0]) == "Repair Targe"
    assert (advice.moves[0].spent, advice.moves[0].figures["shield_sdc"]) == (17.5, 30)


def test_a_fixed_blow_gives_the_count_that_the_rules_do():
    """Rating 16 costs a Defense of 20 four Resilience, so 12 hold three blows. Then 8 harm a blow downs 20 in three."""
    wearer = dressed((made(forum={"defense": 20, "resilience": 12}), "all"))
    assert upgrade(wearer, 0, rules="forum", attack="damage=8 torso")[1].present.lasts == 6


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_suit_lasts_the_same_in_any_company(rules):
    question = asking(rules, LASTS, knight("Buckler"))
    suits = [
        rate(wearer, rules) for wearer in (question.wearer, dressed("Buckler"), dressed(("Hide", "all"), "Buckler"))
    ]
    fights = fights_of(question)
    assert [fights.lasts(suit) for suit in suits] == [fights_of(question).lasts(suit) for suit in suits]


def test_the_further_suits_for_lasting_are_clearly_cheaper_and_last_less():
    suits = advised(asking(stat=LASTS, caps={"cost": 1000}), 5).suits
    assert len(suits) == 5
    assert all(second.spent < 0.75 * first.spent and second.lasts < first.lasts for first, second in pairwise(suits))


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_spare_pieces_of_one_name_the_sounder_is_put_on(order):
    mail = made("Mail", palladium={"ar": 14, "sdc": 100})
    sound, battered = (new_pieces(mail, HUMAN, ["torso"])[0] for _ in range(2))
    battered = battered.with_wear("palladium", {"lost": 35})
    _, advice = upgrade(dressed().receive([sound, battered][::order]), 0, "sdc", types=[])
    assert advice.moves[0].rated.suit.piece_at("torso").id == sound.id
