"""Lists what a question allows to be put on, and the groups of slots that it goes on."""

from dataclasses import replace
from typing import Any, NamedTuple

from workshop.analysis.optimizer.question import COST, Question, can_hold_a_shield
from workshop.base import limits
from workshop.model.items import Role
from workshop.model.piece import Piece, new_pieces
from workshop.rules.api.choices import Choice, Origin
from workshop.rules.api.goals import Goals
from workshop.rules.api.rated import RatedSuit

EXTREMITIES = {"right_arm": "hands", "right_leg": "feet"}
"""For a limb, the slot that can match it."""


class Group(NamedTuple):
    """Slots that wear the same stack. The shield and the ward each have a group too, with no slots."""

    slots: tuple[str, ...]
    share: float = 0
    role: Role = Role.ARMOR


def _is_device(present: RatedSuit, piece: Piece) -> bool:
    """A ward with a price is a device, such as an energy shield. Any other is a spell."""
    return piece.role is Role.WARD and present.rates(piece) and bool(present.equipment.figure(piece, COST))


def changeable_gear(present: RatedSuit) -> list[Piece]:
    """Returns the equipped shield and the outermost device. Spells, further devices and natural armor stay on."""
    shields = present.suit.by_role[Role.SHIELD]
    devices = [piece for piece in present.suit.pieces if _is_device(present, piece)]
    return [*shields, *devices[:1]]


def owned_choices(question: Question, goals: Goals[Any], equipped: list[Piece]) -> list[Choice]:
    """Returns the kept pieces, the shield and the device. An upgrade adds all else that is owned, and its repairs."""
    pieces = [piece for piece in equipped if piece.role is not Role.ARMOR or goals.counts(piece)]
    if question.upgrade:
        pieces += [piece for piece in (*question.wearer.pack, *question.stash) if _is_usable(question, goals, piece)]
    choices = []
    for piece in pieces:
        if piece.id in question.kept_ids:
            choices.append(Choice.of(piece, Origin.KEPT))
        elif question.upgrade or piece.role is not Role.ARMOR:
            choices.append(Choice.of(piece, Origin.OWNED))
        if question.upgrade and (repair := goals.repaired(piece)):
            mended, price = repair
            choices.append(Choice.of(mended, Origin.REPAIRED, price))
    return choices


def _is_usable(question: Question, goals: Goals[Any], spare: Piece) -> bool:
    wearer = question.wearer
    if spare.role is Role.ARMOR:
        fits = goals.counts(spare) and not wearer.suit.misfit(spare)
    elif spare.role is Role.SHIELD:
        fits = question.present.rates(spare) and can_hold_a_shield(wearer)
    else:
        fits = _is_device(question.present, spare)
    return fits and not wearer.restrictions.objections(spare.armor)


def new_choices(question: Question, goals: Goals[Any]) -> list[Choice]:
    """Returns what can be bought. Of equal choices, the search takes the earlier."""
    by_measure = [armor for armor in question.wearable if armor.role is Role.ARMOR and not armor.covers]
    choices = goals.made_to_measure(by_measure)
    for armor in question.wearable:
        if armor.role is Role.ARMOR and not armor.covers:
            continue
        [piece] = new_pieces(armor, goals.body)
        if armor.role is not Role.ARMOR or goals.counts(piece):
            choices.append(Choice.of(piece, Origin.BOUGHT))
    return choices


def gear_groups(goals: Goals[Any]) -> list[Group]:
    """Returns a group for the shield, and one for a device unless the wearer has all the wards that it can have."""
    groups = [Group((), role=Role.SHIELD)]
    if len(goals.bare.suit.by_role[Role.WARD]) < limits.WARDS:
        groups.append(Group((), role=Role.WARD))
    return groups


def armor_groups(question: Question, goals: Goals[Any], owned: list[Choice]) -> tuple[list[Group], list[Choice]]:
    """Returns the groups, largest first, and the owned choices with each tied left and right joined into one.

    Limbs are tied only where all that is owned for one side has its like on the other.
    """
    groups: list[tuple[str, ...]] = []
    for twins in dict.fromkeys(map(goals.body.mirrored, goals.slots)):
        paired = _paired(twins, owned) if question.tie_limbs and len(twins) == 2 else None
        if paired is None:
            groups += [(slot,) for slot in twins]
        else:
            groups.append(twins)
            owned = paired
    if question.match_extremities:
        groups = _with_matching_extremities(groups, owned)
    groups.sort(key=lambda slots: -sum(goals.body.shares[slot] for slot in slots))
    return [Group(slots, sum(goals.shares[slot] for slot in slots)) for slots in groups], owned


def _with_matching_extremities(groups: list[tuple[str, ...]], owned: list[Choice]) -> list[tuple[str, ...]]:
    """Joins the hands to an arm's group and the feet to a leg's, unless something is owned for them."""
    owned_slots = {slot for choice in owned for slot in choice.slots}
    for limb, end in EXTREMITIES.items():
        has_limb = any(limb in slots for slots in groups)
        if has_limb and (end,) in groups and end not in owned_slots:
            groups = [(*slots, end) if limb in slots else slots for slots in groups if slots != (end,)]
    return groups


def _paired(twins: tuple[str, ...], owned: list[Choice]) -> list[Choice] | None:
    """Joins each choice for the left limb with its like for the right. Returns None if any is left over."""
    left, right = twins
    rights = [choice for choice in owned if right in choice.slots and left not in choice.slots]
    unmatched = list(rights)
    result = []
    for choice in owned:
        if choice in rights:
            continue
        if left in choice.slots and right not in choice.slots:
            twin = next((other for other in unmatched if _alike(choice, other)), None)
            if twin is None:
                return None
            unmatched.remove(twin)
            price = choice.repair_price + twin.repair_price
            choice = replace(choice, pieces=choice.pieces + twin.pieces, repair_price=price)
        result.append(choice)
    return None if unmatched else result


def _alike(one: Choice, other: Choice) -> bool:
    if len(one.slots) != 1 or len(other.slots) != 1 or one.origin is not other.origin:
        return False
    [first] = one.pieces
    [second] = other.pieces
    return (first.item, first.wear, first.made_for) == (second.item, second.wear, second.made_for)
