"""The small values that a rated suit answers with."""

from enum import IntEnum
from typing import NamedTuple

from workshop.base.numbers import Exact, Number
from workshop.model.ids import Id
from workshop.model.items import Role

State = tuple[int, ...]
"""A suit's wear: one number for each of its tracks."""


class WearStage(IntEnum):
    """How far a piece has worn. Files call it the `row`."""

    WHOLE = 0
    HALF = 1
    THIRD = 2
    WRECKED = 3

    @property
    def label(self) -> str:
        return ("whole", "½", "⅓", "wrecked")[self]


WHOLE_STAGE, HALF, THIRD, WRECKED = WearStage


class Outcome(NamedTuple):
    """What a hit does."""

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
    """False for a side count, such as build-up, that does not say how much of the item is left."""
    rising: bool = False
    """It starts at 0 and counts up."""
    role: Role = Role.ARMOR
    pieces: tuple[Id, ...] = ()
    hidden: bool = False
    """Hits never touch it under the present house rules, so it gets no bar and no tick boxes."""


class Step(NamedTuple):
    """A point of the wear curve at which figures change."""

    worn: int
    state: State


class Condition(NamedTuple):
    """How worn a piece is. `left` runs from 1 for a new piece to 0."""

    stage: WearStage
    left: float


NEW = Condition(WHOLE_STAGE, 1)


class Problem(NamedTuple):
    """A warning about the suit. A severe one means that a piece is left out or is not allowed."""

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
    """Why it cannot be repaired by the chosen means."""
    pieces: tuple[Id, ...] = ()
    new_price: Number = 0
    """What the damaged thing costs new."""
    full: Exact = 1
    """The points that it has when new."""


class Price(NamedTuple):
    """What some repairs cost, and how long they take."""

    cost: Number
    days: Number
    remark: str = ""


class Quote(NamedTuple):
    """The price of each job alone, by its key, and the total of each trade."""

    jobs: dict[str, Price]
    trades: dict[str, Price]

    @property
    def cost(self) -> Number:
        return sum(price.cost for price in self.trades.values())

    @property
    def days(self) -> Number:
        """The trades work side by side, so the slowest decides."""
        return max((price.days for price in self.trades.values()), default=0)


def stage_of(left: Exact, full: Exact) -> WearStage:
    """Returns the stage of something that has `left` of its `full` points."""
    if left <= 0:
        return WRECKED
    return THIRD if 3 * left <= full else HALF if 2 * left <= full else WHOLE_STAGE


def condition_of(left: int, full: int) -> Condition:
    return Condition(stage_of(left, full), left / full)
