"""Write suits as PDF, Markdown or BBCode, or a file's types or roster as CSV."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from workshop.base.errors import UserError, unknown
from workshop.base.frozen import EMPTY
from workshop.cli.common import Opened, add_file_arguments, open_file
from workshop.cli.renderers import renderer
from workshop.files.campaign.sharing import players_copy
from workshop.files.disk import write_atomically
from workshop.files.exports.bbcode import bbcode
from workshop.files.exports.markdown import markdown
from workshop.files.exports.pack import PAPERS, Pack
from workshop.files.exports.sheet import Sheet
from workshop.model.suit import Suit

NAME = "export"


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser, as_json=False)
    parser.add_argument("--to", type=Path, required=True, metavar="OUT", help=f"ends in {_ENDINGS}")
    parser.add_argument("--encounter", metavar="NAME", help="every suit of one encounter")
    parser.add_argument("--all", action="store_true", help="every suit")
    parser.add_argument("--player", action="store_true", help="a player's copy, without the GM's notes")
    pdf = parser.add_argument_group("PDF")
    pdf.add_argument("--layout", choices=("sheets", "cards"), help="default: cards with --encounter or --all")
    pdf.add_argument("--paper", type=str.lower, choices=tuple(PAPERS), default="a4", help="default: a4")
    pdf.add_argument("--reminder", action="store_true", help="add a page of rulings, house rules and encounter notes")
    parser.epilog = (
        "CSV holds the file's types and weapons; with --suit, --encounter or --all, a roster of those suits."
    )


def run(options: Namespace) -> None:
    if not (write := _FORMATS.get(options.to.suffix.lower())):
        raise UserError(f"{options.to}: --to must end in {_ENDINGS}")
    if _selectors(options) > 1:
        raise UserError(f"{options.file}: give only one of --suit, --encounter and --all")
    write_atomically(options.to, write(open_file(options)))


def _selectors(options: Namespace) -> int:
    return (options.suit is not None) + (options.encounter is not None) + int(options.all)


def _suits(opened: Opened) -> tuple[Suit, ...]:
    first, campaign, encounter = opened.suit, opened.campaign, opened.options.encounter
    if encounter is None:
        return campaign.suits if opened.options.all else (first,)
    if encounter not in campaign.encounters:
        with opened.place("--encounter"):
            raise unknown("encounter", encounter, filter(None, campaign.encounters))
    return tuple(suit for suit in campaign.suits if suit.encounter == encounter)


def _sheets(opened: Opened) -> list[Sheet]:
    return [Sheet.of(opened.campaign, suit, for_player=opened.options.player) for suit in _suits(opened)]


def _pdf(opened: Opened) -> bytes:
    options = opened.options
    cards = options.layout == "cards" if options.layout else options.all or options.encounter is not None
    pack = Pack(opened.campaign, _suits(opened), cards, options.paper, options.player, options.reminder)
    return renderer("pages", options.to)(pack)


def _csv(opened: Opened) -> bytes:
    from workshop.files.spreadsheets.export import catalog_csv, roster_csv

    campaign = opened.campaign
    if not _selectors(opened.options):
        text = catalog_csv([*campaign.types.values(), *campaign.weapons.values()])
    elif opened.options.player:
        text = roster_csv(replace(campaign, encounter_notes=EMPTY), map(players_copy, _suits(opened)))
    else:
        text = roster_csv(campaign, _suits(opened))
    return text.encode("utf-8-sig")


_FORMATS: dict[str, Callable[[Opened], bytes]] = {
    ".pdf": _pdf,
    ".md": lambda opened: markdown(_sheets(opened)).encode(),
    ".bbcode": lambda opened: bbcode(_sheets(opened)).encode(),
    ".csv": _csv,
}
_ENDINGS = ".pdf, .md, .bbcode or .csv"
