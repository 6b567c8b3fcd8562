"""The entries on hand, wherever they are kept, and the edits to them. This module has no Qt in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from workshop.base.errors import UserError, at_place, quoted
from workshop.base.frozen import EMPTY, with_block
from workshop.base.wording import few
from workshop.files.catalog import CatalogFiles
from workshop.model.body import Body
from workshop.model.campaign import Campaign, free_name
from workshop.model.catalog import Catalog, CatalogEntry, figures_differ, key_of
from workshop.model.items import ROLE_LABELS, ArmorType, Role, Weapon, basics_form
from workshop.play.catalog_edits import with_entries, with_entry_renamed
from workshop.play.crafting import with_system_figure
from workshop.rules.api.system import RuleSystem

CatalogItem = ArmorType | Weapon


class Home(StrEnum):
    """Where an entry is kept, as the window names it."""

    BUILT_IN = "Built in"
    CHANGED = "Changed by you"
    OWN = "Yours"
    CAMPAIGN = "This campaign"


class Listing(NamedTuple):
    item: CatalogItem
    home: Home


def items_of(catalog: Catalog, role: Role) -> Mapping[str, CatalogItem]:
    if role is Role.WEAPON:
        return catalog.weapons
    return {name: armor for name, armor in catalog.types.items() if armor.role is role}


def users(campaign: Campaign, entry: CatalogEntry) -> list[str]:
    """Returns the names of the wearers that own the item or have the body, and of the groups that have it stashed."""
    owners = [(wearer.name, wearer.owned.values()) for wearer in campaign.wearers]
    if isinstance(entry, Body):
        return [wearer.name for wearer in campaign.wearers if wearer.body.name == entry.name]
    stashes = [(f"the stash of {group.name}", group.stash) for group in campaign.groups]
    return [
        name for name, pieces in (*owners, *stashes) if any(key_of(piece.type) == key_of(entry) for piece in pieces)
    ]


def edited(item: CatalogItem, system: RuleSystem, values: Mapping[str, Any]) -> CatalogItem:
    """Sets figures by path, and checks them together. None removes one; an item with none left is unrated."""
    in_system = {path.partition(".")[2]: value for path, value in values.items() if "." in path}
    for path, value in values.items():
        if "." not in path:
            item = replace(item, name=value) if path == "name" else item.with_figure(path, value)
    basics_form(item.role).check(item.basics)
    form, before = system.form(item.role), item.blocks.get(system.id, EMPTY)
    after = before.updated(in_system)
    with at_place(system.id):
        if after and len(in_system) == 1:
            return with_system_figure(item, system, *in_system.popitem())
        if after and in_system:
            after = after if before else form.start.updated(after)
            form.check(after)
    for key in (*before, *after):
        item = item.with_figure(f"{system.id}.{key}", after.get(key))
    return item


def blank(role: Role, system: RuleSystem) -> CatalogItem:
    """Returns what the New button makes."""
    form = system.form(role)
    first = next(iter(form))
    start = form.start or {first.key: first.default}
    basics = basics_form(role).start.updated({"role": None if role in (Role.ARMOR, Role.WEAPON) else role})
    kind = Weapon if role is Role.WEAPON else ArmorType
    return kind(f"New {ROLE_LABELS[role].lower()}", basics, with_block(EMPTY, system.id, start))


@dataclass(frozen=True)
class Library:
    """The built-in catalog, the user's own and the campaign's, as one value. Each edit returns a new one."""

    files: CatalogFiles
    campaign: Campaign

    def entries(self, role: Role, scope: Home | None = None) -> list[Listing]:
        """Lists every entry, or those of one home. A campaign's copy of a catalog entry shows only in Home.CAMPAIGN."""
        copies = items_of(self.campaign.saved_catalog(), role)
        if scope == Home.CAMPAIGN:
            return [Listing(item, Home.CAMPAIGN) for item in copies.values()]
        base, users_items = items_of(self.files.base, role), items_of(self.files.own, role)
        if scope == Home.OWN:
            return [Listing(item, Home.CHANGED if name in base else Home.OWN) for name, item in users_items.items()]
        return [
            *(
                Listing(users_items[name], Home.CHANGED) if name in users_items else Listing(item, Home.BUILT_IN)
                for name, item in base.items()
            ),
            *(Listing(item, Home.OWN) for name, item in users_items.items() if name not in base),
            *(
                Listing(item, Home.CAMPAIGN)
                for name, item in copies.items()
                if name not in base and name not in users_items
            ),
        ]

    def names_beside(self, entry: CatalogEntry) -> set[str]:
        """Returns the names that an entry of this kind cannot take."""
        catalogs = self.files.base, self.files.own, self.campaign.catalog
        return {name for catalog in catalogs for name in getattr(catalog, key_of(entry)[0])}

    def differing(self, role: Role) -> dict[str, tuple[CatalogItem, CatalogItem]]:
        """Returns by name the campaign's copy, and the catalog's entry that has other figures."""
        pairs = (
            (copy, self.files.own.get(key_of(copy)) or self.files.base.get(key_of(copy)))
            for copy in items_of(self.campaign.saved_catalog(), role).values()
        )
        return {
            copy.name: (copy, entry)
            for copy, entry in pairs
            if isinstance(entry, CatalogItem) and figures_differ(copy, entry)
        }

    def with_own(self, catalog: Catalog) -> "Library":
        return replace(self, files=replace(self.files, own=catalog))

    def in_campaign(self, entries: Iterable[CatalogEntry]) -> "Library":
        """Defines entries in the campaign, whose wearers follow."""
        return replace(self, campaign=with_entries(self.campaign, entries))

    def in_own_catalog(self, entries: Sequence[CatalogEntry]) -> "Library":
        """Keeps entries in the user's catalog. One that equals the built-in entry is dropped from it instead."""
        same = [
            key_of(item)
            for item in entries
            if isinstance(known := self.files.base.get(key_of(item)), CatalogItem) and isinstance(item, CatalogItem)
            if not known.differences(item)
        ]
        return self.with_own(self.files.own.with_entries(entries).without(same))

    def renaming(self, entry: CatalogEntry, name: str, home: Home) -> "Library":
        """Frees an entry's old name where it is kept. A built-in entry stays beside its renamed copy."""
        if name in self.names_beside(entry):
            raise UserError(f"there is already one named {quoted(name)}")
        if home == Home.CAMPAIGN:
            return replace(self, campaign=with_entry_renamed(self.campaign, entry, name))
        return self.with_own(self.files.own.without([key_of(entry)]).with_entries([replace(entry, name=name)]))

    def changing(self, changes: Sequence[tuple[Listing, CatalogItem]]) -> "Library":
        """Replaces each listed item with its new value."""
        library = self
        for (old, home), new in changes:
            if old.name != new.name:
                library = library.renaming(old, new.name, home)
        if kept := [new for old, new in changes if old.home != Home.CAMPAIGN]:
            library = library.in_own_catalog(kept)
        defined = [new for old, new in changes if old.home == Home.CAMPAIGN]
        return library.in_campaign(defined) if defined else library

    def adding(self, items: Sequence[CatalogItem], *, to_campaign: bool) -> tuple["Library", list[str]]:
        """Adds each item under a free name, and returns those names too."""
        taken, named = self.names_beside(items[0]), []
        for item in items:
            named.append(replace(item, name=free_name(item.name, taken)))
            taken.add(named[-1].name)
        return self.in_campaign(named) if to_campaign else self.in_own_catalog(named), [item.name for item in named]

    def deleting(self, entries: Sequence[tuple[CatalogEntry, Home]]) -> "Library":
        """Deletes entries from their homes. One that the user changed goes back to the built-in figures."""
        library = self.with_own(
            self.files.own.without(key_of(entry) for entry, home in entries if home in (Home.OWN, Home.CHANGED))
        )
        if not (copies := {key_of(entry): entry for entry, home in entries if home == Home.CAMPAIGN}):
            return library
        for key in copies.keys() & self.campaign.in_use():
            who = few(users(self.campaign, copies[key]) or ["something that a wearer owns"])
            raise UserError(f"{quoted(key[1])} cannot be deleted while it is used by {who}")
        catalog, borrowed = self.campaign.catalog.without(copies), self.campaign.borrowed.difference(copies)
        return replace(library, campaign=self.campaign.with_catalog(catalog, borrowed))
