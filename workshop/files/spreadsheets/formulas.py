"""Keeps a spreadsheet from running users' text as a formula."""

import re

_FORMULA = re.compile(r"'*[=+\-@\s]")


def guarded(text: str) -> str:
    """Puts an apostrophe before text that starts as a formula does."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """Undoes `guarded`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
