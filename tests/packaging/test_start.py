"""When the start script installs, with its child processes replaced by a recorder."""

import importlib.util
from pathlib import Path

import pytest


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs a copy of the script, and gives the modules that it ran. `pip` is pip's status, or what interrupts it."""
    path = tmp_path / "my armör" / "packaging" / "start.py"
    path.parent.mkdir(parents=True)
    path.write_bytes((Path(__file__).parents[2] / "packaging" / "start.py").read_bytes())
    spec = importlib.util.spec_from_file_location("start", path)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)

    def run(*arguments, pip=0):
        modules = []

        def call(command, **options):
            module = command[command.index("-m") + 1]
            modules.append(module)
            run.last = command, options
            if module == "venv":
                Path(script.PYTHON).parent.mkdir(parents=True, exist_ok=True)
                Path(script.PYTHON).touch()
            if module == "pip" and not isinstance(pip, int):
                raise pip
            return pip if module == "pip" else 0

        monkeypatch.setattr(script.subprocess, "call", call)
        assert script.main(list(arguments)) == 0
        return modules

    run.project = script.ROOT / "pyproject.toml"
    run.project.write_text("one")
    return run


def test_only_the_first_start_installs(start):
    assert start() == ["venv", "pip", "workshop_ui"]
    assert start("party.armor.toml") == ["workshop_ui"]
    command, options = start.last
    assert command[-1] == "party.armor.toml"
    assert "cwd" not in options


def test_the_tests_add_their_tools_once_and_need_no_screen(start, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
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
