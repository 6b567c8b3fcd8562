"""Editors made from declared fields. They read the locale's decimal mark and the chosen unit of weight."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QGridLayout, QLabel, QLineEdit, QWidget

from workshop.base import units
from workshop.base.errors import UserError, at_place
from workshop.base.fields import Field, as_text
from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import exact, nearest, show
from workshop.base.wording import capitalized
from workshop_resources import ROOT
from workshop_ui.widgets.basic import LiveEdit, heading, label, no_mnemonic, tip
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.typed import show_refusal


def _is_converted(field: Field) -> bool:
    return units.shown_unit(field.unit) != field.unit


def parse_typed(field: Field, text: str) -> Any:
    """The value of a typed text, or None for an empty one."""
    if not text.strip():
        return None
    if not field.is_number:
        return field.read(text)
    point = QLocale().decimalPoint()
    group = "," if point == "." else "."
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{group}\d{{3}})+({re.escape(point)}\d*)?", text.strip()):
        text = text.replace(group, "")
    text = text.replace(point, ".")
    if not _is_converted(field):
        return field.read(text)
    with at_place(field.key):
        pounds = exact(text) / Fraction(units.shown_value(1, field.unit))
    return field.read(Fraction(nearest(pounds * 10**6), 10**6))


def typed_text(field: Field, value: Any) -> str:
    """The text of a box, which `parse_typed` reads back. Like every result, it has a decimal point in any locale."""
    if value is None or not field.is_number:
        return as_text(value)
    text = show(units.shown_value(value, field.unit), 2) if _is_converted(field) else as_text(value)
    # Where the decimal mark is a comma, 1.125 would be read back as a thousand and more.
    return f"{text}0" if QLocale().decimalPoint() != "." and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


def field_title(field: Field) -> str:
    return f"{field.label} ({units.shown_unit(field.unit)})" if field.unit else field.label


def in_words(message: str, field: Field | None) -> str:
    """Words a field's error for the window, with the field's label in place of its key."""
    if field and message.startswith(field.key):
        message = field.label + message.removeprefix(field.key)
    return capitalized(message)


class _TextEditor(LiveEdit):
    def __init__(self, field: Field) -> None:
        super().__init__()
        self._field = field
        self.setMinimumWidth(7 * GRID)
        if field.choices:
            completer = QCompleter(list(field.choices), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.activated.connect(self.textEdited)
            self.setCompleter(completer)
            arrow = self.addAction(
                QIcon(str(ROOT / "icons" / "chevron-square.svg")), QLineEdit.ActionPosition.TrailingPosition
            )
            arrow.setText(f"Choices of {field.label.lower()}")
            arrow.triggered.connect(self._offer_all)

    def _offer_all(self) -> None:
        self.setFocus()
        self.completer().setCompletionPrefix("")
        self.completer().complete()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        text = self.text() or self.placeholderText() or "0"
        if step and self._field.is_number and re.fullmatch("-?[0-9]{1,9}", text):
            self.setText(str(int(max(self._field.low, min(self._field.high, int(text) + step)))))
            self.textEdited.emit(self.text())
        else:
            super().keyPressEvent(event)


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long form must not change a figure."""
        event.ignore()


class FormPanel(QWidget):
    """Applies each change as it is typed. A UserError from `apply` is shown at the field."""

    def __init__(self, fields: Iterable[Field], apply: Callable[[str, Any], object] | None = None) -> None:
        """`apply` gets a key and its value, or None for "left out". With none, the panel just keeps `values`."""
        super().__init__()
        self.values: Figures = EMPTY
        self.editors: dict[str, QWidget] = {}
        self.errors: dict[str, QLabel] = {}
        self._fields = {field.key: field for field in fields}
        self._titles: dict[str, QLabel] = {}
        self._notes: dict[str, QLabel] = {}
        self._apply = apply
        self._editing: str | None = None
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(GRID // 2)
        grid.setColumnStretch(1, 1)
        group = ""
        for field in self._fields.values():
            if field.group not in ("", group):
                grid.addWidget(heading(field.group), grid.rowCount(), 0, 1, 3, Qt.AlignmentFlag.AlignBottom)
                grid.setRowMinimumHeight(grid.rowCount() - 1, 3 * GRID)
            group = field.group
            self._add(grid, field)
        self.set_values(EMPTY)

    def _add(self, grid: QGridLayout, field: Field) -> None:
        line, key = grid.rowCount(), field.key
        editor = self.editors[key] = self._editor(field)
        editor.setAccessibleName(f"{field.group}: {field.label}" if field.group else field.label)
        editor.setToolTip(tip(field.help))
        if field.kind == "switch":
            grid.addWidget(editor, line, 0, 1, 2)
        else:
            self._titles[key] = label()
            grid.addWidget(self._titles[key], line, 0)
            grid.addWidget(editor, line, 1)
        self._notes[key], self.errors[key] = label(role="heading"), label(role="bad", wrap=True)
        grid.addWidget(self._notes[key], line, 2)
        grid.addWidget(self.errors[key], line + 1, 0, 1, 3)
        self.errors[key].hide()

    def _editor(self, field: Field) -> QWidget:
        if field.kind == "switch":
            switch = QCheckBox(no_mnemonic(field.label))
            switch.clicked.connect(lambda on: self._edited(field, as_text(on)))
            return switch
        if field.kind == "choice":
            box = _Choice()
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            for choice in (*([""] if field.default is None else []), *field.choices):
                box.addItem(choice.replace("_", " ") or "–", choice)
            box.activated.connect(lambda: self._edited(field, box.currentData()))
            return box
        entry = _TextEditor(field)
        entry.textEdited.connect(lambda text: self._edited(field, text))
        entry.editingFinished.connect(lambda: self._finished(field))
        return entry

    def _edited(self, field: Field, text: str) -> None:
        self._editing = field.key
        try:
            value = parse_typed(field, text)
            if value is None and field.required:
                raise UserError(f"{field.key} cannot be empty")
            if self._apply:
                self._apply(field.key, value)
            else:
                self.values = self.values.updated({field.key: value})
        except UserError as error:
            self._flag(field, str(error))
            if field.kind in ("switch", "choice"):
                self._show(field)
        else:
            self._flag(field, "")
        finally:
            self._editing = None

    def _finished(self, field: Field) -> None:
        if not self.errors[field.key].text():
            self._show(field)

    def _flag(self, field: Field, message: str) -> None:
        show_refusal(self.editors[field.key], self.errors[field.key], in_words(message, field))

    @property
    def valid(self) -> bool:
        return not any(error.text() for error in self.errors.values())

    def set_values(self, values: Figures, notes: Mapping[str, str] = EMPTY) -> None:
        """`notes` stand beside the figures. The field that is being typed in keeps its text."""
        self.values = values
        for key, field in self._fields.items():
            self._notes[key].setText(notes.get(key, ""))
            if key in self._titles:
                self._titles[key].setText(field_title(field))
            if key != self._editing:
                self._flag(field, "")
                self._show(field)

    def _show(self, field: Field) -> None:
        editor, value = self.editors[field.key], self.values.get(field.key)
        effective = field.default if value is None else value
        if isinstance(editor, QCheckBox):
            editor.setChecked(bool(effective))
        elif isinstance(editor, QComboBox):
            editor.setCurrentIndex(max(0, editor.findData(effective or "")))
        elif isinstance(editor, QLineEdit):
            editor.setPlaceholderText("" if field.required else typed_text(field, field.default))
            if editor.text() != (text := typed_text(field, value)):
                editor.setText(text)
