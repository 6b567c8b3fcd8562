"""The part of the question that differs from one rule system to the next: the caps, and how pieces are made."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from workshop.analysis.optimizer.question import COST, amount_field, burdens
from workshop.base.fields import Field
from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import Exact
from workshop.model.wearer import Wearer
from workshop.rules import goals_of
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.stats import WEIGHT
from workshop.rules.api.system import RuleSystem
from workshop_ui.widgets.basic import column
from workshop_ui.widgets.forms import FormPanel

_BEARABLE = Fraction(2, 5)
"""The part of its body weight that a wearer is at first allowed to carry as armor."""
_ROOM_TO_GROW = Fraction(5, 4)
_FREE = Field(
    "kept_are_free",
    "Kept pieces cost nothing",
    "switch",
    default=True,
    help="They are owned already, so the whole budget goes to the new pieces. Their weight always counts.",
)
_TIE = Field(
    "tie_limbs", "Left and right alike", "switch", default=True, help="Both arms wear the same, and both legs."
)
_EXTREMITIES = Field(
    "match_extremities",
    "Hands and feet match the limbs",
    "switch",
    default=True,
    help="They wear what the arms and legs wear, and count towards the caps.",
)


def watched(fields: list[Field], changed: SignalInstance) -> FormPanel:
    """A refused entry is a change too, since the old answer no longer fits what is shown."""
    panel = FormPanel(fields)
    for editor in panel.editors.values():
        for name in ("textEdited", "clicked", "activated"):
            if signal := getattr(editor, name, None):
                signal.connect(changed)
    return panel


class Limits(QWidget):
    changed = Signal()

    def __init__(self, system: RuleSystem) -> None:
        super().__init__()
        self._capped, self._options = burdens(system), goals_of(system).options
        self._suggested: dict[str, Exact] = {}
        self._occasion: tuple[Any, ...] = (None,)
        fields = [replace(amount_field(stat), help="Empty: no cap.", group="At most") for stat in self._capped.values()]
        fields += [_FREE] * (COST in self._capped)
        fields += [
            replace(field, group="Pieces") for field in (_TIE, *[_EXTREMITIES] * system.every_slot, *self._options)
        ]
        self.panel = watched(fields, self.changed)
        self.setLayout(column(self.panel))

    def follow(self, wearer: Wearer, rated: RatedSuit, *, upgrade: bool) -> None:
        """Suggests a budget and a weight. What the user has typed stays until another wearer is chosen."""
        values, occasion = self.panel.values, (wearer.id, wearer.purse, wearer.suit.fit, upgrade)
        if occasion != self._occasion:
            # Damage makes armor lighter, and the caps must leave room for repairing it.
            new = rated.with_suit(rated.suit.as_new(rated.system.id))
            now = new.stats(new.state)
            weight = ceil(max(_ROOM_TO_GROW * now[WEIGHT.key], _BEARABLE * wearer.suit.fit.body_weight))
            budget = max(0, wearer.purse) if upgrade else ceil(now.get(COST, 0)) or None
            suggested = {WEIGHT.key: weight, COST: budget}
            typed = [key for key in suggested if values.get(key) != self._suggested.get(key)]
            stay = typed if wearer.id == self._occasion[0] else []
            values = values.updated({key: value for key, value in suggested.items() if key not in stay})
            self._suggested, self._occasion = (
                {key: value for key, value in suggested.items() if value is not None},
                occasion,
            )
        if self.panel.valid or values != self.panel.values:
            # The unit of weight may have changed too.
            self.panel.set_values(values)
        if free := self.panel.editors.get(_FREE.key):
            free.setVisible(not upgrade)

    def parts(self, *, upgrade: bool) -> dict[str, Any]:
        """Returns arguments for a Question."""
        values = self.panel.values
        switches = {field.key: values.get(field.key, field.default) for field in (_FREE, _TIE, _EXTREMITIES)}
        switches[_FREE.key] |= upgrade
        return switches | {"caps": _among(values, self._capped), "options": _among(values, self._options.fields)}


def _among(values: Figures, keys: Iterable[str]) -> Figures:
    return Frozen((key, values[key]) for key in keys if key in values)
