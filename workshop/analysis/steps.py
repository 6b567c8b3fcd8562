"""Long work as a generator, so that the window can run it a little at a time and the command line all at once."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Step = TypeVar("Step")
Report = TypeVar("Report")
Steps = Generator[float, None, T]
"""Work that yields its progress, from 0 to 1, and returns its result."""
Pauses = Generator[None, None, T]
"""Work that yields whenever its caller may pause, and returns its result."""


def finish(work: Generator[object, None, T]) -> T:
    """Runs work to its end without pausing, and returns its result."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


def reporting(work: Generator[Step, None, T], report: Callable[[Step], Report]) -> Generator[Report, None, T]:
    """Does the same work, but yields `report` of each value that it yields."""
    try:
        while True:
            yield report(next(work))
    except StopIteration as stop:
        result: T = stop.value
        return result


def scaled(work: Steps[T], low: float, high: float) -> Steps[T]:
    """Does the same work, with its progress mapped to the range from `low` to `high`."""
    return reporting(work, lambda progress: low + (high - low) * progress)


def with_progress(work: Generator[object, None, T], progress: float) -> Steps[T]:
    """Does the same work, and reports the same `progress` at each pause."""
    return reporting(work, lambda _: progress)
