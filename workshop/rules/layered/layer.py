"""Layers of SDC: which pieces make them up, and how damage and repair reach the pieces."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from workshop.base import limits
from workshop.base.fields import Field, Form
from workshop.base.frozen import Figures
from workshop.base.numbers import Exact, nearest, simplest, weighted_sum
from workshop.model.body import SHARES
from workshop.model.items import Piece
from workshop.rules.api.results import WRECKED, stage_of

AR_LOST_PER_ROW = 2

WEAR = Form(
    Field("lost", "SDC lost", "number", default=0, high=limits.SDC),
    Field("row", "Row", high=WRECKED, help="0 whole, 1 at a half, 2 at a third, 3 wrecked."),
    Field("penalty", "AR lost", "number"),
)


class Member(NamedTuple):
    """A piece in its layer."""

    piece: Piece
    sdc: int
    """Of a full suit."""
    lost: Exact
    row: int
    penalty: Exact
    """Remembered with the row, since it depends on how much the layer covered when it was hit."""

    @property
    def capacity(self) -> Exact:
        return SHARES[self.piece.slot] * self.sdc

    def saved(self) -> dict[str, Exact] | None:
        if not (self.lost or self.row):
            return None
        return {"lost": simplest(self.lost), "row": self.row, "penalty": simplest(self.penalty)}


class Layer:
    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.counted = [member for member in members if member.row < WRECKED] or members
        """Wrecked pieces add nothing, but a wholly wrecked layer keeps its size, to be repaired."""
        self.exact_full = weighted_sum((member.sdc, SHARES[member.piece.slot]) for member in self.counted)
        self.full = max(1, nearest(self.exact_full))
        self.lost = weighted_sum((member.lost, 1) for member in self.counted)
        self.left = 0 if self.counted[0].row == WRECKED else max(1, self.full - nearest(self.lost))

    @classmethod
    def of(cls, pieces: list[tuple[Piece, int, Figures]]) -> "Layer":
        """From each piece, its full-suit SDC and its saved wear, of which a typed file may give only part."""
        members = []
        for piece, sdc, wear in pieces:
            lost, row, penalty = wear["lost"], wear["row"] or 0, wear["penalty"]
            if lost:
                capacity = SHARES[piece.slot] * sdc
                lost = min(lost, capacity)
                if wear["row"] is None:
                    row = stage_of(capacity - lost, capacity)
            if row and penalty is None:
                penalty = _penalty(row, [other for other, _, _ in pieces])
            members.append(Member(piece, sdc, lost, row, penalty or 0))
        return cls(members)

    def penalty(self, row: int) -> Exact:
        return _penalty(row, [member.piece for member in self.counted])

    def lowered(self, row: int) -> list[Member]:
        """The pieces once damage has brought the layer to a row."""
        if not row:
            return self.members
        penalty = self.penalty(row)
        return [
            Member(piece, sdc, lost, max(own_row, row), max(own_penalty, penalty))
            for piece, sdc, lost, own_row, own_penalty in self.members
        ]

    def at(self, left: int, slot: str | None) -> list[Member]:
        """The pieces with the pool at `left`. Damage charges the piece on `slot` first."""
        if left > self.left:
            mended = 1 - Fraction(self.full - left) / self.lost if self.lost > self.full - left else 0
            return self.repaired({member.piece.slot: member.lost * mended for member in self.counted})
        if left == self.left:
            return self.members
        members = self.lowered(stage_of(left, self.full))
        if not left:
            return [member._replace(lost=member.capacity) for member in members]
        taken = self._shares(self.left - left, slot)
        return [member._replace(lost=member.lost + taken.get(member.piece.slot, 0)) for member in members]

    def _shares(self, damage: Exact, first: str | None) -> dict[str, Exact]:
        room = {m.piece.slot: m.capacity - m.lost for m in self.counted if SHARES[m.piece.slot]}
        taken: dict[str, Exact] = dict.fromkeys(room, 0)
        if first in room:
            taken[first] = min(damage, room[first])
            damage -= taken[first]
        # Those that run out soonest come first, so that what they cannot take passes to the rest.
        cover = sum(SHARES[slot] for slot in room)
        for slot in sorted(room, key=lambda slot: (room[slot] - taken[slot]) / SHARES[slot]):
            part = min(room[slot] - taken[slot], damage * SHARES[slot] / cover)
            taken[slot] += part
            damage -= part
            cover -= SHARES[slot]
        return taken

    def repaired(self, points: Mapping[str, Exact]) -> list[Member]:
        """`points` is by slot. A wrecked piece that is not named stays wrecked."""
        mended = Layer(
            [
                m._replace(lost=max(0, m.lost - points[m.piece.slot]), row=min(m.row, WRECKED - 1))
                if m.piece.slot in points
                else m
                for m in self.members
            ]
        )
        row = stage_of(mended.left, mended.full)
        penalty = mended.penalty(row)
        result = []
        for before, member in zip(self.members, mended.members, strict=True):
            if member.piece.slot in points and not member.lost and member.capacity:
                member = member._replace(row=0, penalty=0)
            elif before.row == WRECKED > member.row:
                member = member._replace(row=row, penalty=penalty)
            elif member.row < WRECKED:
                member = member._replace(row=min(member.row, row), penalty=min(member.penalty, penalty))
            result.append(member)
        return result


def _penalty(row: int, pieces: list[Piece]) -> Exact:
    cover = weighted_sum((1, SHARES[piece.slot]) for piece in pieces) or 1
    return simplest(Fraction(AR_LOST_PER_ROW * min(row, WRECKED - 1) * cover.denominator, cover.numerator))
