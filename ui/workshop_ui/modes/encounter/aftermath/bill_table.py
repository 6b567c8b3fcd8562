"""The lines of a repair bill, by wearer. Each can be ticked, and its points can be typed."""

from collections.abc import Collection

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidgetItem

from workshop.base.errors import UserError
from workshop.base.fields import Field
from workshop.base.numbers import Exact, show
from workshop.model.ids import Id
from workshop.play.bill import Bill, Estimate, Work
from workshop.play.lots import coins
from workshop.play.trade import money
from workshop.rules.api.results import Job
from workshop_ui.modes.encounter.aftermath.trees import Tree
from workshop_ui.widgets.basic import tip
from workshop_ui.widgets.drawing import CENTRE, RIGHT
from workshop_ui.widgets.forms import parse_typed
from workshop_ui.widgets.item_views import check_state
from workshop_ui.widgets.keys import ENTER, on_keys
from workshop_ui.widgets.theme import colours, font

_PIECE, _POINTS, _TRADE, _PRICE, _DAYS, _REMARK = range(6)
_TYPED_POINTS = Field("points", "Points", "number", above_low=True, high=10**9)
_ALIGNMENTS = {_POINTS: RIGHT, _TRADE: CENTRE, _PRICE: RIGHT, _DAYS: RIGHT, _REMARK: CENTRE}
_MOST_OPEN = 12


class _Line(QTreeWidgetItem):
    def __init__(self, parent: QTreeWidgetItem, wearer: Id, job: Job) -> None:
        super().__init__(parent, [job.label, show(job.points, 1), job.trade])
        self.wearer, self.job = wearer, job


class BillTable(Tree):
    edited = Signal(object)
    """Carries the Work that the user has asked for."""
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__("Bill", ("Piece", "Points", "Trade", "Price", "Days", ""), _ALIGNMENTS)
        self._headings: dict[Id, QTreeWidgetItem] = {}
        self._lines: dict[Id, list[_Line]] = {}
        self._work: Work = {}
        self.itemChanged.connect(self._changed)
        self.itemClicked.connect(lambda item, column: self._edit_points(item if column == _POINTS else None))
        on_keys(self, ENTER, lambda: self._edit_points(self.currentItem()))

    def set_estimate(self, estimate: Estimate, cheaper_new: Collection[Id]) -> None:
        def new_price(job: Job) -> str:
            cheaper = (job.points or job.refusal) and any(piece in cheaper_new for piece in job.pieces)
            return f"new: {money(estimate.campaign, coins(job.new_price))}" if cheaper else ""

        with QSignalBlocker(self):
            self.clear()
            self._headings, self._lines = {}, {}
            for wearer, jobs in estimate.jobs.items():
                heading = self._headings[wearer] = QTreeWidgetItem(self, [estimate.campaign.by_id[wearer].name])
                self.align(heading)
                for column in range(self.columnCount()):
                    heading.setFont(column, font(bold=True))
                self._lines[wearer] = [self._line(heading, wearer, job, new_price(job)) for job in jobs.values()]
                heading.setExpanded(len(estimate.jobs) <= _MOST_OPEN)

    def _line(self, heading: QTreeWidgetItem, wearer: Id, job: Job, new_price: str) -> _Line:
        line = _Line(heading, wearer, job)
        self.align(line)
        line.setFlags(line.flags() | Qt.ItemFlag.ItemIsEditable)
        line.setToolTip(_PIECE, tip("\n".join(filter(None, (job.label, job.refusal)))))
        line.setToolTip(_POINTS, f"Of {show(job.points, 1)} lost. Click to mend only some." if job.points else "")
        line.setText(_REMARK, new_price or "left out" * bool(job.refusal))
        line.setToolTip(_REMARK, tip(job.refusal or "New costs less than mending all of it." * bool(new_price)))
        line.setForeground(_REMARK, QColor(colours().bad if job.refusal else colours().accent))
        return line

    def show_bill(self, bill: Bill) -> None:
        parts = {part.wearer.id: part for part in bill.wearers}
        self._work = {wearer: part.points for wearer, part in parts.items()}
        with QSignalBlocker(self):
            for wearer, heading in self._headings.items():
                part, lines = parts.get(wearer), [line for line in self._lines[wearer] if not line.job.refusal]
                for line in lines:
                    job, share = line.job, part.lines.get(line.job.key) if part else None
                    line.setCheckState(_PIECE, check_state(share is not None))
                    points = part.points[job.key] if part and share else job.points
                    line.setText(_POINTS, show(points, 1) if job.points else "")
                    line.setText(_PRICE, money(bill.campaign, share.cost) if share else "")
                    line.setText(_DAYS, show(share.days, 1) if share else "")
                some = part is not None and len(part.points) < len(lines)
                heading.setCheckState(_PIECE, Qt.CheckState.PartiallyChecked if some else check_state(bool(part)))
                heading.setText(_PRICE, money(bill.campaign, part.coins) if part else "")
                heading.setText(_DAYS, show(part.days) if part else "")
        self.setColumnHidden(_DAYS, not bill.days)
        self.fit_columns()

    def selected_pieces(self) -> set[Id]:
        lines = (line for lines in self._lines.values() for line in lines)
        return {piece for line in lines if line.isSelected() or line.parent().isSelected() for piece in line.job.pieces}

    def _edit_points(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Line) and item.job.points and not item.job.refusal:
            self.editItem(item, _POINTS)

    def _changed(self, item: QTreeWidgetItem, column: int) -> None:
        if isinstance(item, _Line):
            wearer, lines = item.wearer, [item]
        else:
            wearer = next(wearer for wearer, heading in self._headings.items() if heading is item)
            lines = self._lines[wearer]
        points: dict[str, Exact] = dict(self._work.get(wearer, {}))
        for job in (line.job for line in lines if not line.job.refusal):
            if column == _POINTS:
                try:
                    points[job.key] = min(parse_typed(_TYPED_POINTS, item.text(_POINTS)) or job.points, job.points)
                except UserError as error:
                    self.edited.emit(self._work)
                    self.refused.emit(str(error).capitalize())
                    return
            elif item.checkState(_PIECE) == Qt.CheckState.Unchecked:
                points.pop(job.key, None)
            else:
                points[job.key] = job.points
        self.edited.emit({**self._work, wearer: points})
