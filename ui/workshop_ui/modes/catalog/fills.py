"""The figures that the user gives once, for every row of a table that lacks them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from workshop.base.fields import as_text
from workshop.base.frozen import EMPTY, Frozen
from workshop.files.campaign.items import fields_by_path
from workshop.files.spreadsheets.plan import AUTO, Plan
from workshop.files.spreadsheets.sheets import Stored
from workshop.rules import SYSTEMS
from workshop_ui.widgets.basic import column, heading, holding, label, scrolling
from workshop_ui.widgets.forms import FormPanel
from workshop_ui.widgets.theme import GRID

_GUESSES = {"category": "by_weight", "look": "by_name"}


class FillIns(QWidget):
    def __init__(self, apply: Callable[[Frozen[str]], None]) -> None:
        super().__init__()
        self._apply = apply
        self._paths: dict[str, str] = {}
        self._fills: Frozen[str] = EMPTY
        self._area = scrolling(QWidget())
        self.setFixedWidth(30 * GRID)
        self.setLayout(
            column(heading("Fill in"), label("For the rows that lack a figure.", "muted", wrap=True), self._area)
        )

    def start(self, plan: Plan) -> None:
        fields = {
            path: replace(
                field, required=False, default=None, choices=(*filter(None, [_GUESSES.get(path)]), *field.choices)
            )
            for path, field in fields_by_path(plan.kind, SYSTEMS[plan.rules]).items()
            if not field.group and field.kind != "switch" and path != "finish"
        }
        # A system's own weight gives way to the suit's, which has the same key.
        self._paths = {field.key: path for path, field in reversed(fields.items())}
        self._fills = plan.fills
        self._form = FormPanel((field for path, field in fields.items() if path in self._paths.values()), self._fill)
        self._form.set_values(Frozen((path, _GUESSES[path]) for path in plan.fills))
        self._area.setWidget(holding(column(self._form, None)))

    def _fill(self, key: str, value: Any) -> None:
        text = None if value is None else AUTO if value in _GUESSES.values() else Stored(as_text(value))
        self._form.values = self._form.values.updated({key: value})
        self._fills = self._fills.updated({self._paths[key]: text})
        self._apply(self._fills)
