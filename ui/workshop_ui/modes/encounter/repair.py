"""The repair dialog: what to mend, by how much, and what it will cost."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.base.numbers import Exact, counted, show
from workshop.model.suit import Suit
from workshop.play.loot import tailored
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import Job, Price
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import (
    button,
    column,
    heading,
    holding,
    label,
    no_mnemonic,
    restyle,
    row,
    scrolling,
    text_box,
)
from workshop_ui.widgets.dialogs import ActionDialog
from workshop_ui.widgets.forms import FormPanel, parse_typed
from workshop_ui.widgets.theme import GRID

_TAILORING_DAYS = 1


class _JobRow:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.tick = QCheckBox(no_mnemonic(job.label))
        self.tick.setChecked(True)
        self.points = text_box(f"Points for {job.label}", show(job.points))
        self.points.setFixedWidth(8 * GRID)
        self.trade, self.price, self.remark = label(role="muted"), label(), label(role="bad")

    def amount(self) -> Exact:
        """Left empty, the whole of it."""
        typed: Exact | None = parse_typed(Field("points", "", low=1, high=10**6), self.points.text())
        return self.job.points if typed is None else min(typed, self.job.points)


class RepairSheet(QWidget):
    def __init__(self, rated: Rated) -> None:
        super().__init__()
        self._rated = rated
        self.options = FormPanel(rated.system.repair_options, self._set_option)
        self._rows = [_JobRow(job) for job in self._jobs()]
        grid = QGridLayout()
        for across, text in enumerate(("Mend", "Points")):
            grid.addWidget(heading(text), 0, across)
        for down, own in enumerate(self._rows, 1):
            own.tick.toggled.connect(self._update)
            own.points.textChanged.connect(self._update)
            for across, widget in enumerate((own.tick, own.points, own.trade, own.price, own.remark)):
                grid.addWidget(widget, down, across)
        grid.setColumnStretch(4, 1)
        grid.setVerticalSpacing(2)
        self.tailor = QCheckBox(f"Tailor the ill-fitting pieces ({counted(_TAILORING_DAYS, 'day')})")
        self.tailor.setChecked(any(piece.ill_fitting for piece in rated.suit.pieces))
        self.tailor.toggled.connect(self._update)
        self.total = label(wrap=True)
        self.total.setAccessibleName("Quote")
        jobs = scrolling(holding(column(grid, None)))
        jobs.setMinimumSize(92 * GRID, min(34 * GRID, 28 * len(self._rows) + 3 * GRID))
        choices = row(button("All", partial(self._tick, True)), button("None", partial(self._tick, False)), None)
        self.setLayout(column(row(self.options, None), (jobs, 1), choices, self.tailor, self.total))
        self.tailor.setVisible(self.tailor.isChecked())
        self._update()

    def _jobs(self) -> list[Job]:
        return self._rated.jobs(self._rated.system.repair_options.fill(self.options.values))

    def _set_option(self, key: str, value: Any) -> None:
        self.options.values = self.options.values.updated({key: value})
        self._update()

    def _tick(self, on: bool) -> None:
        for own in self._rows:
            own.tick.setChecked(on)

    def _chosen(self) -> dict[str, Exact]:
        return {own.job.key: own.amount() for own in self._rows if own.tick.isChecked() and not own.job.refusal}

    def _price(self, price: Price) -> str:
        cost = self._rated.system.stat["cost"].show(price.cost)
        return f"{cost}, {counted(price.days, 'day') if price.days else 'at once'}"

    def _update(self) -> None:
        for own, job in zip(self._rows, self._jobs(), strict=True):
            own.job = job
            own.tick.setEnabled(not job.refusal)
            own.trade.setText(job.trade)
        try:
            chosen = self._chosen()
        except UserError as error:
            self.total.setText(str(error).capitalize())
            restyle(self.total, "role", "bad")
            return
        quote = self._rated.quote(chosen, self._rated.system.repair_options.fill(self.options.values))
        for own in self._rows:
            price = quote.jobs.get(own.job.key) if quote else None
            own.price.setText(self._price(price) if price else "")
            own.remark.setText(own.job.refusal or (price.remark if price else ""))
        lines = (
            [f"{trade.capitalize()}: {self._price(price)}" for trade, price in quote.trades.items()] if quote else []
        )
        if not quote and chosen:
            lines.append(f"The {self._rated.system.name} rules name no price or time for repairs.")
        if self.tailor.isChecked():
            lines.append(f"Tailor: {counted(_TAILORING_DAYS, 'day')}")
        self.total.setText("\n".join(lines))
        restyle(self.total, "role", "title" if quote else "muted")

    def repaired(self) -> Suit:
        suit = self._rated.mend(self._chosen())
        return tailored(suit) if self.tailor.isChecked() else suit

    @property
    def has_work(self) -> bool:
        return bool(self._rows) or self.tailor.isChecked()


def repair(session: Session, parent: QWidget) -> None:
    sheet = RepairSheet(session.rated)
    if not sheet.has_work:
        session.say(f"{session.suit_name} has nothing that can be repaired under the {session.system.name} rules.")
        return
    name = session.suit_name

    def act() -> None:
        session.edit_suit(f"repair {name}", sheet.repaired())
        session.say("  ".join([f"Repaired {name}.", *sheet.total.text().split("\n")]))

    ActionDialog(parent, f"Repair: {name}", sheet, "Repair", act).run()
