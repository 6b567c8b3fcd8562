"""Lays Table mode out."""

from PySide6.QtWidgets import QTabWidget, QWidget

from workshop_ui.doll.doll import Doll
from workshop_ui.modes.design.details import Details
from workshop_ui.modes.encounter.entry import QuickEntry
from workshop_ui.modes.encounter.gauges import Gauges
from workshop_ui.modes.encounter.log import Log
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, heading, holding, row, scrolling, splitter, tip
from workshop_ui.widgets.commands import command_button
from workshop_ui.widgets.roster import Roster
from workshop_ui.widgets.stats import Headline, Subject
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class _Remarks(View):
    """The GM's notes on the combatant and the encounter."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._line = Line("muted")
        self.setLayout(row(self._line))

    def refresh(self) -> None:
        suit = self.session.suit
        notes = "\n".join(filter(None, (suit.notes, self.session.campaign.encounter_notes.get(suit.encounter))))[:1000]
        self._line.setText(notes.replace("\n", " · "))
        self._line.setToolTip(tip(notes))


class TableMode(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.roster = Roster(session, in_play=True)
        self.doll = Doll(session, patience=0.001)
        self.entry = QuickEntry(session, self.roster)
        self.log = Log(session, self.entry)
        self.gauges = Gauges(session)
        self.details = Details(session)
        self.panels = QTabWidget()
        self.panels.tabBar().setAccessibleName("Panels")
        self.panels.addTab(scrolling(holding(column(self.gauges, margin=GRID // 2))), "Tracks")
        self.panels.addTab(scrolling(self.details), "Stats")
        headline = Headline(session, every_protection=True)
        headline.asked.connect(self._explain)
        self.roster.list.clicked.connect(lambda: self.entry.setFocus())

        commands = (("Heal", "heal"), ("Repair…", "repair"), ("Give…", "give"))
        top = row(heading("Combatants"), None, command_button(session, "Squad…", "make_squad"))
        left = column(
            top, (self.roster, 1), row(*(command_button(session, *each) for each in commands), spacing=4), spacing=4
        )
        centre = column(headline, _Remarks(session), (self.doll, 1), self.entry, spacing=GRID // 2)
        right = splitter("table right", (self.panels, 210), (self.log, 0), vertical=True)
        right.setMinimumWidth(30 * GRID)
        self.setLayout(row(splitter("table", (holding(left), 270), (holding(centre), 0), (right, 360)), margin=GRID))
        self.setFocusProxy(self.entry)

    def _explain(self, subject: Subject) -> None:
        self.panels.setCurrentIndex(1)
        self.details.explain(subject)
