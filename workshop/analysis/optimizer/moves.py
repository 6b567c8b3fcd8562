"""Single changes to the present suit: one purchase, one repair, or one thing put on or taken off."""

from collections.abc import Callable

import numpy as np

from workshop.analysis.optimizer.pareto import NOISE, Columns
from workshop.analysis.optimizer.question import COST, Proposal, Question
from workshop.analysis.optimizer.wardrobe import RANKS, Wardrobe
from workshop.analysis.steps import Steps
from workshop.base.numbers import Number
from workshop.model.items import Role
from workshop.rules.api.choices import NOTHING, Origin
from workshop.rules.api.measures import Flags, Floats, Ints

MOVES = 4
_MOST = 14
"""New choices for one place, and as many again of owned and of ready-made ones."""


def shortlists(wardrobe: Wardrobe, merits: Floats) -> Steps[Flags]:
    """Marks by group the choices to try. `merits` has a row for each made-to-measure one, with which to thin many.

    No cap's value plays a part.
    """
    made = np.array([*(not choice.pieces for choice in wardrobe.choices), False])
    owned = np.array([*(choice.origin is not Origin.BOUGHT for choice in wardrobe.choices), False])
    table = np.zeros((len(made), merits.shape[1] if len(merits) else 0))
    table[made] = merits if len(merits) else 0
    columns = Columns(len(wardrobe.question.ties), tuple(key in wardrobe.question.caps for key in wardrobe.keys))
    allowed = np.zeros_like(wardrobe.fits)
    for group, rank in np.ndindex(wardrobe.kept.shape):
        here = wardrobe.fits[group] & (wardrobe.ranks == rank)
        allowed[group] |= here & owned
        for sort in (made, ~made & ~owned):
            numbers = np.flatnonzero(here & sort)
            if len(numbers) > _MOST and sort is made:
                numbers = yield from wardrobe.front(group, here & sort, table, columns)
            numbers = numbers[wardrobe.burdens[group, numbers, 0].argsort(kind="stable")]
            allowed[group, numbers[np.linspace(0, len(numbers) - 1, min(len(numbers), _MOST)).astype(int)]] = True
    return allowed


def single_moves(wardrobe: Wardrobe, allowed: Flags) -> Ints:
    """Returns the picks after each move. A piece goes on as one more layer, or in place of the outermost."""
    present, ranks, everywhere = wardrobe.present, wardrobe.ranks, np.ones(len(wardrobe.groups), dtype=bool)
    outermost = (present != NOTHING) & (np.cumsum((present != NOTHING)[:, ::-1], axis=1)[:, ::-1] == 1)
    # A limb can be changed alone, or together with its twin.
    sides = np.array([wardrobe.goals.body.mirrored(group[0])[0] for group in wardrobe.groups])
    changes = [(choice, np.arange(len(sides)) == group) for group, choice in np.argwhere(allowed)]
    changes += [
        (choice, sides == sides[group]) for group, choice in np.argwhere(allowed) if sides[group] in sides[:group]
    ]
    changes += [(choice, everywhere) for choice in np.flatnonzero(allowed.any(axis=0) & (wardrobe.spans == 0))]
    suits = [
        np.where(np.arange(present.size).reshape(-1, RANKS) == place, NOTHING, present) for place in range(present.size)
    ]
    for choice, groups in changes:
        onto = wardrobe.reach(np.array([choice]), groups[None])[0]
        for start in (present, np.where(onto[:, None] & outermost, NOTHING, present)):
            suits.append(start.copy())
            suits[-1][onto, ranks[choice]] = choice
    suits += _by_type(wardrobe)
    picks = np.unique(wardrobe.tidied(np.array(suits)), axis=0)
    moves: Ints = picks[(picks != present).any(axis=(1, 2))]
    return moves


def _by_type(wardrobe: Wardrobe) -> list[Ints]:
    """Putting on all owned pieces of a type, repairing all equipped ones of a type, and repairing the whole suit."""
    equipped = {piece.id for piece in wardrobe.goals.equipped}
    suits: dict[object, Ints] = {}
    for number, choice in enumerate(wardrobe.choices):
        if choice.origin in (Origin.OWNED, Origin.REPAIRED):
            is_on = choice.pieces[0].id in equipped
            for key in [(choice.origin, is_on, choice.family), *[None] * (is_on and choice.origin is Origin.REPAIRED)]:
                suits.setdefault(key, wardrobe.present.copy())[wardrobe.fits[:, number], choice.armor.rank] = number
    return list(suits.values())


def likely_moves(
    wardrobe: Wardrobe, moves: Ints, estimate: Callable[[Ints], Steps[Floats]], least: float
) -> Steps[list[Ints]]:
    """Returns the few moves within the caps that promise most for the money, and at least that fraction more.

    Of the moves that change the same groups, it keeps one that is free and one that is not.
    """
    burdens = wardrobe.burdens_of(moves)
    allowed = (burdens <= wardrobe.room(list(wardrobe.question.caps.items())) + NOISE).all(axis=1)
    allowed &= wardrobe.wearable(moves)
    prices = burdens[allowed, wardrobe.keys.index(COST)] if COST in wardrobe.keys else np.zeros(allowed.sum())
    estimates = yield from estimate(np.vstack([wardrobe.present[None], moves := moves[allowed]]))
    gains, likely = estimates[1:] - estimates[0], dict[tuple[bool, bytes], Ints]()
    for index in np.argsort(-gains / (prices + NOISE), kind="stable"):
        if gains[index] > least * abs(estimates[0]):
            changed = (moves[index] != wardrobe.present).any(axis=1)
            likely.setdefault((prices[index] > 0, changed.tobytes()), moves[index])
    return list(likely.values())[: MOVES + 2]


def best_moves(question: Question, gains: list[tuple[Number, Proposal]], least: Number) -> list[Proposal]:
    """Returns the moves that gain more than `least`: free ones first, then by gain for the money; and one shield."""
    gains = sorted(gains, key=lambda pair: -float(pair[0]) / (float(pair[1].spent) + NOISE))
    moves = [move for gain, move in gains if gain > least and not move.passed(question.caps.items())]
    shield = question.present.suit.equipped(Role.SHIELD)
    further_shields = [move for move in moves if move.rated.suit.equipped(Role.SHIELD) != shield][1:]
    return [move for move in moves if all(move is not other for other in further_shields)][:MOVES]
