import subprocess
import sys

import pytest

from workshop.base.errors import UserError
from workshop.files import locks

COUNT = """
import sys
from pathlib import Path
from workshop.files.disk import write_atomically
from workshop.files.locks import locked
path = Path(sys.argv[1])
for _ in range(10):
    with locked(path):
        write_atomically(path, path.read_bytes() + b"x")
"""


def test_every_writer_is_in_the_file(tmp_path):
    path = tmp_path / "count"
    path.touch()
    writers = [subprocess.Popen([sys.executable, "-c", COUNT, path]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert path.read_bytes() == b"x" * 40


def test_a_writer_that_waits_in_vain_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "_WAIT_SECONDS", 0.01)
    with locks.locked(tmp_path / "a"), pytest.raises(UserError, match="still writing"), locks.locked(tmp_path / "a"):
        pass


def test_an_input_or_an_open_campaign_is_not_overwritten(tmp_path):
    path, other_spelling = tmp_path / "a.toml", tmp_path / "folder" / ".." / "a.toml"
    path.touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(UserError, match="is the file being read"):
        locks.check_overwrite(other_spelling, tmp_path / "missing", path)
    mark = locks.mark_open(path)
    with pytest.raises(UserError, match="open in the window"):
        locks.check_overwrite(other_spelling)
    mark.release()
    assert not locks.is_open(path) and not mark.path.exists()
