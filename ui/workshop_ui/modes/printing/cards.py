"""Cards, four to a page."""

from collections.abc import Sequence

from workshop.files.exports.sheet import Location, Sheet
from workshop_ui.modes.printing.blocks import Block, column, facts, figure, paragraph, row, scaled, table, tiles, title
from workshop_ui.modes.printing.boxes import tick_boxes
from workshop_ui.modes.printing.canvas import FAINT, Canvas
from workshop_ui.modes.printing.lettering import GRAY, Style

PER_PAGE = 4
_GUTTER = 20
_GAP = 5
_BODY = Style(7)


def card_page(sheets: Sequence[Sheet], width: float, height: float) -> Block:
    own_width, own_height = (width - _GUTTER) / 2, (height - _GUTTER) / 2

    def paint(canvas: Canvas, x: float, y: float) -> None:
        across, down = x + width / 2, y + height / 2
        canvas.strokes([((across, y), (across, y + height)), ((x, down), (x + width, down))], 0.4, FAINT, (4, 3))
        for index, sheet in enumerate(sheets):
            line, place = divmod(index, 2)
            corner = x + place * (own_width + _GUTTER), y + line * (own_height + _GUTTER)
            card(sheet, own_width, own_height).paint(canvas, *corner)

    return Block(height, paint)


def card(sheet: Sheet, width: float, height: float) -> Block:
    above = column([title(sheet.name, sheet.subtitle, 13, width), _overview(sheet, width)], _GAP)
    room = height - above.height - _below(sheet, width).height - 2 * _GAP
    boxes = tick_boxes(sheet.gauges, width, room, largest=9)
    whole = column([above, boxes, _below(sheet, width, spare=room - boxes.height)], _GAP)
    return scaled(whole, min(1, height / whole.height))


def _below(sheet: Sheet, width: float, spare: float = 0) -> Block:
    """Long notes take the `spare` height too."""
    return column(
        [
            paragraph("; ".join(f"! {text}" for text in sheet.problems), Style(6, bold=True), width, 3),
            paragraph(" · ".join(sheet.remarks), Style(6, color=GRAY), width, 3),
            paragraph(sheet.notes and f"GM: {sheet.notes}", _BODY, width, 2 + int(max(0, spare) / _BODY.leading)),
        ],
        2,
    )


def _overview(sheet: Sheet, width: float) -> Block:
    figure_width, doll = figure(sheet, 124)
    left = figure_width + 8
    width -= left
    places = _paired(sheet.locations)
    figures = zip(sheet.columns, *(place.values for place in places), strict=True)
    weapon = sheet.weapon
    details = [
        tiles(sheet.headline, 11, width),
        facts(sheet.other_ratings, 7, width),
        table([("", *(place.label for place in places)), *figures], 6.5, width, words=1),
        paragraph(_worn(sheet) or "No armor", Style(6.5), width, 4),
        paragraph(f"Weapon: {weapon.name}, {weapon.use}" if weapon else "", _BODY, width, 2),
    ]
    return row((0, doll), (left, column(details, 3)))


def _worn(sheet: Sheet) -> str:
    uses: dict[str, list[str]] = {}
    for gear in sheet.armor:
        uses.setdefault(", ".join(filter(None, (gear.name, gear.chief))), []).append(gear.use)
    return "; ".join(f"{name} ({', '.join(where)})" for name, where in uses.items())


def _paired(locations: Sequence[Location]) -> list[Location]:
    """Left and right share a column where their figures agree."""
    places: list[Location] = []
    for place in locations:
        limb = place.label.removeprefix("Right ")
        if places and (places[-1].label, places[-1].values) == (f"Left {limb}", place.values):
            places[-1] = place._replace(label=f"{limb.capitalize()}s")
        else:
            places.append(place)
    return [place._replace(label=place.label.replace("Left", "L.").replace("Right", "R.")) for place in places]
