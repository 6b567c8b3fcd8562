"""One form for each rule system, built when first needed and then kept."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from workshop.base.fields import Field
from workshop.rules.api.system import RuleSystem
from workshop_ui.widgets.basic import column
from workshop_ui.widgets.forms import FormPanel


class SystemForms(QWidget):
    def __init__(self, fields: Callable[[RuleSystem], Iterable[Field]], apply: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._fields, self._apply = fields, apply
        self._forms: dict[str, FormPanel] = {}
        self._layout = column()
        self.setLayout(self._layout)

    def of(self, system: RuleSystem) -> FormPanel:
        """Shows that system's form."""
        if system.id not in self._forms:
            self._forms[system.id] = FormPanel(self._fields(system), self._apply)
            self._layout.addWidget(self._forms[system.id])
        for rules, form in self._forms.items():
            form.setVisible(rules == system.id)
        return self._forms[system.id]
