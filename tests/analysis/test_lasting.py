"""What a player can count on in the advice on lasting longest."""

from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from tests.analysis.asking import advised, fights_of, on_sale, shopping
from tests.support import BLOB, dressed, gear, knight, made, random_type, rate
from workshop.analysis.optimizer import shopping as lists
from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.question import LASTS, protections
from workshop.base.frozen import EMPTY, Frozen
from workshop.files.catalog import shipped
from workshop.model.body import HUMAN
from workshop.model.items import Role
from workshop.model.piece import Piece, new_pieces
from workshop.rules import SYSTEMS, rate_wearer

AS_THE_WINDOW_ASKS = {"upgrade": True, "tie_limbs": True, "match_extremities": True}
TIED = 0.95
"""The manual's promise: no simple suit, and no smaller budget's answer, lasts over 5% longer."""


def in_chain(*more, weapon="Long sword", **figures):
    return dressed(("Chain mail", "all"), ("Padding", "all"), *more, weapon=weapon, **figures)


def upgrade(rules, wearer, count=1, **caps):
    question = shopping(rules, LASTS, wearer, caps=caps, **AS_THE_WINDOW_ASKS)
    return question, advised(question, count)


def bought(suit, role):
    return [piece.name for piece in suit.bought if piece.role is role]


# Shields and wards


@pytest.mark.parametrize("rules", ["palladium", "gurps", "sns"])
def test_a_first_shield_is_bought_together_with_armor(rules):
    question, advice = upgrade(rules, in_chain(), cost=250)
    [suit] = advice.suits
    assert bought(suit, Role.SHIELD) and bought(suit, Role.ARMOR)
    assert bought(advice.moves[0], Role.SHIELD)
    assert suit.lasts > fights_of(question).lasts(rate(in_chain("Large wooden shield"), rules))


@pytest.mark.parametrize("wearer", [in_chain(weapon="Claymore"), dressed(body="horse")])
def test_no_shield_is_offered_without_a_free_hand(wearer):
    advice = upgrade("gurps", wearer.receive([Piece(shipped().types["Buckler"])]), count=3, cost=250)[1]
    assert not any(suit.rated.suit.equipped(Role.SHIELD) for suit in (*advice.suits, *advice.moves))


def test_a_shield_beside_a_two_handed_weapon_is_flagged():
    [problem] = rate(knight("Buckler", weapon="Halberd")).problems()
    assert problem.text == "Buckler has no hand free, since Halberd takes both"
    assert not rate(knight("Buckler", weapon="Mace")).problems()


def test_a_kept_shield_is_not_exchanged():
    wearer = in_chain("Buckler")
    question = shopping("gurps", LASTS, wearer, caps={"cost": 200}, **AS_THE_WINDOW_ASKS)
    assert bought(advised(question).suits[0], Role.SHIELD)
    kept = advised(replace(question, kept=wearer.suit.by_role[Role.SHIELD])).suits[0]
    assert kept.rated.suit.equipped(Role.SHIELD).name == "Buckler"


def test_an_energy_shield_is_bought_and_no_trifle_tops_the_moves():
    advice = upgrade("fading_suns", dressed(("Stiffsynth", "all")), cost=1000, weight=10)[1]
    assert bought(advice.suits[0], Role.WARD) == ["Dueling energy shield"]
    assert [bought(move, Role.WARD) for move in advice.moves] == [["Standard energy shield"]]


def test_the_move_that_gains_most_is_listed_beside_cheaper_trifles():
    advice = upgrade("fading_suns", knight(("Padding", "all"), "Large wooden shield"), cost=1200, weight=91)[1]
    assert any(bought(move, Role.WARD) for move in advice.moves)


def test_no_move_buys_again_what_a_cheaper_one_leaves_on():
    wearer = dressed(("Plate", "head torso arms"), ("Chain mail", "legs"), weapon="Claymore")
    question = shopping("palladium", LASTS, wearer, types=["Plate"], caps={"cost": 1200}, **AS_THE_WINDOW_ASKS)
    assert [move.spent for move in advised(question).moves] == [300]


def test_padding_does_not_come_off_needlessly():
    wearer = dressed(("Plate", "head torso arms"), ("Chain mail", "legs"), ("Padding", "all"), weapon="Claymore")
    [suit] = upgrade("palladium", wearer, cost=300, weight=80)[1].suits
    assert suit.bought
    assert all(suit.rated.suit.stacks[slot][-1].name == "Padding" for slot in HUMAN.main_slots)


def test_a_spell_is_never_sold_and_stays_on():
    advice = upgrade("palladium", in_chain("Minor ward"), cost=100_000)[1]
    assert [ward.name for ward in advice.suits[0].rated.suit.by_role[Role.WARD]] == ["Minor ward"]


def test_a_shield_is_part_of_the_proven_best_where_it_adds_to_the_stat():
    types = [made(sns={"dr_max": 4, "cost": 100}), gear("shield", "Targe", sns={"dr_max": 2, "cost": 30})]
    for budget, most in ((29, 0), (99, 2), (129, 4), (130, 6)):
        [suit] = advised(shopping("sns", "dr_max", types=types, caps={"cost": budget})).suits
        assert (suit.protection, suit.proven) == (most, True)


def test_fading_suns_offers_no_fantasy_gear_by_default():
    names = {armor.name for armor in on_sale("fading_suns")}
    assert {"Stiffsynth", "Plate"} <= names
    assert not {"Dragonbone", "Embroidered robes"} & names


# Ordinary weapons


@pytest.mark.parametrize("rules", SYSTEMS)
def test_ordinary_weapons_run_from_light_to_heavy_and_have_each_damage_type(rules):
    attacks = shopping(rules, LASTS).threat.attacks
    assert {attack.figures["type"] for attack in attacks} >= {"cut", "impale", "impact"}
    assert len({attack.figures["damage"] for attack in attacks}) >= 4


def test_a_suit_that_is_tuned_to_one_blow_is_told_its_weak_spot():
    """Defense 17 holds a rating of 16 for one Resilience, and breaks at once under a rating of 18."""
    brittle = made("Brittle", forum={"defense": 17, "magic_defense": 19, "resilience": 60, "cost": 100})
    sound = made("Sound", forum={"defense": 19, "magic_defense": 19, "resilience": 40, "cost": 100})
    question = shopping("forum", LASTS, types=[brittle, sound])
    [suit] = advised(question).suits
    assert (set(bought(suit, Role.ARMOR)), suit.weak_spot) == ({"Sound"}, None)
    [tuned] = advised(shopping("forum", LASTS, types=[brittle, sound], attack="8 cut", against=None)).suits
    assert (set(bought(tuned, Role.ARMOR)), tuned.lasts) == ({"Brittle"}, 100)
    assert wording.warnings(question, tuned) == ["Fails against the long sword: about 2 attacks, and 3 with no armor"]


def test_a_weapon_that_cannot_hurt_the_wearer_anyway_is_no_weak_spot():
    wearer = dressed(gear("natural", gurps={"dr": 5}))
    [suit] = upgrade("gurps", wearer, cost=250)[1].suits
    assert suit.bought
    assert suit.weak_spot is None


# A wearable answer


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_first_answer_has_few_types_and_matching_sides(rules):
    [suit] = advised(shopping(rules, LASTS, caps={"cost": 1000, "weight": 60}, tie_limbs=True)).suits
    assert len({(piece.name, piece.blocks) for piece in suit.bought if piece.slots}) <= 4
    stacks = {slot: suit.rated.suit.stack_text(slot) for slot in HUMAN.main_slots}
    assert (stacks["left_arm"], stacks["left_leg"]) == (stacks["right_arm"], stacks["right_leg"])


def test_a_knight_does_not_give_up_his_helm_to_make_room_for_heavier_greaves():
    wearer = knight(("Padding", "all"), "Large wooden shield")
    [suit] = upgrade("fading_suns", wearer, cost=1200, weight=91)[1].suits
    assert suit.rated.slot(suit.rated.state, "head")["dice"] >= 7


def test_a_lighter_padding_makes_room_for_a_breastplate():
    """Under the forum rules, the best torso takes two changes at once, and neither gains anything by itself."""
    by_hand = dressed(("Half plate", "torso"), ("Brigandine", "all"), ("Cloth", "all"), "Buckler")
    for budget in (480, 2300):
        question = shopping("forum", LASTS, caps={"cost": budget, "weight": 50}, tie_limbs=True)
        assert advised(question).suits[0].lasts >= TIED * fights_of(question).lasts(rate(by_hand, "forum"))


@pytest.mark.parametrize("stat", [LASTS, "ar"])
@pytest.mark.parametrize("is_upgrade", [True, False])
def test_advice_says_which_named_or_magic_pieces_come_off(stat, is_upgrade):
    cap = made("Cap", palladium={"ar": 2, "sdc": 1})
    charm = made("Charm", palladium={"ar": 2, "sdc": 1, "magic": True})
    wearer = dressed((cap, "head legs"), (charm, "torso"))
    wearer = wearer.with_pieces([replace(wearer.suit.piece_at("head"), own_name="Old Faithful")])
    question = shopping("palladium", stat, wearer, types=["Plate"], caps={"cost": 1000}, upgrade=is_upgrade)
    [suit] = advised(question).suits
    assert "Takes off Old Faithful and Charm" in wording.warnings(question, suit)
    assert "Comes off: Old Faithful (head)" in lists.shopping_list(question, suit)


@pytest.mark.parametrize("budget", [20, 40, 75])
def test_no_type_both_stays_on_and_comes_off(budget):
    wearer = dressed(("Padding", "all"))
    question = shopping("palladium", "ar", wearer, types=["Soft leather"], caps={"cost": budget}, upgrade=True)
    [suit] = advised(question).suits
    assert [row.price for row in lists.shopping_rows(question, suit) if row.name == "Padding"] == ["comes off"]
    stacks = suit.rated.suit.stacks
    assert ("Padding" in [piece.name for piece in stacks["hands"]]) == (stacks["right_arm"][0].name == "Padding")


# Never beaten


def random_question(random, rules):
    """Asks for an upgrade, on a random catalog, body and wear rule."""
    system = SYSTEMS[rules]
    types = [random_type(random, f"Type {number}") for number in range(random.randint(4, 9))]
    types += random.sample([armor for armor in on_sale(rules) if armor.role is Role.SHIELD], 2)
    wearer = dressed((types[0], "all"), body=random.choice([HUMAN, BLOB, "tailed"]), weapon="Mace")
    house = EMPTY
    if system.wear_rules:
        house = system.wear_rules.house_with(EMPTY, random.choice(list(system.wear_rules.presets)))
    present = rate_wearer(system, wearer, house)
    suits = [present.with_suit(wearer.equip(armor, ["all"]).suit) for armor in types[1:-2]]
    dearest = max(suit.stats(suit.state)["cost"] for suit in suits)
    weight = present.stats(present.state)["weight"] + random.randint(5, 50)
    caps = {"cost": int(dearest * random.uniform(0.1, 0.7)), "weight": int(weight)}
    question = shopping(rules, LASTS, wearer, types=types, caps=caps, upgrade=True, options=Frozen(highest_dr=0))
    return replace(question, present=present, ordinary=None)


def by_hand(question):
    """Yields each whole suit of one type, and the present suit with each single purchase, if it is within the caps."""
    present = question.present
    unarmored = present.suit.without(present.suit.by_role[Role.ARMOR])
    for armor in question.wearable:
        pieces = new_pieces(armor, present.body, present.system.slots_of(present.body))
        for start, new in ((unarmored, pieces), (present.suit, pieces), *((present.suit, [one]) for one in pieces)):
            suit = present.with_suit(start.with_pieces(new))
            fits = suit.stats(suit.state)["weight"] <= question.caps["weight"]
            if fits and sum(map(suit.piece_cost, new)) <= question.caps["cost"] and follows_the_rulings(suit):
                yield suit


def follows_the_rulings(rated):
    for stack in rated.suit.stacks.values():
        blocks = [piece.armor.blocks[rated.system.id] for piece in stack]
        if sum(block.get("dice", 0) for block in blocks[1:]) > 2:
            return False
        leather = [block["dr"] for block in blocks if block.get("material") == "flexible"]
        if len(leather) > 1 and sum(leather) > 3:
            return False
    return True


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_stat_whole_suit_or_single_purchase_lasts_longer(rules, seed):
    question = random_question(Random(f"{rules} {seed}"), rules)
    fights = fights_of(question)
    [found] = advised(question).suits
    assert found.lasts == fights.lasts(found.rated)
    for stat in protections(question.system):
        for by_mean in {True, not question.system.stat[stat].per_slot}:
            [rival] = advised(replace(question, stat=stat, by_mean=by_mean)).suits
            assert found.lasts >= TIED * rival.lasts, stat
    rivals = sorted(by_hand(question), key=lambda suit: -fights.endurance(suit, 24))
    assert all(found.lasts >= TIED * fights.lasts(suit) for suit in rivals[:6])


@pytest.mark.parametrize("rules", SYSTEMS)
def test_more_money_gives_no_worse_answer(rules):
    budgets = (30, 500, 1200, 4000)
    questions = [shopping(rules, LASTS, caps={"cost": cost, "weight": 60}, tie_limbs=True) for cost in budgets]
    lasts = [advised(question).suits[0].lasts for question in questions]
    assert all(now >= TIED * most for now, most in zip(lasts, accumulate(lasts, max), strict=True))
    assert lasts[-1] > 1.5 * lasts[0]


def test_sdc_is_bought_without_losing_the_rounded_ar():
    """Each dearer piece is paid for by a cheaper one elsewhere, which may leave the mean AR just under a step."""
    question = shopping("palladium", LASTS, caps={"cost": 500, "weight": 40}, tie_limbs=True, against=None)
    armor = tuple(armor for armor in question.types if armor.role is Role.ARMOR)
    [most_ar] = advised(replace(question, types=armor, stat="ar", minimize="cost")).suits
    [suit] = advised(replace(question, types=armor)).suits
    assert suit.figures["ar"] == most_ar.figures["ar"] == 15
    assert suit.figures["sdc"] > most_ar.figures["sdc"]
