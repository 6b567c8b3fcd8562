"""Variety for a squad: kit that is like its model's, but not the same."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random

from workshop.base.dice import faces_of, mean
from workshop.base.frozen import EMPTY
from workshop.base.numbers import Number
from workshop.model.campaign import Campaign
from workshop.model.catalog import Catalog
from workshop.model.items import ArmorType, Role, Weapon
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.model.wearer import Wearer
from workshop.rules import is_available, system_of


class Kits:
    """Swaps catalog pieces for similar ones that can be had in the campaign."""

    def __init__(self, campaign: Campaign, catalog: Catalog) -> None:
        self._campaign, self._catalog = campaign, catalog
        self._similar = cache(lambda item: list(self._find_similar(item)))

    def varied(self, wearer: Wearer, chance: float, random: Random) -> Suit:
        """Returns the wearer's suit with each kind of item swapped by that chance. Special pieces stay."""
        swappable = [piece for piece in wearer.suit.pieces if self._may_swap(piece, wearer)]
        swaps = {}
        for item in dict.fromkeys(piece.type for piece in swappable):
            allowed = [
                new for new in self._similar(item) if isinstance(new, Weapon) or not wearer.restrictions.objections(new)
            ]
            if random.random() < chance and allowed:
                swaps[item] = random.choice(allowed)
        suit = wearer.suit.with_pieces(replace(old, type=swaps[old.type]) for old in swappable if old.type in swaps)
        spare = [piece for piece in swappable if piece.role is Role.SHIELD or piece.slots == ("head",)]
        return suit.without(piece for piece in spare if random.random() < chance / 2)

    def _may_swap(self, piece: Piece, wearer: Wearer) -> bool:
        if piece.role is Role.WEAPON:
            # A typed attack is used whatever the weapon. Teeth and claws weigh nothing.
            typed = wearer.blocks.get(self._campaign.rules, EMPTY).get("attack")
            return piece.plain and not typed and piece.type.weight > 0
        return piece.plain and not piece.ready_made and piece.role in (Role.ARMOR, Role.SHIELD)

    def _find_similar(self, item: ArmorType | Weapon) -> Iterator[ArmorType | Weapon]:
        campaign, entries = self._campaign, self._catalog.weapons if isinstance(item, Weapon) else self._catalog.types
        for other in entries.values() if campaign.rules in item.blocks else ():
            usable = other.name != item.name and campaign.rules in other.blocks and is_available(campaign, other)
            if usable and other.role is item.role and self._is_like(item, other):
                yield other

    def _is_like(self, item: ArmorType | Weapon, other: ArmorType | Weapon) -> bool:
        if isinstance(item, Weapon) and isinstance(other, Weapon):
            alike = other.weight > 0 and bool(item.basics.get("missile")) == bool(other.basics.get("missile"))
            return alike and _within(self._damage(item), self._damage(other), 1.25)
        costs = [
            (block.get("cost"), other.blocks.get(rules, EMPTY).get("cost")) for rules, block in item.blocks.items()
        ]
        priced_alike = all(_within(one, two, 2.5) for one, two in costs if one and two)
        alike = item.basics.get("category") == other.basics.get("category") and not other.basics.get("covers")
        return alike and priced_alike and _within(item.weight, other.weight, 2.5)

    def _damage(self, weapon: Weapon) -> Number:
        armed = system_of(self._campaign).attack_with(weapon)
        return mean(faces_of(armed[0]["damage"])) if armed else 0


def _within(one: Number, other: Number, factor: float) -> bool:
    return one <= factor * other and other <= factor * one
