"""Takes a hit's line apart, so that what must be called out can come first."""

import re
from typing import NamedTuple

_WHY = re.compile(r"(?<=[.!]) \(")
_SENTENCE_END = re.compile(r"(?<=[.!]) ")


class Told(NamedTuple):
    events: str
    results: str
    why: str

    @classmethod
    def of(cls, line: str) -> "Told":
        what, why = [*_WHY.split(line, 1), ""][:2]
        sentences = _SENTENCE_END.split(what)
        events, results = ([text for text in sentences if text.endswith("!") == loud] for loud in (True, False))
        return cls(" ".join(events), " ".join(results), why.removesuffix(")"))
