from fractions import Fraction
from random import Random

import pytest

from tests.support import battered, dressed, hit, made, random_wearer, random_type, rate, reading
from workshop.analysis.curves import Curve
from workshop.base.frozen import EMPTY
from workshop.files.catalog import shipped
from workshop.model.body import MAIN_SLOTS, SLOTS
from workshop.model.items import DAMAGE_TYPES, Piece
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS

seeded = pytest.mark.parametrize("seed", range(25))
every_system = pytest.mark.parametrize("rules", SYSTEMS)


def protection(suit):
    values = reading(suit)
    drs = [reading(suit, attack=f"2d6 {kind}")["dr"] for kind in DAMAGE_TYPES]
    return [values["ar"], values["impale_ar"], values["impact_ar"], *drs]


def no_lower(after, before):
    return all(new >= old for new, old in zip(after, before, strict=True))


@seeded
def test_the_order_of_equipping_never_matters(seed):
    random = Random(seed)
    suit, again = random_wearer(random), Suit("Random")
    for piece in random.sample(suit.pieces, len(suit.pieces)):
        again = again.equipped(piece.type, [piece.slot], layer=True)
    assert again == suit


@seeded
def test_one_more_piece_never_lowers_protection(seed):
    random = Random(seed)
    suit = battered(random_wearer(random), "palladium", random, seed % 12)
    for number in range(8):
        piece = Piece(random_type(random, f"More {number}"), random.choice(SLOTS))
        if all(other.place != piece.place for other in suit.pieces):
            before, suit = protection(suit), suit.with_pieces([piece])
            assert no_lower(protection(suit), before)


@seeded
def test_wear_never_raises_protection_and_the_shares_add_up(seed):
    random = Random(seed)
    suit = random_wearer(random)
    for _ in range(20):
        rated, damage = rate(suit), random.randint(1, 15)
        result = hit(suit, f"5 {damage} {random.choice(['', *MAIN_SLOTS])}")
        after = rate(result.suit)
        assert no_lower(protection(suit), protection(result.suit))
        assert sum(rated.state) - sum(after.state) + result.harm == damage
        assert after.stats(after.state) == rated.stats(after.state)
        for layer in after.layers:
            assert all(0 <= member.lost <= member.capacity for member in layer.members)
            slack = 0 if layer.left else 1
            assert abs(Fraction(layer.lost) - (layer.full - layer.left)) <= slack
        suit = result.suit


@seeded
@every_system
def test_no_edit_improves_a_worn_piece(seed, rules):
    random = Random(seed)
    suit = battered(random_wearer(random), rules, random, 12)

    def stages(suit):
        rated = rate(suit, rules)
        return {piece: rated.condition(rated.state, piece).stage for piece in rated.pieces}

    for number in range(6):
        before = stages(suit)
        suit = suit.equipped(random_type(random, f"New {number}"), [random.choice(SLOTS)], layer=number % 2)
        assert all(stage == before.get(piece, 0) for piece, stage in stages(suit).items())


@seeded
@every_system
def test_what_is_booked_is_what_was_resolved_and_any_track_can_be_set(seed, rules):
    random = Random(seed)
    rated = rate(battered(random_wearer(random), rules, random), rules)
    state = tuple(random.randint(0, track.full) for track in rated.tracks())
    booked = rate(rated.book(state), rules)
    assert booked.state == state or len(booked.state) < len(state), "only items that became alike may merge"


@seeded
@every_system
def test_every_figure_has_a_working_at_every_step(seed, rules):
    random = Random(seed)
    curve = Curve(rate(battered(random_wearer(random), rules, random), rules))
    assert 0 <= curve.marker <= curve.span
    for step in curve.steps[:: 1 + len(curve.steps) // 5]:
        assert curve.new.aged(step.worn) == step.state
        values = curve.new.reading(step.state)
        assert set(values) == set(SYSTEMS[rules].stat)
        for key, value in values.items():
            assert curve.new.working(step.state, key, "torso") or value in (0, ())


@every_system
def test_an_unrated_piece_is_left_out_and_named(rules):
    suit = dressed((made("Barrel"), "torso"))
    assert reading(suit, rules)["weight"] == 0
    assert "Barrel (torso) has no" in rate(suit, rules).problems()[0].text
    assert "Barrel (torso) has no" in hit(suit, "damage=5", rules).line


@every_system
def test_a_bare_body_has_a_curve_of_one_point(rules):
    assert [row["worn"] for row in Curve(rate(Suit("Bare"), rules)).rows()] == [0]


@every_system
def test_wear_is_kept_per_system_and_repair_undoes_it(rules):
    new = dressed(("Plate", "all"), ("Padding", "all"))
    suit = battered(new, rules, Random(1), 10)
    assert [other for other in SYSTEMS if rate(suit, other).state != rate(new, other).state] == [rules]
    rated = rate(suit, rules)
    mended = rated.mend({job.key: job.points for job in rated.jobs(SYSTEMS[rules].repair_options.fill(EMPTY))})
    assert sum(rate(mended, rules).state) > sum(rated.state)


@every_system
def test_the_catalog_is_rated_throughout(rules):
    items = [*shipped().types.values(), *shipped().weapons.values()]
    assert len(shipped().types) >= 24
    assert all(rules in item.blocks and set(item.sources) == set(item.by_path()) for item in items)
    assert not [
        p for armor in shipped().types for p in rate(dressed((armor, "all")), rules).problems() if "outside" in p.text
    ]
