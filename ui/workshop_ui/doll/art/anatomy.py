"""Where the parts of the body lie in design space."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QTransform

from workshop_ui.doll.art.shapes import parse_path, sheet

SIZE = QSizeF(232, 480)
LIMBS = ("arm", "leg")


@dataclass(frozen=True)
class Place:
    """A region of the body on the viewer's right (+1), or mirrored on the viewer's left (-1)."""

    region: str
    side: int = 1


# In painting order: boots go over leggings, skirts over thighs, pauldrons over the cuirass.
PLACES = {
    "right_leg": (Place("leg", -1),),
    "left_leg": (Place("leg"),),
    "feet": (Place("foot", -1), Place("foot")),
    "torso": (Place("torso"),),
    "right_arm": (Place("arm", -1),),
    "left_arm": (Place("arm"),),
    "hands": (Place("hand", -1), Place("hand")),
    "head": (Place("head"),),
}


@cache
def frame(place: Place) -> QTransform:
    """From a region's own coordinates, in which a limb hangs straight down, to design space."""
    x, y, angle = sheet("body")[place.region]["frame"]
    return QTransform().translate(SIZE.width() / 2, 0).scale(place.side, 1).translate(x, y).rotate(-angle)


def figure_transform(rect: QRectF) -> QTransform:
    """From design space to the largest figure that fits, centred, in `rect`."""
    scale = min(rect.width() / SIZE.width(), rect.height() / SIZE.height())
    centre = rect.center()
    return QTransform(scale, 0, 0, scale, centre.x() - scale * SIZE.width() / 2, centre.y() - scale * SIZE.height() / 2)


@cache
def _outline(slot: str) -> QPainterPath:
    path = QPainterPath()
    for place in PLACES[slot]:
        path.addPath(frame(place).map(parse_path(sheet("body")[place.region]["outline"])))
    return path


def slot_outline(slot: str) -> QPainterPath:
    return QPainterPath(_outline(slot))


def slot_at(point: QPointF) -> str | None:
    return next((slot for slot in reversed(PLACES) if _outline(slot).contains(point)), None)


def slot_anchor(slot: str, side: int) -> QPointF:
    """Where a leader line from the viewer's left (-1) or right (+1) ends."""
    place = max(PLACES[slot], key=lambda place: place.side * side)
    x, y = sheet("body")[place.region]["anchor"]
    return frame(place).map(QPointF(x * side * place.side, y))
