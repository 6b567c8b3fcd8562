"""The box for the typed line, and the report of what happened."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from workshop.base.wording import capitalized
from workshop.play.entry import END, HEAL, NEXT, REMOVE, TURN, Entered, Scene, enter
from workshop_ui.modes.encounter.fight.dice import AttackRow
from workshop_ui.modes.encounter.fight.hit_dialog import enter_hit
from workshop_ui.modes.encounter.fight.lines import LineParts
from workshop_ui.modes.encounter.fight.table import GameTable
from workshop_ui.widgets.attack_picker import WeaponBox
from workshop_ui.widgets.basic import Line, LiveEdit, button, column, container, label, restyle, row, tip
from workshop_ui.widgets.keys import modifiers
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View

_CHOSEN_WEAPON = "chosen"
_HELP = f"""Up and Down choose the target; with Shift, several.
Or name targets before a colon: captain, b1-4, all.
Dice or a weapon's name are rolled for you.
bandit 1 > thief rolls the bandit's own attack.
{HEAL} 5, cast and a ward's name, or dismiss help the target.
#7 and what is to change corrects hit 7; #7 {REMOVE} removes it.
{TURN} passes the turn, {NEXT} starts the next round, {END} ends the fight."""


def _summary(lines: list[str]) -> str:
    """Sums up the lines of many hits, each of which starts with its target's name."""
    named = (line.partition(": ") for line in lines)
    callouts = [
        f"{name}: {' '.join(parts.callouts)}" for name, _, line in named if (parts := LineParts.of(line)).callouts
    ]
    return " ".join([f"The log has all {len(lines)} results.", *callouts])


class _HitBox(LiveEdit):
    stepped = Signal(int, bool)
    """By how many combatants the selection is to move, and whether it grows."""

    def keeps_undo(self) -> bool:
        return bool(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self.stepped.emit(step, bool(modifiers(event) & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class QuickEntry(View):
    def __init__(self, table: GameTable) -> None:
        super().__init__(table.session)
        self._table = table
        self._reported_for: object = None
        self.attack_row = AttackRow(table)
        self.box = _HitBox()
        self.box.setAccessibleName("Hit")
        self.box.setFont(font(16))
        self.box.returnPressed.connect(lambda: self.submit(self.box.text()))
        self.weapon = WeaponBox(self.session, "Attacker's weapon")
        roll = button("Roll", self._roll, "Rolls this weapon on the targets, with whatever else is typed in the box")
        form = button("Other hit…", lambda: enter_hit(table, self), "Asks for every field of a hit on the targets")
        self.result = label(wrap=True)
        self.result.setAccessibleName("Result")
        self.result.setFont(font(14))
        self.result.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._hint = Line("muted")
        self._hint.setFont(font(12))
        self.weapon.setMinimumWidth(14 * GRID)
        typing = row((self.box, 4), (self.weapon, 1), roll, form, spacing=GRID // 2)
        parts = column(self.attack_row, typing, self.result, self._hint, margin=GRID, spacing=GRID // 2)
        self.setLayout(column(container(parts, "card")))
        self.setFocusProxy(self.box)
        table.reported.connect(self._report)
        table.refused.connect(lambda reason: self._show([capitalized(reason)], "bad"))

    def set_roomy(self, roomy: bool) -> None:
        """Without room, the hints go and the report has two lines."""
        self._hint.setVisible(roomy)
        self.result.setFixedHeight((3 if roomy else 2) * self.result.fontMetrics().lineSpacing())

    def submit(self, text: str) -> None:
        """Carries a line out. The box keeps a line that is refused."""
        self.box.setFocus()
        if text.strip() and self._table.submit(text):
            self.box.clear()

    def _roll(self) -> None:
        def order(scene: Scene) -> Entered:
            # The weapon goes by a plain word, since its own name may hold any sign.
            weapons = scene.catalog.weapons
            chosen = weapons.updated({_CHOSEN_WEAPON: weapons.get(self.weapon.box.currentText())})
            text = f"{self.box.text()} weapon={_CHOSEN_WEAPON}"
            return enter(replace(scene, catalog=replace(scene.catalog, weapons=chosen)), text)

        self.box.setFocus()
        if self._table.carry_out(order):
            self.box.clear()

    def offer(self, text: str) -> None:
        """Puts a line in the box to be changed, and clears an old report or refusal."""
        self._show([], "")
        self.box.setText(text)
        self.box.setFocus()

    def _report(self, lines: list[str]) -> None:
        self._show(lines, "loud" if any("! " in line for line in lines) else "")

    def _show(self, lines: list[str], role: str) -> None:
        self._reported_for = self.session.campaign
        self.result.setText(_summary(lines) if len(lines) > 1 else "".join(lines))
        self.result.setToolTip(tip("\n".join(lines[:30])))
        restyle(self.result, "role", role)

    def refresh(self) -> None:
        system, example = self.session.system, self.session.system.example_hit
        order = ", then ".join(system.hit[key].label.lower() for key in system.short_form)
        self.box.setPlaceholderText(f"Hit {self.session.selection_title}: {example}   ({order})")
        samples = ("↑↓ target", "b1-4: 3d6", "bandit 1 > thief", f"{HEAL} 5", "#7 damage=5", f"#7 {REMOVE}", TURN, NEXT)
        self._hint.setText("  ·  ".join(samples))
        self._hint.setToolTip(tip(_HELP))
        if self._reported_for is not self.session.campaign:
            # After an undo, the report would tell of a hit that is gone.
            self.result.clear()
