"""How a choice from the catalog reaches the suit."""

from PySide6.QtCore import QObject, Signal

from workshop.model.body import SLOTS, describe, mirrored
from workshop.model.items import ArmorType, Piece
from workshop.model.suit import Suit
from workshop_ui.state.session import Peek, Session

TYPE_MIME = "application/x-armor-workshop-type"
"""Of a drag from the catalog: the name of the type."""


class Dresser(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.layer = False
        self.mirror = True
        self.whole_body = False
        self._suit_name = session.suit_name
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        """Another suit starts with Replace, since Add layer hides types."""
        if self._suit_name != self._session.suit_name:
            self._suit_name = self._session.suit_name
            if self.layer:
                self.set(layer=False)

    def set(self, **options: bool) -> None:
        vars(self).update(options)
        self.changed.emit()

    def slots(self, slot: str | None = None) -> tuple[str, ...]:
        """`slot` is where a drag has ended; by default, the chosen one."""
        if self.whole_body and not slot:
            return SLOTS
        slot = slot or self._session.slot
        return mirrored(slot) if self.mirror else (slot,)

    def fits(self, armor: ArmorType) -> bool:
        """A new layer needs its category to be free."""
        stack = self._session.suit.stacks[self._session.slot]
        taken = any(piece.armor.rank == armor.rank and piece.name != armor.name for piece in stack)
        return not (self.layer and taken) or self.whole_body

    def dressed(self, armor: ArmorType, slot: str | None = None) -> Suit:
        """Previews and equipping both come from here, so they cannot disagree."""
        suit, slots = self._session.suit, self.slots(slot)
        if self.layer:
            slots = tuple(on for on in slots if all(piece.armor.rank != armor.rank for piece in suit.stacks[on]))
        rank = None if slot or self.whole_body else self._session.rank
        return suit.equipped(armor, slots, layer=self.layer, rank=rank)

    def preview(self, armor: ArmorType | None, slot: str | None = None) -> None:
        suit = self.dressed(armor, slot) if armor else None
        if suit or self._session.peek.suit:
            self._session.look_at(Peek(None if suit == self._session.suit else suit))

    def equip(self, armor: ArmorType, slot: str | None = None) -> None:
        session, before = self._session, self._session.suit
        suit, where = self.dressed(armor, slot), describe(self.slots(slot))
        session.slot = slot or session.slot
        # The new piece becomes the chosen one, so that trying another swaps it in turn.
        session.rank = armor.rank if session.rank is not None or self.layer else None
        session.edit_suit(f"wear {armor.name}", suit)
        if suit == before:
            session.refresh()
            session.say(f"There is already {armor.category} armor there ({where}).")
            return
        gone = dict.fromkeys(piece.name for piece in before.pieces if piece not in suit.stacks[piece.slot])
        session.say(f"{armor.name} on: {where}" + (f", in place of {' and '.join(gone)}." if gone else "."))

    def take_off(self, piece: Piece | None = None) -> None:
        """By default the chosen piece, or with the whole body chosen, everything."""
        session, suit = self._session, self._session.suit
        if self.whole_body and not piece:
            session.edit_suit("take everything off", suit.wearing(()))
        elif piece := piece or session.piece:
            twins = [own for slot in self.slots(piece.slot) for own in suit.stacks[slot] if own.name == piece.name]
            session.edit_suit(f"take off {piece.name}", suit.without(twins))
