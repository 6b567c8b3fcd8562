"""An answer in words, for the window and the command line alike."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from workshop.analysis.optimizer.advice import Advice
from workshop.analysis.optimizer.endurance import HORIZON
from workshop.analysis.optimizer.question import COST, LASTS, Proposal, Question, burdens
from workshop.base import units
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY
from workshop.base.numbers import Number, nearest, show
from workshop.base.wording import capitalized
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import WEIGHT, Stat

_SURVIVED = Stat(LASTS, "Attacks survived", digits=1)
_SHORTER = {_SURVIVED.label: "Survives", " slot": "", "average": "avg.", "penalty": "pen."}


class Difference(NamedTuple):
    """One figure of a proposal beside that of the present suit."""

    label: str
    value: str
    change: str
    better: int
    """1, 0 or -1."""
    is_penalty: bool = False

    @property
    def short_label(self) -> str:
        """The label for a narrow column."""
        label = self.label
        for long, short in _SHORTER.items():
            label = label.replace(long, short)
        return label

    def __str__(self) -> str:
        return f"{self.label} {self.value}" + f" ({self.change})" * bool(self.change)


class ShoppingRow(NamedTuple):
    name: str
    slots: str
    weight: str
    price: str
    """For a piece that costs nothing, it says where the piece is now."""
    paid: bool


def verdict(question: Question, proposal: Proposal, place: int) -> str:
    """Returns the title of one of the suits, counted from 1."""
    further = "Cheaper" if question.stat == LASTS else "Alternative"
    return "Proven best" if proposal.proven else "Best found" if place == 1 else further


def summary(advice: Advice, question: Question) -> str:
    """Says in a sentence what the answer comes to."""
    first, caps = advice.suits[0], question.caps
    limits = [question.system.stat[key].show(caps[key]) for key in (COST, WEIGHT.key) if key in caps]
    limits += ["the caps on penalties"] * (len(limits) < len(caps))
    within = f"within {' and '.join(limits)}" if limits else "that can be had"
    if advice.nothing_better and question.stat == LASTS and advice.present.protection * 1.01 >= HORIZON:
        return f"{question.wearer.name} already outlasts {HORIZON} of these attacks. Try a harder one."
    if advice.nothing_better and advice.moves:
        return f"No whole suit {within} meets this goal better, but the moves above add to the protection."
    if advice.nothing_better:
        return f"Nothing {within} is better than what {question.wearer.name} has on."
    if question.stat == LASTS:
        return f"No suit found{f' {within}' * bool(limits)} lasts noticeably longer than number 1."
    return f"No suit {within} beats number 1." if first.proven else "Number 1 is the best found; a better may exist."


def goal_title(question: Question) -> str:
    if question.stat == LASTS:
        return _SURVIVED.label
    stat = question.system.stat[question.stat]
    return f"{stat.label}, weakest slot" if question.by_weakest else _label(stat)


def _label(stat: Stat) -> str:
    return f"{stat.label}, average" if stat.per_slot else stat.label


def _attacks(lasts: Number) -> str:
    return show(lasts, 1) + "+" * (lasts >= HORIZON)


def achievement(question: Question, proposal: Proposal) -> str:
    if question.stat == LASTS:
        return f"Lasts {_attacks(proposal.protection)} attacks"
    stat = question.system.stat[question.stat]
    return f"{stat.label} {stat.show(proposal.protection)}"


def money(rated: RatedSuit, amount: Number) -> str:
    """Returns whole coins, or nothing under a system that has no money."""
    stat = rated.system.stat.get(COST)
    return stat.show(nearest(Fraction(amount)) if amount >= 1 else amount) if stat else ""


def price(proposal: Proposal) -> str:
    """Says what is to pay."""
    if COST not in proposal.amounts:
        return ""
    return f"{money(proposal.rated, proposal.spent)} to pay" if proposal.spent else "Nothing to pay"


def differences(question: Question, proposal: Proposal, present: Proposal) -> list[Difference]:
    """Returns the goal first, then the attacks survived, the main protections, the weight and the penalties."""
    system = question.system

    def row(stat: Stat, label: str, before: Number, after: Number) -> Difference:
        value = _attacks(after) if stat is _SURVIVED else stat.show(after)
        return Difference(label, value, *stat.change(before, after), stat.better < 0 and stat is not WEIGHT)

    goal = system.stat.get(question.stat, _SURVIVED)
    rows = [row(goal, goal_title(question), present.protection, proposal.protection)]
    if goal is not _SURVIVED and present.lasts is not None and proposal.lasts is not None:
        rows.append(row(_SURVIVED, _SURVIVED.label, present.lasts, proposal.lasts))
    protections_shown = [stat for key in system.headline if (stat := system.stat[key]) in system.protections]
    for stat in (*protections_shown, *burdens(system).values()):
        if stat.key in proposal.figures and stat.key != COST and (stat is not goal or question.by_weakest):
            rows.append(row(stat, _label(stat), present.figures[stat.key], proposal.figures[stat.key]))
    return rows


def main_types(question: Question, proposal: Proposal) -> str:
    """Names the types of a suit, outermost first, and then by how many slots they cover.

    An upgrade is named by what it buys, since the rest is the same on every card.
    """
    bought = proposal.bought if question.upgrade else ()
    cover: Counter[tuple[int, str]] = Counter()
    for piece in bought or proposal.rated.suit.by_role[Role.ARMOR]:
        cover[piece.armor.rank, piece.name] += len(piece.slots)
    order = sorted(cover, key=lambda key: (-key[0], -cover[key]))
    return "New: " * bool(bought) + ", ".join(name for _, name in order) or "No armor"


def _in_words(field: Field, value: object) -> str:
    shown = field.show(value)
    return f"{shown} {field.label.lower()}" if field.kind == "choice" else f"{field.label} {shown}"


def _full_name(rated: RatedSuit, piece: Piece) -> str:
    changes = EMPTY if piece.own_name else piece.blocks.get(rated.system.id, EMPTY)
    words = [_in_words(rated.system.form(piece.role)[key], value) for key, value in changes.items()]
    return "damaged " * piece.damaged_under(rated.system.id) + ", ".join([piece.name, *words])


def _by_name(rated: RatedSuit, pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    """Outermost first."""
    named: dict[str, list[Piece]] = {}
    for piece in sorted(pieces, key=lambda piece: -piece.armor.rank):
        named.setdefault(_full_name(rated, piece), []).append(piece)
    return named


def _slots(rated: RatedSuit, pieces: Iterable[Piece]) -> str:
    return rated.body.describe(slot for piece in pieces for slot in piece.slots) or "shield"


def _sources(question: Question, proposal: Proposal) -> dict[str, list[Piece]]:
    """Sorts the pieces that are not bought by where they are now, and adds what comes off."""
    wearer, suit = question.wearer, proposal.rated.suit
    same_shield = suit.by_role[Role.SHIELD] == wearer.suit.by_role[Role.SHIELD]
    roles = (Role.ARMOR,) if same_shield else (Role.ARMOR, Role.SHIELD)
    armor = [piece for piece in suit.pieces if piece.role in roles]
    now = {"from the pack": wearer.pack, "from the stash": question.stash, "stays on": wearer.suit.pieces}
    where = {piece.id: text for text, pieces in now.items() for piece in pieces}
    bought, used = {piece.id for piece in proposal.bought}, {piece.id for piece in armor}
    found = {text: [piece for piece in armor if where.get(piece.id) == text and piece.id not in bought] for text in now}
    return found | {
        "comes off": [piece for piece in wearer.suit.pieces if piece.role in roles and piece.id not in used]
    }


def shopping_rows(question: Question, proposal: Proposal) -> list[ShoppingRow]:
    """Lists the purchases, the repairs and the owned pieces. For an upgrade it adds what comes off."""
    rated, rows = proposal.rated, []

    def add(prefix: str, pieces: Iterable[Piece], prices: dict[int, Number], text: str = "") -> None:
        for name, alike in _by_name(rated, pieces).items():
            weight = "" if text else units.weight(sum(map(rated.piece_weight, alike)))
            cost = text or money(rated, sum(prices[piece.id] for piece in alike))
            rows.append(ShoppingRow(capitalized(prefix + name), _slots(rated, alike), weight, cost, not text))

    add("", proposal.bought, {piece.id: rated.piece_cost(piece) for piece in proposal.bought})
    add("Repair ", (piece for piece, _ in proposal.repairs), {piece.id: cost for piece, cost in proposal.repairs})
    repaired = {piece.id for piece, _ in proposal.repairs}
    for text, pieces in _sources(question, proposal).items():
        if question.upgrade or text != "comes off":
            add("", (piece for piece in pieces if text != "stays on" or piece.id not in repaired), {}, text)
    return rows


def move_text(question: Question, proposal: Proposal) -> str:
    """Says what a single move is, as in "Buy Hide (torso), in place of Padding"."""
    rated, sources = proposal.rated, _sources(question, proposal)

    def named(pieces: Iterable[Piece]) -> str:
        alike = _by_name(rated, pieces).items()
        return " and ".join(f"{name} ({_slots(rated, same)})" if same[0].slots else name for name, same in alike)

    repaired = [piece for piece, _ in proposal.repairs]
    clauses = [f"buy {named(proposal.bought)}"] * bool(proposal.bought) + [f"repair {named(repaired)}"] * bool(repaired)
    for place in ("from the pack", "from the stash"):
        pieces = sources[place]
        clauses += [f"put {'it on' if repaired else f'on {named(pieces)}'} {place}"] * bool(pieces)
    text, off = " and ".join(clauses), sources["comes off"]
    if off:
        text += f", in place of {' and '.join(_by_name(rated, off))}" if text else f"take off {named(off)}"
    return capitalized(text)


def total(proposal: Proposal) -> str:
    if not (proposal.bought or proposal.repairs):
        return "Nothing to buy"
    rated = proposal.rated
    weight = WEIGHT.show(sum(map(rated.piece_weight, proposal.bought))) if proposal.bought else ""
    return f"To buy: {', '.join(filter(None, (weight, money(rated, proposal.spent))))}"


def shopping_list(question: Question, proposal: Proposal) -> str:
    """Returns plain text, to paste into notes or a chat."""
    rows = shopping_rows(question, proposal)
    paid = [
        f"- {row.name} ({row.slots}): {', '.join(filter(None, (row.weight, row.price)))}" for row in rows if row.paid
    ]
    owned = [f"{row.price.capitalize()}: {row.name} ({row.slots})" for row in rows if not row.paid]
    title = f"Shopping list for {question.wearer.name} ({question.system.name})"
    return "\n".join([title, *paid, total(proposal), *owned])
