"""List a suit's figures from new to worn out, or draw them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workshop.analysis.charts import PICTURE_KINDS
from workshop.analysis.curves.attacks import named
from workshop.analysis.curves.curve import Compared, Curve
from workshop.analysis.curves.pins import every_pin, pinned_wearer
from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.frozen import Figures
from workshop.cli.common import Opened, add_file_arguments, open_file, print_json, print_table
from workshop.files.disk import write_atomically
from workshop.files.exports.renderers import renderer
from workshop.files.locks import check_overwrite
from workshop.model.wearer import Wearer
from workshop.play.hits import parse_attack
from workshop.rules import rate, system_of


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser, suit=False)
    repeated = "; may be repeated with --to"
    parser.add_argument(
        "--suit", action="append", metavar="NAME", help='or "NAME (OUTFIT)"; default: the first' + repeated
    )
    parser.add_argument("--attack", action="append", help='such as "damage=2d6+2 type=impact"' + repeated)
    parser.add_argument("--at", metavar="SLOT", help="default: torso")
    parser.add_argument("--to", type=Path, metavar="OUT", help="draw the chart into a .png, .svg or .pdf file")
    parser.add_argument("--chart", choices=("wear", "against"), default="wear", help="which chart --to draws")
    parser.add_argument("--points", action="store_true", help="draw suits that differ against points, not percent")


def _wearers(opened: Opened) -> list[Wearer]:
    names, campaign = list(dict.fromkeys(opened.options.suit or [None])), opened.campaign
    with opened.place("--suit" * (len(names) > 1)):
        if len(names) > limits.PINS:
            raise UserError(f"a chart holds at most {limits.PINS} suits, not {len(names)}")
        pins = every_pin(campaign)
        return [(name in pins and pinned_wearer(campaign, pins[name])) or campaign.wearer_named(name) for name in names]


def _attacks(opened: Opened, wearer: Wearer) -> list[Figures]:
    """The first is aimed at `--at`."""
    system, options = system_of(opened.campaign), opened.options
    with opened.place("--attack"):
        attacks = [parse_attack(text, system, opened.weapons, wearer.body) for text in options.attack or ()]
    first, *others = attacks or [system.default_attack]
    with opened.place("--at"):
        aimed = first.updated({"at": system.hit_form(wearer.body)["at"].read(options.at)}) if options.at else first
    return [aimed, *others]


def run(options: Namespace) -> None:
    opened = open_file(options)
    wearers = _wearers(opened)
    attacks = _attacks(opened, wearers[0])
    suits = [Compared(each.name, Curve(rate(opened.campaign, each, attacks[0])), n) for n, each in enumerate(wearers)]
    if (options.json or not options.to) and (len(suits) > 1 or len(attacks) > 1):
        raise UserError("a table or JSON is of one suit against one attack; add --to OUT to draw several")
    if options.to:
        _draw(opened, suits, attacks)
    if options.json:
        print_json(suits[0].curve.rows())
    elif not options.to:
        _print_steps(suits[0].curve)


def _draw(opened: Opened, suits: list[Compared], attacks: list[Figures]) -> None:
    # Imported here because it loads numpy, which would slow down every other command.
    from workshop.analysis.curves.pictures import Lineup

    options, system = opened.options, system_of(opened.campaign)
    if (ending := options.to.suffix.lower().lstrip(".")) not in PICTURE_KINDS:
        raise UserError(f"{options.to}: the name must end in one of .{', .'.join(PICTURE_KINDS)}")
    check_overwrite(options.to, options.file)
    lineup = Lineup(suits, suits[0], [named(attack, system, opened.weapons) for attack in attacks])
    picture = lineup.strength() if options.chart == "against" else lineup.wear(False if options.points else None)
    write_atomically(options.to, renderer("chart")(picture, ending))
    if not options.json:
        print(picture.lines[0])


def _threshold(curve: Curve, worn: int) -> str:
    """What happens on losing that many points."""
    ended = next((phase for phase in curve.phases if phase.end == worn), None)
    begun = curve.phase_at(worn)
    if not ended:
        return "" if worn else "new"
    if begun and begun.track == ended.track:
        return begun.condition
    return f"{ended.name} {curve.fate(ended)}" if begun else curve.fate(ended)


def _print_steps(curve: Curve) -> None:
    rated, stats = curve.new, curve.stats
    rows = [
        (
            _threshold(curve, step.worn),
            str(step.worn),
            rated.describe_wear(step.state),
            *(stat.show(values[stat.key]) for stat in stats),
        )
        for step, values in zip(curve.steps, curve.values, strict=True)
    ]
    print_table([("Threshold", "Worn", "Left", *(stat.label for stat in stats)), *rows])
    at_slot = [stat.label for stat in stats if stat.per_slot]
    remarks = [
        f"{', '.join(at_slot)}: {rated.probed_slot.replace('_', ' ')} only." * bool(at_slot),
        *(f"{stat.label}: {stat.meaning}." for stat in stats if stat.meaning),
        rated.caption,
        *(f"! {problem.text}" for problem in rated.left_out),
    ]
    if any(remarks):
        print("", *filter(None, remarks), sep="\n")
