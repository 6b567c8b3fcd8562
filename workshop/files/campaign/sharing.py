"""Suits as text, for another campaign or a player. The text is a small campaign file."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY
from workshop.files.campaign.items import AnyItem
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import overlaid, shipped
from workshop.model.campaign import Campaign, free_name
from workshop.model.items import ArmorType, Weapon
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS

_FENCES = (("```", "```"), ("~~~", "~~~"), ("[code]", "[/code]"), ("[CODE]", "[/CODE]"))
_LANGUAGE = re.compile(r"\A[\w-]*[ \t]*\r?\n")


class Pasted(NamedTuple):
    campaign: Campaign
    names: list[str]
    """Of the new suits."""
    renamed: dict[str, str]
    """The new name of each type or weapon whose own is taken by other figures."""


def players_copy(suit: Suit) -> Suit:
    """Without what is the GM's alone."""
    return replace(suit, notes="", encounter="", log=())


def suits_text(campaign: Campaign, suits: Iterable[Suit], *, for_player: bool = False) -> str:
    chosen = [players_copy(suit) if for_player else suit for suit in suits]
    parcel = Campaign(campaign.rules, house_rules=campaign.house_rules)
    return dumps(parcel.adopting(list(_with_checkpoints(chosen))).with_suits(*chosen))


def players_campaign(campaign: Campaign, suits: Iterable[Suit], catalog: Campaign) -> str:
    """The suits and the house rules, with every type and weapon that the player's own program would lack."""
    known, theirs = overlaid(catalog, replace(campaign, types=campaign.saved_types())), shipped()
    items: list[ArmorType | Weapon] = [
        *(armor for name, armor in known.types.items() if armor != theirs.types.get(name)),
        *(weapon for name, weapon in known.weapons.items() if weapon != theirs.weapons.get(name)),
    ]
    parcel = Campaign(campaign.rules, house_rules=campaign.house_rules).with_items(items)
    return dumps(parcel.with_suits(*map(players_copy, suits)))


def read_parcel(text: str, catalog: Campaign) -> Campaign:
    """The campaign that pasted text holds. Its errors follow the name of the text's source."""
    if len(text) > limits.FILE_BYTES:
        raise UserError(f"is larger than the limit of {limits.FILE_BYTES // 10**6} MB")
    text = _unfenced(text)
    if "suits" not in text or not (parcel := loads(text, lambda: catalog)).suits:
        raise UserError("holds no suit; copy one first, or the whole of the message that one came in")
    return parcel


def _unfenced(text: str) -> str:
    for opening, closing in _FENCES:
        before, found, rest = text.partition(opening)
        # After the first key, such marks are part of a name or a note.
        if found and "=" not in before:
            return _LANGUAGE.sub("", (rest.rpartition(closing)[0] or rest).strip("`~"))
    return text


def house_differences(campaign: Campaign, parcel: Campaign) -> list[str]:
    """A line for each house rule that the parcel was played with and the campaign is not."""
    lines = []
    for rules in _rules_played(parcel):
        system = SYSTEMS[rules]
        theirs, ours = (system.house_rules.fill(own.house_rules.get(rules, EMPTY)) for own in (parcel, campaign))
        lines += [
            f"{field.label} ({system.name}): {field.show(theirs[field.key])} there, {field.show(ours[field.key])} here"
            for field in system.house_rules
            if theirs[field.key] != ours[field.key]
        ]
    return lines


def with_house_rules_of(campaign: Campaign, parcel: Campaign) -> Campaign:
    theirs = {rules: parcel.house_rules.get(rules) for rules in _rules_played(parcel)}
    return replace(campaign, house_rules=campaign.house_rules.updated(theirs))


def _rules_played(parcel: Campaign) -> Iterable[str]:
    return dict.fromkeys((parcel.rules, *parcel.house_rules))


def paste(campaign: Campaign, parcel: Campaign, catalog: Campaign) -> Pasted:
    """Adds the parcel's suits. No suit, type or weapon of either side changes its figures."""
    known, wearers = overlaid(catalog, campaign), list(_with_checkpoints(parcel.suits))
    types = _settled({piece.name: piece.type for suit in wearers for piece in suit.pieces}, known.types)
    weapons = _settled({suit.weapon.name: suit.weapon for suit in wearers if suit.weapon}, known.weapons)
    new: list[ArmorType | Weapon] = [
        *(armor for armor in types.values() if armor.name not in known.types),
        *(weapon for weapon in weapons.values() if weapon.name not in known.weapons),
    ]
    # The log is in the order of these numbers, across all suits.
    last = max((suit.log[-1].number for suit in campaign.suits if suit.log), default=0)
    numbers = dict(zip(sorted({entry.number for suit in parcel.suits for entry in suit.log}), count(last + 1)))
    taken, suits = set(campaign.positions), []
    for suit in parcel.suits:
        name = free_name(suit.name, taken)
        taken.add(name)
        log = tuple(replace(entry, number=numbers[entry.number]) for entry in suit.log)
        suits.append(_refitted(replace(suit, name=name, log=log), types, weapons))
    campaign = campaign.with_items(new).adopting(list(_with_checkpoints(suits))).with_suits(*suits)
    renamed = {name: item.name for name, item in (*types.items(), *weapons.items()) if item.name != name}
    return Pasted(campaign, [suit.name for suit in suits], renamed)


def _with_checkpoints(suits: Collection[Suit]) -> Iterator[Suit]:
    yield from suits
    yield from (entry.start.suit for suit in suits for entry in suit.log if entry.start)


def _settled(incoming: Mapping[str, AnyItem], known: Mapping[str, AnyItem]) -> dict[str, AnyItem]:
    """By its old name, each item as the campaign will have it. One that was pasted before is found again."""
    settled: dict[str, AnyItem] = {}
    reserved = set(incoming)
    for name, item in incoming.items():
        free = name
        while free in known and known[free].differences(item):
            free = free_name(name, reserved)
            reserved.add(free)
        settled[name] = known.get(free) or replace(item, name=free)
    return settled


def _refitted(suit: Suit, types: Mapping[str, ArmorType], weapons: Mapping[str, Weapon]) -> Suit:
    return replace(
        suit,
        pieces=tuple(replace(piece, type=types[piece.name]) for piece in suit.pieces),
        weapon=suit.weapon and weapons[suit.weapon.name],
        log=tuple(
            replace(entry, start=entry.start and replace(entry.start, suit=_refitted(entry.start.suit, types, weapons)))
            for entry in suit.log
        ),
    )
