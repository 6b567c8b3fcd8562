"""Print mode: what to print, beside a preview of it."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from workshop.base.numbers import counted
from workshop.files.exports.pack import PAPERS, Pack
from workshop_ui.modes.printing.document import Document
from workshop_ui.modes.printing.preview import Preview
from workshop_ui.modes.printing.printer import choose_printer, printing, saving
from workshop_ui.state.jobs import Job, JobRunner
from workshop_ui.state.session import Session
from workshop_ui.state.settings import settings
from workshop_ui.widgets import dialogs
from workshop_ui.widgets.basic import (
    Segments,
    button,
    column,
    combo,
    heading,
    holding,
    label,
    row,
    splitter,
    tip,
    within,
)
from workshop_ui.widgets.roster import Roster
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_SUIT, _ENCOUNTER, _ALL = range(3)
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def start_printing(session: Session, parent: QWidget) -> None:
    """Shows the preview first. From there, it goes on to the printer."""
    if shown := [mode for mode in within(parent, PrintMode) if mode.isVisible()]:
        shown[0].print_button.click()
    else:
        session.show_mode("Print")


def _switch(text: str, hint: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tip(hint))
    return box


class PrintMode(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.preview = Preview()
        self.runner = JobRunner(self)
        self._chosen = ""
        roster = Roster(session)
        sides = holding(column(heading("Suits"), (roster, 1))), self._stage(), self._options()
        self.setLayout(column(splitter("print", *zip(sides, (30 * GRID, 0, 32 * GRID), strict=True)), margin=GRID))
        self.setFocusProxy(self.preview)
        self.preview.turned.connect(self._show_page_number)
        self.runner.progressed.connect(self._show_progress)
        self.runner.finished.connect(self._finish)
        self.runner.failed.connect(self._fail)

    def _stage(self) -> QWidget:
        self._previous = button("Previous", lambda: self.preview.turn_to(self.preview.page - 1))
        self._next = button("Next", lambda: self.preview.turn_to(self.preview.page + 1))
        self.page_number = label(role="muted")
        zoom = Segments(("Whole page", ""), ("Page width", ""))
        zoom.chosen.connect(self.preview.enlarge)
        return holding(column(row(self._previous, self._next, self.page_number, None, zoom), (self.preview, 1)))

    def _options(self) -> QWidget:
        self._scope = combo("Suits to print", ("The chosen suit", "Its encounter", "Every suit"))
        self._scope.activated.connect(self._choose_scope)
        self._form = Segments(("Sheets", "A page for each suit, with its curves."), ("Cards", "Four suits to a page."))
        self._form.chosen.connect(self._rearrange)
        self._paper = Segments(*((name.capitalize(), "") for name in PAPERS))
        usual = "letter" if QLocale.system().territory() in _LETTER_COUNTRIES else "a4"
        paper = str(settings().value("paper"))
        self._paper.buttons[list(PAPERS).index(paper if paper in PAPERS else usual)].setChecked(True)
        self._paper.chosen.connect(self._choose_paper)
        self._for_player = _switch("Player's copy", "Leaves out the GM's notes and the encounter's name.")
        self._reminder = _switch("Rules reminder page", "Adds the rulings, the house rules and the encounter's notes.")
        self._for_player.toggled.connect(self.refresh)
        self._reminder.toggled.connect(self.refresh)
        self.extent = label(role="muted", wrap=True)
        self.print_button = button("Print…", self._print, role="primary")
        self._save_button = button("Save as PDF…", self._save)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Progress")
        self._progress.setTextVisible(False)
        self._busy = holding(row((self._progress, 1), button("Cancel", self._cancel)))
        self._busy.hide()
        groups = (
            column(heading("Print"), self._scope),
            column(heading("Layout"), self._form),
            column(heading("Paper"), self._paper),
            column(heading("Content"), self._for_player, self._reminder),
            column(self.extent, self.print_button, self._save_button, self._busy),
        )
        return holding(column(*groups, None, margin=2 * GRID, spacing=3 * GRID), "card")

    def _pack(self) -> Pack:
        campaign, suit, scope = self.session.campaign, self.session.suit, self._scope.currentIndex()
        wanted = (own for own in campaign.suits if scope == _ALL or own.encounter == suit.encounter)
        return Pack(
            campaign,
            (suit,) if scope == _SUIT else tuple(wanted),
            cards=self._form.buttons[1].isChecked(),
            paper=next(name for name, own in zip(PAPERS, self._paper.buttons, strict=True) if own.isChecked()),
            for_player=self._for_player.isChecked(),
            reminder=self._reminder.isChecked(),
            attack=self.session.attack,
        )

    def refresh(self) -> None:
        self._document = document = Document(self._pack())
        self.preview.show_document(document)
        self.extent.setText(f"{counted(len(document.pack.suits), 'suit')} on {counted(len(document), 'page')}")
        if self._chosen != self.session.suit_name:
            self._chosen = self.session.suit_name
            self.preview.turn_to(document.page_of(self.session.suit))

    def _rearrange(self) -> None:
        """The chosen suit stays in view."""
        self._chosen = ""
        self.refresh()

    def _choose_scope(self, scope: int) -> None:
        self._form.buttons[scope != _SUIT].setChecked(True)
        self._rearrange()

    def _choose_paper(self, index: int) -> None:
        settings().setValue("paper", list(PAPERS)[index])
        self.refresh()

    def _show_page_number(self) -> None:
        page, pages = self.preview.page + 1, len(self.preview.document or ())
        self.page_number.setText(f"Page {page} of {pages}")
        self._previous.setEnabled(page > 1)
        self._next.setEnabled(page < pages)

    def _print(self) -> None:
        if printer := choose_printer(self, self._document):
            self._start(printing(self._document, printer))

    def _save(self) -> None:
        if path := dialogs.choose_save(self, "Save as PDF", self._document.pack.title, ("PDF", "pdf")):
            self._start(saving(self._document, range(len(self._document)), path))

    def _start(self, job: Job) -> None:
        self.runner.start(job)
        self._show_progress(0)

    def _show_progress(self, share: float) -> None:
        self._progress.setValue(round(100 * share))
        self._busy.setVisible(self.runner.running)
        for own in (self.print_button, self._save_button):
            own.setEnabled(not self.runner.running)

    def _cancel(self) -> None:
        self.runner.cancel()
        self._finish("Cancelled.")

    def _finish(self, line: str) -> None:
        self._show_progress(0)
        self.session.say(line)

    def _fail(self, message: str) -> None:
        self._show_progress(0)
        dialogs.tell(self, message)
