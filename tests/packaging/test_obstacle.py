"""Where Qt would abort, the user is told what to do."""

import ctypes
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from workshop_ui.shell import app


@pytest.fixture
def missing(monkeypatch):
    """A Linux desktop on X, without the libraries whose names start as given here."""
    names = []

    def load(name):
        if name.startswith(tuple(names)):
            raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return names


def test_nothing_is_said_when_nothing_is_missing(missing):
    assert app.obstacle() == ""


def test_the_start_ends_with_the_packages_to_install(missing, monkeypatch, capsys):
    missing += ["libxcb-cursor", "libxcb-keysyms"]
    monkeypatch.setattr(sys, "argv", ["armor-workshop"])
    assert app.main() == 2
    assert capsys.readouterr().err.endswith("sudo apt install libxcb-cursor0 libxcb-keysyms1\n")


@pytest.mark.parametrize(("name", "value"), [("QT_QPA_PLATFORM", "offscreen"), ("WAYLAND_DISPLAY", "wayland-0")])
def test_only_x_needs_the_x_libraries(missing, monkeypatch, name, value):
    missing += ["libxcb", "libEGL"]
    monkeypatch.setenv(name, value)
    assert app.obstacle().endswith("sudo apt install libegl1")


def test_a_missing_screen_is_named(missing, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    assert "DISPLAY is not set" in app.obstacle()


def test_ci_installs_every_package_that_the_message_can_name(missing):
    missing.append("lib")
    script = (Path(__file__).parents[2] / ".ci" / "packages").read_text()
    named = set(app.obstacle().partition("apt install")[2].split())
    assert named
    assert named <= set(script.split())


@pytest.fixture
def broken(missing, monkeypatch):
    """A start that fails before the window exists."""
    monkeypatch.setattr(sys, "argv", ["armor-workshop"])
    monkeypatch.setattr(app, "_run", Mock(side_effect=ImportError("DLL load failed")))


def test_an_early_error_gets_a_message_box_on_windows(broken, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    assert app.main() == 1
    assert "ImportError: DLL load failed" in ctypes.windll.user32.MessageBoxW.call_args.args[1]


def test_an_early_error_gets_the_desktops_dialog_elsewhere(broken, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name == "kdialog")
    monkeypatch.setattr(subprocess, "Popen", Mock())
    assert app.main() == 1
    program, *_, message = subprocess.Popen.call_args.args[0]
    assert program == "kdialog"
    assert "ImportError: DLL load failed" in message
