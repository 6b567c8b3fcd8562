"""What the figure wears, and how each piece is cut so that the others still show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from workshop_ui.doll.art.anatomy import LIMBS, PLACES, Place
from workshop_ui.doll.art.shapes import Mark, drawing, sheet

_DEEPEST = 2


@dataclass(frozen=True)
class Worn:
    look: str
    stage: int = 0
    """0 new, 1 dented, 2 rent, 3 wrecked."""
    half: bool = False
    ghost: bool = False
    """A hover preview, or a piece that the rules do not count."""
    tint: str | None = None
    """A lens's colour, as "#rrggbb". It wins over `finish`."""
    finish: str | None = None
    """The material's own colour, in place of the look's."""


Outfit = Mapping[str, tuple[Worn, ...]]
"""Each slot's pieces, outermost first. A missing slot is bare."""


@dataclass(frozen=True)
class Cut:
    """A piece's shape: its look, tailored to the number of layers over and under it."""

    region: str
    look: str
    half: bool
    over: int
    under: int


def layers(outfit: Outfit) -> Iterator[tuple[Place, Cut, Worn]]:
    """Every piece, in painting order."""
    for slot, places in PLACES.items():
        if pieces := outfit.get(slot):
            for cut, worn in _tailor(places[0].region, pieces):
                for place in places:
                    yield place, cut, worn


def _tailor(region: str, pieces: tuple[Worn, ...]) -> list[tuple[Cut, Worn]]:
    cuts = []
    over = 0
    for index, worn in enumerate(pieces):
        half = worn.half and region in ("head", "torso")
        under = min(len(pieces) - 1 - index, _DEEPEST if region in LIMBS else 1)
        # A breastplate hides too little of the coat beneath to alter its cut.
        if region == "torso" and not half and all(outer.half for outer in pieces[:index]):
            over = 0
        cuts.append((Cut(region, worn.look, half, min(over, _DEEPEST), under), worn))
        # A piece that is seen through leaves the next one its own silhouette.
        if over or not worn.ghost:
            over += 1
    return cuts[::-1]


@cache
def marks(cut: Cut) -> tuple[Mark, ...]:
    """Outer sleeves and leggings are shorter than inner ones; elsewhere inner hems are longer."""
    look = sheet(cut.look)
    if cut.region in LIMBS:
        garment = drawing("garments", cut.region, cut.under)
        if cut.over:
            return garment
        if not look["rigid"]:
            return garment + drawing(cut.look, cut.region)
    elif cut.over:
        return drawing("garments", f"half_{cut.region}" if cut.half else cut.region, cut.over - 1)
    if cut.half:
        name = f"half_{cut.region}"
        return drawing(cut.look if name in look else "halves", name)
    own = drawing(cut.look, cut.region)
    return tuple(mark for mark in own if mark.kind != "lining") if cut.under else own
