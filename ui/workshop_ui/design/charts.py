"""The tabs beneath the doll."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from workshop.rules import SYSTEMS
from workshop_ui.session import Session
from workshop_ui.view import Lazy, View, imported
from workshop_ui.widgets import column, no_mnemonic

_PAGES = {"Forecast": "forecast.page:ForecastPage", "All systems": "design.overview:Overview"}
"""After the wear plots and the system's sweeps. Each is built from the session."""


class Charts(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Plots")
        self._wear = Lazy(lambda: imported("design.wear:WearPlots")(session))
        self._wear.hide()
        holder = QWidget()
        holder.setLayout(column(self._wear))
        holder.setMinimumHeight(160)
        self.tabs.addTab(holder, "Wear")
        self._sweeps = max(len(system.sweeps) for system in SYSTEMS.values())
        for index in range(self._sweeps):
            self.tabs.addTab(Lazy(partial(self._build, "design.sweeps:SweepPlots", index)), "")
        for name, path in _PAGES.items():
            self.tabs.addTab(Lazy(partial(self._build, path)), name)
        self.setLayout(column(self.tabs))

    def _build(self, path: str, *arguments: object) -> QWidget:
        page: QWidget = imported(path)(self.session, *arguments)
        return page

    @property
    def wear(self) -> QWidget:
        return self._wear.content

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._wear.isHidden():
            # pyqtgraph is slow to import, so the doll and the stats go on screen first.
            QTimer.singleShot(1, self._wear, self._wear.show)

    def refresh(self) -> None:
        sweeps = self.session.system.sweeps
        for index in range(self._sweeps):
            title = no_mnemonic(sweeps[index].title) if index < len(sweeps) else ""
            if title != self.tabs.tabText(index + 1) or bool(title) != self.tabs.isTabVisible(index + 1):
                if not title and self.tabs.currentIndex() == index + 1:
                    self.tabs.setCurrentIndex(0)
                self.tabs.setTabText(index + 1, title)
                self.tabs.setTabVisible(index + 1, bool(title))
