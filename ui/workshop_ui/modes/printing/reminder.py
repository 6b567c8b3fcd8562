"""The rules in short: at the foot of every page, and with the rulings on a page of their own."""

from collections.abc import Iterator

from workshop.files.exports.pack import Pack
from workshop.files.exports.sheet import house_rules_in_force
from workshop.model.suit import Suit
from workshop.rules.api.system import RuleSystem
from workshop_ui.modes.printing.blocks import Block, column, heading, paragraph, row, rule, space, title
from workshop_ui.modes.printing.canvas import RIGHT
from workshop_ui.modes.printing.lettering import GRAY, Style, wrapped

_BODY = Style(10)
_SMALL = Style(6.5, color=GRAY)
_BOXES = (
    "Tick a box for each point that is lost, from the left. The small number in a box is what is left while "
    "that box is the first empty one. A flag applies once all the boxes before it are ticked. Where a box stands "
    "for several points, one stroke means that only some of them are lost."
)


def footer(system: RuleSystem, folio: str, width: float, *, summary: bool) -> Block:
    credit = " · ".join(filter(None, ("Armor Workshop", system.credit)))
    imprint = row((0, paragraph(credit, _SMALL, width, 1)), (0, paragraph(folio, _SMALL, width, 1, RIGHT)))
    rules = paragraph(f"{system.name}: {system.summary}" if summary else "", Style(7), width)
    return column([rule(width, 0.6, GRAY), rules, imprint], 3)


def reminder_pages(pack: Pack, width: float, height: float) -> list[Block]:
    pages: list[list[Block]] = [[]]
    used = 0.0
    for block in _lines(pack, width):
        if used + block.height > height:
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += block.height
    return [column(page) for page in pages]


def _lines(pack: Pack, width: float) -> Iterator[Block]:
    system = pack.campaign.system
    house = house_rules_in_force(pack.campaign.rate(Suit("")))
    sections = [
        ("A hit", [system.summary]),
        ("House rules", [f"{label}. {explanation}" for label, explanation in house]),
        ("Rulings", [ruling.text for ruling in system.rulings]),
        ("The boxes", [_BOXES]),
        *((f"GM's notes: {name}".removesuffix(": "), [notes]) for name, notes in pack.encounter_notes.items()),
    ]
    yield title("Rules reminder", system.name, 22, width)
    for name, texts in sections:
        lines = []
        for text in texts:
            lines += [*(paragraph(line or " ", _BODY, width) for line in wrapped(text, _BODY, width)), space(5)]
        if lines:
            # A heading stays with its first line.
            yield column([space(10), heading(name, width), space(3), lines[0]])
            yield from lines[1:]
