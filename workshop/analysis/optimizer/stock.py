"""Lists what a question allows to be put on, and groups the slots that are to wear the same."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from workshop.analysis.optimizer.question import Question
from workshop.model.items import Role
from workshop.model.piece import Piece, new_pieces
from workshop.rules.api.choices import Choice, Origin
from workshop.rules.api.goals import Goals

SlotGroup = tuple[str, ...]
"""Slots that wear the same stack."""

EXTREMITIES = {"right_arm": "hands", "right_leg": "feet"}


def owned_choices(question: Question, goals: Goals[Any]) -> Iterator[Choice]:
    """Yields the kept pieces. An upgrade adds the rest of the suit, the pack, the stash and their repairs."""
    wearer, kept = question.wearer, {piece.id for piece in question.kept}
    equipped = [piece for piece in goals.equipped if goals.counts(piece)]
    yield from (Choice.of(piece, Origin.KEPT) for piece in equipped if piece.id in kept)
    if not question.upgrade:
        return
    spare = [
        piece
        for piece in (*wearer.pack, *question.stash)
        if piece.role is Role.ARMOR and goals.counts(piece)
        if not (wearer.suit.misfit(piece) or wearer.restrictions.objections(piece.armor))
    ]
    for piece in (*equipped, *spare):
        if piece.id not in kept:
            yield Choice.of(piece, Origin.OWNED)
        if repair := goals.repaired(piece):
            yield Choice.of(repair[0], Origin.REPAIRED, repair[1])


def new_choices(question: Question, goals: Goals[Any]) -> Iterator[Choice]:
    """Yields what can be bought. Of equal choices, the search takes the earlier."""
    types = [armor for armor in question.wearable if armor.role is Role.ARMOR]
    yield from goals.made_to_measure([armor for armor in types if not armor.covers])
    for armor in types:
        if armor.covers and goals.counts(piece := new_pieces(armor, goals.body)[0]):
            yield Choice.of(piece, Origin.BOUGHT)


def slot_groups(question: Question, goals: Goals[Any], owned: list[Choice]) -> tuple[list[SlotGroup], list[Choice]]:
    """Returns the groups, largest first, and the owned choices with each left and right made one.

    Limbs are tied only where all that is owned for one side has its like on the other.
    """
    body, groups = goals.body, list[SlotGroup]()
    for twins in dict.fromkeys(map(body.mirrored, goals.slots)):
        paired = _paired(twins, owned) if question.tie_limbs and len(twins) == 2 else None
        groups += [(slot,) for slot in twins] if paired is None else [twins]
        owned = owned if paired is None else paired
    taken = {slot for choice in owned for slot in choice.slots}
    for limb, end in EXTREMITIES.items():
        if question.match_extremities and (end,) in groups and limb in body.slot and end not in taken:
            groups = [(*group, end) if limb in group else group for group in groups if group != (end,)]
    return sorted(groups, key=lambda group: -sum(body.shares[slot] for slot in group)), owned


def _paired(twins: SlotGroup, owned: list[Choice]) -> list[Choice] | None:
    left, right = twins
    rights = [choice for choice in owned if right in choice.slots and left not in choice.slots]
    result = []
    for choice in [choice for choice in owned if choice not in rights]:
        if left in choice.slots and right not in choice.slots:
            twin = next((other for other in rights if _alike(choice, other)), None)
            if twin is None:
                return None
            rights.remove(twin)
            price = choice.repair_price + twin.repair_price
            choice = replace(choice, pieces=choice.pieces + twin.pieces, repair_price=price)
        result.append(choice)
    return None if rights else result


def _alike(one: Choice, other: Choice) -> bool:
    def design(piece: Piece) -> object:
        return piece.item, piece.wear, piece.made_for

    same_size = len(one.slots) == len(other.slots) == 1
    return same_size and one.origin is other.origin and design(one.pieces[0]) == design(other.pieces[0])
