"""The session's file: where it is, whether it is saved, and who else has touched it."""

import gc
import os
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from workshop.base.errors import UserError, at_place
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import Writer
from workshop.files.disk import decode, digest, read_bytes
from workshop.files.locks import Lock, is_open, mark_open
from workshop.model.campaign import Campaign
from workshop_ui.shell.documents.autosave import Autosave
from workshop_ui.shell.documents.recovery import Origin, Orphan
from workshop_ui.state.session import Session

_LARGE_BYTES = 1_000_000


class Document(QObject):
    changed = Signal()
    failed = Signal(str)
    """Of a write that the user did not ask for."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._writer = Writer()
        self._origin = Origin()
        self._untitled = "Examples"
        self._saved: Campaign | None = session.campaign
        self._lock: Lock | None = None
        self.autosave = Autosave(session, self._writer, lambda: self._origin if self.modified else None)
        self.autosave.failed.connect(self.failed)

    @property
    def path(self) -> Path | None:
        return Path(self._origin.path) if self._origin.path else None

    @property
    def title(self) -> str:
        return self.path.name.removesuffix(".toml").removesuffix(".armor") if self.path else self._untitled

    @property
    def modified(self) -> bool:
        """Undo gives back the very value that was saved, and edits to the catalog leave it alone."""
        return self._session.campaign is not self._saved

    def start(self, campaign: Campaign, title: str = "Untitled", origin: Origin | None = None) -> None:
        self._untitled = title
        self._session.open(campaign)
        self._settle(origin or Origin())

    def open(self, path: Path) -> None:
        with at_place(str(path)):
            data = read_bytes(path)
            campaign = loads(decode(data).text, lambda: self._session.catalog.items)
        self.start(campaign, origin=Origin(os.path.realpath(path), digest(data)))
        if len(data) > _LARGE_BYTES:
            # Otherwise each full collection walks the whole campaign, and stalls a keystroke.
            gc.freeze()

    def recover(self, orphan: Orphan) -> None:
        self.start(orphan.read(), "Recovered", orphan.origin)
        self._saved = None
        self.autosave.adopt(orphan)
        self.changed.emit()

    def hazard(self, path: Path) -> str:
        """Why saving there might destroy someone's work, if it might."""
        own = os.path.realpath(path) == self._origin.path
        if own and os.path.lexists(path):
            try:
                unchanged = digest(read_bytes(path)) == self._origin.digest
            except UserError:
                unchanged = False
            if not unchanged:
                return f"{path.name} has changed on disk since it was opened here."
        return f"{path.name} is open in another window." if is_open(path, self._lock) else ""

    def save(self, path: Path) -> None:
        data = self._writer.save(self._session.campaign, path)
        self._settle(Origin(os.path.realpath(path), digest(data)))

    def _settle(self, origin: Origin) -> None:
        self._saved, self._origin = self._session.campaign, origin
        self._release()
        if self.path:
            self._lock = mark_open(self.path)
        self.autosave.flush()
        self.changed.emit()

    def _release(self) -> None:
        if self._lock:
            self._lock.remove()
        self._lock = None

    def close(self) -> None:
        self._saved = self._session.campaign
        self.autosave.close()
        self._release()
