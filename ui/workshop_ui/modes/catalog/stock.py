"""The types and weapons on hand, wherever they are kept, and the edits to them. No Qt."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from workshop.base.errors import UserError, at_place, quoted
from workshop.base.frozen import EMPTY, with_block
from workshop.files.campaign.items import basics_form, block_form
from workshop.files.catalog import Catalog, own_catalog_path
from workshop.model.campaign import Campaign, free_name
from workshop.model.items import ArmorType, Item, Weapon
from workshop.play.crafting import with_system_figure
from workshop.rules.api.system import RuleSystem

BUILT_IN, CHANGED, OWN, CAMPAIGN = "Built in", "Changed by you", "Yours", "This campaign"


class Entry(NamedTuple):
    item: Item
    home: str


def shelf(campaign: Campaign, kind: type[Item]) -> Mapping[str, Item]:
    return campaign.weapons if kind is Weapon else campaign.types


def _concrete(items: Iterable[Item]) -> list[ArmorType | Weapon]:
    return [item for item in items if isinstance(item, ArmorType | Weapon)]


def _without(campaign: Campaign, items: Sequence[Item]) -> Campaign:
    types, weapons = ({item.name: None for item in items if type(item) is kind} for kind in (ArmorType, Weapon))
    return replace(campaign, types=campaign.types.updated(types), weapons=campaign.weapons.updated(weapons))


def users(campaign: Campaign, item: Item) -> list[str]:
    """The names of the suits that wear or wield it."""
    if isinstance(item, Weapon):
        return [
            suit.name
            for suit in campaign.suits
            for wielders in [(suit, *(entry.start.suit for entry in suit.log if entry.start))]
            if any(own.weapon and own.weapon.name == item.name for own in wielders)
        ]
    return [suit.name for suit in campaign.suits if item.name in suit.type_names]


def few(names: Sequence[str], most: int = 3) -> str:
    *first, last = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names
    return f"{', '.join(first)} and {last}" if first else last


def edited(item: Item, system: RuleSystem, values: Mapping[str, Any]) -> Item:
    """With those figures, by path, checked together. None removes one; with none left, it is unrated."""
    own = {path.partition(".")[2]: value for path, value in values.items() if "." in path}
    for path, value in values.items():
        if "." not in path:
            item = replace(item, name=value) if path == "name" else item.with_figure(path, value)
    basics_form(type(item)).check(item.basics)
    form, before = block_form(type(item), system), item.blocks.get(system.id, EMPTY)
    after = before.updated(own)
    with at_place(system.id):
        if after and len(own) == 1:
            return with_system_figure(item, system, *own.popitem())
        if after and own:
            after = after if before else form.start.updated(after)
            form.check(after)
    for key in before | after:
        item = item.with_figure(f"{system.id}.{key}", after.get(key))
    return item


def blank(kind: type[Item], system: RuleSystem) -> Item:
    """What New makes."""
    start = block_form(kind, system).start
    return kind(
        "New weapon" if kind is Weapon else "New armor", basics_form(kind).start, with_block(EMPTY, system.id, start)
    )


@dataclass(frozen=True)
class Stock:
    catalog: Catalog
    campaign: Campaign

    @property
    def locked(self) -> bool:
        """The user's own file could not be read, so writing it would destroy it."""
        return any(path == own_catalog_path() for path, _ in self.catalog.broken)

    def of_campaign(self, kind: type[Item]) -> Mapping[str, Item]:
        """Less the copies that no suit wears any more, which are not saved."""
        return self.campaign.weapons if kind is Weapon else self.campaign.saved_types()

    def entries(self, kind: type[Item], scope: str = "") -> list[Entry]:
        """All, or those of one scope: OWN or CAMPAIGN. Only there does a campaign's copy stand for itself."""
        copies = self.of_campaign(kind)
        if scope == CAMPAIGN:
            return [Entry(item, CAMPAIGN) for item in copies.values()]
        base, own = shelf(self.catalog.base, kind), shelf(self.catalog.own, kind)
        if scope == OWN:
            return [Entry(item, CHANGED if name in base else OWN) for name, item in own.items()]
        return [
            *(Entry(own[name], CHANGED) if name in own else Entry(item, BUILT_IN) for name, item in base.items()),
            *(Entry(item, OWN) for name, item in own.items() if name not in base),
            *(Entry(item, CAMPAIGN) for name, item in copies.items() if name not in base and name not in own),
        ]

    def names(self, kind: type[Item]) -> set[str]:
        return {*shelf(self.catalog.base, kind), *shelf(self.catalog.own, kind), *shelf(self.campaign, kind)}

    def differing(self, kind: type[Item]) -> dict[str, tuple[Item, Item]]:
        """By name: the campaign's copy, and the catalog's entry that has other figures."""
        base, own = shelf(self.catalog.base, kind), shelf(self.catalog.own, kind)
        return {
            name: (copy, entry)
            for name, copy in self.of_campaign(kind).items()
            if (entry := own.get(name) or base.get(name)) and (copy.basics, copy.blocks) != (entry.basics, entry.blocks)
        }

    def with_own(self, own: Campaign) -> "Stock":
        return replace(self, catalog=replace(self.catalog, own=own))

    def taking(self, items: Iterable[Item]) -> "Stock":
        """The campaign defines these, and its suits follow."""
        return replace(self, campaign=self.campaign.with_items(_concrete(items)))

    def keeping(self, items: Sequence[Item]) -> "Stock":
        """The user's catalog holds these. One that is as built in needs no copy."""
        base = self.catalog.base
        same = [
            item for item in items if (known := shelf(base, type(item)).get(item.name)) and not known.differences(item)
        ]
        return self.with_own(_without(self.catalog.own.with_items(_concrete(items)), same))

    def changing(self, changes: Sequence[tuple[Entry, Item]]) -> "Stock":
        """Each entry becomes its item. A built-in one stays beside its renamed copy."""
        stock = self
        taken = self.names(type(changes[0][1])) if any(old.item.name != new.name for old, new in changes) else set()
        for (old, home), new in changes:
            if old.name == new.name:
                continue
            if new.name in taken:
                raise UserError(f"there is already one named {quoted(new.name)}")
            taken.add(new.name)
            if home == CAMPAIGN:
                stock = replace(stock, campaign=stock.campaign.with_item_renamed(old, new.name))
            else:
                stock = stock.with_own(_renamed(stock.catalog.own, old, new.name))
        if kept := [new for old, new in changes if old.home != CAMPAIGN]:
            stock = stock.keeping(kept)
        return stock.taking(taken_in) if (taken_in := [new for old, new in changes if old.home == CAMPAIGN]) else stock

    def adding(self, items: Sequence[Item], *, to_campaign: bool) -> tuple["Stock", list[str]]:
        """Each under a free name, and those names."""
        taken, named = self.names(type(items[0])), []
        for item in items:
            named.append(replace(item, name=free_name(item.name, taken)))
            taken.add(named[-1].name)
        return self.taking(named) if to_campaign else self.keeping(named), [item.name for item in named]

    def deleting(self, entries: Sequence[Entry]) -> "Stock":
        """One that the user changed goes back to the built-in figures."""
        stock = self
        if own := [item for item, home in entries if home in (OWN, CHANGED)]:
            stock = stock.with_own(_without(self.catalog.own, own))
        if copies := [item for item, home in entries if home == CAMPAIGN]:
            for item in copies:
                if wearers := users(self.campaign, item):
                    raise UserError(f"{quoted(item.name)} cannot be deleted while it is used by {few(wearers)}")
            stock = replace(stock, campaign=_without(self.campaign, copies))
        return stock


def _renamed(own: Campaign, item: Item, name: str) -> Campaign:
    return own.with_item_renamed(item, name) if item.name in shelf(own, type(item)) else own
