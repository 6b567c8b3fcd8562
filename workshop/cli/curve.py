"""List a suit's figures from new to worn out."""

from argparse import ArgumentParser, Namespace

from workshop.analysis.curves import Curve
from workshop.cli.common import add_file_arguments, open_file, print_json, print_table
from workshop.play.hits import parse_attack

NAME = "curve"


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--attack", help='such as "damage=2d6+2 type=impact"')
    parser.add_argument("--at", metavar="SLOT", help="default: torso")


def run(options: Namespace) -> None:
    opened = open_file(options)
    system = opened.campaign.system
    with opened.place("--attack"):
        attack = parse_attack(options.attack, system, opened.weapons) if options.attack else system.default_attack
    with opened.place("--at"):
        probe = attack.updated({"at": system.hit["at"].read(options.at)}) if options.at else attack
    curve = Curve(opened.campaign.rate(opened.suit, probe))
    if options.json:
        print_json(curve.rows())
        return
    stats = [system.stat[key] for key in curve.keys]
    rows = [
        (str(step.worn), curve.new.describe_wear(step.state), *(stat.show(values[stat.key]) for stat in stats))
        for step, values in zip(curve.steps, curve.values, strict=True)
    ]
    print_table([("Worn", "", *(stat.label for stat in stats)), *rows])
    if remarks := [*filter(None, [curve.new.caption]), *(f"! {problem.text}" for problem in curve.new.left_out)]:
        print("", *remarks, sep="\n")
