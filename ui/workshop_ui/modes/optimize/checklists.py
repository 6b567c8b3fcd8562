"""Which pieces stay on, and which types can be had."""

from collections.abc import Hashable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from workshop.model.items import ArmorType, Role
from workshop.model.piece import Piece
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import WRECKED
from workshop_ui.widgets.basic import button, column, label, row, text_box
from workshop_ui.widgets.item_views import check_state


class Checklist(QListWidget):
    """A click anywhere on a row, or Space, ticks it."""

    changed = Signal()

    def __init__(self, name: str, *, ticked: bool) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setMinimumHeight(88)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._default = ticked
        self._ticks: dict[Hashable, bool] = {}
        self._entries: list[tuple[Hashable, str]] = []
        self.itemClicked.connect(self._toggle)

    def ticked(self, key: Hashable) -> bool:
        return self._ticks.get(key, self._default)

    def offer(self, entries: Mapping[Hashable, str]) -> None:
        """Lists a text for each key. A key keeps its tick while it is not listed."""
        if list(entries.items()) == self._entries:
            return
        self._entries = list(entries.items())
        self.clear()
        for index, (key, text) in enumerate(self._entries):
            item = QListWidgetItem(text, self)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            self._tick(index, self.ticked(key))

    def tick_all(self, on: bool) -> None:
        for index in range(self.count()):
            self._tick(index, on)
        self.changed.emit()

    def _tick(self, index: int, on: bool) -> None:
        self._ticks[self._entries[index][0]] = on
        self.item(index).setCheckState(check_state(on))

    def _toggle(self, item: QListWidgetItem) -> None:
        self._tick(self.row(item), item.checkState() != Qt.CheckState.Checked)
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)


class KeptPieces(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.list = Checklist("Pieces to keep", ticked=False)
        self._pieces: dict[Hashable, Piece] = {}
        self._hint = label(role="muted", wrap=True)
        keep_all = button("All", lambda: self.list.tick_all(True), "Keep every piece, and only add to the suit")
        keep_none = button("None", lambda: self.list.tick_all(False), "Let every piece be replaced")
        self.setLayout(column(row((self._hint, 1), keep_all, keep_none, spacing=4), (self.list, 1), spacing=4))

    def offer(self, rated: RatedSuit, *, upgrade: bool) -> None:
        """A tick goes by the piece's name and place, so that it also holds for a copy of the wearer."""
        self._pieces = {(piece.places, piece.name): piece for piece in rated.suit.by_role[Role.ARMOR]}
        hint = "Ticked pieces must stay on" if upgrade else "Unticked pieces come off"
        self._hint.setText(hint if self._pieces else "No armor is equipped")
        self.list.offer({key: _piece_text(rated, piece) for key, piece in self._pieces.items()})

    @property
    def chosen(self) -> tuple[Piece, ...]:
        return tuple(piece for key, piece in self._pieces.items() if self.list.ticked(key))


def _piece_text(rated: RatedSuit, piece: Piece) -> str:
    text = f"{rated.body.describe(piece.slots).capitalize()}: {piece.name}"
    if all(part.piece.id != piece.id for part in rated.parts):
        return f"{text} (not counted)"
    stage, left = rated.condition(rated.state, piece)
    return f"{text} (wrecked)" if stage == WRECKED else f"{text} (damaged)" if left < 1 else text


class AvailableTypes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.list = Checklist("Available types", ticked=True)
        self.types: list[ArmorType] = []
        self._search = text_box("Search types", "Search")
        self._search.textChanged.connect(self._list)
        every = button("All", lambda: self.list.tick_all(True), "Tick every type that is listed")
        none = button("None", lambda: self.list.tick_all(False), "Untick every type that is listed")
        self.setLayout(column(row((self._search, 1), every, none, spacing=4), (self.list, 1), spacing=4))

    def offer(self, types: list[ArmorType]) -> None:
        if types != self.types:
            self.types = types
            self._list()

    def _list(self) -> None:
        words = self._search.text().casefold().split()
        texts = {
            armor.name: f"{armor.name} ({armor.category if armor.role is Role.ARMOR else armor.role})"
            for armor in self.types
        }
        found = sorted(name for name, text in texts.items() if all(word in text.casefold() for word in words))
        self.list.offer({name: texts[name] for name in found})

    @property
    def chosen(self) -> tuple[ArmorType, ...]:
        return tuple(armor for armor in self.types if self.list.ticked(armor.name))
