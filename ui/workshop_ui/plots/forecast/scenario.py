"""What the forecasts are asked. Design and Curves mode share it."""

from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject

from workshop.base.frozen import Figures
from workshop.base.numbers import Exact
from workshop.model.wearer import Wearer
from workshop.rules.api.rated import RatedSuit
from workshop_ui.state.session import Session

Attacks = tuple[tuple[Figures, Exact], ...]
"""With their weights."""


@dataclass(frozen=True)
class Question:
    """Equal questions have equal answers."""

    rated: RatedSuit = field(compare=False)
    identity: object
    """What of `rated` the answer depends on."""
    attacks: Attacks
    life: int
    count: int
    stats: tuple[str, ...] = ()
    """The keys of the stats to follow."""
    defends: bool = False
    """The wearer parries, blocks or dodges as in a fight."""


class Scenario(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.count = 30

    @classmethod
    def of(cls, session: Session) -> "Scenario":
        found = session.findChild(cls)
        return found if isinstance(found, cls) else cls(session)

    @property
    def attacks(self) -> Attacks:
        """The campaign's attacks. Each blow of a forecast is one of them."""
        campaign, attacks = self._session.campaign, self._session.attacks
        weights = (*campaign.attack_weights.get(campaign.rules, ()), *[1] * len(attacks))
        return tuple(zip(attacks, weights, strict=False))

    def choose_attacks(self, attacks: Attacks) -> None:
        """The stats and the wear plots take the first."""
        campaign, rules = self._session.campaign, self._session.campaign.rules
        figures, weights = zip(*attacks, strict=True)
        changed = replace(
            campaign,
            attacks=campaign.attacks.updated({rules: figures}),
            attack_weights=campaign.attack_weights.updated({rules: weights if len(set(weights)) > 1 else None}),
        )
        self._session.edit("change the attacks", changed)

    def choose_count(self, count: int) -> None:
        self.count = count
        self._session.refresh()

    def question(self, wearer: Wearer, rated: RatedSuit, stats: tuple[str, ...] = ()) -> Question:
        """Only the stats depend on the probe, so without them choosing another slot asks nothing new."""
        identity = rated.system.id, rated.suit, rated.context if stats else rated.context._replace(probe=None)
        attacks = tuple((rated.system.adapted_to(rated.body, attack), weight) for attack, weight in self.attacks)
        return Question(rated, identity, attacks, rated.system.life_left(wearer), self.count, stats)
