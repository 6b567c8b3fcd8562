"""The choices of a question, numbered and laid out in tables.

A suit is *picks*: an array with a row for each group and a column for each category, innermost first. A cell holds
the number of a choice, or NOTHING. A row is that group's *stack*. The shield and the ward use their first column.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from workshop.analysis.optimizer.pareto import NOISE, pareto_front
from workshop.analysis.optimizer.proposal import Proposal, Repair
from workshop.analysis.optimizer.question import COST, LASTS, Question, burdens
from workshop.analysis.optimizer.sample_fights import THOROUGH, SampleFights
from workshop.analysis.optimizer.stock import (
    Group,
    armor_groups,
    changeable_gear,
    gear_groups,
    new_choices,
    owned_choices,
)
from workshop.analysis.optimizer.uncounted import with_uncounted
from workshop.base.numbers import Number
from workshop.model.ids import Id
from workshop.model.items import Category, Role
from workshop.model.piece import Piece
from workshop.rules import goals_of
from workshop.rules.api.choices import NOTHING, Choice, Layering, Origin
from workshop.rules.api.goals import Goals
from workshop.rules.api.measures import Flags, Floats, Ints, Measure
from workshop.rules.api.rated import RatedSuit

RANKS = len(Category)


class Wardrobe:
    """Each table by choice has one more entry at its end, so that NOTHING, which is -1, indexes that entry."""

    def __init__(self, question: Question) -> None:
        """UserError is raised for a question that makes no sense."""
        question.check()
        self.question = question
        self.fights = SampleFights(question.threat.attacks, question.system.life(question.wearer))
        present = question.present.with_suit(question.present.settled())
        self.equipped = [*present.suit.by_role[Role.ARMOR], *changeable_gear(present)]
        """The pieces that may come off, with any wear that depends on their neighbors written down."""
        self.equipped_ids = {piece.id for piece in self.equipped}
        bare = present.with_suit(present.suit.without(self.equipped))
        self.goals: Goals[RatedSuit] = goals_of(question.system)(bare, question.options)

        self.armor_groups, owned = armor_groups(
            question, self.goals, owned_choices(question, self.goals, self.equipped)
        )
        self.groups = [*self.armor_groups, *gear_groups(self.goals)]
        self.choices = [*owned, *new_choices(question, self.goals)]
        self.shares = np.array([group.share for group in self.groups])
        self.ranks = np.array([*(choice.rank for choice in self.choices), NOTHING])
        self.made_to_measure = np.array([*(not choice.pieces for choice in self.choices), False])
        self.bought = np.array([*(choice.origin is Origin.BOUGHT for choice in self.choices), False])

        self.fits = self._fitting()
        """By group and choice, whether it can go there."""
        self.spans = np.where(self.made_to_measure, 1, self.fits.sum(axis=0))
        """By choice, how many groups it takes up at once."""
        self.spans[NOTHING] = 0
        self.kept = self._picks_of(question.kept)
        self.present = self._picks_of(self.equipped)
        """In a design from scratch, only the kept armor is among these picks."""
        self.thickness, self.room_beneath = self._layering()

        self.keys = list(dict.fromkeys([*question.ties, *question.caps]))
        """The burdens that matter to the question."""
        self.burdens = self._burden_table()
        """By group, choice and key, what it adds to the burdens of the bare wearer."""
        self._made: dict[tuple[int, str], Piece] = {}

    # The tables

    def _fitting(self) -> Flags:
        """Nothing can go where a kept piece is, but for that piece and its repair."""
        kept_places = {place for piece in self.question.kept for place in piece.places}
        kept_roles = {piece.role for piece in self.equipped if piece.id in self.question.kept_ids} - {Role.ARMOR}
        fits = np.zeros((len(self.groups), len(self.choices) + 1), dtype=bool)
        for index, group in enumerate(self.armor_groups):
            taken_ranks = [rank for slot, rank in kept_places if slot in group.slots]
            fits[index] = self.made_to_measure & ~np.isin(self.ranks, taken_ranks)
        for number, choice in enumerate(self.choices):
            if not choice.pieces:
                continue
            displaces = choice.armor.role in kept_roles
            displaces |= any(place in kept_places for piece in choice.pieces for place in piece.places)
            if not displaces or choice.pieces[0].id in self.question.kept_ids:
                fits[:, number] = self._groups_covered(choice)
        fits[:, NOTHING] = True
        return fits

    def _groups_covered(self, choice: Choice) -> list[bool]:
        """An item that covers only one of two tied limbs goes nowhere."""
        if choice.armor.role is not Role.ARMOR:
            return [group.role is choice.armor.role for group in self.groups]
        covered = []
        for group in self.groups:
            main_slots = [slot for slot in group.slots if self.goals.shares[slot]] or group.slots
            count = sum(slot in choice.slots for slot in main_slots)
            if 0 < count < len(main_slots):
                return [False] * len(self.groups)
            covered.append(count > 0)
        return covered

    def _picks_of(self, pieces: Sequence[Piece]) -> Ints:
        """Returns the picks of those pieces, unrepaired, as far as they are among the choices."""
        ids = {piece.id for piece in pieces}
        picks = np.full((len(self.groups), RANKS), NOTHING)
        for number, choice in enumerate(self.choices):
            if choice.origin in (Origin.KEPT, Origin.OWNED) and all(piece.id in ids for piece in choice.pieces):
                picks[self.fits[:, number], choice.rank] = number
        return picks

    def _layering(self) -> tuple[Floats, Floats]:
        """Returns the two columns of each choice's `Layering`."""
        rows = [
            self.goals.layering(choice) if choice.armor.role is Role.ARMOR else Layering() for choice in self.choices
        ]
        thickness, room = np.array([*rows, Layering()], dtype=np.float64).T
        # Kept pieces stay over each other, whatever the rules on layers say.
        for stack in self.kept:
            for rank, number in enumerate(stack):
                room[number] = max(room[number], thickness[stack[:rank]].sum())
        return thickness, room

    def _burden_table(self) -> Floats:
        table = np.zeros((*self.fits.shape, len(self.keys)))
        made = np.flatnonzero(self.made_to_measure)
        by_slot = self.goals.new_burdens([self.choices[number] for number in made], self.keys)
        for index, group in enumerate(self.armor_groups):
            table[index, made] = sum(by_slot[slot] for slot in group.slots)
        for number in np.flatnonzero(~self.made_to_measure & (self.spans > 0)):
            # An item is shared out among its groups. The tiny term serves a group with no share of the body.
            portions = self.fits[:, number] * (self.shares + 1e-15)
            table[:, number] = np.outer(portions / portions.sum(), self._piece_burdens(self.choices[number]))
        return table

    def _piece_burdens(self, choice: Choice) -> Floats:
        rows = [self.goals.piece_burdens(piece, self.keys) for piece in choice.pieces]
        total: Floats = np.array(rows, dtype=np.float64).sum(axis=0)
        if COST in self.keys and choice.origin is Origin.BOUGHT:
            total[self.keys.index(COST)] = sum(map(self.goals.bare.piece_cost, choice.pieces))
        elif COST in self.keys and self.question.kept_are_free:
            total[self.keys.index(COST)] = choice.repair_price
        return total

    def table_of(self, rows: Mapping[int, Sequence[float]]) -> Floats:
        """Returns a table by choice from the rows of some choices. The others get zeros."""
        table = np.zeros((len(self.choices) + 1, max(map(len, rows.values()), default=0)))
        if rows:
            table[list(rows)] = list(rows.values())
        return table

    # Caps

    def room(self, caps: Mapping[str, Number]) -> Floats:
        """Returns, by key, what the caps allow to be added to the bare wearer."""
        room = np.full(len(self.keys), np.inf)
        for key, cap in caps.items():
            is_budget = key == COST and self.question.kept_are_free
            room[self.keys.index(key)] = cap if is_budget else self.goals.room(key, cap)
        return room

    def front(self, group: int, numbers: Ints, merits: Floats) -> Ints:
        """Returns the choices that no other of them beats on that group, least burden first. `merits` is by choice."""
        table = np.column_stack([self.burdens[group], -merits, self.thickness, -self.room_beneath])
        return numbers[pareto_front(table[numbers])]

    # Picks

    def stack_burdens(self, group: int, stacks: Ints) -> Floats:
        """Returns a row of burdens for each of the stacks on one group."""
        total: Floats = self.burdens[group][stacks.T].sum(axis=0)
        return total

    def burdens_of(self, picks: Ints) -> Floats:
        """Returns a suit's burdens by key, or a row of them for each of several suits."""
        groups = np.arange(len(self.groups))[:, None]
        total: Floats = self.burdens[groups, picks].sum(axis=(-3, -2))
        return total

    def gear_of(self, picks: Ints) -> Ints:
        """Returns the picks with no armor: only the shield and the ward."""
        gear = picks.copy()
        gear[: len(self.armor_groups)] = NOTHING
        return gear

    def is_within(self, picks: Ints, room: Floats) -> bool:
        return bool((self.burdens_of(picks) <= room + NOISE).all())

    def well_layered(self, stacks: Ints) -> Flags:
        """Tells for each stack whether the rules on layers allow it."""
        thickness = self.thickness[stacks]
        beneath = thickness.cumsum(axis=-1) - thickness
        allowed: Flags = (beneath <= self.room_beneath[stacks]).all(axis=-1)
        return allowed

    def allows(self, picks: Ints) -> Flags:
        """Tells by group whether its stack may be proposed. What is equipped now may always stay as it is."""
        allowed: Flags = self.well_layered(picks) | (picks == self.present).all(axis=1)
        return allowed

    def partly_on(self, picks: Ints) -> Flags:
        """Marks the cells of items that are on only some of their groups."""
        partly = np.zeros(picks.shape, dtype=bool)
        for number in set(picks[self.spans[picks] > 1].tolist()):
            cells = picks == number
            if cells.sum() < self.spans[number]:
                partly |= cells
        return partly

    def tidied(self, picks: Ints) -> Ints:
        """Takes off the items that are only partly on, and puts the kept pieces back."""
        return np.where(self.partly_on(picks) | (picks == NOTHING), self.kept, picks)

    def with_present_pieces(self, picks: Ints, room: Floats) -> Ints:
        """Puts equipped pieces back where the picks have nothing, as far as `room` and the rules on layers allow."""
        for number in np.unique(self.present[(picks == NOTHING) & (self.present != NOTHING)]):
            fuller = self.tidied(np.where((picks == NOTHING) & (self.present == number), number, picks))
            if self.allows(fuller).all() and self.is_within(fuller, room):
                picks = fuller
        return picks

    def as_far_as_allowed(self, picks: Ints, changed: Ints) -> Ints:
        """Returns the `changed` picks, tidied. Where they break the rules on layers, the `picks` stay."""
        changed = self.tidied(changed)
        return self.tidied(np.where(self.allows(changed)[:, None], changed, picks))

    @cached_property
    def parts(self) -> list[list[int]]:
        """The groups of each part of the body, and of the shield and the ward. A pair of limbs is one part."""
        parts: dict[object, list[int]] = {}
        for index, group in enumerate(self.groups):
            key = self.goals.body.mirrored(group.slots[0]) if group.slots else group.role
            parts.setdefault(key, []).append(index)
        return list(parts.values())

    def measure(self, stat: str, gear: Ints) -> Measure:
        """Describes a stat for a wearer with the shield and the ward of the picks `gear`."""
        numbers = gear[len(self.armor_groups) :, 0]
        pieces = [self.choices[number].pieces[0] for number in numbers if number != NOTHING]
        return self.goals.with_gear(pieces, self.question.probe).measure(stat, self.choices)

    # From picks to pieces

    def rate(self, picks: Ints) -> RatedSuit:
        """Has the real rules rate one suit."""
        by_id: dict[Id, Piece] = {}
        for group, stack in zip(self.groups, picks.tolist(), strict=True):
            by_id |= {piece.id: piece for piece in self._stack_pieces(group, stack)}
        worn = with_uncounted(self.question, self.goals, self.equipped, list(by_id.values()))
        suit = self.goals.bare.suit
        # The wards keep their order, and a new one goes outermost.
        order = {piece.id: index for index, piece in enumerate(self.question.present.suit.pieces)}
        everything = sorted([*worn, *suit.pieces], key=lambda piece: order.get(piece.id, -1))
        return self.goals.bare.with_suit(suit.wearing(everything))

    def _stack_pieces(self, group: Group, stack: list[int]) -> list[Piece]:
        pieces: list[Piece] = []
        for number in stack:
            if number != NOTHING:
                pieces += self.choices[number].pieces or [self._made_piece(number, slot) for slot in group.slots]
        return pieces

    def _made_piece(self, number: int, slot: str) -> Piece:
        if (number, slot) not in self._made:
            self._made[number, slot] = self.choices[number].piece_on(slot)
        return self._made[number, slot]

    def proposal(self, picks: Ints) -> Proposal:
        repairs = []
        for number in dict.fromkeys(picks[picks != NOTHING].tolist()):
            choice = self.choices[number]
            if choice.origin is Origin.REPAIRED:
                # A pair of limbs is damaged alike, so each has half of the price.
                price = choice.repair_price if len(choice.pieces) == 1 else choice.repair_price / len(choice.pieces)
                repairs += [Repair(piece, price) for piece in choice.pieces]
        return self.proposal_of(self.rate(picks), repairs)

    def proposal_of(self, rated: RatedSuit, repairs: Sequence[Repair] = ()) -> Proposal:
        """Returns the proposal of wearing a suit. Whatever in it is not owned is bought."""
        question = self.question
        bought = tuple(piece for piece in rated.suit.pieces if piece.id not in question.owned_ids)
        spent = sum(map(rated.piece_cost, bought)) + sum(repair.price for repair in repairs)
        figures = rated.overall(rated.state)
        amounts = {key: figures[key] for key in burdens(question.system)}
        if COST in amounts and question.kept_are_free:
            amounts[COST] = spent
        elif COST in amounts:
            # A suit's cost leaves its wards out.
            amounts[COST] += sum(rated.piece_cost(piece) for piece in bought if piece.role is Role.WARD)
        return Proposal(rated, figures, bought, tuple(repairs), spent, amounts)

    def fought_out(self, proposal: Proposal, attacks: int = THOROUGH) -> Proposal:
        """Fills in how long the wearer lasts, which may be the goal."""
        lasts = self.fights.lasts(proposal.rated, attacks)
        return proposal._replace(lasts=lasts, protection=lasts if self.question.stat == LASTS else proposal.protection)
