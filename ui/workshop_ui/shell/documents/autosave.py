"""Writes the recovery copy and the user's catalog as they change, without holding up the window."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from workshop.base.errors import UserError
from workshop.files.campaign.writer import Writer
from workshop.files.catalog import own_catalog_path
from workshop.files.disk import read_bytes, unique_name, write_atomically
from workshop_ui.shell.documents.recovery import Origin, Orphan, locked, orphans, recovery_folder
from workshop_ui.state.session import Session

_DELAY_MS = 250
_LONGEST_WAIT_SECONDS = 1.5
_SLICE_SECONDS = 0.001


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = path.stat()
        return found.st_mtime_ns, found.st_size
    return None


class Autosave(QObject):
    """Text is made in short slices on this thread, since a busy Python thread would stall it; only the disk waits."""

    failed = Signal(str)

    def __init__(self, session: Session, writer: Writer, unsaved: Callable[[], Origin | None]) -> None:
        super().__init__(session)
        self._session, self._writer, self._unsaved = session, writer, unsaved
        self._path = recovery_folder() / f"{unique_name()}.toml"
        self._lock: QLockFile | None = None
        self._catalog_writer = Writer()
        self._catalog = session.catalog.own
        self._catalog_stamp = _stamp(own_catalog_path())
        self._copied: object = None
        self._work: Iterator[None] | None = None
        self._disk = ThreadPoolExecutor(1)
        self._written: Future[None] | None = None
        self._unwritten: set[Path] = set()
        self._waiting_since = 0.0
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._slice)
        session.changed.connect(self._schedule)

    def _schedule(self) -> None:
        """Waits for a pause in the edits, but not for ever."""
        if not self._timer.isActive():
            self._waiting_since = perf_counter()
        if perf_counter() - self._waiting_since < _LONGEST_WAIT_SECONDS:
            self._timer.start(_DELAY_MS)

    def _slice(self) -> None:
        self._work = self._work or self._steps()
        deadline = perf_counter() + _SLICE_SECONDS
        for _ in self._work:
            if perf_counter() > deadline:
                self._timer.start(1)
                return
        self._work = None
        if self._session.catalog.own is not self._catalog or self._wanted() is not self._copied:
            self._schedule()

    def _wanted(self) -> object:
        return None if self._unsaved() is None else self._session.campaign

    def _steps(self) -> Iterator[None]:
        # A write that failed is tried again with every later change, and on closing.
        if (catalog := self._session.catalog.own) is not self._catalog or own_catalog_path() in self._unwritten:
            yield from self._write(own_catalog_path(), [], self._catalog_writer.parts(catalog), "Your catalog")
            self._catalog = catalog
        origin, wanted = self._unsaved(), self._wanted()
        if wanted is self._copied:
            return
        if origin is None:
            self._written = self._disk.submit(self._remove)
        else:
            self._lock = self._lock or locked(self._path.with_suffix(".lock"))
            parts = self._writer.parts(self._session.campaign)
            yield from self._write(self._path, [origin.header()], parts, "The copy for recovery after a crash")
        self._copied = wanted

    def _write(self, path: Path, made: list[bytes], parts: Iterator[bytes], what: str) -> Iterator[None]:
        for part in parts:
            made.append(part)
            yield
        self._written = self._disk.submit(self._store, path, made, what)

    def _store(self, path: Path, parts: list[bytes], what: str) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            (write_atomically if path == self._path else self._store_catalog)(path, b"\n".join(parts))
        except (UserError, OSError) as error:
            self._unwritten.add(path)
            self.failed.emit(f"{what} could not be written. {error}")
        else:
            self._unwritten.discard(path)

    def _store_catalog(self, path: Path, data: bytes) -> None:
        """What another window or an editor has written meanwhile stays in the catalog, as a file beneath ours."""
        if _stamp(path) not in (None, self._catalog_stamp):
            kept = path.with_name(f"earlier-{datetime.now():%Y%m%d-%H%M%S-%f}.armor.toml")
            write_atomically(kept, read_bytes(path))
            self._catalog_stamp = _stamp(path)
            self.failed.emit(f"Your catalog was also changed outside this window. That version is kept as {kept}")
        write_atomically(path, data)
        self._catalog_stamp = _stamp(path)

    def _remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def orphans(self) -> list[Orphan]:
        return orphans(self._path)

    def adopt(self, orphan: Orphan) -> None:
        """Its file becomes this window's copy. That needs no free space, and leaves nothing stale behind."""
        self._lock = self._lock or locked(self._path.with_suffix(".lock"))
        with suppress(OSError):
            orphan.path.replace(self._path)
        self.flush()

    def _wait(self) -> None:
        if self._written:
            self._written.result()

    def flush(self) -> None:
        """Brings the disk up to date now."""
        self._timer.stop()
        self._work = None
        self._wait()
        for _ in self._steps():
            pass
        self._wait()

    def close(self) -> None:
        self.flush()
        if self._lock:
            self._lock.unlock()
