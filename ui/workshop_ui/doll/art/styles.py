"""The brush and pen for each kind of mark, in colour and in ink."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPen

from workshop_ui.doll.art.outfit import Worn
from workshop_ui.doll.art.shapes import sheet

NO_PEN = QPen(Qt.PenStyle.NoPen)
NO_BRUSH = QBrush()
GHOST_OPACITY = 0.7
OUTLINE = "#17151a"
# The dirt over a whole piece, by stage.
_SOIL = ("#00000000", "#10241408", "#28241408", "#50201208")
_INK_WEIGHT = 1.5

# (position across the shape, lightening or darkening): a lit cylinder with a reflected rim.
_MATTE = ((0, -0.3), (0.3, 0.14), (0.6, 0), (1, -0.42))
_POLISHED = ((0, -0.42), (0.16, 0.05), (0.34, 0.68), (0.52, 0.08), (0.82, -0.48), (1, -0.14))
_SOFT = ((0, -0.16), (0.35, 0.12), (0.65, 0.02), (1, -0.24))

_FITTINGS = {
    "skin": ("#d2a987", _SOFT),
    "hair": ("#5d4636", _MATTE),
    "linen": ("#ddd6c6", _SOFT),
    "lining": ("#4d474f", _MATTE),
    "strap": ("#5c3b24", _MATTE),
    "brass": ("#cfa043", _POLISHED),
    "steel": ("#9aa4b0", _POLISHED),
    "dyed": ("#47688c", _MATTE),
    "plume": ("#b5352f", _MATTE),
}
_DYES = ("lining", "dyed", "plume")
_FLATS = {
    "void": "#f0121014",
    "gloom": "#78121014",
    "shine": "#8cffffff",
    "glow": "#30ffffff",
    "shade": "#38100c14",
    "grime": "#68241408",
    "eye": "#f4eee4",
    "iris": "#3a2a20",
    "lip": "#70a8564a",
}
_STUDS = {"stud": "#e6e9ec", "rivet": "#ecc66a"}
# Colour, width, and whether it prints.
_LINES = {
    "line": ("#b017151a", 0.8, True),
    "crease": ("#6617151a", 0.8, True),
    "grain": ("#3017151a", 0.8, False),
    "ring": ("#84ffffff", 0.85, False),
    "gleam": ("#80ffffff", 0.8, False),
    "stitch": ("#d0f0dcb0", 0.8, True),
    "lace": ("#e8dab8", 1.0, True),
    "crack": ("#f017151a", 1.3, True),
    "gash": ("#e617151a", 1.0, True),
    "burr": ("#c0ffffff", 0.8, False),
}
_DASHES = {"stitch": (2.6, 2.0)}


@dataclass(frozen=True)
class Palette:
    look: str = "body"
    colour: str | None = None
    ink: bool = False
    lens: bool = False
    """The colour carries a meaning, so dyes and dirt must not compete with it."""

    @classmethod
    def of(cls, worn: Worn, *, ink: bool = False) -> "Palette":
        if ink:
            return cls(worn.look, ink=True)
        return cls(worn.look, worn.tint or worn.finish, lens=worn.tint is not None)


def soil(worn: Worn) -> QColor:
    return QColor(_SOIL[0 if worn.tint else worn.stage])


def is_line(kind: str) -> bool:
    return kind in _LINES


def is_solid(kind: str) -> bool:
    """Whether marks of this kind make up the silhouette, as against decorating it."""
    return kind in _FITTINGS or kind in ("main", "plain", "trim")


def pen(colour: str, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    result = QPen(QColor(colour), width)
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes:
        result.setDashPattern(dashes)
    return result


def ghost_pen(ink: bool) -> QPen:
    """In colour, light dashes over the piece's own dark outline show on any ground."""
    return pen(OUTLINE, 2.2, (3, 2.2)) if ink else pen("#ffdf8a", 1.6, (4, 3))


@lru_cache(maxsize=1024)
def style(kind: str, palette: Palette) -> tuple[QBrush, QPen] | None:
    """None for a mark that is left out."""
    if palette.ink:
        return _ink_style(kind)
    if kind in _LINES:
        colour, width, _ = _LINES[kind]
        return NO_BRUSH, pen(colour, width, _DASHES.get(kind, ()))
    if kind in _FLATS:
        return QBrush(QColor(_FLATS[kind])), NO_PEN
    if kind in _STUDS:
        return QBrush(QColor(_STUDS[kind])), pen("#c017151a", 0.5)
    look = sheet(palette.look)
    if palette.lens and kind in _DYES:
        kind = "trim"
    if kind in _FITTINGS:
        colour, stops = _FITTINGS[kind]
        return _gradient(QColor(look.get(kind, colour)), stops), pen(OUTLINE, 1)
    base = QColor(palette.colour or look["colour"])
    shading = _POLISHED if look["polished"] else _MATTE
    return _gradient(_shifted(base, -0.3) if kind == "trim" else base, shading), pen(OUTLINE, 1)


def _ink_style(kind: str) -> tuple[QBrush, QPen] | None:
    if is_solid(kind):
        return QBrush(QColor("white")), pen(OUTLINE, _INK_WEIGHT)
    if kind in ("void", "iris") or kind in _STUDS:
        return QBrush(QColor(OUTLINE)), NO_PEN
    if kind in _LINES and _LINES[kind][2]:
        return NO_BRUSH, pen(OUTLINE, _LINES[kind][1] ** 2 * _INK_WEIGHT, _DASHES.get(kind, ()))
    return None


def _shifted(colour: QColor, amount: float) -> QColor:
    """Towards a warm white, or a cool black."""
    red, green, blue = (255, 252, 244) if amount > 0 else (12, 12, 24)
    share = abs(amount)
    return QColor(
        round(colour.red() + (red - colour.red()) * share),
        round(colour.green() + (green - colour.green()) * share),
        round(colour.blue() + (blue - colour.blue()) * share),
    )


def _gradient(colour: QColor, stops: tuple[tuple[float, float], ...]) -> QBrush:
    gradient = QLinearGradient(0, 0, 1, 0)
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectBoundingMode)
    for position, amount in stops:
        gradient.setColorAt(position, _shifted(colour, amount))
    return QBrush(gradient)
