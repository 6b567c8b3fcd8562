"""Turns wearers into what a simulated fight needs to know of them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from workshop.analysis.forecast.outlook import Mix
from workshop.analysis.forecast.tables import HitTables
from workshop.analysis.steps import Pauses
from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.frozen import Figures
from workshop.base.numbers import Exact
from workshop.base.wording import first_few
from workshop.model.campaign import Campaign
from workshop.model.items import Weapon
from workshop.model.wearer import Wearer
from workshop.play.attacks import attacks_a_round, guarded_hits, stored_attack
from workshop.rules import rate, system_of
from workshop.rules.api.rated import RatedSuit

_MOST_NAMED = 3


class Side(NamedTuple):
    """The party, or the foes of one encounter."""

    name: str
    wearers: Sequence[Wearer]


class Combatant(NamedTuple):
    """A wearer in a fight. `suit` and `attack` are positions in the lists of its Combatants."""

    suit: int
    attack: int
    attacks: int
    """In a round. It is 0 for a wearer that has no attack."""
    life: int
    """The harm that it can still take."""
    full_life: int


class Combatants:
    """Everybody who may take part in some fights. They share one set of tables, so related fights cost little."""

    def __init__(self, campaign: Campaign, weapons: Mapping[str, Weapon], earlier: "Combatants | None" = None) -> None:
        """Suits that `earlier` has rated under the same rules are not rated again."""
        self.campaign, self._weapons = campaign, weapons
        self._rated_earlier: dict[Hashable, RatedSuit] = {}
        if earlier and (earlier.campaign.rules, earlier.campaign.house) == (campaign.rules, campaign.house):
            self._rated_earlier = dict(zip(earlier._suit_numbers, earlier.suits, strict=True))
        self.suits: list[RatedSuit] = []
        self._suit_numbers: dict[Hashable, int] = {}
        self._attacks: dict[tuple[Figures, Exact], int] = {}
        """The number of each attack with its chance to land."""
        self._known: dict[int, tuple[Wearer, Combatant]] = {}
        self._tables: HitTables | None = None

    def add(self, wearers: Iterable[Wearer]) -> Pauses[None]:
        """Add everybody before the first fight: a newcomer empties the tables."""
        for wearer in wearers:
            # What-if fights hold several values of one wearer, so its id would not do as a key.
            if id(wearer) not in self._known:
                self._known[id(wearer)], self._tables = (wearer, self._combatant(wearer)), None
                yield

    def __getitem__(self, wearer: Wearer) -> Combatant:
        return self._known[id(wearer)][1]

    def rated(self, wearer: Wearer) -> RatedSuit:
        return self.suits[self[wearer].suit]

    def remarks(self) -> list[str]:
        """Returns what a reader of the forecast should know: who has no attack, and what is not rated."""
        wearers = [wearer for wearer, _ in self._known.values()]
        idle = [wearer.name for wearer in wearers if not self[wearer].attacks]
        left_out = dict.fromkeys(problem.text for rated in self.suits for problem in rated.left_out)
        return [*([f"No attack: {first_few(idle, _MOST_NAMED)}"] if idle else []), *left_out]

    def _combatant(self, wearer: Wearer) -> Combatant:
        campaign, system = self.campaign, system_of(self.campaign)
        if (suit := self._suit_numbers.get(defenses := _defenses(wearer))) is None:
            self.suits.append(self._rated_earlier.get(defenses) or rate(campaign, wearer))
            suit = self._suit_numbers[defenses] = len(self.suits) - 1
        number = attacks = 0
        if attack := stored_attack(campaign, wearer, self._weapons):
            number = self._attacks.setdefault((attack, system.landing_chance(wearer)), len(self._attacks))
            attacks = attacks_a_round(campaign, wearer)
        life = system.life(wearer)
        return Combatant(suit, number, attacks, life - wearer.harm, life)

    @property
    def tables(self) -> HitTables:
        if self._tables is None:
            # Tables that held on to this object would be freed only by a full collection, which stalls the window.
            attacks, suits = list(self._attacks), self.suits

            def mix_of(attack: int, suit: int) -> Mix:
                hit, lands = attacks[attack]
                return [(guarded, float(lands) * float(chance)) for guarded, chance in guarded_hits(hit, suits[suit])]

            self._tables = HitTables(suits, len(attacks), mix_of, seed=1)
        return self._tables

    def prepare(self, party: Side, encounters: Sequence[Side]) -> Pauses[None]:
        """Adds the sides' wearers. UserError says why these fights cannot be forecast."""
        for side in (party, *encounters):
            if not side.wearers:
                raise UserError(f"{side.name} has nobody in it")
        if len(encounters) > limits.ENCOUNTERS:
            raise UserError(f"a forecast takes at most {limits.ENCOUNTERS} encounters in a row, not {len(encounters)}")
        for foes in encounters:
            if (count := len(party.wearers) + len(foes.wearers)) > limits.COMBATANTS:
                raise UserError(
                    f"a fight takes at most {limits.COMBATANTS} combatants; with {foes.name} it has {count}"
                )
        for foes in encounters:
            everybody = [*party.wearers, *foes.wearers]
            yield from self.add(everybody)
            if not any(self[wearer].attacks for wearer in everybody):
                raise UserError(
                    f"nobody in {party.name} or {foes.name} can attack under the {system_of(self.campaign).name} "
                    "rules: give somebody a weapon or an attack"
                )


def _defenses(wearer: Wearer) -> Hashable:
    """Returns a key that is equal for wearers whose suits rate alike, such as copies of one bandit."""
    pieces = [(id(p.type), p.slots, p.basics, p.blocks, p.own_name, p.wear, p.made_for) for p in wearer.suit.pieces]
    return wearer.suit.fit, wearer.blocks, tuple(pieces)


def attack_mix(
    campaign: Campaign, attackers: Iterable[Wearer], weapons: Mapping[str, Weapon], target: RatedSuit
) -> Mix:
    """Returns the hits that these attackers land on the target, with its guard, weighted by how often each comes.

    The weights are hits a round. The mix is empty if nobody attacks.
    """
    system, weights = system_of(campaign), dict[Figures, Exact]()
    for attacker in attackers:
        if attack := stored_attack(campaign, attacker, weapons):
            landed = attacks_a_round(campaign, attacker) * system.landing_chance(attacker)
            for hit, chance in guarded_hits(attack, target):
                weights[hit] = weights.get(hit, 0) + landed * chance
    return [(hit, weight) for hit, weight in weights.items() if weight]
