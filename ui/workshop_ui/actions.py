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
            Action("&New", "files.commands:new", "Ctrl+N"),
            Action("&Open…", "files.commands:open_chosen", "Ctrl+O"),
            Filled("files.commands:add_recent"),
            Action("Open the &examples", "files.commands:open_examples"),
            Action("Reco&ver unsaved work", "files.commands:recover"),
            None,
            Action("&Save", "files.commands:save", "Ctrl+S"),
            Action("Save &as…", "files.commands:save_as", "Ctrl+Shift+S"),
            None,
            Action("&Import table…", "catalog.importing:import_file", "Ctrl+I"),
            Action("Import from the clip&board…", "catalog.importing:import_clipboard", "Ctrl+Shift+I"),
            Filled("exporting.menu:add_exports"),
            Action("&Print…", "printing.mode:start_printing", "Ctrl+P"),
            None,
            Action("&Quit", "files.commands:leave", "Ctrl+Q"),
        ),
    ),
    Submenu(
        "&Edit",
        (
            Filled("menus:add_undo"),
            None,
            Action("&Copy suit", "exporting.clipboard:copy", "Ctrl+Shift+C"),
            Action("Copy suit &for a player", "exporting.clipboard:copy_for_player"),
            Action("&Paste suit", "exporting.clipboard:paste", "Ctrl+Shift+V"),
        ),
    ),
    Submenu(
        "&Suit",
        (
            Action("&New suit", "suits:add", "Ctrl+T"),
            Action("&Duplicate", "suits:duplicate", "Ctrl+D"),
            Action("Make a s&quad…", "suits:make_squad", "Ctrl+G"),
            Action("Re&name or regroup…", "suits:rename", "F2"),
            Action("De&lete", "suits:delete"),
            None,
            Action("&Repair…", "table.repair:repair", "Ctrl+R"),
            Action("&Give pieces to…", "table.loot:give", "Ctrl+L"),
            Action("&Heal the wearer", "suits:heal"),
            Action("&Clear the hit log", "suits:clear_log"),
        ),
    ),
    Submenu("&View", (Filled("menus:add_modes"), None, Filled("menus:add_preferences"))),
    Submenu(
        "&Help",
        (Action("&Guide", "help:guide", "F1"), Action("The &rules", "help:rules"), Action("&About", "help:about")),
    ),
)
