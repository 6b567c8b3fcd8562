"""The columns of the catalog list: an item's own figures, then what equipping it would change."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any

from workshop.base import limits, units
from workshop.base.dice import Dice
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY
from workshop.base.numbers import show
from workshop.model.body import Body, Slot
from workshop.model.items import ArmorType, Role, Weapon
from workshop.model.piece import Fit, Piece
from workshop.model.suit import Suit
from workshop.rules import rate_suit
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import WEIGHT, Stat, magnitude
from workshop.rules.api.system import RuleSystem

_GEAR_FIGURES = 3
_ONE_SLOT = Fit(Body("one slot", (Slot("torso", Fraction(1)),)))


@dataclass(frozen=True)
class Column:
    label: str
    hint: str
    width: int
    value: Callable[[ArmorType | Weapon], Any]
    """The item's own figure, or None. The column is sorted by it."""
    change_of: Stat | None = None
    """The column shows how this stat would change, in place of the value."""
    unit: str = ""

    @property
    def title(self) -> str:
        return "±" * bool(self.change_of) + (units.shown_unit(self.unit) or self.label)

    def text(self, item: ArmorType | Weapon) -> str:
        value = self.value(item)
        if value is None or isinstance(value, Dice):
            return str(value or "–")
        return show(units.shown_value(value, self.unit), 1)

    def sort_key(self, item: ArmorType | Weapon) -> Any:
        value = self.value(item) or 0
        if isinstance(value, Dice):
            return value.modifier + sum(count * ((sides or 6) + 1) / 2 for count, sides in value.terms)
        return value


@cache
def columns_for(system: RuleSystem, role: Role, *, wears: bool) -> tuple[Column, ...]:
    """Without `wears`, hits use up no points, so there is no column for them."""
    numbers = [field for field in system.form(role) if field.kind in ("whole", "number", "dice")]
    if role is Role.ARMOR:
        name = rate_suit(system, Suit()).points_name
        points = Column(_short(name), f"{name} of a full suit or an item, new", 38, partial(_points, system))
        changes = (_change_column(system, stat) for stat in _compared(system))
        return (_figure_column(system, numbers[0], _short(numbers[0].label)), *[points] * wears, *changes)
    shown = [field for field in numbers if field.key != "cost" and not field.group][:_GEAR_FIGURES]
    columns = [_figure_column(system, field, _short(field.label, 6)) for field in shown]
    if role in (Role.SHIELD, Role.WEAPON):
        columns.append(Column("", WEIGHT.label, 32, lambda item: item.weight, unit=WEIGHT.unit))
    return (*columns, *(_figure_column(system, field, field.label) for field in numbers if field.key == "cost"))


def _figure_column(system: RuleSystem, field: Field, label: str) -> Column:
    width = max(32, 14 + 9 * len(label) if len(label) > 5 else 12 + 8 * len(label))
    return Column(label, field.label, width, lambda item: item.blocks.get(system.id, EMPTY).get(field.key))


def _change_column(system: RuleSystem, stat: Stat) -> Column:
    width, unit = {"weight": (44, stat.unit), "cost": (60, "")}.get(stat.key, (42, ""))
    hint = f"How {stat.label} would change"
    return Column(_short(stat.label), hint, width, lambda item: _stats(system, item)[stat.key], stat, unit)


def _compared(system: RuleSystem) -> list[Stat]:
    return [system.stat[key] for key in dict.fromkeys((system.main_stat.key, "weight", "cost")) if key in system.stat]


def _alone(system: RuleSystem, item: ArmorType | Weapon) -> RatedSuit:
    """Rates a full suit of the type, or the ready-made item. On a body of one slot, that is quick."""
    return rate_suit(system, Suit(_ONE_SLOT, (Piece(item, _ONE_SLOT.body.main_slots),)))


@lru_cache(maxsize=limits.TYPES)
def _stats(system: RuleSystem, item: ArmorType | Weapon) -> dict[str, float]:
    """They are kept, so that only the first sorting of a long list has to rate every type."""
    rated = _alone(system, item)
    return {stat.key: float(magnitude(rated.reading(rated.state)[stat.key])) for stat in _compared(system)}


@lru_cache(maxsize=limits.TYPES)
def _points(system: RuleSystem, item: ArmorType | Weapon) -> int | None:
    return next((track.full for track in _alone(system, item).tracks() if track.main), None)


def _short(text: str, longest: int = 5) -> str:
    word = text.split()[0]
    return word if len(word) <= longest else word[:3]
