"""The one error that a user can cause and mend."""

from collections.abc import Iterable
from types import TracebackType
from unicodedata import category


class UserError(Exception):
    """A mistake in what a user gave. Its text names the place and the cause, and is shown as it is."""


class at_place:
    """Puts a place, such as a file or a suit, in front of each UserError raised within."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, UserError):
            raise UserError(f"{self._place}: {error}") from None


def raw_text(value: object) -> str:
    """Turns any value of a file into text. `str` would fail on huge numbers and deeply nested tables."""
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return "a huge number" if isinstance(value, int) and abs(value) > 10**60 else str(value)


def quoted(value: object) -> str:
    """Quotes a value for a message, cut short and on one line."""
    text = raw_text(value)
    shown = "".join(ascii(letter)[1:-1] if category(letter) in ("Cc", "Cs") else letter for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def unknown(what: str, name: str, known: Iterable[str]) -> UserError:
    """Returns the error for a misspelt name, with the nearest right one."""
    from difflib import get_close_matches

    names = {known_name.lower(): known_name for known_name in known}
    message = f"unknown {what} {quoted(name)}"
    if close := get_close_matches(name[:100].lower(), names, n=1):
        return UserError(f"{message}; did you mean {quoted(names[close[0]])}?")
    if 0 < len(names) <= 20:
        return UserError(f"{message}; choose from {', '.join(names.values())}")
    return UserError(message)
