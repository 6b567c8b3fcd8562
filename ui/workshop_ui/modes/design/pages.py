"""A place for one of several forms, each built when first needed and then kept."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from workshop.base.fields import Field
from workshop_ui.widgets.basic import column
from workshop_ui.widgets.forms import FormPanel


class FormPages(QWidget):
    def __init__(self, apply: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._apply = apply
        self._forms: dict[Hashable, FormPanel] = {}
        self._layout = column()
        self.setLayout(self._layout)

    def show_form(self, key: Hashable, fields: Iterable[Field]) -> FormPanel:
        """Shows the form that is kept under `key`, or makes it from `fields`."""
        if key not in self._forms:
            self._forms[key] = FormPanel(fields, self._apply)
            self._layout.addWidget(self._forms[key])
        for other, form in self._forms.items():
            form.setVisible(other == key)
        return self._forms[key]
