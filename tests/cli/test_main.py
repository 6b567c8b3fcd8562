import errno
import os
import subprocess
import sys

import pytest

from workshop.cli import stats
from workshop.cli.main import main


def test_a_pipe_gets_utf8_on_a_legacy_code_page(tmp_path):
    path = tmp_path / "a.armor.toml"
    path.write_text('[[suits]]\nname = "Рыцарь −1"\n', "utf-8")
    command, legacy = [sys.executable, "-m", "workshop.cli", "stats", path], os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Рыцарь −1" in subprocess.run(command, capture_output=True, env=legacy).stdout.decode()
    assert "Рыцарь −1" in subprocess.run([*command, "--suit", "x"], capture_output=True, env=legacy).stderr.decode()


@pytest.mark.parametrize(("code", "status"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_a_closed_pipe_is_no_error_on_any_platform(code, status, monkeypatch, tmp_path):
    def fail(options):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(stats, "run", fail)
    with (tmp_path / "out").open("w") as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert main(["stats", "a"]) == status
