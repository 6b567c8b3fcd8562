"""What is worn although the system does not count it, such as gloves and boots under Palladium."""

from dataclasses import replace
from typing import Any

from workshop.analysis.optimizer.question import Question
from workshop.analysis.optimizer.stock import EXTREMITIES
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.goals import Goals


def with_uncounted(question: Question, goals: Goals[Any], equipped: list[Piece], chosen: list[Piece]) -> list[Piece]:
    """Adds to the chosen pieces the uncounted ones that stay on, and new ones that match the limbs."""
    uncounted = [piece for piece in equipped if piece.role is Role.ARMOR and not goals.counts(piece)]
    wanted = [piece for piece in uncounted if piece.id in question.kept_ids]
    if question.upgrade:
        # Gloves and boots come off together with the sleeve or leg of their type.
        wanted += [piece for piece in uncounted if _has_limb(piece, chosen) or not _has_limb(piece, equipped)]
    for piece in chosen if question.match_extremities else ():
        end = EXTREMITIES.get(piece.slots[0]) if len(piece.slots) == 1 else None
        if piece.id not in question.owned_ids and end in goals.body.slot and end not in goals.slots:
            wanted.append(replace(piece, slots=(end,)).copy())
    worn = list(chosen)
    for piece in wanted:
        if not any(place in other.places for other in worn for place in piece.places):
            worn.append(piece)
    return worn


def _has_limb(piece: Piece, others: list[Piece]) -> bool:
    """Tells whether the piece is for the hands or feet, and one of the others is the sleeve or leg of its type."""
    limbs = {limb for limb, end in EXTREMITIES.items() if (end,) == piece.slots}
    return any(other.name == piece.name and limbs.intersection(other.slots) for other in others)
