"""The File menu never loses work, the user's or anyone else's."""

import pytest
from PySide6.QtCore import QLocale

from tests.disks import full_disk, posix_only, unprivileged_folder
from tests.ui.driver import Driver
from workshop.files.campaign.reader import load
from workshop.files.campaign.writer import dumps
from workshop_ui.shell.documents.recovery import recovery_folder

ONE_SUIT = '[[suits]]\nname = "Иван"\n'
UNREADABLE = {"line 1": "[[suits]\n", "newer Armor Workshop": "format = 2\n"}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Поход 🛡.armor.toml"
    path.write_text(ONE_SUIT, "utf-8")
    return path


@pytest.fixture
def edited(user, path):
    """The file is open, and has gained a second suit."""
    with user.answering(path):
        user.press("Ctrl+O")
    user.press("Ctrl+D")
    assert user.window.isWindowModified()
    return user


def names(campaign):
    return list(campaign.positions)


def test_new_save_as_save_and_recent(user, tmp_path):
    path = tmp_path / "my fight.armor.toml"
    user.press("Ctrl+N")
    user.wear("Plate")
    with user.answering(tmp_path / "my fight"):
        user.press("Ctrl+S")
    assert (user.window.document.title, user.window.isWindowModified()) == ("my fight", False)
    user.press("Ctrl+D", "Ctrl+S")
    saved = user.session.campaign.suits
    assert load(path).suits == saved and len(saved) == 2
    assert not list(recovery_folder().glob("*.toml"))
    user.press("Ctrl+Z")
    assert user.window.isWindowModified()
    user.press("Ctrl+Y", "Ctrl+N")
    assert user.session.campaign.suits != saved
    user.menu("File", "Open recent", str(path))
    assert user.session.campaign.suits == saved


def test_save_as_leaves_the_first_file(edited, path, tmp_path):
    with edited.answering(tmp_path / "copy.armor.toml"):
        edited.press("Ctrl+Shift+S")
    edited.press("Ctrl+D", "Ctrl+S")
    assert (path.read_text("utf-8"), len(load(tmp_path / "copy.armor.toml").suits)) == (ONE_SUIT, 3)


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+Q"])
@pytest.mark.parametrize(
    ("answer", "goes_on", "on_disk"), [("Cancel", False, 1), ("Discard", True, 1), ("Save", True, 2)]
)
def test_a_question_comes_before_changes_are_lost(edited, path, key, answer, goes_on, on_disk):
    with edited.answering(answer) as messages:
        edited.press(key)
    assert messages == ["Save the changes to Поход 🛡?"]
    stays = edited.window.isVisible() and "Иван" in names(edited.session.campaign)
    assert (stays, len(load(path).suits)) == (not goes_on, on_disk)
    edited.window.document.autosave.flush()
    assert len(list(recovery_folder().glob("*.toml"))) == stays


@posix_only
def test_a_failed_save_keeps_the_work_and_the_window(edited, path, tmp_path):
    with edited.answering("Save", "Cancel") as messages, full_disk():
        edited.press("Ctrl+Q")
    assert messages[1] == f"{path}: cannot be saved: File too large. Your work is still here."
    assert edited.window.isVisible() and edited.window.isWindowModified()
    assert path.read_text("utf-8") == ONE_SUIT
    edited.press("Ctrl+S")
    assert len(load(path).suits) == 2


@posix_only
@pytest.mark.parametrize("mode", [0o555, 0])
def test_a_folder_that_has_become_read_only_offers_another(edited, mode, monkeypatch):
    edited.press("Ctrl+S", "Ctrl+N")
    with unprivileged_folder() as folder:
        monkeypatch.setenv("HOME", str(folder))
        locked = folder / "locked"
        locked.mkdir()
        edited.window.document.save(locked / "a.armor.toml")
        edited.press("Ctrl+D")
        locked.chmod(mode)
        with edited.answering("Save elsewhere…", folder / "b.armor.toml") as messages:
            edited.press("Ctrl+S")
        assert "Permission denied" in messages[0] and len(load(folder / "b.armor.toml").suits) == 2


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_broken_or_newer_file_is_not_opened_and_costs_no_work(edited, tmp_path, cause):
    bad, work = tmp_path / "bad.armor.toml", edited.session.campaign
    bad.write_text(UNREADABLE[cause])
    with edited.answering(bad, "Discard", "OK") as messages:
        edited.press("Ctrl+O")
    assert str(bad) in messages[2] and cause in messages[2]
    assert edited.session.campaign is work and edited.window.isWindowModified()
    with edited.answering(bad, "Yes", "Cancel") as messages:
        edited.press("Ctrl+Shift+S")
    assert "will not be overwritten" in messages[2] and bad.read_text() == UNREADABLE[cause]


@pytest.mark.parametrize("cause", UNREADABLE)
def test_the_own_file_is_not_overwritten_once_it_is_broken_or_newer(edited, path, tmp_path, cause):
    path.write_text(UNREADABLE[cause])
    with edited.answering("Save a copy…", tmp_path / "copy.armor.toml"):
        edited.press("Ctrl+S")
    assert (path.read_text(), len(load(tmp_path / "copy.armor.toml").suits)) == (UNREADABLE[cause], 2)


def test_a_change_on_disk_is_told_before_overwriting(edited, path):
    path.write_text('[[suits]]\nname = "Theirs"\n')
    with edited.answering("Cancel") as messages:
        edited.press("Ctrl+S")
    assert "has changed on disk" in messages[0] and names(load(path)) == ["Theirs"]
    with edited.answering("Overwrite"):
        edited.press("Ctrl+S")
    edited.press("Ctrl+D", "Ctrl+S")
    assert len(load(path).suits) == 3


def test_a_second_window_on_the_file_is_told_before_overwriting(edited, path, open_window, qtbot):
    edited.window.document.autosave.flush()
    second = Driver(open_window(), qtbot)
    with second.answering(path):
        second.press("Ctrl+O")
    assert names(second.session.campaign) == ["Иван"], "the first window's work is no orphan"
    assert "is open in another window" in second.window.notice.text()
    with second.answering("Cancel") as messages:
        second.press("Ctrl+S")
    assert "is open in another window" in messages[0]
    edited.window.document.close()
    second.press("Ctrl+S")
    assert path.read_text("utf-8") == dumps(second.session.campaign)


def test_a_decimal_comma_saves_the_same_bytes(edited, path):
    saved, before = [], QLocale()
    edited.tab("Wearer")
    try:
        for locale, text in (("en_US", "1.5"), ("de_DE", "1,5")):
            QLocale.setDefault(QLocale(locale))
            edited.type("Body weight", "7", enter=True)
            edited.type("Body weight", text, enter=True)
            assert (edited.session.suit.body_weight, edited.find("Body weight").text()) == (1.5, text)
            edited.press("Ctrl+S")
            saved.append(path.read_bytes())
    finally:
        QLocale.setDefault(before)
    assert saved[0] == saved[1] and b"body_weight = 1.5\n" in saved[0]


def test_switching_units_changes_no_stored_value(user):
    campaign = user.session.campaign
    text = dumps(campaign)
    user.tab("Wearer")
    for unit, shown in (("Kilograms", "68.039"), ("Pounds", "150")):
        user.menu("View", "Weights", unit)
        box = user.find("Body weight")
        box.setFocus()
        user.press("Return", "Tab")
        assert (box.text(), dumps(user.session.campaign)) == (shown, text)
    assert user.session.campaign is campaign and not user.window.isWindowModified()
