"""Adds what a table gave to a campaign or a catalog that may have the same names."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY, Frozen
from workshop.base.numbers import counted
from workshop.files.campaign.items import AnyItem, block_form
from workshop.files.campaign.sharing import paste
from workshop.model.campaign import Campaign, free_name
from workshop.model.items import Item
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS

CHOICES = {"replace": "Take the table's", "keep": "Keep mine", "both": "Keep both"}


class Clash(NamedTuple):
    mine: Item | Suit
    theirs: Item | Suit
    """What would take its place."""


def contents(campaign: Campaign) -> str:
    """Such as `3 armor types and 1 weapon`."""
    sizes = {"suit": len(campaign.suits), "armor type": len(campaign.types), "weapon": len(campaign.weapons)}
    *most, last = [counted(size, noun) for noun, size in sizes.items() if size] or ["nothing"]
    return " and ".join(filter(None, (", ".join(most), last)))


def _over(mine: AnyItem, theirs: AnyItem, *, whole: bool) -> AnyItem:
    """The figures that the table lacks stay as they are, where they fit with the new ones."""
    if whole:
        return replace(theirs, name=mine.name)
    blocks = dict(theirs.blocks)
    for rules, block in theirs.blocks.items():
        joined = mine.blocks.get(rules, EMPTY).updated(block)
        with suppress(UserError):
            block_form(type(mine), SYSTEMS[rules]).check(joined)
            blocks[rules] = joined
    item = replace(mine, basics=mine.basics.updated(theirs.basics), blocks=mine.blocks.updated(blocks))
    return replace(item, sources=mine.sources.updated(dict.fromkeys(mine.differences(item))).updated(theirs.sources))


def _pairs(known: Mapping[str, AnyItem], given: Mapping[str, AnyItem]) -> Iterator[tuple[AnyItem | None, AnyItem]]:
    any_case = {name.casefold(): item for name, item in known.items() if name not in given}
    for name, item in given.items():
        yield known.get(name) or any_case.pop(name.casefold(), None), item


def clashes(known: Campaign, table: Campaign) -> list[Clash]:
    """The names that both have, with other figures."""
    whole = bool(table.suits)
    items = [
        *(Clash(mine, _over(mine, item, whole=whole)) for mine, item in _pairs(known.types, table.types) if mine),
        *(Clash(mine, _over(mine, item, whole=whole)) for mine, item in _pairs(known.weapons, table.weapons) if mine),
    ]
    suits = [Clash(known.suit(suit.name), suit) for suit in table.suits if suit.name in known.positions]
    return [clash for clash in (*suits, *items) if _differ(*clash)]


def _differ(mine: Item | Suit, theirs: Item | Suit) -> bool:
    if isinstance(mine, Suit) or isinstance(theirs, Suit):
        return mine != theirs
    return (mine.basics, mine.blocks) != (theirs.basics, theirs.blocks)


Choose = Callable[[Item | Suit], str]
"""From what is there already: a key of CHOICES."""


def _settle(
    known: Frozen[AnyItem], given: Frozen[AnyItem], choose: Choose, *, whole: bool
) -> tuple[list[AnyItem], Frozen[AnyItem]]:
    """The items to define, and by the table's names the figures that its suits are to use."""
    defined, used, taken = [], {}, {*known, *given}
    for mine, theirs in _pairs(known, given):
        item = theirs
        if mine:
            choice = choose(mine) if _differ(mine, _over(mine, theirs, whole=whole)) else "keep"
            if choice == "both":
                item = replace(theirs, name=free_name(mine.name, taken))
                taken.add(item.name)
            else:
                item = mine if choice == "keep" else _over(mine, theirs, whole=whole)
        if item is not mine:
            defined.append(item)
        used[theirs.name] = replace(item, name=theirs.name)
    return defined, Frozen(used)


def merged(into: Campaign, table: Campaign, choose: Choose, known: Campaign | None = None) -> Campaign:
    """`known` holds the names that can clash, where those are more than `into` has."""
    # A roster's suits must come back with exactly their figures.
    known, whole = known or into, bool(table.suits)
    types, worn = _settle(known.types, table.types, choose, whole=whole)
    weapons, wielded = _settle(known.weapons, table.weapons, choose, whole=whole)
    result = into.with_items([*types, *weapons])
    if not table.suits:
        return result
    choices = {
        suit.name: "keep" if into.suit(suit.name) == suit else choose(into.suit(suit.name))
        for suit in table.suits
        if suit.name in into.positions
    }
    parcel = table.without_suits({name for name, choice in choices.items() if choice == "keep"})
    result = result.without_suits({name for name, choice in choices.items() if choice == "replace"})
    result = replace(result, encounter_notes=table.encounter_notes.updated(result.encounter_notes))
    return paste(result, parcel.with_items([*worn.values(), *wielded.values()]), Campaign()).campaign
