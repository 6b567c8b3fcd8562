"""The turns and rounds of a fight between the party and an encounter, which keeps them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile

from workshop.base.numbers import counted
from workshop.model.campaign import Campaign
from workshop.model.group import PARTY, ROUND
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop.play.log import add_event
from workshop.rules import system_of

_LONGEST_ROUND = 2_000
"""In events. A GM who never starts a new round must not slow each hit down."""


def combatants(campaign: Campaign, encounter: Id) -> list[Wearer]:
    """Returns the party and the encounter's members in turn order."""
    place = {wearer: index for index, wearer in enumerate(campaign.group(encounter).order)}
    present = [wearer for wearer in campaign.wearers if wearer.group in (PARTY, encounter)]
    return sorted(present, key=lambda wearer: (place.get(wearer.id, len(place)), wearer.group != PARTY))


def acting(campaign: Campaign, encounter: Id) -> Wearer | None:
    """Returns the combatant whose turn it is: at the start of a round, the first who stands."""
    order, turn = combatants(campaign, encounter), campaign.group(encounter).turn
    standing = (wearer for wearer in order if not system_of(campaign).is_down(wearer))
    return next((wearer for wearer in order if wearer.id == turn), None) or next(standing, None)


def attacks_made(campaign: Campaign, encounter: Id) -> Counter[Id]:
    """Counts each attacker's logged hits and misses of this round."""
    present = campaign.group(encounter).round
    # The end of an earlier fight concerns no wearer, and that fight may have had a round of this number.
    events = takewhile(lambda event: event.round == present and event.wearers, reversed(campaign.log))
    return Counter(event.attacker for event in islice(events, _LONGEST_ROUND) if event.attacker)


def with_turn(campaign: Campaign, encounter: Id, wearer: Id | None) -> Campaign:
    """Gives a combatant the turn. With None, it goes to the first who stands."""
    return campaign.with_groups(replace(campaign.group(encounter), turn=wearer))


def with_order(campaign: Campaign, encounter: Id, order: Iterable[Id]) -> Campaign:
    """Sets an encounter's turn order."""
    return campaign.with_groups(replace(campaign.group(encounter), order=tuple(order)))


def next_turn(campaign: Campaign, encounter: Id) -> Campaign:
    """Passes the turn to the next combatant who stands. After the last, a new round begins."""
    order, present = combatants(campaign, encounter), acting(campaign, encounter)
    waiting = order[order.index(present) + 1 :] if present else []
    following = next((wearer for wearer in waiting if not system_of(campaign).is_down(wearer)), None)
    return with_turn(campaign, encounter, following.id) if following else next_round(campaign, encounter)


def next_round(campaign: Campaign, encounter: Id) -> Campaign:
    """Begins the next round."""
    return _at_round(campaign, encounter, ROUND.read(campaign.group(encounter).round + 1))


def end_fight(campaign: Campaign, encounter: Id) -> Campaign:
    """Logs the end and goes back to round 1. Harm and wear stay."""
    group = campaign.group(encounter)
    place = "" if encounter == PARTY else f"{group.name}: "
    line = f"{place}{'the' if place else 'The'} fight ends after {counted(group.round, 'round')}."
    return _at_round(add_event(_at_round(campaign, encounter, group.round), line), encounter, 1)


def in_step(campaign: Campaign, encounter: Id) -> Campaign:
    """Brings the party to the encounter's round, in case its last fight was left without being ended."""
    present = campaign.group(encounter).round
    return campaign if campaign.party.round == present else campaign.with_groups(replace(campaign.party, round=present))


def _at_round(campaign: Campaign, encounter: Id, number: int) -> Campaign:
    """The party counts along, since a hit is logged with the round of its target's group."""
    return campaign.with_groups(
        *(replace(campaign.group(side), round=number, turn=None) for side in (PARTY, encounter))
    )
