"""What the parts of the Fight step share: who attacks, the dice, and carrying out an order."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import QObject, Signal

from workshop.base.errors import UserError
from workshop.model.group import PARTY
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop.play import turns
from workshop.play.entry import Entered, Scene, enter
from workshop_ui.state.session import Session


class GameTable(QObject):
    reported = Signal(list)
    """The lines that tell what an order did."""
    refused = Signal(str)
    attacker_changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.random = Random()
        self._out_of_turn: tuple[object, Id] | None = None

    @property
    def encounter(self) -> Id:
        """The group that keeps the fight's turns. Without an encounter, the party keeps them itself."""
        return self.session.encounter.id if self.session.encounter else PARTY

    def _moment(self) -> object:
        group = self.session.campaign.group(self.encounter)
        return group.id, group.round, group.turn

    @property
    def attacker(self) -> Wearer | None:
        """The combatant whose turn it is, unless another has been chosen during this turn."""
        campaign = self.session.campaign
        if self._out_of_turn and self._out_of_turn[0] == self._moment() and self._out_of_turn[1] in campaign.by_id:
            return campaign.by_id[self._out_of_turn[1]]
        return turns.acting(campaign, self.encounter)

    def choose_attacker(self, wearer: Id) -> None:
        self._out_of_turn = self._moment(), wearer
        self.attacker_changed.emit()

    def submit(self, text: str) -> bool:
        """Carries out a line as if it had been typed."""
        return self.carry_out(lambda scene: enter(scene, text))

    def carry_out(self, order: Callable[[Scene], Entered]) -> bool:
        """Applies an order, or reports why it is refused and returns False."""
        try:
            self.apply(order)
        except UserError as error:
            self.refused.emit(str(error))
            return False
        return True

    def apply(self, order: Callable[[Scene], Entered]) -> None:
        """Makes one undo step of an order, and reports what it did."""
        session = self.session
        selected = [wearer.id for wearer in session.selected]
        entered = order(Scene(session.campaign, selected, self.encounter, session.items, self.random))
        session.edit(entered.action, entered.campaign, choose=entered.chosen)
        if entered.chosen is not None:
            session.select(entered.chosen)
        self.reported.emit(entered.lines)
