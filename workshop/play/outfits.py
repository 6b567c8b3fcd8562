"""Switching between a wearer's outfits, and setting a design aside as one."""

from dataclasses import replace

from workshop.model.wearer import Outfit, Wearer


def is_equipped(wearer: Wearer, outfit: Outfit) -> bool:
    """Tells whether the wearer has on exactly that outfit."""
    wanted = {piece.id for piece in wearer.outfit_suit(outfit).pieces}
    return wanted == {piece.id for piece in wearer.suit.pieces}


def switched(wearer: Wearer, outfit: Outfit) -> Wearer:
    """Equips an outfit. Even plain pieces go to the pack when they come off, so that no design is lost."""
    dressed = wearer.switch_to(outfit)
    return dressed.receive(piece for piece in wearer.suit.pieces if piece.id not in dressed.owned)


def without_outfit(wearer: Wearer, name: str) -> Wearer:
    """Forgets an outfit. The pieces that the wearer owns stay."""
    return replace(wearer, outfits=tuple(outfit for outfit in wearer.outfits if outfit.name != name))


def set_aside(name: str, designed: Wearer, before: Wearer) -> Wearer:
    """Keeps a design as an outfit to try, and dresses the wearer as it was `before` the design.

    The pieces that the design added go on the outfit's shopping list.
    """
    added = [piece for piece in designed.owned.values() if piece.id not in before.owned]
    earlier = [designed.owned.get(piece.id, piece) for piece in before.suit.pieces]
    # Receiving them first keeps plain pieces from being swapped for look-alikes in the pack.
    owner = designed.without(added).receive(piece for piece in earlier if piece.id not in designed.owned)
    return owner.with_outfit(name, designed.suit.pieces).wearing_only(earlier)
