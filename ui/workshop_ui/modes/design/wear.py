"""The wear plots, their attack picker, and the scrubber that ages the suit."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider

from workshop.analysis.charts import Picture
from workshop.analysis.curves import Curve, wear_charts
from workshop.analysis.curves.attacks import named
from workshop.analysis.curves.curve import Compared
from workshop_ui.plots.caption import Caption
from workshop_ui.plots.group import ChartGroup
from workshop_ui.plots.saving import save_button
from workshop_ui.state.session import Session
from workshop_ui.widgets.attack_picker import AttackPicker
from workshop_ui.widgets.basic import Line, button, column, label, row, tip
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View


class WearPlots(View):
    follows_previews = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drawn: tuple[Curve | None, Curve | None] = (None, None)
        self.plots = ChartGroup(zooms=False)
        self.plots.hovered.connect(self._describe)
        self.plots.double_clicked.connect(self._enlarge)
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName("Wear scrubber")
        self.scrubber.setToolTip(tip("Ages the doll and the stats. It changes nothing in the suit."))
        self.scrubber.valueChanged.connect(self._scrub)
        self.plots.moved.connect(lambda worn: self.scrubber.setValue(int(worn)))
        self._axis, self.position = label(role="muted"), Line()
        self.now = button("Now", session.set_preview, "Back to the suit's present wear")
        self._against = label("Against", "muted")
        self.attack = AttackPicker(session)
        self.caption = Caption(session)
        save = save_button(self, self._picture, lambda: session.curve.rows())
        enlarge = button("Enlarge", self._enlarge, "Open these plots in Curves. A double-click on one does the same.")
        aging = self._axis, (self.scrubber, 3), (self.position, 3), self.now
        controls = row(*aging, self._against, (self.attack, 2), save, enlarge)
        layout = column((self.plots, 1), self.caption, controls, spacing=GRID // 2)
        layout.setContentsMargins(0, GRID, 0, 0)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for spare in (self._against, self.position):
            spare.setVisible(self.width() > 90 * GRID)

    def _enlarge(self) -> None:
        self.session.show_mode("Curves/Wear")

    def _picture(self) -> Picture:
        # Imported here because start-up must not wait for the odds, which its sentence needs.
        from workshop.analysis.curves.pictures import Lineup

        session = self.session
        suit = Compared(session.wearer.name, session.curve)
        return Lineup([suit], suit, [named(session.attack, session.system, session.items.weapons)]).wear()

    def _scrub(self, worn: int) -> None:
        self.session.set_preview(worn=None if worn == self.session.curve.marker else worn)

    def _describe(self, hovered: float | None = None) -> None:
        session = self.session
        rated, state = session.shown
        if hovered is not None:
            rated, state = session.curve.new, session.curve.new.aged(min(session.curve.span, int(hovered)))
        self.position.setText(rated.describe_wear(state))

    def refresh(self) -> None:
        session = self.session
        curve, preview, worn = session.curve, session.preview_curve, session.preview.worn
        if curve is not self._drawn[0] or preview is not self._drawn[1]:
            self._drawn = curve, preview
            charts = wear_charts(curve, preview)
            # The slider's label names the axis once, which leaves the small plots more height.
            self._axis.setText(curve.new.axis.partition(",")[0])
            self.plots.draw([replace(chart, x=replace(chart.x, title="")) for chart in charts])
            self.caption.describe(curve.new)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(curve.span)
            self.scrubber.setValue(curve.marker if worn is None else worn)
        self.plots.set_marker(worn)
        self.now.setEnabled(worn is not None)
        self._describe()
