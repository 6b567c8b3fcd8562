"""S&S for the optimizer: the maxima add up, and reductions make room under a cap on a penalty."""

from workshop.base.numbers import Number
from workshop.rules.api.goals import SharedGoals, standing_member
from workshop.rules.api.measures import SMALLEST_STEP, WHOLE_STEP, Added, Make, Measure
from workshop.rules.sns.rating import PENALTIES, PIECE_REDUCTIONS, WEARER_REDUCTIONS, SnsSuit


class SnsGoals(SharedGoals[SnsSuit]):
    def whole_burden(self, make: Make, key: str) -> Number:
        whole = super().whole_burden(make, key)
        return max(0, whole - sum(make.figures[own] for own in PIECE_REDUCTIONS)) if key in PENALTIES else whole

    def room(self, key: str, cap: Number) -> Number:
        if key not in PENALTIES:
            return super().room(key, cap)
        kept = self.kept
        full, by_pieces, _ = kept.penalty([member.piece for member in kept.members(kept.state)], key)
        trained: Number = sum(kept.wearer[own] for own in WEARER_REDUCTIONS)
        return cap + trained - (full - by_pieces)

    def measure(self, key: str) -> Measure:
        def traits(make: Make, slot: str) -> tuple[int]:
            member = standing_member(self.kept, make, slot)
            return (self.kept.piece_maximum(member) if member else 0,)

        return Added(
            traits,
            figure=lambda slot, total: self.slot_figure([self.stand_in(slot, dr_max=total)], slot, key),
            step=SMALLEST_STEP if key == "stopped" else WHOLE_STEP,
        )
