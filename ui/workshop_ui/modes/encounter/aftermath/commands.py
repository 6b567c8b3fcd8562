"""The Repair and Give commands, for the selected wearers."""

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from workshop.base.errors import UserError
from workshop.play import loot
from workshop.play.bill import Estimate
from workshop.play.lots import appraise, lots_of
from workshop.play.trade import Owner
from workshop_ui.modes.encounter.aftermath.bill import BillView
from workshop_ui.modes.encounter.aftermath.lot_table import LotRow, LotTable
from workshop_ui.modes.encounter.aftermath.trees import children
from workshop_ui.state.session import Session
from workshop_ui.widgets import trading
from workshop_ui.widgets.basic import button, column, combo, container, label, row
from workshop_ui.widgets.dialogs import ActionDialog
from workshop_ui.widgets.theme import GRID

_GIFT_NOTE = "A piece keeps its wear, and armor is ill-fitting until tailored. Whatever it displaces goes to the pack."


def repair(session: Session, parent: QWidget) -> None:
    if not Estimate(session.campaign, session.selected).jobs:
        session.say(f"{session.selection_title}: nothing needs repair under the {session.system.name} rules.")
        return
    dialog = QDialog(parent)
    dialog.setWindowTitle(f"Repair: {session.selection_title}")
    bill = BillView(session, lambda: session.selected)
    bill.paid.connect(dialog.accept)
    bill.buttons.insertWidget(bill.buttons.count() - 1, button("Close", dialog.reject))
    dialog.setLayout(column(bill, margin=2 * GRID))
    dialog.resize(86 * GRID, 60 * GRID)
    dialog.exec()
    dialog.deleteLater()


def give(session: Session, parent: QWidget) -> None:
    campaign, givers = session.campaign, session.selected
    table = LotTable(session, "Pieces", "Owner")
    lots = [(lot, giver) for giver in givers for lot in lots_of(loot.portable(giver), giver.suit.fit)]
    if not lots:
        raise UserError(f"There is nothing to take from {session.selection_title}.")
    table.set_rows([table.make_row(lot, appraise(campaign, lot), giver.name) for lot, giver in lots])
    table.setMinimumSize(64 * GRID, 34 * GRID)
    _preselect(table, session)
    others = [wearer for wearer in campaign.wearers if wearer.id not in session.selection.wearers]
    takers: list[Owner] = [campaign.party, *others]
    taker = combo("To", [f"{campaign.party.name}'s stash", *(wearer.name for wearer in others)])
    equip = QCheckBox("Equip")
    equip.setChecked(True)

    def apply() -> None:
        chosen, piece_ids = takers[taker.currentIndex()], [piece.id for piece in table.selected_pieces()]
        trading.pay(
            session, parent, f"give to {chosen.name}", loot.give(campaign, piece_ids, chosen, equip.isChecked())
        )

    choices = row(button("Select all", table.selectAll), label("To"), (taker, 1), equip)
    content = container(column((table, 1), choices, label(_GIFT_NOTE, "muted", wrap=True)))
    ActionDialog(parent, f"Give pieces of {session.selection_title}", content, "Give", apply).run()


def _preselect(table: LotTable, session: Session) -> None:
    """Selects the piece that is chosen on the doll; with several wearers selected, all that they have."""
    piece = session.piece
    if len(session.selected) > 1 or not piece:
        table.selectAll()
        return
    for line in (line for line in table.rows if piece in line.lot.pieces):
        line.setExpanded(len(line.lot.pieces) > 1)
        for each in (line, *children(line)):
            each.setSelected(isinstance(each, LotRow) and each.lot.pieces == (piece,))
