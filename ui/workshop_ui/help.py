"""The manual, shown offline."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser

from workshop import __version__
from workshop.rules import SYSTEMS
from workshop_resources import ROOT
from workshop_ui import dialogs
from workshop_ui.theme import GRID
from workshop_ui.widgets import button, column, row

if TYPE_CHECKING:
    from workshop_ui.window import Window

# An installed copy carries the pages; a checkout has them at its top.
_DOCS = ROOT / "docs" if (ROOT / "docs").is_dir() else Path(__file__).parents[2] / "docs"
_PICTURE_WIDTH = 820


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.setOpenLinks(False)
        self.anchorClicked.connect(lambda url: self.open(url.path()))

    def open(self, page: str) -> None:
        if (_DOCS / page).is_file() and page.endswith(".md"):
            self.setSource(QUrl.fromLocalFile(_DOCS / page), QTextDocument.ResourceType.MarkdownResource)
            self.document().setDocumentMargin(2 * GRID)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(kind, name)
        ratio = self.devicePixelRatio()
        picture = QImage(str(_DOCS / QUrl(name).path()))
        if picture.width() > _PICTURE_WIDTH:
            picture = picture.scaledToWidth(int(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
        return picture


def _show(window: "Window", page: str) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle("Armor Workshop manual")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    pages = _Pages()
    buttons = row(
        button("Back", pages.backward),
        button("Guide", lambda: pages.open("guide.md")),
        None,
        button("Close", dialog.close),
    )
    dialog.setLayout(column((pages, 1), buttons, margin=GRID))
    dialog.resize(_PICTURE_WIDTH + 10 * GRID, max(400, window.height() - 6 * GRID))
    pages.open(page)
    dialog.show()


def guide(window: "Window") -> None:
    _show(window, "guide.md")


def rules(window: "Window") -> None:
    _show(window, "rules.md")


def about(window: "Window") -> None:
    credits = "\n".join(f"{system.name}: {system.credit}." for system in SYSTEMS.values() if system.credit)
    dialogs.tell(
        window,
        f"Armor Workshop {__version__}\n\nAn unofficial fan tool. It is not made or endorsed by the publishers of any "
        f"game that it names, and it never uses the network.\n\n{credits}\nThe authors of the other rule texts are not "
        "known.\n\nBuilt with Qt for Python (LGPL) and pyqtgraph.",
    )
