"""What can be exported. Text covers the selected suits, and a picture the chosen one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from workshop.base.numbers import counted
from workshop.files.campaign.sharing import players_campaign, suits_text
from workshop.files.exports.bbcode import bbcode
from workshop.files.exports.markdown import markdown
from workshop.files.exports.sheet import Sheet
from workshop.files.spreadsheets.export import catalog_csv, roster_csv
from workshop.model.suit import Suit
from workshop_ui.shell.exporting import pictures
from workshop_ui.shell.exporting.targets import Export
from workshop_ui.shell.suits import selected

if TYPE_CHECKING:
    from workshop_ui.shell.window import Window


def _text(suits: Sequence[Suit], kind: str, ending: str, text: str, for_player: bool) -> Export:
    name = suits[0].name if len(suits) == 1 else counted(len(suits), "suit")
    return Export(name, kind, ending, text.encode(), has_notes=not for_player and any(suit.notes for suit in suits))


def _sheets(window: "Window", for_player: bool) -> list[Sheet]:
    session = window.session
    return [Sheet.of(session.campaign, suit, session.attack, for_player=for_player) for suit in selected(window)]


def as_markdown(window: "Window", for_player: bool = False) -> Export:
    return _text(selected(window), "Markdown", "md", markdown(_sheets(window, for_player)), for_player)


def as_bbcode(window: "Window", for_player: bool = False) -> Export:
    return _text(selected(window), "BBCode", "bbcode", bbcode(_sheets(window, for_player)), for_player)


def as_campaign(window: "Window", for_player: bool = False) -> Export:
    suits = selected(window)
    return _text(suits, "text", "toml", suits_text(window.session.campaign, suits, for_player=for_player), for_player)


def as_players_campaign(window: "Window") -> Export:
    session, suits = window.session, selected(window)
    text = players_campaign(session.campaign, suits, session.catalog.items)
    export = _text(suits, "a campaign file", "armor.toml", text, for_player=True)
    # Never the name of the GM's own file.
    return export._replace(name=f"{export.name} (player's copy)")


def as_roster(window: "Window") -> Export:
    campaign = window.session.campaign
    has_notes = bool(campaign.encounter_notes) or any(suit.notes for suit in campaign.suits)
    return Export("roster", "CSV", "csv", roster_csv(campaign, campaign.suits).encode("utf-8-sig"), has_notes=has_notes)


def as_catalog(window: "Window") -> Export:
    items = window.session.items
    text = catalog_csv([*items.types.values(), *items.weapons.values()])
    return Export("catalog", "CSV", "csv", text.encode("utf-8-sig"))


def as_png(window: "Window") -> Export:
    return Export(window.session.suit_name, "PNG", "png", pictures.png(window.session.rated))


def as_svg(window: "Window") -> Export:
    return Export(window.session.suit_name, "SVG", "svg", pictures.svg(window.session.rated), "image/svg+xml")
