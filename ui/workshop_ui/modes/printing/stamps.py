"""Stores each distinct doll of a large PDF once.

Qt writes and compresses every path anew, which for a squad's dolls takes longer than all the rest. PDF has forms for
drawings that repeat, and Qt has no way to write one, but it does share pictures. So each doll is placed as a picture
of one pixel, and an update at the end of the file redefines those pictures as forms.
"""

import re
from collections.abc import Hashable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPixmap

from workshop.base.frozen import Frozen
from workshop.rules.api.rated import RatedSuit
from workshop_ui.doll.figure import draw_vector_doll, figure_of
from workshop_ui.widgets.pdf import PdfFile

_SIDE = 500
"""Each doll is drawn in the middle of a square page of this many points."""
_PICTURE = re.compile(rb"(\d+) 0 obj\n<<\n/Type /XObject\n/Subtype /Image\n")
_PAGE_CONTENT = re.compile(rb"/Contents (\d+) 0 R.*?\n\1 0 obj\n.*?stream\n", re.DOTALL)
_TRAILER = re.compile(rb"trailer\n<<(.*)>>\nstartxref\n(\d+)", re.DOTALL)
# These are the only resources that Qt's paths in plain colours refer to.
_FORM = (
    f"/Type /XObject /Subtype /Form /BBox [0 0 {_SIDE} {_SIDE}] /Matrix [{1 / _SIDE} 0 0 {1 / _SIDE} 0 0] "
    "/Resources << /ColorSpace << /CSp /DeviceRGB /CSpg /DeviceGray >> /ExtGState << /GSa << >> >> >>"
).encode()


class Stamps:
    """Use `place` while painting a PDF that has no other pictures, and `fill_in` on the finished file."""

    def __init__(self) -> None:
        self._placeholders: dict[Hashable, QPixmap] = {}
        self._file = PdfFile(QPageSize(QSize(_SIDE, _SIDE), matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch), "")
        self._file.writer.setResolution(72)
        self._painter = QPainter(self._file.writer)

    def place(self, painter: QPainter, place: QRectF, rated: RatedSuit) -> None:
        """Puts the doll in `place`, which has the doll's own proportions."""
        figure = figure_of(rated)
        if (key := figure._replace(armor=Frozen(figure.armor))) not in self._placeholders:
            if self._placeholders:
                self._file.writer.newPage()
            draw_vector_doll(self._painter, QRectF(0, 0, _SIDE, _SIDE), rated, ink=True)
            self._placeholders[key] = QPixmap(1, 1)
            self._placeholders[key].fill()
        side = max(place.width(), place.height())
        square = QRectF(place.center().x() - side / 2, place.center().y() - side / 2, side, side)
        painter.drawPixmap(square, self._placeholders[key], QRectF(0, 0, 1, 1))

    def close(self) -> None:
        if self._painter.isActive():
            self._painter.end()

    def fill_in(self, data: bytes) -> bytes:
        """Appends the update that turns the placeholders into dolls. Both files have them in the same order."""
        self.close()
        dolls = self._file.data()
        drawings = [dolls[at.end() : dolls.index(b"\nendstream", at.end())] for at in _PAGE_CONTENT.finditer(dolls)]
        result, table = bytearray(data), bytearray(b"xref\n0 1\n0000000000 65535 f \n")
        for number, drawing in zip(_PICTURE.findall(data), drawings, strict=True):
            table += b"%s 1\n%010d 00000 n \n" % (number, len(result))
            result += b"%s 0 obj\n<< %s /Filter /FlateDecode /Length %d >>\n" % (number, _FORM, len(drawing))
            result += b"stream\n%s\nendstream\nendobj\n" % drawing
        ((trailer, previous),) = _TRAILER.findall(data, data.rindex(b"trailer"))
        end = b"trailer\n<<%s/Prev %s\n>>\nstartxref\n%d\n%%%%EOF\n" % (trailer, previous, len(result))
        return bytes(result + table + end)
