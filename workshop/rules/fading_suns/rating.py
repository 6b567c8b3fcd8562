"""A suit under the Fading Suns rules."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from workshop.base.dice import Dice, Die, Faces, faces_of, mean
from workshop.base.errors import UserError
from workshop.base.frozen import Figures
from workshop.base.numbers import counted, nearest, weighted_sum
from workshop.model.body import SHARES, describe
from workshop.model.items import Piece
from workshop.model.suit import Suit
from workshop.rules.api.rated import Hit, Rated
from workshop.rules.api.results import Condition, Job, Outcome, State, Step, Track, condition_of
from workshop.rules.api.system import RuleSystem
from workshop.rules.fading_suns import make

if TYPE_CHECKING:
    from workshop.rules.fading_suns.goals import FadingSunsGoals

_D6_POOL: Faces = ((0, 1), (1, 2))
_D20_POOL: Faces = ((0, 7), (1, 13))
_DURABILITY, _DICE, _BUILD_UP = range(3)


@dataclass
class _Item:
    start: int
    """Where its three numbers stand in a State."""
    durability: int
    dice: int
    tolerance: int
    pieces: list[Piece] = field(default_factory=list)

    def tolerance_at(self, dice: int) -> int:
        return max(0, self.tolerance - (self.dice - dice))


@lru_cache(maxsize=1024)
def _successes(dice: int, die: Faces) -> Faces:
    return faces_of(Dice(((dice, 0),)) if dice else 0, die)


@lru_cache(maxsize=1024)
def _mean_stopped(dice: int, damage: Dice | int, die: Faces) -> Fraction:
    weights = [weight for _, weight in _successes(dice, die)]
    # The n-th point of a blow is stopped in all the rolls that have at least n successes.
    stopped = [0, *accumulate(sum(weights[point:]) for point in range(1, dice + 1))]
    return mean(faces_of(damage, die), lambda rolled: stopped[min(rolled, dice)]) / sum(weights)


class FadingSunsSuit(Rated):
    """Its State is each item's durability, dice and build-up."""

    points_name = "Durability"

    def __init__(self, system: RuleSystem, suit: Suit, house: Figures, probe: Figures) -> None:
        super().__init__(system, suit, house, probe)
        self.own_die = _D20_POOL if self.house["d20_dice"] else _D6_POOL
        items: dict[tuple[str, Figures, Figures], _Item] = {}
        self._at: dict[str, list[_Item]] = {slot: [] for slot in self.stacks}
        state: list[int] = []
        for piece in self.pieces:
            figures, wear = self.figures(piece), self.wear_of(piece)
            key = (piece.name, figures, wear)
            if key in items and items[key] in self._at[piece.slot]:
                key = (piece.title + piece.armor.category, figures, wear)
            if key not in items:
                item = _Item(len(state), make.durability(figures), figures["dice"], make.tolerance(figures))
                items[key] = item
                left = 0 if wear["ruined"] else max(0, item.durability - wear["durability_lost"])
                state += left, max(0, item.dice - wear["dice_lost"]), wear["build_up"]
            items[key].pieces.append(piece)
            self._at[piece.slot].append(items[key])
        self._items = list(items.values())
        self.state = tuple(state)
        self._hit_size = max(1, nearest(mean(faces_of(probe["damage"], self.own_die))))
        self.axis = f"Points absorbed, in hits of {self._hit_size}"

    def _whole(self, state: State, slot: str) -> list[_Item]:
        return [item for item in self._at[slot] if state[item.start]]

    def _dice(self, state: State, slot: str) -> int:
        return sum([state[item.start + _DICE] for item in self._at[slot] if state[item.start]])

    def _pieces(self, state: State) -> list[Piece]:
        return [piece for item in self._items if state[item.start] for piece in item.pieces]

    def stats(self, state: State) -> dict[str, Any]:
        pieces = self._pieces(state)
        weight = weighted_sum((piece.armor.weight, SHARES[piece.slot]) for piece in pieces)
        return {"weight": weight} | {key: self.by_share(key, pieces) for key in ("dex", "vigor", "cost")}

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        dice, items = self._dice(state, slot), self._whole(state, slot)
        return {
            "dice": dice,
            "tolerance": items[0].tolerance_at(state[items[0].start + _DICE]) if items else 0,
            "durability": state[items[0].start] if items else 0,
            "stopped": _mean_stopped(dice, self.probe["damage"], self.own_die),
        }

    @staticmethod
    def goals() -> "type[FadingSunsGoals]":
        from workshop.rules.fading_suns.goals import FadingSunsGoals

        return FadingSunsGoals

    def working(self, state: State, key: str, slot: str) -> list[str]:
        if not self.system.stat[key].per_slot:
            return self.share_working(key, self._pieces(state))
        lines = []
        for item in self._whole(state, slot):
            name, figures = item.pieces[0].name, self.figures(item.pieces[0])
            left, dice, build_up = state[item.start : item.start + 3]
            if key == "durability":
                steps = figures["durability_steps"]
                return [f"{name}: 10 × {item.dice} dice + 20 × {steps} steps = {item.durability}", f"{left} left"]
            if key == "tolerance":
                terms = f"{item.dice} dice + {figures['tolerance_steps']} steps − {item.dice - dice} lost"
                return [f"{name}: {terms} = {item.tolerance_at(dice)}", f"{build_up} absorbed since the last die"]
            lines.append(f"{name}: {dice} of {counted(item.dice, 'die', 'dice')}")
        if key == "stopped":
            chance = "1–13 on a d20" if self.house["d20_dice"] else "1–4 on a d6"
            lines.append(f"The mean of the lesser of their successes ({chance}) and {self.probe['damage']} damage")
        return lines

    def condition(self, state: State, piece: Piece) -> Condition:
        item = self._at[piece.slot][[other.place for other in self.stacks[piece.slot]].index(piece.place)]
        by_durability = condition_of(state[item.start], item.durability)
        by_dice = condition_of(state[item.start + _DICE], item.dice)
        return Condition(max(by_durability.stage, min(2, by_dice.stage)), min(by_durability.left, by_dice.left))

    def next_die(self, state: State, hit: Hit) -> Die | None:
        if die := self.location_die(hit) or self.damage_die(hit):
            return die
        if hit.get("successes") is not None:
            return None
        damage = hit["damage"]
        return Die("successes", _successes(self._dice(state, hit["at"]), self.own_die), lambda n: min(n, damage))

    def cover(self, state: State) -> State:
        return tuple([bool(state[item.start] and state[item.start + _DICE]) for item in self._items])

    @cached_property
    def _location(self) -> Die | None:
        """Slots under the same items are alike."""
        die, items = super().location_die({}), {slot: [i.start for i in on] for slot, on in self._at.items()}
        return die and die._replace(alike=lambda slot: tuple(items[slot]))

    def location_die(self, hit: Hit) -> Die | None:
        return None if hit.get("at") else self._location

    def check(self, state: State, hit: Hit) -> None:
        if hit["successes"] > (dice := self._dice(state, hit["at"])):
            where = hit["at"].replace("_", " ")
            raise UserError(f"successes must be at most {dice}, the dice at the {where}, not {hit['successes']}")

    def resolve(self, state: State, hit: Hit) -> Outcome:
        tracks = list(state)
        harm = hit["damage"]
        to_absorb = min(hit["successes"], harm)
        for item in self._whole(state, hit["at"]):
            left, dice, build_up = state[item.start : item.start + 3]
            if absorbed := min(to_absorb, dice):
                to_absorb -= absorbed
                harm -= absorbed
                left = max(0, left - (2 * absorbed if hit.get("critical") else max(1, absorbed // 2)))
                build_up += absorbed
                if build_up > item.tolerance_at(dice):
                    dice, build_up = dice - 1, 0
                tracks[item.start : item.start + 3] = left, dice, build_up
        return Outcome(tuple(tracks), harm)

    def why(self, state: State, hit: Hit) -> str:
        dice = self._dice(state, hit["at"])
        rolled = f"{counted(min(dice, hit['successes']), 'success', 'successes')} on {counted(dice, 'die', 'dice')}"
        critical = "critical " if hit.get("critical") else ""
        return f"{hit['at'].replace('_', ' ')}: {hit['damage']} {critical}damage against {rolled}"

    def _name(self, item: _Item) -> str:
        name = item.pieces[0].name
        twins = any(other is not item and other.pieces[0].name == name for other in self._items)
        return f"{name} ({describe(piece.slot for piece in item.pieces)})" if twins else name

    def tracks(self) -> list[Track]:
        tracks = []
        for item in self._items:
            name, dice = self._name(item), self.state[item.start + _DICE]
            build_up = max(item.tolerance_at(dice), self.state[item.start + _BUILD_UP])
            tracks += [
                Track(name, item.durability, ((0, "ruined"),)),
                Track(f"{name} dice", item.dice, main=False),
                Track(f"{name} build-up", build_up, main=False, rising=True),
            ]
        return tracks

    def events(self, before: State, after: State) -> list[str]:
        lost = [item for item in self._items if after[item.start + _DICE] < before[item.start + _DICE]]
        dice = [f"{self._name(item)} loses a die: {after[item.start + _DICE]} left" for item in lost]
        return dice + super().events(before, after)

    def book(self, state: State, at: str | None = None) -> Suit:
        pieces = []
        for item in self._items:
            left, dice, build_up = state[item.start : item.start + 3]
            wear = {
                "durability_lost": item.durability - left,
                "dice_lost": item.dice - dice,
                "build_up": build_up,
                "ruined": not left,
            }
            if state[item.start : item.start + 3] != self.state[item.start : item.start + 3]:
                kept = {key: value for key, value in wear.items() if value}
                pieces += [piece.with_wear(self.system.id, kept) for piece in item.pieces]
        return self.suit.with_pieces(pieces)

    @cached_property
    def _steps(self) -> list[Step]:
        slot, size = self.probed_slot, self._hit_size
        hit = {"damage": size, "successes": size, "at": slot, "critical": self.probe.get("critical")}
        steps = [Step(0, self.state)]
        while self._dice(steps[-1].state, slot):
            worn, before = steps[-1][:2]
            after, harm, _ = self.resolve(before, hit)
            ruined = len(self._whole(after, slot)) < len(self._whole(before, slot))
            steps.append(Step(worn + size - harm, after, label="ruined" if ruined else ""))
        return steps

    def steps(self) -> list[Step]:
        return self._steps

    def stops(self) -> Iterable[int]:
        return [step.worn for step in self._steps]

    def aged(self, worn: int) -> State:
        return self._steps[bisect_right(self._steps, worn, key=lambda step: step.worn) - 1].state

    def worn_since(self, new: Rated) -> int:
        assert isinstance(new, FadingSunsSuit)
        slot = self.probed_slot
        left = sum(self.state[item.start] for item in self._at[slot])
        reached = (s for s in new.steps() if sum(s.state[item.start] for item in new._at[slot]) <= left)
        return next(reached, new.steps()[-1]).worn

    def describe_wear(self, state: State) -> str:
        figures = self.slot(state, self.probed_slot)
        return f"{counted(figures['dice'], 'die', 'dice')}, durability {figures['durability']}"

    def jobs(self, options: Figures) -> list[Job]:
        return [
            Job(
                str(item.start + _DICE),
                f"{self._name(item)}: dice and tolerance",
                item.dice - self.state[item.start + _DICE],
                refusal="" if self.state[item.start] else "Ruined for good",
            )
            for item in self._items
            if self.state[item.start + _DICE] < item.dice or not self.state[item.start]
        ]
