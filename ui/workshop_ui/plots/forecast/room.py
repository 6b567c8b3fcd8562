"""Lends a tall page the lower half of its splitter, or all of a short one, for as long as it is shown."""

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
        self._has_all = False
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Resize):
            # By then the splitter has its own size.
            later(self, self._share)
        return False

    def _share(self) -> None:
        splitter = self._page.parentWidget()
        while splitter and not isinstance(splitter, QSplitter):
            splitter = splitter.parentWidget()
        if not isinstance(splitter, QSplitter) or not splitter.isVisible():
            return
        if self._page.isVisible():
            self._claim(splitter)
        elif self._sizes:
            splitter.setCollapsible(0, False)
            splitter.setSizes(self._sizes)
            self._sizes = []

    def _claim(self, splitter: QSplitter) -> None:
        sizes, above = splitter.sizes(), splitter.widget(0)
        total, frame = sum(sizes), sizes[-1] - self._page.height()
        needed = frame + self._content.minimumSizeHint().height()
        has_all = total - needed < above.minimumSizeHint().height()
        # Otherwise the handle stays where the user has dragged it.
        if not self._sizes or has_all != self._has_all:
            self._sizes, self._has_all = self._sizes or sizes, has_all
            height = total if has_all else max(self._sizes[-1], needed, total // 2)
            splitter.setCollapsible(0, has_all)
            splitter.setSizes([total - height, height])
