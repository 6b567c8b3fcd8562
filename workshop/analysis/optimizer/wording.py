"""A proposal in words, for the window and the command line alike."""

from collections import Counter
from dataclasses import replace

from workshop.analysis.optimizer.question import COST, HORIZON, Proposal, Question, burdens
from workshop.base import units
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY
from workshop.base.numbers import Number, show
from workshop.model.body import SHARES, describe
from workshop.model.items import Piece
from workshop.rules.api.rated import Rated
from workshop.rules.api.system import WEIGHT

KEPT = "kept"


def verdict(proposal: Proposal, place: int) -> str:
    return "Proven best" if proposal.proven else "Best found" if place == 1 else "Alternative"


def goal_title(question: Question) -> str:
    stat = question.system.stat[question.stat]
    if question.by_weakest:
        return f"{stat.label}, weakest slot"
    return f"{stat.label}, body mean" if stat.per_slot else stat.label


def achievement(question: Question, proposal: Proposal) -> str:
    stat = question.system.stat[question.stat]
    if proposal.lasts is not None:
        return f"Lasts {show(proposal.lasts, 1)}{'+' * (proposal.lasts > HORIZON - 0.05)} attacks"
    return f"{stat.label} {stat.show(proposal.protection)}"


def burdens_of(question: Question, proposal: Proposal) -> list[str]:
    """The weight, and what is to pay."""
    found = [WEIGHT.show(proposal.figures[WEIGHT.key])]
    if not (cost := question.system.stat.get(COST)):
        return found
    owns_some = question.locked_are_owned and len(proposal.new) < len(proposal.rated.pieces)
    return [*found, f"{cost.show(proposal.spent)} to buy" if owns_some else cost.show(proposal.figures[COST])]


def penalties(proposal: Proposal, *, brief: bool = False) -> list[str]:
    """Nothing if there are none. `brief` joins several into one."""
    stats = [stat for key, stat in burdens(proposal.rated.system).items() if key not in (WEIGHT.key, COST)]
    borne = [stat for stat in stats if proposal.figures[stat.key]]
    if brief and borne and len(stats) > 1:
        return ["Penalties " + " / ".join(stat.show(proposal.figures[stat.key]) for stat in stats)]
    return [f"{stat.label} {stat.show(proposal.figures[stat.key])}" for stat in borne]


def chief_types(proposal: Proposal) -> str:
    """The new types, outermost first, and then by how much of the body they cover."""
    cover: Counter[tuple[int, str]] = Counter()
    for piece in proposal.new:
        cover[piece.armor.rank, piece.name] += int(100 * SHARES[piece.slot])
    order = sorted(cover, key=lambda key: (-key[0], -cover[key]))
    return ", ".join(name for _, name in order) or "Nothing new"


def _price(rated: Rated, amount: Number) -> str:
    """Nothing, under a system that has no money."""
    stat = rated.system.stat.get(COST)
    return stat.show(amount) if stat else ""


def _in_words(field: Field, value: object) -> str:
    shown = field.show(value)
    return f"{shown} {field.label.lower()}" if field.kind == "choice" else f"{field.label} {shown}"


def shopping_rows(proposal: Proposal) -> list[tuple[str, str, str, str]]:
    """Make, slots, weight and price: what is new, outermost first, and then what is kept."""
    rated, new = proposal.rated, {piece.place for piece in proposal.new}
    alike: dict[tuple[bool, Piece], list[Piece]] = {}
    for piece in sorted(rated.pieces, key=lambda piece: (piece.place not in new, -piece.armor.rank)):
        alike.setdefault((piece.place in new, replace(piece, slot="", wear=EMPTY)), []).append(piece)
    rows = []
    for (bought, sample), pieces in alike.items():
        changed = (rated.system.figures[key] for key in sample.blocks.get(rated.system.id, ()))
        make = ", ".join([sample.name, *(_in_words(field, rated.figures(sample)[field.key]) for field in changed)])
        price = _price(rated, sum(map(rated.piece_cost, pieces))) if bought else KEPT
        rows.append((make, describe(p.slot for p in pieces), units.weight(sum(map(rated.piece_weight, pieces))), price))
    return rows


def total(proposal: Proposal) -> str:
    if not proposal.new:
        return "Nothing to buy"
    rated = proposal.rated
    amounts = (units.weight(sum(map(rated.piece_weight, proposal.new))), _price(rated, proposal.spent))
    return f"To buy: {', '.join(filter(None, amounts))}"


def shopping_list(proposal: Proposal) -> str:
    """Plain text, to paste into notes or a chat."""
    rated, rows = proposal.rated, shopping_rows(proposal)
    bought = [f"- {make} ({on}): {', '.join(filter(None, rest))}" for make, on, *rest in rows if rest[-1] != KEPT]
    kept = [f"Kept: {make} ({on})" for make, on, _, price in rows if price == KEPT]
    return "\n".join([f"Shopping list for {rated.suit.name} ({rated.system.name})", *bought, total(proposal), *kept])
