"""Writes a campaign file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.files.campaign.items import Table, item_table, plain
from workshop.files.campaign.reader import FORMAT
from workshop.files.disk import write_atomically
from workshop.model.body import abbreviate
from workshop.model.campaign import Campaign
from workshop.model.items import Item, Piece, Weapon
from workshop.model.suit import WEARER, Entry, Suit


def pieces_table(pieces: Iterable[Piece]) -> list[Table]:
    """Pieces that differ only by their slot share a line."""
    slots: dict[Piece, list[str]] = {}
    for piece in pieces:
        slots.setdefault(replace(piece, slot=""), []).append(piece.slot)
    return [
        {"type": piece.name, "on": abbreviate(on)}
        | plain(piece.basics)
        | plain(piece.blocks)
        | _unless_empty(wear=plain(piece.wear), ill_fitting=piece.ill_fitting)
        for piece, on in slots.items()
    ]


def _unless_empty(**values: Any) -> Table:
    return {key: value for key, value in values.items() if value}


def _suit_table(suit: Suit) -> Table:
    wearer = {field.key: value for field in WEARER if (value := getattr(suit, field.key)) != field.default}
    return (
        _unless_empty(name=suit.name, encounter=suit.encounter, notes=suit.notes)
        | plain(wearer)
        | plain(suit.blocks)
        | _unless_empty(
            pieces=pieces_table(suit.pieces),
            wear=plain(suit.wear),
            weapon=suit.weapon and suit.weapon.name,
            weapon_wear=plain(suit.weapon_wear),
        )
    )


def _entry_table(entry: Entry) -> Table:
    own: Table = {key: getattr(entry, key) for key in ("number", "round", "rules", "hit", "line")}
    if entry.start:
        own |= _unless_empty(house_rules=plain(entry.start.house)) | {"start": _suit_table(entry.start.suit)}
    return own


class Writer:
    """Remembers the text of each type, suit and logged hit, so that writing again costs only what has changed."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, bytes]] = {}

    def parts(self, campaign: Campaign) -> Iterator[bytes]:
        """The file, in parts that are each quick to make."""
        top = {"format": FORMAT, "rules": campaign.rules} | _unless_empty(
            round=campaign.round if campaign.round > 1 else None,
            house_rules=plain(campaign.house_rules),
            encounters=plain(campaign.encounter_notes),
        )
        yield tomli_w.dumps(top).encode()
        kept = {}
        for value in _values(campaign):
            # The value is kept with its text, so that its id cannot pass to another.
            kept[id(value)] = self._known[id(value)] = self._known.get(id(value)) or (value, _text(value))
            yield kept[id(value)][1]
        self._known = kept

    def dumps(self, campaign: Campaign) -> bytes:
        return b"\n".join(self.parts(campaign))

    def save(self, campaign: Campaign, path: Path) -> bytes:
        data = self.dumps(campaign)
        if len(data) > limits.FILE_BYTES:
            limit = limits.FILE_BYTES // 10**6
            raise UserError(f"{path}: cannot be saved: it would pass the limit of {limit} MB; clear some logs")
        write_atomically(path, data)
        return data


def _values(campaign: Campaign) -> Iterator[Item | Suit | Entry]:
    yield from campaign.saved_types().values()
    yield from campaign.weapons.values()
    for suit in campaign.suits:
        yield suit
        yield from suit.log


def _text(value: Item | Suit | Entry) -> bytes:
    """A suit or an entry is written as a table, and then made one of a list."""
    if isinstance(value, Item):
        text = tomli_w.dumps({"weapons" if isinstance(value, Weapon) else "types": {value.name: item_table(value)}})
    elif isinstance(value, Suit):
        text = tomli_w.dumps({"suits": _suit_table(value)}).replace("[suits]", "[[suits]]", 1)
    else:
        text = tomli_w.dumps({"suits": {"log": _entry_table(value)}}).replace("[suits.log]", "[[suits.log]]", 1)
    return text.encode()


def dumps(campaign: Campaign) -> str:
    return Writer().dumps(campaign).decode()


def save(campaign: Campaign, path: Path) -> None:
    Writer().save(campaign, path)
