"""The pages of a document, one under the other. Only those in view are painted."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workshop_ui.modes.printing.document import PrintedDocument
from workshop_ui.widgets.theme import GRID, colours

_GAP = 2 * GRID
_WIDEST = 1200


class PagePreview(QAbstractScrollArea):
    turned = Signal()
    """`page` may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Print preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Button)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(3 * _GAP)
        self.verticalScrollBar().valueChanged.connect(self.turned)
        self.document: PrintedDocument | None = None
        self._enlarged = False
        self._paper = QSize(1, 1)
        self._pictures: dict[int, QPixmap] = {}

    @property
    def _pitch(self) -> int:
        return self._paper.height() + _GAP

    @property
    def page(self) -> int:
        """The one in the middle of the view, from 0."""
        middle = self.verticalScrollBar().value() + min(self.viewport().height(), self._pitch) // 2
        return min(middle // self._pitch, max(0, len(self.document or ()) - 1))

    def turn_to(self, page: int) -> None:
        self.verticalScrollBar().setValue(page * self._pitch)

    def show_document(self, document: PrintedDocument) -> None:
        self.document = document
        self._arrange()

    def enlarge(self, enlarged: bool) -> None:
        """Fits the page to the width of the view, in place of showing it whole."""
        self._enlarged = enlarged
        self._arrange()

    def _arrange(self) -> None:
        bar, view, document = self.verticalScrollBar(), self.viewport(), self.document
        position = bar.value() / self._pitch
        if document:
            scale = min(view.width() - 2 * _GAP, _WIDEST) / document.width
            if not self._enlarged:
                scale = min(scale, (view.height() - 2 * _GAP) / document.height)
            self._paper = (QSize(document.width, document.height) * scale).expandedTo(QSize(1, 1))
        self._pictures = {}
        bar.setRange(0, max(0, len(document or ()) * self._pitch + _GAP - view.height()))
        bar.setPageStep(min(self._pitch, view.height()))
        bar.setValue(round(position * self._pitch))
        view.update()
        self.turned.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    focusOutEvent = focusInEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: self.verticalScrollBar().maximum()}
        if event.key() in ends:
            self.verticalScrollBar().setValue(ends[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (document := self.document):
            return
        view, top = self.viewport(), self.verticalScrollBar().value()
        shown = range(top // self._pitch, min(len(document), (top + view.height() - _GAP - 1) // self._pitch + 1))
        self._pictures = {index: self._pictures.get(index) or self._picture(document, index) for index in shown}
        with QPainter(view) as painter:
            painter.setPen(QColor(colours().accent if self.hasFocus() else colours().line))
            for index, picture in self._pictures.items():
                left = (view.width() - self._paper.width()) // 2
                paper = QRect(left, _GAP + index * self._pitch - top, self._paper.width(), self._paper.height())
                painter.drawPixmap(paper.topLeft(), picture)
                painter.drawRect(paper.adjusted(-1, -1, 0, 0))

    def _picture(self, document: PrintedDocument, index: int) -> QPixmap:
        picture = QPixmap(self._paper * self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.white)
        with QPainter(picture) as painter:
            document.paint(painter, index, QRectF(picture.rect()))
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        return picture
