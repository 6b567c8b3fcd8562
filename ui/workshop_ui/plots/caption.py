"""The line beneath wear plots that says what a reader must know of them."""

from PySide6.QtWidgets import QWidget

from workshop.base.fields import Field
from workshop.rules.api.rated import RatedSuit
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, button, row, tip
from workshop_ui.widgets.theme import font


class Caption(QWidget):
    """Where hits follow the curve only under a house rule, it offers to turn that on."""

    def __init__(self, session: Session, hint: str = "") -> None:
        """`hint` is shown where the system has nothing to say."""
        super().__init__()
        self._session, self._hint = session, hint
        self._switch: Field | None = None
        self.line = Line("muted")
        self.line.setFont(font(11))
        self._offer = button("Turn it on", self._turn_on)
        self._offer.setFont(font(11))
        self._offer.setStyleSheet("padding: 0 8px")
        self._offer.hide()
        self.setLayout(row((self.line, 1), self._offer))

    def describe(self, rated: RatedSuit) -> None:
        self.line.setText(rated.caption or self._hint)
        self.setVisible(bool(self.line.text()))
        if rated.wear_switch is not self._switch:
            self._switch = rated.wear_switch
            self._offer.setVisible(bool(self._switch))
            self._offer.setToolTip(tip(self._switch.help if self._switch else ""))

    def _turn_on(self) -> None:
        if self._switch:
            changed = self._session.campaign.with_house_rule(self._switch.key, True)
            self._session.edit(f"turn on “{self._switch.label}”", changed)
