"""Work survives a kill, a full disk and our own faults."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QTimer

from tests.disks import full_disk, posix_only
from tests.support import knight, made
from workshop.files.campaign.reader import load
from workshop.files.campaign.writer import save
from workshop.files.catalog import catalog_folder, load_catalog
from workshop.model.campaign import Campaign
from workshop.model.catalog import Catalog
from workshop_ui.shell.crashes import report_crashes
from workshop_ui.shell.documents.recovery import orphans, recovery_folder

# Logs one hit after another for ever, and prints their number whenever the disk has caught up.
CHILD = """
import os, signal, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from workshop.play.entry import Scene, enter
from workshop_ui.shell.window import Window

app, path, habit = QApplication([]), Path(sys.argv[1]), sys.argv[2]
window = Window()
window.begin(path)
session = window.session

def step():
    session.edit("hit", enter(Scene(session.campaign, [session.wearer.id]), "20 1").campaign)
    if habit == "dies in a save":
        window.document.autosave.flush()
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
    if habit != "edits":
        window.files.save()
    print(session.wearer.harm, flush=True)

timer = QTimer(interval=2, timeout=step)
timer.start()
QTimer.singleShot(60_000, app.quit)
app.exec()
"""


@pytest.fixture
def path(tmp_path):
    save(Campaign("palladium").with_wearers(knight(notes="x" * 100_000)), tmp_path / "fight.armor.toml")
    return tmp_path / "fight.armor.toml"


def start(path, habit):
    return subprocess.Popen([sys.executable, "-c", CHILD, path, habit], stdout=subprocess.PIPE)


def restart(user, path=None):
    user.window.begin(path)
    return user.session.wearer


def copies():
    return list(recovery_folder().glob("*.toml"))


def crashed(open_window, path):
    """Leaves what a killed window leaves: a copy of its work, and a lock that nobody holds."""
    window = open_window()
    window.document.open(path)
    window.session.edit_wearer("harm", replace(window.session.wearer, harm=3))
    window.document.autosave.flush()
    left = {own: own.read_bytes() for own in recovery_folder().iterdir()}
    window.document.close()
    window.close()
    for own, data in left.items():
        own.write_bytes(data)


@posix_only
def test_a_kill_among_edits(user, path, qtbot):
    before = path.read_bytes()
    with start(path, "edits") as child:
        try:
            qtbot.waitUntil(lambda: bool(copies()), timeout=30_000)
            assert not orphans(), "its window is still alive"
        finally:
            child.kill()
    wearer = restart(user)
    assert wearer.harm == len(user.session.campaign.log) > 0 and path.read_bytes() == before
    assert "was recovered" in user.window.notice.text() and user.window.isWindowModified()
    user.press("Ctrl+S")
    assert (load(path).wearer_named(), copies()) == (wearer, [])


@posix_only
def test_a_kill_among_saves(user, path):
    with start(path, "saves") as child:
        try:
            saved = [int(child.stdout.readline()) for _ in range(5)][-1]
            time.sleep(Random().uniform(0, 0.02))
        finally:
            child.kill()
    wearer = load(path).wearer_named()
    assert wearer.harm == len(load(path).log) >= saved
    assert restart(user, path).harm >= wearer.harm
    assert "another window" not in user.window.notice.text()


@posix_only
def test_a_kill_half_way_through_a_save(user, path):
    before = path.read_bytes()
    with start(path, "dies in a save") as child:
        assert child.wait() == -9
    assert path.read_bytes() == before
    [draft] = path.parent.glob("*.tmp")
    os.utime(draft, (0, 0))
    assert restart(user, path).harm == 1
    user.press("Ctrl+S")
    assert load(path).wearer_named().harm == 1 and not draft.exists()


@posix_only
def test_work_is_recovered_on_a_full_disk_and_offered_only_until_it_is_saved(user, open_window, path):
    crashed(open_window, path)
    with full_disk():
        assert restart(user).harm == 3
    assert [load(copy).wearer_named().harm for copy in copies()] == [3]
    assert "from a crash" not in user.window.notice.text()
    user.click("Save")
    assert (load(path).wearer_named().harm, copies()) == (3, [])


@posix_only
def test_a_full_disk_is_told_and_keeps_the_last_copy_and_the_catalog_is_written_later(user, qtbot):
    user.press("Ctrl+D")
    qtbot.waitUntil(lambda: bool(copies()))
    with full_disk():
        user.press("Ctrl+D")
        user.session.edit("new type", own_catalog=Catalog().with_entries([made("Tin")]))
        qtbot.waitUntil(lambda: user.window.notice.text().count("could not be written") == 2)
    assert len(load(copies()[0]).wearers) == len(user.session.campaign.wearers) - 1
    with user.answering("Discard", "Cancel") as messages, full_disk():
        user.press("Ctrl+Q")
    assert "changes to your catalog are not saved" in messages[1] and user.window.isVisible()
    with user.answering("Discard"):
        user.press("Ctrl+Q")
    assert list(load_catalog().own.types) == ["Tin"]


def test_two_windows_merge_their_catalog_edits_by_entry(open_window, qtbot):
    def edit(window, name, weight):
        own = window.session.catalog.own.with_entries([made(name).with_figure("weight", weight)])
        window.session.edit("edit a type", own_catalog=own)
        window.document.catalog.save()

    def weights(catalog):
        return {name: armor.weight for name, armor in catalog.own.types.items()}

    first = open_window()
    edit(first, "Tin", 1)
    second = open_window()
    edit(first, "Tin", 2)
    edit(second, "Bark", 3)
    assert weights(load_catalog()) == {"Tin": 2, "Bark": 3}
    qtbot.waitUntil(lambda: weights(first.session.catalog) == {"Tin": 2, "Bark": 3})
    first.session.undo_stack.undo()
    qtbot.waitUntil(lambda: weights(load_catalog()) == {"Tin": 1, "Bark": 3})
    assert len(list(catalog_folder().iterdir())) == 1


def test_the_earlier_copies_of_the_catalog_go_and_their_entries_stay(open_window, qtbot):
    entry = 'types.{} = {{ category = "light", weight = {}, palladium = {{ ar = 3, sdc = 5 }} }}\n'.format
    catalog_folder().mkdir(parents=True)
    (catalog_folder() / "own.armor.toml").write_text(entry("Tin", 1) + entry("Bark", 3))
    for second in (1, 2):
        text = entry("Tin", 2) + entry("Bark", 3) + entry("Horn", 4)
        (catalog_folder() / f"earlier-20260101-12000{second}-000000.armor.toml").write_text(text)
    open_window()
    qtbot.waitUntil(lambda: not list(catalog_folder().glob("earlier-*")))
    weights = {name: armor.weight for name, armor in load_catalog().own.types.items()}
    assert weights == {"Tin": 1, "Bark": 3, "Tin (earlier)": 2, "Horn": 4}


@pytest.mark.parametrize("content", [b"", b'# ["", ""]\n', bytes(4096)])
def test_an_empty_copy_is_not_announced_as_work(user, content):
    recovery_folder().mkdir(parents=True)
    (recovery_folder() / "a.toml").write_bytes(content)
    restart(user)
    assert (user.window.notice.text(), user.window.isWindowModified(), copies()) == ("", False, [])


def test_recovered_work_does_not_overwrite_a_later_change_unasked(user, open_window, path):
    crashed(open_window, path)
    save(Campaign("palladium").with_wearers(knight(harm=9)), path)
    assert restart(user).harm == 3
    with user.answering("Cancel") as messages:
        user.click("Save")
    assert "has changed on disk" in messages[0] and load(path).wearer_named().harm == 9


def test_work_waits_while_another_file_is_asked_for(user, open_window, path, tmp_path):
    crashed(open_window, path)
    save(Campaign("palladium").with_wearers(knight(name="Other")), tmp_path / "other.toml")
    assert restart(user, tmp_path / "other.toml").name == "Other"
    assert "unsaved work from a crash" in user.window.notice.text()
    user.menu("File", "Recover unsaved work")
    assert (user.session.wearer.harm, user.window.document.path) == (3, path)


def test_a_copy_that_cannot_be_read_is_kept_aside(user):
    recovery_folder().mkdir(parents=True)
    (recovery_folder() / "a.toml").write_text("[[suits")
    with user.answering("OK") as messages:
        restart(user)
    assert "a.unreadable" in messages[0] and not orphans()
    assert (recovery_folder() / "a.unreadable").read_text() == "[[suits"


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_the_work_survives(user, home, monkeypatch, qtbot):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_crashes(user.window)
    user.press("Ctrl+D")
    work = user.session.campaign
    QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(user.window.notice.isVisible)
    assert "ZeroDivisionError" in user.window.notice.text() and "errors.log" in user.window.notice.text()
    assert "test_recovery.py" in (home / "errors.log").read_text()
    assert user.session.campaign is work and load(copies()[0]).wearers == work.wearers
