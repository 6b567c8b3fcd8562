"""Apply hits to a suit, one after the other."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from random import Random

from workshop.base.errors import quoted
from workshop.cli.common import add_file_arguments, open_file, print_json
from workshop.cli.stats import figures, print_figures
from workshop.files.campaign.writer import save
from workshop.play.hits import parse_hit
from workshop.play.log import record

NAME = "hit"


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("hits", nargs="+", metavar="HIT", help='such as "roll=12 damage=9 type=impale"')
    parser.add_argument("--seed", type=int, help="repeats the rolls that the hits leave out")
    parser.add_argument("--save", action="store_true", help="write the wear and the log back to the file")


def run(options: Namespace) -> None:
    opened = open_file(options)
    campaign, suit, weapons, random = opened.campaign, opened.suit, opened.weapons, Random(options.seed)
    reports = []
    for text in options.hits:
        with opened.place(f"hit {quoted(text)}"):
            campaign = record(campaign, [suit.name], parse_hit(text, campaign.system, weapons), random)
        before, suit = suit, campaign.suit(suit.name)
        taken = {"harm": suit.harm - before.harm, "stun": suit.stun - before.stun}
        reports.append(taken | figures(campaign.rate(suit)) | {"hit": suit.log[-1].hit, "line": suit.log[-1].line})
    if options.save:
        save(replace(campaign, rules=opened.file_rules), options.file)
    if options.json:
        print_json(reports)
        return
    print(*(report["line"] for report in reports), "", sep="\n")
    print_figures(campaign.rate(suit))
