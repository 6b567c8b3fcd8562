"""A suit's figures from new to worn out."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from workshop.base import units
from workshop.base.frozen import Figures
from workshop.model.items import Role
from workshop.model.wear_rule import Stage
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State, Step, Track
from workshop.rules.api.stats import Plot, Stat

_MOST_NAMES = 3


class Phase(NamedTuple):
    """A stretch of the curve over which one layer or item stays at one stage of wear."""

    start: int
    end: int
    state: State
    """At its start."""
    track: int
    name: str
    """The armor, shield, ward or hide that is being used up."""
    short_name: str
    """The same for a narrow place, where it may be just `Outer layer`."""
    role: Role
    stage: Stage
    """It is the whole one throughout where the rules have no stages."""
    severity: int
    """How darkly it is shaded, from 0 to 2."""

    @property
    def left(self) -> int:
        """The points that the layer or item has at its start."""
        return self.state[self.track]

    @property
    def condition(self) -> str:
        return "sound" if self.stage.is_whole else f"{self.stage.label} or less"


@dataclass(frozen=True, eq=False)
class Curve:
    """A suit's stats at each step of wear. It always runs from new, and `marker` says where the suit stands now."""

    present: RatedSuit
    _against: dict[Figures, "Curve"] = field(default_factory=dict, repr=False)

    @cached_property
    def new(self) -> RatedSuit:
        """The same suit without its wear. The curve's states belong to this one."""
        rated = self.present
        suit = rated.suit.as_new(rated.system.id)
        return rated if suit is rated.suit else rated.with_suit(suit)

    @cached_property
    def contents(self) -> str:
        """What the suit is made of, such as `Plate (head, torso), Buckler`."""
        suit = self.present.suit
        slots: dict[str, list[str]] = {}
        for piece in suit.pieces:
            if piece.role is not Role.WEAPON:
                slots.setdefault(piece.name, []).extend(piece.slots)
        described = [f"{name} ({suit.body.describe(covered)})" if covered else name for name, covered in slots.items()]
        return ", ".join(described) or "no armor"

    def against(self, attack: Figures) -> "Curve":
        """Returns the same suit's curve against another attack, at the same slot."""
        rated = self.present
        probe = attack.updated({key: rated.probe.get(key) for key in ("at", "guard")})
        if probe != rated.probe and probe not in self._against:
            self._against[probe] = Curve(rated.with_probe(probe))
        return self._against.get(probe, self)

    def stats_of(self, plot: Plot) -> list[Stat]:
        """Returns a plot's stats, without those of gear that this suit lacks."""
        stats = (self.present.system.stat[key] for key in plot.series)
        return [stat for stat in stats if not stat.needs or self.present.gear[stat.needs]]

    @cached_property
    def stats(self) -> list[Stat]:
        """Every stat that is plotted."""
        return [stat for plot in self.present.system.plots for stat in self.stats_of(plot)]

    @cached_property
    def steps(self) -> list[Step]:
        return self.new.curve.steps()

    @property
    def span(self) -> int:
        """The points that the suit can lose."""
        return self.steps[-1].worn

    @cached_property
    def marker(self) -> int:
        """The suit's present wear."""
        return min(self.span, self.present.curve.worn_since(self.new.curve))

    @cached_property
    def values(self) -> list[dict[str, Any]]:
        """The stats at each step. They hold until the next."""
        return [self.new.reading(step.state) for step in self.steps]

    def shown_values(self, stat: Stat) -> list[float]:
        """Returns a stat at each step, in the unit that the user has chosen."""
        per_unit = float(units.shown_value(1, stat.unit))
        return [per_unit * float(values[stat.key]) for values in self.values]

    def at(self, worn: int) -> dict[str, Any]:
        """Returns the plotted stats once that many points are lost."""
        values = self.values[bisect_right(self.steps, worn, key=lambda step: step.worn) - 1]
        return {stat.key: values[stat.key] for stat in self.stats}

    def rows(self) -> list[dict[str, Any]]:
        """Returns the curve as a table of numbers."""
        return [{"worn": worn, **self.at(worn)} for worn in self.new.curve.stops()]

    @cached_property
    def tracks(self) -> list[Track]:
        return self.new.tracks()

    @cached_property
    def phases(self) -> list[Phase]:
        """The stretches of the curve, which follow each other from 0 to `span`."""
        phases: list[Phase] = []
        for step, following in pairwise(self.steps):
            worn_down = (
                index
                for index, track in enumerate(self.tracks)
                if track.main and step.state[index] != following.state[index]
            )
            index = next(worn_down, phases[-1].track if phases else 0)
            stage = self.tracks[index].stage_at(max(1, step.state[index]))
            if phases and phases[-1].track == index and phases[-1].stage == stage:
                phases[-1] = phases[-1]._replace(end=following.worn)
            else:
                phases.append(self._phase(step, following.worn, index, stage))
        return phases

    def _phase(self, step: Step, end: int, index: int, stage: Stage) -> Phase:
        """`index` is that of the track that is used up. It is named by its pieces."""
        track = self.tracks[index]
        pieces = [piece for piece in self.new.suit.pieces if piece.id in track.pieces]
        names = list(dict.fromkeys(piece.name for piece in pieces)) or [track.label]
        short_name = names[0] if len(names) == 1 else track.label
        if len(names) > _MOST_NAMES:
            names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
        severity = 0 if stage.is_whole else track.severity_at(step.state[index])
        return Phase(step.worn, end, step.state, index, " + ".join(names), short_name, track.role, stage, severity)

    @property
    def outer_points(self) -> int:
        """The points that the first layer or item can lose."""
        return max((phase.end for phase in self.phases if phase.track == self.phases[0].track), default=0)

    def phase_at(self, worn: float) -> Phase | None:
        """Returns None once nothing is left."""
        return next((phase for phase in self.phases if phase.start <= worn < phase.end), None)

    def fate(self, phase: Phase) -> str:
        """Says what becomes of a phase's layer or item in the end, such as `wrecked`."""
        if self.steps[-1].state[phase.track]:
            return self.new.curve.spent
        return dict(self.tracks[phase.track].marks).get(0, "used up")

    @property
    def ending(self) -> str:
        """What the end of the curve is called."""
        return self.fate(self.phases[-1]) if self.phases else "no armor"


class Compared(NamedTuple):
    """One of the suits of a chart."""

    name: str
    curve: Curve
    style: int = 0
