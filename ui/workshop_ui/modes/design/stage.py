"""The doll as Design mode has it: under the suit's name, and open to dropped armor."""

from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent

from workshop.model.items import ArmorType
from workshop_ui.doll.doll import Doll
from workshop_ui.doll.lenses import LENSES
from workshop_ui.modes.design.dresser import TYPE_MIME, Dresser
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, combo, label, row
from workshop_ui.widgets.view import View


class DressingDoll(Doll):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session, removable=True)
        self._dresser = dresser
        self.setAcceptDrops(True)
        self.taken_off.connect(dresser.take_off)
        self.slot_chosen.connect(self._leave_whole_body)
        dresser.changed.connect(self.refresh)

    def _leave_whole_body(self) -> None:
        if self._dresser.whole_body:
            self._dresser.set(whole_body=False)

    def refresh(self) -> None:
        self.targets = self._dresser.slots()
        super().refresh()

    def _dropped(self, event: QDropEvent) -> tuple[ArmorType | None, str | None]:
        name = bytes(event.mimeData().data(TYPE_MIME).data()).decode(errors="replace")
        slot = self.target_at(event.position())[0]
        return self.session.items.types.get(name) if slot else None, slot

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(TYPE_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        armor, slot = self._dropped(event)
        self._dresser.preview(armor, slot)
        event.setAccepted(armor is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._dresser.preview(None)

    def dropEvent(self, event: QDropEvent) -> None:
        armor, slot = self._dropped(event)
        if armor:
            self._dresser.equip(armor, slot)
            event.acceptProposedAction()


class Stage(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self.doll = DressingDoll(session, dresser)
        self._name = Line("title")
        self.lens = combo("Color the doll by", LENSES, 9)
        self.lens.currentTextChanged.connect(self._choose_lens)
        self.setLayout(column(row((self._name, 1), label("Show", "muted"), self.lens), (self.doll, 1), spacing=0))

    def _choose_lens(self, name: str) -> None:
        self.doll.lens = name
        self.doll.update()

    def refresh(self) -> None:
        self._name.setText(self.session.suit_name)
