"""The choices of a question as tables, in which a suit is *picks*: a choice for each group of slots and category."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np

from workshop.analysis.optimizer.pareto import Columns, pareto_front
from workshop.analysis.optimizer.question import COST, Proposal, Question, burdens
from workshop.analysis.optimizer.stock import EXTREMITIES, SlotGroup, new_choices, owned_choices, slot_groups
from workshop.analysis.steps import Steps
from workshop.base.numbers import Number
from workshop.model.items import Category
from workshop.model.piece import Piece
from workshop.rules import goals_of
from workshop.rules.api.choices import NOTHING, Choice, Origin
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import Flags, Floats, Ints
from workshop.rules.api.rated import RatedSuit

RANKS = len(Category)
_BATCH = 50


def table_of(function: Callable[[Choice], Sequence[Number]], choices: Sequence[Choice]) -> Steps[Floats]:
    """Returns a row for each choice."""
    rows: list[Sequence[Number]] = []
    for start in range(0, len(choices), _BATCH):
        rows += map(function, choices[start : start + _BATCH])
        yield 0
    return np.array(rows, dtype=np.float64)


def wardrobe_for(question: Question) -> Steps["Wardrobe"]:
    """Gathers what the question allows. UserError is raised for a question that makes no sense."""
    question.check()
    goals = goals_of(question.system)(question.present, question.kept, question.options)
    owned = []
    for choice in owned_choices(question, goals):
        owned.append(choice)
        yield 0
    groups, choices = slot_groups(question, goals, owned)
    new = new_choices(question, goals)
    while batch := list(islice(new, _BATCH)):
        choices += batch
        yield 0
    wardrobe = Wardrobe(question, goals, groups, choices)
    yield from wardrobe.weigh()
    return wardrobe


class Wardrobe:
    """Build one with `wardrobe_for`. Each table by choice ends with an entry for NOTHING."""

    def __init__(self, question: Question, goals: Goals[Any], groups: list[SlotGroup], choices: list[Choice]) -> None:
        self.question, self.goals, self.groups, self.choices = question, goals, groups, choices
        self.keys = list(dict.fromkeys([*question.ties, *question.caps]))
        """The burdens that matter to the question."""
        self.shares = np.array([sum(goals.shares[slot] for slot in group) for group in groups])
        self.ranks = np.array([*(choice.armor.rank for choice in choices), -1])
        self.exclusive = np.array([*(goals.is_exclusive(choice.armor) for choice in choices), False])
        self.fits: Flags = np.ones((len(groups), len(choices) + 1), dtype=bool)
        """By group and choice, whether it can go there."""
        self.burdens = np.zeros((*self.fits.shape, len(self.keys)))
        """By group, choice and key, what it adds to the kept pieces' burdens."""
        self.kept: Ints = np.full((len(groups), RANKS), NOTHING)
        self.present = self.kept.copy()
        """The picks of the equipped pieces that are among the choices."""
        self._place_pieces()
        self.spans = self.fits.sum(axis=0) * np.array([*(bool(choice.pieces) for choice in choices), False])
        """How many groups a particular piece takes up. It is 0 for what is made to measure."""

    def _place_pieces(self) -> None:
        shares, equipped = self.goals.shares, {piece.id for piece in self.goals.equipped}
        holders = {place: piece.id for piece in self.question.kept for place in piece.places}
        main_slots = [[slot for slot in group if shares[slot]] or group for group in self.groups]
        for number, choice in enumerate(self.choices):
            if not choice.pieces:
                continue
            covered = [[slot in choice.slots for slot in slots] for slots in main_slots]
            free = all(holders.get(place, piece.id) == piece.id for piece in choice.pieces for place in piece.places)
            # An item for one of two tied limbs is left out.
            usable = free and all(all(flags) or not any(flags) for flags in covered)
            self.fits[:, number] = where = [usable and any(flags) for flags in covered]
            if choice.origin is Origin.KEPT:
                self.kept[where, choice.armor.rank] = number
            if choice.origin is not Origin.REPAIRED and all(piece.id in equipped for piece in choice.pieces):
                self.present[where, choice.armor.rank] = number
        made_to_measure = np.array([*(not choice.pieces for choice in self.choices), False])
        for index, group in enumerate(self.groups):
            for rank in {rank for slot, rank in holders if slot in group}:
                self.fits[index, made_to_measure & (self.ranks == rank)] = False

    def weigh(self) -> Steps[None]:
        """Fills in the burdens."""
        goals, known = self.goals, {}
        numbers = [number for number, choice in enumerate(self.choices) if not choice.pieces]
        for index, group in enumerate(self.groups):
            for like, factor in map(goals.burden_scale, group if numbers else ()):
                if like not in known:
                    burden = partial(goals.new_burdens, slot=like, keys=self.keys)
                    known[like] = yield from table_of(burden, [self.choices[number] for number in numbers])
                self.burdens[index, numbers] += factor * known[like]
        for number in np.flatnonzero(self.spans):
            if (choice := self.choices[number]).origin is not Origin.KEPT:
                weights = self.fits[:, number] * (self.shares + 1e-15)
                self.burdens[:, number] = np.outer(weights / weights.sum(), self._piece_burdens(choice))
                yield 0

    def _piece_burdens(self, choice: Choice) -> Floats:
        """A kept piece that is repaired adds only what the repair changes."""

        def burdens_of(pieces: Iterable[Piece]) -> Floats:
            rows = [self.goals.piece_burdens(piece, self.keys) for piece in pieces]
            total: Floats = np.array([[0] * len(self.keys), *rows], dtype=np.float64).sum(axis=0)
            return total

        ids = {piece.id for piece in choice.pieces}
        total = burdens_of(choice.pieces) - burdens_of(
            piece for piece in self.goals.kept.suit.pieces if piece.id in ids
        )
        if COST in self.keys and choice.origin is not Origin.BOUGHT:
            total[self.keys.index(COST)] = choice.repair_price
        return total

    def room(self, caps: Sequence[tuple[str, Number]]) -> Floats:
        """Returns, by key, what the caps allow to be added to the kept pieces."""
        room = {key: self.goals.room(key, cap) for key, cap in caps}
        if self.question.kept_are_free:
            room |= {key: cap for key, cap in caps if key == COST}
        return np.array([float(room.get(key, np.inf)) for key in self.keys])

    def front(self, group: int, allowed: Flags, merits: Floats, columns: Columns) -> Steps[Ints]:
        """Returns the allowed choices that no other allowed one beats on that group."""
        numbers = np.flatnonzero(allowed)
        if not merits.shape[1]:
            return numbers
        rows = np.hstack([-merits[numbers], self.exclusive[numbers, None], self.burdens[group, numbers]])
        rows = rows if self.exclusive.any() else np.delete(rows, merits.shape[1], axis=1)
        return numbers[(yield from pareto_front(rows, columns))]

    # Many suits at once

    def burdens_of(self, picks: Ints) -> Floats:
        """Returns a row of burdens for each suit."""
        flat = picks % self.fits.shape[1] + self.fits.shape[1] * np.arange(len(self.groups))[:, None]
        places = flat.reshape(len(picks), self.kept.size).T
        return np.column_stack([column.ravel()[places].sum(axis=0) for column in np.moveaxis(self.burdens, 2, 0)])

    @cached_property
    def most_exclusive(self) -> Ints:
        """By group, how many exclusive pieces a stack may have."""
        most: Ints = self.exclusive[self.kept].sum(axis=1).clip(1)
        return most

    def wearable(self, picks: Ints) -> Flags:
        """Tells for each suit whether all its pieces may be worn over each other."""
        wearable: Flags = (self.exclusive[picks].sum(axis=2) <= self.most_exclusive).all(axis=1)
        return wearable

    def reach(self, choices: Ints, onto: Flags) -> Flags:
        """Returns, for each choice, the groups that it takes up if it is put on those groups."""
        groups: Flags = self.fits.T[choices] & (onto | (self.spans[choices, None] > 1))
        return groups

    def partly_on(self, picks: Ints) -> Flags:
        """Marks the picks of items that are on only some of their groups."""
        partly = np.zeros(picks.shape, dtype=bool)
        suits, groups, ranks = np.nonzero(self.spans[picks] > 1)
        numbers = picks[suits, groups, ranks]
        partly[suits, groups, ranks] = (picks[suits, :, ranks] == numbers[:, None]).sum(axis=1) < self.spans[numbers]
        return partly

    def tidied(self, picks: Ints) -> Ints:
        """Takes off the items that are only partly on, and puts the kept pieces back."""
        return np.where(self.partly_on(picks) | (picks == NOTHING), self.kept, picks)

    def by_slot(self, picks: Ints) -> Ints:
        """Returns picks with a row for each of the system's slots in place of each group."""
        group_of = {slot: index for index, group in enumerate(self.groups) for slot in group}
        return picks[:, [group_of[slot] for slot in self.goals.slots]]

    # One suit

    def proposal(self, picks: Ints) -> Proposal:
        """Has the real rules rate one suit."""
        return self.rated(*self.pieces(picks))

    def pieces(self, picks: Ints) -> tuple[list[Piece], list[Piece], list[tuple[Piece, Number]]]:
        """Returns all that is equipped in a suit, what of that is bought, and the repairs."""
        goals = self.goals
        chosen = [self.choices[number] for number in dict.fromkeys(picks.ravel()) if number != NOTHING]
        pieces = {piece.id: piece for piece in goals.kept.suit.pieces}
        pieces |= {piece.id: piece for choice in chosen for piece in choice.pieces}
        taken = {place for piece in pieces.values() for place in piece.places}
        made = [
            self.choices[number].piece_on(slot)
            for group, stack in zip(self.groups, picks, strict=True)
            for number in stack
            if number != NOTHING and not self.spans[number]
            for slot in group
        ]
        bought = [piece for choice in chosen if choice.origin is Origin.BOUGHT for piece in choice.pieces]
        for piece, is_new in self._additions(made):
            if taken.isdisjoint(piece.places):
                taken.update(piece.places)
                pieces[piece.id] = piece
                bought += [piece] * is_new
        repairs = [
            (piece, choice.repair_price / len(choice.pieces) if choice.pieces[1:] else choice.repair_price)
            for choice in chosen
            if choice.origin is Origin.REPAIRED
            for piece in choice.pieces
        ]
        return list(pieces.values()), bought, repairs

    def _additions(self, made: list[Piece]) -> list[tuple[Piece, bool]]:
        """The new pieces, then those that the system does not count: equipped ones, and matching hands and feet."""
        question, goals = self.question, self.goals
        uncounted = [piece for piece in goals.equipped if question.upgrade and not goals.counts(piece)]
        ends = {limb: end for limb, end in EXTREMITIES.items() if end in goals.body.slot and end not in goals.slots}
        limbs = [piece for piece in made if question.match_extremities and piece.slots[0] in ends]
        matching = [replace(piece, slots=(ends[piece.slots[0]],)).copy() for piece in limbs]
        return [(piece, piece not in uncounted) for piece in (*made, *uncounted, *matching)]

    def present_with(self, pieces: Sequence[Piece]) -> RatedSuit:
        """Rates the wearer in exactly these pieces."""
        present = self.question.present
        return present.with_suit(present.suit.wearing(pieces))

    def rated(
        self, pieces: Sequence[Piece], bought: Sequence[Piece] = (), repairs: Sequence[tuple[Piece, Number]] = ()
    ) -> Proposal:
        """Returns the proposal of wearing exactly these pieces."""
        question = self.question
        rated = self.present_with(pieces)
        figures = rated.overall(rated.state)
        spent = sum(rated.piece_cost(piece) for piece in bought) + sum(price for _, price in repairs)
        amounts = {key: figures[key] for key in burdens(question.system)}
        if COST in amounts and question.kept_are_free:
            amounts[COST] = spent
        return Proposal(rated, figures, tuple(bought), tuple(repairs), spent, amounts)
