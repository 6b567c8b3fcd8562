"""Palladium: Armor Rating against the d20, and layers of SDC."""

from dataclasses import replace

from workshop.base import limits
from workshop.base.dice import parse_dice
from workshop.base.fields import Field, Form
from workshop.base.frozen import Frozen
from workshop.rules.api.system import DAMAGE, WEIGHT, Plot, RuleSystem, Ruling, Stat, cost_field, cost_stat, hit_form
from workshop.rules.layered.layer import WEAR
from workshop.rules.palladium import repair
from workshop.rules.palladium.rating import PalladiumSuit

_RATINGS = "ar impale_ar impact_ar slot_ar"

SYSTEM = RuleSystem(
    id="palladium",
    name="Palladium",
    summary=(
        "Roll d20 plus bonuses; 4 or less misses. Above the rating for the damage type, the blow gets through; "
        "otherwise it comes off the outer layer's SDC. For an impact, X is the damage times the impact factor, "
        "rounded up: through, X is harm and the rest comes off SDC; stopped, X comes off SDC and the rest is "
        "stun. At ½ SDC a layer loses 2 AR, at ⅓ it loses 4."
    ),
    rated=PalladiumSuit,
    figures=Form(
        Field("ar", "AR", default=10, required=True),
        Field("impale_ar", "Impale AR", help="Left out: the same as AR."),
        Field("impact_factor", "Impact factor", "number", default=1, above_low=True, high=1),
        Field("dex", "DEX", "number", default=0),
        Field("sdc", "SDC", default=20, required=True, low=1, high=limits.SDC),
        cost_field("gold"),
        *repair.FIGURES,
    ),
    wear=WEAR,
    weapon=Form(replace(DAMAGE, default=parse_dice("1d6"))),
    house_rules=Form(
        Field(
            "ties_get_through",
            "Ties get through",
            "switch",
            default=False,
            help="A roll equal to the rating reaches the wearer.",
        ),
        Field(
            "overflow_is_lost",
            "Excess damage is lost",
            "switch",
            default=False,
            help="Damage beyond the last SDC does not reach the wearer.",
        ),
        Field(
            "natural_20_doubles",
            "A natural 20 doubles damage",
            "switch",
            default=False,
            help="Type natural=20 with the hit, or let the app roll.",
        ),
    ),
    repair_options=repair.OPTIONS,
    hit=hit_form(
        Field("roll", "Roll", low=-limits.RATING, help="The d20 with its bonuses."),
        Field("natural", "Natural roll", low=1, high=20),
        Field("fall", "A fall", "switch", default=False, help="An impact that cannot miss."),
        Field("bonus", "Strike bonus", default=0, low=-limits.RATING),
    ),
    rolls=("roll", "natural"),
    short_form=("roll", "damage"),
    modifier="bonus",
    example_hit="12 9 impale",
    default_attack=Frozen(damage=parse_dice("2d6"), type="cut"),
    has_stun=True,
    stats=(
        Stat("ar", "AR"),
        Stat("impale_ar", "Impale AR"),
        Stat("impact_ar", "Impact AR"),
        Stat("sdc", "SDC"),
        Stat("dr", "DR", derived=True),
        Stat("impact_factor", "Impact factor", better=0),
        WEIGHT,
        Stat("dex", "DEX", better=-1),
        cost_stat("gold"),
        Stat("slot_ar", "AR", better=0, per_slot=True, digits=1),
    ),
    headline=("ar", "sdc", "weight", "dr"),
    badge="AR {slot_ar}",
    plots=(Plot("AR", ("ar", "impale_ar", "impact_ar")), Plot("Weight", ("weight",)), Plot("DR", ("dr",))),
    rulings=(
        Ruling(
            "Each slot counts its best piece, a bare slot counts 0, and the sum by body share is rounded once.",
            _RATINGS,
        ),
        Ruling(
            "A worn layer's penalty is divided by the share of the body that it covers, so a layer worn alone "
            "loses 2, then 4.",
            _RATINGS,
        ),
        Ruling("A roll equal to the rating hits the armor.", "ar impale_ar impact_ar dr"),
        Ruling(
            "The outermost piece of every slot makes up the outer layer, those beneath them the next. Damage "
            "comes off one layer at a time.",
            "sdc",
        ),
        Ruling("The first step comes at half the SDC: 51 of 102, although the text prints 61.", "sdc weight"),
        Ruling("A piece remembers how worn it is. Only damage and repair change that.", "sdc weight"),
        Ruling("A fall is an impact that cannot miss: a roll of 4 or less hits the armor.", "impact_ar"),
        Ruling("Damage beyond the last SDC reaches the wearer.", "sdc"),
        Ruling(
            "The factor is the mean, by body share, of each slot's lowest; a bare slot counts 1.",
            "impact_factor impact_ar",
        ),
        Ruling(
            "These rules have no DR. Here it is the mean damage of a landed attack that does not reach the hit "
            "points, as if the SDC could take the whole blow.",
            "dr",
        ),
        Ruling("A rush job takes half the days, rounded up. Your own kit takes a craftsman's time, for free."),
    ),
)
