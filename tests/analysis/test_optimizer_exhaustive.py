"""The optimizer against trying every suit with the real rules."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from tests.analysis.asking import advised, fights_of
from tests.support import BLOB, battered, dressed, gear, made, random_type, rate
from workshop.analysis.forecast.lasting import HORIZON
from workshop.analysis.forecast.odds import forecast
from workshop.analysis.forecast.outlook import FULL
from workshop.analysis.optimizer.question import LASTS, Question, burdens, protections
from workshop.analysis.optimizer.solver import Solver
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.model.body import HUMAN
from workshop.model.items import Category, Role
from workshop.model.piece import Piece, new_pieces
from workshop.rules import SYSTEMS

CATEGORIES = list(Category)
AS_THEY_ARE = Frozen(highest_dr=0)
GEAR = [
    gear(
        "shield",
        palladium={"parry": 2, "sdc": 6},
        gurps={"pd": 2},
        sns={"dr_max": 2},
        fading_suns={"dice": 3},
        forum={"defense": 18, "resilience": 12},
    ),
    gear(
        "natural",
        palladium={"ar": 11},
        gurps={"dr": 2},
        sns={"dr_max": 2},
        fading_suns={"dice": 2},
        forum={"defense": 9, "magic_defense": 4, "resilience": 20},
    ),
    gear(
        "ward",
        palladium={"ar": 15, "sdc": 30},
        gurps={"dr": 1, "pd": 1},
        sns={"dr_max": 3},
        fading_suns={"low": 4, "high": 6, "hits": 5},
        forum={"defense": 17, "magic_defense": 12, "resilience": 6},
    ),
]


def is_well_layered(rated, stack, kept):
    """Under Fading Suns only 2 dice go under other armor, and under GURPS a slot has only DR 3 of leather."""
    rules = rated.system.id
    for depth in range(len(stack)):
        own, *beneath = [each.piece.armor.blocks[rules] for each in stack[depth:]]
        if all(each.piece in kept for each in stack[depth:]):
            continue
        if rules == "fading_suns" and sum(block["dice"] for block in beneath) > 2:
            return False
        if rules == "gurps" and own["material"] == "flexible":
            leather = sum(block["dr"] for block in beneath if block["material"] == "flexible")
            if own["dr"] + leather > max(3, own["dr"]):
                return False
    return True


def every_suit(present, offers, kept=(), tied=False):
    """Yields each suit's rating, figures and price. `offers` are pieces with their prices."""
    body, taken = present.body, {place for piece in kept for place in piece.places}
    others = [piece for piece in present.suit.pieces if piece.role is not Role.ARMOR]
    by_place = {}
    for piece, price in offers:
        if taken.isdisjoint(piece.places) and not (tied and piece.slots[0].startswith("right")):
            by_place.setdefault(piece.places[0], [None]).append((piece, price))
    for chosen in product(*by_place.values()):
        new = [offer for offer in chosen if offer]
        lefts = [(piece, price) for piece, price in new if tied and "left" in piece.slots[0]]
        new += [(replace(piece, slots=body.mirrored(piece.slots[0])[1:]).copy(), price) for piece, price in lefts]
        with suppress(UserError):
            rated = present.with_suit(present.suit.wearing([*others, *kept, *(piece for piece, _ in new)]))
            if not all(is_well_layered(rated, stack, kept) for stack in rated.stacks.values()):
                continue
            slots = [rated.slot(rated.state, slot) for slot in body.main_slots]
            weakest = {f"weakest {key}": min(own[key] for own in slots) for key in slots[0]}
            yield rated.overall(rated.state) | weakest | {"cost": sum(price for _, price in new), "rated": rated}


def for_sale(present, types):
    pieces = (piece for armor in types for piece in new_pieces(armor, present.body, present.body.main_slots))
    return [(piece, present.piece_cost(piece)) for piece in pieces]


def varied_type(random, name, category):
    armor = random_type(random, name).with_figure("category", category)
    if random.random() < 0.3:
        armor = armor.with_figure("sns.quality", 1).with_figure("forum.weight", random.randint(1, 9))
    return armor.with_figure("forum.magic_defense", 0) if random.random() < 0.2 else armor


def random_wearer(random, body=HUMAN):
    if random.random() < 0.4:
        return dressed(body=body)
    figures = {"body_weight": random.randint(60, 500), "sns": {"class_levels": random.randint(0, 2)}}
    return dressed(*random.sample(GEAR, 2), body=body, size=random.choice([1, Fraction(7, 4)]), **figures)


def rated_at_random(random, wearer, rules):
    house = {field.key: random.random() < 0.4 for field in SYSTEMS[rules].house_rules if field.kind == "switch"}
    attack = f"damage={random.choice(['2d6', '3d8+4', '11'])} {random.choice(['cut', 'impale', 'impact', 'magic'])}"
    return rate(wearer, rules, attack, **house)


def rounded(figures, keys):
    return [round(float(figures[key]), 7) for key in keys]


def hold_against(suits, question, solver):
    stat, target = "weakest " * question.by_weakest + question.stat, question.target
    allowed = [own for own in suits if all(own[key] - cap <= 1e-10 for key, cap in question.caps.items())]
    allowed = [own for own in allowed if target is None or own[stat] >= target]

    def rank(figures):
        protection, ties = [-value for value in rounded(figures, [stat])], rounded(figures, question.ties)
        return protection + ties if target is None else ties + protection

    solved = solver.best(question.caps, target)
    assert bool(solved) == bool(allowed)
    if solved:
        found = solved.proposal
        assert rank(found.amounts | {stat: found.protection}) == min(map(rank, allowed))
        assert found.proven


def ask_around(random, suits, question):
    for stat, _ in product(protections(question.system), range(2)):
        # Caps and targets that some suit meets exactly.
        sample = random.choice(suits)
        caps = Frozen((key, Fraction(sample[key])) for key in burdens(question.system) if random.random() < 0.7)
        most = replace(question, stat=stat, caps=caps)
        least = replace(most, target=random.choice(suits)[stat], minimize=random.choice(["weight", "cost"]))
        for own in (most, least):
            hold_against(suits, own, Solver(Wardrobe(own)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_stat_around_damaged_kept_pieces(rules, seed):
    """Kept pieces, some damaged and some that the system cannot rate, fill all but a few places."""
    random = Random(f"{rules} {seed}")
    types = [varied_type(random, f"Type {n}", CATEGORIES[n % 3]) for n in range(random.randint(3, 7))]
    places = random.sample(list(product(HUMAN.main_slots, range(3))), 18)
    places.sort(key=lambda place: place[0] if seed % 2 else "")
    suits, pieces = 1, []
    for slot, rank in places:
        if suits * (ways := 1 + sum(armor.rank == rank for armor in types)) <= 300:
            suits *= ways
        else:
            filler = varied_type(random, f"Old {slot} {rank}", CATEGORIES[rank])
            pieces.append(Piece(filler if random.random() < 0.3 else made("Unrated", CATEGORIES[rank]), (slot,)))
    wearer = battered(random_wearer(random).put_on(pieces), rules, random, hits=random.choice([0, 2, 8]))
    present, kept = rated_at_random(random, wearer, rules), wearer.suit.by_role[Role.ARMOR]
    question = Question(wearer, present, tuple(types), kept=kept, by_mean=True, options=AS_THEY_ARE)
    ask_around(random, list(every_suit(present, for_sale(present, types), kept)), question)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_stat_on_a_bare_wearer(rules, tied):
    random, wearer = Random(f"{rules} {tied}"), dressed()
    categories = ["light", "light", "heavy"] if tied else ["medium", "medium"]
    types = [varied_type(random, f"Type {n}", category) for n, category in enumerate(categories)]
    present = rate(wearer, rules, "damage=3d6 impact")
    suits = list(every_suit(present, for_sale(present, types), tied=tied))
    for by_mean in (False, True):
        question = Question(wearer, present, tuple(types), tie_limbs=tied, by_mean=by_mean, options=AS_THEY_ARE)
        ask_around(random, suits, question)


def upgrade_case(random, rules):
    """Returns a question about a three-slot wearer with damaged armor and ready-made items, and every suit for it."""
    old, light, shirt, coat = map(
        varied_type, [random] * 4, ("Old", "Light", "Shirt", "Coat"), ["heavy", "light", "light", "heavy"]
    )
    types = [light, shirt.with_figure("covers", ("crown", "middle")), coat.with_figure("covers", ("middle", "foot"))]
    wearer = battered(random_wearer(random, BLOB).equip(old, ["all"]), rules, random, hits=3)
    present = rated_at_random(random, wearer, rules)
    stash = tuple(new_pieces(varied_type(random, "Loot", "medium"), BLOB, ["crown"]))
    offers = for_sale(present, types) + [(piece, 0) for piece in (*wearer.suit.by_role[Role.ARMOR], *stash)]
    for piece in wearer.suit.by_role[Role.ARMOR]:
        alone = present.with_suit(present.suit.wearing([piece]))
        if points := {job.key: job.points for job in alone.repairs.jobs() if not job.refusal}:
            price = alone.repairs.quote(points).cost
            offers.append((alone.repairs.mend(points).pieces[0], price))
    question = Question(wearer, present, tuple(types), upgrade=True, stash=stash, options=AS_THEY_ARE)
    return question, list(every_suit(present, offers))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_stat_for_an_upgrade_with_repairs_and_ready_made_items(rules, seed):
    random = Random(f"upgrade {rules} {seed}")
    question, suits = upgrade_case(random, rules)
    ask_around(random, suits, replace(question, by_mean=bool(seed % 2)))


def hold_lasting_against(suits, question, random):
    """Every suit is tried, and the best dozen are fought out. The winner is then held against the real forecast."""
    fights = fights_of(question)
    rough = np.array([fights.endurance(suit["rated"], 12) for suit in suits])
    for sample in random.sample(suits, 2):
        caps = {key: Fraction(sample[key]) for key in ("cost", "weight")[: random.randint(1, 2)]}
        within = [all(suit[key] - cap <= 1e-10 for key, cap in caps.items()) for suit in suits]
        [found] = advised(replace(question, caps=Frozen(caps))).suits
        leaders = np.argsort(-rough * within)[: min(12, sum(within))]
        assert found.lasts >= 0.96 * max(fights.lasts(suits[number]["rated"]) for number in leaders)
    mix, life = found.rated.defended(found.rated.probe), question.system.life(question.wearer)
    assert found.lasts == pytest.approx(
        forecast(found.rated, mix, life, HORIZON, FULL._replace(states=600)).lasts, 0.04
    )


@pytest.mark.parametrize("rules", SYSTEMS)
def test_lasting_on_a_bare_wearer(rules):
    random, wearer = Random(f"lasting {rules}"), dressed(body=BLOB)
    types = [varied_type(random, f"Type {n}", category) for n, category in enumerate(["light", "light", "heavy"])]
    present = rated_at_random(random, wearer, rules)
    question = Question(wearer, present, tuple(types), LASTS, options=AS_THEY_ARE)
    hold_lasting_against(list(every_suit(present, for_sale(present, types))), question, random)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_lasting_for_an_upgrade(rules):
    random = Random(f"lasting upgrade {rules}")
    question, suits = upgrade_case(random, rules)
    hold_lasting_against(suits, question, random)
