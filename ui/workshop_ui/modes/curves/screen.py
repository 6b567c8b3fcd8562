"""The full-screen window. It borrows the charts, so nothing else of the GM's is on it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from workshop_ui.modes.curves.views import FULL_SCREEN
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column
from workshop_ui.widgets.theme import GRID

_LINES = 54
"""Ordinary type is this many times smaller than the screen's height."""


def show_full_screen(session: Session, parent: QWidget) -> None:
    session.show_mode(f"Curves/{FULL_SCREEN}")


class FullScreen(QWidget):
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Curves – Armor Workshop")
        self._layout = column(margin=2 * GRID)
        self.setLayout(self._layout)
        for key in ("F11", "Esc"):
            QShortcut(QKeySequence(key), self).activated.connect(self.close)

    @property
    def type_size(self) -> int:
        return max(15, self.screen().geometry().height() // _LINES)

    def present(self, content: QWidget) -> None:
        """Fills the screen that the main window is on."""
        self._layout.addWidget(content)
        self.setGeometry(self.parentWidget().screen().geometry())
        self.showFullScreen()
        self.activateWindow()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
