"""What can be exported. Text covers the selected suits, and a picture the chosen one."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from workshop.base.numbers import counted
from workshop.files.campaign.sharing import players_campaign, suits_text
from workshop.files.exports.bbcode import bbcode
from workshop.files.exports.markdown import markdown
from workshop.files.exports.sheet import Sheet
from workshop.files.spreadsheets.export import catalog_csv, roster_csv
from workshop.model.suit import Suit
from workshop_ui.shell.exporting import pictures
from workshop_ui.shell.exporting.targets import Export
from workshop_ui.state.session import Session


def _text(suits: Sequence[Suit], kind: str, ending: str, text: str, for_player: bool) -> Export:
    name = suits[0].name if len(suits) == 1 else counted(len(suits), "suit")
    return Export(name, kind, ending, text.encode(), has_notes=not for_player and any(suit.notes for suit in suits))


def _sheets(session: Session, parent: QWidget, for_player: bool) -> list[Sheet]:
    return [Sheet.of(session.campaign, suit, session.attack, for_player=for_player) for suit in session.selected]


def as_markdown(session: Session, parent: QWidget, for_player: bool = False) -> Export:
    return _text(session.selected, "Markdown", "md", markdown(_sheets(session, parent, for_player)), for_player)


def as_bbcode(session: Session, parent: QWidget, for_player: bool = False) -> Export:
    return _text(session.selected, "BBCode", "bbcode", bbcode(_sheets(session, parent, for_player)), for_player)


def as_campaign(session: Session, parent: QWidget, for_player: bool = False) -> Export:
    suits = session.selected
    return _text(suits, "text", "toml", suits_text(session.campaign, suits, for_player=for_player), for_player)


def as_players_campaign(session: Session, parent: QWidget) -> Export:
    suits = session.selected
    text = players_campaign(session.campaign, suits, session.catalog.items)
    export = _text(suits, "a campaign file", "armor.toml", text, for_player=True)
    # Never the name of the GM's own file.
    return export._replace(name=f"{export.name} (player's copy)")


def as_roster(session: Session, parent: QWidget) -> Export:
    campaign = session.campaign
    has_notes = bool(campaign.encounter_notes) or any(suit.notes for suit in campaign.suits)
    return Export("roster", "CSV", "csv", roster_csv(campaign, campaign.suits).encode("utf-8-sig"), has_notes=has_notes)


def as_catalog(session: Session, parent: QWidget) -> Export:
    items = session.items
    text = catalog_csv([*items.types.values(), *items.weapons.values()])
    return Export("catalog", "CSV", "csv", text.encode("utf-8-sig"))


def as_png(session: Session, parent: QWidget) -> Export:
    return Export(session.suit_name, "PNG", "png", pictures.png(session.rated))


def as_svg(session: Session, parent: QWidget) -> Export:
    return Export(session.suit_name, "SVG", "svg", pictures.svg(session.rated), "image/svg+xml")
