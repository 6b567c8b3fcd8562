"""A suit as one rule system sees it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from workshop.base.dice import D6
from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import Number, weighted_sum
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.model.wear_rule import Loses, WearRule
from workshop.model.wearer import Restrictions
from workshop.rules.api.curve import CurveTrack, DrainedCurve, WearCurve
from workshop.rules.api.equipment import Equipment
from workshop.rules.api.importing import Importing
from workshop.rules.api.interface import SuitRules
from workshop.rules.api.repair import Repairs
from workshop.rules.api.results import NEW, Condition, Problem, State, Track, condition_of
from workshop.rules.api.stats import WEIGHT, Stat, magnitude
from workshop.rules.api.system import RuleSystem


class Context(NamedTuple):
    """Whatever a rating depends on besides the suit."""

    house: Figures = EMPTY
    """The system's house rules, with its wear rule among them."""
    probe: Figures | None = None
    """The attack that figures are worked out against. None stands for the system's default."""
    wearer_figures: Figures = EMPTY
    restrictions: Restrictions = Restrictions()


class PointsLeft(NamedTuple):
    left: int
    full: int
    """The points when new."""


class RatedSuit(SuitRules):
    """A system subclasses this, sets `system` and `state`, and implements SuitRules. All else here follows from those.

    It has three helpers, which a system may replace: its `equipment`, its `curve` and its `repairs`.
    """

    system: ClassVar[RuleSystem]
    points_name = "Points"
    """What the main tracks count."""
    own_die = D6
    """The die of a bare `3d`."""

    def __init__(self, suit: Suit, context: Context, equipment: Equipment | None = None) -> None:
        system = self.system
        self.suit = suit
        self.body = suit.body
        self.context = context
        self.equipment = equipment or Equipment(system, suit)
        self.stacks = self.equipment.stacks
        """Each slot's parts, outermost first. A part is what one piece of armor puts on one slot."""
        self.parts = self.equipment.parts
        """The parts of all the stacks. It is empty if no armor is equipped."""
        self.gear = self.equipment.gear
        """By role, the pieces that are not armor."""
        self.wear_rule = system.wear_rules.in_force(context.house) if system.wear_rules else WearRule()
        """A system that keeps its own wear has a rule with no stages here."""
        self.probe = context.probe or system.default_attack
        """The attack that stats and the curve are worked out against."""
        aimed_at = self.slot_of(self.probe.get("at") or "")
        self.probed_slot = aimed_at if aimed_at in self.stacks else self.body.default_slot
        self._readings: dict[State, dict[str, Any]] = {}

    @cached_property
    def curve(self) -> WearCurve:
        """By default it uses up the main tracks of the armor on the probed slot, outermost first."""
        tracks = [
            CurveTrack(position, track.full, track.label)
            for part in self.stacks[self.probed_slot]
            for position, track in enumerate(self.tracks())
            if track.main and part.piece.id in track.pieces
        ]
        return DrainedCurve(self, list(dict.fromkeys(tracks)), self.points_name)

    @cached_property
    def repairs(self) -> Repairs:
        return Repairs(self, self.equipment)

    def with_suit(self, suit: Suit) -> Self:
        """Rates another suit for the same wearer, house rules and attack."""
        return type(self)(suit, self.context)

    def with_probe(self, probe: Figures) -> Self:
        """Rates the same suit against another attack."""
        return type(self)(self.suit, self.context._replace(probe=probe))

    def under(self, rule: WearRule) -> Self:
        """Rates the same suit under another wear rule. The system must have wear rules."""
        assert self.system.wear_rules
        house = self.system.wear_rules.house_with(self.context.house, rule)
        return type(self)(self.suit, self.context._replace(house=house))

    def slot_of(self, location: str) -> str:
        """Returns the slot that guards a hit's location."""
        return location if location in self.body.slot else self.system.places.get(location, location)

    # Stats

    def reading(self, state: State) -> dict[str, Any]:
        """Returns every stat, with those of the slots at the probed one. The result is shared: do not change it."""
        if state not in self._readings:
            self._readings[state] = self.stats(state) | self.slot(state, self.probed_slot)
        return self._readings[state]

    def overall(self, state: State) -> dict[str, Any]:
        """Returns every stat that is a number, with those of the slots as their mean by body share."""
        overall = {key: magnitude(value) for key, value in self.stats(state).items()}
        by_slot = {slot: self.slot(state, slot) for slot in self.body.main_slots}
        for key, value in by_slot[self.body.default_slot].items():
            if not isinstance(value, str):
                terms = [(stats[key], self.body.shares[slot]) for slot, stats in by_slot.items()]
                overall[key] = weighted_sum(terms)
        return overall

    @property
    def shown_stats(self) -> list[Stat]:
        """The system's stats, without those of gear that this suit lacks."""
        return [stat for stat in self.system.stats if not stat.needs or self.gear[stat.needs]]

    @property
    def main_stat(self) -> Stat:
        """The system's main stat or, where no armor is equipped, the separate rating of a hide or a ward."""
        if not self.parts:
            for stat in self.shown_stats:
                if stat.stands_in:
                    return stat
        return self.system.main_stat

    @property
    def headline(self) -> tuple[str, ...]:
        """The keys of the stats that are shown large. Without armor, a hide's or a ward's replace those that are 0."""
        usual = self.system.headline
        if self.parts or not (self.gear[Role.NATURAL] or self.gear[Role.WARD]):
            return usual
        of_gear = [stat.key for stat in self.shown_stats if stat.needs in (Role.NATURAL, Role.WARD)]
        # The gear's own rating comes first.
        of_gear.sort(key=lambda key: not self.system.stat[key].stands_in)
        values = self.reading(self.state)
        still_shown = [key for key in usual if key == WEIGHT.key or magnitude(values[key])]
        return (*of_gear, *still_shown)[: len(usual)]

    def main_value(self) -> Any:
        """Returns the present value of `main_stat`. A stat of the slots is read at the probed slot."""
        stat = self.main_stat
        stats = self.slot(self.state, self.probed_slot) if stat.per_slot else self.stats(self.state)
        return stats[stat.key]

    # Pieces

    def rates(self, piece: Piece) -> bool:
        """Tells whether the piece has figures for this system."""
        return self.equipment.rates(piece)

    def piece_weight(self, piece: Piece) -> Number:
        """Returns the weight of any piece when new, equipped or not. Hides and wards weigh nothing."""
        if piece.role in (Role.NATURAL, Role.WARD):
            return 0
        return sum(self.equipment.part_weight(part) for part in self.equipment.parts_of(piece))

    def piece_cost(self, piece: Piece) -> Number:
        """Returns the price of any piece when new, equipped or not."""
        return sum(self.equipment.part_cost(part) for part in self.equipment.parts_of(piece))

    @cached_property
    def left_out(self) -> list[Problem]:
        """A problem for the pieces that this system cannot rate."""
        objection = f"has no {self.system.name} figures and is left out"
        return self.equipment.flagged(lambda piece: [] if self.rates(piece) else [objection], severe=True)

    def problems(self) -> list[Problem]:
        """Returns every warning about the suit."""
        flagged = self.equipment.flagged
        return [
            *self.left_out,
            *flagged(lambda piece: self.context.restrictions.objections(piece.armor), severe=True),
            *flagged(lambda piece: ["is ill-fitting until tailored"] if piece.ill_fitting else []),
            *flagged(self._wants_a_hand),
            *flagged(lambda piece: self.objections(piece) if self.rates(piece) else []),
        ]

    def _wants_a_hand(self, piece: Piece) -> list[str]:
        """Objects to a shield that is equipped together with a two-handed weapon."""
        weapon = self.suit.equipped(Role.WEAPON)
        if piece.role is Role.SHIELD and weapon and weapon.item.two_handed:
            return [f"has no hand free, since {weapon.name} takes both"]
        return []

    # Wear

    def condition(self, state: State, piece: Piece, slot: str | None = None) -> Condition:
        """Returns how damaged an equipped piece is, as a whole or on one slot."""
        points = self._points(state, lambda track: piece.id in track.pieces)
        return condition_of(*points) if points else NEW

    def part_left(self, piece: Piece) -> float:
        """Returns how much of an equipped piece is left now, from 1 to 0."""
        return self.condition(self.state, piece).left

    def points(self, *roles: Role) -> PointsLeft | None:
        """Adds up the points of the pieces of one role: the first of `roles` that has any points to lose."""
        in_play = {track.role for track in self.tracks() if track.main and not track.hidden}
        first = next((role for role in roles if role in in_play), None)
        return self._points(self.state, lambda track: track.role is first and not track.hidden)

    def _points(self, state: State, counts: Callable[[Track], bool]) -> PointsLeft | None:
        """Adds up the points left and the points when new of the main tracks that count. It is None if none does."""
        left = 0
        full = 0
        for points, track in zip(state, self.tracks(), strict=True):
            if track.main and counts(track):
                left += points
                full += track.full
        return PointsLeft(left, full) if full else None

    def health(self) -> float | None:
        """Returns the share of the armor's points that is left; without armor, that of other gear; else None."""
        points = self.points(Role.ARMOR, Role.NATURAL, Role.WARD, Role.SHIELD)
        if points is None:
            return None
        return points.left / points.full

    def events(self, before: State, after: State) -> list[str]:
        """Returns what to call out at the table: the last mark that each track has passed."""
        callouts = []
        for track, old, new in zip(self.tracks(), before, after, strict=True):
            passed = [(left, text) for left, text in track.flags if new <= left < old]
            if not passed:
                continue
            left, text = passed[-1]
            if left or track.beneath:
                text += " from here"
            callouts.append(f"{track.label}: {text}")
        return callouts

    @property
    def wearing_rule(self) -> WearRule | None:
        """The present wear rule with wear turned on. It is None if hits wear armor already."""
        if self.wear_rule.wears:
            return None
        return replace(self.wear_rule, name="", loses=Loses.STOPPED)

    def wear_hint(self) -> str:
        """Says why hits leave the armor as it is, where another wear rule would change that."""
        return "" if self.wear_rule.wears else "Under this campaign's wear rule, hits do not wear armor."


class Plugin(NamedTuple):
    """What a package hands to the registry."""

    rated: type[RatedSuit]
    goals: Callable[[], Any] | None = None
    """Imports and returns the system's subclass of Goals, which needs numpy and so would slow the start."""
    importing: Importing = Importing()
