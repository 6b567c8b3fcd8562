"""Writes values and notes inside a plot, each where it runs into nothing else."""

from collections.abc import Iterable

from PySide6.QtGui import QFont, QPainter

from workshop_ui.plots.frame import Frame
from workshop_ui.plots.style import CENTRE, write
from workshop_ui.widgets.drawing import width_of

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def _meets(box: Box, others: list[Box]) -> bool:
    left, top, right, bottom = box
    for start, high, end, low in others:  # noqa: SIM110
        # Twice as fast as any(), and this is the plots' busiest loop.
        if high < bottom and low > top and start <= right and end >= left:
            return True
    return False


class Labels:
    def __init__(self, painter: QPainter, frame: Frame) -> None:
        self._painter, self._frame = painter, frame
        self._lines: list[Box] = []
        self._texts: list[Box] = []

    def avoid(self, lines: Iterable[Box]) -> None:
        self._lines += lines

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
                box = x - across - 1, y - up + 0.5, x + across + 1, y + up - 0.5
                if _meets(box, self._texts):
                    continue
                if not _meets(box, self._lines):
                    chosen = x, y
                    break
                if over_lines and not chosen:
                    chosen = x, y
        if chosen:
            x, y = chosen
            self._texts.append((x - across - up / 2, y - up, x + across + up / 2, y + up))
            write(self._painter, x, y, text, ink, face, CENTRE)
