"""Finds the catalog entry that a stat block's words mean."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from workshop.model.items import ArmorType, Weapon

_SAME_WORDS = {
    "wooden": "wood",
    "padded": "padding",
    "quilted": "padding",
    "quilt": "padding",
    "gambeson": "padding",
    "helmet": "helm",
    "maille": "mail",
}
_EMPTY_WORDS = frozenset(("armor", "armour", "full", "suit", "of", "and", "a", "the"))
_COMPOUND = re.compile(r"\b(chain|plate|scale|long|short|battle|war)(mail|sword|bow|spear|axe|hammer)\b")
_PLURAL = re.compile(r"(?<=\w\w)(?<!scale)s\b")
_ALONE = {"chain": "chain mail", "mail": "chain mail", "scale": "scale mail", "studded": "studded leather"}


class Match(NamedTuple):
    """The catalog entry that some words mean."""

    item: ArmorType | Weapon
    is_exact: bool
    """False if the text has more or fewer words than the entry's name."""


def _words(name: str) -> tuple[str, ...]:
    found = re.findall(r"\w+", _COMPOUND.sub(r"\1 \2", _PLURAL.sub("", name.lower())))
    joined = " ".join(_SAME_WORDS.get(word, word) for word in found if word not in _EMPTY_WORDS)
    return tuple(re.sub(r"^(plate|splint) mail$", r"\1", _ALONE.get(joined, joined)).split())


class Matcher:
    """An index of catalog entries by the words of their names."""

    def __init__(self, items: Iterable[ArmorType | Weapon]) -> None:
        self._by_word: dict[str, list[tuple[frozenset[str], ArmorType | Weapon]]] = {}
        for item in items:
            self.add(item)

    def add(self, item: ArmorType | Weapon) -> None:
        words = frozenset(_words(item.name))
        for word in words:
            self._by_word.setdefault(word, []).append((words, item))

    def find(self, name: str) -> Match | None:
        """Prefers the same words, then the longest name within the text, then the shortest name that holds the text.

        The text's last word must be in the name, so that a "leather pouch" is no leather armor.
        """
        in_order = _words(name)
        words, entries = frozenset(in_order), self._by_word.get(in_order[-1], []) if in_order else []
        fitting = [(entry_words, item) for entry_words, item in entries if entry_words <= words or words <= entry_words]
        if not fitting:
            return None
        name_words, item = min(fitting, key=lambda entry: (not entry[0] <= words, len(entry[0] ^ words)))
        return Match(item, name_words == words)
