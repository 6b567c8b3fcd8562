"""Pieces that belong together, such as one bandit's leather, and what they are worth."""

from collections.abc import Iterable
from typing import NamedTuple

from workshop.base.numbers import Number, exact, nearest
from workshop.model.campaign import Campaign
from workshop.model.piece import Fit, Piece
from workshop.model.suit import Suit
from workshop.rules import rate_suit, system_of


class Lot(NamedTuple):
    """Pieces of one design on different slots, or a single other thing."""

    pieces: tuple[Piece, ...]
    fit: Fit
    """What they were made for."""

    @property
    def title(self) -> str:
        first = self.pieces[0]
        if len(self.pieces) == 1:
            return first.title
        return f"{first.name} ({self.fit.body.describe(slot for piece in self.pieces for slot in piece.slots)})"


class Appraisal(NamedTuple):
    """What a lot is worth."""

    price: Number
    """When new."""
    condition: float
    """From 1 for new to 0 for wrecked."""
    value: int
    """What it sells for, in whole coins."""


def coins(amount: Number) -> int:
    """Rounds a sum to the whole coins that change hands."""
    return nearest(exact(amount))


def lots_of(pieces: Iterable[Piece], fit: Fit) -> list[Lot]:
    """Groups pieces into lots. A lot runs down the body once, so two suits of one type stay apart.

    `fit` is the owner's, and counts for the pieces that were not made for somebody else.
    """
    lots: list[tuple[list[Piece], Fit]] = []
    unfinished: dict[object, tuple[list[Piece], int]] = {}
    for piece in pieces:
        made_for = piece.made_for or fit
        slots = list(made_for.body.slot)
        place = slots.index(piece.slots[0]) if piece.slots and not piece.ready_made and piece.slots[0] in slots else 0
        design = piece.type.name, piece.role, piece.own_name, piece.basics, piece.blocks, made_for
        members, last_place = unfinished.get(design, ([], place))
        if place <= last_place:
            lots.append((members := [], made_for))
        members.append(piece)
        unfinished[design] = members, place
    return [Lot(tuple(members), made_for) for members, made_for in lots]


def appraise(campaign: Campaign, lot: Lot) -> Appraisal:
    """Gear sells for the campaign's `resale` part of its price, times the part of it that is left."""
    rated = rate_suit(system_of(campaign), Suit(lot.fit, lot.pieces), campaign.house)
    parts = [(rated.piece_cost(piece), rated.part_left(piece)) for piece in lot.pieces]
    price, left = sum(cost for cost, _ in parts), sum(cost * left for cost, left in parts)
    condition = left / price if price else sum(left for _, left in parts) / len(parts)
    # Rounding first keeps a float's last digit from tipping half a coin.
    return Appraisal(price, float(condition), coins(round(campaign.resale * left, 6)))


def describe(lots: Iterable[Lot]) -> str:
    """Names a few lots, or counts many, for a line of the log."""
    titles = [lot.title for lot in lots]
    return ", ".join(titles) if len(titles) <= 3 else f"{titles[0]} and {len(titles) - 1} other things"
