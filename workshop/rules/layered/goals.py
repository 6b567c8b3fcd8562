"""What the goals of the systems with layers of SDC have in common."""

from typing import TypeVar

from workshop.rules.api.choices import Choice
from workshop.rules.api.goals import ScaledGoals
from workshop.rules.api.measures import Measure, Summed
from workshop.rules.api.results import WRECKED
from workshop.rules.layered.layer import AR_LOST_PER_STAGE, LayerPart
from workshop.rules.layered.suit import LayeredSuit

L = TypeVar("L", bound=LayeredSuit)


class LayeredGoals(ScaledGoals[L]):
    def layer_part(self, choice: Choice, slot: str) -> LayerPart:
        """Returns what a choice puts on a slot, with its SDC and its wear."""
        part = self.part(choice, slot)
        piece, rules = part.piece, self.system.id
        if piece.damaged_under(rules):
            for worn in (worn for layer in self.alone(piece).layers for worn in layer.parts if worn.part.slot == slot):
                # A hand-written file may leave the penalty to the layer, which is not known yet.
                settled = "penalty" in piece.wear_under(rules, slot) or "penalty" in piece.wear_under(rules)
                return worn if settled else worn._replace(penalty=AR_LOST_PER_STAGE * worn.stage)
        return self.kept.with_sdc(part) or LayerPart(part)

    def standing_part(self, choice: Choice, slot: str) -> LayerPart | None:
        """Returns the `layer_part`, or None if that is wrecked."""
        worn = self.layer_part(choice, slot)
        return worn if worn.stage < WRECKED else None

    def sdc_measures(self) -> list[Measure]:
        """Returns a rough measure of a stack's SDC if hits use it up, and else none."""

        def points(choice: Choice, slot: str) -> tuple[int]:
            worn = self.layer_part(choice, slot)
            return (int((worn.capacity - worn.lost) / (worn.part.share or 1)),)

        return [] if self.bare.wear_hint() else [Summed(points, figure=lambda slot, total: total.bit_length())]
