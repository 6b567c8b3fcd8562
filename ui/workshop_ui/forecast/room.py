"""Lends a tall page the lower half of its splitter, for as long as it is shown."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget


class Room(QObject):
    """Tabs are as tall as their tallest page, so a hidden page has to give up its claim."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._sizes: list[int] = []
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and not event.spontaneous():
            self._claim(event.type() == QEvent.Type.Show)
        return False

    def _claim(self, shown: bool) -> None:
        policy = QSizePolicy.Policy
        self._page.setSizePolicy(policy.Preferred, policy.Preferred if shown else policy.Ignored)
        splitter = self._page.parentWidget()
        while splitter and not isinstance(splitter, QSplitter):
            # Qt does not pass on the changes of a hidden widget.
            if layout := splitter.layout():
                layout.invalidate()
            splitter.updateGeometry()
            splitter = splitter.parentWidget()
        if not isinstance(splitter, QSplitter):
            return
        if shown:
            if not self._sizes:
                self._sizes = splitter.sizes()
                total = sum(self._sizes)
                own = max(self._sizes[-1], total // 2)
                splitter.setSizes([total - own, own])
        else:
            QTimer.singleShot(0, splitter, lambda: self._give_back(splitter))

    def _give_back(self, splitter: QSplitter) -> None:
        if splitter.isVisible() and not self._page.isVisible():
            splitter.setSizes(self._sizes)
            self._sizes = []
