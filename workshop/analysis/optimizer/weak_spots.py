"""Finds the ordinary weapon against which a suit fails badly, if there is one."""

from statistics import harmonic_mean

from workshop.analysis.optimizer.proposal import Proposal, WeakSpot
from workshop.analysis.optimizer.sample_fights import SampleFights
from workshop.analysis.optimizer.wardrobe import Wardrobe

_ATTACKS = 200
_REAL_ARMOR = 0.5
"""Armor that adds less than this to the bare wearer's lasting is weak all round, and has no weak spot to tell of."""
_BADLY = 0.2
"""A suit fails badly against a weapon if it adds less than this part of what it adds on the whole."""


def with_weak_spots(wardrobe: Wardrobe, suits: list[Proposal]) -> list[Proposal]:
    """The suits must have their `lasts`."""
    question = wardrobe.question
    bare = wardrobe.goals.bare
    if question.ordinary is None:
        return suits
    life = question.system.life(question.wearer)
    fights = {attack.name: SampleFights([attack], life) for attack in question.ordinary.attacks}
    bare_lasts = {weapon: against.lasts(bare, _ATTACKS) for weapon, against in fights.items()}
    bare_as_asked = wardrobe.fights.lasts(bare, _ATTACKS)

    def weak_spot(suit: Proposal) -> WeakSpot | None:
        spots = [WeakSpot(weapon, fights[weapon].lasts(suit.rated, _ATTACKS), bare_lasts[weapon]) for weapon in fights]
        usual = harmonic_mean([spot.lasts for spot in spots])
        gain = max(usual / harmonic_mean([spot.bare for spot in spots]), (suit.lasts or 0) / bare_as_asked) - 1
        # Armor adds little against a weapon that cannot hurt the wearer anyway, and that is no failure.
        dangerous = [spot for spot in spots if spot.lasts < max(usual, suit.lasts or 0)]
        worst = min(dangerous, key=lambda spot: spot.lasts / spot.bare, default=None)
        if worst and gain > _REAL_ARMOR and worst.lasts / worst.bare - 1 < _BADLY * gain:
            return worst
        return None

    return [suit._replace(weak_spot=weak_spot(suit)) for suit in suits]
