"""The Stats tab: the lesser figures, the tracks, each slot's figures, and the explanation."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from workshop.model.body import slot_label
from workshop.model.items import Role
from workshop.rules.api.results import Track
from workshop.rules.api.stats import Stat
from workshop.rules.api.system import RuleSystem
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, label
from workshop_ui.widgets.drawing import RIGHT, draw_text
from workshop_ui.widgets.stats import Explanation, StatReadout, Subject, readings, title_of
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.tracks import paint_bar
from workshop_ui.widgets.view import Deferred, View

_MOST_BARS = 4
_BAR = 19
_KEPT_PAGES = 12


class _Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tracks: list[tuple[Track, int]] = []

    def set(self, tracks: list[tuple[Track, int]]) -> None:
        """Where each piece of a role has a track, they are too many for bars. The table of slots shows those."""
        roles = [track.role for track, _ in tracks]
        tracks = [pair for pair in tracks if roles.count(pair[0].role) <= _MOST_BARS]
        if tracks != self._tracks or self.height() != _BAR * len(tracks):
            self._tracks = tracks
            self.setFixedHeight(_BAR * len(tracks))
            self.setAccessibleName(", ".join(f"{track.label} {left} of {track.full}" for track, left in tracks))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, (track, left) in enumerate(self._tracks):
                box = QRectF(4, index * _BAR, self.width() - 8, _BAR)
                name = QRectF(4, box.top(), box.width() * 0.4, _BAR)
                draw_text(painter, name, "Shield" if track.role is Role.SHIELD else track.label, colours().muted)
                draw_text(painter, box, f"{left} of {track.full}", colours().text, font(12, bold=True), RIGHT)
                paint_bar(
                    painter, QRectF(name.right() + 4, box.center().y() - 3, box.width() * 0.6 - 80, 7), track, left
                )


class _Figures(QWidget):
    """The numbers of one system: stats in a list, and a row for each slot where slots have several."""

    def __init__(
        self, system: RuleSystem, stats: Sequence[Stat], slots: Sequence[str], explain: Callable[[Subject], None]
    ) -> None:
        super().__init__()
        self._system, self._slots, self._explain = system, slots, explain
        self.numbers: dict[Subject, StatReadout] = {}
        self._shown: Mapping[str | None, object] = {}
        listed = [stat for stat in stats if stat.key not in system.headline and not (stat.per_slot and slots)]
        across = 2 if all(len(stat.label) < 14 for stat in listed) else 1
        rows, table = QGridLayout(), QGridLayout()
        for index, stat in enumerate(listed):
            down, place = divmod(index, across)
            rows.addWidget(self._number((stat.key, None)), down, place, 1, across - place if stat is listed[-1] else 1)
        for across, stat in enumerate(system.slot_stats if slots else (), 1):
            title = label(stat.label.replace(" ", "\n"), "heading")
            title.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            title.setContentsMargins(0, 0, 4, 0)
            table.addWidget(title, 0, across)
            table.setColumnStretch(across, 1)
            for down, slot in enumerate(slots, 1):
                table.addWidget(self._number((stat.key, slot)), down, across)
        for down, slot in enumerate(slots, 1):
            table.addWidget(name := label(slot_label(slot), "muted"), down, 0)
            name.setContentsMargins(4, 0, 0, 0)
        for grid in (rows, table):
            grid.setSpacing(0)
        rows.setHorizontalSpacing(GRID)
        self.setLayout(column(rows, table, spacing=GRID // 2 if slots else 0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _number(self, subject: Subject) -> StatReadout:
        number = self.numbers[subject] = StatReadout()
        number.subject = subject
        number.clicked.connect(lambda: self._explain(subject))
        return number

    def show_session(self, session: Session) -> None:
        rated, state = session.shown
        preview = session.preview_curve.present if session.preview_curve else None
        values = {None: readings(session)} | {
            slot: (rated.slot(state, slot), preview.slot(preview.state, slot) if preview else None)
            for slot in self._slots
        }
        changed = {slot for slot in values if not slot or values[slot] != self._shown.get(slot)}
        self._shown = values
        for (key, slot), number in self.numbers.items():
            if slot in changed:
                stat = self._system.stat[key]
                number.set("" if slot else title_of(stat, rated.probed_slot), stat, *values[slot])


class Details(View):
    follows_previews = True
    explained = Signal(QWidget)
    """The explanation in this widget has been asked for, and should be scrolled to."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._explanation = Deferred(lambda: Explanation(session))
        self._explanation.setMinimumHeight(7 * GRID)
        self.bars = _Bars()
        self._pages: dict[object, _Figures] = {}
        """The one that is shown is the last."""
        self._layout = column(self.bars, (self._explanation, 1), spacing=GRID // 2)
        self._layout.setContentsMargins(0, GRID // 2, 0, 0)
        self.setLayout(self._layout)

    def explain(self, subject: Subject) -> None:
        cast(Explanation, self._explanation.content).explain(subject)
        self.explained.emit(self._explanation)

    @property
    def numbers(self) -> dict[Subject, StatReadout]:
        return next(reversed(self._pages.values())).numbers

    def _page(self) -> _Figures:
        system, rated = self.session.system, self.session.rated
        # A shield's or a ward's points have a bar.
        stats = tuple(stat for stat in rated.shown_stats if stat.needs not in (Role.SHIELD, Role.WARD))
        key = (system, stats, tuple(rated.stacks) if len(system.slot_stats) > 1 else ())
        if not (page := self._pages.pop(key, None)):
            self._layout.insertWidget(0, page := _Figures(*key, self.explain))
        if len(self._pages) > _KEPT_PAGES:
            self._pages.pop(next(iter(self._pages))).deleteLater()
        for other in self._pages.values():
            other.hide()
        self._pages[key] = page
        page.show()
        return page

    def refresh(self) -> None:
        self._page().show_session(self.session)
        rated, state = self.session.shown
        self.bars.set([pair for pair in zip(rated.tracks(), state, strict=True) if pair[0].main and not pair[0].hidden])
