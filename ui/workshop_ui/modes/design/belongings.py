"""The line under the stats that keeps a wearer's purse, pack and load in view."""

from PySide6.QtCore import Signal

from workshop.base import units
from workshop.base.numbers import Number, counted, show
from workshop.model.items import Role
from workshop.model.piece import Fit, Piece
from workshop.rules import rate_piece
from workshop.rules.api.stats import WEIGHT
from workshop.rules.api.system import RuleSystem
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import row
from workshop_ui.widgets.stats import Readout
from workshop_ui.widgets.view import View


def weight_now(system: RuleSystem, piece: Piece, fit: Fit) -> Number:
    """Returns what a piece weighs by itself, with its wear."""
    rated = rate_piece(system, piece, fit)
    weight: Number = rated.piece_weight(piece) if piece.role is Role.WEAPON else rated.stats(rated.state)[WEIGHT.key]
    return weight


class Belongings(View):
    opened = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.purse, self.pack, self.carried = readouts = Readout(), Readout(), Readout()
        self._packed: tuple[object, Number] = (None, 0)
        for readout in readouts:
            readout.clicked.connect(self.opened)
        self.carried.setToolTip("Armor, shield, weapon and pack together")
        widths = 110, 76, 150
        for readout, width in zip(readouts, widths, strict=True):
            # Any wider, and a value would stand nearer to the next title than to its own.
            readout.setMaximumWidth(width)
        self.setLayout(row(*zip(readouts, widths, strict=True), spacing=12))

    def refresh(self) -> None:
        wearer, system, rated = self.session.wearer, self.session.system, self.session.rated
        if self._packed[0] != (basis := (wearer.pack, system, wearer.suit.fit)):
            self._packed = basis, sum(weight_now(system, piece, wearer.suit.fit) for piece in wearer.pack)
        held = sum(map(rated.piece_weight, wearer.suit.by_role[Role.WEAPON]))
        self.purse.show_text("Purse", show(wearer.purse, 0))
        self.purse.setToolTip(units.amount(wearer.purse, system.money))
        self.pack.show_text("Pack", str(len(wearer.pack)))
        self.pack.setToolTip(counted(len(wearer.pack), "piece"))
        load = rated.reading(rated.state)[WEIGHT.key] + held + self._packed[1]
        self.carried.show_text("Carried", units.amount(load, WEIGHT.unit, 1))
