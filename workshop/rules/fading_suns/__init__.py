"""Fading Suns: armor dice that wear by durability and tolerance."""

from dataclasses import replace

from workshop.base import limits
from workshop.base.dice import parse_dice
from workshop.base.fields import Field, Form
from workshop.base.frozen import Frozen
from workshop.rules.api.system import DAMAGE, WEIGHT, Plot, RuleSystem, Ruling, Stat, cost_field, cost_stat, hit_form
from workshop.rules.fading_suns import make
from workshop.rules.fading_suns.rating import FadingSunsSuit

_STEPS = 100

SYSTEM = RuleSystem(
    id="fading_suns",
    name="Fading Suns",
    summary=(
        "Roll the armor dice at the location; each 1–4 absorbs a point of damage. Durability loses half of what "
        "was absorbed (at least 1), or twice it on a critical hit. Absorbed points build up: once they exceed "
        "the tolerance, the item loses a die and a point of tolerance. At 0 durability it is ruined."
    ),
    credit="Durability and tolerance rules by Adam Garland",
    rated=FadingSunsSuit,
    figures=Form(
        Field("dice", "Dice", default=4, required=True, low=1, high=limits.DICE),
        Field("dex", "Dex penalty", "number", default=0),
        Field("vigor", "Vigor penalty", "number", default=0),
        cost_field("firebirds"),
        Field(
            "quality",
            "Quality",
            "choice",
            default=make.FREE,
            choices=(make.FREE, *make.QUALITIES),
            group="Make",
            help="A named quality shares its steps between the two below. With any, type what you like.",
        ),
        Field(
            "durability_steps",
            "Durability steps",
            default=0,
            low=-_STEPS,
            high=_STEPS,
            group="Make",
            help="20 durability each.",
        ),
        Field("tolerance_steps", "Tolerance steps", default=0, low=-_STEPS, high=_STEPS, group="Make"),
        check=make.check,
    ),
    amend=make.rebalanced,
    wear=Form(
        Field("durability_lost", "Durability lost", default=0, high=limits.SDC),
        Field("dice_lost", "Dice lost", default=0, high=limits.DICE),
        Field("build_up", "Build-up", default=0),
        Field("ruined", "Ruined", "switch", default=False),
    ),
    weapon=Form(replace(DAMAGE, default=parse_dice("5d"))),
    house_rules=Form(
        Field(
            "d20_dice",
            "Roll d20 for damage and armor",
            "switch",
            default=False,
            help="Each die succeeds on 1–13, in place of a d6 on 1–4.",
        )
    ),
    hit=hit_form(Field("successes", "Armor successes"), Field("critical", "Critical hit", "switch", default=False)),
    rolls=("successes",),
    short_form=("damage", "successes"),
    example_hit="6 4 torso",
    default_attack=Frozen(damage=parse_dice("6d"), type="cut"),
    stats=(
        Stat("dice", "Dice", per_slot=True),
        Stat("tolerance", "Tolerance", per_slot=True),
        Stat("durability", "Durability", per_slot=True),
        Stat("stopped", "Mean stopped", per_slot=True, digits=1, derived=True),
        WEIGHT,
        Stat("dex", "Dex penalty", better=-1),
        Stat("vigor", "Vigor penalty", better=-1),
        cost_stat("firebirds"),
    ),
    headline=("dice", "durability", "weight", "tolerance"),
    badge="{dice}d · {durability}",
    plots=(
        Plot("Dice", ("dice", "tolerance")),
        Plot("Durability", ("durability",)),
        Plot("Mean damage stopped", ("stopped",)),
    ),
    rulings=(
        Ruling(
            "Pieces of one type and make are one item with one track. A piece that is taken off keeps a copy.",
            "dice tolerance durability",
        ),
        Ruling("Layered items add their dice. The outer one absorbs first, up to its dice.", "dice stopped"),
        Ruling("The build-up starts again at 0 after a die is lost.", "tolerance"),
        Ruling("Repair returns dice and tolerance, not durability.", "dice tolerance durability"),
        Ruling(
            "Steps can be typed freely, since the text's Master heavy cloth at 80 durability takes three.",
            "tolerance durability",
        ),
    ),
)
