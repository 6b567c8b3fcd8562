"""The catalog: the shipped types and weapons, and the user's own over them."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.campaign.items import AnyItem
from workshop.files.campaign.reader import load, loads
from workshop.files.disk import data_folder
from workshop.model.campaign import Campaign
from workshop_resources import ROOT


def catalog_folder() -> Path:
    return data_folder() / "catalog"


def own_catalog_path() -> Path:
    """The file that the catalog editor writes. It wins over the others in its folder."""
    return catalog_folder() / "own.armor.toml"


@cache
def shipped() -> Campaign:
    raw = loads((ROOT / "catalog.toml").read_text("utf-8"))
    return replace(raw, types=_with_estimates(raw.types), weapons=_with_estimates(raw.weapons))


def _with_estimates(items: Frozen[AnyItem]) -> Frozen[AnyItem]:
    """The shipped file names only the figures that have a source."""
    return Frozen(
        (name, replace(item, sources=Frozen(dict.fromkeys(item.by_path(), "estimate") | item.sources)))
        for name, item in items.items()
    )


def example() -> Campaign:
    return loads((ROOT / "examples.armor.toml").read_text("utf-8"), shipped)


@dataclass(frozen=True)
class Catalog:
    """Each part is a campaign of which only the types and weapons count."""

    base: Campaign
    """What is shipped, and the other files of the user's folder."""
    own: Campaign = Campaign()  # noqa: RUF009
    broken: tuple[tuple[Path, str], ...] = ()
    """The files that could not be read, each with a message that names it."""

    @cached_property
    def items(self) -> Campaign:
        return overlaid(self.base, self.own)


def overlaid(under: Campaign, over: Campaign) -> Campaign:
    return Campaign(types=under.types.updated(over.types), weapons=under.weapons.updated(over.weapons))


def load_catalog() -> Catalog:
    """A broken file costs only itself."""
    base, own, broken = shipped(), Campaign(), []
    try:
        paths = sorted(path for path in catalog_folder().iterdir() if path.suffix.lower() == ".toml")
    except FileNotFoundError:
        paths = []
    except OSError as error:
        return Catalog(base, broken=((own_catalog_path(), f"{catalog_folder()}: cannot be read: {error.strerror}"),))
    for path in paths:
        try:
            found = load(path, shipped)
        except UserError as error:
            broken.append((path, str(error)))
            continue
        if path == own_catalog_path():
            own = found
        else:
            # What its suits merely wear must not undo another file's figures.
            base = overlaid(base, replace(found, types=found.types.updated(dict.fromkeys(found.borrowed))))
    return Catalog(base, own, tuple(broken))
