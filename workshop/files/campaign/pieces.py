"""Pieces as a file's tables. Armor that differs only by its slot shares one table."""

from collections.abc import Iterable
from typing import Any

from workshop.base.errors import UserError, at_place, quoted, raw_text
from workshop.base.fields import Field, Form, read_name
from workshop.base.frozen import EMPTY, Blocks, Frozen
from workshop.files.campaign.references import References
from workshop.files.campaign.tables import (
    Table,
    one_or_more,
    plain,
    read_blocks,
    read_part,
    required,
    table,
    without_empty,
)
from workshop.model.body import HUMAN, Body, slot_key
from workshop.model.items import ROLE_LABELS, ArmorType, Role, Weapon, basics_form
from workshop.model.piece import WHOLE, Fit, Piece, usual_fit
from workshop.model.wearer import MEASUREMENTS
from workshop.play.catalog_edits import check_own_figures

FIT_KEYS = ("body", *MEASUREMENTS.fields)
_FLAGS = Form(
    Field("ill_fitting", "Ill-fitting", "switch"),
    Field("acquired", "Acquired", "switch"),
    Field("keep", "Keep", "switch"),
)
_DAMAGE_TYPE = "damage_type"
"""On a piece, `type` names its catalog entry, so a weapon's own damage type goes by this key."""
OWN_KEYS = ("type", "on", "name", "role", "wear", "wear_on", "made_for", "id", *_FLAGS.fields)
_PIECE_KEYS = {role: frozenset((*OWN_KEYS, *basics_form(role).fields)) for role in Role}
_PIECE_KEYS[Role.WEAPON] |= {_DAMAGE_TYPE}


def read_fit(raw: Table, references: References) -> Fit:
    """Reads the FIT_KEYS of a table."""
    body = references.body(raw.get("body", HUMAN.name))
    given = read_part(raw, MEASUREMENTS)
    return Fit(body, given.get("size", body.size), given.get("body_weight", body.weight))


def fit_table(fit: Fit) -> Table:
    """Leaves out what is usual for the body."""
    body = fit.body
    pairs = {"body": (body.name, HUMAN.name), "size": (fit.size, body.size), "body_weight": (fit[2], body.weight)}
    return {key: value for key, (value, usual) in pairs.items() if value != usual}


def read_pieces(
    raw: object, references: References, body: Body, *, role: Role | None = None, stored: bool = False
) -> list[Piece]:
    """Reads one table, or a mere name, as pieces for that body. `stored` pieces lie in a pack or a stash."""
    given = {"type": raw} if isinstance(raw, str) else dict(table(raw))
    by_hand, ids = "id" not in given, iter(one_or_more(given.pop("id", None)))
    # Squads and checkpoints repeat the same few tables, which then need checking only once.
    key = _likeness(given), body, role, stored
    if (known := references.piece_tables.get(key)) is None or key[0] is None:
        known = references.piece_tables[key] = _read_table(given, references, body, role, stored)
    item, places, shared = known
    if by_hand and "on" in given and isinstance(item, ArmorType) and item.covers and "covers" not in given:
        # A ready-made item goes on whole, whichever of its slots is named.
        return read_pieces(
            {key: given[key] for key in given if key != "on"}, references, body, role=role, stored=stored
        )
    return [Piece(item, slots, *shared, references.id(next(ids, None))) for slots in places]  # type: ignore[call-arg]


def _likeness(given: Table) -> str | None:
    try:
        return repr(given)
    except (ValueError, RecursionError):
        return None


def _read_table(
    given: Table, references: References, body: Body, role: Role | None, stored: bool
) -> tuple[ArmorType | Weapon, list[tuple[str, ...]], tuple[Any, ...]]:
    """Returns the type, the slots of each piece, and the other attributes of Piece but its id."""
    item = _item(given, references, role)
    blocks = read_blocks(
        given, lambda system, block: system.form(item.role).for_pieces.read_some(block), _PIECE_KEYS[item.role]
    )
    figures = {"type" if key == _DAMAGE_TYPE else key: given[key] for key in given.keys() - OWN_KEYS}
    basics = read_part(figures, basics_form(item.role).for_pieces)
    made_for = None
    if "made_for" in given:
        with at_place("made_for"):
            made_for = read_fit(table(given["made_for"], FIT_KEYS), references)
    covers = basics.get("covers", item.covers) if isinstance(item, ArmorType) else ()
    words = _slot_words(given, item, covers)
    if stored and not made_for and not body.has(words) and (other := references.body_with(words)):
        # A person may carry barding, and a horse a mail shirt.
        made_for = usual_fit(other)
    places = _places(words, item, made_for.body if made_for else body, whole=bool(covers), any_slot=bool(made_for))
    name, wear, flags = read_name(given["name"]) if "name" in given else "", _read_wear(given), read_part(given, _FLAGS)
    marks = flags.get("ill_fitting", False), flags.get("acquired", stored), flags.get("keep")
    shared = (basics, blocks, name, wear, made_for, *marks)
    if basics or blocks:
        check_own_figures(Piece(item, places[0], basics, blocks))
    return item, places, shared


def _item(given: Table, references: References, role: Role | None) -> ArmorType | Weapon:
    name = required(given, "type")
    if Role.WEAPON in (role, given.get("role")):
        return references.item("weapon", name, "weapons")
    item = references.item("type", name, "types", *(() if role else ("weapons",)))
    if role and item.role is not role:
        raise UserError(f'{quoted(item.name)} is no {ROLE_LABELS[role].lower()}; its type needs role = "{role}"')
    return item


def _slot_words(given: Table, item: ArmorType | Weapon, covers: tuple[str, ...]) -> list[str]:
    if item.role is not Role.ARMOR:
        return []
    return list(map(raw_text, one_or_more(given.get("on", list(covers)) if covers else required(given, "on"))))


def _places(
    words: list[str], item: ArmorType | Weapon, body: Body, *, whole: bool, any_slot: bool
) -> list[tuple[str, ...]]:
    """Returns the slots of each piece. With `any_slot`, the body may have lost a slot since the piece was made."""
    if item.role is not Role.ARMOR:
        return [()]
    lacking = [word for word in words if any_slot and not body.has([word])]
    slots = (*body.expand(word for word in words if word not in lacking), *map(slot_key, lacking))
    if not slots:
        raise UserError("on names no slot")
    return [slots] if whole else [(slot,) for slot in slots]


def _read_wear(given: Table) -> Frozen[Blocks]:
    if "wear" not in given and "wear_on" not in given:
        return EMPTY
    with at_place("wear_on"):
        by_slot = {slot_key(slot): raw for slot, raw in table(given.get("wear_on", {})).items()}
    wear = {}
    for slot, raw in (by_slot | {WHOLE: given.get("wear", {})}).items():
        with at_place(f"wear_on: {quoted(slot)}" if slot else "wear"):
            if blocks := read_blocks(raw, lambda system, block: system.wear.read(block)):
                wear[slot] = blocks
    return Frozen(wear)


def piece_table(piece: Piece, *, stored: bool = False) -> Table:
    """Lays out all of a piece but its slots and its id."""
    basics = {_DAMAGE_TYPE if key == "type" else key: value for key, value in plain(piece.basics).items()}
    wear = plain(piece.wear)
    return (
        {"type": piece.type.name}
        | without_empty(role=stored and piece.role is Role.WEAPON and Role.WEAPON, name=piece.own_name)
        | basics
        | plain(piece.blocks)
        | without_empty(wear=wear.pop(WHOLE, None), wear_on=wear, ill_fitting=piece.ill_fitting)
        | ({"made_for": fit_table(piece.made_for)} if piece.made_for else {})
        | ({"acquired": piece.acquired} if piece.acquired != stored else {})
        | ({} if piece.keep is None else {"keep": piece.keep})
    )


def pieces_table(pieces: Iterable[Piece], body: Body, *, stored: bool = False) -> list[Table]:
    """Lays out pieces for that body. Stored ones keep their order, so only neighbours share a table."""
    lines: list[tuple[Table, list[Piece]]] = []
    for piece in pieces:
        shared = piece_table(piece, stored=stored)
        candidates = lines[-1:] if stored else lines
        if fellows := next(
            (run for other, run in candidates if other == shared and _follows(piece, run[-1], body)), None
        ):
            fellows.append(piece)
        else:
            lines.append((shared, [piece]))
    return [
        {"type": shared["type"]} | _on(run, body) | shared | {"id": _bare([p.id for p in run])} for shared, run in lines
    ]


def _follows(piece: Piece, previous: Piece, body: Body) -> bool:
    slots = list((piece.made_for.body if piece.made_for else body).slot)
    if piece.ready_made or piece.type != previous.type or not piece.slots:
        return False
    return previous.slots[0] in slots and piece.slots[0] in slots[slots.index(previous.slots[0]) + 1 :]


def _on(run: list[Piece], body: Body) -> Table:
    first = run[0]
    body = first.made_for.body if first.made_for else body
    slots = tuple(slot for piece in run for slot in piece.slots)
    implied = first.ready_made and body.has(first.armor.covers) and body.expand(first.armor.covers) == slots
    return {"on": _bare(body.abbreviate(slots))} if slots and not implied else {}


def _bare(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values
