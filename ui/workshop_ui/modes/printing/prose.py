"""Running text, such as the GM's notes, that flows over as many pages as it needs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from workshop.base.wording import first_few
from workshop.model.group import Group
from workshop.model.wearer import Wearer
from workshop_ui.modes.printing.blocks import Block, Page, column, filling, heading, paragraph, space, title
from workshop_ui.modes.printing.lettering import Style, wrapped

Section = tuple[str, Sequence[str]]
"""A heading and its paragraphs."""
NOTES = "GM's notes"
_BODY = Style(10)
_MOST_NAMES = 3


def prose_pages(name: str, subtitle: str, sections: Iterable[Section], width: float, height: float) -> list[Page]:
    """Returns no pages if no section has any text."""
    if not (lines := list(_lines(sections, width))):
        return []
    blocks = [title(name, subtitle, 22, width), *lines]
    return [Page(partial(column, blocks[part])) for part in filling([block.height for block in blocks], height)]


def _lines(sections: Iterable[Section], width: float) -> Iterator[Block]:
    for name, texts in sections:
        lines = []
        for text in filter(None, texts):
            lines += [*(paragraph(line or " ", _BODY, width) for line in wrapped(text, _BODY, width)), space(5)]
        if lines:
            # A heading stays with its first line.
            yield column([space(10), heading(name, width), space(3), lines[0]])
            yield from lines[1:]


def notes_pages(owners: Iterable[Wearer | Group], width: float, height: float) -> list[Page]:
    """Prints whole notes. Those that several share, as a squad does, are printed once."""
    names: dict[str, list[str]] = {}
    for owner in owners:
        names.setdefault(owner.notes.strip(), []).append(owner.name)
    return prose_pages(
        NOTES, "", ((first_few(sharing, _MOST_NAMES), [notes]) for notes, sharing in names.items()), width, height
    )


def fits(notes: str, style: Style, width: float, lines: int) -> bool:
    """Tells whether notes take up no more than that many lines."""
    return len(wrapped(notes.strip(), style, width, lines + 1)) <= lines


def short_notes(notes: str, style: Style, width: float, lines: int) -> Block:
    """Returns notes that fit into `lines`, or else their beginning and where to find them whole."""
    if fits(notes, style, width, lines):
        return paragraph(notes, style, width)
    pointer = paragraph(f"See the page of {NOTES}.", style._replace(bold=True), width)
    return column([paragraph(notes, style, width, lines - 1), pointer]) if lines > 1 else pointer
