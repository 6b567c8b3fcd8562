"""The left side of the mode: it gathers the question."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QTabWidget, QWidget

from workshop.analysis.optimizer.question import COST, LASTS, Question, attacks_of, burdens, protections, wearable
from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.base.frozen import Frozen
from workshop.model.ids import Id
from workshop.rules import is_available, rate
from workshop.rules.api.stats import WEIGHT
from workshop_ui.modes.optimize.checklists import AvailableTypes, KeptPieces
from workshop_ui.modes.optimize.limits import Limits, watched
from workshop_ui.state.session import Session
from workshop_ui.widgets.attack_picker import AttackPicker
from workshop_ui.widgets.basic import Segments, column, combo, set_choices
from workshop_ui.widgets.theme import GRID


class Goal(NamedTuple):
    title: str
    minimize: str = ""
    """The burden to spare. A goal that has one has a target too."""


LASTING = Goal("Lasts longest")
GOALS = (LASTING, Goal("Most protection"), Goal("Lightest to reach", WEIGHT.key), Goal("Cheapest to reach", COST))
_ONE_ATTACK = "One attack"
_TARGET = Field("target", "At least", "number", default=1, required=True, high=10**6)
_WEAKEST = Field(
    "weakest",
    "Judge by the weakest slot",
    "switch",
    default=True,
    help="Otherwise by the average over the body, which a mighty helm on a bare body can win.",
)


def _offer(box: QComboBox, entries: list[tuple[str, Id | None]], chosen: Id | None) -> None:
    if entries != [(box.itemText(index), box.itemData(index)) for index in range(box.count())]:
        box.clear()
        for text, data in entries:
            box.addItem(text, data)
    box.setCurrentIndex(next((index for index, (_, data) in enumerate(entries) if data == chosen), 0))


class Asking(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._rated = session, session.rated
        self._limits: dict[str, Limits] = {}
        self._rules = ""
        self._start = Segments(
            ("Upgrade", "What is owned is free and can be repaired, and the purse is the budget"),
            ("From scratch", "Design a new suit, whatever is owned"),
        )
        self._start.chosen.connect(self._restart)
        self._wearer, self.goal_box, self._stat, self._foes = map(combo, ("Wearer", "Goal", "Stat", "Against"))
        self._wearer.activated.connect(lambda: session.select(self._wearer.currentData()))
        self._attack = AttackPicker(session)
        self._target, self._weakest = watched([_TARGET], self.changed), watched([_WEAKEST], self.changed)
        for box in (self.goal_box, self._stat):
            box.activated.connect(self._suggest_target)
        for box in (self.goal_box, self._stat, self._foes):
            box.activated.connect(self._goal_changed)
        self._limits_holder = column()
        self._kept, self._types = KeptPieces(), AvailableTypes()
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Pieces and types")
        for page in (self._kept, self._types):
            page.list.changed.connect(self._goal_changed)
            page.setContentsMargins(0, GRID // 2, 0, 0)
            self._tabs.addTab(page, "")
        self._form = QFormLayout()
        self._form.setVerticalSpacing(GRID // 2)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for title, widget in (("Wearer", self._wearer), ("Goal", self.goal_box), ("Stat", self._stat)):
            self._form.addRow(title, widget)
        self._form.addRow(self._target)
        self._form.addRow("Against", self._foes)
        self._form.addRow("Attack", self._attack)
        self._form.addRow(self._weakest)
        self.setLayout(column(self._start, self._form, self._limits_holder, (self._tabs, 1), spacing=GRID // 2))

    @property
    def goal(self) -> Goal:
        return next(goal for goal in GOALS if goal.title == self.goal_box.currentText())

    @property
    def upgrade(self) -> bool:
        return self._start.buttons[0].isChecked()

    def follow(self) -> None:
        """Catches up with the session."""
        session, campaign, wearer = self._session, self._session.campaign, self._session.wearer
        self._rated = rate(campaign, wearer, session.attack)
        _offer(self._wearer, [(other.name, other.id) for other in campaign.wearers], wearer.id)
        foes = [(group.name, group.id) for group in campaign.groups if group.id != wearer.group]
        _offer(self._foes, [(_ONE_ATTACK, None), *foes], self._foes.currentData())
        if session.system.id != self._rules:
            self._change_rules()
        self._limits[self._rules].follow(wearer, self._rated, upgrade=self.upgrade)
        self._kept.offer(self._rated, upgrade=self.upgrade)
        available = (armor for armor in session.items.types.values() if is_available(campaign, armor))
        self._types.offer(wearable(session.system, wearer, available))
        self._show_goal()

    def _restart(self) -> None:
        self.follow()
        self.changed.emit()

    def _change_rules(self) -> None:
        system = self._session.system
        self._rules = system.id
        if system.id not in self._limits:
            limits = self._limits[system.id] = Limits(system)
            limits.changed.connect(self.changed)
            self._limits_holder.addWidget(limits)
            previous = self._weakest.editors[_WEAKEST.key]
            for editor in limits.panel.editors.values():
                self.setTabOrder(previous, editor)
                previous = editor
        for rules, limits in self._limits.items():
            limits.setVisible(rules == system.id)
        set_choices(self.goal_box, [goal.title for goal in GOALS if goal.minimize in ("", *burdens(system))])
        self._stat.clear()
        for key, stat in protections(system).items():
            self._stat.addItem(stat.label, key)
        self._suggest_target()

    def _suggest_target(self) -> None:
        """Starts it at what the suit has now."""
        now = self._rated.overall(self._rated.state)[self._stat.currentData()]
        self._target.set_values(Frozen(target=max(1, int(now))))

    def _show_goal(self) -> None:
        lasting, stat = self.goal is LASTING, self._rated.system.stat[self._stat.currentData()]
        self._form.setRowVisible(self._stat, not lasting)
        self._form.setRowVisible(self._target, bool(self.goal.minimize))
        self._form.setRowVisible(self._weakest, stat.per_slot and not lasting)
        self._form.setRowVisible(self._foes, self._foes.count() > 1)
        self._form.setRowVisible(self._attack, self._foes.currentData() is None or (stat.derived and not lasting))
        self._tabs.setTabText(0, f"Keep ({len(self._kept.chosen)})")
        self._tabs.setTabText(1, f"Types ({len(self._types.chosen)} of {len(self._types.types)})")

    def _goal_changed(self) -> None:
        self._show_goal()
        self.changed.emit()

    def question(self) -> Question:
        """UserError is raised for an entry that must be changed first."""
        session, goal, types, limits = self._session, self.goal, self._types, self._limits[self._rules]
        campaign, wearer, foes = session.campaign, session.wearer, self._foes.currentData()
        if not limits.panel.valid or (goal.minimize and not self._target.valid):
            raise UserError("mend the marked field first")
        if types.types and not types.chosen and not self.upgrade:
            raise UserError("no type is available; tick some under Types")
        offered = (armor for armor in session.items.types.values() if is_available(campaign, armor))
        return Question(
            wearer,
            self._rated,
            types.chosen if types.types else tuple(offered),
            LASTS if goal is LASTING else self._stat.currentData(),
            self._target.values[_TARGET.key] if goal.minimize else None,
            goal.minimize,
            attacks=()
            if foes is None
            else attacks_of(campaign, campaign.group(foes), session.items.weapons, self._rated),
            upgrade=self.upgrade,
            stash=campaign.group(wearer.group).stash,
            kept=self._kept.chosen,
            by_mean=not self._weakest.values.get(_WEAKEST.key, True),
            **limits.parts(upgrade=self.upgrade),
        )
