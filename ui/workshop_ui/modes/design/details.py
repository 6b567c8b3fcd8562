"""The Stats tab: the lesser figures, the tracks, each slot's figures, and the working."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from workshop.model.body import slot_label
from workshop.rules.api.results import Track
from workshop.rules.api.system import RuleSystem
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, label
from workshop_ui.widgets.drawing import RIGHT, draw_text
from workshop_ui.widgets.stats import Number, Subject, Working, readings, title_of
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.tracks import paint_bar
from workshop_ui.widgets.view import Deferred, View

_MOST_BARS = 4
_BAR = 20


class _Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tracks: list[tuple[Track, int]] = []

    def set(self, tracks: list[tuple[Track, int]]) -> None:
        """A track for each piece is too many; the table of slots shows those."""
        tracks = tracks if len(tracks) <= _MOST_BARS else []
        if tracks != self._tracks or self.height() != _BAR * len(tracks):
            self._tracks = tracks
            self.setFixedHeight(_BAR * len(tracks))
            self.setAccessibleName(", ".join(f"{track.label} {left} of {track.full}" for track, left in tracks))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, (track, left) in enumerate(self._tracks):
                box = QRectF(4, index * _BAR, self.width() - 8, _BAR)
                draw_text(painter, QRectF(4, box.top(), 92, _BAR), track.label, colours().muted)
                draw_text(painter, box, f"{left} / {track.full}", colours().text, font(12, bold=True), RIGHT)
                paint_bar(painter, QRectF(100, box.center().y() - 3, box.width() - 164, 7), track, left)


class _Figures(QWidget):
    """One system's numbers."""

    def __init__(self, system: RuleSystem, explain: Callable[[Subject], None]) -> None:
        super().__init__()
        self._system, self._explain = system, explain
        self.numbers: dict[Subject, Number] = {}
        tabled = len(system.slot_stats) > 1
        listed = [s for s in system.stats if s.key not in system.headline and not (s.per_slot and tabled)]
        across = 2 if all(len(stat.label) < 14 for stat in listed) else 1
        rows, table = QGridLayout(), QGridLayout()
        for index, stat in enumerate(listed):
            rows.addWidget(self._number((stat.key, None)), *divmod(index, across))
        for across, stat in enumerate(system.slot_stats if tabled else (), 1):
            title = label(stat.label.replace(" ", "\n"), "heading")
            title.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            title.setContentsMargins(0, 0, 4, 0)
            table.addWidget(title, 0, across)
            table.setColumnStretch(across, 1)
            for down, slot in enumerate(system.slots, 1):
                table.addWidget(self._number((stat.key, slot)), down, across)
        for down, slot in enumerate(system.slots if tabled else (), 1):
            table.addWidget(name := label(slot_label(slot), "muted"), down, 0)
            name.setContentsMargins(4, 0, 0, 0)
        for grid in (rows, table):
            grid.setSpacing(0)
        rows.setHorizontalSpacing(GRID)
        self.setLayout(column(rows, table, spacing=GRID // 2 if tabled else 0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _number(self, subject: Subject) -> Number:
        number = self.numbers[subject] = Number()
        number.subject = subject
        number.clicked.connect(lambda: self._explain(subject))
        return number

    def show_session(self, session: Session) -> None:
        rated, state = session.shown
        preview = session.preview.present if session.preview else None
        values = {None: readings(session)} | {
            slot: (rated.slot(state, slot), preview.slot(preview.state, slot) if preview else None)
            for slot in (self._system.slots if len(self._system.slot_stats) > 1 else ())
        }
        for (key, slot), number in self.numbers.items():
            stat = self._system.stat[key]
            number.set("" if slot else title_of(stat, rated.probed_slot), stat, *values[slot])


class Details(View):
    follows_peeks = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._working = Deferred(lambda: Working(session))
        self._working.setMinimumHeight(12 * GRID)
        self._bars = _Bars()
        self._pages: dict[str, _Figures] = {}
        self._layout = column(self._bars, (self._working, 1), spacing=GRID // 2)
        self._layout.setContentsMargins(0, GRID, 0, 0)
        self.setLayout(self._layout)

    def explain(self, subject: Subject) -> None:
        cast(Working, self._working.content).explain(subject)

    @property
    def numbers(self) -> dict[Subject, Number]:
        return self._pages[self.session.system.id].numbers

    def refresh(self) -> None:
        system = self.session.system
        if system.id not in self._pages:
            self._pages[system.id] = _Figures(system, self.explain)
            self._layout.insertWidget(0, self._pages[system.id])
        for rules, page in self._pages.items():
            page.setVisible(rules == system.id)
        self._pages[system.id].show_session(self.session)
        rated, state = self.session.shown
        self._bars.set([pair for pair in zip(rated.tracks(), state, strict=True) if pair[0].main])
