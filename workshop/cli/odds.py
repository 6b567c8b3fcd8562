"""Forecast a series of attacks: the chances that the wearer is down and that the armor stops nothing."""

from argparse import ArgumentParser, Namespace

from workshop.base import limits
from workshop.base.errors import UserError, quoted
from workshop.base.fields import Field
from workshop.base.numbers import chance_text, counted
from workshop.cli.common import add_file_arguments, open_file, print_json, print_table
from workshop.play.hits import parse_attack
from workshop.rules import rate, system_of

_HIT_POINTS = Field("hp", "Hit points", low=1, high=limits.HIT_POINTS)
_COUNT = Field("attacks", "Attacks", low=1, high=limits.ATTACKS)
_WEIGHT = Field("weights", "Weight", "number")


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument(
        "mix", nargs="+", metavar="ATTACK", help='such as "damage=2d6+2 type=impact"; several are a mix'
    )
    parser.add_argument("--weights", metavar="N,N", help="how often each attack of a mix comes; default: equally")
    parser.add_argument("--hp", metavar="N", help="the harm that downs the wearer; default: what it has left to lose")
    parser.add_argument("--defend", action="store_true", help="the wearer parries, blocks or dodges as in a fight")
    parser.add_argument("--attacks", metavar="N", default="30", help="how many; default: 30")


def run(options: Namespace) -> None:
    from workshop.analysis.forecast.findings import band_text, method, summary
    from workshop.analysis.forecast.odds import defended_mix, forecast
    from workshop.analysis.forecast.outlook import Mix

    opened = open_file(options)
    campaign, wearer, attacks = opened.campaign, opened.wearer, []
    system = system_of(campaign)
    for text in options.mix:
        with opened.place(f"attack {quoted(text)}"):
            attacks.append(parse_attack(text, system, opened.weapons, wearer.body))
    with opened.place("--weights"):
        weights = [_WEIGHT.read(text) for text in options.weights.split(",")] if options.weights else [1] * len(attacks)
        if len(weights) != len(attacks):
            raise UserError(f"has {counted(len(weights), 'weight')} for {counted(len(attacks), 'attack')}")
    with opened.place("--hp"):
        hit_points = system.life_left(wearer) if options.hp is None else _HIT_POINTS.read(options.hp)
    with opened.place("--attacks"):
        count = _COUNT.read(options.attacks)
    rated = rate(campaign, wearer, attacks[0])
    mix: Mix = list(zip(attacks, weights, strict=True))
    with opened.place():
        result = forecast(rated, defended_mix(rated, mix) if options.defend else mix, hit_points, count)
    down, broken, points, harm = (
        values[1:].tolist() for values in (result.down.chances, result.broken.chances, result.points, result.harm)
    )
    if options.json:
        labels = [track.label for track in rated.tracks()]
        thresholds = [
            {"track": labels[mark.track], "left": mark.left, "never": event.never, "passed": event.chances[1:].tolist()}
            for mark, event in result.thresholds.items()
        ]
        how = {"exact": result.exact} | ({} if result.exact else {"runs": result.runs, "margin": result.margin})
        print_json(how | {"down": down, "broken": broken, "thresholds": thresholds, "points": points, "harm": harm})
        return
    columns = (
        *(map(chance_text, column) for column in (down, broken)),
        *(map(band_text, band) for band in (points, harm)),
    )
    heading = ("Attack", "Down", "Stops nothing", f"{rated.points_name} left (10–90%)", "Harm (10–90%)")
    print_table([heading, *zip(map(str, range(1, count + 1)), *columns, strict=True)])
    sentences = (line if isinstance(line, str) else line.sentence for line in summary(rated, result))
    print("", *sentences, method(result), *(f"! {problem.text}" for problem in rated.left_out), sep="\n")
