"""What the forecasts are asked. It is no part of the campaign, and Design and Compare mode share it."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject

from workshop.base.frozen import Figures
from workshop.base.numbers import Exact
from workshop.model.suit import Suit
from workshop.rules.api.system import RuleSystem
from workshop_ui.state.session import Session

Attacks = tuple[tuple[Figures, Exact], ...]
"""With their weights."""


class Question(NamedTuple):
    """Equal questions have equal answers."""

    system: RuleSystem
    house: Figures
    suit: Suit
    attacks: Attacks
    length: int


class Scenario(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._mixes: dict[str, Attacks] = {}
        self.count = 30

    @classmethod
    def of(cls, session: Session) -> "Scenario":
        found = session.findChild(cls)
        return found if isinstance(found, cls) else cls(session)

    @property
    def attacks(self) -> Attacks:
        """The mix, or else the attack of the wear plots."""
        return self._mixes.get(self._session.campaign.rules) or ((self._session.attack, 1),)

    def choose_attacks(self, attacks: Attacks) -> None:
        """The stats and the wear plots take the first."""
        self._mixes[self._session.campaign.rules] = attacks if len(attacks) > 1 else ()
        self._session.choose_attack(attacks[0][0])

    def choose_count(self, count: int) -> None:
        self.count = count
        self._session.refresh()

    def question(self, suit: Suit) -> Question:
        campaign = self._session.campaign
        return Question(campaign.system, campaign.house, replace(suit, log=(), notes=""), self.attacks, self.count)
