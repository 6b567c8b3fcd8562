"""Describes the wearer that a stat block gave, so that the user can check it against the text."""

import re

from workshop.base.frozen import EMPTY
from workshop.base.numbers import counted, show
from workshop.files.stat_blocks.wearers import ReadBlock
from workshop.model.items import ROLE_LABELS, Role
from workshop.model.piece import Piece

_PROTECTION = ("ar", "sdc", "pd", "dr", "parry")


def summary(block: ReadBlock) -> list[tuple[str, str]]:
    """Returns a title and a text for its health, each thing that protects it, how it fights, and its pack."""
    wearer, system = block.wearer, block.system
    figures = wearer.blocks.get(system.id, EMPTY)
    health = [counted(wearer.hit_points, "hit point"), *(f"{sdc} body SDC" for sdc in [figures.get("body_sdc")] if sdc)]
    lines = [("Health", ", ".join(health))]
    designs = {(piece.name, piece.blocks): piece for piece in wearer.suit.pieces if piece.role is not Role.WEAPON}
    lines += [(ROLE_LABELS[piece.role], _described(piece, block)) for piece in designs.values()]
    attack = re.sub(r" ([+-]\d+)", r" at \1 to strike", figures.get("attack", "").removesuffix(" missile"))
    fighting = [f"{block.weapon} {attack}".strip()] if attack else []
    fighting += [f"{counted(figures['attacks'], 'attack')} a round"] if "attacks" in figures else []
    fighting += [f"parry {figures['parry']:+}"] if "parry" in figures else []
    fighting += [f"{key} {figures[key]}" for key in ("skill", "defense") if key in figures]
    lines += [("Fighting", ", ".join(fighting))] * bool(fighting)
    return lines + [("In the pack", ", ".join(dict.fromkeys(piece.name for piece in wearer.pack)))] * bool(wearer.pack)


def _described(piece: Piece, block: ReadBlock) -> str:
    form, stated, body = block.system.form(piece.role), piece.item.blocks[block.system.id], block.wearer.body
    size = body.size if piece.role is Role.ARMOR and not piece.ready_made else 1
    figures = [
        f"{form[key].label} {show(stated[key] * (size if key == 'sdc' else 1))}" for key in _PROTECTION if key in stated
    ]
    places = [body.describe(piece.slots)] if piece.ready_made else []
    return ", ".join(part for part in (piece.name, *figures, *places) if part == piece.name or part not in piece.name)
