"""Find the best suit within caps on weight, cost and penalties, or what to buy next."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

from workshop.analysis.optimizer import shopping, wording
from workshop.analysis.optimizer.advice import SUITS, Advice, advise
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.question import Question
from workshop.base import limits
from workshop.base.fields import Field
from workshop.cli.common import add_file_arguments, open_file, print_json, print_table
from workshop.cli.optimize_question import read_question
from workshop.files.campaign.pieces import pieces_table
from workshop.model.items import Role

_MATCHING = {
    "--tie-limbs": "left and right wear the same; the default for lasting longest",
    "--hands-and-feet": "they wear what the limbs wear; the default for an upgrade that is to last longest",
}
_COUNT = Field("count", "Suits", low=1, high=limits.SQUAD)


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    goal = parser.add_argument_group("goal (by default, lasting longest against ordinary weapons)")
    one_goal = goal.add_mutually_exclusive_group()
    one_goal.add_argument("--maximize", metavar="STAT", help="the most of a protective stat, such as ar")
    one_goal.add_argument("--lightest", metavar="STAT=N", help="the lightest suit that reaches a target, such as ar=14")
    one_goal.add_argument("--cheapest", metavar="STAT=N", help="the cheapest suit that reaches a target")
    one_goal.add_argument("--survive", metavar="ATTACK", help='lasting longest against, say, "2d6+2 impact"')
    parser.add_argument("--against", metavar="ENCOUNTER", help="last against that encounter's attackers")
    parser.add_argument("--upgrade", action="store_true", help="what is owned is free, and the purse is the budget")
    slots = parser.add_mutually_exclusive_group()
    slots.add_argument("--mean", action="store_true", help="a stat of the slots counts as its mean over the body")
    slots.add_argument("--every-slot", action="store_true", help="it counts as that of the weakest slot (the default)")
    caps = parser.add_argument_group("caps")
    caps.add_argument("--max-weight", metavar="N", help="in the unit of --units")
    caps.add_argument("--max-cost", metavar="N", help="for purchases and repairs, in the system's money")
    caps.add_argument("--max-dex", metavar="N")
    caps.add_argument("--max", action="append", default=[], metavar="STAT=N", help="any other burden; may be repeated")
    pieces = parser.add_argument_group("pieces")
    pieces.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="SLOT[:CATEGORY]",
        help="keep what is equipped there; shield and ward are places too",
    )
    pieces.add_argument("--count-kept-cost", action="store_true", help="kept pieces count towards --max-cost")
    pieces.add_argument("--only-file-types", action="store_true", help="leave the catalog out")
    pieces.add_argument("--type", action="append", default=[], metavar="NAME", help="use only the types so named")
    for name, meaning in _MATCHING.items():
        pieces.add_argument(name, action=BooleanOptionalAction, help=meaning)
    pieces.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help="such as highest_dr=8")
    parser.add_argument("--attack", metavar="ATTACK", help="what stats such as a derived DR are worked out against")
    parser.add_argument("--count", metavar="N", default=str(SUITS), help=f"how many different suits; default: {SUITS}")


def run(options: Namespace) -> None:
    opened = open_file(options)
    question = read_question(opened)
    with opened.place("--count"):
        count = _COUNT.read(options.count)
    with opened.place():
        advice = advise(question, count)
    if options.json:
        print_json(_advice_json(advice, question))
    else:
        _print(advice, question)


def _suit_json(question: Question, proposal: Proposal) -> dict[str, Any]:
    rated = proposal.rated
    tables = pieces_table(rated.suit.by_role[Role.ARMOR], rated.body)
    for table in tables:
        del table["id"]
        if isinstance(table.get("on"), str):
            table["on"] = [table["on"]]
    suit = {
        "pieces": tables,
        "wards": [ward.name for ward in rated.suit.by_role[Role.WARD]],
        "stats": proposal.figures | rated.stats(rated.state),
        "goal": proposal.protection,
        "proven": proposal.proven,
        "spent": proposal.spent,
        "lasts": proposal.lasts,
        "warnings": wording.warnings(question, proposal),
    }
    if shield := rated.suit.equipped(Role.SHIELD):
        suit["shield"] = shield.name
    return suit


def _advice_json(advice: Advice, question: Question) -> list[dict[str, Any]]:
    suits = [_suit_json(question, suit) for suit in advice.suits]
    if question.upgrade:
        moves = [{"move": shopping.move_text(question, move), **_suit_json(question, move)} for move in advice.moves]
        suits[0]["present"] = _suit_json(question, advice.present)
        suits[0]["moves"] = moves
        suits[0]["nothing_better"] = advice.nothing_better
    return suits


def _print(advice: Advice, question: Question) -> None:
    def figures(proposal: Proposal, *, changed_only: bool = False) -> str:
        rows = wording.differences(question, proposal, advice.present)
        return "; ".join(str(row) for row in rows if row.change or not changed_only)

    print(wording.assumption(question))
    print(f"Present suit: {figures(advice.present)}")
    if advice.moves:
        print("\nBest single moves, by gain for the money:")
    for move in advice.moves:
        print(f"- {shopping.move_text(question, move)}: {shopping.price(move).lower()}")
        print(f"  {figures(move, changed_only=True)}")
    if advice.nothing_better:
        print(f"\n{wording.summary(advice, question)}")
    for place, suit in enumerate(advice.new_suits, 1):
        headline = ", ".join(filter(None, (wording.achievement(question, suit), shopping.price(suit).lower())))
        print(f"\n{place}. {wording.verdict(question, suit, place)}: {headline}")
        print(f"   {figures(suit)}")
        for warning in wording.warnings(question, suit):
            print(f"   {warning}.")
        rows = shopping.shopping_rows(question, suit)
        print_table((f"   {row.name} ({row.slots})", row.weight, row.price) for row in rows)
