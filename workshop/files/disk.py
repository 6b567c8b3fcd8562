"""Bytes to and from the disk, with errors that a user can act on."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

from workshop import limits
from workshop.errors import UserError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")


def data_folder() -> Path:
    """The user's catalog, settings, recovered work and log."""
    return Path(os.environ.get("ARMOR_WORKSHOP_HOME") or user_data_path("armor-workshop", appauthor=False))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise UserError(f"is larger than the limit of {limits.FILE_BYTES // 10**6} MB")
    return data


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS)
    try:
        return data.decode(found["encoding"] or "none")
    except (LookupError, UnicodeDecodeError):
        raise UserError("is not text in UTF-8, UTF-16 or Windows-1252") from None


def write_atomically(path: Path, data: bytes) -> None:
    """The file is afterwards either as it was or wholly new."""
    try:
        # A link is followed, so that it stays a link.
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise UserError(f"{path}: cannot be saved: the file is read-only")
        _replace(target, data)
    except OSError as error:
        raise UserError(f"{path}: cannot be saved: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
