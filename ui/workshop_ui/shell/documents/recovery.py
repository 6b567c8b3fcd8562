"""Copies of unsaved work. One whose lock nobody holds was left by a crash."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from workshop.files.campaign.reader import load
from workshop.files.disk import data_folder, files_in
from workshop.model.campaign import Campaign


class Origin(NamedTuple):
    """The file that the work belongs to, and its bytes when it was read."""

    path: str = ""
    digest: str = ""

    def header(self) -> bytes:
        """A comment, so that the copy is also an ordinary campaign file."""
        return f"# {json.dumps(self)}".encode()


def recovery_folder() -> Path:
    return data_folder() / "recovery"


def locked(path: Path) -> QLockFile | None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(path))
    # Never stale by age: only once its process has ended.
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


def is_held(path: Path) -> bool:
    """The system refuses to remove a living process's lock. Unlike taking it, trying that needs no free space."""
    return not QLockFile(str(path)).removeStaleLockFile() and os.path.lexists(path)


@dataclass(frozen=True)
class Orphan:
    path: Path

    @property
    def origin(self) -> Origin:
        with suppress(OSError, ValueError, TypeError), self.path.open("rb") as file:
            return Origin(*map(str, json.loads(file.readline()[2:])))
        return Origin()

    def read(self) -> Campaign:
        return load(self.path)

    def set_aside(self) -> Path:
        """So that a copy which cannot be read is kept, but not offered at every start."""
        with suppress(OSError):
            return self.path.replace(self.path.with_suffix(".unreadable"))
        return self.path


def orphans(own: Path | None = None) -> list[Orphan]:
    """Newest first. `own` is the asking window's copy, which on a full disk has no lock."""
    times = {}
    for path in files_in(recovery_folder(), "*.toml"):
        # Another window may remove its copy at any moment.
        with suppress(OSError):
            if path != own and not is_held(path.with_suffix(".lock")):
                times[path] = path.stat().st_mtime
    return [Orphan(path) for path in sorted(times, key=times.__getitem__, reverse=True)]
