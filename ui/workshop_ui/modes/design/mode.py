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
from workshop_ui.widgets.basic import column, container, row, scrolling, splitter, tuck
from workshop_ui.widgets.stats import Headline, Subject
from workshop_ui.widgets.theme import GRID, SHORT
from workshop_ui.widgets.view import Deferred, Lazy, builder, imported

if TYPE_CHECKING:
    from workshop_ui.modes.design.wardrobe import Wardrobe

_PANELS = {
    "Craft": "modes.design.craft:Craft",
    "Wearer": "modes.design.wearer:WearerPanel",
    "Pack": "modes.design.pack:Pack",
    "Rules": "modes.design.rulings:Rulings",
}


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
        pages = {name: Lazy(partial(panel, path)) for name, path in _PANELS.items()}
        for name, page in pages.items():
            self.panels.addTab(page, name)
        self.headline.asked.connect(self._explain)
        self.doll.entered.connect(self._search)
        self.belongings = Belongings(session)
        self.belongings.opened.connect(lambda: self.panels.setCurrentWidget(pages["Pack"]))

        right = container(column(self.headline, self.belongings, (self.panels, 1), spacing=GRID // 4))
        right.setMinimumWidth(34 * GRID)
        self._top = splitter("design top", (self.stage, 0), (right, 336))
        main = self._main = splitter("design plots", (self._top, 0), (self.charts, 284), vertical=True)
        # A taller window gives room to the plots as well as to the doll.
        main.setStretchFactor(1, 1)
        self._sizes = self._top.saveState(), main.saveState()
        self.setLayout(row(splitter("design columns", (self._wardrobe, 376), (main, 0)), margin=GRID))
        self.setFocusProxy(self.doll)

    @property
    def wardrobe(self) -> "Wardrobe":
        return cast("Wardrobe", self._wardrobe.content)

    def resizeEvent(self, event: QResizeEvent) -> None:
        short, sizes = self.height() < SHORT, (self._top.saveState(), self._main.saveState())
        if not tuck(self.stage, self._top, self.panels, "Doll", tucked=short):
            return
        tuck(self.charts, self._main, self.panels, "Plots", tucked=short, last=True)
        self.headline.set_in_one_row(short)
        if short:
            self._sizes = sizes
        else:
            self._top.restoreState(self._sizes[0])
            self._main.restoreState(self._sizes[1])

    def _explain(self, subject: Subject) -> None:
        self.panels.setCurrentWidget(self._stats)
        self.details.explain(subject)

    def _search(self) -> None:
        self.wardrobe.picker.search.setFocus()
        self.wardrobe.picker.search.selectAll()
