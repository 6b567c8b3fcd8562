"""Tells which pieces of today are those of a format 1 log, which had no ids."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import count

from workshop.model.campaign import Campaign
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.wearer import Wearer


@dataclass
class _Stay:
    """The time for which a wearer had a piece, as positions in the log."""

    owner: Id
    piece: Piece
    """As it was first seen."""
    first: int
    last: int
    id: Id


def with_log_linked(campaign: Campaign) -> Campaign:
    """Gives the pieces of old checkpoints the ids of the pieces that they have become."""
    log = list(campaign.log)
    seen = {index: event.start.wearer for index, event in enumerate(log) if event.start}
    if not seen:
        return campaign
    likenesses = {index: _by_likeness(wearer) for index, wearer in seen.items()}
    today = [(len(log), wearer.id, _by_likeness(wearer)) for wearer in campaign.wearers]
    stays: dict[tuple[Id, Hashable], _Stay] = {}
    for index, owner, pieces in (*((index, seen[index].id, by_key) for index, by_key in likenesses.items()), *today):
        for key, piece in pieces.items():
            stay = stays.setdefault((owner, key), _Stay(owner, piece, index, index, piece.id))
            stay.last, stay.id = index, piece.id
    _follow_moves(list(stays.values()), len(log))
    for index, wearer in seen.items():
        linked = tuple(replace(piece, id=stays[wearer.id, key].id) for key, piece in likenesses[index].items())
        start = log[index].start
        assert start
        wearer = replace(wearer, suit=replace(wearer.suit, pieces=linked))
        log[index] = replace(log[index], start=start._replace(wearer=wearer))
    return replace(campaign, log=tuple(log))


def _by_likeness(wearer: Wearer) -> dict[Hashable, Piece]:
    """Format 1 knew armor by its slot and type, a weapon by its name, and other gear by its role."""
    pieces: dict[Hashable, Piece] = {}
    for piece in wearer.suit.pieces:
        likeness = piece.slots, piece.role, piece.type.name if piece.slots or piece.role is Role.WEAPON else ""
        pieces[next((likeness, twin) for twin in count() if (likeness, twin) not in pieces)] = piece
    return pieces


def _follow_moves(stays: list[_Stay], today: int) -> None:
    """Links armor that is gone to armor that turned up damaged later, where only one pairing is possible.

    A gift turned up ill-fitting and of the same type. What was kept as a type turned up in the same wearer's suit.
    """
    gone: dict[Hashable, list[_Stay]] = {}
    come: dict[Hashable, list[_Stay]] = {}
    for stay in (stay for stay in stays if stay.piece.slots):
        as_gift, as_type = (stay.piece.places, stay.piece.type.name), (stay.piece.places, stay.owner)
        if stay.last < today:
            gone.setdefault(as_gift, []).append(stay)
            gone.setdefault(as_type, []).append(stay)
        elif stay.piece.wear:
            come.setdefault(as_gift if stay.piece.ill_fitting else as_type, []).append(stay)
    for key, (new, *others) in come.items():
        earlier = [old for old in gone.get(key, ()) if old.last < new.first]
        if len(earlier) == 1 and not others:
            earlier[0].id = new.id
