"""Parts of a page that know their height before they are drawn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from workshop.model.ids import Id
from workshop_ui.modes.printing.canvas import FAINT, LEFT, RIGHT, Canvas
from workshop_ui.modes.printing.lettering import GRAY, Style, width_of, wrapped

_WRITING_LINE = 17


class Block(NamedTuple):
    height: float
    paint: Callable[[Canvas, float, float], None]
    """Takes the block's top left corner."""


class Page(NamedTuple):
    """A page that is laid out only when it is painted."""

    lay_out: Callable[[], Block]
    wearers: tuple[Id, ...] = ()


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
    """Sets blocks side by side, each at its distance from the left."""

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


def writing_lines(width: float, room: float) -> Block:
    """Fills the room with lines to write on."""
    return column([column([space(_WRITING_LINE - 0.3), rule(width, 0.3)])] * int(room // _WRITING_LINE))


def filling(heights: Sequence[float], room: float) -> Iterator[slice]:
    """Divides blocks of these heights among pages that each have `room`."""
    start, used = 0, 0.0
    for index, height in enumerate(heights):
        if used + height > room and index > start:
            yield slice(start, index)
            start, used = index, 0
        used += height
    yield slice(start, len(heights))
