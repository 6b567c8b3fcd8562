"""The dialog that moves pieces to another wearer."""

from PySide6.QtWidgets import QCheckBox, QWidget

from workshop.base.errors import UserError
from workshop.base.numbers import percent
from workshop.play.loot import handed_over
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import button, column, combo, holding, label, no_mnemonic, row, scrolling
from workshop_ui.widgets.dialogs import ActionDialog

_NOTE = "A piece keeps its wear, and is ill-fitting until tailored (Repair). If its place is taken, the two swap."


def give(session: Session, parent: QWidget) -> None:
    giver, rated = session.suit, session.rated
    others = [name for name in session.campaign.positions if name != giver.name]
    if not (giver.pieces and others):
        raise UserError("There is no other suit to give to." if giver.pieces else f"{giver.name} wears nothing.")
    ticks = {}
    for piece in giver.pieces:
        left = rated.condition(rated.state, piece).left if piece in rated.pieces else 1
        ticks[piece] = QCheckBox(no_mnemonic(piece.title + (f", {percent(left)}" if left < 1 else "")))
        ticks[piece].setAccessibleName(piece.title)
        ticks[piece].setChecked(piece == session.piece)
    taker = combo("To", others)

    def act() -> None:
        if not (pieces := [piece for piece, tick in ticks.items() if tick.isChecked()]):
            raise UserError("tick at least one piece")
        name = others[taker.currentIndex()]
        campaign = handed_over(session.campaign, giver, pieces, session.campaign.suit(name))
        returned = [piece.title for piece in campaign.suit(giver.name).pieces if piece not in giver.pieces]
        session.edit(f"give to {name}", campaign, choose=name)
        swap = f"; {giver.name} gets {', '.join(returned)}" if returned else ""
        session.say(f"{name} takes {', '.join(piece.title for piece in pieces)}{swap}.")

    def tick_all(on: bool) -> None:
        for tick in ticks.values():
            tick.setChecked(on)

    pieces = scrolling(holding(column(*ticks.values(), None, spacing=4)))
    every = button("All", lambda: tick_all(True)), button("None", lambda: tick_all(False))
    content = holding(column((pieces, 1), row(*every, label("To"), (taker, 1)), label(_NOTE, "muted", wrap=True)))
    ActionDialog(parent, f"Give pieces of {giver.name}", content, "Give", act).run()
