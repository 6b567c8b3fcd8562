"""Checks on the tables and lists of a file, and the figures that a table holds for each rule system."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted, unknown
from workshop.base.fields import Form, read_text
from workshop.base.frozen import EMPTY, Blocks, Figures, Frozen
from workshop.base.numbers import exact
from workshop.rules import SYSTEMS, find_system
from workshop.rules.api.system import RuleSystem

Table = dict[str, Any]
_ALIKE = 0.8
"""How alike an unknown key and a known one must be to count as a misspelling, from 0 to 1."""


def table(raw: object, keys: Collection[str] | None = None) -> Table:
    """Checks that a value is a table, and that it has no key outside `keys`."""
    if not isinstance(raw, dict):
        raise UserError(f"must be a table, not {quoted(raw)}")
    if keys is not None:
        for key in raw:
            if key not in keys:
                raise unknown("key", key, keys)
    return raw


def listed(raw: object, key: str) -> list[Any]:
    """Checks that the value of `key` is a list."""
    if not isinstance(raw, list):
        hint = f"; write [[{key}]] with double brackets" if isinstance(raw, dict) else ""
        raise UserError(f"{key} must be a list{hint}")
    return raw


def one_or_more(raw: object) -> list[Any]:
    """Reads a list, of which a single item may stand without brackets."""
    return raw if isinstance(raw, list) else [raw]


def required(raw: Table, key: str) -> Any:
    """Returns the value of a key that must be there."""
    if key not in raw:
        raise UserError(f"{key} is missing")
    return raw[key]


def read_part(raw: Table, form: Form) -> Figures:
    """Reads those keys of a table that belong to the form."""
    given = {key: value for key, value in raw.items() if key in form.fields}
    return form.read_some(given) if given else EMPTY


def read_notes(raw: Table) -> str:
    """Returns a table's `notes`, or an empty text."""
    with at_place("notes"):
        return read_text(raw.get("notes", ""), limits.NOTES)


def without_empty(**values: Any) -> Table:
    """Leaves out what a file need not state."""
    return {key: value for key, value in values.items() if value}


def read_blocks(raw: object, read: Callable[[RuleSystem, Any], Figures], keys: frozenset[str] = frozenset()) -> Blocks:
    """Reads each system's figures from a table whose other keys are `keys`.

    The figures of a system that is not installed are kept unchecked. Any other unknown key is refused.
    """
    blocks = {}
    for key, value in table(raw).items():
        if key in keys:
            continue
        if key not in SYSTEMS and (not isinstance(value, dict) or not could_be_system(key, keys)):
            raise unknown("key", key, [*sorted(keys), *SYSTEMS])
        with at_place(key):
            system = find_system(key)
            if block := read(system, value) if system else _unchecked(value):
                blocks[key] = block
    return Frozen(blocks) if blocks else EMPTY


@lru_cache(maxsize=256)
def could_be_system(key: str, other_keys: frozenset[str] = frozenset()) -> bool:
    """Tells the id of some other rule system, such as `gurps4`, from a misspelt key, such as `grups`."""
    from difflib import get_close_matches

    known, word = [*other_keys, *SYSTEMS], key.lower()
    edition = any(key.startswith(rules) and not key[len(rules) :][:1].isalpha() for rules in SYSTEMS)
    misspelt = get_close_matches(word[:100], known, 1, _ALIKE) or any(sorted(word) == sorted(name) for name in known)
    return bool(find_system(key)) or (key.isidentifier() and (edition or not misspelt))


def _unchecked(raw: Table) -> Figures:
    return Frozen({key: _unchecked_value(key, value) for key, value in raw.items()})


def _unchecked_value(key: str, value: object) -> object:
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return tuple(value)
    if isinstance(value, str | bool):
        return value
    with at_place(key):
        return exact(Decimal(value) if isinstance(value, int) else value)


def plain(figures: Mapping[str, Any]) -> Table:
    """Copies figures, or blocks of them, into ordinary tables with their keys in a fixed order."""
    return {key: plain(value) if isinstance(value, dict) else value for key, value in sorted(figures.items())}
