"""One repair bill for several wearers: choosing the work, its totals, and paying."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY, Figures
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop.play.bill import Estimate, Work, buy_new, pay, plans
from workshop.play.bill.paying import new_copies
from workshop.play.trade import money, total_price
from workshop_ui.modes.encounter.aftermath.bill_table import BillTable
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs, trading
from workshop_ui.widgets.basic import Segments, button, column, combo, label, no_mnemonic, row, text_box, tip
from workshop_ui.widgets.forms import parse_typed
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_ALL, _HALF, _BEST = range(3)
_LIMIT = Field("limit", "Limit", "number", high=limits.COST)


class BillView(View):
    paid = Signal()

    def __init__(self, session: Session, wearers: Callable[[], list[Wearer]]) -> None:
        super().__init__(session)
        self._wearers = wearers
        self._options: Figures = EMPTY
        self._estimate = Estimate(session.campaign, ())
        self._estimated: object = None
        self._work: Work = {}
        self._cheaper: list[Id] = []
        self._plan = _ALL
        self._plans = Segments(
            ("All", "Mend and tailor everything."),
            ("Back above ½", "The fewest points that bring all armor back above half."),
            ("Best for", "The most protection for a sum or a number of days. What is left buys the cheapest points."),
        )
        self._plans.chosen.connect(self._choose_plan)
        self._limit = text_box("Limit of the repairs", "any")
        self._limit.setFixedWidth(8 * GRID)
        self._limit.textEdited.connect(lambda: self._choose_plan(_BEST))
        self._unit = combo("Unit of the limit", ("money", "days"), 5)
        self._unit.activated.connect(lambda: self._choose_plan(_BEST))
        self._means = button("Craftsman…", self._choose_means, "Who does the work, and at what rate.")
        self._means.setAccessibleName("Repaired by")
        (policy := self._means.sizePolicy()).setRetainSizeWhenHidden(True)
        self._means.setSizePolicy(policy)
        self.table = BillTable()
        self.table.edited.connect(self._show_work)
        self.table.refused.connect(self._refuse)
        self.table.itemSelectionChanged.connect(self._show_cheaper)
        self._error = label(role="bad", wrap=True)
        self.totals = label(wrap=True)
        self.totals.setAccessibleName("Totals")
        self._explanation = label(role="muted", wrap=True)
        self._buy = button(
            "Buy new", self._buy_new, "Replaces what is ruined or costs less new. The old pieces go to the pack."
        )
        self._charge = QCheckBox("From the purses")
        self._charge.setChecked(True)
        self._charge.setToolTip(tip("Each wearer pays for its own repairs. Untick this to leave the purses alone."))
        self._charge.toggled.connect(lambda: self._show_work(self._work))
        self.pay_button = button("Pay", self._pay, role="primary")
        self.buttons = row(self._buy, None, self._charge, self.pay_button)
        self.setLayout(
            column(
                row(label("Repairs", "title"), None, self._means),
                row(self._plans, self._limit, self._unit, None, spacing=4),
                (self.table, 1),
                self._error,
                column(self.totals, self._explanation, spacing=2),
                self.buttons,
            )
        )

    def refresh(self) -> None:
        campaign, system, wearers = self.session.campaign, self.session.system, self._wearers()
        if campaign.rules != self._estimate.campaign.rules:
            self._options = EMPTY
        self._estimate = Estimate(campaign, wearers, self._options)
        self._cheaper = [piece for wearer in self._estimate.jobs for piece in self._estimate.cheaper_new(wearer)]
        self._unit.setItemText(0, system.money or "money")
        means = next((field for field in system.repair_options if field.choices), None)
        self._means.setVisible(means is not None)
        if means:
            self._means.setText(f"{means.label}: {self._estimate.options[means.key].replace('_', ' ')}…")
        self.table.empty_text = f"Nothing that is equipped needs repair under the {system.name} rules."
        # The user's own ticks outlast an edit that leaves the jobs as they are, such as a sale.
        names = [wearer.name for wearer in wearers]
        if (estimated := (self._estimate.jobs, self._estimate.options, self._cheaper, names)) == self._estimated:
            self._show_work(self._work)
        else:
            self._estimated = estimated
            self.table.set_estimate(self._estimate, set(self._cheaper))
            self._choose_plan(self._plan)

    def _choose_means(self) -> None:
        def apply(options: Figures) -> None:
            self._options = options
            self.refresh()

        dialogs.fill_in(self, "Who does the repairs", self.session.system.repair_options, "Apply", apply, self._options)

    def _choose_plan(self, plan: int) -> None:
        self._plan = plan
        self._plans.buttons[plan].setChecked(True)
        try:
            work = self._planned()
        except UserError as error:
            self._show_work({})
            self._refuse(str(error).capitalize())
        else:
            self._show_work(work)

    def _planned(self) -> Work:
        if self._plan == _HALF:
            return plans.above_half(self._estimate)
        if self._plan == _ALL or (limit := parse_typed(_LIMIT, self._limit.text())) is None:
            return self._estimate.everything()
        return (plans.best_for_days if self._unit.currentIndex() else plans.best_for_money)(self._estimate, limit)

    def _refuse(self, message: str) -> None:
        self._error.setText(message)
        self._error.setVisible(bool(message))

    def _show_work(self, work: Work) -> None:
        self._work, bill = work, self._estimate.bill(work)
        self.table.show_bill(bill)
        self._refuse("")
        totals = [(trade.capitalize(), price.cost, price.days) for trade, price in bill.trades.items()]
        totals += [("In all", bill.coins, bill.days)] if bill.wearers else []
        texts = (
            f"{name}: {bill.price_text(cost, days)}".replace(" ", "\N{NO-BREAK SPACE}") for name, cost, days in totals
        )
        self.totals.setText("   ·   ".join(texts))
        self._explanation.setText(" ".join([bill.explain_days(), *self._estimate.left_out()[:1]]).strip())
        paying = self._charge.isChecked() and bill.coins
        self.pay_button.setText(no_mnemonic(f"Pay {money(bill.campaign, bill.coins)}") if paying else "Repair")
        self.pay_button.setEnabled(bool(bill.wearers))
        self._show_cheaper()

    def _to_replace(self) -> set[Id]:
        """The selected pieces that are cheaper new, or with none of them selected, all."""
        return self.table.selected_pieces().intersection(self._cheaper) or set(self._cheaper)

    def _show_cheaper(self) -> None:
        campaign, wanted, price = self.session.campaign, self._to_replace(), 0
        for suit in (rated.suit for rated in self._estimate.rated.values()):
            if pieces := [piece for piece in suit.pieces if piece.id in wanted]:
                price += total_price(campaign, new_copies(pieces), suit.fit)
        self._buy.setVisible(bool(wanted))
        self._buy.setText(no_mnemonic(f"Buy {len(wanted)} new for {money(campaign, price)}"))

    def _buy_new(self) -> None:
        with self.session.refusing():
            trading.pay(self.session, self, "buy new", buy_new(self.session.campaign, self._to_replace()))

    def _pay(self) -> None:
        with self.session.refusing():
            if trading.pay(
                self.session, self, "repair", pay(self._estimate, self._work, charge=self._charge.isChecked())
            ):
                self.paid.emit()
