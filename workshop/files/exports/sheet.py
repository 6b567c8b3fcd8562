"""What a suit's sheet says. Every format is written from this, so that all give the same numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from workshop.base import units
from workshop.base.frozen import Figures
from workshop.base.numbers import show
from workshop.files.campaign.sharing import players_copy
from workshop.files.exports.gear import Gear, Pair, armor_of, weapon_of
from workshop.model.body import slot_label
from workshop.model.campaign import Campaign
from workshop.model.items import Piece
from workshop.model.suit import Suit
from workshop.play.hits import short_text
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import Track


class Gauge(NamedTuple):
    """A track, and where it stands."""

    track: Track
    value: int

    @property
    def reading(self) -> str:
        return f"{show(self.value)} of {self.track.full}" if self.track.full else show(self.value)


class Location(NamedTuple):
    label: str
    pieces: str
    values: tuple[str, ...]
    """One for each of the system's `slot_stats`."""


@dataclass(frozen=True)
class Sheet:
    """Each part is worked out when a format first asks for it."""

    rated: Rated

    @classmethod
    def of(cls, campaign: Campaign, suit: Suit, attack: Figures | None = None, *, for_player: bool = False) -> "Sheet":
        """Whatever the attack aims at, the sheet is drawn up for the torso."""
        return cls(campaign.rate(players_copy(suit) if for_player else suit, attack and attack.updated({"at": None})))

    @property
    def name(self) -> str:
        return self.rated.suit.name

    @property
    def subtitle(self) -> str:
        suit = self.rated.suit
        parts = (self.rated.system.name, " ".join(suit.encounter.split()), f"{units.weight(suit.body_weight)} wearer")
        return " · ".join(filter(None, parts))

    @property
    def notes(self) -> str:
        """The GM's."""
        return self.rated.suit.notes.strip()

    @property
    def probed(self) -> str:
        """The slot that a figure of the slots stands for, where only one is shown."""
        return slot_label(self.rated.probed_slot).lower()

    @property
    def attack(self) -> str:
        """What curves and mean figures are worked out against."""
        return short_text(self.rated.probe, self.rated.system)

    @cached_property
    def _ratings(self) -> dict[str, Pair]:
        stats, values = self.rated.system.stat, self.rated.reading(self.rated.state)
        return {
            key: Pair(f"{stat.label} ({self.probed})" if stat.per_slot else stat.label, stat.show(values[key]))
            for key, stat in stats.items()
        }

    @property
    def headline(self) -> list[Pair]:
        return [self._ratings[key] for key in self.rated.system.headline]

    @property
    def other_ratings(self) -> list[Pair]:
        system = self.rated.system
        return [self._ratings[stat.key] for stat in system.suit_stats if stat.key not in system.headline]

    @property
    def columns(self) -> list[str]:
        """The headings of each location's values."""
        return [stat.label for stat in self.rated.system.slot_stats]

    @cached_property
    def locations(self) -> list[Location]:
        rated, rows = self.rated, []
        for slot in rated.system.slots:
            figures = rated.slot(rated.state, slot)
            values = tuple(stat.show(figures[stat.key]) for stat in rated.system.slot_stats)
            rows.append(Location(slot_label(slot), _stack_text(rated.suit.stacks[slot]), values))
        return rows

    @cached_property
    def armor(self) -> list[Gear]:
        return armor_of(self.rated)

    @cached_property
    def weapon(self) -> Gear | None:
        return weapon_of(self.rated)

    @cached_property
    def gauges(self) -> list[Gauge]:
        """The armor's tracks, then the wearer's."""
        rated, suit = self.rated, self.rated.suit
        gauges = [*map(Gauge, rated.tracks(), rated.state)]
        gauges.append(Gauge(Track("Hit points", suit.hit_points, ((0, "down"),)), suit.hit_points - suit.harm))
        if rated.system.has_stun:
            # No rule gives stun an end, so it has no length.
            gauges.append(Gauge(Track("Stun", 0, rising=True), suit.stun))
        return gauges

    @cached_property
    def problems(self) -> list[str]:
        return [problem.text for problem in self.rated.problems()]

    @cached_property
    def remarks(self) -> list[str]:
        """What the rules add: their own notes, the wearer's bonuses, and house rules."""
        rated = self.rated
        groups: dict[str, list[str]] = {}
        for field in rated.system.wearer:
            if (value := rated.wearer[field.key]) != field.default:
                groups.setdefault(field.group or "Wearer", []).append(f"{field.label} {field.show(value)}")
        house = house_rules_in_force(rated)
        return [
            *rated.notes(rated.state),
            *(f"{group}: {', '.join(figures)}" for group, figures in groups.items()),
            *([f"House rules: {'; '.join(pair.label for pair in house)}"] if house else []),
            *([f"Mean figures are against {self.attack}"] if rated.probe != rated.system.default_attack else []),
            *filter(None, [rated.caption]),
        ]


def house_rules_in_force(rated: Rated) -> list[Pair]:
    """Each with its explanation."""
    return [
        Pair(field.label if value is True else f"{field.label} {field.show(value)}", field.help)
        for field in rated.system.house_rules
        if (value := rated.house[field.key]) != field.default
    ]


def _stack_text(stack: tuple[Piece, ...]) -> str:
    return " over ".join(piece.name for piece in stack) or "bare"
