"""The party, or an encounter."""

from collections.abc import Set
from dataclasses import dataclass, field, replace

from workshop.base.fields import Field
from workshop.model.ids import Id, new_id
from workshop.model.piece import Piece

PARTY: Id = 0
"""The id of the party, which every campaign has."""
PARTY_NAME = "The party"
ROUND = Field("round", "Round", low=1, high=10**9)


@dataclass(frozen=True)
class Group:
    """One side of a fight. Each wearer names its group; `Campaign.members` lists them."""

    name: str
    notes: str = ""
    stash: tuple[Piece, ...] = ()
    """What the group owns together, such as loot that has not been shared out."""
    round: int = 1
    order: tuple[Id, ...] = ()
    """The turn order of its fight against the party. Combatants that it leaves out come last."""
    turn: Id | None = None
    """Whose turn it is. None stands for the first in the order."""
    id: Id = field(default_factory=new_id)

    def without_turns_of(self, wearers: Set[Id]) -> "Group":
        """Takes wearers out of the turn order."""
        order = tuple(wearer for wearer in self.order if wearer not in wearers)
        turn = None if self.turn in wearers else self.turn
        return self if (order, turn) == (self.order, self.turn) else replace(self, order=order, turn=turn)
