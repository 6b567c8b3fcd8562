"""The quick-entry box, and the line that says what happened."""

from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from workshop.base.errors import UserError
from workshop.base.numbers import counted
from workshop.play.entry import NEXT, REMOVE, enter
from workshop_ui.modes.encounter.lines import Told
from workshop_ui.state.session import Session
from workshop_ui.widgets.attack_picker import WeaponBox
from workshop_ui.widgets.basic import Line, LiveEdit, button, column, holding, label, restyle, row, tip
from workshop_ui.widgets.roster import Roster
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View


def _summary(lines: list[str]) -> str:
    """Of a hit on many. Each line starts with its target's name."""
    named = (line.partition(": ") for line in lines)
    events = [f"{name}: {told.events}" for name, _, line in named if (told := Told.of(line)).events]
    return " ".join([f"{len(lines)} hits; the log has each.", *events])


class _Box(LiveEdit):
    stepped = Signal(int, bool)
    """By how many suits, and whether the selection grows."""

    def keeps_undo(self) -> bool:
        return bool(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self.stepped.emit(step, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class QuickEntry(View):
    def __init__(self, session: Session, roster: Roster) -> None:
        super().__init__(session)
        self._roster = roster
        self.random = Random()
        self._told_of: object = None
        self._target = Line("title")
        self.box = _Box()
        self.box.setAccessibleName("Hit")
        self.box.setFont(font(17))
        self.box.returnPressed.connect(lambda: self.submit(self.box.text()))
        self.box.stepped.connect(lambda by, extend: roster.step(by, extend=extend))
        self.weapon = WeaponBox(session, "Attacker's weapon")
        roll = button("Roll", self._roll, "The app rolls this weapon, with whatever else is typed in the box")
        self.result = label(wrap=True)
        self.result.setAccessibleName("Result")
        self.result.setFont(font(14))
        self.result.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.result.setFixedHeight(7 * GRID)
        self.result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._hint = Line("muted")
        self._hint.setFont(font(12))
        roster.selected.connect(self.refresh)
        parts = (self._target, row((self.box, 3), (self.weapon, 1), roll), self.result, self._hint)
        self.setLayout(column(holding(column(*parts, margin=GRID, spacing=GRID // 2), "card")))
        self.setFocusProxy(self.box)

    def _roll(self) -> None:
        name = self.weapon.box.currentText()
        quote = "'" if '"' in name else '"'
        self.submit(f"{self.box.text()} weapon={quote}{name}{quote}")

    def offer(self, text: str) -> None:
        self.box.setText(text)
        self.box.setFocus()

    def submit(self, text: str) -> None:
        session = self.session
        self.box.setFocus()
        if not text.strip():
            return
        try:
            entered = enter(session.campaign, text, self._roster.names(), session.items.weapons, self.random)
        except UserError as error:
            self._tell([str(error)[:1].upper() + str(error)[1:]], "bad")
            return
        session.edit(entered.action, entered.campaign, choose=entered.chosen)
        if entered.chosen:
            self._roster.select_only(entered.chosen)
        self.box.clear()
        self._tell(entered.lines, "loud" if any("! " in line for line in entered.lines) else "")

    def _tell(self, lines: list[str], role: str) -> None:
        self._told_of = self.session.campaign
        self.result.setText(_summary(lines) if len(lines) > 1 else "".join(lines))
        self.result.setToolTip(tip("\n".join(lines[:30])))
        restyle(self.result, "role", role)

    def refresh(self) -> None:
        names, system = self._roster.names(), self.session.system
        self._target.setText(f"Hit {names[0] if len(names) == 1 else counted(len(names), 'target')}")
        self.box.setPlaceholderText(f"{system.example_hit}   ({', then '.join(system.short_form)})")
        self._hint.setText(
            f"↑↓ target  ·  b1-4: 3d6  ·  long sword  ·  #7 {system.example_hit}  ·  #7 {REMOVE}  ·  {NEXT}"
        )
        self._hint.setToolTip(
            tip(
                "Up and Down choose the target; with Shift, several.\n"
                "Or name targets before a colon: captain, b1-4, all.\n"
                "Dice or a weapon's name are rolled for you.\n"
                f"#7 and a hit corrects hit 7; #7 {REMOVE} removes it.\n"
                f"{NEXT} starts the next round.\n"
                f"Fields: {', '.join(system.hit.fields)}"
            )
        )
        if self._told_of is not self.session.campaign:
            # After an undo, the line would tell of a hit that is gone.
            self.result.clear()
