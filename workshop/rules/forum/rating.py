"""A suit under the forum rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from workshop.base import units
from workshop.base.dice import Die, faces_of, mean
from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY, Figures, with_block
from workshop.base.numbers import Exact, Number, nearest, weighted_sum
from workshop.model.body import slot_label
from workshop.model.items import Piece
from workshop.model.suit import Suit
from workshop.rules.api.rated import Hit, Rated, drained
from workshop.rules.api.results import Condition, Job, Outcome, Problem, State, Step, Track, condition_of
from workshop.rules.api.system import RuleSystem
from workshop.rules.forum import crafting

if TYPE_CHECKING:
    from workshop.rules.forum.goals import ForumGoals


class _Guard(NamedTuple):
    """Whatever can meet a blow: a piece, natural armor, a shield or a weapon."""

    label: str
    defense: int
    magic_defense: int
    resilience: int
    look: str | None
    piece: Piece | None = None
    wear_key: str = ""
    """Where the wearer keeps its wear. With neither this nor a piece, it is the weapon."""


def _left(resilience: int, wear: Figures) -> int:
    return 0 if wear["broken"] else max(0, resilience - int(wear["lost"]))


class ForumSuit(Rated):
    """Its State is the Resilience that each guard has left."""

    axis = "Resilience lost"
    points_name = "Resilience"

    def __init__(self, system: RuleSystem, suit: Suit, house: Figures, probe: Figures) -> None:
        super().__init__(system, suit, house, probe)
        self._guards: list[_Guard] = []
        self._at: dict[str, list[int]] = {place: [] for place in (*self.stacks, "block", "parry")}
        state: list[int] = []
        for place, guard, left in self._every_guard():
            self._at[place].append(len(state))
            self._guards.append(guard)
            state.append(left)
        self.state = tuple(state)

    def _every_guard(self) -> Iterator[tuple[str, _Guard, int]]:
        for piece in self.pieces:
            own = self.figures(piece)
            ratings = own["defense"], crafting.magic_defense(own), crafting.resilience(own)
            yield (
                piece.slot,
                _Guard(piece.title, *ratings, piece.armor.look, piece),
                _left(ratings[2], self.wear_of(piece)),
            )
        wear = self.system.wearer_wear.fill(self.suit.wear.get(self.system.id, EMPTY))
        natural = [
            (
                slot,
                "natural",
                f"Natural armor ({slot_label(slot).lower()})",
                self.wearer["natural_look"],
                f"{slot}_lost",
            )
            for slot in self.stacks
            if self.wearer["natural_resilience"]
        ]
        for place, prefix, label, look, key in (*natural, ("block", "shield", "Shield", "plate", "shield_lost")):
            defense, magic, full = (
                self.wearer[f"{prefix}_{name}"] for name in ("defense", "magic_defense", "resilience")
            )
            if full:
                yield place, _Guard(label, defense, magic, full, look, wear_key=key), max(0, full - wear[key])
        if (weapon := self.suit.weapon) and self.system.id in weapon.blocks:
            own = self.system.weapon.fill(weapon.blocks[self.system.id])
            if full := crafting.resilience(own):
                left = _left(full, self.system.wear.fill(self.suit.weapon_wear.get(self.system.id, EMPTY)))
                yield "parry", _Guard(weapon.name, crafting.weapon_rating(own), 0, full, None), left

    def piece_weight(self, piece: Piece) -> Number:
        own: Exact | None = self.figures(piece)["weight"]
        return super().piece_weight(piece) if own is None else own

    @cached_property
    def _totals(self) -> dict[str, Any]:
        weights: list[Any] = [(self.piece_weight(piece), 1) for piece in self.pieces]
        return {"weight": weighted_sum(weights), "cost": self.by_share("cost", self.pieces)}

    def stats(self, state: State) -> dict[str, Any]:
        return dict(self._totals)

    def _outer(self, state: State, slot: str) -> int | None:
        return next((index for index in self._at[slot] if state[index]), None)

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        outer, nothing_left = self._outer(state, slot), (0,) * len(state)

        def stopped(damage: int) -> int:
            hit = {**self.probe, "damage": damage, "at": slot}
            return self.resolve(nothing_left, hit).harm - self.resolve(state, hit).harm

        return {
            "defense": 0 if outer is None else self._guards[outer].defense,
            "magic_defense": 0 if outer is None else self._guards[outer].magic_defense,
            "resilience": 0 if outer is None else state[outer],
            "stopped": mean(faces_of(self.probe["damage"]), stopped),
        }

    @staticmethod
    def goals() -> "type[ForumGoals]":
        from workshop.rules.forum.goals import ForumGoals

        return ForumGoals

    def working(self, state: State, key: str, slot: str) -> list[str]:
        if key == "cost":
            return self.share_working(key, self.pieces)
        if key == "weight":
            return [f"{piece.title}: {units.weight(self.piece_weight(piece))}" for piece in self.pieces]
        if key == "stopped":
            hit = {**self.probe, "damage": nearest(mean(faces_of(self.probe["damage"]))), "at": slot}
            harms = [self.resolve(wear, hit).harm for wear in (state, (0,) * len(state))]
            return [
                f"{hit['damage']} damage, {self.why(state, hit)}",
                "Harm {}, against {} with no armor".format(*harms),
            ]
        lines = []
        for index in self._at[slot]:
            guard = self._guards[index]
            value = f"{state[index]} of {guard.resilience}" if key == "resilience" else getattr(guard, key)
            added = crafting.upgrades(self.figures(guard.piece), key) if guard.piece and key != "defense" else 0
            role = "broken" if not state[index] else "met first" if index == self._outer(state, slot) else "beneath"
            lines.append(
                f"{guard.label}: {value}" + (f", of which {added} from upgrades" if added else "") + f" ({role})"
            )
        return lines

    def notes(self, state: State) -> list[str]:
        held = [(self._guards[index], state[index]) for index in self._at["block"] + self._at["parry"]]
        return [f"{own.label}: Defense {own.defense}, Resilience {left} of {own.resilience}" for own, left in held]

    def problems(self) -> list[Problem]:
        notes = {piece.place: crafting.band_note(self.figures(piece)) for piece in self.pieces}
        problems = super().problems()
        for note in filter(None, dict.fromkeys(notes.values())):
            places = {place for place, own in notes.items() if own == note}
            problems += self.flagged(note, lambda piece: piece.place in places)  # noqa: B023
        for prefix, name in (("natural", "Natural armor"), ("shield", "The shield")):
            rated = self.wearer[f"{prefix}_defense"] or self.wearer[f"{prefix}_magic_defense"]
            if rated and not self.wearer[f"{prefix}_resilience"]:
                problems.append(Problem(f"{name} has no Resilience and is left out", severe=True))
        return problems

    def condition(self, state: State, piece: Piece) -> Condition:
        index = self._at[piece.slot][[other.place for other in self.stacks[piece.slot]].index(piece.place)]
        return condition_of(state[index], self._guards[index].resilience)

    def next_die(self, state: State, hit: Hit) -> Die | None:
        return self.location_die(hit) or self.damage_die(hit)

    def cover(self, state: State) -> State:
        return tuple(map(bool, state))

    def check(self, state: State, hit: Hit) -> None:
        if (guard := hit.get("guard")) and not self._at[guard]:
            needed = "shield" if guard == "block" else "weapon with Resilience"
            raise UserError(f"{self.suit.name} has no {needed} to {guard} with")

    def _meetings(self, state: State, hit: Hit) -> Iterator[tuple[int, int, int]]:
        """Each guard that the blow meets, with the rating against it and its defense."""
        rating, kind = _rating(hit), hit.get("type", "cut")
        for index in self._at.get(hit.get("guard", ""), []) + self._at[hit["at"]]:
            guard = self._guards[index]
            defense = guard.magic_defense if kind == "magic" else guard.defense
            if not state[index] or (kind == "magic" and not defense):
                continue
            if self.house["damage_types"]:
                rating = nearest(rating * self.house.get(f"{guard.look}_{kind}", 1))
            yield index, rating, defense
            if rating <= defense:
                return
            rating -= defense

    def resolve(self, state: State, hit: Hit) -> Outcome:
        left = list(state)
        excess = 0 if self.house["plain_damage"] else _rating(hit)
        for index, rating, defense in self._meetings(state, hit):
            if rating <= defense:
                proportional = self.house["proportional_wear"] or self.house["damage_types"]
                left[index] = max(0, left[index] - ((rating + 3) // 4 if proportional else defense - rating))
                return Outcome(tuple(left), 0)
            left[index], excess = 0, rating - defense
        return Outcome(tuple(left), hit["damage"] + hit.get("extra", 0) + excess)

    def why(self, state: State, hit: Hit) -> str:
        name = "Magic Defense" if hit.get("type") == "magic" else "Defense"
        met = [
            f"rating {rating} {'is held by' if rating <= defense else 'beats'} {name} {defense}"
            for _, rating, defense in self._meetings(state, hit)
        ]
        return f"{hit['at'].replace('_', ' ')}: " + (", then ".join(met) or f"rating {_rating(hit)} meets no armor")

    def sweep(self, state: State, axis: str) -> list[dict[str, Number]]:
        guards = [self._guards[index] for index in self._at[self.probed_slot]]
        top = 10 + 3 * sum(max(guard.defense, guard.magic_defense) for guard in guards) // 2
        rows: list[dict[str, Number]] = []
        for rating in range(0, top + 1, 1 + top // 200):
            blow = {"damage": rating // 2, "boost": rating % 2, "extra": 0, "at": self.probed_slot}
            after, harm, _ = self.resolve(state, {**self.probe, **blow})
            rows.append({axis: rating, "harm": harm, "wear": sum(state) - sum(after)})
        return rows

    def tracks(self) -> list[Track]:
        return [Track(guard.label, guard.resilience, ((0, "broken"),)) for guard in self._guards]

    def book(self, state: State, at: str | None = None) -> Suit:
        suit, rules = self.suit, self.system.id
        for guard, before, left in zip(self._guards, self.state, state, strict=True):
            if left == before:
                continue
            lost = guard.resilience - left or None
            wear = {"lost": lost, "broken": not left or None}
            if guard.piece:
                suit = suit.with_pieces([guard.piece.with_wear(rules, wear)])
            elif guard.wear_key:
                own = {**suit.wear.get(rules, {}), guard.wear_key: lost}
                suit = replace(suit, wear=with_block(suit.wear, rules, own))
            else:
                suit = replace(suit, weapon_wear=with_block(suit.weapon_wear, rules, wear))
        return suit

    def steps(self) -> list[Step]:
        steps = [Step(0, self.state, "0")]
        indices = [index for index in self._at[self.probed_slot] if self.state[index]]
        for index in indices:
            worn = steps[-1].worn + self.state[index]
            steps.append(Step(worn, self.aged(worn), str(worn), "" if index == indices[-1] else "breaks"))
        return steps

    def aged(self, worn: int) -> State:
        return drained(self.state, self._at[self.probed_slot], worn)[0]

    def worn_since(self, new: Rated) -> int:
        return sum(new.state[index] - self.state[index] for index in self._at[self.probed_slot])

    def describe_wear(self, state: State) -> str:
        outer = self._outer(state, self.probed_slot)
        if outer is None:
            return "Nothing unbroken here"
        return f"Resilience {state[outer]} of {self._guards[outer].resilience}"

    def jobs(self, options: Figures) -> list[Job]:
        healed = {str(index) for slot in self.stacks for index in self._at[slot] if not self._guards[index].piece}
        return [job._replace(trade="healing" if job.key in healed else "blacksmith") for job in super().jobs(options)]


def _rating(hit: Hit) -> int:
    return max(0, 2 * int(hit["damage"] + hit.get("extra", 0)) + int(hit.get("boost", 0)))
