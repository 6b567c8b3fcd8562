"""The export menus. They are filled when first opened, so that start-up loads none of the formats."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from workshop_ui.state.session import Session
from workshop_ui.widgets.view import imported


def add_exports(session: Session, parent: QWidget, menu: QMenu) -> None:
    for title, to_file in (("E&xport to a file", True), ("Export to the &clipboard", False)):
        submenu = menu.addMenu(title)
        submenu.aboutToShow.connect(partial(_fill, session, parent, submenu, to_file))


def _fill(session: Session, parent: QWidget, menu: QMenu, to_file: bool) -> None:
    if menu.isEmpty():
        imported("shell.exporting.commands:fill_menu")(session, parent, menu, to_file=to_file)
