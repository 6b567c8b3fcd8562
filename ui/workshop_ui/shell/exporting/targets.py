"""Where an export goes."""

from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from workshop.files.disk import write_atomically
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs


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


def to_file(session: Session, parent: QWidget, export: Export) -> None:
    if path := dialogs.choose_save(parent, f"Export as {export.kind}", export.name, (export.kind, export.ending)):
        write_atomically(path, export.data)
        session.say(f"Saved {path}{export.caution}.")


def to_clipboard(session: Session, parent: QWidget, export: Export) -> None:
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
    session.say(f"Copied {export.name} as {export.kind}{export.caution}.")
