"""The menus, as data. A handler is `module:function`; it gets the window and may raise a UserError."""

from typing import NamedTuple


class Action(NamedTuple):
    text: str
    handler: str
    shortcut: str = ""


class Submenu(NamedTuple):
    text: str
    entries: "tuple[Entry, ...]"


class Filled(NamedTuple):
    """Entries that a handler adds: it gets the window and the menu."""

    handler: str


Entry = Action | Submenu | Filled | None
"""None is a separator."""

MENUS = (
    Submenu(
        "&File",
        (
            Action("&New", "shell.documents.commands:new", "Ctrl+N"),
            Action("&Open…", "shell.documents.commands:open_chosen", "Ctrl+O"),
            Filled("shell.documents.commands:add_recent"),
            Action("Open the &examples", "shell.documents.commands:open_examples"),
            Action("Reco&ver unsaved work", "shell.documents.commands:recover"),
            None,
            Action("&Save", "shell.documents.commands:save", "Ctrl+S"),
            Action("Save &as…", "shell.documents.commands:save_as", "Ctrl+Shift+S"),
            None,
            Action("&Import table…", "modes.catalog.importing:import_file", "Ctrl+I"),
            Action("Import from the clip&board…", "modes.catalog.importing:import_clipboard", "Ctrl+Shift+I"),
            Filled("shell.exporting.menu:add_exports"),
            Action("&Print…", "modes.printing.mode:start_printing", "Ctrl+P"),
            None,
            Action("&Quit", "shell.documents.commands:leave", "Ctrl+Q"),
        ),
    ),
    Submenu(
        "&Edit",
        (
            Filled("shell.menus:add_undo"),
            None,
            Action("&Copy suit", "shell.exporting.clipboard:copy", "Ctrl+Shift+C"),
            Action("Copy suit &for a player", "shell.exporting.clipboard:copy_for_player"),
            Action("&Paste suit", "shell.exporting.clipboard:paste", "Ctrl+Shift+V"),
        ),
    ),
    Submenu(
        "&Suit",
        (
            Action("&New suit", "shell.suits:add", "Ctrl+T"),
            Action("&Duplicate", "shell.suits:duplicate", "Ctrl+D"),
            Action("Make a s&quad…", "shell.suits:make_squad", "Ctrl+G"),
            Action("Re&name or regroup…", "shell.suits:rename", "F2"),
            Action("De&lete", "shell.suits:delete"),
            None,
            Action("&Repair…", "modes.encounter.repair:repair", "Ctrl+R"),
            Action("&Give pieces to…", "modes.encounter.loot:give", "Ctrl+L"),
            Action("&Heal the wearer", "shell.suits:heal"),
            Action("&Clear the hit log", "shell.suits:clear_log"),
        ),
    ),
    Submenu("&View", (Filled("shell.menus:add_modes"), None, Filled("shell.menus:add_preferences"))),
    Submenu(
        "&Help",
        (
            Action("&Guide", "shell.help:guide", "F1"),
            Action("The &rules", "shell.help:rules"),
            Action("&About", "shell.help:about"),
        ),
    ),
)
