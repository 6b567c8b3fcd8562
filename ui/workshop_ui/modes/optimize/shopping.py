"""The chosen suit's shopping list, with Copy and Apply."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from workshop.analysis.optimizer import wording
from workshop.analysis.optimizer.question import Proposal
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, button, column, heading, row, tip
from workshop_ui.widgets.drawing import RIGHT
from workshop_ui.widgets.theme import GRID, font

_COLUMNS = ("Piece", "On", "Weight", "Price")


class _Roomy(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(2 * GRID, GRID // 2)


class ShoppingList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._proposal: Proposal | None = None
        self.table = QTreeWidget()
        self.table.setAccessibleName("Shopping list")
        self.table.setHeaderLabels(_COLUMNS)
        self.table.setRootIsDecorated(False)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.table.setItemDelegate(_Roomy(self))
        self.table.header().setStretchLastSection(False)
        modes = QHeaderView.ResizeMode
        for index in range(len(_COLUMNS)):
            self.table.header().setSectionResizeMode(index, modes.Stretch if index < 2 else modes.ResizeToContents)
        self.total = Line()
        self.total.setFont(font(13, bold=True))
        self._remarks = Line("muted")
        self._copy = button("Copy", self._copy_list, "Copy the list as text")
        self._apply = button("Apply", self._wear, "Dress the suit in this. Undo takes it back.", "primary")
        top = row(heading("Shopping list"), None, self._copy, self._apply, spacing=GRID // 2)
        self.setLayout(column(top, (self.table, 1), self.total, self._remarks, spacing=GRID // 2))
        self.set(None)

    def set(self, proposal: Proposal | None) -> None:
        self._proposal = proposal
        self._copy.setEnabled(bool(proposal))
        self._apply.setEnabled(bool(proposal and proposal.rated.suit.pieces != self._session.suit.pieces))
        self.total.setText(wording.total(proposal) if proposal else "")
        remarks = [*wording.penalties(proposal), *(own.text for own in proposal.rated.problems())] if proposal else []
        self._remarks.setText(" · ".join(remarks))
        self._remarks.setToolTip(tip("\n".join(remarks)))
        self._remarks.setVisible(bool(remarks))
        self.table.clear()
        for texts in wording.shopping_rows(proposal) if proposal else ():
            item = QTreeWidgetItem(self.table, texts)
            for index, text in enumerate(texts):
                item.setToolTip(index, tip(text))
                if index >= 2:
                    item.setTextAlignment(index, RIGHT)
                    self.table.headerItem().setTextAlignment(index, RIGHT)

    def _copy_list(self) -> None:
        assert self._proposal
        QGuiApplication.clipboard().setText(wording.shopping_list(self._proposal))
        self._session.say("The shopping list is copied.")

    def _wear(self) -> None:
        assert self._proposal
        session = self._session
        with session.refusing():
            session.edit_suit("wear the optimized suit", session.suit.wearing(self._proposal.rated.suit.pieces))
            session.say(f"{session.suit_name} now wears this suit. Undo takes it back.")
