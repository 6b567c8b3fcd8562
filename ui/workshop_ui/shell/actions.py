"""The menus, as data.

A handler is named as `module:function`, so that it is imported only when it is first used. It may raise a UserError.
The window itself supplies the entries that name no handler.
"""

from typing import NamedTuple


class Action(NamedTuple):
    """A command, which `Session.run_command` finds by its name. The handler gets the session and a parent widget."""

    name: str
    text: str
    handler: str = ""
    shortcut: str = ""


class Filled(NamedTuple):
    """Entries that a handler adds. It gets the session, a parent widget and the menu."""

    name: str
    handler: str = ""


class Menu(NamedTuple):
    text: str
    entries: tuple[Action | Filled | None, ...]
    """None is a separator."""


IMPORT_PATH = "modes.catalog.commands:import_path"
"""Imports a file that is dropped on the window. It gets the session, a parent widget and the path."""

MENUS = (
    Menu(
        "&File",
        (
            Action("new", "&New", shortcut="Ctrl+N"),
            Action("open", "&Open…", shortcut="Ctrl+O"),
            Filled("recent"),
            Action("open_examples", "Open the &examples"),
            Action("recover", "Reco&ver unsaved work"),
            None,
            Action("save", "&Save", shortcut="Ctrl+S"),
            Action("save_as", "Save &as…", shortcut="Ctrl+Shift+S"),
            None,
            Action("import_file", "&Import a file…", "modes.catalog.commands:import_file", "Ctrl+I"),
            Action(
                "import_clipboard",
                "Import from the clip&board…",
                "modes.catalog.commands:import_clipboard",
                "Ctrl+Shift+I",
            ),
            Filled("exports", "shell.exporting.menu:add_exports"),
            Action("print", "&Print…", "modes.printing.mode:start_printing", "Ctrl+P"),
            Action("print_roster", "Print the encoun&ter's roster…", "modes.printing.mode:print_roster"),
            None,
            Action("quit", "&Quit", shortcut="Ctrl+Q"),
        ),
    ),
    Menu(
        "&Edit",
        (
            Filled("undo"),
            None,
            Action("copy", "&Copy suit", "shell.exporting.clipboard:copy", "Ctrl+Shift+C"),
            Action("copy_for_player", "Copy suit &for a player", "shell.exporting.clipboard:copy_for_player"),
            Action("paste", "&Paste suit", "shell.exporting.clipboard:paste", "Ctrl+Shift+V"),
        ),
    ),
    Menu(
        "&Wearer",
        (
            Action("new_wearer", "&New wearer", "shell.wearers:add", "Ctrl+T"),
            Action("duplicate", "&Duplicate", "shell.wearers:duplicate", "Ctrl+D"),
            Action("make_squad", "Make a s&quad…", "modes.encounter.prepare.squad:make_squad", "Ctrl+G"),
            Action("rename", "R&ename or regroup…", "shell.wearers:rename", "F2"),
            Action("delete", "De&lete", "shell.wearers:delete"),
            None,
            Action("repair", "&Repair…", "modes.encounter.aftermath.commands:repair", "Ctrl+R"),
            Action("give", "&Give pieces to…", "modes.encounter.aftermath.commands:give", "Ctrl+L"),
            Action("heal", "&Heal", "shell.wearers:heal"),
            Action("clear_log", "&Clear the log", "shell.wearers:clear_log"),
        ),
    ),
    Menu(
        "&Group",
        (
            Action("new_encounter", "&New encounter…", "shell.groups:add"),
            Action("rename_group", "&Rename the group…", "shell.groups:rename"),
            Action("delete_group", "De&lete the encounter", "shell.groups:delete"),
        ),
    ),
    Menu(
        "&View",
        (
            Filled("modes"),
            Action("full_screen", "Curves on the &full screen", "modes.curves.screen:show_full_screen", "F11"),
            None,
            Filled("preferences"),
        ),
    ),
    Menu(
        "&Help",
        (
            Action("guide", "&Guide", "shell.help:guide", "F1"),
            Action("welcome", "&Where to start"),
            Action("rules", "The &rules", "shell.help:rules"),
            Action("about", "&About", "shell.help:about"),
        ),
    ),
)
