"""Adds what a table gave to a campaign or a catalog that may have the same names."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY
from workshop.base.numbers import counted
from workshop.base.wording import with_and
from workshop.files.sharing import paste
from workshop.model.body import Body
from workshop.model.campaign import Campaign, free_name
from workshop.model.catalog import Catalog, CatalogEntry, figures_differ, key_of
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.wearer import Wearer
from workshop.play.catalog_edits import with_entries
from workshop.rules import SYSTEMS

_NOUNS = {
    Role.ARMOR: ("armor type", ""),
    Role.SHIELD: ("shield", ""),
    Role.NATURAL: ("natural armor", ""),
    Role.WARD: ("ward", ""),
    Role.WEAPON: ("weapon", ""),
    None: ("body", "bodies"),
}


class OnClash(StrEnum):
    """What to do with a name that is taken."""

    REPLACE = auto()
    KEEP = auto()
    BOTH = auto()


class Clash(NamedTuple):
    """An entry or a wearer whose name the table has too, with other figures."""

    mine: CatalogEntry | Wearer
    theirs: CatalogEntry | Wearer
    """What would take its place."""


Choose = Callable[[CatalogEntry | Wearer], OnClash]
"""Is given the entry or the wearer that is there already."""


def contents(catalog: Catalog, wearers: int = 0) -> str:
    """Counts what was imported, as in `3 armor types and 1 weapon`."""
    roles = [None if isinstance(entry, Body) else entry.role for entry in catalog]
    parts = [counted(wearers, "wearer")] * bool(wearers)
    parts += [counted(roles.count(role), *noun) for role, noun in _NOUNS.items() if role in roles]
    return with_and(parts) or "nothing"


def _over(mine: CatalogEntry, theirs: CatalogEntry, *, whole: bool) -> CatalogEntry:
    """Lays the table's entry over the known one. Unless `whole`, figures that the table lacks stay if they fit."""
    if whole or isinstance(mine, Body) or isinstance(theirs, Body) or mine.role is not theirs.role:
        return replace(theirs, name=mine.name)
    if theirs.basics.get("covers", mine.basics.get("covers")) != mine.basics.get("covers"):
        # The other systems' figures are stated for other slots.
        return replace(theirs, name=mine.name)
    blocks = dict(theirs.blocks)
    for rules, block in theirs.blocks.items():
        joined = mine.blocks.get(rules, EMPTY).updated(block)
        with suppress(UserError, KeyError):
            SYSTEMS[rules].form(mine.role).check(joined)
            blocks[rules] = joined
    item = replace(mine, basics=mine.basics.updated(theirs.basics), blocks=mine.blocks.updated(blocks))
    return replace(item, sources=mine.sources.updated(dict.fromkeys(mine.differences(item))).updated(theirs.sources))


def _pairs(known: Catalog, given: Catalog) -> Iterator[tuple[CatalogEntry | None, CatalogEntry]]:
    """Yields each given entry after the known one of its name, in any letter case."""
    any_case = {(type(entry), entry.name.casefold()): entry for entry in known if not given.get(key_of(entry))}
    for entry in given:
        yield known.get(key_of(entry)) or any_case.pop((type(entry), entry.name.casefold()), None), entry


def _namesakes(campaign: Campaign, table: Campaign) -> Iterator[tuple[Wearer, Wearer]]:
    return ((campaign.by_name[wearer.name], wearer) for wearer in table.wearers if wearer.name in campaign.by_name)


def clashes(known: Catalog, table: Campaign, campaign: Campaign | None = None) -> list[Clash]:
    """Returns the names that the table shares with the catalog or the campaign's wearers, with other figures."""
    whole = bool(table.wearers)
    pairs = ((mine, _over(mine, theirs, whole=whole)) for mine, theirs in _pairs(known, table.catalog) if mine)
    wearers = [
        Clash(mine, theirs) for mine, theirs in (_namesakes(campaign, table) if campaign else ()) if mine != theirs
    ]
    return wearers + [Clash(mine, theirs) for mine, theirs in pairs if figures_differ(mine, theirs)]


def settled(known: Catalog, table: Campaign, choose: Choose) -> Iterator[tuple[CatalogEntry, CatalogEntry]]:
    """Yields each of the table's entries, with the entry that stands for it once the clashes are settled."""
    whole = bool(table.wearers)
    taken = {entry.name for entry in (*known, *table.catalog)}
    for mine, theirs in _pairs(known, table.catalog):
        joined = _over(mine, theirs, whole=whole) if mine else theirs
        choice = OnClash.REPLACE if not mine else choose(mine) if figures_differ(mine, joined) else OnClash.KEEP
        if mine and choice is OnClash.BOTH:
            joined = replace(theirs, name=free_name(mine.name, taken))
            taken.add(joined.name)
        yield theirs, mine if mine and choice is OnClash.KEEP else joined


def new_entries(known: Catalog, table: Campaign, choose: Choose) -> list[CatalogEntry]:
    """Returns the entries that the table adds or changes."""
    return [entry for _, entry in settled(known, table, choose) if entry is not known.get(key_of(entry))]


def merged(campaign: Campaign, table: Campaign, choose: Choose) -> Campaign:
    """Adds the table's entries and wearers to a campaign."""
    known = campaign.saved_catalog()
    result = with_entries(campaign, new_entries(known, table, choose))
    if not table.wearers:
        return result
    kept, replaced = set(), set()
    for mine, theirs in _namesakes(campaign, table):
        choice = OnClash.KEEP if mine == theirs else choose(mine)
        if choice is OnClash.KEEP:
            kept.add(theirs.id)
        elif choice is OnClash.REPLACE:
            replaced.add(mine.id)
    # The table's wearers use the figures that were chosen. Pasting then finds those entries again by their figures.
    used = [replace(entry, name=theirs.name) for theirs, entry in settled(known, table, choose)]
    parcel = with_entries(_without(table, kept), used)
    return paste(_without(result, replaced), parcel, Catalog()).campaign


def _without(campaign: Campaign, wearers: set[Id]) -> Campaign:
    """Drops wearers with the hits on them, since their namesakes bring their own."""
    log = tuple(event for event in campaign.log if event.target not in wearers)
    return replace(campaign, log=log).without_wearers(wearers)
