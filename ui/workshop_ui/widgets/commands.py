"""Menu entries and buttons that run commands."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs
from workshop_ui.widgets.basic import button


def add_command(menu: QMenu, text: str, command: Callable[[], object], shortcut: str = "") -> QAction:
    """Adds a menu entry. A UserError from the command is shown in a dialog."""

    def run() -> None:
        with dialogs.showing_errors(menu.parentWidget() or menu):
            command()

    action = menu.addAction(text)
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(run)
    return action


def command_button(session: Session, text: str, command: str, hint: str = "") -> QPushButton:
    """A button that runs the menu command of that name."""
    return button(text, lambda: session.run_command(command), hint)


def popup_menu(parent: QWidget) -> QMenu:
    """Returns a menu to be shown once. It deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
