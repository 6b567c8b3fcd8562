"""What is to be printed. The window's printing package draws it."""

from dataclasses import dataclass

from workshop.base.frozen import Figures
from workshop.model.campaign import Campaign
from workshop.model.suit import Suit

PAPERS = {"a4": (595, 842), "letter": (612, 792)}
"""In points."""


@dataclass(frozen=True)
class Pack:
    campaign: Campaign
    suits: tuple[Suit, ...]
    cards: bool = False
    """Four to a page, in place of a sheet each."""
    paper: str = "a4"
    for_player: bool = False
    reminder: bool = False
    """Adds the rulings, the house rules and the encounters' notes."""
    attack: Figures | None = None

    @property
    def title(self) -> str:
        if len(self.suits) == 1:
            return self.suits[0].name
        encounters = {suit.encounter for suit in self.suits}
        named = " ".join(encounters.pop().split()) if len(encounters) == 1 and not self.for_player else ""
        return named or "Suits"

    @property
    def encounter_notes(self) -> dict[str, str]:
        notes = {} if self.for_player else self.campaign.encounter_notes
        return {suit.encounter: notes[suit.encounter] for suit in self.suits if notes.get(suit.encounter)}
