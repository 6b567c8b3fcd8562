"""The Fading Suns wear curve, which a run of average blows draws."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from workshop.base.dice import faces_of, mean
from workshop.base.numbers import counted, nearest
from workshop.model.piece import WHOLE
from workshop.rules.api.curve import WearCurve
from workshop.rules.api.results import State, Step
from workshop.rules.fading_suns.rating import FadingSunsRating


class FadingSunsCurve(FadingSunsRating):
    """Each blow is of the probe's mean damage, and the armor absorbs all of it that its dice allow."""

    axis_counts_stopped = True
    spent = "no dice"

    @cached_property
    def _hit_size(self) -> int:
        return max(1, nearest(mean(faces_of(self.probe["damage"], self.own_die))))

    @property
    def axis(self) -> str:
        return f"Points absorbed, in hits of {self._hit_size}"

    @cached_property
    def _guard(self) -> str | None:
        return self.probe.get("guard") if self.shields else None

    @cached_property
    def _steps(self) -> list[Step]:
        size, steps = self._hit_size, [Step(0, self.state)]
        hit = {**self.probe, "damage": size, "successes": size, "at": self.probed_slot, "guard": self._guard}
        while (outcome := self.resolve(before := steps[-1].state, hit)).state != before:
            steps.append(Step(steps[-1].worn + size - outcome.harm, outcome.state))
        return steps

    def steps(self) -> list[Step]:
        return self._steps

    def stops(self) -> Iterable[int]:
        return [step.worn for step in self._steps]

    def aged(self, worn: int) -> State:
        return self._steps[bisect_right(self._steps, worn, key=lambda step: step.worn) - 1].state

    def _armor_dice(self, state: State) -> int:
        return self.item_dice(state, self.probed_slot)

    def _points_left(self, state: State) -> int:
        items = self.items_at[self.probed_slot] + (self.items_at[WHOLE] if self._guard else [])
        return sum(state[item.start] for item in items) + sum(state[position] for position, _, _ in self.wards)

    def worn_since(self, new: WearCurve) -> int:
        """Finds the first step that has the dice which the suit has now, and has lost as many points."""
        assert isinstance(new, FadingSunsCurve)
        dice, points = self._armor_dice(self.state), self._points_left(self.state)
        reached = [step for step in new.steps() if new._armor_dice(step.state) <= dice] or new.steps()[-1:]
        alike = [step for step in reached if new._armor_dice(step.state) == new._armor_dice(reached[0].state)]
        return next((step for step in alike if new._points_left(step.state) <= points), alike[-1]).worn

    def describe_wear(self, state: State) -> str:
        figures = self.slot(state, self.probed_slot)
        return f"{counted(figures['dice'], 'die', 'dice')}, durability {figures['durability']}"
