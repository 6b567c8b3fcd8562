"""Finds the best suit for a question, and has the real rules rate it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workshop.analysis.forecast.outlook import Floats, Steps
from workshop.analysis.optimizer.descent import Descent
from workshop.analysis.optimizer.pareto import NOISE, Columns
from workshop.analysis.optimizer.question import COST, Proposal, Question
from workshop.analysis.optimizer.search import Found
from workshop.analysis.optimizer.stacks import NOTHING, Stacks, Wardrobe
from workshop.base.frozen import EMPTY
from workshop.base.numbers import Number
from workshop.model.body import SHARES, mirrored
from workshop.model.items import Piece
from workshop.rules.api.measures import Make

Barred = Mapping[str, frozenset[Hashable]]
"""By slot, the families that may not be worn there."""

_EXTREMITIES = {"right_arm": "hands", "right_leg": "feet"}
_RETRIES = 3
_FLOAT_NOISE = 1e-14


class _Group(NamedTuple):
    """Slots that wear the same stack."""

    slots: tuple[str, ...]
    stacks: Stacks
    rows: Floats
    """For each stack, its gains by share with a minus sign, and its burdens."""


class Solver:
    """For one question and its kin: those that differ in the target, the values of the caps, or what is barred."""

    def __init__(self, question: Question) -> None:
        question.check()
        self.question = question
        self.goals = question.worn.goals()(question.worn, question.locked, question.options)
        self.measure = self.goals.measure(question.stat)
        self.keys = list(dict.fromkeys([*question.ties, *question.caps]))
        self._wardrobe: Wardrobe | None = None
        self._families: dict[Piece, Hashable] = {}
        self.certain = True
        """Whether the last search was complete: its suit is the best, or else there is none."""

    def family(self, piece: Piece) -> Hashable:
        """Of a new piece in a proposal."""
        return self._families[piece]

    def counted(self, figures: Mapping[str, Number], key: str) -> Number:
        """A burden as its cap sees it."""
        return figures[key] - self._owned(key)

    def _owned(self, key: str) -> Number:
        return self.goals.kept_figures[key] if key == COST and self.question.locked_are_owned else 0

    def passed(self, figures: Mapping[str, Number], caps: Mapping[str, Number]) -> list[str]:
        """The caps that those figures pass: exactly, unless the rules themselves work in floats."""
        return [
            key
            for key, cap in caps.items()
            if self.counted(figures, key) - cap > (_FLOAT_NOISE * figures[key] if type(figures[key]) is float else 0)
        ]

    def proposal(self, new: list[Piece], weakest_of: Sequence[str] = ()) -> Proposal:
        question, kept = self.question, self.goals.kept.suit
        # Where hands and feet are no slots they are part of the limbs, and come with them.
        ends = {limb: end for limb, end in _EXTREMITIES.items() if end not in question.system.slots}
        free = {limb: end for limb, end in ends.items() if question.match_extremities and not kept.stacks[end]}
        matching = [replace(piece, slot=free[piece.slot]) for piece in new if piece.slot in free]
        rated, stat = self.goals.rate([*kept.pieces, *new, *matching]), question.stat
        figures = rated.overall(rated.state)
        protection = min((rated.slot(rated.state, slot)[stat] for slot in weakest_of), default=figures[stat])
        return Proposal(rated, figures, tuple(new), protection)

    def wardrobe(self) -> Steps[Wardrobe]:
        if not self._wardrobe:
            makes: list[Make] = []
            for make in self.goals.makes(self.question.wearable):
                makes.append(make)
                if not len(makes) % 100:
                    yield 0
            self._wardrobe = Wardrobe(self.goals, self.measure, makes, self.keys)
        return self._wardrobe

    def slot_groups(self) -> list[tuple[str, ...]]:
        """Slots are tied only where their locked pieces are alike. The largest come first: it tightens the bounds."""
        question, stacks = self.question, self.goals.kept.suit.stacks

        def alike(slot: str, other: str) -> bool:
            return [replace(piece, slot=other) for piece in stacks[slot]] == list(stacks[other])

        groups = []
        for slot in filter(SHARES.__getitem__, question.system.slots):
            twins = mirrored(slot)
            group = twins if question.tie_limbs and alike(twins[0], twins[-1]) else (slot,)
            end = _EXTREMITIES.get(group[-1], "")
            if question.match_extremities and end in question.system.slots and not stacks[end]:
                group += (end,)
            groups.append(group)
        return sorted(dict.fromkeys(groups), key=lambda group: -sum(SHARES[slot] for slot in group))

    def _groups(self, columns: Columns, barred: Barred) -> Steps[list[_Group]]:
        wardrobe = yield from self.wardrobe()
        groups = []
        for slots in self.slot_groups():
            burdens = yield from wardrobe.burdens(slots)
            closed = self.question.only_slot not in (None, *slots)
            families = {make.family for make in wardrobe.makes} if closed else barred.get(slots[0], frozenset())
            stacks = yield from wardrobe.stacks(slots[0], burdens, families, columns)
            share = float(sum(SHARES[slot] for slot in slots))
            borne = sum(burdens[column] for column in stacks.picks.T)
            groups.append(_Group(slots, stacks, np.hstack([-share * stacks.gains, borne])))
        return groups

    def best(self, caps: Mapping[str, Number], target: Number | None, barred: Barred = EMPTY) -> Steps[Proposal | None]:
        """None if no suit was found within the caps, or none that reaches the target."""
        columns = Columns(len(self.question.ties), tuple(key in caps for key in self.keys))
        groups = yield from self._groups(columns, barred)
        self.certain = self.measure.provable and all(group.stacks.complete for group in groups)
        room = {key: float(self.goals.room(key, cap + self._owned(key))) for key, cap in caps.items()}
        aim = None if target is None else float(target)
        levelled = self._levelled(groups)
        for _ in range(_RETRIES):
            limits = np.array([room.get(key, np.inf) for key in self.keys])
            descent = Descent([group.rows for group in groups], limits, columns, self.measure, self.certain)
            levels = {index: group.stacks.gains[:, 0] for index, group in levelled.items()}
            found = yield from (descent.best_level(levels, aim) if levels else descent.best(aim))
            self.certain &= descent.complete
            if not found:
                return None
            proposal = self.proposal((yield from self._pieces(groups, found)), [g.slots[0] for g in levelled.values()])
            over, short = self.passed(proposal.figures, caps), target is not None and proposal.protection < target
            self.certain &= not (over or short)
            self.certain &= abs(float(proposal.figures[self.question.stat]) - descent.score(found)) < 1e-6
            if not (over or short):
                return proposal._replace(proven=self.certain)
            # The sums were a hair off, or this system's stats are not quite sums.
            for key in over:
                room[key] -= float(self.counted(proposal.figures, key) - caps[key]) + 2 * NOISE * (1 + room[key])
            if short:
                aim = (float(proposal.protection) if levels else descent.score(found)) + self.measure.step
        return None

    def _levelled(self, groups: list[_Group]) -> dict[int, _Group]:
        """Those among which the weakest counts. Locked pieces that nothing can improve do not hold the rest back."""
        if not self.question.by_weakest:
            return {}
        locked, every = self.goals.kept.suit.stacks, dict(enumerate(groups))
        return {index: g for index, g in every.items() if len(g.rows) > 1 or not locked[g.slots[0]]} or every

    def _pieces(self, groups: list[_Group], found: Found) -> Steps[list[Piece]]:
        makes, pieces = (yield from self.wardrobe()).makes, []
        for group, pick in zip(groups, found.picks, strict=True):
            for index in group.stacks.picks[pick]:
                for slot in group.slots if index != NOTHING else ():
                    pieces.append(self.goals.piece(makes[index], slot))
                    self._families[pieces[-1]] = makes[index].family
        return pieces
