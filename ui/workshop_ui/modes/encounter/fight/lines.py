"""Takes a hit's line apart for display, so that what must be called out can come first."""

import re
from typing import NamedTuple

_REASON = re.compile(r"(?<=[.!]) \(")
_SENTENCE_END = re.compile(r"(?<=[.!]) ")


class LineParts(NamedTuple):
    callouts: list[str]
    results: list[str]
    reason: str

    @classmethod
    def of(cls, line: str) -> "LineParts":
        what, reason = [*_REASON.split(line, 1), ""][:2]
        sentences = _SENTENCE_END.split(what)
        callouts, results = ([text for text in sentences if text.endswith("!") == loud] for loud in (True, False))
        return cls(callouts, results, reason.removesuffix(")"))
