"""Pieces that change hands."""

from collections.abc import Iterable
from dataclasses import replace

from workshop.base.errors import UserError
from workshop.model.campaign import Campaign
from workshop.model.items import Piece
from workshop.model.suit import Suit


def handed_over(campaign: Campaign, giver: Suit, pieces: Iterable[Piece], taker: Suit) -> Campaign:
    """The pieces keep their wear and are ill-fitting. Any that they displace go to the giver, so none is lost."""
    if giver.name == taker.name:
        raise UserError(f"{giver.name} already wears it")
    given = list(pieces)
    places = {piece.place for piece in given}
    returned = [piece for piece in taker.pieces if piece.place in places]
    return campaign.with_suits(
        giver.without(given).with_pieces(replace(piece, ill_fitting=True) for piece in returned),
        taker.with_pieces(replace(piece, ill_fitting=True) for piece in given),
    )


def tailored(suit: Suit) -> Suit:
    return suit.with_pieces(replace(piece, ill_fitting=False) for piece in suit.pieces if piece.ill_fitting)
