"""The File menu."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from workshop.base.errors import UserError
from workshop.files.campaign.reader import load
from workshop.files.catalog import example
from workshop.model.campaign import Campaign
from workshop.play.log import newest_first
from workshop_ui.shell.documents.recovery import Orphan
from workshop_ui.shell.menus import add_action
from workshop_ui.state.settings import settings
from workshop_ui.widgets import dialogs
from workshop_ui.widgets.basic import no_mnemonic

if TYPE_CHECKING:
    from workshop_ui.shell.window import Window

_RECENT = 8


def may_let_go(window: "Window") -> bool:
    """Asks before unsaved changes are lost."""
    if not window.document.modified:
        return True
    answer = dialogs.ask(window, f"Save the changes to {window.document.title}?", "Save", "Discard")
    return answer == "Discard" or (answer == "Save" and save(window))


def _orphans(window: "Window") -> list[Orphan]:
    return window.document.autosave.orphans()


def begin(window: "Window", path: Path | None) -> None:
    """At start-up: what a crash left behind comes first, unless another file was asked for."""
    left = _orphans(window)
    if path:
        open_path(window, path)
    elif left:
        _recover(window, left[0])
    if _orphans(window):
        window.notify("There is unsaved work from a crash. File > Recover unsaved work opens it.")


def new(window: "Window") -> None:
    if may_let_go(window):
        window.document.start(Campaign(window.session.campaign.rules))


def open_examples(window: "Window") -> None:
    if may_let_go(window):
        window.document.start(example(), "Examples")


def open_chosen(window: "Window") -> None:
    if path := dialogs.choose_open(window, "Open a campaign", "Campaigns (*.toml)"):
        open_path(window, path)


def open_path(window: "Window", path: Path) -> None:
    if not may_let_go(window):
        return
    if left := [orphan for orphan in _orphans(window) if orphan.origin.path == os.path.realpath(path)]:
        _recover(window, left[0])
    else:
        window.document.open(path)
    _remember(path)
    if hazard := window.document.hazard(path):
        window.notify(hazard)


def recover(window: "Window") -> None:
    if not (left := _orphans(window)):
        raise UserError("No crash has left unsaved work behind.")
    if may_let_go(window):
        _recover(window, left[0])


def _recover(window: "Window", orphan: Orphan) -> None:
    try:
        window.document.recover(orphan)
    except UserError as error:
        raise UserError(f"Unsaved work could not be recovered; it is kept as {orphan.set_aside()}. {error}") from None
    if fight := next(newest_first(window.session.campaign.suits), None):
        window.session.choose_suit(fight[0].name)
        window.show_mode("Table")
    window.notify("Your unsaved work was recovered. Save to keep it.")


def save(window: "Window") -> bool:
    return _save_to(window, window.document.path) if window.document.path else save_as(window)


def save_as(window: "Window") -> bool:
    path = dialogs.choose_save(window, "Save the campaign", window.document.title, ("Campaign", "armor.toml"))
    return path is not None and _save_to(window, path)


def _save_to(window: "Window", path: Path) -> bool:
    hazard = window.document.hazard(path)
    if (hazard or path != window.document.path) and os.path.isfile(path):  # noqa: PTH113 (it never raises)
        try:
            load(path, lambda: window.session.items)
        except UserError as error:
            # What cannot be opened may hold a typo's worth of work, or come from a newer version.
            question = f"This file cannot be opened, so it will not be overwritten.\n\n{error}"
            return bool(dialogs.ask(window, question, "Save a copy…")) and save_as(window)
    if hazard:
        answer = dialogs.ask(window, f"{hazard} Saving here overwrites it.", "Save a copy…", "Overwrite")
        if answer != "Overwrite":
            return answer is not None and save_as(window)
    try:
        window.document.save(path)
    except UserError as error:
        return bool(dialogs.ask(window, f"{error}. Your work is still here.", "Save elsewhere…")) and save_as(window)
    _remember(path)
    window.session.say(f"Saved {path}")
    return True


def leave(window: "Window") -> None:
    window.close()


def _recent() -> list[str]:
    return [line for line in str(settings().value("recent", "")).split("\n") if line]


def _remember(path: Path) -> None:
    settings().setValue("recent", "\n".join(list(dict.fromkeys([str(path.resolve()), *_recent()]))[:_RECENT]))


def add_recent(window: "Window", menu: QMenu) -> None:
    recent = menu.addMenu("Open &recent")

    def fill() -> None:
        recent.clear()
        for name in _recent():
            add_action(recent, no_mnemonic(name), partial(window.run, partial(open_path, path=Path(name))))
        recent.setEnabled(not recent.isEmpty())

    menu.aboutToShow.connect(fill)
