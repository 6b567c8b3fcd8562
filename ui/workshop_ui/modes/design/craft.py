"""The Craft tab: the chosen piece's own figures."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox

from workshop.base import limits, units
from workshop.base.errors import UserError, quoted
from workshop.base.fields import Field, read_name
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.model.body import describe
from workshop.model.items import ARMOR_BASICS, ArmorType, Item, Piece
from workshop.play.crafting import crafted, with_system_figure
from workshop_ui.modes.design.dresser import Dresser
from workshop_ui.modes.design.pages import SystemForms
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs
from workshop_ui.widgets.basic import button, column, heading, holding, label, row
from workshop_ui.widgets.forms import FormPanel
from workshop_ui.widgets.theme import GRID
from workshop_ui.widgets.view import View

_SOURCE_TAGS = {"text": "text", "published": "table", "estimate": "est."}
_KEY = "Each figure is from the rules text, a published table, our estimate (est.), or is yours."


def source_tags(item: Item, prefix: str = "") -> dict[str, str]:
    paths = (path for path in item.by_path() if path.startswith(prefix))
    return {path.removeprefix(prefix): _SOURCE_TAGS.get(item.sources.get(path, ""), "yours") for path in paths}


class Craft(View):
    def __init__(self, session: Session, dresser: Dresser) -> None:
        super().__init__(session)
        self._dresser = dresser
        dresser.changed.connect(self.refresh)
        self._title, self._summary = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.figures = SystemForms(lambda system: system.figures, self._set_figure)
        self.basics = FormPanel(ARMOR_BASICS, self._set_basic)
        self.ill_fitting = QCheckBox("Ill-fitting (found armor)")
        self.ill_fitting.clicked.connect(self._set_fit)
        self._reset = button("Reset", self._reset_figures, "Back to the figures of its type. Its wear stays.")
        keep = button("Keep as a type…", self._keep, "Add this make to your catalog")
        self._body = holding(
            column(
                self.figures,
                heading("In every system"),
                self.basics,
                self.ill_fitting,
                row(self._reset, keep),
                label(_KEY, "muted", wrap=True),
            )
        )
        layout = column(self._title, self._summary, self._body, None, spacing=GRID // 2)
        layout.setContentsMargins(0, GRID, GRID // 2, 0)
        self.setLayout(layout)

    def _pieces(self) -> list[Piece]:
        """The chosen piece, and its like on the slots that are marked with it."""
        piece, stacks = self.session.piece, self.session.suit.stacks
        if not piece:
            return []
        return [own for slot in self._dresser.slots() for own in stacks[slot] if own.armor == piece.armor]

    def _make(self, armor: ArmorType, key: str) -> None:
        session, pieces = self.session, self._pieces()
        suit = crafted(session.suit, pieces, armor)
        session.rank = armor.rank
        session.edit_suit(f"craft {armor.name}", suit, merge=(suit.name, pieces[0].place, session.system.id, key))

    def _set_figure(self, key: str, value: Any) -> None:
        system, piece = self.session.system, self._pieces()[0]
        if value is None:
            value = piece.type.blocks.get(system.id, EMPTY).get(key)
        self._make(with_system_figure(piece.armor, system, key, value), key)

    def _set_basic(self, key: str, value: Any) -> None:
        piece = self._pieces()[0]
        armor = piece.armor.with_figure(key, piece.type.basics.get(key) if value is None else value)
        ARMOR_BASICS.check(armor.basics)
        self._make(armor, key)

    def _set_fit(self, ill_fitting: bool) -> None:
        pieces = (replace(piece, ill_fitting=ill_fitting) for piece in self._pieces())
        self.session.edit_suit("change the fit", self.session.suit.with_pieces(pieces))

    def _reset_figures(self) -> None:
        with self.session.refusing():
            self._make(self._pieces()[0].type, "")

    def _keep(self) -> None:
        session, pieces = self.session, self._pieces()

        def act(values: Figures) -> None:
            name = read_name(values["name"])
            if name in session.items.types:
                raise UserError(f"there is already a type named {quoted(name)}")
            armor = replace(pieces[0].armor, name=name)
            suit = session.suit.with_pieces(replace(own, type=armor, basics=EMPTY, blocks=EMPTY) for own in pieces)
            own_catalog = session.catalog.own.with_items([armor])
            session.edit(f"keep {name}", session.campaign.with_suits(suit), own_catalog=own_catalog)

        name = Field("name", "Name", "text", required=True, high=limits.NAME)
        dialogs.fill_in(self, "Keep as a type", [name], "Keep", act, Frozen(name=f"Custom {pieces[0].name}"))

    def refresh(self) -> None:
        session, pieces = self.session, self._pieces()
        self._body.setVisible(bool(pieces))
        if not pieces:
            self._title.setText("Nothing to craft")
            self._summary.setText("Choose a piece on the doll, or put one on from the catalog.")
            return
        piece, system, rated = pieces[0], session.system, session.rated
        armor = piece.armor
        self._title.setText(f"{piece.name}: {describe(own.slot for own in pieces)}")
        if system.id not in armor.blocks:
            self._summary.setText(f"It has no {system.name} figures. Type one to rate it.")
        elif piece.slot not in system.slots:
            self._summary.setText(f"{system.name} does not count this slot.")
        else:
            cost = f", {system.stat['cost'].show(rated.piece_cost(piece))}" if "cost" in system.stat else ""
            self._summary.setText(f"One piece, new: {units.weight(rated.piece_weight(piece))}{cost}")
        self.figures.of(system).set_values(armor.blocks.get(system.id, EMPTY), source_tags(armor, f"{system.id}."))
        self.basics.set_values(armor.basics.updated({"metal": armor.metal}), source_tags(armor))
        self.ill_fitting.setChecked(piece.ill_fitting)
        self._reset.setEnabled(bool(piece.basics or piece.blocks))
