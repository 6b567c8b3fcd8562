"""S&S: a rolled range of damage reduction, and penalties that can be reduced."""

from dataclasses import replace

from workshop.base import limits
from workshop.base.dice import parse_dice
from workshop.base.fields import Field, Form
from workshop.base.frozen import Frozen
from workshop.rules.api.system import DAMAGE, WEIGHT, Plot, RuleSystem, Ruling, Stat, cost_field, cost_stat, hit_form
from workshop.rules.layered.layer import WEAR
from workshop.rules.layered.suit import BORROWED_WEAR, borrowed_wear_ruling
from workshop.rules.sns.rating import BONUSES, PENALTIES, PIECE_REDUCTIONS, WEARER_REDUCTIONS, SnsSuit


def _numbers(labels: dict[str, str], group: str) -> list[Field]:
    return [Field(key, label, "number", default=0, group=group) for key, label in labels.items()]


SYSTEM = RuleSystem(
    id="sns",
    name="S&S",
    summary=(
        "At the location that is hit, add the DR maxima of its pieces and of any shield, spell or other bonus. "
        "The minimum is half of that, rounded down. Roll within the range and take the result off the damage."
    ),
    rated=SnsSuit,
    figures=Form(
        Field("dr_max", "DR maximum", default=3, required=True),
        cost_field("coins"),
        *_numbers(PENALTIES, "Penalties"),
        *_numbers(PIECE_REDUCTIONS, "Penalty reductions"),
    ),
    wear=WEAR,
    wearer=Form(
        *(Field(key, label, default=0, group="Added to the DR maximum") for key, label in BONUSES.items()),
        *_numbers(WEARER_REDUCTIONS, "Penalty reductions"),
    ),
    weapon=Form(replace(DAMAGE, default=parse_dice("1d8"))),
    house_rules=Form(BORROWED_WEAR),
    hit=hit_form(
        Field("reduction", "Reduction rolled", high=limits.DAMAGE),
        Field("ignore_armor", "Ignores armor", "switch", default=False),
    ),
    rolls=("reduction",),
    short_form=("damage", "reduction"),
    example_hit="9 5 torso",
    default_attack=Frozen(damage=parse_dice("2d8"), type="cut"),
    stats=(
        Stat("dr_max", "DR max", per_slot=True),
        Stat("dr_min", "DR min", per_slot=True),
        Stat("dr_dice", "Dice", better=0, per_slot=True),
        Stat("stopped", "Mean stopped", per_slot=True, digits=1, derived=True),
        WEIGHT,
        *(Stat(key, label, better=-1) for key, label in PENALTIES.items()),
        cost_stat("coins"),
    ),
    headline=("dr_max", "dr_min", "weight", "dr_dice"),
    badge="DR {dr_min}–{dr_max}",
    plots=(
        Plot("DR", ("dr_max", "dr_min"), band=True),
        Plot("Weight", ("weight",)),
        Plot("Mean damage stopped", ("stopped",)),
    ),
    rulings=(
        Ruling("Every value of the range is equally likely.", "dr_min dr_max dr_dice stopped"),
        Ruling(
            "Penalties add by body share. Each point of reduction lowers all three, not below 0; that of a piece "
            "lowers only its own.",
            " ".join(PENALTIES),
        ),
        borrowed_wear_ruling("dr_min dr_max weight"),
    ),
)
