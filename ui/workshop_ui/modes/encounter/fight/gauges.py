"""The chosen combatant's hit points and tracks, each of which can be set by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from workshop.base.fields import Field
from workshop.model.wearer import WEARER
from workshop.rules.api.results import Track
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import LiveEdit, row, tip
from workshop_ui.widgets.drawing import RIGHT, draw_text
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.tracks import paint_bar
from workshop_ui.widgets.view import View

_COLUMNS = 2
_HEIGHT = 30
_BOX_WIDTH = 6 * GRID


def _next_mark(track: Track, left: int) -> str:
    """Says what happens next as the track runs down, as in "AR 12 at 41"."""
    return next((f"{text.removesuffix(' from here')} at {mark}" for mark, text in track.marks if 0 < mark < left), "")


class _Gauge(QWidget):
    def __init__(self, typed: Callable[[str], None]) -> None:
        super().__init__()
        self._shown: tuple[Track, int] = (Track("", 0), 0)
        self.box = LiveEdit()
        self.box.setFixedWidth(_BOX_WIDTH)
        self.box.setAlignment(RIGHT)
        self.box.editingFinished.connect(lambda: typed(self.box.text()) if self.box.isModified() else None)
        self.setLayout(row(None, self.box))
        self.setFixedHeight(_HEIGHT)

    def set(self, track: Track, left: int) -> None:
        self.box.setModified(False)
        if self.box.text() != str(left):
            self.box.setText(str(left))
        if (track, left) != self._shown:
            self._shown = track, left
            self.box.setAccessibleName(track.label)
            self.setToolTip(tip(f"{track.label}\n{_next_mark(track, left)}".strip()))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        track, left = self._shown
        box = QRectF(2, 1, self.width() - _BOX_WIDTH - GRID - 2, 17)
        with QPainter(self) as painter:
            taken = draw_text(painter, box, track.label, colours().text, font(12))
            note, room = _next_mark(track, left), box.adjusted(taken + GRID, 0, 0, 0)
            if QFontMetrics(font(11)).horizontalAdvance(note) <= room.width():
                draw_text(painter, room, note, colours().muted, font(11), RIGHT)
            if track.full:
                lower = QRectF(2, 16, box.width(), 14)
                taken = draw_text(painter, lower, f"of {track.full}", colours().muted, font(11), RIGHT)
                paint_bar(painter, QRectF(2, 20, box.width() - max(36, taken) - GRID // 2, 6), track, left)


class Gauges(View):
    placed = Signal(int)
    """Carries the height that the gauges need."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        setters = (self._set_extra_life, self._set_hit_points, self._set_stun)
        self._extra_life, self._hit_points, self._stun = (_Gauge(partial(self._guarded, each)) for each in setters)
        self._tracks: list[_Gauge] = []
        self._placed: list[_Gauge] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)

    def _guarded(self, apply: Callable[[str], None], text: str) -> None:
        with self.session.refusing():
            apply(text)
        self.refresh()

    def _extra(self) -> int:
        """The points that the wearer loses before its hit points."""
        return self.session.system.health(self.session.wearer).extra

    def _set_extra_life(self, text: str) -> None:
        label = self.session.system.extra_life_label
        left = Field(label, "", high=self._extra()).read(text)
        self.session.edit_wearer(f"set {label}", replace(self.session.wearer, harm=self._extra() - left))

    def _set_hit_points(self, text: str) -> None:
        wearer = self.session.wearer
        lost = wearer.hit_points - Field("Hit points", "", low=-(10**6), high=wearer.hit_points).read(text)
        harm = self._extra() + lost if lost else min(wearer.harm, self._extra())
        self.session.edit_wearer("set hit points", replace(wearer, harm=harm))

    def _set_stun(self, text: str) -> None:
        self.session.edit_wearer("set stun", replace(self.session.wearer, stun=WEARER["stun"].read(text)))

    def _set_track(self, index: int, text: str) -> None:
        rated = self.session.rated
        track = rated.tracks()[index]
        left = Field(track.label, "", high=track.full).read(text)
        suit = rated.apply_wear((*rated.state[:index], left, *rated.state[index + 1 :]))
        self.session.edit_wearer(f"set {track.label}", replace(self.session.wearer, suit=suit))

    def refresh(self) -> None:
        wearer, rated = self.session.wearer, self.session.rated
        extra, extra_left, hit_points_left = rated.system.health(wearer)
        self._extra_life.set(Track(rated.system.extra_life_label, extra), extra_left)
        self._hit_points.set(Track("Hit points", wearer.hit_points), hit_points_left)
        self._stun.set(Track("Stun taken", 0, rising=True), wearer.stun)
        shown = [self._extra_life] * (extra > 0) + [self._hit_points]
        shown += [self._stun] * (rated.system.has_stun or wearer.stun > 0)
        for index, (track, left) in enumerate(zip(rated.tracks(), rated.state, strict=True)):
            if index == len(self._tracks):
                self._tracks.append(_Gauge(partial(self._guarded, partial(self._set_track, index))))
            if not track.hidden:
                self._tracks[index].set(track, left)
                shown.append(self._tracks[index])
        if shown != self._placed:
            self._place(shown)

    def _place(self, gauges: list[_Gauge]) -> None:
        for index, gauge in enumerate(self._placed):
            if gauges[index : index + 1] != [gauge]:
                self._grid.removeWidget(gauge)
                gauge.hide()
        for index, gauge in enumerate(gauges):
            if self._placed[index : index + 1] != [gauge]:
                self._grid.addWidget(gauge, *divmod(index, _COLUMNS))
                gauge.show()
        self._placed = gauges
        self.placed.emit(ceil(len(gauges) / _COLUMNS) * (_HEIGHT + self._grid.verticalSpacing()))
