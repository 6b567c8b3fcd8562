"""Splits a page into stat blocks, and finds each one's name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.files.stat_blocks import vocabulary as words
from workshop.files.stat_blocks.findings import Span, StatedFigure, StatedGear, Statement
from workshop.files.stat_blocks.scanning import scan
from workshop.files.stat_blocks.text import plain
from workshop.model.items import Role

_VITAL = frozenset(("hit_points", "dx"))
_ONCE_A_CREATURE = _VITAL | {"sdc", "attacks", Role.NATURAL, Role.ARMOR}
_NAMED = re.compile(r" *+(?:(?:npc|character|real|true) )?name *+: *+([^\n;:(]{1,80}?)(?= *+(?:$|[;(]|[.,] |  ))", re.I)
_TITLE = re.compile(r" *+(?:\d{1,3}[.)] )?(\w[^\n:;]{0,79}?) *+[.:]? *+$")
_RUN_IN = re.compile(
    r" *+(?:\d{1,3}[.)] )?(\w[^\n:;,(]{0,59}?)(?: *+[:(,;]|(?<=\w{3})(?<!Sgt|Pvt|Cpl|Col|Gen|Mrs)(?<!Capt)\. | - | +$)"
)
_MOST_TITLE_WORDS = 9
_SAMPLE = 20_000


@dataclass(frozen=True)
class StatBlock:
    """One creature's part of the text."""

    name: str
    """Empty if the text gives none."""
    name_span: Span
    span: Span
    findings: Sequence[Statement]


class _Line(NamedTuple):
    span: Span
    findings: list[Statement]
    kinds: frozenset[str]
    """Those of its findings that a creature has only once."""
    title: re.Match[str] | None
    rank: int
    """How surely the title is a creature's name: 3 if it is labelled so, 2 if it opens a paragraph, otherwise 1."""
    opens_paragraph: bool


def split(text: str) -> list[StatBlock]:
    """The stat blocks of a text, in order. Text before the first one belongs to none."""
    if len(text) > limits.STAT_BLOCK_TEXT:
        raise UserError(f"has more than the limit of {limits.STAT_BLOCK_TEXT:,} characters of stat blocks")
    lines = list(_lines(plain(text)))
    starts = list(_starts(lines))
    if len(starts) > limits.STAT_BLOCKS:
        raise UserError(f"has more than the limit of {limits.STAT_BLOCKS:,} stat blocks")
    return [_block(lines[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False)]


def looks_like_stat_blocks(text: str) -> bool:
    """Tells whether the start of a text states a creature's hit points, attributes or armor."""
    return any(line.kinds for line in _lines(plain(text[:_SAMPLE])))


def _block(lines: Sequence[_Line]) -> StatBlock:
    title, span = lines[0].title, (lines[0].span[0], lines[-1].span[1])
    name, name_span = (" ".join(title[1].split()), title.span(1)) if title else ("", (span[0], span[0]))
    findings = [found for line in lines for found in line.findings if found.span[0] >= name_span[1] or _kind(found)]
    return StatBlock(name, name_span, span, findings)


def _kind(found: Statement) -> str:
    if isinstance(found, StatedGear):
        return found.role if found.figures else ""
    return found.key


def _lines(text: str) -> Iterator[_Line]:
    heading, opens_paragraph = "", True
    for line in re.finditer(r"^.*$", text, re.MULTILINE):
        if not line[0].strip():
            opens_paragraph = True
            continue
        heading = "" if opens_paragraph else heading
        findings = scan(text, *line.span(), heading)
        kinds = _ONCE_A_CREATURE.intersection(map(_kind, findings))
        title, rank = _title(text, line.span(), findings, is_start=bool(kinds & _VITAL or (kinds and opens_paragraph)))
        if title and words.SECTION.search(title[1]) and rank < 3 and _is_section(title[1]):
            heading, title = "" if kinds else title[1], None
        elif kinds & _VITAL:
            heading = ""
        yield _Line(line.span(), findings, kinds, title, max(rank, 2 * opens_paragraph), opens_paragraph)
        opens_paragraph = False


def _is_section(title: str) -> bool:
    """True for "Combat skills", and false for "Weapon master Orla" or "Animated armor"."""
    rest = re.sub(r"(?i)\b(?:and|of|note|other|special|secondary|basic|magic|vital|game|quick)\b", "", title)
    return not re.search(r"\w", words.SECTION.sub("", rest))


def _title(text: str, span: Span, findings: list[Statement], *, is_start: bool) -> tuple[re.Match[str] | None, int]:
    if named := _NAMED.match(text, *span):
        return named, 3
    figures = [found for found in findings if isinstance(found, StatedFigure) and found.key != "level"]
    figures += [figure for found in findings if isinstance(found, StatedGear) for figure in found.figures.values()]
    if not figures:
        title = _TITLE.match(text, *span)
        most = 4 if text[slice(*span)].rstrip().endswith(".") else _MOST_TITLE_WORDS
        return (title if title and len(title[1].split()) <= most else None), 1
    # A whole block on one line starts with its name.
    title = _RUN_IN.match(text, span[0], min(figure.span[0] for figure in figures)) if is_start else None
    is_name = title and not re.search(r"\d(?:d|$)|\b(?:ST|I\.?Q|P\.[SPEB]|Level|Race|Size|Damage)\b", title[1])
    is_gear = title and any(
        isinstance(found, StatedGear) and found.figures and found.span[0] < title.end(1) for found in findings
    )
    return (title if is_name and not is_gear else None), 1


def _starts(lines: Sequence[_Line]) -> Iterator[int]:
    """Yields each block's first line. A line that repeats a figure begins a new block, at the best title above it."""
    seen: set[str] = set()
    since = 0
    """The first line that may start the next block."""
    for index, line in enumerate(lines):
        if not line.kinds:
            continue
        candidates = range(since, index + 1)
        titled = [at for at in candidates if lines[at].title]
        best = max(titled, key=lambda at: (lines[at].rank, at), default=None)
        is_vital, repeats = bool(line.kinds & _VITAL), line.kinds & seen
        if best is not None and (not seen or _is_new(lines[best], line.kinds, seen)):
            start = best
        elif not seen or any(_is_labelled(line, key) for key in repeats & _VITAL):
            start = next((at for at in reversed(candidates) if lines[at].opens_paragraph), index)
        else:
            seen |= line.kinds
            # A title may still turn out to start a block, unless the creature's own vital figures follow it.
            since = index + 1 if is_vital or best is None else best
            continue
        yield start
        seen, since = {kind for earlier in lines[start : index + 1] for kind in earlier.kinds}, index + 1


def _is_new(title: _Line, kinds: frozenset[str], seen: set[str]) -> bool:
    """Tells whether a title starts a new creature. If it is merely a short line, vital figures must repeat."""
    if title.rank > 1:
        return bool(title.kinds or kinds & {*seen, *_VITAL, "sdc", Role.NATURAL})
    return bool(kinds & seen & (_VITAL if seen & _VITAL else seen))


def _is_labelled(line: _Line, key: str) -> bool:
    return any(isinstance(found, StatedFigure) and found.key == key and found.is_sure for found in line.findings)
