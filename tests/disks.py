"""Disks that refuse, for real: the system gives the error, and nothing of ours is replaced."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs rlimits, signals and file modes")


@contextmanager
def full_disk(room=0):
    """No file of this process can grow past `room` bytes. Files can still be made, renamed and removed."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def unprivileged_folder():
    """A folder of an ordinary user, whom this process is meanwhile. Root would ignore file modes."""
    root = os.geteuid() == 0
    if root:
        os.setresuid(65534, 65534, 0)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        if root:
            os.setresuid(0, 0, 0)
