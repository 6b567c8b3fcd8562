"""Reads the figure's shapes. The notation is described at the top of doll/body.toml."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import tomli
from PySide6.QtGui import QPainterPath, QTransform

from workshop_resources import ROOT

MIRROR = QTransform.fromScale(-1, 1)
_COMMAND = re.compile(r"([MLQCOZ])([^A-Z|&]*)")


@dataclass(frozen=True, eq=False)
class Mark:
    """One filled shape or one set of lines; `kind` says how it is painted."""

    kind: str
    path: QPainterPath


@cache
def sheet(name: str) -> dict[str, Any]:
    return tomli.loads((ROOT / "doll" / f"{name}.toml").read_text(encoding="utf-8"))


def parse_path(text: str) -> QPainterPath:
    *halves, rest = text.split("|")
    path = _traced(rest)
    for half in map(_traced, halves):
        half.connectPath(MIRROR.map(half).toReversed())
        half.closeSubpath()
        path.addPath(half)
    return path


def _traced(text: str) -> QPainterPath:
    path = QPainterPath()
    for command, arguments in _COMMAND.findall(text):
        numbers = list(map(float, arguments.split()))
        match command:
            case "M":
                path.moveTo(*numbers)
            case "L":
                for x, y in zip(numbers[::2], numbers[1::2], strict=True):
                    path.lineTo(x, y)
            case "Q":
                path.quadTo(*numbers)
            case "C":
                path.cubicTo(*numbers)
            case "O":
                radius = numbers[0]
                for x, y in zip(numbers[1::2], numbers[2::2], strict=True):
                    path.addEllipse(x - radius, y - radius, 2 * radius, 2 * radius)
            case "Z":
                path.closeSubpath()
    return path


def parse_marks(lines: Iterable[str]) -> Iterator[Mark]:
    for line in lines:
        kind, text = line.split(maxsplit=1)
        path = parse_path(text)
        yield Mark(kind, path)
        if text.endswith("&"):
            yield Mark(kind, MIRROR.map(path))


@cache
def drawing(name: str, *keys: str | int) -> tuple[Mark, ...]:
    """The marks found under `keys` in a sheet, in painting order."""
    entry: Any = sheet(name)
    for key in keys:
        entry = entry[key]
    return tuple(parse_marks(entry.strip().splitlines()))
