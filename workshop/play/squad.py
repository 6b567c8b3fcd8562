"""Squads: many combatants from one wearer, each with its own hit points, kit and wear."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle
from random import Random

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.fields import Field, Form, read_name
from workshop.base.frozen import Figures
from workshop.model.campaign import Campaign
from workshop.model.catalog import Catalog
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.wearer import Wearer
from workshop.play.kit import Kits
from workshop.rules import rate


def _check(options: Figures) -> None:
    read_name(options["name"])
    if options["worst"] > options["best"]:
        raise UserError(f"the worst condition, {options['worst']}%, is above the best, {options['best']}%")


OPTIONS = Form(
    Field("name", "Name", "text", default="Bandit", high=limits.NAME - 8),
    Field("count", "How many", default=6, low=1, high=limits.SQUAD),
    Field("encounter", "Encounter", "text", default="", high=limits.NAME, help="Left out: the wearer's own group."),
    Field("keep", "Keep the original too", "switch", default=False, help="Otherwise it becomes the first member."),
    Field("hit_points", "Hit points vary by, %", default=20, high=90, group="Variety"),
    Field(
        "kit",
        "Kit that differs, %",
        default=25,
        high=100,
        group="Variety",
        help="The chance that each kind of armor, the shield and the weapon is swapped for a similar one. "
        "A helm or a shield may also be missing.",
    ),
    Field("worst", "Worst condition, %", default=50, high=100, group="Variety"),
    Field("best", "Best condition, %", default=90, high=100, group="Variety"),
    check=_check,
)


def squad(
    campaign: Campaign, model: Wearer, options: Figures, catalog: Catalog | None = None, seed: int = 1
) -> Campaign:
    """Returns the campaign with a squad of `model` at the end of its wearers. Other kit comes from `catalog`.

    Unless it is kept apart, the model becomes the first member, with all that it owns.
    """
    options = OPTIONS.fill(OPTIONS.read(options))
    random, kits = Random(seed), Kits(campaign, catalog or campaign.catalog)
    group = campaign.group_or_new(options["encounter"]) or campaign.group(model.group)
    absorbed = not options["keep"] and model.id in campaign.by_id
    others = tuple(wearer for wearer in campaign.wearers if not (absorbed and wearer.id == model.id))
    template = _recruit(replace(model, suit=model.suit.as_new(campaign.rules)))
    names, members = _free_names(read_name(options["name"]), others), list[Wearer]()
    spread = model.hit_points * options["hit_points"] // 100
    for _ in range(options["count"]):
        if absorbed and not members:
            member = replace(model, name=next(names))
        else:
            hit_points = min(limits.HIT_POINTS, model.hit_points + random.randint(-spread, spread))
            member = replace(template.copy(next(names)), hit_points=hit_points)
            member = replace(member, suit=kits.varied(member, options["kit"] / 100, random))
        members.append(_weathered(campaign, replace(member, group=group.id), options, random))
    return replace(campaign.with_groups(group), wearers=others).with_wearers(*members)


def _recruit(wearer: Wearer) -> Wearer:
    """The wearer unharmed, and without what is only its own."""
    return replace(wearer, harm=0, stun=0, notes="", pack=(), outfits=())


def _free_names(stem: str, others: Sequence[Wearer]) -> Iterator[str]:
    taken = {wearer.name for wearer in others}
    return (name for number in count(1) if (name := f"{stem[: limits.NAME - 8]} {number}") not in taken)


def _weathered(campaign: Campaign, wearer: Wearer, options: Figures, random: Random) -> Wearer:
    """Wears armor and shield down to a random condition. Nothing that is already worse is mended."""
    rated = rate(campaign, wearer)
    state = list(rated.state)
    for index, track in enumerate(rated.tracks()):
        if track.main and track.role in (Role.ARMOR, Role.SHIELD):
            lowest, highest = -(-track.full * options["worst"] // 100), track.full * options["best"] // 100
            state[index] = min(state[index], random.randint(min(lowest, highest), highest) if highest else lowest)
    return replace(wearer, suit=rated.apply_wear(tuple(state)))


def kind_of(wearer: Wearer) -> str:
    """Returns the name without its number: `Bandit` for `Bandit 3`."""
    stem, _, number = wearer.name.rpartition(" ")
    return stem if stem and number.isdecimal() else wearer.name


def kinds(campaign: Campaign, group: Id) -> dict[str, list[Wearer]]:
    """Returns the group's members by kind, the most numerous kind first, and each kind by its numbers."""
    found: dict[str, list[Wearer]] = {}
    for wearer in sorted(campaign.members(group), key=lambda wearer: (len(wearer.name), wearer.name)):
        found.setdefault(kind_of(wearer), []).append(wearer)
    return dict(sorted(found.items(), key=lambda entry: -len(entry[1])))


def reinforcements(campaign: Campaign, members: Sequence[Wearer]) -> Iterator[Wearer]:
    """Yields unharmed copies of each of these members of one kind in turn, without end."""
    names = _free_names(kind_of(members[0]), campaign.wearers)
    if members[0].name == kind_of(members[0]):
        next(names)
    return (_recruit(model).copy(name) for model, name in zip(cycle(members), names))


def with_members(campaign: Campaign, pool: Sequence[Wearer], size: int) -> Campaign:
    """Returns the campaign with the first `size` wearers of `pool`, and none of the rest. They stay listed together."""
    changed = campaign.without_wearers({wearer.id for wearer in pool[size:]}).with_wearers(*pool[:size])
    added = changed.wearers[len(changed.wearers) - sum(wearer.id not in campaign.by_id for wearer in pool[:size]) :]
    old, ids = changed.wearers[: len(changed.wearers) - len(added)], {wearer.id for wearer in pool}
    place = max((index + 1 for index, wearer in enumerate(old) if wearer.id in ids), default=len(old))
    return replace(changed, wearers=(*old[:place], *added, *old[place:]))
