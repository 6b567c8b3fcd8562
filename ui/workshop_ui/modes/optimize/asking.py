"""The left side of the mode: it gathers the question."""

from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from workshop.analysis.optimizer.question import COST, Question, amount_field, burdens, protections, wearable
from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.base.frozen import Figures, Frozen
from workshop.model.body import SHARES
from workshop.rules.api.rated import Rated
from workshop.rules.api.system import WEIGHT
from workshop_ui.modes.optimize.checklists import AvailableTypes, KeptPieces
from workshop_ui.state.session import Session
from workshop_ui.widgets.attack_picker import AttackPicker
from workshop_ui.widgets.basic import column, combo, heading, label
from workshop_ui.widgets.forms import FormPanel
from workshop_ui.widgets.theme import GRID


class Goal(NamedTuple):
    title: str
    spare: str = WEIGHT.key
    has_target: bool = False
    survival: bool = False


GOALS = (
    Goal("Most protection"),
    Goal("Lightest to reach", has_target=True),
    Goal("Cheapest to reach", COST, has_target=True),
    Goal("Survives longest", survival=True),
)
_TARGET = Field("target", "At least", "number", default=1, required=True, high=10**6)
_OWNED = Field(
    "locked_are_owned",
    "Kept pieces cost nothing",
    "switch",
    default=True,
    help="They are owned already, so the whole budget goes to the new pieces. Their weight always counts.",
)
_EVERY_SLOT = Field(
    "every_slot",
    "Judge by the weakest slot",
    "switch",
    default=True,
    help="Otherwise by the mean over the body, which a mighty helm on a bare body can win.",
)
_TIE = Field(
    "tie_limbs", "Left and right alike", "switch", default=True, help="Both arms wear the same, and both legs."
)
_EXTREMITIES = Field(
    "match_extremities",
    "Hands and feet match the limbs",
    "switch",
    default=True,
    help="They count towards the caps, but add nothing to the goal. Otherwise they are left bare.",
)


def _watched(fields: list[Field], changed: SignalInstance) -> FormPanel:
    """A refused entry is a change too, since the old answer no longer fits what is shown."""
    panel = FormPanel(fields)
    for editor in panel.editors.values():
        for name in ("textEdited", "clicked", "activated"):
            if signal := getattr(editor, name, None):
                signal.connect(changed)
    return panel


class _Forms(QWidget):
    """What the question holds that differs from one rule system to the next."""

    changed = Signal()

    def __init__(self, rated: Rated) -> None:
        super().__init__()
        system = rated.system
        self._capped = burdens(system)
        self._options = rated.goals().options
        caps = [replace(amount_field(stat), help="Empty: no cap.") for stat in self._capped.values()]
        fields = [replace(field, group="At most") for field in caps]
        fields += [_OWNED] * (COST in self._capped)
        pieces = [_TIE, *[_EXTREMITIES] * any(not SHARES[slot] for slot in system.slots), *self._options]
        fields += [replace(field, group="Pieces") for field in pieces]
        self.panel = _watched(fields, self.changed)
        self.setLayout(column(self.panel))
        # The first question is whether the present suit could be bettered for its price. A second cap would
        # stay behind unnoticed when the user types a budget.
        if price := rated.overall(rated.state).get(COST):
            self.panel.set_values(Frozen({COST: ceil(price)}))

    def parts(self) -> dict[str, Any]:
        """Of a Question."""
        values = self.panel.values
        return {field.key: values.get(field.key, field.default) for field in (_OWNED, _TIE, _EXTREMITIES)} | {
            "caps": _among(values, self._capped),
            "options": _among(values, self._options.fields),
        }


def _among(values: Figures, keys: dict[str, Any]) -> Figures:
    return Frozen((key, values[key]) for key in keys if key in values)


class Asking(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._forms: dict[str, _Forms] = {}
        self._rules = ""
        self._suits: list[str] = []
        self._rated = session.rated
        self._suit = combo("Suit")
        self._suit.activated.connect(lambda index: session.choose_suit(self._suits[index]))
        self.goal_box = combo("Goal")
        self._stat = combo("Stat")
        self._stat_title = label("Stat")
        self._attack, self._attack_title = AttackPicker(session), label("Against")
        self._target, self._even = _watched([_TARGET], self.changed), _watched([_EVERY_SLOT], self.changed)
        self._stat.activated.connect(self._suggest_target)
        for box in (self.goal_box, self._stat):
            box.activated.connect(self._goal_changed)
        self._holder = column()
        self._kept, self._types = KeptPieces(), AvailableTypes()
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Pieces and types")
        for page in (self._kept, self._types):
            page.list.changed.connect(self._goal_changed)
            page.setContentsMargins(0, GRID // 2, 0, 0)
            self._tabs.addTab(page, "")
        top = column(heading("Goal"), self._goal_grid(), self._even, spacing=GRID // 2)
        self.setLayout(column(top, self._holder, (self._tabs, 1), spacing=GRID // 2))

    def _goal_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(GRID // 2)
        grid.setColumnStretch(1, 1)
        rows = ((label("Suit"), self._suit), (label("Find"), self.goal_box), (self._stat_title, self._stat))
        for line, pair in enumerate(rows):
            for place, widget in enumerate(pair):
                grid.addWidget(widget, line, place)
        grid.addWidget(self._target, 3, 0, 1, 2)
        grid.addWidget(self._attack_title, 4, 0)
        grid.addWidget(self._attack, 4, 1)
        return grid

    @property
    def goal(self) -> Goal:
        return next(goal for goal in GOALS if goal.title == self.goal_box.currentText())

    def follow(self) -> None:
        """Catches up with the session."""
        session = self._session
        self._rated = session.campaign.rate(session.suit, session.attack)
        if (names := list(session.campaign.positions)) != self._suits:
            self._suits = names
            self._suit.clear()
            self._suit.addItems(names)
        self._suit.setCurrentIndex(session.campaign.positions[session.suit_name])
        if session.system.id != self._rules:
            self._change_rules()
        panel = self._forms[self._rules].panel
        if panel.valid:
            # For the unit of weight.
            panel.set_values(panel.values)
        self._kept.offer(self._rated)
        self._types.offer(wearable(self._rated, session.items.types.values()))
        self._show_goal()

    def _change_rules(self) -> None:
        system = self._session.system
        self._rules = system.id
        if system.id not in self._forms:
            forms = self._forms[system.id] = _Forms(self._rated)
            forms.changed.connect(self.changed)
            self._holder.addWidget(forms)
            previous = self._even.editors[_EVERY_SLOT.key]
            for editor in forms.panel.editors.values():
                self.setTabOrder(previous, editor)
                previous = editor
        for rules, forms in self._forms.items():
            forms.setVisible(rules == system.id)
        chosen = self.goal_box.currentText()
        self.goal_box.clear()
        self.goal_box.addItems([goal.title for goal in GOALS if goal.spare in burdens(system)])
        self.goal_box.setCurrentIndex(max(0, self.goal_box.findText(chosen)))
        self._stat.clear()
        for key, stat in protections(system).items():
            self._stat.addItem(stat.label, key)
        self._suggest_target()

    def _suggest_target(self) -> None:
        """What the suit has now."""
        now = self._rated.overall(self._rated.state)[self._stat.currentData()]
        self._target.set_values(Frozen(target=max(1, int(now))))

    def _show_goal(self) -> None:
        goal, stat = self.goal, self._rated.system.stat[self._stat.currentData()]
        self._target.setVisible(goal.has_target)
        self._even.setVisible(stat.per_slot and not goal.survival)
        for widget in (self._stat, self._stat_title):
            widget.setVisible(not goal.survival)
        for part in (self._attack, self._attack_title):
            part.setVisible(goal.survival or stat.derived)
        self._tabs.setTabText(0, f"Keep ({len(self._kept.chosen)})")
        self._tabs.setTabText(1, f"Types ({len(self._types.chosen)} of {len(self._types.types)})")

    def _goal_changed(self) -> None:
        self._show_goal()
        self.changed.emit()

    @property
    def valid(self) -> bool:
        return self._forms[self._rules].panel.valid and (self._target.valid or not self.goal.has_target)

    def question(self) -> Question:
        goal, types = self.goal, self._types
        if not self.valid:
            raise UserError("mend the marked field first")
        if types.types and not types.chosen:
            raise UserError("no type is available; tick some under Types")
        return Question(
            self._rated,
            types.chosen or tuple(self._session.items.types.values()),
            self._stat.itemData(0) if goal.survival else self._stat.currentData(),
            self._target.values[_TARGET.key] if goal.has_target else None,
            goal.spare,
            locked=self._kept.chosen,
            every_slot=self._even.values.get(_EVERY_SLOT.key, True) and not goal.survival,
            **self._forms[self._rules].parts(),
        )
