"""The optimizer's array arithmetic for fights, held against the real rules blow by blow."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.support import BLOB, battered, dressed, gear, knight, made, random_type, random_wearer, rate
from workshop.analysis.forecast.odds import forecast
from workshop.analysis.forecast.outlook import FULL, finish
from workshop.analysis.optimizer.lasting import with_lasts
from workshop.analysis.optimizer.question import Question
from workshop.analysis.optimizer.wardrobe import wardrobe_for
from workshop.model.body import HUMAN, SHIPPED_BODIES
from workshop.model.piece import new_pieces
from workshop.play.hits import parse_attack
from workshop.rules import SYSTEMS
from workshop.rules.api.blows import HORIZON

ATTACKS = {
    "palladium": ["2d6 +2", "3d4 impact", "1d8 impale +5", "2d6 magic", "2d6 fall", "1d6 missile"],
    "gurps": ["2d+2", "3d impale", "2d+3 impact", "3d from=back", "3d head"],
    "sns": ["3d6", "2d10 torso", "1d4 ignore_armor", "4d6 impale"],
    "fading_suns": ["8d", "12d critical", "10d impale"],
    "forum": ["8 cut", "2d6 impale", "1d10 magic extra=2", "2d4 impact boost=3"],
}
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


def lasts(wearer, rated, attacks):
    wardrobe = finish(wardrobe_for(Question(wearer, rated, (), attacks=attacks, upgrade=True)))
    return finish(with_lasts(wardrobe.question, [wardrobe.rated(wearer.suit.pieces)]))[0].lasts


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_it_agrees_with_the_forecast(rules, seed):
    random, system = Random(f"{rules} {seed}"), SYSTEMS[rules]
    body = random.choice([HUMAN, HUMAN, BLOB, SHIPPED_BODIES["centaur"]])
    wearer = random_wearer(random, body=body)
    shirt = random_type(random, "Shirt").with_figure("covers", body.main_slots[:2])
    extras = [own for own in (*GEAR, shirt) if random.random() < 0.4]
    wearer = wearer.put_on(piece for armor in extras for piece in new_pieces(armor, body))
    fighting = dressed(palladium={"parry": 1, "body_sdc": 5}, gurps={"defense": 6}).blocks
    wearer = battered(replace(wearer, blocks=fighting) if seed % 2 else wearer, rules, random, hits=seed % 3 * 2)
    house = {field.key: random.random() < 0.4 for field in system.house_rules if field.kind == "switch"}
    rated = rate(wearer, rules, **house)
    texts = [text for text in ATTACKS[rules] if body is HUMAN or not text.endswith(("head", "torso"))]
    attacks = [parse_attack(f"damage={text}", system, body=body) for text in random.sample(texts, 1 + seed % 2)]
    mix = [(hit, chance * weight) for weight, own in enumerate(attacks, 1) for hit, chance in rated.defended(own)]
    expected = forecast(rated, mix, system.life(wearer), HORIZON, FULL._replace(states=600, fewest_runs=1500))
    assert lasts(wearer, rated, mix) == pytest.approx(expected.lasts, rel=0.03 if expected.exact else 0.05, abs=0.1)


def test_a_fixed_blow_gives_the_count_that_the_rules_do():
    """Rating 16 costs a Defense of 20 four Resilience, so 12 hold three blows. Then 8 harm a blow downs 20 in three."""
    wearer = dressed((made(forum={"defense": 20, "resilience": 12}), "all"))
    assert lasts(wearer, rate(wearer, "forum", "damage=8 torso"), ()) == 6


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_suit_lasts_the_same_in_any_company(rules):
    wearer = knight()
    wardrobe = finish(wardrobe_for(Question(wearer, rate(wearer, rules), (), upgrade=True)))
    suits = [wardrobe.rated(wearer.suit.pieces[:count]) for count in (6, 0, 2)]
    together = [suit.lasts for suit in finish(with_lasts(wardrobe.question, suits))]
    assert together == [finish(with_lasts(wardrobe.question, [suit]))[0].lasts for suit in suits]
    assert np.argsort(together).tolist() == [1, 2, 0]
