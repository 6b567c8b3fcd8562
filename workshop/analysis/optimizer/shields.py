"""Single moves for a wearer who has a shield equipped: repairing it, or taking another."""

from collections.abc import Iterator

import numpy as np

from workshop.analysis.optimizer.question import Proposal
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.goals import full_repair

_MOST = 4
"""Owned shields that are tried, and new ones. Of more, some are taken from across the range of prices."""


def shield_moves(wardrobe: Wardrobe) -> list[Proposal]:
    """Returns those within the caps. Nobody is given a first shield, since it may have no hand free."""
    question = wardrobe.question
    return [move for move in _moves(wardrobe) if not move.passed(question.caps.items())] if question.upgrade else []


def _moves(wardrobe: Wardrobe) -> Iterator[Proposal]:
    question, present = wardrobe.question, wardrobe.question.present
    if not (shield := present.suit.equipped(Role.SHIELD)):
        return
    rest = present.suit.without([shield]).pieces
    if repair := full_repair(present, shield):
        yield wardrobe.rated([*rest, repair[0]], repairs=[repair])
    spare = [piece for piece in (*question.wearer.pack, *question.stash) if piece.role is Role.SHIELD]
    allowed = [piece for piece in spare if not question.wearer.restrictions.objections(piece.armor)]
    for piece in _spread(wardrobe, allowed):
        yield wardrobe.rated([*rest, piece])
    for piece in _spread(wardrobe, [Piece(armor) for armor in question.wearable if armor.role is Role.SHIELD]):
        yield wardrobe.rated([*rest, piece], bought=[piece])


def _spread(wardrobe: Wardrobe, shields: list[Piece]) -> list[Piece]:
    present = wardrobe.question.present
    shields = sorted(filter(present.rates, shields), key=present.piece_cost)
    return [shields[index] for index in np.linspace(0, len(shields) - 1, min(len(shields), _MOST)).round().astype(int)]
