"""Armor types and weapons as a file's tables, and the checks that they must pass."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from workshop.base import limits
from workshop.base.dice import Dice
from workshop.base.errors import UserError, at_place, quoted, unknown
from workshop.base.fields import Field, Form, read_name, read_text
from workshop.base.frozen import Blocks, Figures, Frozen
from workshop.base.numbers import as_decimal, storable
from workshop.model.items import ARMOR_BASICS, PROVENANCES, WEAPON_BASICS, Item, Weapon
from workshop.rules import SYSTEMS
from workshop.rules.api.system import RuleSystem

Table = dict[str, Any]
AnyItem = TypeVar("AnyItem", bound=Item)


def basics_form(kind: type[Item]) -> Form:
    return WEAPON_BASICS if kind is Weapon else ARMOR_BASICS


def block_form(kind: type[Item], system: RuleSystem) -> Form:
    return system.weapon if kind is Weapon else system.figures


def fields_by_path(kind: type[Item], *systems: RuleSystem) -> dict[str, Field]:
    """The basics, then the figures of those systems."""
    own = {f"{system.id}.{field.key}": field for system in systems for field in block_form(kind, system)}
    return basics_form(kind).fields | own


def table(raw: object, keys: Collection[str] | None = None) -> Table:
    if not isinstance(raw, dict):
        raise UserError(f"must be a table, not {quoted(raw)}")
    for key in raw:
        if keys is not None and key not in keys:
            raise unknown("key", key, keys)
    return raw


def listed(raw: object, key: str) -> list[Any]:
    if not isinstance(raw, list):
        hint = f"; write [[{key}]] with double brackets" if isinstance(raw, dict) else ""
        raise UserError(f"{key} must be a list{hint}")
    return raw


def some(raw: Table, form: Form) -> Table:
    return {key: value for key, value in raw.items() if key in form.fields}


def read_blocks(raw: Table, read: Callable[[RuleSystem, object], Figures]) -> Blocks:
    blocks = {}
    for rules, system in SYSTEMS.items():
        if rules in raw:
            with at_place(rules):
                blocks[rules] = read(system, raw[rules])
    return Frozen((rules, block) for rules, block in blocks.items() if block)


def read_item(kind: type[AnyItem], name: object, raw: object) -> AnyItem:
    """`raw` is laid out as in a file; its figures may also be typed text."""
    basics = basics_form(kind)
    given = table(raw, [*basics.fields, *SYSTEMS, "sources"])
    blocks = read_blocks(given, lambda system, block: block_form(kind, system).read(block))
    item = kind(read_name(name), basics.read(some(given, basics)), blocks)
    with at_place("sources"):
        sources = {
            path: source
            for source, paths in table(given.get("sources", {}), PROVENANCES).items()
            for path in read_text(paths, limits.NOTES).split()
        }
    known = item.by_path() if sources else ()
    return kind(item.name, item.basics, blocks, Frozen((path, sources[path]) for path in known if path in sources))


def read_items(kind: type[AnyItem], raw: object) -> Frozen[AnyItem]:
    noun = "weapon" if kind is Weapon else "type"
    with at_place(f"{noun}s"):
        if len(given := table(raw)) > limits.TYPES:
            raise UserError(f"a file holds at most {limits.TYPES}")
    items: dict[str, AnyItem] = {}
    for name, figures in given.items():
        with at_place(f"{noun} {quoted(name)}"):
            item = read_item(kind, name, figures)
            if items.setdefault(item.name, item) is not item:
                raise UserError("is defined twice")
    return Frozen(items)


def plain(figures: Mapping[str, Any]) -> Table:
    """As TOML can hold it, exactly and in a fixed order."""
    return {key: _plain_value(figures[key]) for key in sorted(figures)}


def _plain_value(value: Any) -> Any:
    if isinstance(value, dict):
        return plain(value)
    if isinstance(value, Fraction):
        value = storable(value)
        return value.numerator if value.denominator == 1 else as_decimal(value) or str(value)
    return str(value) if isinstance(value, Dice) else value


def item_table(item: Item) -> Table:
    sources = {
        source: paths
        for source in PROVENANCES
        if (paths := " ".join(sorted(path for path, own in item.sources.items() if own == source)))
    }
    return plain(item.basics) | plain(item.blocks) | ({"sources": sources} if sources else {})
