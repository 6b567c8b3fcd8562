"""Finds the wearer or the outfit that a pin stands for."""

from dataclasses import replace

from workshop.model.campaign import Campaign, Pin
from workshop.model.wearer import Wearer


def pin_name(wearer: Wearer, outfit: str = "") -> str:
    """Names a wearer, or one of its outfits as in "Knight (travel)"."""
    return f"{wearer.name} ({outfit})" if outfit else wearer.name


def every_pin(campaign: Campaign) -> dict[str, Pin]:
    """Returns each wearer, followed by its outfits, by name."""
    return {
        pin_name(wearer, outfit): Pin(wearer.id, outfit)
        for wearer in campaign.wearers
        for outfit in ("", *(outfit.name for outfit in wearer.outfits))
        if not outfit or pin_name(wearer, outfit) not in campaign.by_name
    }


def pinned_wearer(campaign: Campaign, pin: Pin) -> Wearer | None:
    """Returns the wearer as it would be in the pin's outfit, under the pin's name. None if either is gone."""
    wearer = campaign.by_id.get(pin.wearer)
    if not wearer or not pin.outfit:
        return wearer
    outfit = next((outfit for outfit in wearer.outfits if outfit.name == pin.outfit), None)
    return outfit and replace(wearer, name=pin_name(wearer, outfit.name), suit=wearer.outfit_suit(outfit), pack=())
