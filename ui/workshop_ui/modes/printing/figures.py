"""Blocks that show a suit: its doll, and its figures as tiles, in running lines or in a table.

They are cached, since the members of a squad have most of them in common.
"""

from functools import lru_cache

from workshop.files.exports.gear import Pair
from workshop.rules.api.rated import RatedSuit
from workshop_ui.doll.figure import doll_size
from workshop_ui.modes.printing.blocks import Block, column, paragraph, row, rule
from workshop_ui.modes.printing.canvas import CENTER, LEFT, RIGHT, Canvas, outline
from workshop_ui.modes.printing.lettering import GRAY, Style, width_of


def doll(rated: RatedSuit, widest: float, highest: float) -> tuple[float, Block]:
    """Returns the width and the block of the largest doll within those bounds."""
    size = doll_size(rated.suit)
    scale = min(widest / size.width(), highest / size.height())
    width, height = scale * size.width(), scale * size.height()
    return width, Block(height, lambda canvas, x, y: canvas.doll(x, y, width, height, rated))


@lru_cache(maxsize=256)
def tiles(pairs: tuple[Pair, ...], size: float, width: float) -> Block:
    """Lays out large figures over their labels, in one frame. Each is as wide as it needs."""
    small, height = Style(3.5 + size / 5, color=GRAY), 1.5 * size + 12
    needs = [max(width_of(value, Style(size, True)), width_of(label, small)) + size / 2 for label, value in pairs]
    shrink, spare = min(1, width / sum(needs)), max(0, width - sum(needs)) / len(pairs)
    large, small = Style(size * shrink, bold=True), small._replace(size=small.size * shrink)

    def paint(canvas: Canvas, x: float, y: float) -> None:
        frame = [outline(x, y, width, height)]
        for index, ((label, value), need) in enumerate(zip(pairs, needs, strict=True)):
            span = need * shrink + spare
            canvas.text(x + span / 2, y + 0.38 * height, value, large, CENTER)
            canvas.text(x + span / 2, y + 0.78 * height, label, small, CENTER)
            frame += [[(x, y), (x, y + height)]] if index else []
            x += span
        canvas.strokes(frame, 0.6, GRAY)

    return Block(height, paint)


@lru_cache(maxsize=256)
def facts(pairs: tuple[Pair, ...], size: float, width: float) -> Block:
    """Sets labels and values in running lines. A label and its value always share a line."""
    plain, bold = Style(size, color=GRAY), Style(size, bold=True)
    lines: list[list[tuple[float, Block]]] = []
    x = width
    for label, value in pairs:
        first, second = min(width_of(label, plain), 0.7 * width) + size / 3, width_of(value, bold)
        if x + first + second > width:
            lines.append([])
            x = 0
        lines[-1] += (x, paragraph(label, plain, 0.7 * width, 1)), (x + first, paragraph(value, bold, width - first))
        x += first + second + 1.1 * size
    return column(row(*line) for line in lines)


@lru_cache(maxsize=256)
def table(rows: tuple[tuple[str, ...], ...], size: float, width: float, words: int) -> Block:
    """The first row holds the headings. The first `words` columns are text, and the others figures."""
    heads, first, plain, gap = Style(size - 1, color=GRAY), Style(size, bold=True), Style(size), size

    def style(line: int, index: int) -> Style:
        return heads if not line else plain if index else first

    needs = [
        max(width_of(text, style(line, index)) for line, text in enumerate(texts))
        for index, texts in enumerate(zip(*rows, strict=True))
    ]
    widths = _column_widths(needs, width - gap * (len(needs) - 1))
    lines = []
    for line, texts in enumerate(rows):
        cells, left = [], 0.0
        for index, (text, span) in enumerate(zip(texts, widths, strict=True)):
            cells.append((left, paragraph(text, style(line, index), span, 3, LEFT if index < words else RIGHT)))
            left += span + gap
        lines += [row(*cells), rule(width, 0.3)]
    return column(lines, size / 5)


def _column_widths(needs: list[float], room: float) -> list[float]:
    """Spreads spare room evenly. Where room is lacking, the widest columns give way."""
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    for index, need in enumerate(sorted(needs)):
        if need > (cap := room / (len(needs) - index)):
            break
        room -= need
    return [min(need, cap) for need in needs]
