"""Builds the menu bar from `actions`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from workshop.base import units
from workshop_ui.shell.actions import MENUS, Action, Entry, Filled, Submenu
from workshop_ui.shell.modes import MODES
from workshop_ui.state.settings import settings
from workshop_ui.widgets.basic import button
from workshop_ui.widgets.theme import CHOICES
from workshop_ui.widgets.view import imported

if TYPE_CHECKING:
    from workshop_ui.shell.window import Window


def build_menus(window: "Window") -> None:
    for text, entries in MENUS:
        _fill(window, window.menuBar().addMenu(text), entries)


def _fill(window: "Window", menu: QMenu, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if isinstance(entry, Action):
            add_action(menu, entry.text, partial(window.run, entry.handler), entry.shortcut)
        elif isinstance(entry, Submenu):
            _fill(window, menu.addMenu(entry.text), entry.entries)
        elif isinstance(entry, Filled):
            imported(entry.handler)(window, menu)
        else:
            menu.addSeparator()


def add_action(menu: QMenu, text: str, triggered: Callable[[], object], shortcut: str = "") -> None:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(lambda: triggered())


def run_command(widget: QWidget, handler: str) -> None:
    cast("Window", widget.window()).run(handler)


def command_button(text: str, handler: str, hint: str = "") -> QPushButton:
    """Does what the menu entry with that handler does."""
    result: QPushButton = button(text, lambda: run_command(result, handler), hint)
    return result


def add_undo(window: "Window", menu: QMenu) -> None:
    stack = window.session.undo_stack
    undo, redo = stack.createUndoAction(menu, "&Undo"), stack.createRedoAction(menu, "&Redo")
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])


def add_modes(window: "Window", menu: QMenu) -> None:
    for number, name in enumerate(MODES, 1):
        add_action(menu, name, partial(window.show_mode, name), f"Ctrl+{number}")


def add_preferences(window: "Window", menu: QMenu) -> None:
    themes = dict(zip(CHOICES, ("As the system", "Light", "Dark"), strict=True))
    weights = dict(zip(units.PER_POUND, ("Pounds", "Kilograms"), strict=True))
    for key, title, choices in (("theme", "&Theme", themes), ("units", "&Weights", weights)):
        submenu = menu.addMenu(title)
        group = QActionGroup(submenu)
        for value, text in choices.items():
            add_action(submenu, text, partial(window.prefer, key, value))
            action = group.addAction(submenu.actions()[-1])
            action.setCheckable(True)
            action.setChecked(value == settings().value(key, next(iter(choices))))
