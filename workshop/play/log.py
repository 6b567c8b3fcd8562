"""The hit log: recording hits, and correcting one so that the later ones are replayed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from heapq import merge
from random import Random

from workshop.base.errors import UserError, at_place, quoted
from workshop.base.frozen import Blocks, Figures
from workshop.model.campaign import HIT_NUMBER, Campaign
from workshop.model.suit import Checkpoint, Entry, Suit
from workshop.play.hits import hit_text, parse_hit
from workshop.play.strike import Strike, strike
from workshop.rules import SYSTEMS
from workshop.rules.api.rated import Rated


def newest_first(suits: Iterable[Suit]) -> Iterator[tuple[Suit, Entry]]:
    def own(suit: Suit) -> Iterator[tuple[Suit, Entry]]:
        return ((suit, entry) for entry in reversed(suit.log))

    return merge(*(own(suit) for suit in suits if suit.log), key=lambda logged: -logged[1].number)


def record(campaign: Campaign, names: Iterable[str], hit: Figures, random: Random) -> Campaign:
    """One hit on each of the suits. What it leaves out is rolled for each."""
    last = max((suit.log[-1].number for suit in campaign.suits if suit.log), default=0)
    targets = [campaign.suit(name) for name in names]
    with at_place("the log is full; clear it"):
        HIT_NUMBER.read(max(1, last + len(targets)))
    struck = []
    for number, suit in enumerate(targets, last + 1):
        start = Checkpoint(_essence(suit), campaign.house)
        try:
            result = strike(campaign.rate(suit), hit, random)
        except UserError as error:
            raise UserError(f"{suit.name}: {error}" if len(targets) > 1 else str(error)) from None
        follows = suit.log and suit.log[-1].rules == campaign.rules and suit.log[-1].end == start
        entry = Entry(number, campaign.round, campaign.rules, "", "", None if follows else start)
        struck.append(replace(result.suit, log=(*suit.log, _told(entry, result, campaign.house))))
    return campaign.with_suits(*struck)


def corrected(suit: Suit, number: int, hit: Figures | None, random: Random) -> Suit:
    """Changes a logged hit, or with None removes it. Edits that were made between hits are kept."""
    index = next(index for index, entry in enumerate(suit.log) if entry.number == number)
    first = max((at for at in range(index + 1) if suit.log[at].start), default=None)
    if first is None:
        raise UserError("the log does not say what this hit started from, so it cannot be replayed")
    log = list(suit.log[:first])
    # The same hits run twice, as they were and as corrected, to tell their effects from later edits.
    old = new = _essence(suit)
    house: Figures
    start: Checkpoint | None = None
    for at, entry in enumerate(suit.log[first:], first):
        if entry.start:
            house = entry.start.house
            new = entry.start.suit if at == first else _rebased(entry.start.suit, old, new)
            old, start = entry.start.suit, Checkpoint(new, house)
        old = _as_logged(_rate(old, suit, entry, house), entry)
        if at == index and hit is None:
            continue
        rated = _rate(new, suit, entry, house)
        result = strike(rated, hit, random) if at == index and hit else _replay(rated, entry)
        log.append(_told(replace(entry, start=start), result, house))
        new, start = _essence(result.suit), None
    return replace(_rebased(suit, old, new), log=tuple(log))


def _rate(essence: Suit, suit: Suit, entry: Entry, house: Figures) -> Rated:
    return SYSTEMS[entry.rules].rate(replace(essence, name=suit.name), house)


def _replay(rated: Rated, entry: Entry) -> Strike:
    with at_place(f"logged hit {quoted(entry.hit)}"):
        # A die that the hit did not need at the time comes out the same in every replay.
        return strike(rated, parse_hit(entry.hit, rated.system), Random(entry.number), replay=True)


def _as_logged(rated: Rated, entry: Entry) -> Suit:
    """Refuses a replay that meets other figures than the logged line names, since its wear would be wrong."""
    result = _replay(rated, entry)
    if entry.line and _numbers(rated.why(rated.state, result.hit)) not in _numbers(entry.line):
        raise UserError(
            f"hit #{entry.number} met figures that have been edited since, so it cannot be replayed; "
            "set the tracks by hand"
        )
    return result.suit


def _numbers(text: str) -> str:
    return "".join(f"<{number}>" for number in re.findall("[0-9]+", text))


def _told(entry: Entry, result: Strike, house: Figures) -> Entry:
    return replace(entry, hit=hit_text(result.hit), line=result.line, end=Checkpoint(_essence(result.suit), house))


def _essence(suit: Suit) -> Suit:
    """Without what no hit depends on."""
    return replace(suit, name="", encounter="", notes="", log=())


def _rebased(later: Suit, old: Suit, new: Suit) -> Suit:
    """`later` is `old` after some edits. Whatever those left alone is taken from `new`."""
    # By slot and type; the category decides only where a slot has a type twice, since it may have been edited.
    pairs = list(zip(old.pieces, new.pieces, strict=True))
    twins = {(where, a.name): (a, b) for a, b in pairs for where in (a.slot, a.place)}
    pieces = [
        replace(piece, wear=_rebased_wear(piece.wear, twin[0].wear, twin[1].wear))
        if (twin := twins.get((piece.place, piece.name)) or twins.get((piece.slot, piece.name)))
        else piece
        for piece in later.pieces
    ]
    same_weapon = later.weapon and old.weapon and later.weapon.name == old.weapon.name
    weapon_wear = _rebased_wear(later.weapon_wear, old.weapon_wear, new.weapon_wear)
    return replace(
        later,
        pieces=tuple(pieces),
        harm=new.harm if later.harm == old.harm else later.harm,
        stun=new.stun if later.stun == old.stun else later.stun,
        wear=_rebased_wear(later.wear, old.wear, new.wear),
        weapon_wear=weapon_wear if same_weapon else later.weapon_wear,
    )


def _rebased_wear(later: Blocks, old: Blocks, new: Blocks) -> Blocks:
    return later.updated({rules: new.get(rules) for rules in old | new if later.get(rules) == old.get(rules)})
