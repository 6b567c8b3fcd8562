"""A line of the log."""

from dataclasses import dataclass

from workshop.model.ids import Id


@dataclass(frozen=True)
class Event:
    """Something that happened at the table: a hit, a repair, a gift or a sale."""

    number: int
    round: int
    line: str
    wearers: tuple[Id, ...] = ()
    pieces: tuple[Id, ...] = ()
