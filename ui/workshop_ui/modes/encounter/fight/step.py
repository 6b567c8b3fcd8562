"""Lays the Fight step out."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from workshop_ui.doll.doll import Doll
from workshop_ui.modes.encounter.fight.controls import AidBar, TurnBar
from workshop_ui.modes.encounter.fight.entry import QuickEntry
from workshop_ui.modes.encounter.fight.gauges import Gauges
from workshop_ui.modes.encounter.fight.grid import TurnGrid
from workshop_ui.modes.encounter.fight.log import Log
from workshop_ui.modes.encounter.fight.table import GameTable
from workshop_ui.modes.encounter.prepare.chance import WinChance
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, container, row, scrolling, splitter, tip, tuck
from workshop_ui.widgets.stats import Explanation, Headline, Subject
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import Deferred, View

_SMALLEST = QSize(900, 380)
_ROOMY = QSize(1200, 500)
"""Below this size the doll is left out."""
_MOST_FOR_TRACKS = 16 * GRID


class _Caption(View):
    """The chosen combatant's name, with the GM's notes on it and on its group."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._name, self._notes = Line("title"), Line("muted")
        self.setLayout(row((self._name, 2), (self._notes, 3)))

    def refresh(self) -> None:
        wearer = self.session.wearer
        notes = "\n".join(filter(None, (wearer.notes, self.session.campaign.group(wearer.group).notes)))[:1000]
        self._name.setText(wearer.name)
        self._notes.setText(notes.replace("\n", " · "))
        self._notes.setToolTip(tip(notes))


class FightStep(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.table = GameTable(session, self)
        self.grid = TurnGrid(self.table)
        self.doll = Doll(session, patience=0.001)
        self.entry = QuickEntry(self.table)
        self.log = Log(self.table, self.entry)
        self.explanation = Explanation(session)
        self.panels = QTabWidget()
        self.panels.tabBar().setAccessibleName("Panels")
        self.panels.addTab(self.log, "Log")
        self.panels.addTab(self.explanation, "Working")
        self.panels.setObjectName("cornered")
        self.panels.setCornerWidget(self.log.buttons)
        self.panels.setMinimumWidth(36 * GRID)
        self.table.reported.connect(self._leave_working)
        headline = Headline(session, every_protection=True)
        headline.asked.connect(self._explain)
        self.grid.pointed_at.connect(lambda: self.entry.setFocus())
        self.grid.attack_wanted.connect(self.entry.attack_row.attack)
        self.entry.box.stepped.connect(self.grid.step)

        half = GRID // 2
        chance = Deferred(lambda: WinChance(session))
        chance.setMinimumHeight(2 * GRID)
        self._aid = AidBar(self.table)
        left = column(TurnBar(self.table), (self.grid, 1), chance, self._aid, spacing=half)
        gauges = Gauges(session)
        self._tracks, self._tallest = scrolling(gauges), dict[str, int]()
        gauges.placed.connect(self._fit_tracks)
        self._centre = container(column(_Caption(session), headline, (self.doll, 1), self._tracks, spacing=half))
        self._upper = splitter("fight upper", (self._centre, 0), (self.panels, 39 * GRID))
        beside = container(column((self._upper, 1), self.entry, spacing=half))
        self._sides = splitter("fight", (container(left), 70 * GRID), (beside, 0))
        self.setLayout(row(self._sides, margin=GRID))
        self.setFocusProxy(self.entry)

    def minimumSizeHint(self) -> QSize:
        return _SMALLEST

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen the doll gives way. On a narrow one, the tracks become a tab beside the log."""
        narrow = self.width() < _ROOMY.width()
        self.doll.setVisible(not narrow and self.height() >= _ROOMY.height())
        self.entry.set_roomy(self.height() >= _ROOMY.height())
        self._fit_tracks()
        self._aid.commands.setVisible(not narrow)
        if tuck(self._centre, self._upper, self.panels, "Target", tucked=narrow):
            self._upper.setSizes([58 * GRID, 39 * GRID])
            self._sides.setSizes([58 * GRID, 58 * GRID] if narrow else [70 * GRID, self.width() - 72 * GRID])

    def _fit_tracks(self, height: int = 0) -> None:
        """The doll gets the room that no combatant's tracks have needed, so that it does not jump between them."""
        rules = self.table.session.campaign.rules
        tallest = self._tallest[rules] = min(max(height, self._tallest.get(rules, 0)), _MOST_FOR_TRACKS)
        self._tracks.setMinimumHeight(0 if self.doll.isHidden() else tallest)
        self._tracks.setMaximumHeight(self.maximumHeight() if self.doll.isHidden() else tallest)

    def _leave_working(self) -> None:
        if self.panels.currentWidget() is self.explanation:
            self.panels.setCurrentWidget(self.log)

    def _explain(self, subject: Subject) -> None:
        self.panels.setCurrentWidget(self.explanation)
        self.explanation.explain(subject)
