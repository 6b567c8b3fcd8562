"""A body's art for a wearer who is larger or smaller than its kind."""

from dataclasses import replace
from functools import lru_cache
from math import log

from PySide6.QtCore import QSizeF

from workshop_ui.doll.art.anatomy import Anatomy, Place

_OGRE = 1.75
"""The size that counts as one step up, and whose inverse counts as one step down."""
_MOST_STEPS = 1.5


def built(anatomy: Anatomy, size: float) -> Anatomy:
    """`size` is against the body's usual one. A figure already fills its room, so a larger one grows burly."""
    steps = max(-_MOST_STEPS, min(_MOST_STEPS, round(4 * log(size, _OGRE)) / 4))
    return _stretched(anatomy, steps) if steps else anatomy


@lru_cache(maxsize=32)
def _stretched(anatomy: Anatomy, steps: float) -> Anatomy:
    width, height = anatomy.size.width(), anatomy.size.height()
    upright = width < height
    length, girth = (1, 1 + (0.3 if upright else 0.1) * steps) if steps > 0 else (1 + 0.24 * steps, 1 + 0.13 * steps)
    across, down = (girth, length) if upright else (length, girth)
    head = (1 + 0.1 * steps, 1 - 0.1 * steps) if steps > 0 else (1 + 0.05 * steps,) * 2
    size = QSizeF(width * max(1, across), height * max(1, down))

    def moved(x: float, y: float) -> tuple[float, float]:
        return size.width() / 2 + (x - width / 2) * across, size.height() + (y - height) * down

    def stretched(place: Place) -> Place:
        if not (neck := place.region.neck):
            return place._replace(root=moved(*place.root), stretch=(across, down))
        x, y = moved(place.root[0], place.root[1] + neck)
        return place._replace(root=(x, y - neck * head[1]), stretch=(head[0], head[1]))

    return replace(
        anatomy,
        size=size,
        order=tuple(step if isinstance(step, str) else (stretched(step[0]), step[1]) for step in anatomy.order),
        slots={slot: tuple(map(stretched, places)) for slot, places in anatomy.slots.items()},
        roots={name: moved(*root) for name, root in anatomy.roots.items()},
        stretch=(across, down),
    )
