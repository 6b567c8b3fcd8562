"""Find the best suit within caps on weight, cost and penalties, or what to buy next."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from workshop.base import limits, units
from workshop.base.errors import UserError, quoted, unknown
from workshop.base.fields import Field
from workshop.base.frozen import Frozen
from workshop.base.numbers import Exact
from workshop.cli.common import Opened, add_file_arguments, catalog, open_file, print_json, print_table
from workshop.files.campaign.pieces import pieces_table
from workshop.model.items import ArmorType, Category, Role
from workshop.model.piece import Piece
from workshop.play.hits import parse_attack
from workshop.rules import goals_of, is_available, rate, system_of
from workshop.rules.api.stats import Stat

if TYPE_CHECKING:
    from workshop.analysis.optimizer.advice import Advice
    from workshop.analysis.optimizer.question import Proposal, Question


_NAMED_CAPS = ("weight", "cost", "dex")
_MATCHING = {"--tie-limbs": "left and right wear the same", "--hands-and-feet": "they wear what the limbs wear"}
_COUNT = Field("count", "Suits", low=1, high=limits.SQUAD)


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    goal = parser.add_argument_group("goal (by default, lasting longest)").add_mutually_exclusive_group()
    goal.add_argument("--maximize", metavar="STAT", help="the most of a protective stat, such as ar")
    goal.add_argument("--lightest", metavar="STAT=N", help="the lightest suit that reaches a target, such as ar=14")
    goal.add_argument("--cheapest", metavar="STAT=N", help="the cheapest suit that reaches a target")
    goal.add_argument("--survive", metavar="ATTACK", help='the suit that lasts longest against, say, "2d6+2 impact"')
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
        "--keep", action="append", default=[], metavar="SLOT[:CATEGORY]", help="keep what is equipped there"
    )
    pieces.add_argument("--count-kept-cost", action="store_true", help="kept pieces count towards --max-cost")
    pieces.add_argument("--only-file-types", action="store_true", help="leave the catalog out")
    pieces.add_argument("--type", action="append", default=[], metavar="NAME", help="use only the types so named")
    for name, meaning in _MATCHING.items():
        pieces.add_argument(name, action=BooleanOptionalAction, help=f"{meaning}; the default for a lasting upgrade")
    pieces.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help="such as highest_dr=8")
    parser.add_argument("--attack", metavar="ATTACK", help="what stats such as a derived DR are worked out against")
    parser.add_argument("--count", metavar="N", default="5", help="how many different suits; default: 5")


def run(options: Namespace) -> None:
    from workshop.analysis.optimizer.advice import Adviser
    from workshop.analysis.steps import finish

    opened = open_file(options)
    question = _question(opened)
    with opened.place("--count"):
        count = _COUNT.read(options.count)
    with opened.place():
        advice = finish(Adviser(question).advise(count))
    if options.json:
        print_json(_advice_json(advice, question))
    else:
        _print(advice, question)


def _pair(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch(r"\s*(\w+)\s*>?=(.*)", text)):
        raise UserError(f"must be a name and a value with = between, not {quoted(text)}")
    return match[1].lower(), match[2]


def _amount(stat: Stat, text: str) -> Exact:
    from workshop.analysis.optimizer.question import amount_field

    amount: Exact = amount_field(stat).read(text)
    return amount / units.PER_POUND[units.shown_unit(stat.unit)] if stat.unit == units.POUNDS else amount


def _goal(opened: Opened) -> tuple[str, Exact | None]:
    from workshop.analysis.optimizer.question import LASTS, protections, stat_among

    options, system = opened.options, system_of(opened.campaign)
    for goal in ("maximize", "lightest", "cheapest"):
        if (text := getattr(options, goal)) is not None:
            with opened.place(f"--{goal}"):
                key, amount = (text.strip().lower(), None) if goal == "maximize" else _pair(text)
                stat = stat_among(key, protections(system), system, "aim for")
                return key, None if amount is None else _amount(stat, amount)
    return LASTS, None


def _caps(opened: Opened) -> Frozen[Exact]:
    from workshop.analysis.optimizer.question import COST, burdens, stat_among

    options, system = opened.options, system_of(opened.campaign)
    caps = {COST: max(0, opened.wearer.purse)} if options.upgrade and COST in burdens(system) else {}
    given = {key: getattr(options, f"max_{key}") for key in _NAMED_CAPS}
    named = [(f"--max-{key}", f"{key}={text}") for key, text in given.items() if text is not None]
    for place, text in (*named, *(("--max", text) for text in options.max)):
        with opened.place(place):
            key, amount = _pair(text)
            caps[key] = _amount(stat_among(key, burdens(system), system, "cap"), amount)
    return Frozen(caps)


def _question(opened: Opened) -> "Question":
    from workshop.analysis.optimizer.question import COST, LASTS, Question, attacks_of

    options, campaign, wearer = opened.options, opened.campaign, opened.wearer
    system, attack = system_of(campaign), next(iter(campaign.attacks.get(campaign.rules, ())), None)
    if (text := options.attack if options.survive is None else options.survive) is not None:
        with opened.place(f"attack {quoted(text)}"):
            attack = parse_attack(text, system, opened.weapons, wearer.body)
    present = rate(campaign, wearer, attack)
    with opened.place("--option"):
        chosen = goals_of(system).options.read(dict(map(_pair, options.option)))
    stat, target = _goal(opened)
    matching = options.upgrade and stat == LASTS
    question = Question(
        wearer,
        present,
        _types(opened),
        stat,
        target,
        minimize=COST if options.cheapest else "weight" if options.lightest else "",
        caps=_caps(opened),
        upgrade=options.upgrade,
        stash=campaign.group(wearer.group).stash,
        kept=_kept(opened),
        kept_are_free=options.upgrade or not options.count_kept_cost,
        by_mean=options.mean,
        tie_limbs=matching if options.tie_limbs is None else options.tie_limbs,
        match_extremities=matching if options.hands_and_feet is None else options.hands_and_feet,
        options=chosen,
    )
    if options.against is None:
        return question
    foes = opened.group(options.against, "--against")
    with opened.place("--against"):
        return replace(question, attacks=attacks_of(campaign, foes, opened.weapons, present))


def _types(opened: Opened) -> tuple[ArmorType, ...]:
    """A type that is asked for by name is used whatever its setting."""
    options, campaign = opened.options, opened.campaign
    types = (campaign.catalog if options.only_file_types else catalog().with_entries(campaign.catalog)).types
    for name in options.type:
        if name not in types:
            with opened.place("--type"):
                raise unknown("type", name, types)
    named = tuple(types[name] for name in dict.fromkeys(options.type))
    return named or tuple(armor for armor in types.values() if is_available(campaign, armor))


def _kept(opened: Opened) -> tuple[Piece, ...]:
    wearer, kept = opened.wearer, dict[int, Piece]()
    with opened.place("--keep"):
        for text in (part for given in opened.options.keep for part in given.split(",")):
            where, _, category = text.lower().partition(":")
            if category not in ("", *Category):
                raise unknown("category", category, Category)
            stacks = (wearer.suit.stacks[slot] for slot in wearer.body.expand([where]))
            if not (found := [piece for stack in stacks for piece in stack if category in ("", piece.armor.category)]):
                raise UserError(f"{wearer.name} wears nothing at {quoted(text)}")
            kept |= {piece.id: piece for piece in found}
    return tuple(kept.values())


def _suit_json(proposal: "Proposal") -> dict[str, Any]:
    rated = proposal.rated
    tables = pieces_table(rated.suit.by_role[Role.ARMOR], rated.body)
    for table in tables:
        del table["id"]
        if isinstance(table.get("on"), str):
            table["on"] = [table["on"]]
    return {
        "pieces": tables,
        "stats": proposal.figures | rated.stats(rated.state),
        "goal": proposal.protection,
        "proven": proposal.proven,
        "spent": proposal.spent,
        "lasts": proposal.lasts,
    } | ({"shield": shield.name} if (shield := rated.suit.equipped(Role.SHIELD)) else {})


def _advice_json(advice: "Advice", question: "Question") -> list[dict[str, Any]]:
    from workshop.analysis.optimizer import wording

    suits = list(map(_suit_json, advice.suits))
    if question.upgrade:
        moves = [{"move": wording.move_text(question, move), **_suit_json(move)} for move in advice.moves]
        suits[0] |= {"present": _suit_json(advice.present), "moves": moves, "nothing_better": advice.nothing_better}
    return suits


def _print(advice: "Advice", question: "Question") -> None:
    from workshop.analysis.optimizer import wording

    def figures(proposal: "Proposal", *, changed_only: bool = False) -> str:
        rows = wording.differences(question, proposal, advice.present)
        return "; ".join(str(row) for row in rows if row.change or not changed_only)

    print(f"Present suit: {figures(advice.present)}")
    if advice.moves:
        print("\nBest single moves, by gain for the money:")
    for move in advice.moves:
        print(f"- {wording.move_text(question, move)}: {wording.price(move).lower()}")
        print(f"  {figures(move, changed_only=True)}")
    if advice.nothing_better:
        print(f"\n{wording.summary(advice, question)}")
    for place, suit in enumerate(advice.new_suits, 1):
        headline = ", ".join(filter(None, (wording.achievement(question, suit), wording.price(suit).lower())))
        print(f"\n{place}. {wording.verdict(question, suit, place)}: {headline}\n   {figures(suit)}")
        rows = wording.shopping_rows(question, suit)
        print_table((f"   {row.name} ({row.slots})", row.weight, row.price) for row in rows)
