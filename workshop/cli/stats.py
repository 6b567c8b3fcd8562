"""Rate a suit."""

from argparse import ArgumentParser, Namespace
from typing import Any

from workshop.base.errors import unknown
from workshop.cli.common import add_file_arguments, open_file, print_json, print_table
from workshop.model.body import slot_label
from workshop.rules.api.rated import Rated

NAME = "stats"


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--why", metavar="STAT", help="also print the working of one stat, such as weight")


def figures(rated: Rated) -> dict[str, Any]:
    slots = {slot: rated.slot(rated.state, slot) for slot in rated.system.slots}
    return {"stats": rated.stats(rated.state), "slots": slots, "problems": [p.text for p in rated.problems()]}


def print_figures(rated: Rated) -> None:
    system, found = rated.system, figures(rated)
    print(f"{rated.suit.name} ({system.name})\n")
    print_table((stat.label, stat.show(found["stats"][stat.key])) for stat in system.suit_stats)
    print()
    rows = [
        (
            slot_label(slot),
            *(stat.show(values[stat.key]) for stat in system.slot_stats),
            " over ".join(piece.name for piece in rated.suit.stacks[slot]) or "bare",
        )
        for slot, values in found["slots"].items()
    ]
    print_table([("", *(stat.label for stat in system.slot_stats), "Pieces"), *rows])
    if remarks := [*rated.notes(rated.state), *(f"! {text}" for text in found["problems"])]:
        print("", *remarks, sep="\n")


def run(options: Namespace) -> None:
    opened = open_file(options)
    rated = opened.campaign.rate(opened.suit)
    if options.why and options.why not in rated.system.stat:
        with opened.place("--why"):
            raise unknown("stat", options.why, rated.system.stat)
    why = []
    if options.why:
        why = rated.working(rated.state, options.why, rated.probed_slot) + rated.system.rulings_about(options.why)
    if options.json:
        print_json(figures(rated) | ({"working": why} if options.why else {}))
        return
    print_figures(rated)
    if why:
        print("", *why, sep="\n")
