"""Copies of unsaved work. One whose lock nobody holds was left by a crash."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from workshop.campaign import Campaign
from workshop.files.disk import data_folder
from workshop.files.reader import load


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
    if lock := locked(path):
        lock.unlock()
    return not lock and path.exists()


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

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)

    def set_aside(self) -> Path:
        """So that a copy which cannot be read is kept, but not offered at every start."""
        return self.path.replace(self.path.with_suffix(".unreadable"))


def orphans() -> list[Orphan]:
    """Newest first."""
    paths = [path for path in recovery_folder().glob("*.toml") if not is_held(path.with_suffix(".lock"))]
    return [Orphan(path) for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)]
