"""Catalog entries as a file's tables: armor types, weapons and bodies."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted
from workshop.base.fields import Field, read_name, read_text
from workshop.base.frozen import Frozen
from workshop.files.campaign.tables import Table, plain, read_blocks, table, without_empty
from workshop.model.body import BODY_FIGURES, SLOT_FIGURES, Body, Slot, read_body
from workshop.model.catalog import Catalog, CatalogEntry
from workshop.model.items import ROLE, ArmorType, Item, Role, Source, Weapon, basics_form
from workshop.rules.api.system import RuleSystem

AnyItem = TypeVar("AnyItem", bound=Item)
AnyEntry = TypeVar("AnyEntry", ArmorType, Weapon, Body)
SECTIONS = ("bodies", "types", "weapons")
_KEYS = {role: frozenset((*basics_form(role).fields, "sources")) for role in Role}


def fields_by_path(role: Role, *systems: RuleSystem) -> dict[str, Field]:
    """Returns the fields of an item of that role: its basics, then its figures under those systems."""
    figures = {f"{system.id}.{field.key}": field for system in systems for field in system.form(role)}
    return basics_form(role).fields | figures


def read_item(kind: type[AnyItem], name: object, raw: object) -> AnyItem:
    """Checks a type or a weapon that is laid out as in a file. Its figures may also be typed text."""
    given = table(raw)
    role = Role.WEAPON if kind is Weapon else ROLE.read(given.get("role", Role.ARMOR))
    form = basics_form(role)
    blocks = read_blocks(given, lambda system, block: system.form(role).read(block), _KEYS[role])
    item = kind(read_name(name), form.read({key: given[key] for key in given if key in form.fields}), blocks)
    if "sources" not in given:
        return item
    with at_place("sources"):
        sources = {
            path: Source(source)
            for source, paths in table(given["sources"], tuple(Source)).items()
            for path in read_text(paths, limits.NOTES).split()
        }
    known = Frozen({path: sources[path] for path in item.by_path() if path in sources})
    return kind(item.name, item.basics, blocks, known)


def read_catalog(raw: Table) -> Catalog:
    """Reads the SECTIONS of a table."""
    return Catalog(
        _read_section(raw, "types", "type", partial(read_item, ArmorType)),
        _read_section(raw, "weapons", "weapon", partial(read_item, Weapon)),
        _read_section(raw, "bodies", "body", read_body),
    )


def _read_section(raw: Table, section: str, noun: str, read: Callable[[str, Any], AnyEntry]) -> Frozen[AnyEntry]:
    with at_place(section):
        if len(given := table(raw.get(section, {}))) > limits.TYPES:
            raise UserError(f"a file holds at most {limits.TYPES}")
    entries: dict[str, AnyEntry] = {}
    for name, figures in given.items():
        with at_place(f"{noun} {quoted(name)}"):
            entry = read(name, figures)
            if entries.setdefault(entry.name, entry) is not entry:
                raise UserError("is defined twice")
    return Frozen(entries)


def item_table(item: Item) -> Table:
    """Lays a type or a weapon out as `read_item` reads it."""
    paths = {
        source.value: sorted(path for path, stated in item.sources.items() if stated == source) for source in Source
    }
    sources = {source: " ".join(named) for source, named in paths.items() if named}
    return plain(item.basics) | plain(item.blocks) | without_empty(sources=sources)


def entry_table(entry: CatalogEntry) -> Table:
    """Lays any catalog entry out as in a file."""
    if not isinstance(entry, Body):
        return item_table(entry)
    figures = {field.key: value for field in BODY_FIGURES if (value := getattr(entry, field.key)) != field.default}
    return figures | {"slots": {slot.name: _slot_value(slot) for slot in entry.slots}}


def _slot_value(slot: Slot) -> object:
    figures = {field.key: value for field in SLOT_FIGURES if (value := getattr(slot, field.key)) != field.default}
    figures["share"] = slot.share * 100
    return figures if len(figures) > 1 else figures["share"]
