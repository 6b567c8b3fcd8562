"""Sums a stat block's findings up as one creature."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from workshop.base import limits
from workshop.base.dice import Dice, parse_dice
from workshop.base.errors import UserError
from workshop.files.stat_blocks import vocabulary as words
from workshop.files.stat_blocks.findings import StatedFigure, StatedGear
from workshop.files.stat_blocks.splitting import StatBlock
from workshop.model.items import Role

_UNNAMED = re.compile(r"(?:body |natural |nat |worn )?(?:armou?r|natural|nat|shield|weapons?|damage)?", re.IGNORECASE)
_BASIC_DAMAGE = re.compile(r"(?:basic )?(?:damage|dmg|thr(?:ust)?|sw(?:ing)?)|punch|kick", re.IGNORECASE)
_NEXT_LINE = 6
"""At most this many characters lie between two figures that follow one another."""


@dataclass
class Creature:
    """All that a stat block states about one creature."""

    figures: dict[str, StatedFigure] = field(default_factory=dict)
    """Its own, by key. `sdc` is the body's."""
    gear: list[StatedGear] = field(default_factory=list)
    """Protection only."""
    weapons: list[StatedGear] = field(default_factory=list)
    """The likeliest first."""
    doubts: list[str] = field(default_factory=list)


def summed_up(block: StatBlock) -> Creature:
    """Where a figure is stated twice, the first that is labelled counts."""
    if len(block.findings) > limits.STAT_BLOCK_FIGURES:
        raise UserError(f"the block has more than the limit of {limits.STAT_BLOCK_FIGURES} figures and things")
    creature = Creature()
    figures = [found for found in block.findings if isinstance(found, StatedFigure)]
    gear = [replace(found, figures=dict(found.figures)) for found in block.findings if isinstance(found, StatedGear)]
    for thing in gear:
        thing.name = "" if _UNNAMED.fullmatch(thing.name) else thing.name
    weapons = [thing for thing in gear if thing.role is Role.WEAPON and ("damage" in thing.figures or thing.is_listed)]
    creature.weapons = sorted(weapons, key=_weapon_order)
    protection = list(_joined([thing for thing in gear if thing.role is not Role.WEAPON]))
    for thing in protection:
        if thing.is_alternative and any(other.role == thing.role for other in creature.gear):
            creature.doubts.append(f'The first choice is taken, and not "{thing.name}".')
        else:
            creature.gear.append(thing)
    _settle_sdc(creature, figures)
    for figure in sorted(figures, key=lambda figure: not figure.is_sure):
        creature.figures.setdefault(figure.key, figure)
    return creature


def _weapon_order(weapon: StatedGear) -> tuple[bool, ...]:
    """A weapon with dice comes first, then teeth and claws, and a bare punch or swing last."""
    is_basic = bool(_BASIC_DAMAGE.fullmatch(weapon.name))
    is_unknown, is_body_part = not words.WEAPON.search(weapon.name), bool(words.BODY_PART.search(weapon.name))
    return is_basic, "damage" not in weapon.figures, not weapon.name, is_unknown, is_body_part


def _joined(gear: list[StatedGear]) -> Iterator[StatedGear]:
    """Gives figures that stand alone, such as "PD 3, DR 4", to the gear that is named without them."""
    kept = [
        thing for thing in gear if thing.figures or (thing.name and (thing.is_listed or _follows_figures(thing, gear)))
    ]
    for loose in kept:
        fitting = (
            thing
            for thing in kept
            if (thing.role == loose.role or (thing.role, loose.role) == (Role.NATURAL, Role.ARMOR))
            and thing is not loose
            and (thing.name or (thing.figures and thing.span < loose.span))
            and not thing.figures.keys() & loose.figures.keys()
        )
        if not loose.name and (named := next(fitting, None)):
            named.figures |= loose.figures
            named.places = named.places or loose.places
            named.doubtful_sdc = named.doubtful_sdc or loose.doubtful_sdc
            loose.figures = {}
    # What has no name or place beside rated armor is only its total.
    is_rated = any(thing.name and thing.figures and thing.role is Role.ARMOR for thing in kept)
    return (
        thing
        for thing in kept
        if thing.name or (thing.figures and (thing.places or not is_rated or thing.role is not Role.ARMOR))
    )


def _follows_figures(named: StatedGear, gear: list[StatedGear]) -> bool:
    """Tells whether the name comes right after nameless figures, as in "DR 2 (thick hide)"."""
    ends = (figure.span[1] for thing in gear if not thing.name for figure in thing.figures.values())
    return any(0 <= named.span[0] - end <= 2 for end in ends)


def _settle_sdc(creature: Creature, figures: list[StatedFigure]) -> None:
    """An S.D.C. that may be the body's or the armor's is the armor's only if the body has another."""
    stated = [figure for figure in figures if figure.key == "sdc"]
    for armor in creature.gear:
        if "ar" not in armor.figures or "sdc" in armor.figures or armor.role is Role.NATURAL:
            continue
        end = armor.figures["ar"].span[1]
        sdc = armor.doubtful_sdc or next((figure for figure in stated if 0 <= figure.span[0] - end <= _NEXT_LINE), None)
        if sdc and (sdc not in stated or len(stated) > 1):
            armor.figures["sdc"] = sdc
            stated, figures[:] = (
                [other for other in stated if other != sdc],
                [other for other in figures if other != sdc],
            )
        elif not armor.name and not armor.is_listed:
            armor.role = Role.NATURAL
            creature.doubts.append(f"No armor is named, so A.R. {armor.figures['ar'].text} is taken as natural.")
        elif sdc:
            creature.doubts.append(f"S.D.C. {sdc.text} is taken as the body's, not the armor's.")


def roll_total(amount: str, random: Random) -> int:
    """The total of a number, or of dice such as `2D6x10+20`. Raises UserError for impossible dice."""
    total = 0
    for sign, term, times in re.findall(r"([+-]?)([\dd]+)(?:[x*](\d+))?", re.sub("[ ,]", "", amount.lower())):
        value = parse_dice(term) if "d" in term else int(term)
        if isinstance(value, Dice):
            value = sum(random.randint(1, sides or 6) for count, sides in value.terms for _ in range(count))
        total += int(f"{sign}{value}") * int(times or 1)
    return min(total, limits.COST)
