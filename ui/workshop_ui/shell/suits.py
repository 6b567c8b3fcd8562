"""The Suit menu: adding, copying, naming and removing suits."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from workshop.base import limits
from workshop.base.fields import Field, read_name
from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import counted
from workshop.model.campaign import free_name
from workshop.model.suit import Suit
from workshop.play import squad
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs


def _encounter_field(session: Session, parent: QWidget) -> Field:
    return replace(squad.OPTIONS["encounter"], choices=tuple(filter(None, session.campaign.encounters)))


def add(session: Session, parent: QWidget) -> None:
    suit = Suit(free_name("New suit", session.campaign.positions), encounter=session.suit.encounter)
    session.edit("add a suit", session.campaign.with_suits(suit), choose=suit.name)


def duplicate(session: Session, parent: QWidget) -> None:
    copy = replace(session.suit, name=free_name(session.suit_name, session.campaign.positions), log=())
    session.edit(f"duplicate {session.suit_name}", session.campaign.with_suits(copy), choose=copy.name)


def delete(session: Session, parent: QWidget) -> None:
    names = {suit.name for suit in session.selected}
    what = session.suit_name if len(names) == 1 else counted(len(names), "suit")
    session.edit(f"delete {what}", session.campaign.without_suits(names))
    session.say(f"Deleted {what}. Undo brings it back.")


def rename(session: Session, parent: QWidget) -> None:
    """With several selected, only their encounter changes."""
    suits = session.selected
    name = Field("name", "Name", "text", required=True, high=limits.NAME)

    def act(values: Figures) -> None:
        encounter = values.get("encounter", "").strip()
        campaign = session.campaign.with_suits(*(replace(suit, encounter=encounter) for suit in suits))
        new = read_name(values["name"])
        session.edit("rename or regroup", campaign.renamed(session.suit_name, new), choose=new)

    fields = [name, _encounter_field(session, parent)][len(suits) > 1 :]
    values = Frozen(name=session.suit_name, encounter=session.suit.encounter)
    title = "Rename or regroup" if len(suits) == 1 else f"Regroup {len(suits)} suits"
    dialogs.fill_in(parent, title, fields, "Apply", act, values)


def make_squad(session: Session, parent: QWidget) -> None:

    model = session.suit_name

    def act(options: Figures) -> None:
        members = squad.squad(session.campaign, session.suit, options)
        session.edit("make a squad", session.campaign.with_suits(*members), choose=members[0].name)
        session.say(f"Added {counted(len(members), 'suit')}. {model} stays too, unless you delete it.")

    fields = (squad.OPTIONS.fields | {"encounter": _encounter_field(session, parent)}).values()
    name = session.suit_name[: int(squad.OPTIONS["name"].high)]
    values = squad.OPTIONS.fill(Frozen(name=name, encounter=session.suit.encounter))
    dialogs.fill_in(parent, f"Make a squad from {session.suit_name}", fields, "Make squad", act, values)


def heal(session: Session, parent: QWidget) -> None:
    healed = (replace(suit, harm=0, stun=0) for suit in session.selected)
    session.edit("heal", session.campaign.with_suits(*healed))


def clear_log(session: Session, parent: QWidget) -> None:
    cleared = (replace(suit, log=()) for suit in session.selected)
    session.edit("clear the hit log", session.campaign.with_suits(*cleared))
