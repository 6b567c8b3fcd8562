"""The small values that a rated suit answers with."""

from typing import NamedTuple

from workshop.base.numbers import Exact, Number

State = tuple[int, ...]
"""A suit's wear: one number for each of its tracks."""

WRECKED = 3


class Outcome(NamedTuple):
    state: State
    harm: int
    stun: int = 0


class Track(NamedTuple):
    """A pool of points that hits use up."""

    label: str
    full: int
    marks: tuple[tuple[int, str], ...] = ()
    """Points left, falling, and what happens on reaching them."""
    main: bool = True
    """Whether it counts towards the suit's condition."""
    rising: bool = False
    """It starts at 0 and counts up."""


class Step(NamedTuple):
    """A point of the wear curve at which figures change."""

    worn: int
    state: State
    tick: str = ""
    """For the axis."""
    label: str = ""
    """For a line across the plots."""


class Condition(NamedTuple):
    stage: int
    """0 above a half, 1 at a half or less, 2 at a third or less, or WRECKED."""
    left: float


class Problem(NamedTuple):
    text: str
    slots: tuple[str, ...] = ()
    severe: bool = False


class Job(NamedTuple):
    """Something that can be repaired, by up to `points`."""

    key: str
    label: str
    points: Exact
    trade: str = ""
    refusal: str = ""
    """Why it cannot be, by the chosen means."""


class Price(NamedTuple):
    cost: Number
    days: Number
    remark: str = ""


class Quote(NamedTuple):
    jobs: dict[str, Price]
    trades: dict[str, Price]


def stage_of(left: Exact, full: Exact) -> int:
    if left <= 0:
        return WRECKED
    return 2 if 3 * left <= full else 1 if 2 * left <= full else 0


def condition_of(left: int, full: int) -> Condition:
    return Condition(stage_of(left, full), left / full)
