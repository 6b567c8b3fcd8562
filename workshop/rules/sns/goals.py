"""S&S for the optimizer: the maxima add up, and reductions make room under a cap on a penalty."""

from collections.abc import Sequence

from workshop.base.numbers import Number
from workshop.model.piece import Piece
from workshop.rules.api.choices import Choice
from workshop.rules.api.measures import SMALLEST_STEP, Measure, Summed
from workshop.rules.api.rating import Part
from workshop.rules.layered.goals import LayeredGoals
from workshop.rules.sns.combat import SnsSuit
from workshop.rules.sns.endurance import SnsEndurance
from workshop.rules.sns.figures import PENALTIES, Armor, Wearer


class SnsGoals(LayeredGoals[SnsSuit]):
    """A penalty is counted before the wearer's own reduction, which `room` allows for."""

    endurance = SnsEndurance

    def part_burden(self, part: Part, key: str) -> Number:
        if key not in PENALTIES:
            return super().part_burden(part, key)
        armor = Armor.of(self.kept.block(part.piece))
        return float(part.bulk) * float(max(0, getattr(armor, key) - armor.reduction))

    def _penalty(self, rated: SnsSuit, key: str) -> Number:
        return sum(self.part_burden(worn.part, key) for worn in rated.carried(rated.state))

    def piece_burdens(self, piece: Piece, keys: Sequence[str]) -> Sequence[Number]:
        return [
            self._penalty(self.alone(piece), key) - self._penalty(self.bare, key) if key in PENALTIES else amount
            for key, amount in zip(keys, super().piece_burdens(piece, keys), strict=True)
        ]

    def room(self, key: str, cap: Number) -> Number:
        if key not in PENALTIES:
            return super().room(key, cap)
        return cap + Wearer.of(self.kept.context.wearer_figures).reduction - self._penalty(self.kept, key)

    def measure(self, key: str, choices: Sequence[Choice]) -> Measure:
        def traits(choice: Choice, slot: str) -> tuple[int]:
            worn = self.standing_part(choice, slot)
            return (self.kept.part_maximum(worn) if worn else 0,)

        step = SMALLEST_STEP if key == "stopped" else self.whole_step
        return Summed(traits, figure=lambda slot, total: self.slot_figure(slot, key, dr_max=total), step=step)
