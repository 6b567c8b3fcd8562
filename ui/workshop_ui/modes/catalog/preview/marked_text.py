"""A text box that marks parts of its text."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from workshop_ui.widgets.theme import colours


class MarkedText(QPlainTextEdit):
    """Only the marks near the visible lines are handed to Qt, which keeps a long page quick."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setPlainText(text)
        self._spans: list[tuple[int, int]] = []
        self.verticalScrollBar().valueChanged.connect(self._show_marks)

    def mark(self, spans: Iterable[tuple[int, int]]) -> None:
        """Takes positions in `toPlainText()`."""
        text = self.toPlainText()
        self._spans = sorted(set(spans))
        if text and max(text) > "\uffff":
            # Qt counts an emoji as two characters.
            places = [0, *accumulate(1 + (letter > "\uffff") for letter in text)]
            self._spans = [(places[start], places[end]) for start, end in self._spans]
        self._show_marks()

    def _show_marks(self) -> None:
        first = bisect_left(self._spans, (self.firstVisibleBlock().position(),))
        last_position = self.document().characterCount() - 1
        marks = []
        for start, end in self._spans[first : first + 500]:
            mark = QTextEdit.ExtraSelection()
            cursor = QTextCursor(self.document())
            cursor.setPosition(min(start, last_position))
            cursor.setPosition(min(end, last_position), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor = cursor  # type: ignore[attr-defined]
            look = mark.format  # type: ignore[attr-defined]
            look.setBackground(QColor(colours().chosen))
            look.setUnderlineColor(QColor(colours().accent))
            look.setFontUnderline(True)
            marks.append(mark)
        self.setExtraSelections(marks)

    def show_line(self, number: int) -> None:
        """Scrolls a line, counted from 1, to the top."""
        block = self.document().findBlockByNumber(number - 1)
        self.setTextCursor(QTextCursor(block))
        self.verticalScrollBar().setValue(block.firstLineNumber())
