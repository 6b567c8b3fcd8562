"""Writes values and notes inside a plot, each where it runs into nothing else."""

from collections.abc import Iterable

from PySide6.QtGui import QFont, QPainter

from workshop_ui.plots.frame import Frame
from workshop_ui.plots.style import CENTRE, width_of, write

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Labels:
    def __init__(self, painter: QPainter, frame: Frame) -> None:
        self._painter, self._frame = painter, frame
        self._texts: list[Box] = []
        self._lines: list[Box] = []

    def avoid(self, lines: Iterable[Box]) -> None:
        self._lines += lines

    def place(
        self, text: str, ink: str, face: QFont, centres: Iterable[tuple[float, float]], *, over_lines: bool = True
    ) -> None:
        """Writes it at the first centre that is clear. With `over_lines`, one that is only clear of text will do."""
        frame = self._frame
        across, up = width_of(text, face) / 2 + 2, 0.52 * frame.style.size
        chosen = None
        for x, y in centres:
            x = min(frame.right - across, max(frame.left + across, x))
            box = x - across, y - up, x + across, y + up
            if frame.top - up <= box[1] and box[3] <= frame.bottom and not _meets(box, self._texts):
                if not _meets(box, self._lines):
                    chosen = box
                    break
                chosen = chosen or (box if over_lines else None)
        if chosen:
            self._texts.append(chosen)
            write(self._painter, chosen[0] + across, chosen[1] + up, text, ink, face, CENTRE)


def _meets(box: Box, others: list[Box]) -> bool:
    left, top, right, bottom = box
    return any(top < low and high < bottom and left < end and start < right for start, high, end, low in others)
