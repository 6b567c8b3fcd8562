"""Make a campaign file from a table of armor types, weapons or suits (CSV, TSV, XLSX or ODS)."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from workshop.base.errors import UserError, at_place, quoted
from workshop.base.numbers import counted
from workshop.base.units import PER_POUND, POUNDS
from workshop.cli.common import catalog, print_json
from workshop.files.campaign.items import block_form
from workshop.files.campaign.reader import load
from workshop.files.campaign.writer import save
from workshop.model.campaign import Campaign
from workshop.rules import SYSTEMS, system_named

if TYPE_CHECKING:
    from workshop.files.spreadsheets.reading import Reading

NAME = "import"

_MOST_SHOWN = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE")
    parser.add_argument("--rules", metavar="ID", help=f"{', '.join(SYSTEMS)}; default: guessed from the headers")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the campaign file to write")
    parser.add_argument("--json", action="store_true", help="print what was imported as JSON")
    table = parser.add_argument_group("reading the table")
    table.add_argument("--sheet", metavar="NAME", help="a name or a number; default: the first that holds figures")
    table.add_argument("--header", type=int, metavar="ROW", help="the header's row, or 0 for none; default: guessed")
    kinds = table.add_mutually_exclusive_group()
    kinds.add_argument("--weapons", dest="kind", action="store_const", const="weapon", help="the rows are weapons")
    kinds.add_argument("--armor", dest="kind", action="store_const", const="armor", help="the rows are armor types")
    table.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="COLUMN=FIGURE",
        help='a header, letter or number, as in "Soak=ar" or C=weight; "Soak=" leaves the column out',
    )
    table.add_argument(
        "--fill",
        action="append",
        default=[],
        metavar="FIGURE=VALUE",
        help="for the rows that lack it; category=auto goes by weight, look=auto by name",
    )
    table.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark; default: as the table shows")
    table.add_argument("--units", choices=tuple(PER_POUND), default=POUNDS, help="of the weights that name none")
    table.add_argument("--skip-bad-rows", action="store_true", help="import the sound rows, and list the others")
    out = parser.add_argument_group("if FILE exists")
    ways = out.add_mutually_exclusive_group()
    ways.add_argument("--add", action="store_true", help="add to it")
    ways.add_argument("--overwrite", action="store_true", help="replace the whole file")
    out.add_argument("--on-clash", choices=("replace", "keep", "both"), help="with --add, for a name that it has")


def run(options: Namespace) -> None:
    from workshop.files.spreadsheets.merge import contents

    existing = _existing(options)
    with at_place(str(options.table)):
        place, notes, reading = _read(options, existing)
        with at_place(place) if place else nullcontext():
            table = _checked(reading, options, existing)
    notes += reading.notes() + [f"Left out: {reading.describe(row, row.flaws[0])}." for row in reading.flawed]
    campaign = _added(existing, table, options) if existing else table
    save(campaign, options.out)
    if options.json:
        names = {"types": list(table.types), "weapons": list(table.weapons), "suits": list(table.positions)}
        print_json({"rules": reading.plan.rules} | names | {"notes": notes})
        return
    print(f"Imported {contents(table)} into {options.out}")
    for note in notes:
        print(f"armor: {options.table}: {note}", file=sys.stderr)


def _existing(options: Namespace) -> Campaign | None:
    if not os.path.isfile(options.out) or not options.out.stat().st_size:  # noqa: PTH113  Path's can raise
        return None
    if os.path.isfile(options.table) and options.out.samefile(options.table):  # noqa: PTH113
        raise UserError(f"{options.out}: --out is the table itself; name a campaign file, such as mine.armor.toml")
    if not (options.add or options.overwrite):
        raise UserError(f"{options.out}: exists already; give --add to add to it, or --overwrite to replace it")
    return load(options.out, catalog) if options.add else None


def _read(options: Namespace, existing: Campaign | None) -> tuple[str, list[str], "Reading"]:
    """The sheet's place in messages, notes on the other sheets, and the reading."""
    from workshop.files.spreadsheets.export import KINDS
    from workshop.files.spreadsheets.guessing import guess, likely_sheet
    from workshop.files.spreadsheets.options import pair, sheet_named, with_fill, with_mapping
    from workshop.files.spreadsheets.reading import read_sheet
    from workshop.files.spreadsheets.sheets import open_book

    with at_place("--rules"):
        rules = system_named(options.rules).id if options.rules else None
    book = open_book(options.table)
    with at_place("--sheet"):
        name = likely_sheet(book) if options.sheet is None else sheet_named(book, options.sheet)
    others = [quoted(other) for other in book.names if other != name and options.sheet is None]
    notes = [f"Read sheet {quoted(name)}; --sheet chooses another: {', '.join(others)}."] if others else []
    sheet = book.sheet(name)
    with at_place("--map"):
        mappings = [pair(text, "COLUMN=FIGURE", last=True) for text in options.map]
    usual = (existing or Campaign()).rules, KINDS["armor"]
    plan = guess(sheet, rules, KINDS.get(options.kind), options.header, usual=usual, expected=dict(mappings))
    with at_place("--map"):
        for column, figure in mappings:
            plan = with_mapping(sheet, plan, column, figure)
    with at_place("--fill"):
        for text in options.fill:
            plan = with_fill(plan, *pair(text, "FIGURE=VALUE"))
    plan = replace(plan, weights=options.units, decimal={"point": ".", "comma": ","}.get(options.decimal, ""))
    return f"sheet {quoted(name)}" if len(book.names) > 1 else "", notes, read_sheet(sheet, plan)


def _checked(reading: "Reading", options: Namespace, existing: Campaign | None) -> Campaign:
    rows = [row for row in reading.rows if not row.left_out]
    if not rows:
        raise UserError("has no rows under its header" if reading.rows or reading.plan.header else "is empty")
    keys = [path.removeprefix(f"{reading.plan.rules}.") for path in reading.lacking]
    if len(reading.flawed) == len(rows) and keys:
        fill = "" if keys[0] == "name" else f", or give --fill {keys[0]}={'auto' if keys[0] == 'category' else 'VALUE'}"
        lead = f'no column gives {", ".join(keys)}; name one with --map "COLUMN={keys[0]}"{fill}.'
        raise UserError(" ".join((lead, *reading.notes())))
    if reading.flawed and (not options.skip_bad_rows or len(reading.flawed) == len(rows)):
        lines = [reading.describe(row, flaw) for row in reading.flawed for flaw in row.flaws]
        more = [f"and {len(lines) - _MOST_SHOWN} more"] if len(lines) > _MOST_SHOWN else []
        advice = f"Nothing was written. Mend {counted(len(reading.flawed), 'row')}, or see --fill and --skip-bad-rows."
        raise UserError(("\n  " if lines[1:] else ". ").join((*lines[:_MOST_SHOWN], *more, advice)))
    if not reading.rated:
        system = SYSTEMS[reading.plan.rules]
        first = next(iter(block_form(reading.plan.kind, system))).key
        lead = f'no column gives a figure of {system.name}; name one with --map "COLUMN={first}".'
        raise UserError(" ".join((lead, *reading.notes()[:-1])))
    table = reading.campaign(existing)
    return replace(table, rules=reading.plan.rules) if options.rules else table


def _added(existing: Campaign, table: Campaign, options: Namespace) -> Campaign:
    from workshop.files.spreadsheets.merge import clashes, merged

    with at_place(str(options.out)):
        if not options.on_clash and (found := clashes(existing, table)):
            names = ", ".join(quoted(clash.mine.name) for clash in found[:_MOST_SHOWN])
            raise UserError(f"already has {names} with other figures; choose --on-clash replace, keep or both")
        return merged(existing, table, lambda _: options.on_clash)
