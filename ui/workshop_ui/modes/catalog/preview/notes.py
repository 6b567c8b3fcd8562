"""The notes under a preview."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from workshop_ui.widgets.basic import label

_LINES = 4


class NotesView(QScrollArea):
    """Has a fixed height, so that a change in the notes never moves the preview."""

    def __init__(self) -> None:
        super().__init__()
        self._label = label(role="muted", wrap=True)
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName("Notes")
        self.setWidget(self._label)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 2)

    def show_notes(self, notes: Sequence[str]) -> None:
        self._label.setText("\n".join(note[:2000] for note in notes))
