"""What is open and what is chosen in it. Every edit goes through here, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from workshop.analysis.curves import Curve
from workshop.base.errors import UserError
from workshop.base.frozen import Figures
from workshop.files.catalog import Catalog, overlaid, own_catalog_path
from workshop.model.campaign import Campaign
from workshop.model.items import Piece
from workshop.model.suit import Suit
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import State
from workshop.rules.api.system import RuleSystem

_UNDO_STEPS = 500


class _Snapshot(NamedTuple):
    campaign: Campaign
    catalog: Catalog
    suit_name: str


class _Edit(QUndoCommand):
    def __init__(self, session: "Session", text: str, before: _Snapshot, after: _Snapshot, merge: object) -> None:
        super().__init__(text)
        self._session, self._before, self._after, self._merge = session, before, after, merge

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._merge != self._merge:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._session._restore(self._after)

    def undo(self) -> None:
        self._session._restore(self._before)


@dataclass(frozen=True)
class Peek:
    """A look at what is not so. It changes no data."""

    suit: Suit | None = None
    """What a hovered choice would give."""
    worn: int | None = None
    """Where the scrubber stands on the wear curve."""


class Session(QObject):
    changed = Signal()
    """The campaign, the catalog, the selection, the units or the theme."""
    peeked = Signal()
    said = Signal(str, bool)
    """A line for the status bar, and whether it is a refusal."""
    notified = Signal(str)
    """A notice that stays until it is dismissed."""
    mode_wanted = Signal(str)
    command_wanted = Signal(str)

    def __init__(self, campaign: Campaign, catalog: Catalog) -> None:
        super().__init__()
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)
        self.catalog = catalog
        self.slot = "torso"
        self.rank: int | None = None
        """Of the chosen piece within its slot. None is the outermost."""
        self.peek = Peek()
        self.selected_names: list[str] = []
        self._attacks: dict[str, Figures] = {}
        self._items: tuple[tuple[object, ...], Campaign] | None = None
        self.open(campaign)

    def open(self, campaign: Campaign) -> None:
        self.undo_stack.clear()
        campaign = _with_a_suit(campaign)
        self._restore(_Snapshot(campaign, self.catalog, campaign.suits[0].name))

    def _restore(self, snapshot: _Snapshot) -> None:
        self.campaign, self.catalog, self.suit_name = snapshot
        self.refresh()

    def refresh(self) -> None:
        for name in ("rated", "curve", "preview"):
            self.__dict__.pop(name, None)
        self.peek = Peek()
        self.changed.emit()

    # What is chosen

    @property
    def system(self) -> RuleSystem:
        return self.campaign.system

    @property
    def suit(self) -> Suit:
        """There always is one."""
        return self.campaign.suit(self.suit_name)

    @property
    def selected(self) -> list[Suit]:
        """Everyone who is selected in the roster; never empty."""
        names = self.selected_names if self.suit_name in self.selected_names else [self.suit_name]
        return [self.campaign.suit(name) for name in names if name in self.campaign.positions]

    @property
    def piece(self) -> Piece | None:
        return self.suit.piece_at(self.slot, self.rank)

    @property
    def attack(self) -> Figures:
        return self._attacks.get(self.campaign.rules, self.system.default_attack)

    @property
    def probe(self) -> Figures:
        """The attack, at the chosen slot."""
        return self.attack.updated({"at": self.slot if self.slot in self.system.slots else "torso"})

    @cached_property
    def rated(self) -> Rated:
        return self.campaign.rate(self.suit, self.probe)

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.rated)

    @cached_property
    def preview(self) -> Curve | None:
        return Curve(self.campaign.rate(self.peek.suit, self.probe)) if self.peek.suit else None

    @property
    def shown(self) -> tuple[Rated, State]:
        """The chosen suit as it is, or as the scrubber has aged it."""
        if self.peek.worn is None:
            return self.rated, self.rated.state
        return self.curve.new, self.curve.new.aged(self.peek.worn)

    @property
    def items(self) -> Campaign:
        """The `types` and `weapons` to choose from: the catalog's, and the campaign's own over them."""
        campaign = self.campaign
        sources = (self.catalog, campaign.types, campaign.weapons)
        if not self._items or any(a is not b for a, b in zip(sources, self._items[0], strict=True)):
            self._items = sources, overlaid(self.catalog.items, replace(campaign, types=campaign.saved_types()))
        return self._items[1]

    def choose_suit(self, name: str) -> None:
        if name != self.suit_name:
            self.suit_name = name
            self.refresh()

    def choose_slot(self, slot: str, rank: int | None = None) -> None:
        self.slot, self.rank = slot, rank
        self.refresh()

    def choose_attack(self, attack: Figures) -> None:
        self._attacks[self.campaign.rules] = attack
        self.slot = self.rated.slot_of(attack["at"]) if "at" in attack else self.slot
        self.refresh()

    def look_at(self, peek: Peek) -> None:
        if peek != self.peek:
            self.peek = peek
            self.__dict__.pop("preview", None)
            self.peeked.emit()

    # Edits

    def edit(
        self,
        text: str,
        campaign: Campaign | None = None,
        *,
        own_catalog: Campaign | None = None,
        choose: str | None = None,
        merge: object = None,
    ) -> None:
        """One undo step, named `text`. Edits in a row with equal `merge` become one, as keystrokes should."""
        before = _Snapshot(self.campaign, self.catalog, self.suit_name)
        campaign, catalog = _with_a_suit(campaign or self.campaign), self.catalog
        if own_catalog is not None and own_catalog != catalog.own:
            for path, message in catalog.broken:
                if path == own_catalog_path():
                    raise UserError(f"Mend or remove your catalog file first, then start again. {message}")
            catalog = replace(catalog, own=own_catalog)
        if catalog is self.catalog and campaign == self.campaign:
            return
        name = choose or self.suit_name
        if name not in campaign.positions:
            name = campaign.suits[min(self.campaign.positions[self.suit_name], len(campaign.suits) - 1)].name
        self.undo_stack.push(_Edit(self, text, before, _Snapshot(campaign, catalog, name), merge))

    def edit_suit(self, text: str, suit: Suit, *, merge: object = None) -> None:
        self.edit(text, self.campaign.with_suits(suit), merge=merge)

    def switch_rules(self, system: RuleSystem) -> None:
        self.edit(f"switch to {system.name}", replace(self.campaign, rules=system.id))

    def say(self, text: str) -> None:
        self.said.emit(text, False)

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def show_mode(self, name: str) -> None:
        self.mode_wanted.emit(name)

    def run_command(self, name: str) -> None:
        """Runs the menu command of that name."""
        self.command_wanted.emit(name)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Shows a UserError in the status bar."""
        try:
            yield
        except UserError as error:
            self.said.emit(str(error), True)


def _with_a_suit(campaign: Campaign) -> Campaign:
    return campaign if campaign.suits else campaign.with_suits(Suit("New suit"))
