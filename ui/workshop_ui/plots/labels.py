"""Writes values and notes inside a plot, each where it runs into nothing else."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtGui import QFont, QPainter

from workshop_ui.plots.frame import Frame
from workshop_ui.plots.style import CENTRE, width_of, write

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
_LINE, _TEXT = 1, 2
_CELL_WIDTH = 4


class Labels:
    def __init__(self, painter: QPainter, frame: Frame) -> None:
        self._painter, self._frame = painter, frame
        self._left, self._top = frame.box.left(), frame.box.top()
        self._taken = np.zeros((int(frame.box.height()) + 1, int(frame.box.width()) // _CELL_WIDTH + 1), np.uint8)
        """What lies on each spot of the chart. Looking that up is much faster than comparing boxes."""

    def _spots(self, left: float, top: float, right: float, bottom: float) -> np.ndarray:
        first, last = round(top - self._top), round(bottom - self._top)
        start, end = int(left - self._left) // _CELL_WIDTH, int(right - self._left) // _CELL_WIDTH + 1
        if first < 0 or start < 0:
            first, last, start, end = max(0, first), max(0, last), max(0, start), max(0, end)
        return self._taken[first:last, start:end]

    def avoid(self, lines: Iterable[Box]) -> None:
        for box in lines:
            self._spots(*box).fill(_LINE)

    def place(
        self, text: str, ink: str, face: QFont, centres: Iterable[tuple[float, float]], *, over_lines: bool = True
    ) -> None:
        """Writes it at the first centre that is clear. With `over_lines`, one that is only clear of text will do."""
        frame = self._frame
        across, up = width_of(text, face) / 2, 0.5 * frame.style.size
        chosen = None
        for x, y in centres:
            if frame.top <= y <= frame.bottom - up:
                x = min(frame.right - across - 2, max(frame.left + across + 2, x))
                found = self._spots(x - across, y - up, x + across, y + up).tobytes()
                if _TEXT not in found and _LINE not in found:
                    chosen = x, y
                    break
                if over_lines and not chosen and _TEXT not in found:
                    chosen = x, y
        if chosen:
            x, y = chosen
            self._spots(x - across - up / 2, y - up, x + across + up / 2, y + up).fill(_TEXT)
            write(self._painter, x, y, text, ink, face, CENTRE)
