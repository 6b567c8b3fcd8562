"""Suits and hits in a line, for tests and benchmarks."""

import json
from dataclasses import replace
from fractions import Fraction
from random import Random

from workshop.base.frozen import Frozen
from workshop.cli.common import catalog
from workshop.cli.main import main
from workshop.files.campaign.items import read_item
from workshop.files.catalog import shipped
from workshop.model.body import SLOTS, expand
from workshop.model.items import CATEGORIES, LOOKS, ArmorType, Piece
from workshop.model.suit import Suit
from workshop.play.hits import parse_attack, parse_hit
from workshop.play.strike import strike
from workshop.rules import SYSTEMS


def dressed(*layers, name="Knight", **wearer):
    """`dressed(("Plate", "head torso"), ("Chain mail", "arms legs"))`; a type may also be given as a value."""
    types = shipped().types
    pieces = [Piece(types.get(armor, armor), slot) for armor, on in layers for slot in expand(on.split())]
    return Suit(name, **wearer).wearing(pieces)


def knight(**wearer):
    return dressed(("Plate", "head torso"), ("Chain mail", "arms legs"), **wearer)


def made(name="Test", category="heavy", weight=50, **figures):
    return read_item(ArmorType, name, {"category": category, "weight": weight, **figures})


def rate(suit, rules="palladium", attack=None, **house):
    system = SYSTEMS[rules]
    return system.rate(suit, Frozen(house), attack and parse_attack(attack, system))


def reading(suit, rules="palladium", attack=None, **house):
    rated = rate(suit, rules, attack, **house)
    return rated.reading(rated.state)


def hit(suit, text, rules="palladium", seed=0, **house):
    return strike(rate(suit, rules, **house), parse_hit(text, SYSTEMS[rules], shipped().weapons), Random(seed))


def worn_to(suit, *state, rules="palladium"):
    return rate(suit, rules).book(state)


def random_type(random, name):
    """Rated under all five systems."""
    whole = random.randint
    return made(
        name,
        random.choice(CATEGORIES),
        Fraction(whole(10, 700), 10),
        look=random.choice(LOOKS),
        palladium={
            "ar": whole(5, 18),
            "impale_ar": whole(3, 18),
            "impact_factor": Fraction(whole(3, 10), 10),
            "dex": Fraction(whole(0, 6), 2),
            "sdc": whole(1, 160),
            "cost": whole(10, 1200),
        },
        gurps={
            "material": random.choice(["plate", "chain", "flexible", "underlayer"]),
            "grade": random.choice(["cheap", "standard", "expensive", "advanced"]),
            "dr": whole(1, 8),
        },
        sns={"dr_max": whole(1, 12), "skill_penalty": whole(0, 4), "cost": whole(5, 600)},
        fading_suns={"dice": whole(1, 12), "tolerance_steps": whole(-1, 3), "dex": whole(0, 3), "cost": whole(1, 90)},
        forum={
            "defense": whole(2, 30),
            "magic_defense": whole(0, 12),
            "resilience": whole(1, 60),
            "cost": whole(5, 600),
        },
    )


def random_suit(random, types=None, name="Random"):
    types = types or [random_type(random, f"Type {number}") for number in range(6)]
    pieces = [Piece(random.choice(types), random.choice(SLOTS)) for _ in range(random.randint(1, 20))]
    return Suit(name).with_pieces(pieces)


def battered(suit, rules, random, hits=6):
    """After some rolled hits, with wear on under every system."""
    house = {"sdc_wear": True} if "sdc_wear" in SYSTEMS[rules].house_rules.fields else {}
    for _ in range(hits):
        text = f"3d6 {random.choice(['cut', 'impale', 'impact'])} {random.choice(['', 'head', 'torso'])}"
        suit = hit(suit, text, rules, random.random(), **house).suit
    return replace(suit, harm=0, stun=0)


def armor_command(capsys, *arguments):
    """Runs `armor`. Gives its exit code, its output (parsed, with --json) and its errors."""
    catalog.cache_clear()
    code = main([str(argument) for argument in arguments])
    out, err = capsys.readouterr()
    return code, json.loads(out) if "--json" in arguments and not code else out, err
