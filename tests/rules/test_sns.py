from fractions import Fraction

import pytest

from tests.support import dressed, hit, made, rate, reading, worn_to
from workshop.base.errors import UserError

MAIL = dressed(("Chain mail", "all"))
PADDED = dressed(("Chain mail", "all"), ("Padding", "all"))


@pytest.mark.parametrize(
    ("suit", "expected"),
    [
        (MAIL, (2, 5, "1d4+1")),
        (PADDED, (4, 8, "1d5+3")),
        (dressed(("Chain mail", "all"), ("Padding", "all"), "Force armor"), (6, 13, "1d8+5")),
    ],
)
def test_ranges_and_their_dice(suit, expected):
    values = reading(suit, "sns")
    assert (values["dr_min"], values["dr_max"], values["dr_dice"]) == expected


def test_hits():
    texts = ("damage=9 reduction=5 at=torso", "3 5 torso", "9 torso ignore_armor")
    assert [hit(MAIL, text, "sns").harm for text in texts] == [4, 0, 9]
    with pytest.raises(UserError, match="from 2 to 5"):
        hit(MAIL, "9 6 torso", "sns")


def test_mean_damage_stopped():
    assert [reading(MAIL, "sns", attack)["stopped"] for attack in ("1", "4", "20")] == [1, Fraction(13, 4), 3.5]


def test_penalties_and_their_reductions_are_listed_apart():
    armor = made(sns={"dr_max": 9, "defense_penalty": 1, "skill_penalty": 6, "quality": 1, "enchantment": 1})
    rated = rate(dressed((armor, "all"), sns={"class_levels": 1, "skill_points": 2}), "sns")
    stats = rated.stats(rated.state)
    assert (stats["defense_penalty"], stats["skill_penalty"]) == (0, 1)
    assert rated.notes(rated.state) == [
        "Penalties: defense 1, movement 0, skill 6",
        "Reductions: defense 1, movement 0, skill 5",
    ]


def test_wear_divides_each_piece_s_maximum():
    assert [reading(worn_to(PADDED, left, 15, rules="sns"), "sns")["dr_max"] for left in (23, 22, 14, 0)] == [
        8,
        5,
        4,
        3,
    ]
