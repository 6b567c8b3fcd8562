"""The one-page sheet of a suit."""

from workshop.analysis.curves import Curve
from workshop.files.exports.sheet import Sheet
from workshop_ui.modes.printing.blocks import (
    Block,
    column,
    facts,
    figure,
    heading,
    paragraph,
    row,
    rule,
    scaled,
    space,
    table,
    tiles,
    title,
)
from workshop_ui.modes.printing.boxes import tick_boxes
from workshop_ui.modes.printing.charts import charts
from workshop_ui.modes.printing.lettering import GRAY, Style

_GAP = 10
_BODY = Style(8)
_WRITING_LINE = 17
_BOX_HINT = "Tick from the left. A flag applies once all the boxes before it are ticked."


def suit_page(sheet: Sheet, width: float, height: float) -> Block:
    """A crowded sheet is set smaller, so that its tracks keep a third of the page if they need it."""
    curve = Curve(sheet.rated)
    for scale in (1, 0.9, 0.8, 0.7, 0.6, 0.5):
        wide, high = width / scale, height / scale
        above, below = _above(sheet, curve, wide), _below(sheet, wide)
        room = high - above.height - below.height - 2 * _GAP
        if tick_boxes(sheet.gauges, wide, high / 3, largest=8).height <= room:
            break
    boxes = tick_boxes(sheet.gauges, wide, room)
    page = column([above, column([boxes, _below(sheet, wide, spare=room - boxes.height)], _GAP)], 4)
    page = column([page, _writing_lines(wide, high - page.height - _GAP)])
    return scaled(page, min(scale, height / page.height))


def _above(sheet: Sheet, curve: Curve, width: float) -> Block:
    return column(
        [
            column([title(sheet.name, sheet.subtitle, 22, width), rule(width, 1, GRAY)], 5),
            _overview(sheet, width),
            _pieces(sheet, width),
            _curves(sheet, curve, width) if curve.span else space(0),
            heading("Condition", width, _BOX_HINT),
        ],
        _GAP,
    )


def _overview(sheet: Sheet, width: float) -> Block:
    figure_width, doll = figure(sheet, 216)
    left = figure_width + 20
    width -= left
    locations = [(own.label, own.pieces, *own.values) for own in sheet.locations]
    weapon = sheet.weapon
    details = [
        tiles(sheet.headline, 18, width),
        facts(sheet.other_ratings, 9, width),
        table([("Location", "Outermost first", *sheet.columns), *locations], 8, width, words=2),
        paragraph(f"Weapon: {weapon.name}, {weapon.use}" if weapon else "", Style(9), width),
    ]
    return row((0, doll), (left, column(details, 8)))


def _pieces(sheet: Sheet, width: float) -> Block:
    rows = [(gear.name, gear.use, gear.figures_text, gear.weight, gear.condition) for gear in sheet.armor]
    if not rows:
        return space(0)
    listed = table([("Type", "Worn on", "Figures when new", "Weight", "Condition"), *rows], 7.5, width, words=3)
    return column([heading("Pieces", width), listed])


def _curves(sheet: Sheet, curve: Curve, width: float) -> Block:
    system = sheet.rated.system
    where = f", at the {sheet.probed}" if any(system.stat[key].per_slot for key in curve.keys) else ""
    hint = f"Against {sheet.attack}{where}"
    return column([heading("From new to worn out", width, hint), charts(curve, width, 104)], 2)


def _below(sheet: Sheet, width: float, spare: float = 0) -> Block:
    """Long notes take the `spare` height too."""
    notes = paragraph(sheet.notes, _BODY, width, 6 + int(max(0, spare) / _BODY.leading))
    return column(
        [
            paragraph("\n".join(f"! {text}" for text in sheet.problems), _BODY._replace(bold=True), width, 12),
            paragraph("\n".join(sheet.remarks), _BODY, width, 12),
            column([space(2), heading("GM's notes", width), notes], 1) if sheet.notes else notes,
        ],
        3,
    )


def _writing_lines(width: float, room: float) -> Block:
    return column([column([space(_WRITING_LINE - 0.3), rule(width, 0.3)])] * int(room // _WRITING_LINE))
