"""Everything in one file, as one immutable value."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted, unknown
from workshop.base.fields import Field, read_name
from workshop.base.frozen import EMPTY, Blocks, Figures, Frozen
from workshop.model.armor import ArmorType, Item, Piece, Weapon
from workshop.model.suit import Suit
from workshop.rules import DEFAULT_RULES, SYSTEMS
from workshop.rules.rated import Rated
from workshop.rules.system import RuleSystem

ROUND = Field("round", "Round", low=1, high=10**9)
HIT_NUMBER = replace(ROUND, key="number")


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, or the name with the first free number."""
    if name not in taken:
        return name
    stem, _, number = name.rpartition(" ")
    stem = (stem if stem and number.isdigit() else name)[: limits.NAME - 8]
    return next(free for index in count(2) if (free := f"{stem} {index}") not in taken)


@dataclass(frozen=True)
class Campaign:
    rules: str = DEFAULT_RULES
    suits: tuple[Suit, ...] = ()
    """Their names differ."""
    types: Frozen[ArmorType] = EMPTY
    """The file's own types, and a copy of each that a suit has taken from the catalog."""
    weapons: Frozen[Weapon] = EMPTY
    borrowed: frozenset[str] = frozenset()
    """The types that came from the catalog. They are saved only while in use."""
    house_rules: Blocks = EMPTY
    encounter_notes: Frozen[str] = EMPTY
    round: int = 1

    @property
    def system(self) -> RuleSystem:
        return SYSTEMS[self.rules]

    @property
    def house(self) -> Figures:
        return self.house_rules.get(self.rules, EMPTY)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {suit.name: index for index, suit in enumerate(self.suits)}

    @property
    def encounters(self) -> list[str]:
        """In the order of their first suits. The empty name holds the suits that are in none."""
        return list(dict.fromkeys(suit.encounter for suit in self.suits))

    def suit(self, name: str | None = None) -> Suit:
        """By default the first."""
        if not self.suits:
            raise UserError("there are no suits; add one under [[suits]]")
        if name is not None and name not in self.positions:
            raise unknown("suit", name, self.positions)
        return self.suits[0 if name is None else self.positions[name]]

    def rate(self, suit: Suit, probe: Figures | None = None) -> Rated:
        return self.system.rate(suit, self.house, probe)

    def with_suits(self, *suits: Suit) -> "Campaign":
        """Each replaces the suit of its name, or is added."""
        result, positions = list(self.suits), self.positions
        for suit in suits:
            if suit.name in positions:
                result[positions[suit.name]] = suit
            else:
                result.append(suit)
        if len(result) > limits.SUITS:
            raise UserError(f"a campaign holds at most {limits.SUITS} suits")
        return replace(self.adopting(suits), suits=tuple(result))

    def adopting(self, suits: Collection[Suit]) -> "Campaign":
        """With a copy of each type and weapon that those suits use."""
        types = {p.name: p.type for suit in suits for p in suit.pieces if self._lacks(p.type)}
        weapons = {s.weapon.name: s.weapon for s in suits if s.weapon and s.weapon.name not in self.weapons}
        return replace(
            self,
            types=self.types.updated(types) if types else self.types,
            weapons=self.weapons.updated(weapons) if weapons else self.weapons,
            borrowed=self.borrowed.union(types) if types else self.borrowed,
        )._within_limit()

    def _within_limit(self) -> "Campaign":
        if len(self.types) + len(self.weapons) > limits.TYPES:
            raise UserError(f"a file holds at most {limits.TYPES} types and weapons")
        return self

    def _lacks(self, armor: ArmorType) -> bool:
        """A borrowed copy that was out of use gives way to the catalog's newer one."""
        return armor.name not in self.types or (armor.name in self.borrowed and self.types[armor.name] != armor)

    def saved_types(self) -> Frozen[ArmorType]:
        unused = self.borrowed.difference(*(suit.type_names for suit in self.suits))
        return self.types.updated(dict.fromkeys(unused)) if unused else self.types

    def without_suits(self, names: Collection[str]) -> "Campaign":
        return replace(self, suits=tuple(suit for suit in self.suits if suit.name not in names))

    def renamed(self, old: str, new: str) -> "Campaign":
        name = read_name(new)
        if name != old and name in self.positions:
            raise UserError(f"there is already a suit named {quoted(name)}")
        return replace(self, suits=tuple(replace(s, name=name) if s.name == old else s for s in self.suits))

    def with_items(self, items: Iterable[ArmorType | Weapon]) -> "Campaign":
        """Defines types and weapons. The suits that use one of those names take the new figures."""
        given = list(items)
        types = {item.name: item for item in given if isinstance(item, ArmorType)}
        weapons = {item.name: item for item in given if isinstance(item, Weapon)}
        return replace(
            self,
            types=self.types.updated(types),
            weapons=self.weapons.updated(weapons),
            suits=tuple(_refitted(suit, types, weapons) for suit in self.suits),
            borrowed=self.borrowed.difference(types),
        )._within_limit()

    def with_item_renamed(self, item: Item, name: str) -> "Campaign":
        """It keeps its place, and the suits that use it follow."""
        types = {item.name: replace(item, name=name)} if isinstance(item, ArmorType) else {}
        weapons = {item.name: replace(item, name=name)} if isinstance(item, Weapon) else {}
        return replace(
            self,
            types=Frozen((own.name, own) for own in self.types.updated(types).values()),
            weapons=Frozen((own.name, own) for own in self.weapons.updated(weapons).values()),
            suits=tuple(_refitted(suit, types, weapons) for suit in self.suits),
        )


@lru_cache(maxsize=1024)
def _as_it_was(piece: Piece, armor: ArmorType) -> Piece:
    """Of the changed type, with overrides that keep its figures: logged hits must replay as they went."""
    was, refitted = piece.armor, replace(piece, type=armor)
    if not piece.type.differences(armor):
        return refitted
    blocks = {}
    for rules, block in was.blocks.items():
        defaults = SYSTEMS[rules].figures.fill(EMPTY)
        blocks[rules] = EMPTY.updated({key: defaults[key] for key in armor.blocks.get(rules, ())} | block)
    return refitted.made_as(replace(was, blocks=Frozen(blocks)))


def _refitted(suit: Suit, types: dict[str, ArmorType], weapons: dict[str, Weapon], *, logged: bool = False) -> Suit:
    """The log's checkpoints follow, since a file has one type of each name."""
    if any(entry.start for entry in suit.log):
        log = tuple(
            replace(entry, start=replace(entry.start, suit=_refitted(entry.start.suit, types, weapons, logged=True)))
            if entry.start
            else entry
            for entry in suit.log
        )
        suit = suit if log == suit.log else replace(suit, log=log)
    if suit.weapon and suit.weapon.name in weapons:
        suit = replace(suit, weapon=weapons[suit.weapon.name])
    if not any(piece.name in types for piece in suit.pieces):
        return suit
    if logged:
        return suit.wearing(_as_it_was(p, types[p.name]) if p.name in types else p for p in suit.pieces)
    with at_place(f"suit {quoted(suit.name)}"):
        pieces = [replace(piece, type=types.get(piece.name, piece.type)) for piece in suit.pieces]
        for piece in pieces:
            for rules in piece.blocks:
                with at_place(f"{piece.title}: {rules}"):
                    SYSTEMS[rules].figures.check(piece.armor.blocks[rules])
        return suit.wearing(pieces)
