"""The forum rules: Weapon Rating against Defense, and Resilience."""

from dataclasses import replace

from workshop.base import limits
from workshop.base.fields import Field, Form
from workshop.base.frozen import Frozen
from workshop.base.units import POUNDS
from workshop.model.body import MAIN_SLOTS
from workshop.model.items import DAMAGE_TYPE, LOOKS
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
from workshop.rules.forum import crafting
from workshop.rules.forum.rating import ForumSuit

_PHYSICAL = ("cut", "impale", "impact")
_MULTIPLIERS = {
    **dict.fromkeys(("cloth", "leather", "studded"), ("1.25", "1.25", "0.75")),
    "mail": ("0.5", "1.25", "1"),
    "scale": ("0.75", "1.25", "0.5"),
    "plate": ("0.25", "1", "1.25"),
}
_MATERIALS = Field(
    "materials",
    "Materials",
    "text",
    default="",
    high=limits.NAME,
    choices=tuple(crafting.MATERIALS),
    help="One, or several by proportion: Iron 3, Leather 1.",
)
_RESILIENCE = Field(
    "resilience", "Resilience", low=1, high=limits.SDC, help="Left out: the middle of its materials' band."
)


def _multiplier(look: str, kind: str, default: str) -> Field:
    field = Field(f"{look}_{kind}", f"{look.capitalize()}, {kind}", "number", high=100, group="Rating × by damage type")
    return replace(field, default=field.read(default))


def _upgrades(figure: str, label: str) -> list[Field]:
    return [
        Field(f"{craft}_{figure}", craft.capitalize(), default=0, group=f"Upgrades to {label}")
        for craft in crafting.CRAFTS[figure]
    ]


def _guard(prefix: str, group: str) -> list[Field]:
    return [
        Field(f"{prefix}_defense", "Defense", default=0, group=group),
        Field(f"{prefix}_magic_defense", "Magic Defense", default=0, group=group),
        Field(f"{prefix}_resilience", "Resilience", default=0, high=limits.SDC, group=group, help="0 means none."),
    ]


SYSTEM = RuleSystem(
    id="forum",
    name="Forum",
    summary=(
        "The rating is twice the damage, plus boosts; a spell meets Magic Defense. At or under the Defense there "
        "is no harm, and Resilience loses the difference. Above it the piece breaks, and the excess meets the "
        "next piece. Past the last one, the harm is the damage plus the excess."
    ),
    rated=ForumSuit,
    figures=Form(
        Field("defense", "Defense", default=10, required=True),
        Field("magic_defense", "Magic Defense", default=0),
        _RESILIENCE,
        _MATERIALS,
        Field(
            "weight",
            "Weight of one piece",
            "number",
            high=limits.WEIGHT,
            unit=POUNDS,
            help="Left out: its share of the full suit.",
        ),
        cost_field("gold"),
        *_upgrades("resilience", "Resilience"),
        *_upgrades("magic_defense", "Magic Defense"),
        check=crafting.check,
        start=Frozen(resilience=20),
    ),
    amend=crafting.amended,
    wear=Form(
        Field("lost", "Resilience lost", default=0, high=2 * limits.SDC),
        Field("broken", "Broken", "switch", default=False),
    ),
    wearer=Form(
        *_guard("natural", "Natural armor"),
        Field("natural_look", "Is like", "choice", default="scale", choices=LOOKS, group="Natural armor"),
        *_guard("shield", "Shield"),
    ),
    wearer_wear=Form(
        *(Field(f"{part}_lost", "Resilience lost", default=0, high=limits.SDC) for part in (*MAIN_SLOTS, "shield"))
    ),
    weapon=Form(
        replace(DAMAGE, kind="whole", default=8),
        _RESILIENCE,
        _MATERIALS,
        *_upgrades("rating", "Weapon Rating"),
        *_upgrades("resilience", "Resilience"),
        Field("monster_part", "Part", "text", default="", high=limits.NAME, group="Monster part"),
        Field("part_damage", "Added damage", default=0, group="Monster part"),
        replace(DAMAGE_TYPE, key="part_type", label="Added damage type", default=None, group="Monster part"),
        check=crafting.check_materials,
    ),
    attack=crafting.attack,
    house_rules=Form(
        Field(
            "plain_damage",
            "Bare skin takes plain damage",
            "switch",
            default=False,
            help="Where no piece meets the blow, the rating is not added to the harm.",
        ),
        Field(
            "proportional_wear",
            "Proportional wear",
            "switch",
            default=False,
            help="A blow that holds costs a quarter of its rating, rounded up.",
        ),
        Field(
            "damage_types",
            "Damage types",
            "switch",
            default=False,
            help="The rating is multiplied by the table below. This implies proportional wear.",
        ),
        *(_multiplier(look, *pair) for look, row in _MULTIPLIERS.items() for pair in zip(_PHYSICAL, row, strict=True)),
    ),
    hit=hit_form(
        Field("boost", "Rating boost", default=0, low=-limits.RATING, high=limits.DAMAGE),
        Field("extra", "Bonus damage", default=0, high=limits.DAMAGE, help="Elemental and other bonus damage."),
        Field(
            "guard", "Met with", "choice", choices=("block", "parry"), aliases=Frozen(blocked="block", parried="parry")
        ),
    ),
    short_form=("damage", "boost"),
    modifier="boost",
    example_hit="8 torso",
    default_attack=Frozen(damage=8, type="cut"),
    stats=(
        Stat("defense", "Defense", per_slot=True),
        Stat("magic_defense", "Magic Defense", per_slot=True),
        Stat("resilience", "Resilience", per_slot=True),
        Stat("stopped", "Stopped", per_slot=True, digits=1, derived=True),
        WEIGHT,
        cost_stat("gold"),
    ),
    headline=("defense", "resilience", "weight", "magic_defense"),
    badge="Def {defense} · {resilience}",
    plots=(
        Plot("Defense", ("defense",)),
        Plot("Magic Defense", ("magic_defense",)),
        Plot("Damage stopped", ("stopped",)),
    ),
    sweeps=(
        Sweep(
            "By Weapon Rating", Stat("rating", "Weapon Rating"), (Stat("harm", "Harm"), Stat("wear", "Resilience lost"))
        ),
    ),
    rulings=(
        Ruling("A rating equal to the Defense holds, as in the text's examples.", "defense magic_defense"),
        Ruling("What exceeds a piece's Defense is the rating against the next piece.", "defense stopped"),
        Ruling("A spell passes a piece that has no Magic Defense, and does it no harm.", "magic_defense"),
        Ruling(
            "A bare slot is Defense 0 and takes damage plus rating; otherwise thin armor would be worse than none.",
            "stopped",
        ),
        Ruling("A weapon that parries loses Resilience as armor does, with its rating as Defense.", "resilience"),
        Ruling("A broken piece still weighs, until it is taken off.", "weight"),
    ),
    template=crafting.template,
)
