"""Rows of one table that share a name."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from workshop.base import limits
from workshop.base.errors import quoted
from workshop.files.spreadsheets.cells import is_amount, read_name_cell, tidy
from workshop.files.spreadsheets.plan import ImportPlan
from workshop.files.spreadsheets.rows import Flaw, TableRow
from workshop.files.spreadsheets.sheets import cell_at
from workshop.model.campaign import free_name

SAME_NAME = "is also the name in row"
_LONGEST_MARK = 30

RenamedRows = dict[tuple[int, ...], tuple[list[TableRow], list[TableRow]]]
"""By the ids of rows that share a name: those rows, which keeps the ids valid, and the rows that replace them."""


def settled(rows: list[TableRow], headers: Sequence[str], plan: ImportPlan, memo: RenamedRows) -> list[TableRow]:
    """Flags each row whose name an earlier one has. If the plan keeps them, it renames them instead.

    `memo` saves the work for the names that a mend has not touched.
    """
    keys = [(row.item.name, type(row.item)) for row in rows if row.item]
    if len(set(keys)) == len(keys):
        return rows
    groups: dict[tuple[str, type], list[TableRow]] = {}
    for key, row in zip(keys, (row for row in rows if row.item), strict=True):
        groups.setdefault(key, []).append(row)
    taken = {name for name, _ in keys}
    changed: dict[int, TableRow] = {}
    for (name, _), group in groups.items():
        if len(group) == 1:
            continue
        _, new = memo.get(ids := tuple(map(id, group)), (group, None))
        names = {row.item.name for row in new or () if row.item}
        if new is None or not taken.isdisjoint(names - {name}):
            new = list(
                _told_apart(name, group, headers, plan, taken) if plan.keeps_namesakes else _flagged(name, group)
            )
            memo[ids] = group, new
        else:
            taken.update(names)
        changed.update((row.number, row) for row in new)
    return [changed.get(row.number, row) for row in rows]


def _flagged(name: str, group: list[TableRow]) -> Iterator[TableRow]:
    flaw = Flaw("name", f"{quoted(name)} {SAME_NAME} {group[0].number}")
    return (replace(row, item=None, flaws=(flaw,)) for row in group[1:])


def _told_apart(
    name: str, group: list[TableRow], headers: Sequence[str], plan: ImportPlan, taken: set[str]
) -> Iterator[TableRow]:
    distinct: dict[tuple[str, ...], TableRow] = {}
    for row in group:
        if distinct.setdefault((row.heading, *row.cells), row) is not row:
            yield replace(row, item=None, left_out="the same as an earlier row")
    if len(rows := list(distinct.values())) == 1:
        return
    for row, mark in zip(rows, _marks(rows, headers, plan.columns.values()), strict=True):
        assert row.item
        if not mark and row is rows[0]:
            continue
        wanted = read_name_cell(f"{name[: limits.NAME - 2 * _LONGEST_MARK - 10]}, {mark}") if mark else name
        new = (
            free_name(wanted, taken) if len(rows) < 100 or wanted not in taken else f"{wanted[:150]} (row {row.number})"
        )
        taken.add(new)
        yield replace(
            row, item=replace(row.item, name=new), values=row.values | {"name": new}, partial=(*row.partial, "name")
        )


def _marks(rows: Sequence[TableRow], headers: Sequence[str], used: Collection[int]) -> list[str]:
    """Returns each row's cell in the column that tells them apart best. Short words in an unused column are best."""
    options = [([row.heading for row in rows], "", False)]
    for column in range(max(len(row.cells) for row in rows)):
        cells = [" ".join(cell_at(row.cells, column).split()) for row in rows]
        options.append((cells, cell_at(headers, column).strip()[:_LONGEST_MARK], column in used))

    def merit(option: tuple[list[str], str, bool]) -> tuple[int, ...]:
        cells, header, is_used = option
        is_short = max(map(len, cells)) <= _LONGEST_MARK
        return is_short * len(set(cells)), not tidy(header).endswith("id"), not is_used, not any(map(is_amount, cells))

    cells, header, _ = best = max(options, key=merit)
    if merit(best)[0] < 2:
        return [""] * len(rows)
    needs_header = any(is_amount(text) or tidy(text) in ("yes", "no", "true", "false", "x") for text in cells)
    return [f"{header} {text}".strip() if text and needs_header else text for text in cells]
