"""A user's hands on a grid of cells."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel


def copy(text):
    QGuiApplication.clipboard().setText(text)


def activate(user):
    """Offscreen, nothing hands the keyboard to a new dialog, or back from a popup."""
    user.top.activateWindow()
    user.qtbot.waitUntil(lambda: QApplication.activeWindow() is user.top)


def shown_text(holder):
    return "\n".join(label.text() for label in holder.findChildren(QLabel) if label.isVisible())


class GridDriver:
    """Rows are named by their first cell, and columns by their figure's path, less the rule system."""

    def __init__(self, user, name):
        self.user, self.grid = user, user.find(name)
        self.cells = self.grid.model()

    def names(self):
        return [self.cells.index(row, self.column("name")).data() for row in range(self.cells.rowCount())]

    def column(self, key):
        return [path.rpartition(".")[2] for path in self.cells.paths].index(key)

    def place(self, name, key):
        return self.names().index(name), self.column(key)

    def cell(self, name, key):
        return self.cells.cell(*self.place(name, key))

    def text(self, name, key):
        return self.cell(name, key).text

    def home(self, name):
        return self.cells.headerData(self.names().index(name), Qt.Orientation.Vertical)

    def click(self, name, key="name", modifier=Qt.KeyboardModifier.NoModifier):
        self.user.click_row(self.grid, *self.place(name, key), modifier)
        self.grid.setFocus()

    def keys(self, text, last="Return"):
        activate(self.user)
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        self.user.press(last)
        QApplication.processEvents()

    def enter(self, name, key, text):
        self.click(name, key)
        self.keys(text)

    def click_header(self, key):
        header, section = self.grid.horizontalHeader(), self.column(key)
        point = QPoint(header.sectionViewportPosition(section) + header.sectionSize(section) // 2, 10)
        QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def click_row_header(self, name):
        header, row = self.grid.verticalHeader(), self.names().index(name)
        self.grid.scrollTo(self.cells.index(row, 0))
        point = QPoint(10, header.sectionViewportPosition(row) + 10)
        QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.grid.setFocus()
