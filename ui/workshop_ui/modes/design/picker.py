"""The catalog beside the doll: search it, hover to preview, click to equip."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QTabBar

from workshop.base.errors import UserError
from workshop.base.numbers import counted
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.wearer import WEARER
from workshop.play.trade import money, total_price
from workshop_ui.modes.design.choice_list import ChoiceList
from workshop_ui.modes.design.choices import NAME, Choices
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.state.session import Session
from workshop_ui.widgets import trading
from workshop_ui.widgets.basic import Line, Segments, button, column, container, label, restyle, row, text_box, tip
from workshop_ui.widgets.forms import parse_typed, typed_text
from workshop_ui.widgets.item_views import Index
from workshop_ui.widgets.keys import ENTER
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_TABS = {
    Role.ARMOR: "Armor",
    Role.SHIELD: "Shields",
    Role.NATURAL: "Natural",
    Role.WARD: "Wards",
    Role.WEAPON: "Weapons",
}
_BUDGET = replace(WEARER["purse"], key="budget", low=0)


class Picker(View):
    # Rating a suit for every row would take the frame that the doll and the plots need.
    delay = 30

    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._dresser = dresser
        self.choices = Choices(session, dresser)
        self.roles = QTabBar()
        self.roles.setAccessibleName("Kind of gear")
        self.roles.setObjectName("tight")
        self.roles.setUsesScrollButtons(False)
        self.roles.setElideMode(Qt.TextElideMode.ElideRight)
        for title in _TABS.values():
            self.roles.addTab(title)
        self.roles.currentChanged.connect(self._choose_role)
        self.title = Line("heading")
        self.take_off = button("Take off", dresser.take_off, "The chosen piece; with Whole body, all the armor")
        self.buy = button("Buy", self._buy)
        self.how = Segments(
            ("Replace", "Swap the slot's chosen piece, normally the outermost"),
            ("Add layer", "Put it over or under the others, by its category"),
        )
        self.how.chosen.connect(lambda index: dresser.set(layer=bool(index)))
        self.whole_body = QCheckBox("Whole body")
        self.whole_body.clicked.connect(lambda on: dresser.set(whole_body=on))
        self.mirror = QCheckBox("Mirror")
        self.mirror.setAccessibleName("Mirror limbs")
        self.mirror.setToolTip("Dress the left and right limbs alike")
        self.mirror.clicked.connect(lambda on: dresser.set(mirror=on))
        self._armor_options = container(row((self.how, 1), self.whole_body, self.mirror, spacing=5))
        self.search = text_box("Search the catalog", "Search")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.budget = text_box("Budget")
        self.budget.setToolTip(tip("Greys whatever would cost more than this to equip"))
        self.budget.setFixedWidth(10 * GRID)
        self.budget.textChanged.connect(self._set_budget)
        from_purse = button("Purse", self._budget_from_purse, "Make the wearer's purse the budget")
        self.hidden = label(role="muted", wrap=True)
        self.table = ChoiceList(self.choices)
        self.table.clicked.connect(self._equip)
        for watched in (self.search, self.table, self.table.viewport()):
            watched.installEventFilter(self)
        dresser.changed.connect(self.refresh)
        chosen = row((self.title, 1), self.buy, self.take_off, spacing=5)
        finding = row((self.search, 1), self.budget, from_purse, spacing=5)
        self.setLayout(
            column(self.roles, chosen, self._armor_options, finding, (self.table, 1), self.hidden, spacing=4)
        )

    def _choose_role(self, index: int) -> None:
        self.search.clear()
        self.table.scrollToTop()
        self._dresser.set(role=list(_TABS)[index])

    def _set_budget(self, text: str) -> None:
        try:
            self.choices.budget, valid = parse_typed(_BUDGET, text), True
        except UserError:
            self.choices.budget, valid = None, False
        restyle(self.budget, "invalid", not valid)
        self.table.viewport().update()

    def _budget_from_purse(self) -> None:
        self.budget.setText(typed_text(_BUDGET, max(0, self.session.wearer.purse)))

    def _unpaid(self) -> list[Piece]:
        """Returns the chosen pieces that were only designed. A hide, a bite or a spell is never bought."""
        return [piece for piece in self._dresser.pieces() if not (piece.acquired or piece.wear or piece.item.innate)]

    def _buy(self) -> None:
        trading.buy(self.session, self, self._unpaid())

    def refresh(self) -> None:
        dresser, campaign, suit = self._dresser, self.session.campaign, self.session.wearer.suit
        armor, piece = dresser.role is Role.ARMOR, dresser.piece
        with QSignalBlocker(self.roles):
            self.roles.setCurrentIndex(list(_TABS).index(dresser.role))
        slots = [slot for slot in dresser.slots() if slot in self.session.rated.stacks] or dresser.slots()
        title = f"For the {suit.body.describe(slots)}" if armor else piece.name if piece else "None equipped"
        self.title.setText(title.upper())
        self._armor_options.setVisible(armor)
        self.whole_body.setChecked(dresser.whole_body)
        self.mirror.setChecked(dresser.mirror)
        self.how.buttons[dresser.layer].setChecked(True)
        self.take_off.setEnabled(bool(suit.by_role[Role.ARMOR] if armor and dresser.whole_body else piece))
        unpaid = self._unpaid()
        price = money(campaign, total_price(campaign, unpaid, suit.fit))
        self.buy.setEnabled(bool(unpaid))
        self.buy.setText(f"Buy, {price}" if unpaid else "Buy")
        self.buy.setToolTip(tip(f"Pay for {unpaid[0].name} from the purse. Designing is free." if unpaid else ""))
        self.choices.update(self.search.text())
        if not (self.table.hasFocus() or self.search.hasFocus()):
            self.table.clearSelection()
        self.hidden.setText(f"{counted(self.choices.hidden, 'type')} not listed: this slot has their category already.")
        self.hidden.setVisible(self.choices.hidden > 0)
        self.table.viewport().update()

    def _equip(self, index: Index) -> None:
        if index.isValid():
            self._dresser.equip(self.choices.types[index.row()])

    def _hover(self, row: int) -> None:
        # Any change ends a preview, so the same row may need its own again.
        if row != self.choices.hovered or not self.session.preview.suit:
            for changed in (row, self.choices.hovered):
                top = self.table.rowViewportPosition(changed)
                self.table.viewport().update(0, top, self.table.width(), self.table.rowHeight(changed))
            self.choices.hovered = row
            self._dresser.preview(self.choices.types[row] if row >= 0 else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent) and watched is self.table.viewport():
            self._hover(self.table.rowAt(int(event.position().y())))
        elif kind in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._hover(-1)
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._key(event, searching=watched is self.search)
        return False

    def _key(self, event: QKeyEvent, *, searching: bool) -> bool:
        """The list answers to arrows and Enter from the search box too."""
        self.catch_up()
        key, current, rows = event.key(), self.table.currentIndex().row(), self.choices.rowCount()
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up) and rows:
            current = max(0, min(rows - 1, current + (1 if key == Qt.Key.Key_Down else -1)))
            self.table.setCurrentIndex(self.choices.index(current, NAME))
            self._hover(current)
        elif key in ENTER:
            names = [item.name.lower() for item in self.choices.types]
            typed = self.search.text().strip().lower()
            best = next((row for row, name in enumerate(names) if name == typed), None)
            if best is None:
                best = next((row for row, name in enumerate(names) if name.startswith(typed)), 0)
            self._equip(self.choices.index(current if current >= 0 else best, NAME))
            self.search.selectAll()
        elif key == Qt.Key.Key_Escape:
            self.search.clear()
            self._hover(-1)
        elif event.text().strip() and event.text().isprintable() and not searching:
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            return False
        return True
