"""The forms of a type, as Craft shows them for a piece."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from workshop.base.fields import Field, Form
from workshop.base.frozen import Figures
from workshop.model.items import UNUSED_BASICS, Role, Source
from workshop_ui.modes.design.pages import FormPages

_SOURCE_TAGS = {Source.TEXT: "text", Source.PUBLISHED: "table", Source.ESTIMATE: "est.", None: "yours"}
_OF_THE_TYPE = ("covers", "setting", "role", "innate")
"""The basics that a piece cannot have apart from its type."""


class PieceForms(FormPages):
    """An optional choice between two things is shown as two ticks, whose keys are `key=choice`."""

    def __init__(self, apply: Callable[[str, Any], object]) -> None:
        def set_figure(key: str, value: Any) -> None:
            key, _, choice = key.partition("=")
            apply(key, (choice if value else None) if choice else value)

        super().__init__(set_figure)

    def show_figures(self, role: Role, form: Form, figures: Figures, sources: Mapping[str, Source | None]) -> None:
        ticks = {f"{key}={value}": True for key, value in figures.items() if isinstance(value, str)}
        tags = {key: _SOURCE_TAGS[source] for key, source in sources.items()}
        self.show_form((role, form), _fields(role, form)).set_values(figures.updated(ticks), tags)


def _fields(role: Role, form: Form) -> Iterator[Field]:
    for field in form.for_pieces:
        if field.kind == "choice" and field.default is None and len(field.choices) == 2:
            for choice in field.choices:
                label = f"{field.label}: {field.show(choice)}"
                yield Field(f"{field.key}={choice}", label, "switch", group=field.group, help=field.help)
        elif field.label.startswith("Suit "):
            yield replace(field, label=field.label.removeprefix("Suit ").capitalize())
        elif field.key not in (*_OF_THE_TYPE, *UNUSED_BASICS.get(role, ())):
            yield field
