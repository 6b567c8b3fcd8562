"""What the forecasts are asked. Design and Curves mode share it."""

from dataclasses import dataclass, field

from PySide6.QtCore import QObject

from workshop.model.wearer import Wearer
from workshop.rules.api.rated import RatedSuit
from workshop_ui.state.session import Session, WeightedAttacks


@dataclass(frozen=True)
class ForecastQuestion:
    """Equal questions have equal answers."""

    rated: RatedSuit = field(compare=False)
    identity: object
    """What of `rated` the answer depends on."""
    attacks: WeightedAttacks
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

    def choose_count(self, count: int) -> None:
        self.count = count
        self._session.refresh()

    def question(self, wearer: Wearer, rated: RatedSuit, stats: tuple[str, ...] = ()) -> ForecastQuestion:
        """Only the stats depend on the probe, so without them choosing another slot asks nothing new."""
        identity = rated.system.id, rated.suit, rated.context if stats else rated.context._replace(probe=None)
        attacks = tuple((rated.system.adapted_to(rated.body, attack), weight) for attack, weight in self._session.mix)
        return ForecastQuestion(rated, identity, attacks, rated.system.life_left(wearer), self.count, stats)
