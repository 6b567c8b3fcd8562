"""The party, or an encounter."""

from dataclasses import dataclass, field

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
    id: Id = field(default_factory=new_id)
