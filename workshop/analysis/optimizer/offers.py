"""Gathers the choices into offers: things that a player would put on in one go."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from workshop.analysis.optimizer.pareto import NOISE
from workshop.analysis.optimizer.stacks import evenly_spread
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.model.items import Role
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Floats, Ints, Measure

_MOST_KINDS = 10
"""Of the choices that compete for one place."""


class Offers:
    """An offer is a type for the whole body, the owned pieces of one name, a ready-made item, a shield or a ward."""

    def __init__(self, wardrobe: Wardrobe, room: Floats, *, likely_only: bool = False) -> None:
        """At least one piece of an offer is within `room`. `likely_only` leaves out beaten types and large items."""
        self._wardrobe = wardrobe
        self._likely_only = likely_only
        self.kinds = np.arange(len(wardrobe.choices) + 1)
        """By choice, the first that protects just like it, as two grades of one plate do. They need only one trial."""
        rivals: dict[Hashable, list[int]] = defaultdict(list)
        affordable = np.asarray((wardrobe.fits & (wardrobe.burdens <= room + NOISE).all(axis=2)).any(axis=0))
        if likely_only:
            affordable &= ~(wardrobe.bought & (wardrobe.spans > 1))
        for number in np.flatnonzero(affordable[:NOTHING]).tolist():
            choice = wardrobe.choices[number]
            rivals[choice.origin, choice.rank, wardrobe.fits[:, number].tobytes()].append(number)
        tables = [self._traits(measure) for measure in wardrobe.goals.merits(wardrobe.choices)]
        merits = np.hstack(tables)
        self.strengths = tables[0].max(axis=1, initial=0)
        """By choice, about what it gives of the system's first stat."""
        lots: dict[Hashable, Ints] = defaultdict(lambda: np.full(len(wardrobe.groups), NOTHING))
        for numbers in rivals.values():
            for number in self._thinned(np.array(numbers), merits):
                lots[self._lot(number)][wardrobe.fits[:, number]] = number
        self.all = list(lots.values())
        """Each has, by group, the choice that goes there, or NOTHING."""

    def _traits(self, measure: Measure) -> Floats:
        """Returns a row for each choice. Those of shields and wards are zeros."""
        goals = self._wardrobe.goals
        rows = {}
        for number, choice in enumerate(self._wardrobe.choices):
            if choice.armor.role is Role.ARMOR:
                slot = next((slot for slot in choice.slots if slot in goals.slots), goals.body.default_slot)
                rows[number] = measure.traits(choice, slot)
        return self._wardrobe.table_of(rows)

    def _thinned(self, numbers: Ints, merits: Floats) -> list[int]:
        """Settles the kinds of some rivals. Of too many kinds, it keeps unbeaten ones at all prices."""
        wardrobe = self._wardrobe
        group = int(wardrobe.fits[:, numbers[0]].argmax())
        if merits[numbers].any():
            firsts: dict[bytes, int] = {}
            for number in numbers.tolist():
                self.kinds[number] = firsts.setdefault(merits[number].tobytes(), number)
            if self._likely_only or len(firsts) > _MOST_KINDS:
                numbers = wardrobe.front(group, numbers, merits)
        # Of owned pieces that are alike but for their wear, the best comes last, and so gets into the offer.
        numbers = numbers[np.lexsort([merits[numbers].sum(axis=1), wardrobe.burdens[group, numbers, 0]])]
        kinds = np.array(list(dict.fromkeys(self.kinds[numbers])))
        kept: list[int] = numbers[np.isin(self.kinds[numbers], evenly_spread(kinds, _MOST_KINDS))].tolist()
        return kept

    def _lot(self, number: int) -> Hashable:
        """Returns a key that is equal for the choices of one offer, such as the pieces of one bandit's leather."""
        wardrobe = self._wardrobe
        choice = wardrobe.choices[number]
        if wardrobe.made_to_measure[number] or wardrobe.spans[number] > 1 or choice.armor.role is not Role.ARMOR:
            return number
        return choice.origin, choice.rank, choice.family, choice.pieces[0].id in wardrobe.equipped_ids
