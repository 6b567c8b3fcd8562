"""What the GM types at the table: a hit and its targets, a correction, or the next round."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from workshop.base.errors import UserError, quoted, unknown
from workshop.model.campaign import ROUND, Campaign
from workshop.model.items import Weapon
from workshop.model.suit import Suit
from workshop.play.hits import parse_hit
from workshop.play.log import corrected, record
from workshop.rules import SYSTEMS

_CORRECTION = re.compile(r"#\s*([0-9]{1,9})\b\s*(.*)", re.DOTALL)
_NUMBERED = re.compile(r"(\D*?)\s*([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?")
REMOVE = "remove"
NEXT = "next"


class Entered(NamedTuple):
    campaign: Campaign
    action: str
    """The name of the undo step."""
    lines: list[str]
    chosen: str | None = None
    """The suit to show afterwards, if it is another."""


def enter(
    campaign: Campaign, text: str, selected: Sequence[str], weapons: Mapping[str, Weapon], random: Random
) -> Entered:
    """A hit goes to the `selected` suits, unless it names its own before a colon."""
    text = text.strip()
    if text.lower() == NEXT:
        following = ROUND.read(campaign.round + 1)
        return Entered(replace(campaign, round=following), "next round", [f"Round {following}."])
    if match := _CORRECTION.fullmatch(text):
        return _correct(campaign, int(match[1]), match[2], weapons, random)
    names, colon, hit = text.rpartition(":")
    targets = find_targets(campaign, names, campaign.suit(selected[0]).encounter) if colon else list(selected)
    chosen = targets[0] if colon else None
    if not hit.strip():
        return Entered(campaign, "", [], chosen)
    try:
        parsed = parse_hit(hit, campaign.system, weapons)
    except UserError:
        first, _, rest = text.partition(" ")
        names_a_suit = not colon and any(name.lower().startswith(first.lower()) for name in campaign.positions)
        if names_a_suit and _is_hit(rest, campaign, weapons):
            raise UserError(f"put a colon after a target: {first}: {rest}") from None
        raise
    after = record(campaign, targets, parsed, random)
    lines = [f"{name}: {after.suit(name).log[-1].line}" for name in targets]
    return Entered(after, f"hit {targets[0] if len(targets) == 1 else f'{len(targets)} targets'}", lines, chosen)


def _is_hit(text: str, campaign: Campaign, weapons: Mapping[str, Weapon]) -> bool:
    try:
        parse_hit(text, campaign.system, weapons)
    except UserError:
        return False
    return True


def _correct(campaign: Campaign, number: int, text: str, weapons: Mapping[str, Weapon], random: Random) -> Entered:
    logged = ((suit, entry) for suit in campaign.suits for entry in suit.log if entry.number == number)
    if not (found := next(logged, None)):
        raise UserError(f"there is no hit #{number} in the log")
    suit, entry = found
    hit = None if text.lower() == REMOVE else parse_hit(text, SYSTEMS[entry.rules], weapons)
    suit = corrected(suit, number, hit, random)
    told = next((f"is now: {own.line}" for own in suit.log if own.number == number), "is removed.")
    replayed = " The later hits are replayed." * any(own.number > number for own in suit.log)
    lines = [f"{suit.name}: #{number} {told}{replayed}"]
    return Entered(campaign.with_suits(suit), f"correct hit #{number}", lines, suit.name)


def find_targets(campaign: Campaign, text: str, encounter: str) -> list[str]:
    """Names or their beginnings (`cap`, `b3`, `bandit 1-4`), an encounter, or `all` of the present one."""
    whole = [suit.name for suit in campaign.suits if suit.name.lower() == text.strip().lower()]
    if whole:
        return [text.strip()] if text.strip() in whole else whole[:1]
    parts = (part.strip().lower() for part in text.split(","))
    return list(dict.fromkeys(name for part in parts for name in _named(campaign, part, encounter)))


def _named(campaign: Campaign, part: str, encounter: str) -> list[str]:
    near = [suit for suit in campaign.suits if suit.encounter == encounter]
    if exact := [suit.name for suit in campaign.suits if suit.name.lower() == part]:
        return exact[:1]
    if group := near if part == "all" else [suit for suit in campaign.suits if part and suit.encounter.lower() == part]:
        return [suit.name for suit in group]
    for suits in (near, campaign.suits):
        found = _beginning_with(suits, part)
        if len(found) > 1:
            raise UserError(f"{quoted(part)} could be {' or '.join(names[0] for names in list(found.values())[:4])}")
        if found:
            return next(iter(found.values()))
    raise unknown("target", part, campaign.positions)


def _beginning_with(suits: Sequence[Suit], part: str) -> dict[str, list[str]]:
    """By what the user may have meant: one suit, or the numbered members of one squad."""
    wanted = _NUMBERED.fullmatch(part)
    if not wanted:
        return {suit.name: [suit.name] for suit in suits if part and suit.name.lower().startswith(part)}
    numbers = range(int(wanted[2]), int(wanted[3] or wanted[2]) + 1)
    found: dict[str, list[str]] = {}
    for suit in suits:
        own = _NUMBERED.fullmatch(suit.name.lower())
        if own and not own[3] and own[1].startswith(wanted[1]) and int(own[2]) in numbers:
            found.setdefault(own[1], []).append(suit.name)
    return {wanted[1]: found[wanted[1]]} if wanted[1] in found else found
