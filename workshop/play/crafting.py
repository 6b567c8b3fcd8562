"""Changing the figures of a piece, a type or a weapon."""

from collections.abc import Collection
from typing import Any

from workshop.files.campaign.items import AnyItem, block_form
from workshop.model.items import ArmorType, Piece, Weapon
from workshop.model.suit import Suit
from workshop.rules.api.system import RuleSystem


def with_system_figure(item: AnyItem, system: RuleSystem, key: str, value: Any) -> AnyItem:
    """Checked, with the other figures kept in step. An unrated item first gets starting figures."""
    form = block_form(type(item), system)
    block = item.blocks.get(system.id, form.start).updated({key: value})
    if not isinstance(item, Weapon):
        block = system.amend(block, key)
    form.check(block)
    for own in (key, *block):
        item = item.with_figure(f"{system.id}.{own}", None if own not in block else form[own].read(block[own]))
    return item


def crafted(suit: Suit, pieces: Collection[Piece], armor: ArmorType) -> Suit:
    """Those pieces keep their wear. Refused if a new category is taken on their slot."""
    return suit.wearing([*suit.without(pieces).pieces, *(piece.made_as(armor) for piece in pieces)])
