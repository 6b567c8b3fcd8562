"""Turns the options of `armor optimize` into the optimizer's question."""

import re
from argparse import Namespace

from workshop.analysis.optimizer.question import (
    COST,
    LASTS,
    Question,
    amount_field,
    burdens,
    offered_by_default,
    protections,
    stat_among,
)
from workshop.analysis.optimizer.threats import attackers_of, one_attack, ordinary_weapons
from workshop.base import units
from workshop.base.errors import UserError, quoted, unknown
from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import Exact
from workshop.cli.common import Opened, catalog
from workshop.model.items import ArmorType, Category, Role
from workshop.model.piece import Piece
from workshop.model.wearer import Wearer
from workshop.play.hits import parse_attack
from workshop.rules import goals_of, rate, system_of
from workshop.rules.api.stats import WEIGHT, Stat

_NAMED_CAPS = ("weight", "cost", "dex")


def read_question(opened: Opened) -> Question:
    options = opened.options
    campaign = opened.campaign
    wearer = opened.wearer
    system = system_of(campaign)
    attack = _given_attack(opened)
    against = ordinary = ordinary_weapons(system, opened.weapons)
    if options.against is not None:
        foes = opened.group(options.against, "--against")
        with opened.place("--against"):
            against = attackers_of(campaign, [foes], opened.weapons)
    elif attack:
        against = one_attack(attack)
    with opened.place("--option"):
        chosen = goals_of(system).options.read(dict(map(_pair, options.option)))
    stat, target = _goal(opened)
    is_lasting = stat == LASTS
    is_lasting_upgrade = is_lasting and options.upgrade
    saved_attack = next(iter(campaign.attacks.get(campaign.rules, ())), None)
    return Question(
        wearer,
        rate(campaign, wearer, attack or saved_attack),
        _types(opened),
        stat,
        target,
        minimize=_minimized(options),
        caps=_caps(opened),
        against=against,
        ordinary=ordinary,
        upgrade=options.upgrade,
        stash=campaign.group(wearer.group).stash,
        kept=_kept(opened),
        kept_are_free=options.upgrade or not options.count_kept_cost,
        by_mean=options.mean,
        tie_limbs=is_lasting if options.tie_limbs is None else options.tie_limbs,
        match_extremities=is_lasting_upgrade if options.hands_and_feet is None else options.hands_and_feet,
        options=chosen,
    )


def _given_attack(opened: Opened) -> Figures | None:
    options = opened.options
    text = options.attack if options.survive is None else options.survive
    if text is None:
        return None
    with opened.place(f"attack {quoted(text)}"):
        return parse_attack(text, system_of(opened.campaign), opened.weapons, opened.wearer.body)


def _pair(text: str) -> tuple[str, str]:
    match = re.fullmatch(r"\s*(\w+)\s*>?=(.*)", text)
    if not match:
        raise UserError(f"must be a name and a value with = between, not {quoted(text)}")
    return match[1].lower(), match[2]


def _amount(stat: Stat, text: str) -> Exact:
    """Reads a cap or a target. A weight is typed in the unit of `--units`, and returned in pounds."""
    amount: Exact = amount_field(stat).read(text)
    if stat.unit == units.POUNDS:
        return amount / units.PER_POUND[units.shown_unit(stat.unit)]
    return amount


def _goal(opened: Opened) -> tuple[str, Exact | None]:
    """Returns the key of the stat, and its target if there is one."""
    options = opened.options
    system = system_of(opened.campaign)
    if options.maximize is not None:
        with opened.place("--maximize"):
            return stat_among(options.maximize.strip().lower(), protections(system), system, "aim for").key, None
    for option, text in (("--lightest", options.lightest), ("--cheapest", options.cheapest)):
        if text is not None:
            with opened.place(option):
                key, amount = _pair(text)
                return key, _amount(stat_among(key, protections(system), system, "aim for"), amount)
    return LASTS, None


def _minimized(options: Namespace) -> str:
    if options.cheapest:
        return COST
    return WEIGHT.key if options.lightest else ""


def _caps(opened: Opened) -> Frozen[Exact]:
    options = opened.options
    system = system_of(opened.campaign)
    caps: dict[str, Exact] = {}
    if options.upgrade and COST in burdens(system):
        caps[COST] = max(0, opened.wearer.purse)
    given = []
    for key in _NAMED_CAPS:
        if (amount := getattr(options, f"max_{key}")) is not None:
            given.append((f"--max-{key}", f"{key}={amount}"))
    given += [("--max", text) for text in options.max]
    for option, text in given:
        with opened.place(option):
            key, amount = _pair(text)
            caps[key] = _amount(stat_among(key, burdens(system), system, "cap"), amount)
    return Frozen(caps)


def _types(opened: Opened) -> tuple[ArmorType, ...]:
    """A type that is asked for by name is used whatever its setting."""
    options = opened.options
    campaign = opened.campaign
    known = campaign.catalog if options.only_file_types else catalog().with_entries(campaign.catalog)
    if not options.type:
        return tuple(armor for armor in known.types.values() if offered_by_default(campaign, armor))
    for name in options.type:
        if name not in known.types:
            with opened.place("--type"):
                raise unknown("type", name, known.types)
    return tuple(known.types[name] for name in dict.fromkeys(options.type))


def _kept(opened: Opened) -> tuple[Piece, ...]:
    wearer = opened.wearer
    places = [place for given in opened.options.keep for place in given.split(",")]
    kept = {}
    with opened.place("--keep"):
        for place in places:
            pieces = _equipped_at(wearer, place.strip().lower())
            if not pieces:
                raise UserError(f"{wearer.name} wears nothing at {quoted(place)}")
            kept.update({piece.id: piece for piece in pieces})
    return tuple(kept.values())


def _equipped_at(wearer: Wearer, place: str) -> list[Piece]:
    if place in (Role.SHIELD, Role.WARD) and place not in wearer.body.slot:
        return list(wearer.suit.by_role[Role(place)])
    where, _, category = place.partition(":")
    if category not in ("", *Category):
        raise unknown("category", category, Category)
    pieces = [piece for slot in wearer.body.expand([where]) for piece in wearer.suit.stacks[slot]]
    return [piece for piece in pieces if category in ("", piece.armor.category)]
