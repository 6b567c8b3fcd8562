"""The chosen suit under every rule system at once."""

from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from workshop.base.frozen import EMPTY
from workshop.base.numbers import percent
from workshop.rules import SYSTEMS, rate_wearer
from workshop.rules.api.rated import RatedSuit
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import column, tip
from workshop_ui.widgets.drawing import LEFT
from workshop_ui.widgets.reading_table import read_by_rows
from workshop_ui.widgets.theme import GRID, font
from workshop_ui.widgets.view import View

_COLUMNS = ("Rules", "Protection", "Weight", "Cost", "Condition")


def _cells(rated: RatedSuit) -> list[str]:
    system, values, health = rated.system, rated.reading(rated.state), rated.health()
    stats = system.protections
    where = f"{rated.probed_slot.replace('_', ' ').capitalize()}: " if any(stat.per_slot for stat in stats) else ""
    protection = where + ", ".join(f"{stat.label} {stat.show(values[stat.key])}" for stat in stats)
    burdens = [system.stat[key].show(values[key]) if key in values else "" for key in ("weight", "cost")]
    condition = ("–" if health is None else percent(health)) + " ⚠" * bool(rated.problems())
    return [system.name, protection, *burdens, condition]


class Overview(View):
    delay = 30

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        table = self.table = QTableWidget(len(SYSTEMS), len(_COLUMNS))
        read_by_rows(table, "The suit under every system", 20)
        table.setHorizontalHeaderLabels(_COLUMNS)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header = table.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        table.cellActivated.connect(self._switch)
        layout = column(table)
        layout.setContentsMargins(0, GRID, 0, 0)
        self.setLayout(layout)

    def _switch(self, row: int) -> None:
        self.session.switch_rules(list(SYSTEMS.values())[row])

    def refresh(self) -> None:
        session = self.session
        self.table.setRowCount(len(SYSTEMS))
        for row, system in enumerate(SYSTEMS.values()):
            house = session.campaign.house_rules.get(system.id, EMPTY)
            rated = rate_wearer(system, session.wearer, house, system.default_attack.updated({"at": session.slot}))
            for across, text in enumerate(_cells(rated)):
                item = QTableWidgetItem(text)
                item.setToolTip(tip("\n".join([text, *(problem.text for problem in rated.problems())])))
                item.setFont(font(13, bold=system is session.system and not across))
                self.table.setItem(row, across, item)
