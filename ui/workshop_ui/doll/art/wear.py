"""Dents, rents and wreckage, grown from the sites listed for each region in body.toml."""

import math
from functools import cache
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from workshop_ui.doll.art.anatomy import Place
from workshop_ui.doll.art.outfit import WRECKED
from workshop_ui.doll.art.shapes import Mark, sheet

RENT = 2


@cache
def scars(place: Place) -> tuple[Mark, ...]:
    dents, gashes = QPainterPath(), QPainterPath()
    chance = Random(place.side + 2)
    for index, (x, y, size) in enumerate(sheet("body")[place.region]["scars"]):
        y += chance.uniform(-3, 3)
        lean = chance.choice((-1, 1)) * chance.uniform(0.5, 1)
        if index % 2:
            for path in (dents, gashes):
                path.moveTo(x - size * 0.6, y + size * 0.3)
                path.quadTo(x - size * 0.3, y - size * 0.7, x + size * 0.6, y - size * 0.1)
        else:
            for shift, reach in ((0, size), (3.5, size * 0.6)):
                gashes.moveTo(x - reach, y + shift - reach * lean)
                gashes.quadTo(x, y + shift - 1.5, x + reach, y + shift + reach * lean)
    return Mark("dent", dents), Mark("burr", gashes.translated(0.3, 1)), Mark("gash", gashes)


@cache
def losses(place: Place, stage: int, depth: int) -> QPainterPath:
    """What is torn away. Deeper layers lose less, so that each shows through the hole above it."""
    region = sheet("body")[place.region]
    chance = Random(place.side + 2 + depth * 10)
    path = QPainterPath()
    if stage >= WRECKED:
        path.addRect(-200, -200, 400, 700)
        for site in region["scraps"]:
            _add_rag(path, chance, *site, fray=0.3)
    elif stage == RENT:
        shrink = 1 - 0.25 * depth
        for x, y, width, height in region["rents"]:
            _add_rag(path, chance, x, y, width * shrink, height * shrink, fray=0.42)
    return path


def _add_rag(
    path: QPainterPath, chance: Random, x: float, y: float, width: float, height: float, fray: float
) -> None:
    teeth = 2 * round(4 + (width + height) / 9)
    lean = chance.uniform(-0.3, 0.3)
    points = []
    for tooth in range(teeth):
        angle = math.tau * (tooth + chance.uniform(-0.35, 0.35)) / teeth
        reach = 1 - fray * (chance.uniform(0.6, 1.2) if tooth % 2 else chance.uniform(-0.2, 0.3))
        across = width * reach * math.cos(angle)
        points.append(QPointF(x + across, y + height * reach * math.sin(angle) + across * lean))
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
