"""Whatever can be painted, as the bytes of a PDF file."""

import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QMarginsF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

_CHARACTER_MAP = re.compile(rb"beginbfrange\n[\s<>\[\]0-9A-F]*endbfrange")
_TAB = re.compile(rb"<0009>(?=[^\[\n]*\])")
"""Matches within a list of characters, and not the number of a glyph before one."""


class PdfFile:
    """A PDF in memory. Paint on `writer`, end the painter, then take `data()`."""

    def __init__(self, paper: QPageSize, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self.writer = QPdfWriter(self._buffer)
        self.writer.setTitle(title)
        self.writer.setCreator("Armor Workshop")
        self.writer.setPageSize(paper)
        self.writer.setPageMargins(QMarginsF())

    def data(self) -> bytes:
        """Mends two faults of Qt's. Each repair is as long as its fault, so that no offset in the file moves."""
        # Qt 6.8.0 leaves the Info dictionary open.
        data = bytes(self._buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)
        # Qt declares the space to be a tab, which spoils searching and copying.
        return _CHARACTER_MAP.sub(lambda found: _TAB.sub(b"<0020>", found[0]), data)


def pdf_bytes(size: QSize, paint: Callable[[QPainter], None], title: str) -> bytes:
    """One page of `size` points, which are also the painter's units."""
    file = PdfFile(QPageSize(size, matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch), title)
    file.writer.setResolution(72)
    with QPainter(file.writer) as painter:
        paint(painter)
    return file.data()
