"""A pack as the bytes of a PDF file."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QSize
from PySide6.QtGui import QPageSize, QPdfWriter

from workshop.files.exports.pack import Pack
from workshop_ui.modes.printing.document import Document
from workshop_ui.state.jobs import Job
from workshop_ui.widgets.application import start_without_window

_CHARACTER_MAP = re.compile(rb"beginbfrange\n[\s<>\[\]0-9A-F]*endbfrange")
_TAB = re.compile(rb"<0009>(?=[^\[\n]*\])")
"""Within a list of characters, and not the number of a glyph before one."""


def page_size(document: Document) -> QPageSize:
    return QPageSize(QSize(document.width, document.height))


def writing(document: Document, pages: Sequence[int], finish: Callable[[bytes], object]) -> Job:
    """`finish` gets the file, unless the job is dropped."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.pack.title)
    writer.setCreator("Armor Workshop")
    writer.setPageSize(page_size(document))
    writer.setPageMargins(QMarginsF())
    yield from document.printed(writer, pages)
    finish(_mended(bytes(buffer.data().data())))


def _mended(data: bytes) -> bytes:
    """Each repair is as long as its fault, so that no offset in the file moves."""
    # Qt 6.8.0 leaves the Info dictionary open.
    data = data.replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)
    # Qt declares the space to be a tab, which spoils searching and copying.
    return _CHARACTER_MAP.sub(lambda found: _TAB.sub(b"<0020>", found[0]), data)


def without_window(pack: Pack) -> bytes:
    """For the command line, where there may be no screen."""
    start_without_window()
    document, result = Document(pack), bytearray()
    for _ in writing(document, range(len(document)), result.extend):
        pass
    return bytes(result)
