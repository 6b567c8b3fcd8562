"""Lays Optimize mode out, and keeps its answers in step with its question."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.question import COST, Proposal, Question, burdens
from workshop.analysis.optimizer.suits import best_suits
from workshop.analysis.optimizer.survival import longest_lasting
from workshop.analysis.optimizer.tradeoff import trade_off
from workshop.base.errors import UserError
from workshop.rules.api.system import WEIGHT
from workshop_ui.modes.optimize.asking import Asking
from workshop_ui.modes.optimize.cards import Cards, Offer
from workshop_ui.modes.optimize.curve import Points, TradeOffPlot
from workshop_ui.modes.optimize.shopping import ShoppingList
from workshop_ui.state.jobs import JobRunner
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, Segments, button, column, heading, holding, label, row, scrolling, splitter
from workshop_ui.widgets.drawing import CENTRE
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_TYPING_PAUSE = 150
_AXES = (WEIGHT.key, COST)
_STEPS = 1000


class OptimizeMode(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._question: Question | None = None
        """What the offers and the curve answer, or will."""
        self._asked: object = None
        self._offers: list[Offer] = []
        self._found = self._chosen = 0
        self._axis = WEIGHT.key
        self._points: Points = ()
        self._suits_job, self._curve_job = JobRunner(self), JobRunner(self)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._search)
        self._lay_out()
        self.asking.changed.connect(self._ask)
        self.cards.chosen.connect(self._choose)
        self.plot.picked.connect(self._pick)
        self._axes.chosen.connect(self._choose_axis)
        self._suits_job.finished.connect(self._take_suits)
        self._curve_job.finished.connect(self._take_curve)
        self._suits_job.failed.connect(self._refuse_caps)
        self._curve_job.failed.connect(lambda: self._take_curve(()))
        for job in (self._suits_job, self._curve_job):
            job.progressed.connect(self._advance)

    def _lay_out(self) -> None:
        self.asking, self.cards, self.plot = Asking(self.session), Cards(), TradeOffPlot()
        self.status = Line("muted")
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setRange(0, _STEPS)
        self.progress.setTextVisible(False)
        self.progress.setFixedWidth(16 * GRID)
        self._cancel, self._again = button("Cancel", self._stop), button("Search again", self._ask)
        self.message = label(wrap=True)
        self.message.setAlignment(CENTRE)
        self._answer = QStackedWidget()
        self._answer.addWidget(holding(column(self.message, margin=8 * GRID), "card"))
        self._answer.addWidget(self.cards)
        bar = holding(row(heading("Suits"), (self.status, 1), self.progress, self._cancel, self._again))
        bar.setFixedHeight(self._cancel.sizeHint().height())
        self._axes = Segments(("By weight", "Protection against weight"), ("By cost", "Protection against cost"))
        curve = column(row(heading("Trade-off"), None, self._axes), (self.plot, 1), spacing=GRID // 2)
        self.shopping = ShoppingList(self.session)
        above = holding(column(bar, (self._answer, 1), spacing=GRID // 2))
        below = holding(row((holding(curve), 1), (self.shopping, 1)))
        answers = splitter("optimize answers", (above, 0), (below, 264), vertical=True)
        left = scrolling(self.asking)
        left.setMinimumWidth(35 * GRID)
        self.setLayout(row(splitter("optimize", (left, 296), (answers, 0)), margin=GRID))
        self.setFocusProxy(self.asking.goal_box)

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self._suits_job.running or self._curve_job.running

    # Asking

    def refresh(self) -> None:
        self.asking.follow()
        self._axes.setVisible(COST in burdens(self.session.system))
        self._ask()

    def _ask(self) -> None:
        try:
            question = self.asking.question()
        except UserError as error:
            self._drop()
            self._refuse(str(error))
            return
        # What is worn but not kept plays no part, so applying a suit asks nothing new.
        worn = question.worn
        wearer = (worn.system, worn.suit.wearing(()), worn.house, worn.probe)
        asked = (self.asking.goal, wearer, {**vars(replace(question)), "worn": None})
        if asked != self._asked:
            self._drop()
            self._asked, self._question = asked, question
            self._pause.start(_TYPING_PAUSE if self.cards.isVisible() else 0)
        self._show()

    def _drop(self) -> None:
        """The old cards stay in view, dimmed, until new ones come."""
        self._pause.stop()
        self._suits_job.cancel()
        self._curve_job.cancel()
        self._asked, self._question, self._offers, self._points = None, None, [], ()
        self.progress.setValue(0)

    def _search(self) -> None:
        assert self._question
        self._suits_job.start((longest_lasting if self.asking.goal.survival else best_suits)(self._question))

    def _trace(self) -> None:
        self._points = ()
        if self._question and not (self._pause.isActive() or self._suits_job.running):
            self.progress.setValue(0)
            self._curve_job.start(trade_off(self._question, self._burden))
        self._show()

    @property
    def _burden(self) -> str:
        return self._axis if self._axis in burdens(self.session.system) else WEIGHT.key

    def _stop(self) -> None:
        if self._offers:
            self._curve_job.cancel()
            self._asked = None
            self._show()
        else:
            self._drop()
            self._refuse("the search was cancelled")

    def hideEvent(self, event: QHideEvent) -> None:
        if self.busy:
            self._drop()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._ask()

    # Answers

    def _advance(self, done: float) -> None:
        self.progress.setValue(max(self.progress.value(), int(done * _STEPS)))

    def _refuse(self, text: str) -> None:
        self.message.setText(f"{text[:1].upper()}{text[1:]}.")
        self._answer.setCurrentIndex(0)
        self._show()

    def _refuse_caps(self, text: str) -> None:
        """The curve still shows what the other caps allow."""
        self._refuse(text)
        self._trace()

    def _take_suits(self, proposals: list[Proposal]) -> None:
        places = enumerate(proposals, 1)
        self._offers = [Offer(own, f"{place}. {wording.verdict(own, place)}") for place, own in places]
        self._found, self._chosen = len(proposals), 0
        self._trace()

    def _take_curve(self, points: Points) -> None:
        self._points = points
        self._show()

    def _choose(self, index: int) -> None:
        self._chosen = index
        self._show()

    def _choose_axis(self, index: int) -> None:
        self._axis = _AXES[index]
        self._trace()

    def _pick(self, proposal: Proposal) -> None:
        assert self._question
        found = self._offers[: self._found]
        suits = [offer.proposal.rated.suit.pieces for offer in found]
        if (pieces := proposal.rated.suit.pieces) in suits:
            self._choose(suits.index(pieces))
            return
        amount = next(amount for amount, own in self._points if own is proposal)
        over = amount > self._question.caps.get(self._burden, amount)
        warning = f"Over the {self._burden} cap" if over else ""
        self._found = len(found)
        self._offers = [*found, Offer(proposal._replace(proven=False), "From the curve", warning)]
        self._choose(len(found))

    def _show(self) -> None:
        question, offers, busy = self._question, self._offers, self.busy
        chosen = offers[self._chosen].proposal if offers else None
        for widget in (self.progress, self._cancel):
            widget.setVisible(busy)
        self._again.setVisible(not busy and self._asked is None)
        self.cards.setEnabled(bool(offers))
        if question and offers:
            worn = [offer.proposal.rated.suit.pieces == self.session.suit.pieces for offer in offers]
            self.cards.set(question, offers, self._chosen, worn)
            self._answer.setCurrentWidget(self.cards)
        elif busy and not self._curve_job.running:
            self.message.setText("Searching…")
        self.shopping.set(chosen)
        if question and self._points:
            self.plot.set(question, self._burden, self._points, chosen)
        else:
            self.plot.say("Tracing the curve…" if busy else "")
        self.status.setText(self._summary() if offers and self._found else "Searching…" if busy else "")

    def _summary(self) -> str:
        first = self._offers[0].proposal
        if first.lasts is not None:
            return "Good candidates, ranked by the mean number of attacks until the wearer is down."
        claim = "No suit within the caps beats the first." if first.proven else "A better suit may exist."
        return claim + " Each of the others does without the chief type of those before it." * (self._found > 1)
