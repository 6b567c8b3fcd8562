"""Makes up any look in a region's pattern of panels, lames and hems."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

from workshop_ui.doll.art.shapes import Mark, joined, look_sheet, parse_marks, parse_path

_AREAS = ("panel", "lames")
_BAND = 5.0
_OVERLAP = 0.2


def along(path: QPainterPath, fractions: Iterable[float]) -> Iterator[tuple[QPointF, QPointF]]:
    """Returns the point at each fraction of a path's length, and the path's direction there."""
    for fraction in fractions:
        angle = math.radians(path.angleAtPercent(fraction))
        yield path.pointAtPercent(fraction), QPointF(math.cos(angle), -math.sin(angle))


@lru_cache(maxsize=256)
def panels(pattern: str) -> tuple[QPainterPath, ...]:
    """Returns the areas that the material covers."""
    lines = _lines(pattern)
    return tuple(_between(text) if role == "lames" else parse_path(text) for role, text in lines if role in _AREAS)


def outer_layer(pattern: str, look: str, *, fringed: bool) -> Iterator[Mark]:
    """The whole piece with its fittings. A fringe would hide the layer beneath, so it can be left off."""
    table = look_sheet(look)
    making = table["pattern"]
    for role, text in _lines(pattern):
        when, _, role = role.rpartition(":")
        if when and when != ("rigid" if table["rigid"] else "soft"):
            continue
        if role == "panel":
            yield Mark(making["material"], parse_path(text))
        elif role == "lames":
            yield from (
                Mark(making["material"], path) for path in (_lames(text) if table["rigid"] else [_between(text)])
            )
        elif role in ("hem", "edge"):
            yield from _bound(parse_path(text), making, fringed=fringed and role == "hem")
        else:
            yield from parse_marks(f"{role} {text}")


def inner_layer(pattern: str, look: str, x: float, y: float) -> Iterator[Mark]:
    """The panels alone, reaching further by (x, y) so that they show beyond the layer above."""
    material = look_sheet(look)["pattern"]["material"]
    for panel in panels(pattern):
        yield Mark(material, panel.united(panel.translated(x, y)))


def _lines(pattern: str) -> list[list[str]]:
    return [line.split(maxsplit=1) for line in pattern.strip().splitlines()]


def _rails(text: str) -> tuple[int, QPainterPath, QPainterPath]:
    count, first, second = text.split("M")
    return int(count), parse_path(f"M{first}"), parse_path(f"M{second}")


def _between(text: str) -> QPainterPath:
    _, first, second = _rails(text)
    first.connectPath(second.toReversed())
    first.closeSubpath()
    return first


@lru_cache(maxsize=64)
def _lames(text: str) -> tuple[QPainterPath, ...]:
    """Returns overlapping plates between two rails, the last one first so that each lies over the next."""
    count, *rails = _rails(text)
    lames = []
    for index in reversed(range(count)):
        fractions = (index / count, (index + 0.5) / count, min(1, (index + 1 + _OVERLAP) / count))
        (a, b, c), (d, e, f) = ([rail.pointAtPercent(fraction) for fraction in fractions] for rail in rails)
        lame = QPainterPath(a)
        lame.quadTo(b * 2 - (a + c) * 0.5, c)
        lame.quadTo((c + f) * 0.5 + (c + f - a - d) * 0.25, f)
        lame.quadTo(e * 2 - (d + f) * 0.5, d)
        lame.closeSubpath()
        lames.append(lame)
    return tuple(lames)


def _bound(line: QPainterPath, making: dict[str, Any], *, fringed: bool) -> Iterator[Mark]:
    """The look's binding along a line, with its fringe on the right-hand side."""
    count = max(1, round(line.length() / making["step"]))
    stretch = line.length() / count / making["step"]
    frames = [
        QTransform(heading.x() * stretch, heading.y() * stretch, -heading.y(), heading.x(), point.x(), point.y())
        for point, heading in along(line, ((index + 0.5) / count for index in range(count)))
    ]

    def repeated(key: str) -> Iterator[Mark]:
        for motif in parse_marks(making.get(key, "")):
            yield Mark(motif.kind, joined(frame.map(motif.path) for frame in frames))

    if fringed:
        yield from repeated("fringe")
    stroker = QPainterPathStroker()
    stroker.setWidth(_BAND)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    yield Mark(making["binding"], stroker.createStroke(line))
    yield from repeated("fastening")
