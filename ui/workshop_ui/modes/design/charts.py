"""The tabs beneath the doll."""

from PySide6.QtWidgets import QTabWidget, QWidget

from workshop.rules import SYSTEMS
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, no_mnemonic
from workshop_ui.widgets.view import Deferred, Lazy, View, builder

_PAGES = {"Forecast": "plots.forecast.page:ForecastPage", "All systems": "modes.design.overview:Overview"}
"""After the wear plots and the system's sweeps. Each is built from the session."""


class Charts(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Plots")
        self._wear = Deferred(builder("modes.design.wear:WearPlots", session), turn=2)
        self._wear.setMinimumHeight(160)
        self.tabs.addTab(self._wear, "Wear")
        self._sweeps = max(len(system.sweeps) for system in SYSTEMS.values())
        for index in range(self._sweeps):
            self.tabs.addTab(Lazy(builder("modes.design.sweeps:SweepPlots", session, index)), "")
        for name, path in _PAGES.items():
            self.tabs.addTab(Lazy(builder(path, session)), name)
        self.setLayout(column(self.tabs))

    @property
    def wear(self) -> QWidget:
        return self._wear.content

    def refresh(self) -> None:
        sweeps = self.session.system.sweeps
        for index in range(self._sweeps):
            title = no_mnemonic(sweeps[index].title) if index < len(sweeps) else ""
            if title != self.tabs.tabText(index + 1) or bool(title) != self.tabs.isTabVisible(index + 1):
                if not title and self.tabs.currentIndex() == index + 1:
                    self.tabs.setCurrentIndex(0)
                self.tabs.setTabText(index + 1, title)
                self.tabs.setTabVisible(index + 1, bool(title))
