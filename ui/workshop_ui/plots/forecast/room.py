"""Lends a tall page the lower half of its splitter, for as long as it is shown."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QSplitter, QWidget

from workshop_ui.state.jobs import later


class Room(QObject):
    def __init__(self, page: QWidget, content: QWidget) -> None:
        """The page scrolls `content`, so that it asks no height of the window."""
        super().__init__(page)
        self._page, self._content = page, content
        self._sizes: list[int] = []
        """The splitter's sizes before the page was shown."""
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            # By then the splitter has its own size.
            later(self, self._share)
        return False

    def _share(self) -> None:
        splitter = self._page.parentWidget()
        while splitter and not isinstance(splitter, QSplitter):
            splitter = splitter.parentWidget()
        if not isinstance(splitter, QSplitter) or not splitter.isVisible() or splitter.count() < 2:
            return
        if self._page.isVisible():
            self._claim(splitter)
        elif self._sizes:
            splitter.setSizes(self._sizes)
            self._sizes = []

    def _claim(self, splitter: QSplitter) -> None:
        self._sizes = self._sizes or splitter.sizes()
        total, frame = sum(self._sizes), splitter.sizes()[-1] - self._page.height()
        height = max(self._sizes[-1], frame + self._content.minimumSizeHint().height(), total // 2)
        splitter.setSizes([total - height, height])
