"""Parts of a page that know their height before they are drawn."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from workshop.files.exports.gear import Pair
from workshop.files.exports.sheet import Sheet
from workshop_ui.doll.art import SIZE
from workshop_ui.doll.outfit import outfit_of
from workshop_ui.modes.printing.canvas import CENTER, FAINT, LEFT, RIGHT, Canvas, outline
from workshop_ui.modes.printing.lettering import GRAY, Style, width_of, wrapped


class Block(NamedTuple):
    height: float
    paint: Callable[[Canvas, float, float], None]
    """At its top left corner."""


def space(height: float) -> Block:
    return Block(height, lambda canvas, x, y: None)


def column(blocks: Iterable[Block], gap: float = 0) -> Block:
    shown = [block for block in blocks if block.height > 0]

    def paint(canvas: Canvas, x: float, y: float) -> None:
        for block in shown:
            block.paint(canvas, x, y)
            y += block.height + gap

    return Block(sum(block.height + gap for block in shown) - gap if shown else 0, paint)


def row(*placed: tuple[float, Block]) -> Block:
    """Each block with its distance from the left."""

    def paint(canvas: Canvas, x: float, y: float) -> None:
        for offset, block in placed:
            block.paint(canvas, x + offset, y)

    return Block(max((block.height for _, block in placed), default=0), paint)


def scaled(block: Block, scale: float) -> Block:
    def paint(canvas: Canvas, x: float, y: float) -> None:
        with canvas.moved(x, y, scale):
            block.paint(canvas, 0, 0)

    return Block(block.height * scale, paint)


def paragraph(text: str, style: Style, width: float, most: int = 10**6, align: float = LEFT) -> Block:
    lines = wrapped(text, style, width, most)

    def paint(canvas: Canvas, x: float, y: float) -> None:
        for index, line in enumerate(lines):
            canvas.text(x + align * width, y + (index + 0.5) * style.leading, line, style, align)

    return Block(len(lines) * style.leading, paint)


def rule(width: float, weight: float = 0.4, color: str = FAINT) -> Block:
    return Block(weight, lambda canvas, x, y: canvas.strokes([((x, y), (x + width, y))], weight, color))


def heading(text: str, width: float, hint: str = "") -> Block:
    title, small = Style(9, bold=True), Style(7, color=GRAY)
    line = row((0, paragraph(text, title, width, 1)), (0, column([space(2), paragraph(hint, small, width, 1, RIGHT)])))
    return column([line, rule(width, 0.6, GRAY), space(1)], 1.5)


def title(name: str, subtitle: str, size: float, width: float) -> Block:
    """A long name is set smaller, and is never cut."""
    fitting = size * width / max(width, width_of(name, Style(size, bold=True)))
    style = Style(max(size // 2, int(fitting)), bold=True)
    small = Style(4 + size / 5, color=GRAY)
    return column([paragraph(name, style, width), paragraph(subtitle, small, width, 2)])


def figure(sheet: Sheet, height: float) -> tuple[float, Block]:
    """With its width."""
    width = height * SIZE.width() / SIZE.height()
    return width, Block(height, lambda canvas, x, y: canvas.figure(x, y, width, height, outfit_of(sheet.rated)))


def tiles(pairs: Sequence[Pair], size: float, width: float) -> Block:
    """Large figures over their labels, in one frame. Each is as wide as it needs."""
    small, height = Style(3.5 + size / 5, color=GRAY), 1.5 * size + 12
    needs = [max(width_of(value, Style(size, True)), width_of(label, small)) + size / 2 for label, value in pairs]
    shrink, spare = min(1, width / sum(needs)), max(0, width - sum(needs)) / len(pairs)
    large, small = Style(size * shrink, bold=True), small._replace(size=small.size * shrink)

    def paint(canvas: Canvas, x: float, y: float) -> None:
        frame = [outline(x, y, width, height)]
        for index, ((label, value), need) in enumerate(zip(pairs, needs, strict=True)):
            own = need * shrink + spare
            canvas.text(x + own / 2, y + 0.38 * height, value, large, CENTER)
            canvas.text(x + own / 2, y + 0.78 * height, label, small, CENTER)
            frame += [[(x, y), (x, y + height)]] if index else []
            x += own
        canvas.strokes(frame, 0.6, GRAY)

    return Block(height, paint)


def facts(pairs: Sequence[Pair], size: float, width: float) -> Block:
    """Labels and values in running lines, which never part the two."""
    plain, bold = Style(size, color=GRAY), Style(size, bold=True)
    lines: list[list[tuple[float, Block]]] = []
    x = width
    for label, value in pairs:
        first, second = width_of(label, plain) + size / 3, width_of(value, bold)
        if x + first + second > width:
            lines.append([])
            x = 0
        lines[-1] += (x, paragraph(label, plain, width, 1)), (x + first, paragraph(value, bold, width - first, 1))
        x += first + second + 1.1 * size
    return column(row(*line) for line in lines)


def table(rows: Sequence[Sequence[str]], size: float, width: float, words: int) -> Block:
    """The first row holds the headings. The first `words` columns are text, and the others figures."""
    heads, first, plain, gap = Style(size - 1, color=GRAY), Style(size, bold=True), Style(size), size

    def style(line: int, index: int) -> Style:
        return heads if not line else plain if index else first

    needs = [
        max(width_of(text, style(line, index)) for line, text in enumerate(texts))
        for index, texts in enumerate(zip(*rows, strict=True))
    ]
    widths = _shared(needs, width - gap * (len(needs) - 1))
    lines = []
    for line, texts in enumerate(rows):
        cells, left = [], 0.0
        for index, (text, own) in enumerate(zip(texts, widths, strict=True)):
            cells.append((left, paragraph(text, style(line, index), own, 3, LEFT if index < words else RIGHT)))
            left += own + gap
        lines += [row(*cells), rule(width, 0.3)]
    return column(lines, size / 5)


def _shared(needs: list[float], room: float) -> list[float]:
    """Spare room is spread evenly. Where it lacks, the widest give way."""
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    for index, need in enumerate(sorted(needs)):
        if need > (cap := room / (len(needs) - index)):
            break
        room -= need
    return [min(need, cap) for need in needs]
