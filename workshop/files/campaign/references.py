"""What the names and ids in a file stand for, while it is being read."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from workshop.base.errors import unknown
from workshop.base.fields import read_name
from workshop.base.frozen import EMPTY
from workshop.model.body import SHIPPED_BODIES, Body
from workshop.model.catalog import Catalog, CatalogEntry, key_of
from workshop.model.ids import Id, new_id, reserve_ids
from workshop.model.items import ArmorType, Item, Weapon

CatalogSource = Callable[[], Catalog]
"""It is asked only when a file names something that the file does not define."""
_WITHOUT_IDS = {"id", "type", "on", "wear"}
"""The commonest keys under which no id stands, which the search passes over."""
_HIGHEST_ID = 10**15


def is_id(raw: object) -> bool:
    """Tells whether a file's value can be an id."""
    return type(raw) is int and 0 < raw < _HIGHEST_ID


def reserve_ids_in(*raws: object) -> None:
    """Keeps new ids clear of every id that these parts of a file state."""
    waiting: list[Any] = list(raws)
    stated: list[Any] = [1]
    while waiting:
        if type(raw := waiting.pop()) is list:
            waiting += raw
        elif type(raw) is dict:
            stated += ids if type(ids := raw.get("id")) is list else [ids]
            waiting += [raw[key] for key in raw.keys() - _WITHOUT_IDS]
    reserve_ids(max(filter(is_id, stated)))


def without_sources(entry: CatalogEntry | None) -> CatalogEntry | None:
    """Returns the entry without the record of where its figures come from."""
    return replace(entry, sources=EMPTY) if isinstance(entry, Item) else entry


class References:
    """Finds catalog entries by name, in the file first, and hands out each id once."""

    def __init__(self, defined: Catalog, catalog: CatalogSource) -> None:
        self._defined = Catalog(defined.types, defined.weapons, SHIPPED_BODIES.updated(defined.bodies))
        self._load_catalog = catalog
        self._any_case: dict[str, Mapping[str, CatalogEntry]] = {}
        self._taken: set[Id] = set()
        self.piece_tables: dict[Hashable, Any] = {}
        """What the tables of pieces that have been read came to."""

    @cached_property
    def _offered(self) -> Catalog:
        return self._load_catalog()

    def with_copies(self, copies: Catalog) -> "References":
        """Returns references in which the log's copies of entries come first."""
        # A copy is saved without its sources. Where nothing else differs, the file's own entry stands in for it.
        differing = (entry for entry in copies if without_sources(self._defined.get(key_of(entry))) != entry)
        return References(self._defined.with_entries(differing), self._load_catalog)

    def release_ids(self) -> None:
        """Allows every id again, as each checkpoint of the log needs."""
        self._taken = set()

    def id(self, raw: object) -> Id:
        """Returns the stated id. What has none, or was copied by hand together with its id, gets a new one."""
        if not isinstance(raw, int) or not is_id(raw) or raw in self._taken:
            return new_id()
        self._taken.add(raw)
        return raw

    def body(self, raw: object) -> Body:
        body = self._find("body", raw, "bodies")
        assert isinstance(body, Body)
        return body

    def body_with(self, slots: list[str]) -> Body | None:
        """Returns the first body, shipped or the file's own, that has all these slots."""
        return next((body for body in self._defined.bodies.values() if body.has(slots)), None)

    def item(self, noun: str, raw: object, *sections: str) -> ArmorType | Weapon:
        item = self._find(noun, raw, *sections)
        assert not isinstance(item, Body)
        return item

    def _find(self, noun: str, raw: object, *sections: str) -> CatalogEntry:
        if isinstance(raw, str) and (entry := self._defined.get((sections[0], raw))):
            return entry
        name = read_name(raw)
        for section in sections:
            defined, offered = getattr(self._defined, section), getattr(self._offered, section)
            if section not in self._any_case:
                self._any_case[section] = {
                    known.lower(): entry for known, entry in (*offered.items(), *defined.items())
                }
            alike = self._any_case[section].get(name.lower())
            if entry := defined.get(name) or (alike if alike and alike.name in defined else offered.get(name, alike)):
                return entry
        catalogs = (self._defined, self._offered)
        raise unknown(
            noun, name, [known for catalog in catalogs for section in sections for known in getattr(catalog, section)]
        )
