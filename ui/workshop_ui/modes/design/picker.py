"""The catalog beside the doll: search it, hover to preview, click to wear."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView

from workshop.base.numbers import counted
from workshop.model.body import describe
from workshop_ui.modes.design.choices import FIGURE, NAME, ChoicePainter, Choices
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, Segments, button, column, label, row, text_box
from workshop_ui.widgets.reading_table import read_by_rows
from workshop_ui.widgets.roster import Index
from workshop_ui.widgets.view import View

_WIDTHS = (0, 36, 46, 48, 56)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Picker(View):
    # Rating a suit for every row would take the frame that the doll and the plots need.
    delay = 30

    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._dresser = dresser
        self.choices = Choices(session, dresser)
        self.title = Line("heading")
        self.how = Segments(
            ("Replace", "Swap the slot's chosen piece, normally the outermost"),
            ("Add layer", "Wear it over or under the others, by its category"),
        )
        self.how.chosen.connect(lambda index: dresser.set(layer=bool(index)))
        self.take_off = button("Take off", dresser.take_off, "The chosen piece; with Whole body, everything")
        self.whole_body = QCheckBox("Whole body")
        self.whole_body.clicked.connect(lambda on: dresser.set(whole_body=on))
        self.mirror = QCheckBox("Mirror limbs")
        self.mirror.clicked.connect(lambda on: dresser.set(mirror=on))
        self.search = text_box("Search the catalog")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.hidden = label(role="muted", wrap=True)
        self.table = self._table()
        for watched in (self.search, self.table, self.table.viewport()):
            watched.installEventFilter(self)
        dresser.changed.connect(self.refresh)
        actions, options = row((self.how, 1), self.take_off), row(self.whole_body, self.mirror, None)
        self.setLayout(column(self.title, actions, options, self.search, (self.table, 1), self.hidden, spacing=5))

    def _table(self) -> QTableView:
        table = QTableView()
        read_by_rows(table, "Catalog", 22)
        table.setModel(self.choices)
        table.setItemDelegate(ChoicePainter(self.choices))
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setDragEnabled(True)
        table.setMouseTracking(True)
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(24)
        header.setSortIndicator(FIGURE, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        header.setSortIndicatorShown(False)
        table.clicked.connect(self._equip)
        return table

    def refresh(self) -> None:
        dresser = self._dresser
        self.title.setText(f"CATALOG, FOR THE {describe(dresser.slots()).upper()}")
        self.whole_body.setChecked(dresser.whole_body)
        self.mirror.setChecked(dresser.mirror)
        self.take_off.setEnabled(bool(self.session.suit.pieces if dresser.whole_body else self.session.piece))
        self.how.buttons[dresser.layer].setChecked(True)
        self.choices.update(self.search.text())
        self.hidden.setText(f"{counted(self.choices.hidden, 'type')} not listed: this slot has their category already.")
        self.hidden.setVisible(self.choices.hidden > 0)
        header = self.table.horizontalHeader()
        for section, width in enumerate(_WIDTHS[: self.choices.columnCount()]):
            header.setSectionResizeMode(
                section, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            )
            if width:
                header.resizeSection(section, width)
        self.table.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Names matter more than the last column."""
        self.table.setColumnHidden(len(_WIDTHS) - 1, self.width() < 300)

    def _equip(self, index: Index) -> None:
        if index.isValid():
            self._dresser.equip(self.choices.types[index.row()])

    def _hover(self, row: int) -> None:
        if row != self.choices.hovered:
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
        elif key in _ENTER:
            names = [armor.name.lower() for armor in self.choices.types]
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
