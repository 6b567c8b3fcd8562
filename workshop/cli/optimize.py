"""Find the best suit within caps on weight, cost and penalties."""

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from workshop.base import limits, units
from workshop.base.errors import UserError, quoted, unknown
from workshop.base.fields import Field
from workshop.base.frozen import Frozen
from workshop.base.numbers import Exact
from workshop.cli.common import Opened, add_file_arguments, catalog, open_file, print_json, print_table
from workshop.files.campaign.writer import pieces_table
from workshop.files.catalog import overlaid
from workshop.model.body import expand
from workshop.model.items import CATEGORIES, ArmorType, Piece
from workshop.play.hits import parse_attack
from workshop.rules.api.system import Stat

if TYPE_CHECKING:
    from workshop.analysis.optimizer.question import Proposal, Question

NAME = "optimize"

_NAMED_CAPS = ("weight", "cost", "dex")
_COUNT = Field("count", "Suits", low=1, high=limits.SQUAD)


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    goal = parser.add_argument_group("goal (one of)").add_mutually_exclusive_group(required=True)
    goal.add_argument("--maximize", metavar="STAT", help="the most of a protective stat, such as ar")
    goal.add_argument("--lightest", metavar="STAT=N", help="the lightest suit that reaches a target, such as ar=14")
    goal.add_argument("--cheapest", metavar="STAT=N", help="the cheapest suit that reaches a target")
    goal.add_argument("--survive", metavar="ATTACK", help='the suit that lasts longest against, say, "2d6+2 impact"')
    parser.add_argument("--every-slot", action="store_true", help="a stat of the slots counts as its lowest")
    caps = parser.add_argument_group("caps")
    caps.add_argument("--max-weight", metavar="N", help="in the unit of --units")
    caps.add_argument("--max-cost", metavar="N", help="for the new pieces, in the system's money")
    caps.add_argument("--max-dex", metavar="N")
    caps.add_argument("--max", action="append", default=[], metavar="STAT=N", help="any other burden; may be repeated")
    pieces = parser.add_argument_group("pieces")
    pieces.add_argument(
        "--keep", action="append", default=[], metavar="SLOT[:CATEGORY]", help="lock what is worn there"
    )
    pieces.add_argument("--count-kept-cost", action="store_true", help="locked pieces count towards --max-cost")
    pieces.add_argument("--only-file-types", action="store_true", help="leave the catalog out")
    pieces.add_argument("--type", action="append", default=[], metavar="NAME", help="use only the types so named")
    pieces.add_argument("--tie-limbs", action="store_true", help="left and right wear the same")
    pieces.add_argument("--hands-and-feet", action="store_true", help="they wear what the limbs wear")
    pieces.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help="such as highest_dr=8")
    parser.add_argument("--attack", metavar="ATTACK", help="what stats such as a derived DR are worked out against")
    parser.add_argument("--count", metavar="N", default="5", help="how many different suits; default: 5")


def run(options: Namespace) -> None:
    from workshop.analysis.forecast.outlook import finish
    from workshop.analysis.optimizer.suits import best_suits
    from workshop.analysis.optimizer.survival import longest_lasting

    opened = open_file(options)
    question = _question(opened)
    with opened.place("--count"):
        count = _COUNT.read(options.count)
    with opened.place():
        proposals = finish((best_suits if options.survive is None else longest_lasting)(question, count))
    if options.json:
        print_json([_as_json(proposal) for proposal in proposals])
        return
    for number, proposal in enumerate(proposals, 1):
        _print(number, proposal, question)


def _pair(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch(r"\s*(\w+)\s*>?=(.*)", text)):
        raise UserError(f"must be a name and a value with = between, not {quoted(text)}")
    return match[1].lower(), match[2]


def _amount(stat: Stat, text: str) -> Exact:
    from workshop.analysis.optimizer.question import amount_field

    amount: Exact = amount_field(stat).read(text)
    return amount / units.PER_POUND[units.shown_unit(stat.unit)] if stat.unit == units.POUNDS else amount


def _question(opened: Opened) -> "Question":
    from workshop.analysis.optimizer.question import COST, Question, burdens, protections, stat_among

    options, system, suit = opened.options, opened.campaign.system, opened.suit
    attack = None
    if (text := options.attack if options.survive is None else options.survive) is not None:
        with opened.place(f"attack {quoted(text)}"):
            attack = parse_attack(text, system, opened.weapons)
    stat, target = next(iter(protections(system))), None
    for goal in ("maximize", "lightest", "cheapest"):
        if (text := getattr(options, goal)) is not None:
            with opened.place(f"--{goal}"):
                stat, amount = (text.strip().lower(), None) if goal == "maximize" else _pair(text)
                found = stat_among(stat, protections(system), system, "aim for")
                target = None if amount is None else _amount(found, amount)
    caps = {}
    given = {key: getattr(options, f"max_{key}") for key in _NAMED_CAPS}
    named = [(f"--max-{key}", f"{key}={text}") for key, text in given.items() if text is not None]
    for place, text in (*named, *(("--max", text) for text in options.max)):
        with opened.place(place):
            key, amount = _pair(text)
            caps[key] = _amount(stat_among(key, burdens(system), system, "cap"), amount)
    worn = opened.campaign.rate(suit, attack)
    with opened.place("--option"):
        chosen = worn.goals().options.read(dict(map(_pair, options.option)))
    return Question(
        worn,
        _types(opened),
        stat,
        target,
        spare=COST if options.cheapest else Question.spare,
        caps=Frozen(caps),
        locked=_kept(opened),
        locked_are_owned=not options.count_kept_cost,
        every_slot=options.every_slot,
        tie_limbs=options.tie_limbs,
        match_extremities=options.hands_and_feet,
        options=chosen,
    )


def _types(opened: Opened) -> tuple[ArmorType, ...]:
    options, campaign = opened.options, opened.campaign
    types = campaign.types if options.only_file_types else overlaid(catalog(), campaign).types
    for name in options.type:
        if name not in types:
            with opened.place("--type"):
                raise unknown("type", name, types)
    return tuple(types[name] for name in dict.fromkeys(options.type) or types)


def _kept(opened: Opened) -> tuple[Piece, ...]:
    suit = opened.suit
    kept: dict[tuple[str, int], Piece] = {}
    with opened.place("--keep"):
        for text in (part for given in opened.options.keep for part in given.split(",")):
            where, _, category = text.lower().partition(":")
            if category not in ("", *CATEGORIES):
                raise unknown("category", category, CATEGORIES)
            worn = [p for slot in expand([where]) for p in suit.stacks[slot] if category in ("", p.armor.category)]
            if not worn:
                raise UserError(f"{suit.name} wears nothing at {quoted(text)}")
            kept |= {piece.place: piece for piece in worn}
    return tuple(kept.values())


def _as_json(proposal: "Proposal") -> dict[str, Any]:
    rated = proposal.rated
    return {
        "pieces": pieces_table(rated.suit.pieces),
        "stats": proposal.figures | rated.stats(rated.state),
        "proven": proposal.proven,
        "spent": proposal.spent,
    } | ({} if proposal.lasts is None else {"lasts": proposal.lasts})


def _print(number: int, proposal: "Proposal", question: "Question") -> None:
    from workshop.analysis.optimizer import wording

    figures = [wording.achievement(question, proposal), *wording.burdens_of(question, proposal)]
    figures += wording.penalties(proposal)
    print("\n" * (number > 1) + f"{number}. {wording.verdict(proposal, number)}: {', '.join(figures)}")
    print_table((f"   {name} ({where})", *rest) for name, where, *rest in wording.shopping_rows(proposal))
