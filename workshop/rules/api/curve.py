"""The wear curve: a suit's figures from new until nothing is left."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from workshop.base.fields import Field
from workshop.base.numbers import Number
from workshop.model.items import Role
from workshop.rules.api.results import State, Step
from workshop.rules.api.wear import Wear, drained


class WearCurve(Wear):
    """The suit's figures at the probed slot, as its points are used up."""

    caption = ""
    """What a reader must know about the curve."""
    axis_counts_stopped = False
    """The curve runs along the damage that the armor stops, and not along the points that it loses."""
    spent = "spent"
    """What the end of the curve is called where the armor still has points, and yet stops nothing."""
    wear_switch: Field | None = None
    """The house rule that would make hits follow the curve, while it is off."""

    @property
    def axis(self) -> str:
        """What the curve runs along."""
        return f"{self.points_name} lost"

    @abstractmethod
    def steps(self) -> list[Step]:
        """Returns the points at which figures or stages change, from this suit's state until nothing is left."""

    @abstractmethod
    def aged(self, worn: int) -> State:
        """Returns the state at any point along `steps`."""

    @abstractmethod
    def worn_since(self, new: "WearCurve") -> int:
        """Returns where this suit stands on the curve of the same suit when new."""

    @abstractmethod
    def describe_wear(self, state: State) -> str:
        """Says in a few words where a state stands on the curve."""

    def stops(self) -> Iterable[int]:
        """Returns each point of the curve that a table of it lists."""
        return range(self.steps()[-1].worn + 1)

    def sweep(self, state: State, axis: str) -> list[dict[str, Number]]:
        """Returns the rows of a Sweep. Only a system that declares one is asked."""
        raise NotImplementedError(axis)


class CurveTrack(NamedTuple):
    """A track that the curve uses up."""

    position: int
    """Where it stands in a State."""
    full: int
    label: str
    role: Role = Role.ARMOR


class DrainedCurve(WearCurve):
    """The curve of a system whose tracks are used up point by point, one after another."""

    @abstractmethod
    def curve_tracks(self) -> list[CurveTrack]:
        """Returns the tracks in the order in which the probe meets them."""

    @cached_property
    def _steps(self) -> list[Step]:
        stops, passed = {0}, 0
        for position, full, _, role in self.curve_tracks():
            left = self.state[position]
            marks = (0,) if role is Role.WARD else (full // 2, full // 3, 0)
            stops.update(passed + left - mark for mark in marks if mark < left)
            passed += left
        return [Step(worn, self.aged(worn)) for worn in sorted(stops)]

    def steps(self) -> list[Step]:
        return self._steps

    def aged(self, worn: int) -> State:
        return drained(self.state, [track.position for track in self.curve_tracks()], worn)[0]

    def worn_since(self, new: WearCurve) -> int:
        """Damaged armor stands on its own part of the curve, even behind a sound shield or ward."""
        tracks = self.curve_tracks()
        lost = {track: max(0, new.state[track.position] - self.state[track.position]) for track in tracks}
        in_front = [track for track in tracks if track.role in (Role.SHIELD, Role.WARD)]
        behind = sum(points for track, points in lost.items() if track not in in_front)
        return behind + sum(new.state[track.position] if behind else lost[track] for track in in_front)

    def describe_wear(self, state: State) -> str:
        tracks = self.curve_tracks()
        for position, full, label, _ in tracks:
            if state[position]:
                return f"{label}: " * (len(tracks) > 1) + f"{state[position]} of {full} {self.points_name}"
        return f"No {self.points_name} left" if tracks else "No armor"
