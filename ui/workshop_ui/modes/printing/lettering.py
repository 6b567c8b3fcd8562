"""Fonts, and text measured so that it falls alike on screen and on paper."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption

FINE = 20
"""Qt sizes a font in whole pixels, so a point is drawn as this many."""
INK, GRAY = "#000000", "#555555"

_FAMILIES = ("Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans")
_NEEDS_SHAPING = re.compile(r"[\u0300-\u036f\u0590-\u1cff\u200d\u3099\u309a\ua800-\uabff\U00010000-\U0010ffff]")
"""Combining accents, joined scripts such as Arabic, and emoji."""


class Style(NamedTuple):
    size: float
    bold: bool = False
    color: str = INK

    @property
    def leading(self) -> float:
        return 1.3 * self.size


@lru_cache(maxsize=8192)
def font(text: str, style: Style) -> QFont:
    """A ligature cannot be searched for in a PDF, so only the scripts that need shaping get it."""
    return _font(style.size, style.bold, bool(_NEEDS_SHAPING.search(text)))


@lru_cache(maxsize=256)
def _font(size: float, bold: bool, shaped: bool) -> QFont:
    result = QFont(next(filter(QFontDatabase.hasFamily, _FAMILIES), QFont().family()))
    result.setPixelSize(round(size * FINE))
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    gray = QFont.StyleStrategy.NoSubpixelAntialias
    result.setStyleStrategy(gray if shaped else gray | QFont.StyleStrategy.PreferNoShaping)
    return result


@lru_cache(maxsize=8192)
def width_of(text: str, style: Style) -> float:
    return QFontMetricsF(font(text, style)).horizontalAdvance(text) / FINE


@lru_cache(maxsize=2048)
def shortened(text: str, style: Style, width: float, keep: int = 0) -> str:
    """Cuts text that is too wide short with an ellipsis, before its last `keep` characters."""
    if width_of(text, style) <= width + 0.01:
        return text
    tail = "…" + text[len(text) - keep :]
    length = int(len(text) * width / width_of(text, style))
    while length > 0 and width_of(text[:length] + tail, style) > width:
        length -= 1
    return text[:length].rstrip() + tail


@lru_cache(maxsize=2048)
def wrapped(text: str, style: Style, width: float, most: int = 10**6) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines += _broken(" ".join(paragraph.split()), style, width, most + 1 - len(lines))
        if len(lines) > most:
            return (*lines[: most - 1], shortened(f"{lines[most - 1]} …", style, width))
    return tuple(lines)


def _broken(text: str, style: Style, width: float, most: int) -> list[str]:
    if width_of(text, style) <= width + 0.01:
        return [text]
    layout, option = QTextLayout(text, font(text, style)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16 units.
    units, lines = text.encode("utf-16-le"), list[str]()
    layout.beginLayout()
    while len(lines) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width * FINE)
        lines.append(units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le"))
    layout.endLayout()
    return [text.rstrip() for text in lines]
