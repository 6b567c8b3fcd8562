"""GURPS 3e construction: pieces built to the wearer from material, grade and DR."""

from dataclasses import replace

from workshop.base import limits
from workshop.base.dice import parse_dice
from workshop.base.errors import UserError
from workshop.base.fields import Field, Form
from workshop.base.frozen import Figures, Frozen
from workshop.base.units import POUNDS
from workshop.model.body import SLOTS
from workshop.rules.api.system import (
    DAMAGE,
    WEIGHT,
    Plot,
    RuleSystem,
    Ruling,
    Stat,
    Sweep,
    cost_field,
    cost_stat,
    hit_form,
)
from workshop.rules.gurps.construction import GRADES, MATERIALS, UNDERLAYER
from workshop.rules.gurps.rating import GurpsSuit
from workshop.rules.layered.layer import WEAR
from workshop.rules.layered.suit import BORROWED_WEAR, borrowed_wear_ruling

_COST = cost_stat("$")
_PROTECTION = "dr pd impale_dr impale_pd"


def _check(figures: Figures) -> None:
    if figures["dr"] is None and figures["material"] != UNDERLAYER:
        raise UserError("dr is missing")


def _amend(figures: Figures, key: str) -> Figures:
    needs_dr = key == "material" and figures.get("material") != UNDERLAYER and "dr" not in figures
    return figures.updated({"dr": 1}) if needs_dr else figures


SYSTEM = RuleSystem(
    id="gurps",
    name="GURPS",
    summary=(
        "If the wearer defends, 3d6 at or under the defense plus PD avoids the blow. Location on 3d6: 3–4 brain, "
        "5 head, 6 and 8 arms, 7 hand, 9–11 torso, 12–14 legs, 15–16 foot, 17–18 vitals. Subtract DR. What is "
        "left counts ×1.5 if it cuts and ×2 if it impales (×3 in the vitals, ×1 in a limb). The brain has 2 more "
        "DR and takes ×4."
    ),
    credit="Armor construction rules by Barbarian (1997)",
    rated=GurpsSuit,
    slots=SLOTS,
    figures=Form(
        Field(
            "material",
            "Material",
            "choice",
            default=UNDERLAYER,
            required=True,
            choices=MATERIALS,
            aliases=Frozen(mail="chain", chainmail="chain", leather="flexible"),
        ),
        Field("grade", "Grade", "choice", default="standard", choices=GRADES),
        Field("dr", "DR", help="As built. A head piece gives twice this."),
        Field("half", "Half piece", "switch", default=False, help="A half helm or a front-only half torso."),
        Field("decoration", "Decoration × cost", "number", default=1, above_low=True),
        Field(
            "weight_factor",
            "Weight factor",
            "number",
            above_low=True,
            group="Mythical metal",
            help="Pounds per square foot and point of DR, in place of the table's.",
        ),
        Field("price_per_lb", "Price per lb", "number", high=limits.COST, unit="$", group="Mythical metal"),
        replace(
            cost_field("$"),
            default=None,
            group="Mythical metal",
            help="A fixed price for a full suit, in place of weight × price.",
        ),
        check=_check,
    ),
    amend=_amend,
    wear=WEAR,
    weapon=Form(replace(DAMAGE, default=parse_dice("1d"))),
    house_rules=Form(BORROWED_WEAR),
    hit=hit_form(
        Field("from", "From", "choice", default="front", choices=("front", "back")),
        Field("defense", "Wearer's defense", help="Parry, block or dodge, without PD."),
        Field("defense_roll", "Defense roll", low=3, high=18),
        Field("location", "Location roll", low=3, high=18),
        places=(*SLOTS, "brain", "vitals"),
    ),
    rolls=("defense_roll", "location"),
    short_form=("damage", "location"),
    example_hit="9 cut torso",
    default_attack=Frozen(damage=parse_dice("2d"), type="cut"),
    stats=(
        Stat("dr", "DR", per_slot=True),
        Stat("pd", "PD", per_slot=True),
        Stat("impale_dr", "Impale DR", per_slot=True),
        Stat("impale_pd", "Impale PD", per_slot=True),
        WEIGHT,
        _COST,
    ),
    headline=("dr", "pd", "weight", "cost"),
    badge="PD {pd} · DR {dr}",
    plots=(Plot("PD", ("pd", "impale_pd")), Plot("Weight", ("weight",)), Plot("DR", ("dr", "impale_dr"))),
    sweeps=(
        Sweep("By DR", Stat("built_dr", "DR of the slot's outer piece"), (WEIGHT, _COST)),
        Sweep("By body weight", Stat("body_weight", "Body weight", unit=POUNDS), (WEIGHT, _COST)),
    ),
    rulings=(
        Ruling(
            "Area is 6 × volume^(2/3), limb by limb. Weight is area × DR × the table's factor, and cost is "
            "weight × the table's price.",
            "weight cost",
        ),
        Ruling("A half helm has half the area, as a half torso does.", "weight cost"),
        Ruling("Our extension: a hand has 1% of the torso's volume, and a foot 3%.", "weight cost"),
        Ruling("Our extension: flexible armor, such as leather, has factor 0.64 at $10 a pound.", "weight cost"),
        Ruling("The DR of layers adds up. PD is that of the outermost piece that protects.", _PROTECTION),
        Ruling("Chain's reductions multiply, and the result is rounded down once.", "dr impale_dr"),
        borrowed_wear_ruling(f"{_PROTECTION} weight"),
    ),
)
