"""The armor and the weapon as a sheet lists them."""

from typing import NamedTuple

from workshop.base import units
from workshop.base.fields import Form
from workshop.base.frozen import Figures
from workshop.base.numbers import percent
from workshop.model.body import describe
from workshop.model.items import ArmorType, Piece
from workshop.play.hits import short_text
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import WRECKED
from workshop.rules.api.system import RuleSystem

_SHOWN_APART = ("weight", "cost")


class Pair(NamedTuple):
    label: str
    value: str

    def __str__(self) -> str:
        return f"{self.label} {self.value}"


class Gear(NamedTuple):
    """A weapon, or the pieces of a suit that are made and worn alike."""

    name: str
    use: str
    """Where armor is worn; a weapon's attack."""
    weight: str
    """When new, as are the figures."""
    figures: list[Pair]
    condition: str = ""
    chief: str = ""
    """The one figure to give where there is no room for all."""

    @property
    def figures_text(self) -> str:
        return " · ".join(map(str, self.figures))


def armor_of(rated: Rated) -> list[Gear]:
    """Outermost first."""
    alike: dict[tuple[ArmorType, int | None], list[Piece]] = {}
    for piece in sorted(rated.suit.pieces, key=lambda piece: -piece.armor.rank):
        if piece.slot in rated.stacks:
            counts = rated.system.id in piece.armor.blocks
            stage = rated.condition(rated.state, piece).stage if counts else None
            alike.setdefault((piece.armor, stage), []).append(piece)
    return [_gear(rated, pieces, stage) for (_, stage), pieces in alike.items()]


def _gear(rated: Rated, pieces: list[Piece], stage: int | None) -> Gear:
    name, where = pieces[0].name, describe(piece.slot for piece in pieces)
    if stage is None:
        return Gear(name, where, "", [], "left out")
    weight = units.weight(sum(rated.piece_weight(piece) for piece in pieces))
    form, figures = rated.system.figures, rated.figures(pieces[0])
    chief = (f"{field.label} {figures[field.key]}" for field in form if field.kind == "whole" and figures[field.key])
    condition = "wrecked" if stage == WRECKED else _condition(rated, pieces)
    return Gear(name, where, weight, _figures(rated.system, form, figures), condition, next(chief, ""))


def _condition(rated: Rated, pieces: list[Piece]) -> str:
    shares = [rated.condition(rated.state, piece).left for piece in pieces]
    worst, best = percent(min(shares)), percent(max(shares))
    return worst if worst == best else f"{worst.removesuffix('%')}–{best}"


def weapon_of(rated: Rated) -> Gear | None:
    system, weapon = rated.system, rated.suit.weapon
    if not weapon:
        return None
    weight = units.weight(weapon.weight) if weapon.weight else ""
    if not (rating := system.attack_with(weapon)):
        return Gear(weapon.name, f"no {system.name} figures", weight, [])
    attack, (usual, *others) = rating
    use = " or ".join((short_text(attack, system), *(kind for kind in dict.fromkeys(others) if kind != usual)))
    return Gear(weapon.name, use, weight, _figures(system, system.weapon, system.weapon.fill(weapon.blocks[system.id])))


def _figures(system: RuleSystem, form: Form, figures: Figures) -> list[Pair]:
    if system.template:
        return [Pair(*line) for line in system.template(figures)]
    return [
        Pair(field.label, field.show(value))
        for field in form
        if field.key not in _SHOWN_APART
        and (value := figures[field.key]) is not None
        and (field.required or value != field.default)
    ]
