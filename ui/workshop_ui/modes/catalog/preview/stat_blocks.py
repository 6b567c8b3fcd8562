"""The preview of stat blocks: the text with what was understood marked, beside the wearers that it gives."""

from bisect import bisect
from collections.abc import Sequence
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from workshop.base.errors import UserError
from workshop.base.numbers import counted
from workshop.files.stat_blocks.summary import summary
from workshop.files.stat_blocks.wearers import WHAT_IT_NEEDS, ReadBlock, ReadPage, read_page
from workshop.model.campaign import free_name
from workshop_ui.modes.catalog.preview.marked_text import MarkedText
from workshop_ui.state.jobs import single_shot
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import Line, button, column, combo, heading, label, restyle, row, tip
from workshop_ui.widgets.theme import GRID, colours, font

_TYPING_PAUSE = 200


class StatBlocksPage(QWidget):
    changed = Signal()

    def __init__(self, session: Session, text: str, encounter: str) -> None:
        """`encounter` is the name to suggest for the wearers' group."""
        super().__init__()
        self._session, self._seed = session, Random().random()
        self._page, self.obstacle = ReadPage([], []), ""
        self.text = MarkedText("Stat blocks", text)
        self._pause = single_shot(self, self._read)
        self._pause.setInterval(_TYPING_PAUSE)
        self.text.textChanged.connect(self._pause.start)
        self.text.cursorPositionChanged.connect(self._follow_text)
        self.wearers = QTreeWidget()
        self.wearers.setAccessibleName("Wearers found")
        self.wearers.setColumnCount(2)
        self.wearers.setHeaderHidden(True)
        self.wearers.setRootIsDecorated(False)
        self.wearers.setItemsExpandable(False)
        self.wearers.setUniformRowHeights(True)
        self.wearers.setIndentation(GRID)
        self.wearers.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.wearers.setColumnWidth(0, 15 * GRID)
        self.wearers.currentItemChanged.connect(self._follow_list)
        groups = [group.name for group in session.campaign.groups]
        self.group = combo("Add them to", [free_name(encounter.strip()[:100] or "New encounter", groups), *groups], 20)
        self.group.setEditable(True)
        self.summary = Line()
        self.summary.setFont(font(bold=True))
        self._roll = button("Roll again", self._roll_again, "For hit points and S.D.C. that are given as dice.")
        hint = label("What was understood is marked. You can mend the text here.", "muted")
        sides = row(
            (column(row(heading("Text"), hint, None), self.text), 1),
            (column(heading("Wearers"), self.wearers), 1),
            spacing=2 * GRID,
        )
        bottom = row((self.summary, 1), self._roll, label("Add them to", "muted"), self.group)
        self.setLayout(column((sides, 1), bottom))
        self.setFocusProxy(self.text)
        self._read()

    @property
    def page(self) -> ReadPage:
        """What the text gives now, even if the user has only just stopped typing."""
        if self._pause.isActive():
            self._read()
        if self.obstacle:
            raise UserError(self.obstacle)
        return self._page

    def _roll_again(self) -> None:
        self._seed = Random().random()
        self._read()

    def _read(self) -> None:
        self._pause.stop()
        try:
            self._page = read_page(
                self.text.toPlainText(), self._session.items, self._seed, self._session.campaign.rules
            )
            errors = [f"In {block.place}: {block.error}." for block in self._page.blocks if block.error]
            nothing = f"No stat block was found. One {WHAT_IT_NEEDS}."
            self.obstacle = errors[0] if errors else "" if self._page.blocks else nothing
        except UserError as error:
            self._page, self.obstacle = ReadPage([], []), f"The text {error}."
        blocks = self._page.blocks
        self.text.mark([span for block in blocks for span in block.understood])
        self._list(blocks)
        systems = " and ".join(dict.fromkeys(block.system.name for block in blocks))
        self.summary.setText(
            self.obstacle or f"Ready to import {counted(len(blocks), 'wearer')} under the {systems} rules."
        )
        restyle(self.summary, "role", "bad" if self.obstacle else "")
        self._roll.setVisible(any(block.has_rolls for block in blocks))
        self.changed.emit()

    def _list(self, blocks: Sequence[ReadBlock]) -> None:
        scrolled = self.wearers.verticalScrollBar().value()
        self.wearers.clear()
        items = list(map(_item, blocks))
        self.wearers.addTopLevelItems(items)
        for item in items:
            item.setFirstColumnSpanned(True)
        self.wearers.expandAll()
        self.wearers.verticalScrollBar().setValue(scrolled)

    def _follow_list(self, item: QTreeWidgetItem | None) -> None:
        if item and self.wearers.hasFocus():
            self.text.show_line(self._page.blocks[self.wearers.indexOfTopLevelItem(item.parent() or item)].line)

    def _follow_text(self) -> None:
        index = bisect(self._page.blocks, self.text.textCursor().blockNumber() + 1, key=lambda block: block.line) - 1
        if (
            self.text.hasFocus()
            and (item := self.wearers.topLevelItem(index))
            and item is not self.wearers.currentItem()
        ):
            self.wearers.setCurrentItem(item)
            self.wearers.scrollToItem(item, QTreeWidget.ScrollHint.PositionAtTop)


def _item(block: ReadBlock) -> QTreeWidgetItem:
    item = QTreeWidgetItem([block.wearer.name])
    item.setFont(0, font(14, bold=True))
    lines = [("Mend this", block.error, colours().bad)] if block.error else [(*line, "") for line in summary(block)]
    for title, text, color in (*lines, *(("Check", doubt, colours().accent) for doubt in block.doubts)):
        child = QTreeWidgetItem(item, [title, text])
        child.setToolTip(1, tip(text))
        child.setData(0, Qt.ItemDataRole.ForegroundRole, QColor(color or colours().muted))
        if color:
            child.setData(1, Qt.ItemDataRole.ForegroundRole, QColor(color))
    return item
