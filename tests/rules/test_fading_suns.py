from fractions import Fraction

import pytest

from tests.support import dressed, hit, made, rate, reading
from workshop.analysis.curves import Curve
from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY, Frozen
from workshop.files.catalog import shipped
from workshop.rules import SYSTEMS

RULES = "fading_suns"
STIFFSYNTH = dressed(("Stiffsynth", "all"))


def track(suit, at="torso"):
    values = reading(suit, RULES, f"6d {at}")
    return values["dice"], values["tolerance"], values["durability"]


def test_the_stiffsynth_of_the_text():
    first = hit(STIFFSYNTH, "6 6 torso", RULES)
    second = hit(first.suit, "damage=15 successes=5 critical=yes at=head", RULES)
    assert (track(first.suit), second.harm, track(second.suit)) == ((7, 7, 67), 10, (6, 6, 57))
    assert "Stiffsynth loses a die: 6 left!" in second.line


def test_one_point_absorbed_costs_one():
    assert [track(hit(STIFFSYNTH, f"5 {n} torso", RULES).suit)[2] for n in (0, 1, 3)] == [70, 69, 69]


def test_quality_steps():
    assert track(dressed((made(fading_suns={"dice": 7, "durability_steps": 3}), "all"))) == (7, 7, 130)
    assert track(dressed((made(fading_suns={"dice": 7, "tolerance_steps": 3}), "all"))) == (7, 10, 70)


@pytest.mark.parametrize(
    "figures", [{"durability_steps": -1}, {"tolerance_steps": -3}, {"quality": "master", "durability_steps": 1}]
)
def test_impossible_splits_are_refused(figures):
    with pytest.raises(UserError, match="steps"):
        made(fading_suns={"dice": 2, **figures})


def test_a_named_quality_shares_its_steps():
    amend = SYSTEMS[RULES].amend
    premium = amend(Frozen(dice=7, quality="premium"), "quality")
    assert amend(premium.updated({"tolerance_steps": 2}), "tolerance_steps")["durability_steps"] == 1
    assert amend(Frozen(dice=2, quality="poor"), "quality")["tolerance_steps"] == -1


def test_layers_add_dice_and_the_outer_absorbs_first():
    suit = hit(dressed(("Stiffsynth", "all"), ("Hard leather", "all")), "12 11 torso", RULES).suit
    assert rate(suit, RULES).state == (67, 7, 7, 38, 4, 4)


def test_a_new_piece_is_another_item():
    worn = hit(dressed(("Stiffsynth", "torso")), "6 6 torso", RULES).suit
    suit = worn.equipped(shipped().types["Stiffsynth"], ["head"], layer=True)
    assert (track(suit), track(suit, "head")) == ((7, 7, 67), (7, 7, 70))


def test_repair_returns_dice_not_durability_and_never_a_ruin():
    rated = rate(rate(STIFFSYNTH, RULES).book((40, 4, 0)), RULES)
    assert track(rated.mend({job.key: job.points for job in rated.jobs(EMPTY)})) == (7, 7, 40)
    ruined = rate(rated.book((0, 4, 0)), RULES)
    assert (track(ruined.suit), ruined.jobs(EMPTY)[0].refusal) == ((0, 0, 0), "Ruined for good")


def test_the_d20_house_rule():
    suit = dressed(("Padding", "all"))
    assert [reading(suit, RULES, "5", d20_dice=on)["stopped"] for on in (False, True)] == [
        Fraction(2, 3),
        Fraction(13, 20),
    ]


def test_the_curve_runs_in_hits_of_the_chosen_size():
    rows = Curve(rate(STIFFSYNTH, RULES, "6")).rows()
    assert [(row["worn"], row["dice"], row["durability"]) for row in rows[:3]] == [(0, 7, 70), (6, 7, 67), (12, 6, 64)]
    assert rows[-1]["dice"] == 0
