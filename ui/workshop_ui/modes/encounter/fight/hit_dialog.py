"""A hit as a form, for entering or correcting one without knowing how it is typed."""

from PySide6.QtWidgets import QWidget

from workshop.base.fields import Field
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.model.event import Event
from workshop.model.items import DAMAGE_TYPE
from workshop.play import turns
from workshop.play.corrections import hit_of
from workshop.play.entry import enter
from workshop.play.hits import hit_text, parse_hit
from workshop.rules import system_named
from workshop_ui.modes.encounter.fight.table import GameTable
from workshop_ui.widgets.dialogs import fill_in

_TARGET = "target"


def enter_hit(table: GameTable, parent: QWidget) -> None:
    """Asks for every field of a hit on the selected combatants."""
    session = table.session

    def hit(values: Figures) -> None:
        table.apply(lambda scene: enter(scene, hit_text(Frozen(type=DAMAGE_TYPE.default).updated(values))))

    fill_in(parent, f"Hit {session.selection_title}", session.system.hit_form(session.wearer.body), "Hit", hit)


def correct_hit(table: GameTable, parent: QWidget, event: Event) -> None:
    """Shows a logged hit and its target, to be changed."""
    campaign, system = table.session.campaign, system_named(event.rules)
    target, earlier = campaign.by_id[event.wearers[0]], hit_of(campaign, event)
    names = dict.fromkeys(wearer.name for wearer in (*turns.combatants(campaign, table.encounter), target))
    targets = Field(_TARGET, "Target", "choice", default=target.name, choices=tuple(names))

    def correct(values: Figures) -> None:
        dice = values.updated({_TARGET: None})
        changed = {key: value for key, value in dice.items() if earlier.get(key) != value}
        hit = parse_hit(hit_text(changed), system, EMPTY, target.body, over=dice)
        name = values.get(_TARGET, target.name)
        table.apply(lambda scene: enter(scene, f"#{event.number} = {name}: {hit_text(hit)}"))

    fields = (targets, *system.hit_form(target.body))
    fill_in(parent, f"Correct hit #{event.number}", fields, "Correct", correct, earlier)
