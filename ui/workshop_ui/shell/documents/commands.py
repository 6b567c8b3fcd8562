"""The File menu."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from workshop.base.errors import UserError
from workshop.files.campaign.reader import load
from workshop.files.catalog import example
from workshop.model.campaign import Campaign
from workshop.play.log import newest_first
from workshop_ui.shell.documents.document import Document
from workshop_ui.shell.documents.recovery import Orphan
from workshop_ui.state.session import Session
from workshop_ui.state.settings import settings
from workshop_ui.widgets import dialogs
from workshop_ui.widgets.basic import no_mnemonic
from workshop_ui.widgets.commands import add_command

_RECENT = 8


def _recent() -> list[str]:
    return [line for line in str(settings().value("recent", "")).split("\n") if line]


def _remember(path: Path) -> None:
    settings().setValue("recent", "\n".join(list(dict.fromkeys([str(path.resolve()), *_recent()]))[:_RECENT]))


class FileCommands:
    def __init__(self, session: Session, document: Document, parent: QWidget) -> None:
        self._session, self._document, self._parent = session, document, parent

    def confirm_discard(self) -> bool:
        """Asks before unsaved changes are lost."""
        if not self._document.modified:
            return True
        answer = dialogs.ask(self._parent, f"Save the changes to {self._document.title}?", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save())

    def _orphans(self) -> list[Orphan]:
        return self._document.autosave.orphans()

    def begin(self, path: Path | None) -> None:
        """At start-up: what a crash left behind comes first, unless another file was asked for."""
        left = self._orphans()
        if path:
            self.open_path(path)
        elif left:
            self._recover(left[0])
        if self._orphans():
            self._session.notify("There is unsaved work from a crash. File > Recover unsaved work opens it.")

    def new(self) -> None:
        if self.confirm_discard():
            self._document.start(Campaign(self._session.campaign.rules))

    def open_examples(self) -> None:
        if self.confirm_discard():
            self._document.start(example(), "Examples")

    def open_chosen(self) -> None:
        if path := dialogs.choose_open(self._parent, "Open a campaign", "Campaigns (*.toml)"):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if not self.confirm_discard():
            return
        if left := [orphan for orphan in self._orphans() if orphan.origin.path == os.path.realpath(path)]:
            self._recover(left[0])
        else:
            self._document.open(path)
        _remember(path)
        if hazard := self._document.hazard(path):
            self._session.notify(hazard)

    def recover(self) -> None:
        if not (left := self._orphans()):
            raise UserError("No crash has left unsaved work behind.")
        if self.confirm_discard():
            self._recover(left[0])

    def _recover(self, orphan: Orphan) -> None:
        try:
            self._document.recover(orphan)
        except UserError as error:
            raise UserError(
                f"Unsaved work could not be recovered; it is kept as {orphan.set_aside()}. {error}"
            ) from None
        if fight := next(newest_first(self._session.campaign.suits), None):
            self._session.choose_suit(fight[0].name)
            self._session.show_mode("Table")
        self._session.notify("Your unsaved work was recovered. Save to keep it.")

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        path = dialogs.choose_save(self._parent, "Save the campaign", self._document.title, ("Campaign", "armor.toml"))
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        hazard = self._document.hazard(path)
        if (hazard or path != self._document.path) and os.path.isfile(path):  # noqa: PTH113 (it never raises)
            try:
                load(path, lambda: self._session.items)
            except UserError as error:
                # What cannot be opened may hold a typo's worth of work, or come from a newer version.
                question = f"This file cannot be opened, so it will not be overwritten.\n\n{error}"
                return bool(dialogs.ask(self._parent, question, "Save a copy…")) and self.save_as()
        if hazard:
            answer = dialogs.ask(self._parent, f"{hazard} Saving here overwrites it.", "Save a copy…", "Overwrite")
            if answer != "Overwrite":
                return answer is not None and self.save_as()
        try:
            self._document.save(path)
        except UserError as error:
            return (
                bool(dialogs.ask(self._parent, f"{error}. Your work is still here.", "Save elsewhere…"))
                and self.save_as()
            )
        _remember(path)
        self._session.say(f"Saved {path}")
        return True

    def add_recent(self, menu: QMenu) -> None:
        recent = menu.addMenu("Open &recent")

        def fill() -> None:
            recent.clear()
            for name in _recent():
                add_command(recent, no_mnemonic(name), partial(self.open_path, Path(name)))
            recent.setEnabled(not recent.isEmpty())

        menu.aboutToShow.connect(fill)
