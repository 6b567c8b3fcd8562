"""The optimizer against trying every suit with the real rules."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.support import battered, made, random_type, rate
from workshop.analysis.forecast.outlook import finish
from workshop.analysis.optimizer.question import Question, burdens, protections
from workshop.analysis.optimizer.suits import best_suits
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.model.body import MAIN_SLOTS
from workshop.model.items import CATEGORIES, Piece
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS

HIGHEST_DR = 2


def pieces_of(armor, slot, rules):
    """Every way to build it."""
    figures = armor.blocks[rules]
    yield Piece(armor, slot)
    if rules == "gurps" and figures["material"] != "underlayer" and "cost" not in figures:
        grades = ["standard"] if figures["material"] == "flexible" else SYSTEMS[rules].figures["grade"].choices
        for grade, dr in product(grades, range(1, HIGHEST_DR + 1)):
            yield Piece(armor, slot, blocks=Frozen(gurps=Frozen(grade=grade, dr=dr)))


def every_suit(worn, types, locked, tied=False):
    """The figures of each."""
    taken = {piece.place for piece in locked}
    places = [
        [None, *(piece for armor in types if armor.rank == rank for piece in pieces_of(armor, slot, worn.system.id))]
        for slot, rank in product(MAIN_SLOTS, range(len(CATEGORIES)))
        if (slot, rank) not in taken and not (tied and slot.startswith("right"))
    ]
    for chosen in product(*places):
        new = [piece for piece in chosen if piece]
        new += [replace(p, slot=p.slot.replace("left", "right")) for p in new if tied and "left" in p.slot]
        rated = worn.system.rate(worn.suit.wearing([*locked, *new]), worn.house, worn.probe)
        slots = [rated.slot(rated.state, slot) for slot in MAIN_SLOTS]
        yield rated.overall(rated.state) | {f"weakest {key}": min(own[key] for own in slots) for key in slots[0]}


def varied_type(random, name, category):
    armor = random_type(random, name).with_figure("category", category)
    if random.random() < 0.3:
        armor = armor.with_figure("sns.quality", 1).with_figure("forum.weight", random.randint(1, 9))
    return armor.with_figure("forum.magic_defense", 0) if random.random() < 0.2 else armor


def random_wearer(random):
    if random.random() < 0.5:
        return Suit("Wearer")
    natural = Frozen(natural_defense=random.randint(0, 15), natural_magic_defense=4, natural_resilience=20)
    training = Frozen(shield=random.randint(0, 3), class_levels=random.randint(0, 2))
    return Suit("Wearer", body_weight=random.randint(60, 500), blocks=Frozen(forum=natural, sns=training))


def random_case(random, rules, most):
    """Locked pieces, some worn and some that the system cannot rate, fill all but a few places."""
    types = [varied_type(random, f"Type {n}", CATEGORIES[n % 3]) for n in range(random.randint(3, 7))]
    ways = [1 + sum(len(list(pieces_of(a, "head", rules))) for a in types if a.rank == rank) for rank in range(3)]
    places = [(slot, rank) for slot in random.sample(MAIN_SLOTS, 6) for rank in random.sample(range(3), 3)]
    if random.random() < 0.5:
        random.shuffle(places)
    suits, pieces = 1, []
    for slot, rank in places:
        if suits * ways[rank] <= most:
            suits *= ways[rank]
        else:
            filler = varied_type(random, f"Old {slot} {rank}", CATEGORIES[rank])
            pieces.append(Piece(filler if random.random() < 0.3 else made("Unrated", CATEGORIES[rank]), slot))
    suit = battered(random_wearer(random).wearing(pieces), rules, random, hits=random.choice([0, 2, 8]))
    house = {field.key: random.random() < 0.4 for field in SYSTEMS[rules].house_rules if field.kind == "switch"}
    attack = f"damage={random.choice(['2d6', '3d8+4', '11'])} {random.choice(['cut', 'impale', 'impact', 'magic'])}"
    return rate(suit, rules, attack, **house), types


def rounded(figures, keys):
    return [round(float(figures[key]), 7) for key in keys]


def hold_against(suits, question):
    stat, target = "weakest " * question.by_weakest + question.stat, question.target
    allowed = [own for own in suits if all(own[key] - cap <= 1e-10 for key, cap in question.caps.items())]
    allowed = [own for own in allowed if target is None or own[stat] >= target]
    ties = ["weight", "cost"] if question.spare == "weight" else ["cost", "weight"]

    def rank(figures):
        protection = [-value for value in rounded(figures, [stat])]
        return protection + rounded(figures, ties) if target is None else rounded(figures, ties) + protection

    try:
        [found] = finish(best_suits(question, 1))
    except UserError:
        assert not allowed or (len(allowed) == 1 and not allowed[0]["weight"])
        return
    assert rank(found.figures | {stat: found.protection}) == min(map(rank, allowed))
    assert found.proven


def ask_around(random, suits, question):
    system = question.system
    for stat, _ in product(protections(system), range(3)):
        # Caps and targets that some suit meets exactly.
        sample = random.choice(suits)
        caps = Frozen((key, Fraction(sample[key])) for key in burdens(system) if random.random() < 0.7)
        hold_against(suits, replace(question, stat=stat, caps=caps))
        spare = random.choice(["weight", "cost"])
        hold_against(suits, replace(question, stat=stat, caps=caps, target=random.choice(suits)[stat], spare=spare))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_stat_around_worn_locked_pieces(rules, seed):
    random = Random(f"{rules} {seed}")
    worn, types = random_case(random, rules, most=400)
    locked = worn.suit.pieces
    options = Frozen(highest_dr=HIGHEST_DR)
    question = Question(worn, tuple(types), "", locked=locked, locked_are_owned=False, options=options)
    ask_around(random, list(every_suit(worn, types, locked)), question)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_stat_on_a_bare_wearer(rules, tied):
    random = Random(f"{rules} {tied}")
    categories = ["light", "light", "heavy"] if tied else ["medium", "medium"]
    # A fixed price leaves one make of each, so that the suits can be counted.
    types = [
        varied_type(random, f"Type {n}", own).with_figure("gurps.cost", 90 + n) for n, own in enumerate(categories)
    ]
    worn = rate(Suit("Wearer"), rules, "damage=3d6 impact")
    suits = list(every_suit(worn, types, [], tied))
    for every_slot in (False, True):
        ask_around(random, suits, Question(worn, tuple(types), "", tie_limbs=tied, every_slot=every_slot))
