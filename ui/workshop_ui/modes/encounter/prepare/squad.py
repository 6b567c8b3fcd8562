"""The dialog that makes a squad."""

from dataclasses import replace
from random import randrange

from PySide6.QtWidgets import QWidget

from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import counted
from workshop.model.group import PARTY
from workshop.play.squad import OPTIONS, kind_of, squad
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs


def make_squad(session: Session, parent: QWidget) -> None:
    campaign, model = session.campaign, session.wearer

    def apply(options: Figures) -> None:
        grown = squad(campaign, model, options, session.items, randrange(10**9))
        members = grown.wearers[-OPTIONS.fill(options)["count"] :]
        session.edit("make a squad", grown, choose=members[0].id)
        became = (
            f" {model.name} is now {members[0].name}."
            if members[0].id == model.id and members[0].name != model.name
            else ""
        )
        session.say(f"Made a squad of {counted(len(members), 'wearer')}.{became}")

    encounter = replace(OPTIONS["encounter"], choices=tuple(group.name for group in campaign.groups))
    group = session.encounter if model.group == PARTY and session.encounter else campaign.group(model.group)
    is_hero = model.group == PARTY and bool(model.purse or model.notes or model.outfits or model.pack)
    values = Frozen(name=kind_of(model)[: int(OPTIONS["name"].high)], encounter=group.name, keep=is_hero)
    fields = (OPTIONS.fields | {"encounter": encounter}).values()
    dialogs.fill_in(parent, f"Make a squad from {model.name}", fields, "Make squad", apply, OPTIONS.fill(values))
