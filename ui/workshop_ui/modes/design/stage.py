"""The doll as Design mode has it: under the wearer's name and outfits, and open to dropped armor."""

from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent

from workshop.model.items import ArmorType, Role, Weapon
from workshop.model.piece import Piece
from workshop_ui.doll.doll import Doll
from workshop_ui.doll.lenses import LENSES
from workshop_ui.modes.design.bodies import BodyBox
from workshop_ui.modes.design.dresser import TYPE_MIME, Dresser
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, column, combo, row
from workshop_ui.widgets.view import Deferred, View, builder


class DressingDoll(Doll):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session, removable=True)
        self._dresser = dresser
        self.setAcceptDrops(True)
        self.taken_off.connect(dresser.take_off)
        self.slot_chosen.connect(lambda role: dresser.set(role=Role(role), whole_body=False))
        dresser.changed.connect(self.update)

    def chosen(self) -> tuple[tuple[str, ...], Piece | None]:
        return self._dresser.slots() if self._dresser.role is Role.ARMOR else (), self._dresser.piece

    def _dropped(self, event: QDropEvent) -> tuple[ArmorType | Weapon | None, str | None]:
        """Returns the dragged item, unless it is armor that is not over a slot; and the slot."""
        name, items = bytes(event.mimeData().data(TYPE_MIME).data()).decode(errors="replace"), self.session.items
        item = items.weapons.get(name) if self._dresser.role is Role.WEAPON else items.types.get(name)
        slot = self.target_at(event.position()).slot or None
        return item if slot or (item and item.role is not Role.ARMOR) else None, slot

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(TYPE_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        item, slot = self._dropped(event)
        self._dresser.preview(item, slot)
        event.setAccepted(item is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._dresser.preview(None)

    def dropEvent(self, event: QDropEvent) -> None:
        item, slot = self._dropped(event)
        if item:
            self._dresser.equip(item, slot)
            event.acceptProposedAction()


class Stage(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self.doll = DressingDoll(session, dresser)
        self._name = Line("title")
        self._name.setMinimumWidth(72)
        self.outfits = Deferred(builder("modes.design.outfits:Outfits", session, dresser), turn=3)
        self.outfits.setMinimumSize(78, 1)
        self.lens = combo("Color the doll by", LENSES, 7)
        self.lens.setMinimumWidth(72)
        self.lens.setToolTip("What the doll's colors show")
        self.lens.currentTextChanged.connect(self._choose_lens)
        header = row((self._name, 1), self.outfits, BodyBox(session), self.lens, spacing=4)
        self.setLayout(column(header, (self.doll, 1), spacing=0))

    def _choose_lens(self, name: str) -> None:
        self.doll.lens = name
        self.doll.update()

    def refresh(self) -> None:
        self._name.setText(self.session.wearer.name)
