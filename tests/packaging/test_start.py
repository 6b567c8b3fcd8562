"""When and how the start script installs, with its child processes replaced by a recorder."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from subprocess import call as really_call

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs a copy of the script, and gives the modules that it ran. `pip` is pip's status, or what interrupts it."""
    path = tmp_path / "Jörg Łoś" / "packaging" / "start.py"
    path.parent.mkdir(parents=True)
    path.write_bytes((PACKAGING / "start.py").read_bytes())
    monkeypatch.syspath_prepend(PACKAGING)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    spec = importlib.util.spec_from_file_location("start", path)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    monkeypatch.setattr(script, "find_spec", lambda name: object())
    monkeypatch.setattr(script.runpy, "run_path", lambda path: {"missing_packages": lambda: run.missing})

    def run(*arguments, pip=0, complaint="NewConnectionError"):
        modules = []

        def call(command, **options):
            module = command[command.index("-m") + 1]
            modules.append(module)
            run.last = command, options
            if module == "venv":
                Path(script.PYTHON).parent.mkdir(parents=True, exist_ok=True)
                Path(script.PYTHON).touch()
                run.site.mkdir(parents=True, exist_ok=True)
            return 0

        def install(command, **options):
            modules.append("pip")
            if not isinstance(pip, int):
                raise pip
            (run.site / "_armor_workshop.pth").touch()
            return subprocess.CompletedProcess(command, pip, stderr=complaint if pip else "")

        monkeypatch.setattr(subprocess, "call", call)
        monkeypatch.setattr(subprocess, "run", install)
        assert script.main(list(arguments)) == 0
        return modules

    run.script, run.missing, run.site = script, [], script.ENVIRONMENT / "lib" / "site-packages"
    run.project = script.ROOT / "pyproject.toml"
    run.project.write_text("one")
    return run


def test_only_the_first_start_installs(start):
    assert start() == ["venv", "pip", "workshop_ui"]
    assert start("party.armor.toml") == ["workshop_ui"]
    command, options = start.last
    assert command[-1] == "party.armor.toml"
    assert "cwd" not in options


def test_the_tests_add_their_tools_once_and_need_no_screen(start):
    os.environ["QT_QPA_PLATFORM"] = "xcb"
    start()
    assert start("test") == ["pip", "pytest"]
    assert start.last[1]["env"]["QT_QPA_PLATFORM"] == "offscreen"
    assert start("test") + start() == ["pytest", "workshop_ui"]


def test_changed_dependencies_are_installed(start):
    start("test")
    start.project.write_text("two")
    assert start() + start("test") == ["pip", "workshop_ui", "pip", "pytest"]


def test_an_interrupted_install_starts_afresh(start):
    start()
    with pytest.raises(KeyboardInterrupt):
        start("test", pip=KeyboardInterrupt)
    assert start() == ["venv", "pip", "workshop_ui"]


def test_a_failed_install_is_tried_again_and_spares_what_worked(start):
    start()
    with pytest.raises(SystemExit, match="network"):
        start("test", pip=1)
    assert start() + start("test") == ["workshop_ui", "pip", "pytest"]


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("connection broken by 'NewConnectionError'\nERROR: No matching distribution found for numpy", "network"),
        ("ERROR: No matching distribution found for numpy", "no build for this Python"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("HINT: This error might have occurred since this system does not have Windows Long Path support", "too long"),
        ("connection broken by 'SSLError(SSLCertVerificationError", "certificate"),
        ("ERROR: something else", "The lines above say why"),
    ],
)
def test_a_failed_install_names_its_own_cause(start, capsys, complaint, cause):
    with pytest.raises(SystemExit, match=cause):
        start(pip=1, complaint=complaint)
    assert complaint in capsys.readouterr().err


def test_the_packages_are_found_without_a_path_file(start):
    package = start.script.ROOT / "ui" / "workshop_ui"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("STATUS = 7")
    (package / "__main__.py").write_text("import workshop_ui; raise SystemExit(workshop_ui.STATUS)")
    start()
    assert not list(start.site.glob("*.pth"))
    assert really_call([sys.executable, "-E", "-S", "-m", "workshop_ui"], cwd=start.site) == 7


def test_missing_libraries_are_fetched_once_and_handed_to_the_window(start, monkeypatch):
    start()
    apt, folder, commands = start.script.private_apt, start.script.DEBIAN, []
    monkeypatch.setattr(apt.shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "call", lambda command: commands.append(command) or 0)
    assert apt.fetch(["libxcb-cursor0"], folder)
    assert {"--download-only", "libxcb-cursor0"} <= set(commands[-1])
    (folder / "usr/lib/x86_64-linux-gnu").mkdir(parents=True)
    start.missing = ["libxcb-cursor0"]
    assert start() == ["workshop_ui"]
    assert start.last[1]["env"]["LD_LIBRARY_PATH"].startswith(str(folder / "usr/lib/x86_64-linux-gnu"))


def test_without_apt_the_window_is_left_to_name_the_libraries(start, monkeypatch):
    monkeypatch.setattr(start.script.private_apt.shutil, "which", lambda name: None)
    start.missing = ["libxcb-cursor0"]
    assert start() == ["venv", "pip", "workshop_ui"]
    assert not start.script.DEBIAN.exists()
