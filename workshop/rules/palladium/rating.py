"""A suit under the Palladium rules."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from workshop.base.dice import Die, uniform
from workshop.base.errors import UserError
from workshop.base.frozen import Figures
from workshop.base.numbers import Exact, nearest, percent, show, weighted_sum
from workshop.model.body import SHARES, slot_label
from workshop.rules.api.rated import Hit
from workshop.rules.api.results import Job, Outcome, Quote, State
from workshop.rules.layered.layer import Member
from workshop.rules.layered.suit import LayeredSuit
from workshop.rules.palladium import repair
from workshop.rules.palladium.blows import Stopping, damage_type, divide, highest_miss, stopping

if TYPE_CHECKING:
    from workshop.rules.palladium.goals import PalladiumGoals

_D20 = uniform(1, 20)
_RATINGS = ("ar", "impale_ar", "impact_ar")
RATING_AGAINST = {"impale": "impale_ar", "impact": "impact_ar"}


class _Guard(NamedTuple):
    """What a blow meets."""

    ratings: dict[str, int]
    factor: Exact


class PalladiumSuit(LayeredSuit):
    @cached_property
    def _guards(self) -> dict[State, _Guard]:
        """By state and by rows, which the leading -1 keeps apart."""
        return {}

    def piece_rating(self, member: Member, key: str) -> tuple[Exact, Exact]:
        """As a product, left to `weighted_sum`."""
        figures = self.figures(member.piece)
        rating = figures["impale_ar"] if key == "impale_ar" and figures["impale_ar"] is not None else figures["ar"]
        if member.penalty:
            rating = max(0, rating - member.penalty)
        return rating, figures["impact_factor"] if key == "impact_ar" else 1

    def _best(self, stack: list[Member], key: str) -> Exact:
        best: Exact = 0
        for member in stack:
            rating, factor = self.piece_rating(member, key)
            if factor != 1:
                rating = factor * rating
            if not best or rating > best:
                best = rating
        return best

    def _lowest_factor(self, stack: list[Member]) -> Exact:
        lowest: Exact = min([self.figures(member.piece)["impact_factor"] for member in stack], default=1)
        return lowest

    def _exact_rating(self, state: State, key: str) -> Exact:
        return weighted_sum((self._best(stack, key), SHARES[slot]) for slot, stack in self.standing(state).items())

    def _guard(self, state: State) -> _Guard:
        if guard := self._guards.get(state):
            return guard
        rows = (-1, *self.rows(state))
        if rows not in self._guards:
            stacks = self.standing(state).items()
            self._guards[rows] = _Guard(
                {key: nearest(self._exact_rating(state, key)) for key in _RATINGS},
                weighted_sum((self._lowest_factor(stack), SHARES[slot]) for slot, stack in stacks),
            )
        guard = self._guards[state] = self._guards[rows]
        return guard

    def _against(self, state: State, hit: Hit) -> tuple[int, Exact | None]:
        """The highest roll that hits the armor, and the factor if the blow is an impact."""
        guard, kind = self._guard(state), damage_type(hit)
        holds_to = guard.ratings[RATING_AGAINST.get(kind, "ar")] - self.house["ties_get_through"]
        return holds_to, guard.factor if kind == "impact" else None

    def _stopping(self, state: State) -> Stopping:
        probe, doubles = self.probe, self.house["natural_20_doubles"]
        return stopping(
            *self._against(state, probe), probe["damage"], probe.get("bonus", 0), doubles, highest_miss(probe)
        )

    def stats(self, state: State) -> dict[str, Any]:
        guard = self._guard(state)
        pieces = [member.piece for member in self.members(state)]
        return guard.ratings | {
            "sdc": state,
            "dr": self._stopping(state).dr,
            "impact_factor": guard.factor,
            "weight": self.weight(state),
            "dex": self.by_share("dex", pieces),
            "cost": self.by_share("cost", pieces),
        }

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        return {"slot_ar": self._best(self.standing(state)[slot], "ar")}

    @staticmethod
    def goals() -> "type[PalladiumGoals]":
        from workshop.rules.palladium.goals import PalladiumGoals

        return PalladiumGoals

    def working(self, state: State, key: str, slot: str) -> list[str]:
        standing = self.standing(state)
        if key in _RATINGS:
            total = self._exact_rating(state, key)
            lines = [self._rating_line(where, stack, key) for where, stack in standing.items()]
            return [*lines, f"Sum {show(total)}, to the nearest: {nearest(total)}"]
        if key == "slot_ar":
            return [f"{member.piece.name}: {self._rating_terms(member, 'ar')}" for member in standing[slot]]
        if key == "impact_factor":
            return [
                f"{slot_label(where)}: {percent(SHARES[where])} × {show(self._lowest_factor(stack))}"
                for where, stack in standing.items()
            ]
        if key == "dr":
            return self._dr_working(state)
        if key == "sdc":
            return self.sdc_working(state)
        if key == "weight":
            return self.weight_working(state)
        return self.share_working(key, (member.piece for member in self.members(state)))

    def _rating_line(self, slot: str, stack: list[Member], key: str) -> str:
        if not stack:
            return f"{slot_label(slot)}, bare: 0"
        best = max(stack, key=lambda member: self._best([member], key))
        terms = f"{percent(SHARES[slot])} × {self._rating_terms(best, key)}"
        return f"{slot_label(slot)}, {best.piece.name}: {terms} = {show(SHARES[slot] * self._best(stack, key))}"

    def _rating_terms(self, member: Member, key: str) -> str:
        new, factor = self.piece_rating(member._replace(penalty=0), key)
        rating = f"({new} − {show(min(new, member.penalty))})" if member.penalty else str(new)
        return f"{rating} × {show(factor)}" if key == "impact_ar" else rating

    def _dr_working(self, state: State) -> list[str]:
        holds_to, factor = self._against(state, self.probe)
        landed, held, dr = self._stopping(state)
        bonus = self.probe.get("bonus", 0)
        lines = [
            f"Against {self.probe['damage']} {damage_type(self.probe)}, d20{bonus:+}",
            f"{landed} of the 20 rolls land; {held} of them (up to {holds_to}) hit the armor and do no harm",
        ]
        if factor is not None:
            lines.append(f"The others harm for damage × {show(factor)}, rounded up")
        return [*lines, f"Mean damage kept from the hit points: {show(dr, 4)}"]

    def next_die(self, state: State, hit: Hit) -> Die | None:
        roll = _roll(hit)
        if roll is not None:
            return self.damage_die(hit) if roll > highest_miss(hit) else None
        bonus, doubles = hit.get("bonus", 0), self.house["natural_20_doubles"]
        misses_to, holds_to = highest_miss(hit) - bonus, self._against(state, hit)[0] - bonus
        return Die("natural", _D20, lambda face: face > misses_to and (face > holds_to, doubles and face == 20))

    def check(self, state: State, hit: Hit) -> None:
        roll, natural, bonus = hit.get("roll"), hit.get("natural"), hit.get("bonus")
        if roll is not None and bonus and (natural is None or natural + bonus != roll):
            raise UserError(f"roll already includes its bonuses; for a bare d20 type natural={natural or roll}")

    def _damage(self, hit: Hit) -> int:
        damage: int = hit["damage"]
        return damage * 2 if self.house["natural_20_doubles"] and hit.get("natural") == 20 else damage

    def resolve(self, state: State, hit: Hit) -> Outcome:
        roll = _roll(hit) or 0
        if roll <= highest_miss(hit):
            return Outcome(state, 0)
        if not any(state):
            return Outcome(state, self._damage(hit))
        holds_to, factor = self._against(state, hit)
        harm, sdc, stun = divide(self._damage(hit), roll > holds_to, factor)
        if sdc:
            state, beyond = self.drain(state, sdc)
            harm += 0 if self.house["overflow_is_lost"] else beyond
        return Outcome(state, harm, stun)

    def why(self, state: State, hit: Hit) -> str:
        roll = _roll(hit) or 0
        if roll <= highest_miss(hit):
            return f"{roll} misses"
        key = RATING_AGAINST.get(damage_type(hit), "ar")
        rating = f"{self.system.stat[key].label} {self._guard(state).ratings[key]}"
        verdict = f"beats {rating}" if roll > self._against(state, hit)[0] else f"does not beat {rating}"
        doubled = ", doubled" if self._damage(hit) != hit["damage"] else ""
        return f"{roll} {verdict if any(state) else 'meets no armor'}, {hit['damage']} damage{doubled}"

    def jobs(self, options: Figures) -> list[Job]:
        return [repair.job(key, m, self.figures(m.piece), options) for key, m in self.damaged().items()]

    def quote(self, points: Mapping[str, Exact], options: Figures) -> Quote:
        damaged = self.damaged()
        work = {key: (damaged[key], self.figures(damaged[key].piece), amount) for key, amount in points.items()}
        return repair.quote(work, options)


def _roll(hit: Hit) -> int | None:
    roll: int | None = hit.get("roll")
    if roll is None and (natural := hit.get("natural")):
        roll = natural + hit.get("bonus", 0)
    return roll
