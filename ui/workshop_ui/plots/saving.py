"""Saves a row of plots as PNG or SVG, or its numbers as CSV."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QPushButton

from workshop.base.errors import UserError
from workshop.files.disk import write_atomically
from workshop_ui.plots.plot import PlotRow
from workshop_ui.widgets import dialogs
from workshop_ui.widgets.basic import button
from workshop_ui.widgets.pictures import png_bytes, svg_bytes
from workshop_ui.widgets.theme import colours

Rows = Sequence[Mapping[str, Any]]
_PNG_SCALE = 2


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0] if rows else ())
    writer.writerows([value if isinstance(value, int) else float(value) for value in row.values()] for row in rows)
    return text.getvalue().encode()


def save_button(plots: PlotRow, name: Callable[[], str], rows: Callable[[], Rows]) -> QPushButton:
    def paint(painter: QPainter) -> None:
        painter.fillRect(plots.rect(), QColor(colours().ground))
        plots.paint_all(painter)

    makers = {
        ".png": lambda: png_bytes(plots.size(), paint, _PNG_SCALE),
        ".svg": lambda: svg_bytes(plots.size(), paint, name()),
        ".csv": lambda: _csv(rows()),
    }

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
