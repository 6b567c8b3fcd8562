"""The page of bodies: a gallery, and the chosen body's slots."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from workshop.base import units
from workshop.base.errors import UserError, quoted
from workshop.base.numbers import counted, show
from workshop.base.wording import capitalized, few
from workshop.model.body import SHIPPED_BODIES, Body, Slot, slot_label
from workshop.model.campaign import free_name
from workshop.model.catalog import key_of
from workshop.play.catalog_edits import with_entry_renamed
from workshop_ui.modes.catalog.bodies.editor import BodyEditor
from workshop_ui.modes.catalog.bodies.portrait import body_picture
from workshop_ui.modes.catalog.library import Home, users
from workshop_ui.modes.catalog.library_page import LibraryPage
from workshop_ui.state.session import Session
from workshop_ui.widgets.basic import button, column, container, heading, label, row, scrolling
from workshop_ui.widgets.keys import DELETE, ENTER, on_keys
from workshop_ui.widgets.theme import GRID

_FROM_NOTHING = Body("New body", (Slot("head", Fraction(1, 5)), Slot("torso", Fraction(4, 5))))
_PICTURE = QSize(24 * GRID, 25 * GRID)


class BodiesPage(LibraryPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._bodies: list[Body] = []
        self.gallery = QListWidget()
        self.gallery.setAccessibleName("Bodies gallery")
        self.gallery.setViewMode(QListWidget.ViewMode.IconMode)
        self.gallery.setMovement(QListWidget.Movement.Static)
        self.gallery.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.gallery.setIconSize(_PICTURE)
        self.gallery.setGridSize(_PICTURE + QSize(2 * GRID, 8 * GRID))
        self.gallery.currentRowChanged.connect(self._describe)
        self.gallery.itemDoubleClicked.connect(self._open)
        on_keys(self.gallery, ENTER, self._open)
        on_keys(self.gallery, DELETE, self._delete)
        self._name, self._facts = label(role="title", wrap=True), label(role="muted", wrap=True)
        self._slots, self._shares = label(), label()
        self._shares.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._edit = button("Edit…", self._open, "A built-in body cannot be changed; make a copy of it.")
        self._remove = button("Delete", self._delete)
        new = button("New body…", partial(self._make, _FROM_NOTHING), "Starts from a head and a torso.")
        copy = button("Make a copy…", lambda: self._make(self._body), "Starts from the chosen body.")
        details = column(
            self._name, self._facts, heading("Slots"), row((self._slots, 1), self._shares), None, margin=GRID
        )
        side = scrolling(container(details))
        side.setFixedWidth(32 * GRID)
        hint = label("A wearer's body is chosen in Design.", "muted")
        self.setLayout(column(row(hint, None, new, copy, self._edit, self._remove), (row((self.gallery, 1), side), 1)))
        self.setFocusProxy(self.gallery)

    @property
    def _body(self) -> Body:
        return self._bodies[max(0, self.gallery.currentRow())]

    def _home(self, body: Body) -> Home:
        files = self.session.catalog
        if body == files.own.bodies.get(body.name):
            return Home.OWN
        return Home.BUILT_IN if body == files.base.bodies.get(body.name) else Home.CAMPAIGN

    def refresh(self) -> None:
        chosen = self._body.name if self._bodies else ""
        self.gallery.clear()
        self._bodies = list(self.session.items.bodies.values())
        for body in self._bodies:
            picture = body_picture(body, _PICTURE, self.devicePixelRatioF())
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            self.gallery.addItem(QListWidgetItem(icon, f"{capitalized(body.name)}\n{self._home(body)}"))
        self._choose(chosen)

    def _choose(self, name: str) -> None:
        self.gallery.setCurrentRow(next((row for row, body in enumerate(self._bodies) if body.name == name), 0))

    def _describe(self) -> None:
        body = self._body
        wearers = users(self.session.campaign, body)
        facts = f"Size {show(body.size)}, {units.weight(body.weight)}, {counted(len(body.slots), 'slot')}."
        self._name.setText(capitalized(body.name))
        self._facts.setText(f"{facts}\nIt is the body of {few(wearers)}." if wearers else facts)
        self._slots.setText("\n".join(slot_label(slot.name) for slot in body.slots))
        self._shares.setText("\n".join(f"{show(slot.share * 100)}%" for slot in body.slots))
        for action in (self._edit, self._remove):
            action.setEnabled(self._home(body) != Home.BUILT_IN)

    def _make(self, model: Body) -> None:
        name = free_name(capitalized(model.name), set(map(capitalized, self._library.names_beside(model))))
        start = replace(model, name=name, art=model.art or (model.name if model.name in SHIPPED_BODIES else ""))
        BodyEditor(self, "A new body", start, self._add).run()

    def _check_name(self, body: Body, old_name: str = "") -> None:
        if body.name.lower() in {name.lower() for name in self._library.names_beside(body) - {old_name}}:
            raise UserError(f"there is already a body named {quoted(body.name)}")

    def _add(self, body: Body) -> None:
        self._check_name(body)
        self._commit(f"add the body {body.name}", self._library.in_own_catalog([body]))
        self._choose(body.name)

    def _open(self) -> None:
        if self._home(self._body) == Home.BUILT_IN:
            self._make(self._body)
        else:
            BodyEditor(self, "Edit a body", self._body, partial(self._replace, self._body)).run()

    def _replace(self, old: Body, new: Body) -> None:
        """The campaign's wearers follow, and what no longer fits them goes to their packs."""
        self._check_name(new, old.name)
        library = self._library
        if self._home(old) == Home.OWN:
            library = library.with_own(library.files.own.without([key_of(old)])).in_own_catalog([new])
        if old.name in library.campaign.saved_catalog().bodies:
            campaign = with_entry_renamed(library.campaign, old, new.name) if old.name != new.name else library.campaign
            library = replace(library, campaign=campaign).in_campaign([new])
        self._commit(f"edit the body {new.name}", library)
        self._choose(new.name)
        if wearers := users(library.campaign, new):
            self.session.say(f"The new body now counts for {few(wearers)}. Armor that no longer fits is in the pack.")

    def _delete(self) -> None:
        with self.session.refusing():
            body = self._body
            if self._home(body) == Home.BUILT_IN:
                raise UserError("A built-in body cannot be deleted.")
            self._commit(f"delete the body {body.name}", self._library.deleting([(body, self._home(body))]))
