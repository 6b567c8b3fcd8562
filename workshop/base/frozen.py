"""A mapping that can be part of an immutable value."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NoReturn, TypeVar

V = TypeVar("V")


class Frozen(dict[str, V]):
    """A dict, for the speed of its look-ups, that can be hashed and not changed."""

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Frozen, (dict(self),)

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a Frozen cannot be changed; use updated()")

    __setitem__ = __delitem__ = _refuse

    def updated(self, changes: Mapping[str, V | None]) -> "Frozen[V]":
        """A copy with the changes. None removes a key."""
        return Frozen((key, value) for key, value in {**self, **changes}.items() if value is not None)


Figures = Frozen[Any]
"""Values by key, as a Form has checked them."""

Blocks = Frozen[Figures]
"""Figures by the id of the rule system that they belong to."""

EMPTY: Frozen[Any] = Frozen()


def with_block(blocks: Blocks, rules: str, figures: Mapping[str, Any] | None) -> Blocks:
    """An empty block is left out, so that equal things compare and save alike."""
    return blocks.updated({rules: EMPTY.updated(figures or {}) or None})
