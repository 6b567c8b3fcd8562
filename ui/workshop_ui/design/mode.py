"""Lays Design mode out."""

from PySide6.QtWidgets import QTabWidget, QWidget

from workshop_ui.design.charts import Charts
from workshop_ui.design.details import Details
from workshop_ui.design.dresser import Dresser
from workshop_ui.design.picker import Picker
from workshop_ui.design.stage import Stage
from workshop_ui.menus import command_button, run_command
from workshop_ui.roster import Roster
from workshop_ui.session import Session
from workshop_ui.stats import Headline, Subject
from workshop_ui.theme import GRID
from workshop_ui.view import Lazy, imported
from workshop_ui.widgets import column, heading, holding, row, scrolling, splitter

_PANELS = {"Craft": "design.craft:Craft", "Wearer": "design.wearer:Wearer", "Rules": "design.rulings:Rulings"}


class DesignMode(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        dresser = Dresser(session)
        self.roster = Roster(session)
        self.picker = Picker(session, dresser)
        self.stage = Stage(session, dresser)
        self.doll = self.stage.doll
        self.charts = Charts(session)
        self.headline = Headline(session)
        self.details = Details(session)
        self.panels = QTabWidget()
        self.panels.tabBar().setAccessibleName("Panels")
        self.panels.addTab(scrolling(self.details), "Stats")
        for name, path in _PANELS.items():
            self.panels.addTab(scrolling(Lazy(lambda path=path: imported(path)(session, dresser))), name)  # type: ignore[misc]
        self.headline.asked.connect(self._explain)
        self.roster.list.doubleClicked.connect(lambda: run_command(self, "suits:rename"))
        self.doll.entered.connect(self._search)

        commands = (("New", "suits:add"), ("Duplicate", "suits:duplicate"), ("Squad…", "suits:make_squad"))
        suits = column(
            row(heading("Suits"), None, *(command_button(*each) for each in commands), spacing=4),
            self.roster,
            spacing=4,
        )
        left = splitter("design left", (holding(suits), 222), (self.picker, 0), vertical=True)
        centre = splitter("design centre", (self.stage, 0), (self.charts, 236), vertical=True)
        right = holding(column(self.headline, (self.panels, 1), spacing=GRID // 2))
        right.setMinimumWidth(34 * GRID)
        self.setLayout(row(splitter("design", (left, 320), (centre, 0), (right, 312)), margin=GRID))
        self.setFocusProxy(self.doll)

    def _explain(self, subject: Subject) -> None:
        self.panels.setCurrentIndex(0)
        self.details.working.explain(subject)

    def _search(self) -> None:
        self.picker.search.setFocus()
        self.picker.search.selectAll()
