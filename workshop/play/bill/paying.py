"""Having the work on a bill done, or buying new instead."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY
from workshop.base.numbers import counted
from workshop.model.campaign import Campaign
from workshop.model.ids import Id
from workshop.model.piece import Piece
from workshop.model.wearer import Wearer
from workshop.play.bill.bills import TAILOR, Estimate, Work, repairs_in
from workshop.play.log import add_event
from workshop.play.trade import buy, with_coins


def pay(estimate: Estimate, work: Work, *, charge: bool = True) -> Campaign:
    """Mends and tailors, and takes each wearer's part of the bill from its own purse unless `charge` is off."""
    bill = estimate.bill(work)
    if not bill.wearers:
        raise UserError("Tick at least one line of the bill first.")
    mended, pieces = [], list[Id]()
    for part in bill.wearers:
        suit = estimate.rated[part.wearer.id].mend(repairs_in(part.points))
        if TAILOR in part.points:
            suit = suit.with_wear_of(replace(piece, ill_fitting=False) for piece in suit.pieces if piece.ill_fitting)
        # What has been paid for must go to the pack when it comes off, although it may now look new.
        worked_on = {piece for key in part.points for piece in part.jobs[key].pieces}
        suit = suit.with_wear_of(replace(piece, acquired=True) for piece in suit.pieces if piece.id in worked_on)
        mended.append(replace(part.wearer, suit=suit))
        pieces += sorted(worked_on)
    campaign = estimate.campaign.with_wearers(*mended)
    if charge:
        campaign = with_coins(campaign, {part.wearer.id: -part.coins for part in bill.wearers})
    names = ", ".join(wearer.name for wearer in mended) if len(mended) <= 4 else counted(len(mended), "wearer")
    line = f"Repairs for {names}: {bill.price_text(bill.coins, bill.days)}{'' if charge else ', not charged'}."
    return add_event(campaign, line, wearers=tuple(wearer.id for wearer in mended), pieces=tuple(pieces))


def repair_pieces(campaign: Campaign, piece_ids: Collection[Id]) -> Campaign:
    """Pays for mending those equipped pieces in full, by the system's usual means."""
    wanted = set(piece_ids)
    estimate = Estimate(campaign, _owners(campaign, wanted))
    work = {
        wearer: {key: amount for key, amount in points.items() if wanted & set(estimate.jobs[wearer][key].pieces)}
        for wearer, points in estimate.everything().items()
    }
    return pay(estimate, work)


def buy_new(campaign: Campaign, piece_ids: Collection[Id]) -> Campaign:
    """Buys and equips a new piece in place of each of those. The old ones go to the pack."""
    wanted = set(piece_ids)
    for wearer in _owners(campaign, wanted):
        campaign = buy(campaign, wearer.id, new_copies(piece for piece in wearer.suit.pieces if piece.id in wanted))
    return campaign


def new_copies(pieces: Iterable[Piece]) -> list[Piece]:
    """Returns undamaged pieces of the same design, made to measure."""
    return [replace(piece.copy(), wear=EMPTY, made_for=None, ill_fitting=False, acquired=False) for piece in pieces]


def _owners(campaign: Campaign, piece_ids: set[Id]) -> list[Wearer]:
    return [wearer for wearer in campaign.wearers if not piece_ids.isdisjoint(wearer.owned)]
