"""Matches a sheet's columns to figures, judging each column by its header and by its cells."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.files.spreadsheets.cells import BLANKS, CellFormat, header_unit, header_words, is_amount, tidy
from workshop.files.spreadsheets.headers import KEY, LABEL, figure_named
from workshop.files.spreadsheets.notation import choice_within, parse, reach_named
from workshop.files.spreadsheets.plan import row_kind, targets
from workshop.files.spreadsheets.roster_columns import roster_fields
from workshop.files.spreadsheets.sheets import Worksheet, cell_at
from workshop.model.items import Item, Weapon

_SAMPLE_ROWS = 200
_DIE = re.compile(r"d?(?:2|3|4|6|8|10|12|20|100)")
_ABOUT_DICE = {"dice", "die", "damage", "dmg"}
_COUNT_WORDS = {"count", "num", "number", "no", "n", "#", "qty", "quantity", "amount", "rolls", "numdice", "dicecount"}
_SIDES_WORDS = {"sides", "faces", "size", "type", "kind", "diesize", "dicesides"}
_BONUS_WORDS = {"bonus", "mod", "modifier", "plus", "adds", "add", "flat"}


@dataclass(frozen=True)
class SampledColumn:
    """A column's header and its first cells, by which to guess what it holds."""

    index: int
    header: str
    cells: Sequence[str]
    """The first of its filled cells, tidied."""

    def share(self, test: Callable[[str], object]) -> float:
        """Returns the part of its cells that pass a test. An empty column passes none."""
        passing = {text for text in set(self.cells) if test(text)}
        return sum(text in passing for text in self.cells) / max(1, len(self.cells))


def sampled(sheet: Worksheet, header: int) -> list[SampledColumn]:
    """Returns every column with its first cells. Headings between the rows are passed over."""
    rows = (cells for number, cells in sheet.rows.items() if number > header and (cells[1:] or sheet.width < 3))
    body, headers = list(islice(rows, _SAMPLE_ROWS)), sheet.rows.get(header, ())
    texts = ((tidy(cell_at(cells, index)[:200]) for cells in body) for index in range(sheet.width))
    return [
        SampledColumn(index, cell_at(headers, index), [text for text in cells if text not in BLANKS])
        for index, cells in enumerate(texts)
    ]


def _fits(field: Field, text: str) -> bool:
    if field.key == "kind":
        return bool(row_kind(text))
    if field.kind == "text":
        return field.key != "name" or not re.fullmatch(r"[\d.,]+", text)
    if field.is_number:
        return is_amount(text)
    try:
        parse(text, field, CellFormat())
    except UserError:
        return False
    return True


def by_headers(
    columns: Sequence[SampledColumn], kind: type[Item], rules: str, *, mixed: bool = False
) -> dict[str, int]:
    """Gives each figure the column that names it most surely, among those whose cells bear the header out."""
    fields, candidates = targets(kind, rules, mixed=mixed), []
    for column in columns:
        if named := figure_named(column.header, kind, rules, mixed=mixed):
            field = fields[named.path]
            share = column.share(partial(_fits, field))
            # Under a header that is the figure's very name, a few bad cells are mistakes to be pointed out.
            is_named = named.sureness <= LABEL and field.key != "kind"
            is_typo = is_named and (share or len(column.cells) < 2 or _is_bad_number(column, field, named.sureness))
            if share >= 0.5 or is_typo or not column.cells:
                candidates.append((share < 0.5, named.sureness, column.index, named.path))
    return {path: index for *_, index, path in sorted(candidates, reverse=True)}


def _is_bad_number(column: SampledColumn, field: Field, sureness: int) -> bool:
    is_category = column.share(("light", "medium", "heavy").__contains__) > 0.5
    return sureness == KEY and field.kind != "choice" and field.kind != "words" and not is_category


def matched(columns: Sequence[SampledColumn], kind: type[Item], rules: str) -> dict[str, int]:
    """Returns the column of each figure that the sheet seems to give."""
    found = by_headers(columns, kind, rules)
    if "kind" in found:
        # A roster's first rows are wearers, whose `hit_points` must not pass for a figure of the types further down.
        is_roster = "suit" in next(column for column in columns if column.index == found["kind"]).cells
        taken = set().union(*roster_fields().values()) - targets(kind, rules, mixed=True).keys() if is_roster else ()
        others = [column for column in columns if tidy(column.header) not in taken]
        return by_headers(others, kind, rules, mixed=True)
    if kind is Weapon and (parts := dice_parts(columns)):
        found = {path: index for path, index in found.items() if index not in parts.values()} | parts

    def spare() -> Iterator[SampledColumn]:
        return (column for column in columns if column.index not in found.values())

    fields = targets(kind, rules)
    for path in fields.keys() & {"category", "type"} - found.keys():
        # A column of light, medium and heavy is the category, whatever its header says.
        if fitting := next((column for column in spare() if _holds_choices(column, fields[path])), None):
            found[path] = fitting.index
    height = max((len(column.cells) for column in columns), default=0)
    names = (column for column in spare() if column.share(is_amount) < 0.5 and 2 * len(set(column.cells)) > height)
    if "name" not in found and (first := next(names, None)):
        found["name"] = first.index
    path, test = ("missile", reach_named) if kind is Weapon else ("covers", lambda text: _fits(fields["covers"], text))
    if path not in found and (fitting := next((column for column in spare() if column.share(test) > 0.7), None)):
        found[path] = fitting.index
    weights = (column for column in spare() if header_unit(column.header) in ("lb", "lbs", "kg"))
    if "weight" not in found and (fitting := next(weights, None)) and fitting.share(is_amount) > 0.7:
        found["weight"] = fitting.index
    return found


def _holds_choices(column: SampledColumn, field: Field) -> bool:
    """Tells whether a column holds the choices of a field, and not sizes or names such as "Heavy mace"."""
    named = partial(choice_within, field)
    is_size = "size" in header_words(column.header) or {"small", "large"} & set(column.cells)
    is_name = len(set(column.cells)) == len(column.cells) and any(len(text.split()) > 1 for text in column.cells)
    return column.share(named) > 0.5 and not is_size and not (is_name and column.index == 0)


def dice_parts(columns: Sequence[SampledColumn]) -> dict[str, int]:
    """Finds damage that is spread over a number of dice, their sides and a bonus."""

    def headed(
        words: Collection[str], test: Callable[[str], object], *taken: SampledColumn | None
    ) -> SampledColumn | None:
        """The first column with one of these words and only words about dice in its header."""
        for column in columns:
            used = set(header_words(column.header)) - {"of", "weapon", "base"}
            if (
                used & set(words)
                and used <= {*words, *_ABOUT_DICE}
                and column not in taken
                and column.share(test) > 0.7
            ):
                return column
        return None

    is_count = re.compile(r"\d{1,2}").fullmatch
    count = headed(_COUNT_WORDS, is_count)
    sides = headed(_SIDES_WORDS - {"size", "type", "kind"}, _DIE.fullmatch) or next(
        (
            found
            for words in (_SIDES_WORDS, ("die",))
            if (found := headed(words, _DIE.fullmatch)) and _is_about_dice(found)
        ),
        None,
    )
    if count and not sides and _is_about_dice(count):
        sides = headed(_ABOUT_DICE, _DIE.fullmatch, count)
    if not count or not (sides or _is_about_dice(count)):
        count = headed(_ABOUT_DICE if sides else ("dice",), is_count, sides)
    bonus = headed(_BONUS_WORDS, re.compile(r"[+-]?\d{1,4}").fullmatch)
    if count and not sides and not bonus and not _COUNT_WORDS & set(header_words(count.header)):
        # A lone column of "Damage dice" may hold either counts or sides.
        count, sides = (None, count) if count.share(_DIE.fullmatch) == 1 else (count, None)
    if bonus and not (count or sides or _is_about_dice(bonus)):
        bonus = None
    parts = {"dice_count": count, "dice_sides": sides, "dice_bonus": bonus}
    return {path: column.index for path, column in parts.items() if column}


def _is_about_dice(column: SampledColumn) -> bool:
    return any(word in tidy(column.header) for word in _ABOUT_DICE)
