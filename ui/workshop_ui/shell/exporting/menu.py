"""The export menus. A format's code is loaded only when it is used."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from workshop_ui.state.session import Session
from workshop_ui.widgets.commands import add_command
from workshop_ui.widgets.view import imported


class Entry(NamedTuple):
    text: str
    maker: str
    """A function of `formats`."""
    for_player: bool = False


_GROUPS = (
    (Entry("Player's campaign &file", "as_players_campaign"),),
    (Entry("&Markdown stat block", "as_markdown"), Entry("Markdown for a &player", "as_markdown", True)),
    (Entry("&BBCode templates", "as_bbcode"), Entry("BBCode for a p&layer", "as_bbcode", True)),
    (Entry("&Roster as CSV", "as_roster"), Entry("&Catalog as CSV", "as_catalog")),
    (Entry("Doll as P&NG", "as_png"), Entry("Doll as &SVG", "as_svg")),
)


def add_exports(session: Session, parent: QWidget, menu: QMenu) -> None:
    for title, target, dots in (
        ("E&xport to a file", "to_file", "…"),
        ("Export to the &clipboard", "to_clipboard", ""),
    ):
        submenu = menu.addMenu(title)
        for group in _GROUPS:
            for entry in group:
                add_command(submenu, entry.text + dots, partial(_export, entry, target, session, parent))
            submenu.addSeparator()


def _export(entry: Entry, target: str, session: Session, parent: QWidget) -> None:
    options = {"for_player": True} if entry.for_player else {}
    imported(f"shell.exporting.targets:{target}")(
        session, parent, imported(f"shell.exporting.formats:{entry.maker}")(session, parent, **options)
    )
