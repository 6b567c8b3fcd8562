"""A suit's figures from new to worn out."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workshop.rules.api.rated import Rated
from workshop.rules.api.results import State, Step


@dataclass(frozen=True)
class Curve:
    present: Rated

    @cached_property
    def new(self) -> Rated:
        """The same suit without its wear: the curve's states belong to this one."""
        rated = self.present
        suit = rated.suit.as_new(rated.system.id)
        return rated if suit is rated.suit else rated.system.rate(suit, rated.house, rated.probe)

    @cached_property
    def keys(self) -> list[str]:
        return [key for plot in self.present.system.plots for key in plot.series]

    @cached_property
    def steps(self) -> list[Step]:
        return self.new.steps()

    @property
    def span(self) -> int:
        return self.steps[-1].worn

    @cached_property
    def marker(self) -> int:
        """The suit's present wear."""
        return min(self.span, self.present.worn_since(self.new))

    @cached_property
    def values(self) -> list[dict[str, Any]]:
        """For each step. They hold until the next."""
        return [self._read(step.state) for step in self.steps]

    def _read(self, state: State) -> dict[str, Any]:
        new = self.new
        if all(new.system.stat[key].per_slot for key in self.keys):
            return new.slot(state, new.probed_slot)
        return new.reading(state)

    def at(self, worn: int) -> dict[str, Any]:
        values = self.values[bisect_right(self.steps, worn, key=lambda step: step.worn) - 1]
        return {key: values[key] for key in self.keys}

    def rows(self) -> list[dict[str, Any]]:
        return [{"worn": worn, **self.at(worn)} for worn in self.new.stops()]
