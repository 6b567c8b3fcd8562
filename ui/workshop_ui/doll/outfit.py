"""From a rated suit to what the figure wears."""

from collections.abc import Callable, Collection

from workshop.model.items import Piece
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import State
from workshop_ui.doll.art import Outfit, Worn

_LIMB_OF = {"hands": "right_arm", "feet": "right_leg"}


def outfit_of(
    rated: Rated,
    state: State | None = None,
    *,
    tint: Callable[[Piece], str] | None = None,
    ghosts: Collection[tuple[str, int]] = (),
) -> Outfit:
    """`ghosts` are the places of previewed pieces. A piece that the system cannot rate is a ghost too."""
    state = rated.state if state is None else state
    outfit: dict[str, tuple[Worn, ...]] = {}
    for slot, stack in rated.suit.stacks.items():
        worn = []
        for piece in stack:
            look, finish = piece.armor.look, piece.armor.basics.get("finish") or None
            if slot not in rated.stacks:
                # Not counted by itself, so it looks as the limb that it is part of.
                limb = next((own for own in outfit[_LIMB_OF[slot]] if own.look == look), Worn(look))
                worn.append(Worn(look, limb.stage, False, piece.place in ghosts, limb.tint, finish))
            elif rated.system.id not in piece.armor.blocks:
                worn.append(Worn(look, ghost=True, finish=finish))
            else:
                stage, half = rated.condition(state, piece).stage, rated.is_half(piece)
                worn.append(Worn(look, stage, half, piece.place in ghosts, tint(piece) if tint else None, finish))
        outfit[slot] = tuple(worn)
    return outfit
