"""Brings a table in, from a file or the clipboard, as one undo step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from workshop.base import units
from workshop.base.errors import UserError, at_place
from workshop.base.frozen import Frozen
from workshop.files.campaign.sharing import house_differences
from workshop.files.spreadsheets.guessing import guess, path_named
from workshop.files.spreadsheets.merge import clashes, contents, merged
from workshop.files.spreadsheets.plan import Plan
from workshop.files.spreadsheets.reading import Reading, read_sheet
from workshop.files.spreadsheets.sheets import Book, open_book, pasted_book
from workshop.model.campaign import Campaign
from workshop.model.items import ArmorType, Item, Weapon
from workshop.rules import SYSTEMS
from workshop_ui.modes.catalog.clashes import ask_about
from workshop_ui.modes.catalog.dialog import ImportPage
from workshop_ui.modes.catalog.stock import Stock, shelf
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs

_MODE = "Catalog"


def import_file(session: Session, parent: QWidget) -> None:
    from_file(parent, session, ArmorType)


def import_clipboard(session: Session, parent: QWidget) -> None:
    with at_place("The clipboard"):
        _preview(parent, session, "the clipboard", _clipboard(), ArmorType)


def from_file(parent: QWidget, session: Session, kind: type[Item], *, in_campaign: bool = False) -> None:
    if path := dialogs.choose_open(parent, "Import table", "Tables (*.csv *.tsv *.txt *.xlsx *.xlsm *.ods)"):
        with at_place(str(path)):
            _preview(parent, session, path.name, open_book(path), kind, in_campaign=in_campaign)


def _clipboard() -> Book:
    book = pasted_book(QGuiApplication.clipboard().text())
    if not book.sheet("").rows:
        raise UserError("holds no table; copy some rows in a spreadsheet first")
    return book


def has_header(text: str) -> bool:
    sheet = pasted_book(text).sheet("")
    plan = guess(sheet)
    return sum(bool(path_named(cell, plan.kind, plan.rules)) for cell in sheet.rows.get(plan.header, ())) > 1


def from_rows(parent: QWidget, session: Session, kind: type[Item], paths: Sequence[str], *, in_campaign: bool) -> None:
    """Sound rows in the editor's own order of columns go straight in. Any others are previewed."""
    with at_place("The clipboard"):
        book, plan = _clipboard(), None
        if not has_header(QGuiApplication.clipboard().text()):
            sheet = book.sheet("")
            columns = Frozen((path, at) for at, path in enumerate(paths[: sheet.width]))
            own = Plan(session.campaign.rules, kind, 0, columns, decimal=QLocale().decimalPoint())
            reading = read_sheet(sheet, replace(own, weights=units.shown_unit(units.POUNDS)))
            if not reading.flawed and not reading.notes():
                _bring(parent, session, reading, in_campaign=in_campaign)
                return
            plan = own if 2 * len(reading.flawed) <= len(reading.rows) else None
        _preview(parent, session, "the clipboard", book, kind, plan, in_campaign=in_campaign)


class _ImportDialog(dialogs.ActionDialog):
    def __init__(self, parent: QWidget, session: Session, source: str, page: ImportPage) -> None:
        super().__init__(parent, f"Import from {source}", page, "Import", self._import)
        self._session, self._page, self._done = session, page, False
        self.resize(self.screen().availableSize().boundedTo(QSize(1240, 680)).expandedTo(parent.window().size() * 0.9))
        page.changed.connect(self._update)
        self._update()
        (page if page.obstacle else self.action).setFocus()

    def _update(self) -> None:
        page, session = self._page, self._session
        to_catalog, to_campaign = page.into.buttons
        # Suits belong to a campaign.
        to_catalog.setEnabled(not page.reading.roster and not Stock(session.catalog, session.campaign).locked)
        if not to_catalog.isEnabled():
            to_campaign.setChecked(True)
        self.action.setEnabled(not page.obstacle)
        self.error.clear()

    def _import(self) -> None:
        self._done = _bring(self, self._session, self._page.reading, in_campaign=self._page.into.buttons[1].isChecked())

    def accept(self) -> None:
        """It stays open if the question about names was cancelled."""
        if self._done:
            super().accept()


def _preview(
    parent: QWidget,
    session: Session,
    source: str,
    book: Book,
    kind: type[Item],
    plan: Plan | None = None,
    *,
    in_campaign: bool = False,
) -> None:
    page = ImportPage(book, (session.campaign.rules, kind), plan)
    page.into.buttons[in_campaign].setChecked(True)
    _ImportDialog(parent, session, source, page).run()


def _bring(parent: QWidget, session: Session, reading: Reading, *, in_campaign: bool) -> bool:
    """False if the user cancels."""
    # A copy that no suit wears any more is not in the user's way.
    campaign = replace(session.campaign, types=session.campaign.saved_types())
    into, known = (campaign, campaign) if in_campaign else (session.catalog.own, session.catalog.items)
    table = reading.campaign(known)
    found = clashes(known, table)
    if not (choose := ask_about(parent, found, reading.plan.rules) if found else lambda _: "keep"):
        return False
    result = merged(into, table, choose, known)
    new = _new_in(result, into, table)
    if new == Campaign():
        session.say(f"Nothing changed: you have all {contents(table)} already.")
        return True
    text = f"import {contents(new)}"
    if in_campaign:
        session.edit(text, result, choose=new.suits[0].name if new.suits else None)
    else:
        session.edit(text, own_catalog=result)
    if not new.suits:
        kind = ArmorType if new.types else Weapon
        session.mode_wanted.emit(_MODE)
        _window_of(parent).mode(_MODE).reveal(kind, shelf(new, kind), in_campaign=in_campaign)
    session.say(" ".join(_report(session.campaign, table, new, in_campaign=in_campaign)))
    return True


def _window_of(widget: QWidget) -> Any:
    return _window_of(parent) if (parent := widget.parentWidget()) else widget


def _new_in(after: Campaign, before: Campaign, table: Campaign) -> Campaign:
    """A suit that has only followed its types is not new."""
    return Campaign(
        types=Frozen((name, item) for name, item in after.types.items() if item != before.types.get(name)),
        weapons=Frozen((name, item) for name, item in after.weapons.items() if item != before.weapons.get(name)),
        suits=tuple(
            s
            for s in after.suits
            if s.name not in before.positions or (s.name in table.positions and s != before.suit(s.name))
        ),
    )


def _report(campaign: Campaign, table: Campaign, new: Campaign, *, in_campaign: bool) -> list[str]:
    lines = [f"Imported {contents(new)} into {'this campaign' if in_campaign else 'your catalog'}."]
    items = [*new.types.values(), *new.weapons.values()]
    if items and not any(campaign.rules in item.blocks for item in items):
        lines.append(f"Choose the {SYSTEMS[table.rules].name} rules to see their figures.")
    if table.suits and (differences := house_differences(campaign, table)):
        lines.append(f"House rules differ: {'; '.join(differences)}.")
    return lines
