"""Lays Curves mode out, and keeps it in step with the campaign."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabBar

from workshop.analysis.curves.pictures import Lineup
from workshop.model.campaign import Pin
from workshop_ui.modes.curves.attacks import AttackList
from workshop_ui.modes.curves.board import Board
from workshop_ui.modes.curves.forecasts import Forecasts
from workshop_ui.modes.curves.options import Options
from workshop_ui.modes.curves.pins import Pins
from workshop_ui.modes.curves.screen import FullScreen
from workshop_ui.modes.curves.suits import SuitList
from workshop_ui.modes.curves.table import FigureTable
from workshop_ui.modes.curves.views import FULL_SCREEN, PURPOSES, CurveView
from workshop_ui.plots.caption import Caption
from workshop_ui.plots.forecast.forecaster import PENDING, Forecaster
from workshop_ui.plots.group import ZOOM_STEP
from workshop_ui.plots.saving import copy_picture, save_button
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import button, column, container, heading, row, scrolling
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View

_HINT = "Drag the marker or press ← →. Click a name in a legend to hide its line."
_TYPE_SIZE = 12
_SIDEBAR_WIDTH = 28 * GRID
_FORECAST_VIEWS = (CurveView.TIME, CurveView.COMPARE)


class CurvesMode(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pins = Pins(session)
        self._forecasts = Forecasts(session, self.pins)
        self._lineup: Lineup = self.pins.update()
        self._last_view, self._was_cramped = CurveView.WEAR, False
        self._suits, self._attacks, self._options = SuitList(self.pins), AttackList(session), Options(session)
        self._suits.chosen.connect(self.refresh)
        self._options.changed.connect(self.refresh)
        parts = heading("Suits"), self._suits, heading("Against"), self._attacks, self._options
        sidebar = scrolling(container(column(*parts, None)))
        sidebar.setFixedWidth(_SIDEBAR_WIDTH)

        self.tabs = QTabBar()
        self.tabs.setAccessibleName("View of the curves")
        for view, purpose in PURPOSES.items():
            self.tabs.setTabToolTip(self.tabs.addTab(view), purpose)
        self.tabs.currentChanged.connect(self.refresh)
        self.board, self.table = Board(), FigureTable()
        self.forecaster = Forecaster()
        self.forecaster.answered.connect(self._show_answers)
        self._caption = Caption(session, _HINT)
        self._screen = FullScreen(self)
        self._screen.closed.connect(self._leave_full_screen)
        self._toggle = button(FULL_SCREEN, self._toggle_full_screen, "Large type, and nothing else on screen (F11)")
        plots = self.board.plots
        self._whole = button("Reset", plots.zoom_to, "Show everything again (0)")
        self._whole.setEnabled(False)
        plots.zoomed.connect(lambda: self._whole.setEnabled(plots.is_zoomed))
        zoom_in = button("Zoom in", lambda: plots.zoom_by(ZOOM_STEP), "Around the marker (+). Then drag to pan.")
        zoom_out = button("Zoom out", lambda: plots.zoom_by(1 / ZOOM_STEP), "(−)")
        copy = button("Copy", self._copy, "Copy the picture, to paste into a post")
        bar = row(self.tabs, None, copy, save_button(self.board, lambda: self.board.picture), self._toggle)
        self._middle = row((self.table, 5), (self.board, 4))
        foot = row((self._caption, 1), self.forecaster, zoom_in, zoom_out, self._whole)
        self._stage = container(column(bar, (self._middle, 1), foot, spacing=GRID // 2))
        self._layout = row(sidebar, (self._stage, 1), margin=GRID)
        self.setLayout(self._layout)
        self.setFocusProxy(self.board)

    @property
    def view(self) -> CurveView:
        return list(CurveView)[self.tabs.currentIndex()]

    def show_step(self, name: str) -> None:
        """Shows the wearer of Design in one of the views, or what is shown already on the full screen."""
        if name == FULL_SCREEN:
            self._toggle_full_screen()
            return
        self.pins.bring_in(Pin(self.session.wearer.id))
        self.tabs.setCurrentIndex(list(CurveView).index(CurveView(name)))
        self.refresh()

    def refresh(self) -> None:
        view, options = self.view, self._options
        self.pins.defends = options.defends.isChecked()
        lineup = self._lineup = self.pins.update()
        self._suits.refresh(self.session.campaign)
        self._attacks.refresh(lineup.attacks)
        cramped = self._was_cramped = self._is_cramped()
        options.refresh(view, lineup, cramped=cramped)
        self._caption.describe(lineup.chosen.curve.new)
        self._middle.setStretch(0, 2 + (len(lineup.suits) + 2) // 2)
        self.table.setVisible(view is CurveView.COMPARE and not (cramped and options.odds_wanted))
        self.board.setVisible(not cramped or options.odds_wanted)
        if view is CurveView.WEAR:
            self.board.show_picture(lineup.wear(options.percent), lineup.chosen.curve)
        elif view is CurveView.AGAINST:
            self.board.show_picture(lineup.strength(options.growing))
        elif view is CurveView.TIME:
            self.forecaster.ask(self._forecasts.over_time_questions())
        else:
            self.forecaster.ask(self._forecasts.compare_questions())
        self.forecaster.setVisible(view in _FORECAST_VIEWS)
        if self.forecaster.waiting and view is not self._last_view:
            self._show_answers()
        self._last_view = view

    def _is_cramped(self) -> bool:
        """Tells whether Compare lacks the room for its table beside its charts."""
        width = self._screen.width() if self._screen.isVisible() else self.width() - _SIDEBAR_WIDTH
        needed = (46 + 6.5 * len(self._lineup.suits)) * self.board.dolls.type_size
        return self.view is CurveView.COMPARE and width < needed

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_cramped() != self._was_cramped:
            self.refresh()

    def _show_answers(self) -> None:
        if self._stale or self.view not in _FORECAST_VIEWS:
            # An edit came while this mode was hidden, and its questions are about to be asked.
            return
        lineup = self._lineup
        answers = [PENDING] * len(lineup.suits) if self.forecaster.waiting else self.forecaster.answers
        if self.view is CurveView.TIME:
            self.board.show_picture(self._forecasts.over_time(lineup, list(answers)))
        else:
            picture, rows, warnings = self._forecasts.compare(lineup, list(answers))
            self.table.fill(rows, lineup.suits, warnings)
            self.board.show_picture(picture)

    def _copy(self) -> None:
        copy_picture(self.board.picture)
        self.session.say("The picture is on the clipboard.")

    def _toggle_full_screen(self) -> None:
        if self._screen.isVisible():
            self._screen.close()
        else:
            self._screen.present(self._stage)
            self._set_type_size(self._screen.type_size, "Leave full screen")

    def _leave_full_screen(self) -> None:
        self._layout.addWidget(self._stage, 1)
        self._set_type_size(_TYPE_SIZE, FULL_SCREEN)
        self.window().activateWindow()

    def _set_type_size(self, pixels: int, button_text: str) -> None:
        self._stage.show()
        self._toggle.setText(button_text)
        self._toggle.setAccessibleName(button_text)
        self.tabs.setFont(font(pixels + 1))
        self._caption.line.setFont(font(max(11, 3 * pixels // 4)))
        self.board.set_type_size(pixels)
        self.table.set_type_size(pixels)
        self.refresh()
        self.board.setFocus()
