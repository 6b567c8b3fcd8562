"""What to buy for a proposal."""

from dataclasses import replace
from typing import NamedTuple

from workshop import units
from workshop.analysis.optimizer.question import COST, Proposal
from workshop.armor import Piece
from workshop.body import describe
from workshop.fields import Field
from workshop.frozen import EMPTY
from workshop.numbers import Number


class Line(NamedTuple):
    name: str
    """With its make, where that is not the type's own."""
    where: str
    weight: Number
    cost: Number
    kept: bool


def _in_words(field: Field, value: object) -> str:
    shown = field.show(value)
    return f"{shown} {field.label.lower()}" if field.kind == "choice" else f"{field.label} {shown}"


def lines(proposal: Proposal) -> list[Line]:
    """What is new, outermost first, and then what is kept. Pieces that differ only by their slot share a line."""
    rated, new = proposal.rated, {piece.place for piece in proposal.new}
    alike: dict[tuple[bool, Piece], list[Piece]] = {}
    for piece in sorted(rated.pieces, key=lambda piece: (piece.place not in new, -piece.armor.rank)):
        alike.setdefault((piece.place not in new, replace(piece, slot="", wear=EMPTY)), []).append(piece)
    found = []
    for (kept, sample), pieces in alike.items():
        changed = (rated.system.figures[key] for key in sample.blocks.get(rated.system.id, ()))
        make = [_in_words(field, rated.figures(sample)[field.key]) for field in changed]
        weight, cost = sum(map(rated.piece_weight, pieces)), sum(map(rated.piece_cost, pieces))
        found.append(Line(", ".join([sample.name, *make]), describe(p.slot for p in pieces), weight, cost, kept))
    return found


def price(proposal: Proposal, amount: Number) -> str:
    """Nothing, under a system that has no money."""
    stat = proposal.rated.system.stat.get(COST)
    return stat.show(amount) if stat else ""


def total(proposal: Proposal) -> Line:
    bought = [line for line in lines(proposal) if not line.kept]
    return Line("To buy", "", sum(line.weight for line in bought), sum(line.cost for line in bought), False)


def shopping_list(proposal: Proposal) -> str:
    """Plain text, to paste into notes or a chat."""

    def amounts(line: Line) -> str:
        return ", ".join(filter(None, (units.weight(line.weight), price(proposal, line.cost))))

    rated, every = proposal.rated, lines(proposal)
    return "\n".join(
        [
            f"Shopping list for {rated.suit.name} ({rated.system.name})",
            *(f"- {line.name} ({line.where}): {amounts(line)}" for line in every if not line.kept),
            f"Total: {amounts(total(proposal))}" if proposal.new else "Nothing to buy",
            *(f"Kept: {line.name} ({line.where})" for line in every if line.kept),
        ]
    )
