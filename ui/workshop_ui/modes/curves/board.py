"""The part of Curves mode that the table sees: one sentence, the dolls and a stack of charts."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workshop.analysis.charts import Picture
from workshop.analysis.curves.curve import Curve
from workshop.analysis.curves.sentences import stage_caption
from workshop_ui.modes.curves.dolls import DollRow, Portrait
from workshop_ui.plots.group import ChartGroup
from workshop_ui.state.jobs import later
from workshop_ui.widgets.basic import column, label
from workshop_ui.widgets.theme import GRID, font

_MOST_DOLLS = 13
_ROOM_FOR_DOLLS = 55 * GRID


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture("", ())
        self._curve: Curve | None = None
        """The suit that the dolls show."""
        self._marker_moved = False
        self.sentence = label(wrap=True)
        self.sentence.setAccessibleName("What the chart shows")
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.plots = ChartGroup(stacked=True)
        self.dolls = DollRow("The suit at each stage")
        self.dolls.clicked.connect(lambda index: self.plots.move_marker(self.picture.charts[0].zones[index].start))
        self.plots.moved.connect(self._follow_marker)
        self.plots.zoomed.connect(self._place_dolls)
        self.plots.double_clicked.connect(self.plots.zoom_to)
        self.setLayout(column(self.sentence, (self.dolls, 2), (self.plots, 8), spacing=GRID // 2))
        self.setFocusProxy(self.plots)
        self.set_type_size(12)

    def set_type_size(self, pixels: int) -> None:
        self.dolls.type_size = pixels
        self.sentence.setFixedHeight(2 * QFontMetrics(font(round(1.35 * pixels), bold=True)).lineSpacing())
        self.plots.set_type_size(pixels)
        self._fit_sentence()

    def _fit_sentence(self) -> None:
        """Long names make its type smaller, so that the charts stay where they are."""
        size, room = self.dolls.type_size, QRect(0, 0, self.width(), 0)
        for pixels in range(round(1.35 * size), 3 * size // 4 - 1, -1):
            face = font(pixels, bold=True)
            needed = QFontMetrics(face).boundingRect(room, Qt.TextFlag.TextWordWrap, self.sentence.text())
            if needed.height() <= self.sentence.maximumHeight():
                break
        self.sentence.setFont(face)

    def show_picture(self, picture: Picture, dolls_of: Curve | None = None) -> None:
        """The zoom and the marker stay for as long as the x axis means the same."""
        if not self.picture.charts or picture.charts[0].x != self.picture.charts[0].x:
            self._marker_moved = False
            self.plots.zoom_to(None)
        self.picture, self._curve = picture, dolls_of
        if picture.lines[0] != self.sentence.text():
            self.sentence.setText(picture.lines[0])
            self._fit_sentence()
        self.plots.draw(picture.charts)
        if not (self._marker_moved and self.plots.views[0].frame.shows(self.plots.marker or 0)):
            self.plots.set_marker(picture.charts[0].marker)
        self._place_dolls()

    def _follow_marker(self) -> None:
        self._marker_moved = True
        self._frame_doll()

    def _frame_doll(self) -> None:
        zones, marker = self.picture.charts[0].zones, self.plots.marker or 0
        self.dolls.set_current(max((n for n, zone in enumerate(zones) if zone.start <= marker), default=None))

    def _place_dolls(self) -> None:
        """Each stands over its stage's band of the first chart."""
        self.dolls.setVisible(bool(self._curve) and self.height() >= _ROOM_FOR_DOLLS)
        if not (curve := self._curve):
            return
        rated, frame, zones = curve.new, self.plots.views[0].frame, self.picture.charts[0].zones
        spans = [(frame.clamped_x(zone.start), frame.clamped_x(zone.end)) for zone in zones]
        centres = [(left + right) / 2 if right > left else None for left, right in spans]
        states = [*(phase.state for phase in curve.phases), curve.steps[-1].state]
        captions = [stage_caption(curve, state) for state in states]
        for index in range(1, len(centres)):
            # A doll that rates as the one before it is left out where it would push others from their places.
            if captions[index] == captions[index - 1] and spans[index][1] - spans[index][0] < self.dolls.height() / 2:
                centres[index] = None
        places = zip(states, captions, centres or [frame.area.center().x()], strict=False)
        self.dolls.show_portraits([Portrait(rated, *place) for place in places][:_MOST_DOLLS])
        self._frame_doll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_sentence()
        # By then the charts have their new size too.
        later(self, self._place_dolls)
