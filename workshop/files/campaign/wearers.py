"""Wearers as a file's tables."""

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted, raw_text
from workshop.base.fields import Form, read_name
from workshop.files.campaign.pieces import FIT_KEYS, fit_table, pieces_table, read_fit, read_pieces
from workshop.files.campaign.references import References, is_id
from workshop.files.campaign.tables import (
    Table,
    listed,
    one_or_more,
    plain,
    read_blocks,
    read_notes,
    read_part,
    required,
    table,
    without_empty,
)
from workshop.model.body import Body
from workshop.model.group import PARTY
from workshop.model.ids import Id
from workshop.model.items import Category, Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.model.wearer import RESTRICTIONS, WEARER, Outfit, Restrictions, Wearer

_GEAR_KEYS = {"weapon": Role.WEAPON, "shield": Role.SHIELD, "natural": Role.NATURAL, "wards": Role.WARD}
WEARER_KEYS = frozenset(("name", "encounter", "notes", "pieces", "pack", "outfits", "id")).union(
    FIT_KEYS, _GEAR_KEYS, WEARER.fields, RESTRICTIONS.fields
)
_MOST_EQUIPPED = limits.SLOTS * len(Category) + limits.WARDS + len(_GEAR_KEYS)


def read_wearer(name: str, raw: Table, references: References, group: Id = PARTY) -> Wearer:
    """Reads all of a wearer but its name and its encounter."""
    blocks = read_blocks(raw, lambda system, block: system.wearer.read(_with_attack_as_text(block)), WEARER_KEYS)
    fit = read_fit(raw, references)
    pieces: list[Piece] = []
    for number, piece in enumerate(listed(raw.get("pieces", []), "suits.pieces"), 1):
        with at_place(f"piece {number}"):
            pieces += read_pieces(piece, references, fit.body)
        if len(pieces) > _MOST_EQUIPPED:
            # Some place is taken twice by now, which `wearing` will report.
            break
    for key, role in _GEAR_KEYS.items():
        for piece in one_or_more(raw[key]) if key in raw else ():
            with at_place(key):
                pieces += read_pieces(piece, references, fit.body, role=role)
    return Wearer(
        name,
        Suit(fit).wearing(pieces),
        pack=read_stored(raw, "pack", references, fit.body),
        outfits=_read_outfits(raw, references, fit.body),
        restrictions=Restrictions(**read_part(raw, RESTRICTIONS)),
        blocks=blocks,
        notes=read_notes(raw),
        group=group,
        id=references.id(raw.get("id")),
        **read_part(raw, WEARER),
    )


def _with_attack_as_text(block: object) -> object:
    """An attack of fixed damage is a bare number, which people write without quotes."""
    if isinstance(block, dict) and type(block.get("attack")) is int:
        return block | {"attack": raw_text(block["attack"])}
    return block


def read_stored(raw: Table, key: str, references: References, body: Body) -> tuple[Piece, ...]:
    """Reads a list of pieces that are not equipped."""
    pieces: list[Piece] = []
    for number, piece in enumerate(listed(raw.get(key, []), key), 1):
        with at_place(f"{key}: piece {number}"):
            pieces += read_pieces(piece, references, body, stored=True)
    return tuple(pieces)


def _read_outfits(raw: Table, references: References, body: Body) -> tuple[Outfit, ...]:
    outfits: dict[str, Outfit] = {}
    for number, outfit in enumerate(listed(raw.get("outfits", []), "suits.outfits"), 1):
        with at_place(f"outfit {number}"):
            name = read_name(required(table(outfit, ("name", "owned", "to_buy")), "name"))
            if name in outfits:
                raise UserError(f"two outfits are named {quoted(name)}")
            owned = tuple(filter(is_id, listed(outfit.get("owned", []), "owned")))
            outfits[name] = Outfit(name, owned, read_stored(outfit, "to_buy", references, body))
    return tuple(outfits.values())


def wearer_table(wearer: Wearer, encounter: str = "") -> Table:
    """Lays a wearer out as `read_wearer` reads it."""
    suit, body = wearer.suit, wearer.body
    gear: Table = {key: pieces_table(suit.by_role[role], body) for key, role in _GEAR_KEYS.items()}
    return (
        without_empty(name=wearer.name, encounter=encounter, notes=wearer.notes)
        | fit_table(suit.fit)
        | _unusual(wearer, WEARER)
        | _unusual(wearer.restrictions, RESTRICTIONS)
        | plain(wearer.blocks)
        | {key: lines if key == "wards" else lines[0] for key, lines in gear.items() if lines}
        | without_empty(
            pieces=pieces_table(suit.by_role[Role.ARMOR], body),
            pack=pieces_table(wearer.pack, body, stored=True),
            outfits=[_outfit_table(outfit, wearer) for outfit in wearer.outfits],
        )
        | {"id": wearer.id}
    )


def _unusual(holder: object, form: Form) -> Table:
    return {field.key: value for field in form if (value := getattr(holder, field.key)) != field.default}


def _outfit_table(outfit: Outfit, wearer: Wearer) -> Table:
    owned = [piece for piece in outfit.owned if piece in wearer.owned]
    to_buy = pieces_table(outfit.to_buy, wearer.body, stored=True)
    return {"name": outfit.name} | without_empty(owned=owned, to_buy=to_buy)
