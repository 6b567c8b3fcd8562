"""GURPS for the optimizer: every grade and DR of a type can be built."""

from collections.abc import Iterator, Sequence

import numpy as np

from workshop.base.fields import Field, Form
from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import Number
from workshop.model.items import ArmorType
from workshop.rules.api.goals import Goals, standing_member
from workshop.rules.api.measures import ABSENT, Floats, Folded, Make, Measure, Outermost
from workshop.rules.gurps.construction import GRADES, UNDERLAYER, build
from workshop.rules.gurps.rating import GurpsSuit, protection

_GRADED = ("plate", "chain")
_CHOSEN = ("grade", "dr")


class _Dr(Folded):
    """A state is the DR and whether an underlayer is in the stack. Traits: DR without one, DR over one, being one."""

    def cover(self, under: Floats, traits: Floats) -> Floats:
        added = np.where(under[:, 1], traits[:, 1], traits[:, 0])
        return np.column_stack([under[:, 0] + added, np.maximum(under[:, 1], traits[:, 2])])

    def gains(self, states: Floats, slot: str) -> Floats:
        return states[:, :1]


class GurpsGoals(Goals[GurpsSuit]):
    options = Form(
        Field(
            "highest_dr",
            "Build up to DR",
            default=12,
            high=50,
            help="Pieces are tried in every grade and every DR up to this. With 0, each type stays as it is.",
        )
    )

    def makes(self, types: Sequence[ArmorType]) -> Iterator[Make]:
        families: dict[tuple[int, Figures], dict[tuple[str, int], Make]] = {}
        for armor in types:
            figures = self.figures(armor)
            family = figures.updated(dict.fromkeys(_CHOSEN))
            make = Make(armor, figures, family)
            families.setdefault((armor.rank, family), {}).setdefault((figures["grade"], figures["dr"]), make)
            yield make
        for known in families.values():
            for grade, dr in self._builds([make.figures for make in known.values()]):
                if (grade, dr) not in known:
                    # It takes the name of the type that is most like it.
                    like = known[min(known, key=lambda own: (abs(own[1] - dr), own[0] != grade))]
                    changes = Frozen((k, v) for k, v in zip(_CHOSEN, (grade, dr), strict=True) if like.figures[k] != v)
                    yield Make(like.armor, Frozen({**like.figures, **changes}), like.family, changes)

    def _builds(self, family: list[Figures]) -> list[tuple[str, int]]:
        """A fixed price buys one make only, and a metal with its own weight or price has no grades."""
        figures = family[0]
        if figures["material"] == UNDERLAYER or figures["cost"] is not None:
            return []
        graded = figures["material"] in _GRADED and not figures["weight_factor"] and figures["price_per_lb"] is None
        grades = GRADES if graded else dict.fromkeys(own["grade"] for own in family)
        return [(grade, dr) for grade in grades for dr in range(1, self.chosen["highest_dr"] + 1)]

    def burden(self, make: Make, slot: str, keys: Sequence[str]) -> Sequence[Number]:
        built = build(make.figures, slot, self.kept.suit.body_weight)
        return [getattr(built, key) for key in keys]

    def burden_scale(self, slot: str) -> tuple[str, float]:
        return slot.replace("right", "left"), 1

    def _row(self, make: Make, slot: str) -> int | None:
        if not make.locked:
            return 0
        member = standing_member(self.kept, make, slot)
        return member.row if member else None

    def measure(self, key: str) -> Measure:
        impaling = key.startswith("impale")

        def dr_traits(make: Make, slot: str) -> tuple[int, int, int]:
            row = self._row(make, slot)
            if row is None or make.figures["material"] == UNDERLAYER:
                return 0, 0, row is not None
            unpadded, padded = (protection(make.figures, slot, row, impaling, over)[1] for over in (False, True))
            return unpadded, padded, 0

        def pd_traits(make: Make, slot: str) -> tuple[int]:
            row = self._row(make, slot)
            if row is None or make.figures["material"] == UNDERLAYER:
                return (ABSENT,)
            whole_dr, _, pd = protection(make.figures, slot, row, impaling, True)
            return (pd if whole_dr else ABSENT,)

        if key.endswith("dr"):
            return _Dr(dr_traits, lambda slot: (0, 0), kind=lambda slot: slot == "head")
        return Outermost(pd_traits, kind=lambda slot: (slot == "head", slot == "torso"))
