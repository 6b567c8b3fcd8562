"""Finding wearers by what the GM types: names or their beginnings, numbered squads, and whole groups."""

import re
from collections.abc import Sequence
from itertools import product

from workshop.base.errors import UserError, quoted, unknown
from workshop.model.campaign import Campaign
from workshop.model.ids import Id
from workshop.model.wearer import Wearer

_NUMBERED = re.compile(r"(\D*?)\s*([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?")


def find_targets(campaign: Campaign, text: str, groups: Sequence[Id]) -> list[Wearer]:
    """Reads a list such as `cap, b3`, `bandit 1-4` or a group's name.

    Members of `groups` are preferred to other wearers, and `all` is the first of these groups.
    """
    if whole := [wearer for wearer in campaign.wearers if wearer.name.lower() == text.strip().lower()]:
        return [campaign.by_name.get(text.strip(), whole[0])]
    parts = (part.strip().lower() for part in text.split(","))
    return list({wearer.id: wearer for part in parts for wearer in _named(campaign, part, groups)}.values())


def _named(campaign: Campaign, part: str, groups: Sequence[Id]) -> list[Wearer]:
    if exact := [wearer for wearer in campaign.wearers if wearer.name.lower() == part]:
        return exact[:1]
    named = groups[:1] if part == "all" else [group.id for group in campaign.groups if group.name.lower() == part]
    if named and (members := campaign.members(named[0])):
        return members
    present = [wearer for wearer in campaign.wearers if wearer.group in groups]
    for wearers, any_word in product((present, campaign.wearers), (False, True)):
        found = list(_beginning_with(wearers, part, any_word=any_word).values())
        if len(found) > 1:
            raise UserError(f"{quoted(part)} could be {' or '.join(alike[0].name for alike in found[:4])}")
        if found:
            return found[0]
    raise unknown("target", part, campaign.by_name)


def _beginning_with(wearers: Sequence[Wearer], part: str, *, any_word: bool) -> dict[str, list[Wearer]]:
    """Returns each thing that the user may have meant: one wearer, or numbered members of one squad.

    With `any_word`, "troll" also finds "Bridge troll".
    """

    def begins(name: str, start: str) -> bool:
        return name.startswith(start) or (any_word and f" {start}" in name)

    wanted = _NUMBERED.fullmatch(part)
    if not wanted:
        return {wearer.name: [wearer] for wearer in wearers if part and begins(wearer.name.lower(), part)}
    numbers = range(int(wanted[2]), int(wanted[3] or wanted[2]) + 1)
    squads: dict[str, list[Wearer]] = {}
    for wearer in wearers:
        name = _NUMBERED.fullmatch(wearer.name.lower())
        if name and not name[3] and begins(name[1], wanted[1]) and int(name[2]) in numbers:
            squads.setdefault(name[1], []).append(wearer)
    return {wanted[1]: squads[wanted[1]]} if wanted[1] in squads else squads
