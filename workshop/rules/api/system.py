"""What a rule system declares. The doll, forms, plots, sheets and command line are built from this."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from workshop.base import limits, units
from workshop.base.fields import Field, Form
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.base.numbers import show
from workshop.model.body import MAIN_SLOTS
from workshop.model.items import DAMAGE_TYPE, Weapon
from workshop.model.suit import Suit

if TYPE_CHECKING:
    from workshop.rules.api.rated import Rated

_SLOT_ALIASES = Frozen(body="torso", chest="torso", la="left_arm", ra="right_arm", ll="left_leg", rl="right_leg")
NO_FIELDS = Form()


@dataclass(frozen=True)
class Stat:
    """Its value is a number, a tuple of whole numbers (one for each layer) or text."""

    key: str
    label: str
    _: KW_ONLY
    better: int = 1
    """1 for protection, -1 for a burden, 0 for neither."""
    per_slot: bool = False
    unit: str = ""
    digits: int = 2
    derived: bool = False
    """It depends on the attack that the suit is probed with."""

    def show(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, tuple):
            return " / ".join(map(str, value)) or "0"
        return units.amount(value, self.unit, self.digits)

    def change(self, before: Any, after: Any) -> tuple[str, int]:
        """The signed difference, or nothing; and 1, 0 or -1 for better, neither or worse."""
        if isinstance(after, str):
            return "", 0
        difference = magnitude(after) - magnitude(before)
        text = show(units.shown_value(abs(difference), self.unit), self.digits)
        if text == "0":
            return "", 0
        return (f"+{text}", self.better) if difference > 0 else (f"−{text}", -self.better)


def magnitude(value: Any) -> Any:
    """A stat's value as one number, to compare by."""
    return sum(value) if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Plot:
    title: str
    series: tuple[str, ...]
    """Keys of stats."""
    band: bool = False
    """Fill between the first two."""


@dataclass(frozen=True)
class Sweep:
    """Plots against something other than wear. Each of `series` gets its own."""

    title: str
    axis: Stat
    series: tuple[Stat, ...]


@dataclass(frozen=True)
class Ruling:
    text: str
    about: str = ""
    """The keys of the stats beside which it is shown, with spaces between."""


WEIGHT = Stat("weight", "Weight", better=-1, unit=units.POUNDS)
DAMAGE = Field("damage", "Damage", "dice", default=1, required=True, high=limits.DAMAGE)


def cost_stat(money: str) -> Stat:
    return Stat("cost", "Cost", better=-1, unit=money)


def cost_field(money: str) -> Field:
    return Field("cost", "Suit cost", "number", default=0, high=limits.COST, unit=money)


def hit_form(*own: Field, places: tuple[str, ...] = MAIN_SLOTS) -> Form:
    location = Field("at", "Location", "choice", choices=places, aliases=_SLOT_ALIASES)
    return Form(DAMAGE, DAMAGE_TYPE, location, *own)


def plain_attack(figures: Figures) -> tuple[Figures, tuple[str, ...]]:
    return Frozen(damage=figures["damage"]), ()


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSystem:
    id: str
    name: str
    summary: str
    """How a hit goes, in a few sentences: the printed rules reminder."""
    credit: str = ""
    rated: "type[Rated]"
    slots: tuple[str, ...] = MAIN_SLOTS

    figures: Form
    """Of an armor type."""
    amend: Callable[[Figures, str], Figures] = lambda figures, key: figures
    """Keeps the other figures in step after the user has changed one."""
    wear: Form
    """Of a piece, and of a wielded weapon."""
    wearer: Form = NO_FIELDS
    wearer_wear: Form = NO_FIELDS
    weapon: Form = Form(replace(DAMAGE, default=4))  # noqa: RUF009
    attack: Callable[[Figures], tuple[Figures, tuple[str, ...]]] = plain_attack
    """From a weapon's figures: its attack, and any further damage types that it can do."""
    house_rules: Form = NO_FIELDS
    repair_options: Form = NO_FIELDS

    hit: Form
    rolls: tuple[str, ...] = ()
    """The hit's fields that hold what was rolled. An attack leaves them out."""
    short_form: tuple[str, ...] = ("damage",)
    """The fields that bare numbers fill, in order."""
    modifier: str = ""
    """The field that a bare `+2` fills."""
    example_hit: str
    default_attack: Figures
    has_stun: bool = False

    stats: tuple[Stat, ...]
    """Among them `weight`, and at least one for each slot."""
    headline: tuple[str, ...]
    """The stats that are shown large, the chief protection first."""
    badge: str
    """A slot's figures in a few letters, as a format string."""
    plots: tuple[Plot, ...]
    sweeps: tuple[Sweep, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    template: Callable[[Figures], list[tuple[str, str]]] | None = None
    """Where the system prescribes how to post an item: labels and values, from its filled figures."""

    def rate(self, suit: Suit, house: Figures = EMPTY, probe: Figures | None = None) -> "Rated":
        """`probe` is the attack, and the slot (`at`), that stats and curves are worked out against."""
        return self.rated(self, suit, house, probe or self.default_attack)

    @cached_property
    def stat(self) -> dict[str, Stat]:
        return {stat.key: stat for stat in self.stats}

    @cached_property
    def suit_stats(self) -> tuple[Stat, ...]:
        return tuple(stat for stat in self.stats if not stat.per_slot)

    @cached_property
    def slot_stats(self) -> tuple[Stat, ...]:
        """The first is a number, and measures the slot's protection."""
        return tuple(stat for stat in self.stats if stat.per_slot)

    @cached_property
    def protections(self) -> tuple[Stat, ...]:
        """What a hit meets, without what is merely worked out against one attack."""
        return tuple(stat for stat in self.stats if stat.better > 0 and not stat.derived)

    def badge_of(self, figures: Mapping[str, Any]) -> str:
        return self.badge.format_map({key: self.stat[key].show(value) for key, value in figures.items()})

    def rulings_about(self, key: str) -> list[str]:
        return [ruling.text for ruling in self.rulings if key in ruling.about.split()]

    def attack_with(self, weapon: Weapon) -> tuple[Figures, tuple[str, ...]] | None:
        """The weapon's attack and every damage type that it can do. None if it is not rated here."""
        if self.id not in weapon.blocks:
            return None
        attack, further = self.attack(self.weapon.fill(weapon.blocks[self.id]))
        types = (weapon.damage_type, weapon.basics.get("second_type"), *further)
        return attack.updated({"type": weapon.damage_type}), tuple(filter(None, types))
