"""Paints the roster's rows."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from workshop.base.numbers import percent
from workshop.model.group import Group
from workshop.model.ids import Id
from workshop.model.wearer import Wearer
from workshop.rules import rate
from workshop_ui.state.session import Session
from workshop_ui.widgets.drawing import RIGHT, draw_box, draw_text
from workshop_ui.widgets.item_views import Index, is_selected
from workshop_ui.widgets.roster.rows import RosterRows
from workshop_ui.widgets.theme import colours, font


class _Summary(NamedTuple):
    rated_for: tuple[object, ...]
    headline: str
    condition: float | None


class RowPainter(QStyledItemDelegate):
    def __init__(self, parent: QObject, session: Session, rows: RosterRows) -> None:
        super().__init__(parent)
        self._session, self._rows = session, rows
        self._summaries: dict[Id, _Summary] = {}
        rows.modelReset.connect(self._summaries.clear)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 22)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box = colours(), QRectF(option.rect)  # type: ignore[attr-defined]
        subject = self._rows.subject(index)
        if is_selected(option):
            shown = subject is self._session.wearer
            draw_box(painter, box.adjusted(2, 1, -2, -1), theme.chosen, theme.accent if shown else "", 4)
        box.adjust(8, 0, -8, 0)
        if isinstance(subject, Group):
            draw_text(painter, box.adjusted(0, 2, 0, 0), subject.name.upper(), theme.muted, font(11, bold=True))
        elif subject:
            self._paint_wearer(painter, box, subject)

    def _paint_wearer(self, painter: QPainter, box: QRectF, wearer: Wearer) -> None:
        theme, system = colours(), self._session.system
        _, headline, condition = self._summary(wearer)
        if condition is not None and condition < 1:
            headline = f"{percent(condition)} · {headline}"
        down = system.is_down(wearer)
        width = draw_text(
            painter, box, "down" if down else headline, theme.bad if down else theme.muted, font(12), RIGHT
        )
        draw_text(painter, box.adjusted(0, 0, -width - 6, 0), wearer.name, theme.muted if down else theme.text)

    def _summary(self, wearer: Wearer) -> _Summary:
        """Rating takes longer than painting, so a wearer is rated again only after it has changed."""
        campaign = self._session.campaign
        rated_for, known = (wearer.suit, wearer.blocks, campaign.rules, campaign.house), self._summaries.get(wearer.id)
        if not known or known.rated_for != rated_for:
            rated = rate(campaign, wearer)
            stat = rated.main_stat
            known = _Summary(rated_for, f"{stat.label} {stat.show(rated.main_value())}", rated.health())
            self._summaries[wearer.id] = known
        return known
