"""Saves a row of plots as PNG or SVG, or its numbers as CSV."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QPushButton

from workshop.errors import UserError
from workshop.files.disk import write_atomically
from workshop_ui import dialogs
from workshop_ui.plots.plot import PlotRow
from workshop_ui.theme import colours
from workshop_ui.widgets import button

Rows = Sequence[Mapping[str, Any]]
_PNG_SCALE = 2


def _png(plots: PlotRow) -> bytes:
    image = QImage(plots.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    image.fill(QColor(colours().ground))
    with QPainter(image) as painter:
        plots.paint_all(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(plots: PlotRow) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(plots.size()))
    generator.setViewBox(QRect(plots.rect()))
    with QPainter(generator) as painter:
        painter.fillRect(plots.rect(), QColor(colours().ground))
        plots.paint_all(painter)
    return bytes(buffer.data().data())


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0] if rows else ())
    writer.writerows([value if isinstance(value, int) else float(value) for value in row.values()] for row in rows)
    return text.getvalue().encode()


def save_button(plots: PlotRow, name: Callable[[], str], rows: Callable[[], Rows]) -> QPushButton:
    makers = {".png": lambda: _png(plots), ".svg": lambda: _svg(plots), ".csv": lambda: _csv(rows())}

    def save() -> None:
        kinds = (("PNG image", "png"), ("SVG image", "svg"), ("Numbers as CSV", "csv"))
        if path := dialogs.choose_save(plots, "Save the plots", name(), *kinds):
            try:
                if path.suffix.lower() not in makers:
                    raise UserError(f"{path.name}: the name must end in .png, .svg or .csv")
                write_atomically(path, makers[path.suffix.lower()]())
            except UserError as error:
                dialogs.tell(plots, str(error))

    return button("Save…", save, "Save the plots as PNG, SVG or CSV")
