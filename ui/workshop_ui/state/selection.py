"""What is chosen in the window, by ids, so that it survives edits. It is never saved."""

from typing import NamedTuple

from workshop.model.campaign import Campaign
from workshop.model.group import PARTY
from workshop.model.ids import Id
from workshop.model.suit import Suit


class Selection(NamedTuple):
    wearer: Id
    """The one of `wearers` whose doll and figures are shown."""
    wearers: frozenset[Id] = frozenset()
    group: Id = PARTY
    """The wearer's group, or a group whose heading was clicked since."""
    encounter: Id | None = None
    """The group that the party fights."""

    def choosing(self, campaign: Campaign, wearer: Id, wearers: frozenset[Id] = frozenset()) -> "Selection":
        """Selects wearers. The group and the encounter follow the first."""
        return self._replace(wearer=wearer, wearers=wearers | {wearer}).in_group(campaign.by_id[wearer].group)

    def in_group(self, group: Id) -> "Selection":
        return self._replace(group=group, encounter=self.encounter if group == PARTY else group)

    def carried_over(self, old: Campaign, new: Campaign) -> "Selection":
        """The same selection after an edit. A wearer that is gone gives way to its namesake, or else its neighbour."""
        before = old.by_id[self.wearer]
        wearer = new.by_id.get(before.id) or new.by_name.get(before.name)
        wearer = wearer or new.wearers[min(old.wearers.index(before), len(new.wearers) - 1)]
        kept = self._replace(wearer=wearer.id, wearers=frozenset(self.wearers & new.by_id.keys() | {wearer.id}))
        moved = wearer.group != before.group or all(group.id != self.group for group in new.groups)
        return kept.in_group(wearer.group) if moved else kept


class Preview(NamedTuple):
    """A preview of a hovered choice or a scrubbed age."""

    suit: Suit | None = None
    """The suit that the hovered choice would give."""
    worn: int | None = None
    """Where the scrubber stands on the wear curve."""
