import pytest

from tests.support import dressed, knight, rate, worn_to
from workshop.analysis.comparison import forecast_rows, stat_rows
from workshop.analysis.forecast.odds import forecast
from workshop.base import units
from workshop.rules import SYSTEMS

CHAIN = dressed(("Chain mail", "all"))


def table(*suits, rules="palladium"):
    return {row.label: (row.texts, row.best) for row in stat_rows([rate(suit, rules) for suit in suits], suits)}


def test_more_protection_and_less_burden_are_best():
    rows = table(knight(), CHAIN)
    assert rows["AR"] == (["15", "13"], [True, False])
    assert rows["Weight"] == (["49.5 lb", "40 lb"], [False, True])
    assert rows["Cost (gold)"] == (["640", "280"], [False, True])
    assert rows["AR per lb"] == (["0.303", "0.325"], [False, True])
    assert rows["AR per coin"] == (["0.0234", "0.0464"], [False, True])
    assert rows["Impact factor"][1] == [False, False]


def test_ties_share_the_mark_unless_all_tie():
    assert table(knight(), knight(), CHAIN)["AR"][1] == [True, True, False]
    assert not any(any(best) for _, best in table(knight(), knight()).values())


def test_layers_are_shown_apart_and_compared_in_sum_with_their_wear():
    layered = dressed(("Chain mail", "all"), ("Padding", "all"))
    assert table(worn_to(knight(), 50), layered)["SDC"] == (["50", "44 + 15"], [False, True])


def test_protection_per_kilogram():
    units.show_weights_in("kg")
    assert table(CHAIN)["AR per kg"][0] == ["0.717"]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_bare_suit_has_no_ratios(rules):
    *_, per_weight, per_coin, _ = table(dressed(name="Bare"), knight(), rules=rules).values()
    for texts, _ in (per_weight, per_coin):
        assert texts[0] == "–"
        assert float(texts[1]) > 0


def test_forecast_rows():
    suits = (knight(hit_points=200), dressed(name="Bare"))
    odds = [forecast(rate(suit), [(SYSTEMS["palladium"].default_attack, 1)], suit.hit_points, 10) for suit in suits]
    down, broken, within = forecast_rows([*odds, None], 10)
    assert (down.texts, down.best) == (["over 10", "4", "–"], [True, False, False])
    assert broken.texts == ["over 10", "0", "–"]
    assert (within.texts, within.best) == (["0%", ">99%", "–"], [True, False, False])
