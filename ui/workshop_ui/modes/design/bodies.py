"""Choosing a wearer's body and measurements."""

from workshop.base.numbers import counted
from workshop.base.wording import capitalized
from workshop.model.body import SHIPPED_BODIES, Body
from workshop.model.piece import Fit, usual_fit
from workshop.model.wearer import Wearer
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, combo, set_choices
from workshop_ui.widgets.view import View


def refit(session: Session, text: str, before: Wearer, fit: Fit, merge: object = None) -> None:
    """Changes a wearer's body or measurements, and says what that has moved to the pack."""
    session.edit_wearer(text, before.with_fit(fit), merge=merge)
    if packed := len(session.wearer.pack) - len(before.pack):
        session.say(f"{counted(packed, 'piece')} no longer fit{'s' * (packed == 1)}, and went to the pack.")


class BodyBox(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._bodies: list[Body] = []
        self.box = combo("Body", letters=6)
        self.box.setMinimumWidth(72)
        self.box.setToolTip("The wearer's body. Its size is under Wearer.")
        self.box.activated.connect(self._choose)
        self.setLayout(column(self.box))

    def _choose(self, index: int) -> None:
        if self._bodies[index] != self.session.wearer.body:
            with self.session.refusing():
                refit(self.session, "change the body", self.session.wearer, usual_fit(self._bodies[index]))

    def refresh(self) -> None:
        body = self.session.wearer.body
        by_name = {**SHIPPED_BODIES, **self.session.items.bodies, body.name: body}
        self._bodies = list(by_name.values())
        set_choices(self.box, [capitalized(name) for name in by_name])
        self.box.setCurrentIndex(list(by_name).index(body.name))
