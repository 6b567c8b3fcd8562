"""The catalog's files: the shipped entries, and the user's own over them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.campaign.reader import load, loads
from workshop.files.campaign.writer import Writer
from workshop.files.disk import Stamp, data_folder, files_in, stamp
from workshop.model.body import SHIPPED_BODIES
from workshop.model.campaign import Campaign, free_name
from workshop.model.catalog import Catalog, key_of
from workshop.model.items import ArmorType, Source, Weapon
from workshop.rules import DEFAULT_RULES
from workshop_resources import ROOT

_EARLIER_COPY = "earlier-????????-??????-??????.armor.toml"


def catalog_folder() -> Path:
    """The folder of the user's catalog files, all of which are read."""
    return data_folder() / "catalog"


def own_catalog_path() -> Path:
    """The file that the catalog editor writes. It wins over the others in its folder."""
    return catalog_folder() / "own.armor.toml"


@cache
def shipped() -> Catalog:
    """The catalog that comes with the app. A figure for which its file names no source is an estimate."""
    raw = loads((ROOT / "catalog.toml").read_text("utf-8")).catalog
    items: list[ArmorType | Weapon] = [*raw.types.values(), *raw.weapons.values()]
    return Catalog(bodies=SHIPPED_BODIES).with_entries(
        replace(item, sources=Frozen({**dict.fromkeys(item.by_path(), Source.ESTIMATE), **item.sources}))
        for item in items
    )


def example() -> Campaign:
    """Returns the campaign of examples that comes with the app."""
    return loads((ROOT / "examples.armor.toml").read_text("utf-8"), shipped)


@dataclass(frozen=True)
class CatalogFiles:
    """The catalog as it was read from disk."""

    base: Catalog
    """What is shipped, and the other files of the user's folder."""
    own: Catalog = field(default_factory=Catalog)
    broken: tuple[tuple[Path, str], ...] = ()
    """The files that could not be read, each with a message that names it."""
    leftovers: tuple[Path, ...] = ()
    """The `earlier-*.toml` copies that the first release made. `own` has their entries; writing it deletes them."""
    stamp: frozenset[tuple[Path, Stamp]] = frozenset()
    own_file: Campaign = field(default_factory=lambda: Campaign(DEFAULT_RULES))
    """The own file as it was read, since it may hold more than catalog entries."""

    @cached_property
    def items(self) -> Catalog:
        return self.base.with_entries(self.own)

    @property
    def own_error(self) -> str:
        """Why the user's own file could not be read, or an empty text."""
        return dict(self.broken).get(own_catalog_path(), "")

    def check_writable(self) -> None:
        if self.own_error:
            raise UserError(f"Mend or remove your catalog file first. {self.own_error}")

    def own_to_write(self) -> Campaign:
        return replace(self.own_file, catalog=self.own, borrowed=frozenset())


def with_changes(catalog: Catalog, before: Catalog, after: Catalog) -> Catalog:
    """Returns the catalog with each entry added, changed or removed that differs between `before` and `after`."""
    if before is after:
        return catalog
    if catalog is before:
        return after
    removed = (key for key in map(key_of, before) if after.get(key) is None)
    return catalog.without(removed).with_entries(entry for entry in after if entry != before.get(key_of(entry)))


def catalog_stamp() -> frozenset[tuple[Path, Stamp]]:
    """A cheap value that changes whenever a catalog file does."""
    return frozenset((path, stamp(path)) for path in files_in(catalog_folder(), "*.[tT][oO][mM][lL]"))


def load_catalog() -> CatalogFiles:
    """Reads the user's catalog folder. A broken file is skipped, and named in `broken`."""
    files = CatalogFiles(shipped(), stamp=catalog_stamp())
    try:
        paths = sorted(path for path in catalog_folder().iterdir() if path.suffix.lower() == ".toml")
    except FileNotFoundError:
        return files
    except OSError as error:
        return replace(files, broken=((own_catalog_path(), f"{catalog_folder()}: cannot be read: {error.strerror}"),))
    earlier = {}
    for path in paths:
        try:
            found = load(path, shipped)
        except UserError as error:
            files = replace(files, broken=(*files.broken, (path, str(error))))
            continue
        if path == own_catalog_path():
            files = replace(files, own=found.catalog, own_file=found)
        elif path.match(_EARLIER_COPY):
            earlier[path] = found.catalog
        else:
            # A type that the file's wearers merely use must not undo another file's figures.
            files = replace(files, base=files.base.with_entries(found.catalog.without(found.borrowed)))
    for path, copy in reversed(earlier.items()):
        files = replace(files, own=_with_rescued(files.own, copy), leftovers=(*files.leftovers, path))
    return files


def _with_rescued(catalog: Catalog, copy: Catalog) -> Catalog:
    """Adds the entries of an earlier copy. One that the catalog has with other figures becomes "Name (earlier)"."""
    rescued = [entry for entry in copy if catalog.get(key_of(entry)) is None]
    for entry in copy:
        if catalog.get(key_of(entry)) not in (None, entry):
            stem = f"{entry.name[: limits.NAME - 20]} (earlier)"
            versions = {other.name: other for other in catalog if other.name.startswith(stem)}
            if all(replace(entry, name=name) != other for name, other in versions.items()):
                rescued.append(replace(entry, name=free_name(stem, versions)))
    return catalog.with_entries(rescued)


def write_own_catalog(files: CatalogFiles, writer: Writer) -> CatalogFiles:
    """Writes the user's own file, and returns the files as they now are. The caller holds the file's lock."""
    files.check_writable()
    path = own_catalog_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    writer.save(files.own_to_write(), path)
    for leftover in files.leftovers:
        with suppress(OSError):
            leftover.unlink()
    others = {(other, seen) for other, seen in files.stamp if other not in (path, *files.leftovers)}
    return replace(files, leftovers=(), stamp=frozenset({*others, (path, stamp(path))}))
