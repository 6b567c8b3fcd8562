"""How a wearer attacks: its stored attack, and the dice that decide whether that becomes a hit."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from workshop.base.errors import at_place
from workshop.base.frozen import EMPTY, Figures, with_block
from workshop.model.campaign import Campaign
from workshop.model.items import Role, Weapon
from workshop.model.wearer import Wearer
from workshop.play.hits import parse_attack
from workshop.rules import system_of
from workshop.rules.api.combat import Defended
from workshop.rules.api.rated import RatedSuit


def _figures(campaign: Campaign, wearer: Wearer) -> Figures:
    return system_of(campaign).wearer.fill(wearer.blocks.get(campaign.rules, EMPTY))


def stored_attack(campaign: Campaign, wearer: Wearer, weapons: Mapping[str, Weapon]) -> Figures | None:
    """Returns the wearer's `attack`, or else that of its weapon, or None if it has neither.

    The text may name one of `weapons`. UserError is raised if it cannot be read.
    """
    system, held = system_of(campaign), wearer.suit.equipped(Role.WEAPON)
    weapon = held.item if held and isinstance(held.item, Weapon) else None
    if text := (_figures(campaign, wearer)["attack"] or "").strip():
        with at_place(f"{wearer.name}: attack"):
            return parse_attack(text, system, {**weapons, held.name: weapon} if held and weapon else weapons)
    armed = weapon and system.attack_with(weapon)
    return armed[0] if armed else None


def with_wearer_figure(
    campaign: Campaign, wearer: Wearer, key: str, value: Any, weapons: Mapping[str, Weapon]
) -> Wearer:
    """Sets one of a wearer's figures under the campaign's rules. An attack that cannot be read is refused."""
    block = wearer.blocks.get(campaign.rules, EMPTY).updated({key: value})
    system_of(campaign).wearer.check(block)
    wearer = replace(wearer, blocks=with_block(wearer.blocks, campaign.rules, block))
    if key == "attack":
        stored_attack(campaign, wearer, weapons)
    return wearer


def attacks_a_round(campaign: Campaign, wearer: Wearer) -> int:
    """Returns how often the wearer attacks in a round, under the campaign's rules."""
    return int(_figures(campaign, wearer)["attacks"])


def attack_text(campaign: Campaign, wearer: Wearer) -> str:
    """Names the stored attack for a row or a card: as it was typed, or else by the weapon. It may be empty."""
    held = wearer.suit.equipped(Role.WEAPON)
    weapon_name = held.name if held and campaign.rules in held.item.blocks else ""
    return (_figures(campaign, wearer)["attack"] or "").strip() or weapon_name


def guarded_hits(attack: Figures, target: RatedSuit) -> Defended:
    """Returns the hits that a landed attack becomes, with their chances. Aim at a slot that the body lacks is lost."""
    return target.defended(target.system.adapted_to(target.body, attack))


def roll_guard(attack: Figures, target: RatedSuit, random: Random) -> Figures:
    """Rolls how the target guards against a landed attack, and returns the hit that it becomes."""
    hits, chances = zip(*guarded_hits(attack, target), strict=True)
    hit: Figures = random.choices(hits, chances)[0]
    return hit


def roll_attack(
    campaign: Campaign, attacker: Wearer, attack: Figures, target: RatedSuit, random: Random
) -> Figures | None:
    """Rolls whether the attack lands, and how the target guards. Returns the hit to strike with, or None."""
    if random.random() >= system_of(campaign).landing_chance(attacker):
        return None
    return roll_guard(attack, target, random)
