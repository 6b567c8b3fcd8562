"""Buying, selling and paying in the window. Each is one undo step, and a purse that is short asks first."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from workshop.model.campaign import Campaign
from workshop.model.piece import Piece
from workshop.play import trade
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs

_CHIP_IN, _DEBT = "The others chip in", "Go into debt"
_MOST_LINES = 6


def pay(session: Session, parent: QWidget, text: str, campaign: Campaign) -> bool:
    """Makes the edit named `text`, and shows what it added to the log. Returns False if the user backs out."""
    if lacking := trade.shortfalls(session.campaign, campaign):
        lines = [f"{campaign.by_id[key].name} is {trade.money(campaign, sum_)} short." for key, sum_ in lacking.items()]
        lines[_MOST_LINES:] = [f"So are {len(lines) - _MOST_LINES} more."] if len(lines) > _MOST_LINES else []
        helped = trade.chipped_in(campaign, lacking)
        if helped and (owed := sum(trade.shortfalls(session.campaign, helped).values())):
            lines.append(f"Even if the others chip in all that they have, {trade.money(campaign, owed)} stays owed.")
        if not (answer := dialogs.ask(parent, "\n".join(lines), *([_CHIP_IN] if helped else []), _DEBT)):
            return False
        campaign = helped if helped and answer == _CHIP_IN else campaign
    events = campaign.log[len(session.campaign.log) :]
    session.edit(text, campaign)
    session.say(" ".join(event.line for event in events[:_MOST_LINES]))
    return True


def buy(session: Session, parent: QWidget, pieces: Iterable[Piece], equip: bool = True) -> bool:
    """Buys pieces for the session's wearer."""
    with session.refusing():
        return pay(session, parent, "buy", trade.buy(session.campaign, session.wearer.id, pieces, equip))
    return False


def sell(session: Session, parent: QWidget, pieces: Iterable[Piece]) -> bool:
    with session.refusing():
        return pay(session, parent, "sell", trade.sell(session.campaign, [piece.id for piece in pieces]))
    return False
