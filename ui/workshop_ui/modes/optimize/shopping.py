"""The chosen suit's shopping list, and what can be done with it."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTreeWidget, QWidget

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.applying import applied, kept_as_outfit, purchased
from workshop.analysis.optimizer.question import Proposal, Question
from workshop.base import limits
from workshop.base.fields import Field, read_name
from workshop.base.frozen import Figures, Frozen
from workshop.model.campaign import free_name
from workshop.model.ids import Id
from workshop_ui.modes.optimize.tables import Table
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, button, column, heading, row, tip
from workshop_ui.widgets.dialogs import fill_in
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.trading import pay

_COLUMNS = ("Piece", "On", "Weight", "Price")
_OUTFIT_NAME = Field("name", "Name", "text", default="", required=True, high=limits.NAME)


class ShoppingList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._answer: tuple[Question, Proposal] | None = None
        self._designs: set[Id] = set()
        """The new pieces that Apply has put on, which nobody has paid for."""
        self.table = Table("Shopping list", 2)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.total, self._remarks = Line(), Line("muted")
        self.total.setFont(font(13, bold=True))
        self._copy = button("Copy", self._copy_list, "Copy the list as text")
        self._keep = button("Keep as outfit", self._keep_outfit, "Save it as an outfit to try, with its shopping list")
        self._apply = button("Apply", self._try_on, "Put it on without paying for or repairing anything")
        self._buy = button("Buy", self._purchase, "Pay from the purse, and put it on", "primary")
        top = row(heading("Shopping list"), None, self._copy, self._keep, self._apply, self._buy, spacing=GRID // 2)
        self.setLayout(column(top, (self.table, 1), self.total, self._remarks, spacing=GRID // 2))
        self.set(None)

    def set(self, answer: tuple[Question, Proposal] | None) -> None:
        self._answer, remarks = answer, []
        for widget in (self._copy, self._keep, self._apply, self._buy):
            widget.setEnabled(bool(answer))
        rows = wording.shopping_rows(*answer) if answer else []
        self.table.fill(_COLUMNS, ((line.name, line.slots, line.weight, line.price) for line in rows))
        self.total.setText(wording.total(answer[1]) if answer else "")
        if answer:
            question, proposal = answer
            pieces = ({piece.id for piece in suit.pieces} for suit in (question.wearer.suit, proposal.rated.suit))
            self._apply.setEnabled(next(pieces) != next(pieces))
            self._buy.setEnabled(bool(proposal.bought or proposal.repairs))
            remarks = [problem.text for problem in proposal.rated.problems()]
        self._remarks.setText(" · ".join(remarks))
        self._remarks.setToolTip(tip("\n".join(remarks)))
        self._remarks.setVisible(bool(remarks))

    def _copy_list(self) -> None:
        assert self._answer
        QGuiApplication.clipboard().setText(wording.shopping_list(*self._answer))
        self._session.say("The shopping list is copied.")

    def _try_on(self) -> None:
        assert self._answer
        session, (question, proposal) = self._session, self._answer
        with session.refusing():
            session.edit("apply the advice", applied(session.campaign, question.wearer.id, proposal, self._designs))
            self._designs.update(piece.id for piece in proposal.bought)
            wearer, before = session.wearer, {piece.id for piece in question.wearer.pack}
            packed = " What came off is in the pack." * any(piece.id not in before for piece in wearer.pack)
            unpaid = " Nothing was paid for or repaired." * bool(proposal.bought or proposal.repairs)
            session.say(f"{wearer.name} now has this suit on.{packed}{unpaid}")

    def _purchase(self) -> None:
        assert self._answer
        session, (question, proposal) = self._session, self._answer
        with session.refusing():
            pay(
                session,
                self,
                "buy the advice",
                purchased(session.campaign, question.wearer.id, proposal, self._designs),
            )

    def _keep_outfit(self) -> None:
        assert self._answer
        session, (question, proposal) = self._session, self._answer
        taken = [outfit.name for outfit in question.wearer.outfits]

        def keep(values: Figures) -> None:
            name = free_name(read_name(values.get("name", "")), taken)
            session.edit("keep an outfit", kept_as_outfit(session.campaign, question.wearer.id, proposal, name))
            session.say(
                f"{question.wearer.name} has the outfit {name}. Switch to it in Design, or compare it in Curves."
            )

        fill_in(self, "Keep as outfit", [_OUTFIT_NAME], "Keep", keep, Frozen(name=free_name("To try", taken)))
