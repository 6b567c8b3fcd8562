"""The export menus. A format's code is loaded only when it is used."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QMenu

from workshop_ui.shell.menus import add_action
from workshop_ui.widgets.view import imported

if TYPE_CHECKING:
    from workshop_ui.shell.window import Window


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


def add_exports(window: "Window", menu: QMenu) -> None:
    for title, target, dots in (
        ("E&xport to a file", "to_file", "…"),
        ("Export to the &clipboard", "to_clipboard", ""),
    ):
        submenu = menu.addMenu(title)
        for group in _GROUPS:
            for entry in group:
                add_action(submenu, entry.text + dots, partial(window.run, partial(_export, entry, target)))
            submenu.addSeparator()


def _export(entry: Entry, target: str, window: "Window") -> None:
    options = {"for_player": True} if entry.for_player else {}
    imported(f"exporting.targets:{target}")(window, imported(f"exporting.formats:{entry.maker}")(window, **options))
