"""Where an export goes."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from workshop.files.disk import write_atomically
from workshop_ui.widgets import dialogs

if TYPE_CHECKING:
    from workshop_ui.shell.window import Window


class Export(NamedTuple):
    name: str
    """Of what is exported."""
    kind: str
    ending: str
    data: bytes
    mime_type: str = ""
    """Offered on the clipboard beside the text or image."""
    has_notes: bool = False

    @property
    def caution(self) -> str:
        return ", with the GM's notes" if self.has_notes else ""


def to_file(window: "Window", export: Export) -> None:
    if path := dialogs.choose_save(window, f"Export as {export.kind}", export.name, (export.kind, export.ending)):
        write_atomically(path, export.data)
        window.session.say(f"Saved {path}{export.caution}.")


def to_clipboard(window: "Window", export: Export) -> None:
    clipboard = QGuiApplication.clipboard()
    if export.ending == "png":
        clipboard.setImage(QImage.fromData(export.data))
    elif export.mime_type:
        offer = QMimeData()
        offer.setText(export.data.decode("utf-8-sig"))
        offer.setData(export.mime_type, export.data)
        clipboard.setMimeData(offer)
    else:
        clipboard.setText(export.data.decode("utf-8-sig"))
    window.session.say(f"Copied {export.name} as {export.kind}{export.caution}.")
