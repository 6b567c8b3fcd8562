"""The chosen combatant's hit points and tracks, each of which can be set by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workshop.base.fields import Field
from workshop.model.wearer import WEARER
from workshop.rules.api.results import Track
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import LiveEdit, column, row
from workshop_ui.widgets.drawing import RIGHT, draw_text
from workshop_ui.widgets.theme import GRID, colours, font
from workshop_ui.widgets.tracks import paint_bar
from workshop_ui.widgets.view import View

_BOX_WIDTH = 7 * GRID


class _Gauge(QWidget):
    def __init__(self, typed: Callable[[str], None]) -> None:
        super().__init__()
        self._shown: tuple[Track, int] = (Track("", 0), 0)
        self.box = LiveEdit()
        self.box.setFixedWidth(_BOX_WIDTH)
        self.box.setAlignment(RIGHT)
        self.box.editingFinished.connect(lambda: typed(self.box.text()) if self.box.isModified() else None)
        self.setLayout(row(None, self.box))
        self.setFixedHeight(30)

    def set(self, track: Track, left: int) -> None:
        self.box.setModified(False)
        if self.box.text() != str(left):
            self.box.setText(str(left))
        if (track, left) != self._shown:
            self._shown = track, left
            self.box.setAccessibleName(track.label)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        track, left = self._shown
        box = QRectF(2, 1, self.width() - _BOX_WIDTH - GRID - 2, 17)
        coming = next(
            (f"at {mark}: {text.removesuffix(' from here')}" for mark, text in track.marks if 0 < mark < left), ""
        )
        with QPainter(self) as painter:
            taken = draw_text(painter, box, track.label, colours().text, font(12))
            note = " · ".join(filter(None, (coming, f"of {track.full}" if track.full else "")))
            draw_text(painter, box.adjusted(taken + GRID, 0, 0, 0), note, colours().muted, font(11), RIGHT)
            if track.full:
                paint_bar(painter, QRectF(2, 20, box.width(), 6), track, left)


class Gauges(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        setters = (self._set_extra_life, self._set_hit_points, self._set_stun)
        self._extra_life, self._hit_points, self._stun = (_Gauge(partial(self._guarded, each)) for each in setters)
        self._tracks: list[_Gauge] = []
        self._layout = column(self._extra_life, self._hit_points, self._stun, None, spacing=2)
        self.setLayout(self._layout)

    def _guarded(self, apply: Callable[[str], None], text: str) -> None:
        with self.session.refusing():
            apply(text)
        self.refresh()

    def _extra(self) -> int:
        """The points that the wearer loses before its hit points."""
        return self.session.system.life(self.session.wearer) - self.session.wearer.hit_points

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
        wearer, rated, extra = self.session.wearer, self.session.rated, self._extra()
        self._extra_life.set(Track(rated.system.extra_life_label, extra), max(0, extra - wearer.harm))
        self._extra_life.setVisible(extra > 0)
        self._hit_points.set(Track("Hit points", wearer.hit_points), wearer.hit_points - max(0, wearer.harm - extra))
        self._stun.set(Track("Stun taken", 0, rising=True), wearer.stun)
        self._stun.setVisible(rated.system.has_stun or wearer.stun > 0)
        tracks = rated.tracks()
        while len(self._tracks) < len(tracks):
            self._tracks.append(_Gauge(partial(self._guarded, partial(self._set_track, len(self._tracks)))))
            self._layout.insertWidget(self._layout.count() - 1, self._tracks[-1])
        for index, gauge in enumerate(self._tracks):
            gauge.setVisible(index < len(tracks) and not tracks[index].hidden)
        for gauge, track, left in zip(self._tracks, tracks, rated.state, strict=False):
            gauge.set(track, left)
