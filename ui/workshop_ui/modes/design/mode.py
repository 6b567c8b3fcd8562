"""Lays Design mode out."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from workshop_ui.modes.design.belongings import Belongings
from workshop_ui.modes.design.charts import Charts
from workshop_ui.modes.design.details import Details
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.stage import Stage
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, container, row, scrolling, splitter
from workshop_ui.widgets.stats import Headline, Subject
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import Deferred, Lazy, builder, imported

if TYPE_CHECKING:
    from workshop_ui.modes.design.wardrobe import Wardrobe

_PANELS = {
    "Craft": "modes.design.craft:Craft",
    "Wearer": "modes.design.wearer:WearerPanel",
    "Pack": "modes.design.pack:Pack",
    "Rules": "modes.design.rulings:Rulings",
}
_ROOM_FOR_BOTH = 65 * GRID
"""In less height the doll and the plots take turns as tabs."""


class DesignMode(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        dresser = self.dresser = Dresser(session)

        def panel(path: str) -> QWidget:
            return scrolling(imported(path)(session, dresser))

        self._wardrobe = Deferred(builder("modes.design.wardrobe:Wardrobe", session, dresser))
        self.stage = Stage(session, dresser)
        self.doll = self.stage.doll
        self.charts = Charts(session)
        self.headline = Headline(session)
        self.details = Details(session)
        self.panels = QTabWidget()
        self.panels.tabBar().setObjectName("tight")
        self.panels.tabBar().setAccessibleName("Panels")
        self._stats = scrolling(self.details)
        self.panels.addTab(self._stats, "Stats")
        self.details.explained.connect(lambda explanation: self._stats.ensureWidgetVisible(explanation, 0, 0))
        for name, path in _PANELS.items():
            self.panels.addTab(Lazy(partial(panel, path)), name)
        self.headline.asked.connect(self._explain)
        self.doll.entered.connect(self._search)
        self.belongings = Belongings(session)
        self.belongings.opened.connect(lambda: self.panels.setCurrentIndex(1 + list(_PANELS).index("Pack")))

        right = container(column(self.headline, self.belongings, (self.panels, 1), spacing=GRID // 4))
        right.setMinimumWidth(32 * GRID)
        self._top = splitter("design top", (self.stage, 0), (right, 336))
        main = self._main = splitter("design plots", (self._top, 0), (self.charts, 284), vertical=True)
        # A taller window gives room to the plots as well as to the doll.
        main.setStretchFactor(1, 1)
        self._sizes = main.saveState()
        self.setLayout(row(splitter("design columns", (self._wardrobe, 376), (main, 0)), margin=GRID))
        self.setFocusProxy(self.doll)

    @property
    def wardrobe(self) -> "Wardrobe":
        return cast("Wardrobe", self._wardrobe.content)

    def resizeEvent(self, event: QResizeEvent) -> None:
        tabs, short = self.charts.tabs, self.height() < _ROOM_FOR_BOTH
        if short and self._main.count() > 1:
            self._sizes = self._main.saveState()
            tabs.setCurrentIndex(tabs.insertTab(0, self._top, "Doll"))
        elif not short and self._main.count() == 1:
            self._main.insertWidget(0, self._top)
            self._top.show()
            self._main.restoreState(self._sizes)

    def _explain(self, subject: Subject) -> None:
        self.panels.setCurrentIndex(0)
        self.details.explain(subject)

    def _search(self) -> None:
        self.wardrobe.picker.search.setFocus()
        self.wardrobe.picker.search.selectAll()
