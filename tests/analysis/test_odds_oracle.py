"""The exact odds against icepool, under rules that are written again in oracle.py."""

from fractions import Fraction
from functools import cache

import pytest
from icepool import Die, d

from tests.analysis import oracle
from tests.support import dressed, made, rate, worn_to
from workshop.analysis.forecast.odds import forecast
from workshop.base.frozen import Frozen
from workshop.model.body import MAIN_SLOTS
from workshop.play.hits import parse_attack


def agree(rated, attacks, model, start, nothing, hit_points, count, tracks=lambda wear: wear):
    """`nothing` is the model's wear with no armor left; `tracks` turns its wear into the workshop's order."""
    mix = [(parse_attack(text, rated.system), weight) for text, weight in attacks.items()]
    ours = forecast(rated, mix, hit_points, count)
    assert ours.exact
    assert ours.thresholds
    assert 0.01 < ours.down.chances[-1] < 1
    bare = oracle.mean_harm(model(nothing))
    useless = cache(lambda wear: oracle.mean_harm(model(wear)) >= bare)
    main = [track.main for track in rated.tracks()]
    for attack, (wear, joint) in enumerate(oracle.stepped(model, start, hit_points, count), 1):
        assert ours.down.chances[attack] == pytest.approx(float(joint.probability(oracle.DOWN)), abs=1e-9)
        assert ours.broken.chances[attack] == pytest.approx(oracle.chance(wear, useless), abs=1e-9)
        for mark, event in ours.thresholds.items():
            passed = oracle.chance(wear, lambda state, mark=mark: tracks(state)[mark.track] <= mark.left)
            assert event.chances[attack] == pytest.approx(passed, abs=1e-9)
        points = wear.map(lambda state: sum(n * on for n, on in zip(tracks(state), main, strict=True)), star=False)
        harm = joint.map(lambda _, taken: hit_points if taken < 0 else taken, star=True)
        for band, die in ((ours.points, points), (ours.harm, harm)):
            assert band[attack].tolist() == [die.quantile_low(tenths, 10) for tenths in (1, 5, 9)]
    return ours


def layer(category, ar=10, sdc=20, factor=1, **figures):
    return made(category, category, palladium={"ar": ar, "sdc": sdc, "impact_factor": factor}, **figures), "all"


LAYERS = [(15, 14, Fraction(3, 5)), (12, 9, Fraction(1, 2)), (7, 6, 1)]
LAYERED = dressed(*(layer(name, *figures) for name, figures in zip(("heavy", "medium", "light"), LAYERS, strict=True)))
NEW, GONE = (14, 9, 6), (0, 0, 0)


def test_palladium_cuts_through_three_layers():
    model = oracle.palladium(LAYERS, 2 @ d(6) + 2, bonus=1)
    ours = agree(rate(LAYERED), {"2d6+2 +1": 1}, model, NEW, GONE, 30, 10)
    assert 0.1 < ours.broken.chances[-1] < 0.99


def test_palladium_impacts_with_a_house_rule_from_present_wear():
    model = oracle.palladium(LAYERS, 2 @ d(4), impact=True, doubles=True)
    rated = rate(worn_to(LAYERED, 6, 9, 6), natural_20_doubles=True)
    ours = agree(rated, {"2d4 impact": 1}, model, (6, 9, 6), GONE, 25, 10)
    assert [mark.left for mark in ours.thresholds if mark.track == 0] == [4, 0]


def test_a_weighted_mix():
    model = oracle.mixed((oracle.palladium(LAYERS, d(6)), 3), (oracle.palladium(LAYERS, 2 @ d(6), 4, impact=True), 1))
    agree(rate(LAYERED), {"1d6": 1.5, "2d6 +4 impact": 0.5}, model, NEW, GONE, 15, 8)


@pytest.mark.parametrize("kind", ["cut", "impale"])
def test_gurps_with_a_rolled_location_and_a_parry(kind):
    suit = dressed(layer("heavy", sdc=12, gurps={"material": "plate", "dr": 4}))
    model = oracle.gurps_plate(4, 12, d(6) + 1, 6, kind == "impale")
    agree(rate(suit, "gurps", sdc_wear=True), {f"1d+1 {kind} defense=6": 1}, model, (12,), (0,), 14, 9)


def test_sns_with_a_spell_that_is_no_armor():
    layers = layer("heavy", sdc=12, sns={"dr_max": 5}), layer("light", sdc=7, sns={"dr_max": 3})
    suit = dressed(*layers, blocks=Frozen(sns=Frozen(spells=2)))
    model = oracle.sns([(5, 12), (3, 7)], 2 @ d(6), spell=2)
    ours = agree(rate(suit, "sns", sdc_wear=True), {"2d6": 1}, model, (12, 7), (0, 0), 25, 9)
    assert 0.1 < ours.broken.chances[-1] < 1


@pytest.mark.parametrize("critical", [False, True])
def test_fading_suns_with_two_items(critical):
    outer = made("Vest", "heavy", fading_suns={"dice": 3, "durability_steps": -1, "tolerance_steps": -1})
    inner = made("Shirt", "light", fading_suns={"dice": 1})
    rated = rate(dressed((outer, "head torso"), (inner, "all")), "fading_suns")
    model = oracle.fading_suns([("head", "torso"), MAIN_SLOTS], oracle.pool(4), critical)
    start, gone = ((10, 3, 2, 0), (10, 1, 1, 0)), ((0, 0, 0, 0),) * 2

    def tracks(wear):
        return [number for durability, dice, _, built in wear for number in (durability, dice, built)]

    ours = agree(rated, {"4d" + " critical" * critical: 1}, model, start, gone, 12, 7, tracks)
    assert ours.broken.chances[-1] > 0.001


@pytest.mark.parametrize("aim", ["", "torso"])
def test_forum_aimed_and_with_few_enough_pieces_to_roll_the_location(aim):
    plate = made("Plate", "heavy", forum={"defense": 9, "resilience": 8})
    shirt = made("Shirt", "light", forum={"defense": 5, "resilience": 4})
    rated = rate(dressed((plate, "head torso"), (shirt, "torso")), "forum")
    model = oracle.forum([("head", 9), ("torso", 9), ("torso", 5)], d(6), Die([aim]) if aim else oracle.SHARES)
    agree(rated, {f"1d6 {aim}": 1}, model, (8, 8, 4), (0, 0, 0), 40, 6)
