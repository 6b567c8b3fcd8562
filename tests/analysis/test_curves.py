from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.support import BLOB, battered, dressed, gear, knight, made, random_wearer, rate, worn_to
from workshop.analysis.curves import Curve, wear_charts
from workshop.analysis.curves.attacks import named
from workshop.analysis.curves.curve import Compared
from workshop.analysis.curves.pictures import Lineup
from workshop.analysis.curves.timeline import Timeline, followed_plots, history, timeline_charts
from workshop.analysis.forecast.odds import forecast
from workshop.base import units
from workshop.files.catalog import shipped
from workshop.model.campaign import Campaign
from workshop.play.hits import parse_attack, parse_hit, rolled
from workshop.play.log import hits_taken, record
from workshop.rules import SYSTEMS

CHAIN = dressed(("Chain mail", "all"), name="Guard")
WARD = gear("ward", "Force field", palladium={"ar": 18, "sdc": 110})
SHIELD = gear("shield", "Targe", weight=4, palladium={"parry": 1, "sdc": 30})
IRON = made("Iron", forum={"defense": 20, "resilience": 36})
FELT = made("Felt", "light", forum={"defense": 6, "resilience": 12})


def lineup(*wearers, rules="palladium", attacks=(), **house):
    system = SYSTEMS[rules]
    curves = [Curve(rate(wearer, rules, attacks[0] if attacks else None, **house)) for wearer in wearers]
    suits = [Compared(wearer.name, curve, n) for n, (wearer, curve) in enumerate(zip(wearers, curves, strict=True))]
    figures = [parse_attack(text, system) for text in attacks] or [system.default_attack]
    return Lineup(suits, suits[0], [named(attack, system, shipped().weapons) for attack in figures])


def lines(chart):
    return {series.label: series for series in chart.series}


def test_the_knight_s_wear_tells_the_whole_story():
    picture = lineup(knight()).wear()
    ar, weight, dr = picture.charts
    assert picture.lines[0] == "Knight holds AR 15 for 51 points, about 11 long-sword blows."
    assert picture.lines[1:] == [
        "Knight: Plate (head, torso), Chain mail (arms, legs).",
        "Palladium rules, against long sword (2d6 cut).",
    ]
    assert (ar.series[0].xs[:4], ar.series[0].ys[:4]) == ([0, 51, 68, 102], [15, 13, 11, 0])
    assert (weight.series[0].ys[:4], dr.series[0].ys[:4]) == ([49.5, 24.75, 16.5, 0], [4.8125, 3.9375, 3.0625, 0])
    assert [(zone.start, zone.label, zone.shade) for zone in ar.zones] == [
        (0, "sound", 0),
        (51, "½ or less", 1),
        (68, "⅓ or less", 2),
        (102, "wrecked", 3),
    ]
    assert (ar.x.title, ar.subtitle, dr.subtitle) == ("SDC lost", "whole suit", "damage stopped per blow, whole suit")


def test_layers_are_named_by_their_armor():
    chart = wear_charts(Curve(rate(knight(("Padding", "all")))))[0]
    assert [section[:3] for section in chart.sections] == [(0, 102, "Plate + Chain mail"), (102, 117, "Padding")]


def test_the_wear_now_is_marked_and_told():
    picture = lineup(worn_to(knight(), 40)).wear()
    assert (picture.charts[0].marker, picture.charts[0].marker_label) == (62, "now")
    assert picture.lines[0].endswith("blows, and is down to AR 13 now.")


def test_suits_that_differ_are_drawn_against_percent_and_compared():
    suits = lineup(knight(), worn_to(CHAIN, 33))
    picture = suits.wear()
    guard = lines(picture.charts[0])["Guard"]
    assert (picture.charts[0].x.unit, guard.xs[1], guard.xs[3], guard.now) == ("%", 50, 100, 25)
    assert lines(suits.wear(percent=False).charts[0])["Guard"].xs[:4] == [0, 22, 30, 44]
    assert lineup(CHAIN, replace(CHAIN, name="Twin")).wear().charts[0].x.unit == ""
    # Of the 16 rolls that land, 5 beat AR 15 and 7 beat AR 13.
    assert picture.lines[0].endswith("; Guard holds AR 13 for 22 points, and lets 40% more harm through.")


def test_each_attack_has_its_own_dashes_where_it_matters():
    ar, _, dr = lineup(knight(), CHAIN, attacks=("damage=16 cut", "damage=16 impale")).wear().charts
    assert list(lines(ar)) == ["Knight", "Guard"]
    assert [(each.label, each.style, each.dash, each.ys[0]) for each in dr.series[:3]] == [
        ("Knight, cut damage=16", 0, 0, 11),
        ("Knight, impale damage=16", 0, 1, 9),
        ("Guard, cut damage=16", 1, 0, 9),
    ]


def test_suits_that_are_alike_on_the_slot_are_told_where_they_differ():
    cheap = dressed(("Soft leather", "head"), ("Plate", "torso"), ("Chain mail", "arms legs"), name="Miser")
    assert (
        lineup(knight(), cheap, rules="forum").wear().lines[0].endswith("is the same there, and differs on the head.")
    )


def test_kilograms():
    units.show_weights_in("kg")
    weight = lineup(CHAIN).wear().charts[1]
    assert (weight.y.unit, weight.series[0].ys[0]) == ("kg", pytest.approx(18.14, abs=0.01))


def test_a_ward_is_used_up_before_the_armor():
    picture = lineup(knight(WARD)).wear()
    ar = picture.charts[0]
    assert [section[:3] for section in ar.sections] == [(0, 110, "Force field"), (110, 212, "Plate + Chain mail")]
    assert (lines(ar)["Ward"].at(109), lines(ar)["Ward"].at(110), lines(ar)["AR"].at(160)) == (18, 0, 15)
    assert picture.lines[0] == "Knight's force field lasts 110 points, about 18 long-sword blows."


def test_damaged_armor_behind_a_sound_ward_is_marked_on_its_own_part_of_the_curve():
    curve = Curve(rate(worn_to(knight(WARD), 40, 110)))
    assert (curve.marker, curve.at(curve.marker)["ar"]) == (172, 13)


def test_a_shield_is_on_the_curve_of_blows_that_it_parries():
    assert lineup(knight(SHIELD)).chosen.curve.span == 102
    picture = lineup(knight(SHIELD), attacks=["damage=10 guard=block"]).wear()
    assert picture.charts[0].sections[0][:3] == (0, 30, "Targe")
    assert [picture.charts[1].series[0].at(worn) for worn in (29, 30)] == [53.5, 49.5]
    # A d20 + 1 meets a roll from 5 to 20 in 152 of 320 cases, and each parry costs one point.
    assert picture.lines[0].startswith("Knight's targe lasts 30 points, about 63 blows")


def test_natural_armor_has_its_line_and_never_wears():
    troll = dressed(gear("natural", palladium={"ar": 10}), name="Troll")
    picture = lineup(troll).wear()
    assert [(each.label, each.ys[0]) for each in picture.charts[0].series] == [("Natural", 10)]
    assert picture.lines[0] == "Troll's natural armor keeps Natural AR 10 for good."
    assert list(lines(lineup(knight(), troll).wear().charts[0])) == ["Knight", "Troll, natural"]


def test_fading_suns_shows_each_lost_die_with_weight_and_thresholds():
    picture = lineup(dressed((made(fading_suns={"dice": 6}), "all")), rules="fading_suns", attacks=["6"]).wear()
    dice = picture.charts[0]
    assert list(dict.fromkeys(dice.series[0].ys)) == [6, 5, 4, 3, 2, 1, 0]
    assert [(zone.label, dice.series[0].at(zone.start)) for zone in dice.zones] == [
        ("sound", 6),
        ("½ or less", 3),
        ("⅓ or less", 2),
        ("no dice", 0),
    ]
    assert [(chart.title, chart.subtitle) for chart in picture.charts[:2]] == [
        ("Dice", "torso only"),
        ("Weight", "whole suit"),
    ]
    assert picture.lines[0].startswith("Knight holds 6 dice on the torso for 12 points")


def test_the_forum_rules_show_each_piece_breaking_and_the_cliff_at_defense():
    suits = lineup(dressed((IRON, "torso"), (FELT, "torso")), rules="forum", attacks=["8"])
    defense = suits.wear().charts[0]
    assert [section[:3] for section in defense.sections] == [(0, 36, "Iron"), (36, 48, "Felt")]
    assert [zone.start for zone in defense.zones] == [0, 18, 24, 36, 42, 44, 48]
    assert suits.wear().lines[0].startswith("Knight holds Defense 20 on the torso for 36 points, about 9 ")
    picture = suits.strength()
    assert [(note.x, note.text) for note in picture.charts[0].notes] == [
        (10, "Iron breaks from 10 damage"),
        (12, "stops all up to 12 damage"),
        (14, "worse than no armor"),
    ]
    assert picture.lines[0] == "Knight stops every blow up to 12 damage; from 14 damage it is worse than no armor."
    heat = picture.charts[1].heat
    assert (heat.rows[-1][13], min(column for row, column in heat.flagged if row == len(heat.rows) - 1)) == (16, 13)
    capped = lineup(dressed((IRON, "torso")), rules="forum", armor_never_worsens=True).strength()
    assert not capped.charts[1].heat.flagged


def test_against_what_has_a_line_for_each_stage_and_damage_type():
    stopped, harm = lineup(knight()).strength().charts
    at_16 = {series.label: series.at(16) for series in stopped.series}
    assert len(at_16) == 9
    assert [at_16[key] for key in ("Sound, cut/magic", "½ or less, cut/magic", "Sound, impale")] == [11, 9, 9]
    assert [text for _, text in harm.y.ticks] == ["Wrecked", "⅓ or less", "½ or less", "Sound"]
    assert [row[15] for row in harm.heat.rows] == [16, 9, 7, 5]


def test_the_strike_bonus_can_grow_in_place_of_the_damage():
    line = lineup(knight()).strength("bonus").charts[0].series[0]
    assert [line.at(bonus) for bonus in (0, 4, 15)] == pytest.approx([4.8125, 7 * 11 / 20, 0])


def test_gurps_counts_the_damage_stopped_before_the_multiplier_for_wounds():
    plate = dressed((made(gurps={"material": "plate", "dr": 5}), "torso"))
    picture = lineup(plate, rules="gurps", attacks=["2d cut torso"]).strength()
    assert [picture.charts[0].series[0].at(damage) for damage in (3, 8, 9, 20)] == [3, 5, 5, 5]
    assert picture.charts[1].heat.rows[-1][8] == 6


def test_where_one_suit_overtakes_another_is_marked():
    glass = dressed((made("Glass", palladium={"ar": 20, "sdc": 6}), "all"), name="Glass")
    picture = lineup(glass, CHAIN).strength()
    # Glass stops no more than its 6 points, and chain stops 9 in 16 of each blow.
    assert [(note.x, note.text) for note in picture.charts[0].notes] == [(11, "Guard overtakes Glass")]
    assert picture.lines[0] == "Glass stops more of weak blows, but Guard overtakes it from 11 damage."


def test_the_logged_hits_are_drawn_over_a_forecast_from_before_them():
    wearer, system = knight(), SYSTEMS["palladium"]
    campaign = Campaign("palladium").with_wearers(wearer)
    for text in ("10 30", "18 5", "10 30"):
        campaign = record(campaign, [wearer.id], parse_hit(text, system), Random(0))
    suit, hits = lineup(campaign.wearers[0]).chosen, hits_taken(campaign, wearer.id)
    suits = history(suit.curve.present, hits)
    odds = forecast(suits[0], [(system.default_attack, 1)], 1, 30, stats=("ar", "weight", "dr"))
    chart = timeline_charts([Timeline(suit, suits, odds)], suit)[0]
    expected = lines(chart)["Forecast"]
    assert (lines(chart)["Logged hits"].ys, chart.marker) == ([15, 15, 15, 13], 3)
    assert (expected.ys.index(13), expected.low.index(13), expected.high.index(13)) == (14, 10, 19)
    assert [each.state for each in history(rate(worn_to(campaign.wearers[0], 90)), hits)] == [(90,)]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_stat_of_over_time_follows_a_plain_loop_of_hits(rules):
    house = {"sdc_wear": True} if "sdc_wear" in SYSTEMS[rules].house_rules.fields else {}
    rated, random, attack = rate(knight(), rules, **house), Random(1), SYSTEMS[rules].default_attack
    keys = [plot.series[0] for plot in followed_plots(rated)]
    states = [rated.state] * 200
    for _ in range(16):
        states = [rated.resolve(state, rolled(rated, state, attack, random)).state for state in states]
    figures = forecast(rated, [(attack, 1)], 1, 16, stats=keys).figures
    for key in keys:
        low, high = np.percentile([float(rated.reading(state)[key]) for state in states], [35, 65])
        assert low - 1e-9 <= figures[key][-1][1] <= high + 1e-9, key


@pytest.mark.parametrize("rules", SYSTEMS)
def test_any_suits_on_any_body_give_whole_charts(rules):
    random = Random(rules)
    for _ in range(4):
        wearers = [battered(random_wearer(random, name=name, body=BLOB), rules, random) for name in "AB"]
        for suits in (lineup(wearers[0], rules=rules), lineup(*wearers, dressed(name="Bare"), rules=rules)):
            curve = suits.chosen.curve
            assert [phase.start for phase in curve.phases] + [curve.span] == [0, *(each.end for each in curve.phases)]
            for picture in (suits.wear(), suits.strength()):
                assert picture.lines[0].endswith(".") and "A" in picture.lines[0]
                for series in (each for chart in picture.charts for each in chart.series):
                    assert list(series.xs) == sorted(series.xs) and np.isfinite(series.ys).all()
