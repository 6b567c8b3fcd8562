"""A suit under the S&S rules."""

from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from workshop.base.dice import Dice, Die, faces_of, mean, uniform
from workshop.base.errors import UserError
from workshop.base.numbers import Exact, show, weighted_sum
from workshop.model.body import SHARES
from workshop.model.items import Piece
from workshop.rules.api.rated import Hit
from workshop.rules.api.results import Outcome, State
from workshop.rules.layered.layer import Member
from workshop.rules.layered.suit import BORROWED_WEAR_CAPTION, ROW_NAMES, LayeredSuit

if TYPE_CHECKING:
    from workshop.rules.sns.goals import SnsGoals

PENALTIES = {
    "defense_penalty": "Defense penalty",
    "movement_penalty": "Movement penalty",
    "skill_penalty": "Skill penalty",
}
PIECE_REDUCTIONS = {"quality": "Quality", "light_material": "Light material", "enchantment": "Enchantment"}
WEARER_REDUCTIONS = {"class_levels": "From class levels", "skill_points": "From skill points"}
BONUSES = {"shield": "Shield", "spells": "Spells", "other": "Other"}


def dice_for(maximum: int) -> str:
    lowest = maximum // 2
    return str(Dice(((1, maximum - lowest + 1),), lowest - 1)) if maximum else "none"


@lru_cache(maxsize=1024)
def _mean_stopped(maximum: int, damage: Dice | int) -> Fraction:
    low, values = maximum // 2, maximum - maximum // 2 + 1

    def stopped_by_all(rolled: int) -> int:
        lower = max(0, min(maximum, rolled) - low + 1)
        return lower * (2 * low + lower - 1) // 2 + (values - lower) * rolled

    return mean(faces_of(damage), stopped_by_all) / values


class SnsSuit(LayeredSuit):
    caption = BORROWED_WEAR_CAPTION

    def piece_maximum(self, member: Member) -> int:
        return int(self.figures(member.piece)["dr_max"]) // (member.row + 1)

    @cached_property
    def _known(self) -> dict[tuple[State, str], int]:
        return {}

    @cached_property
    def _bonus(self) -> int:
        return sum(int(self.wearer[key]) for key in BONUSES)

    def _of_pieces(self, state: State, slot: str) -> int:
        if (state, slot) not in self._known:
            self._known[state, slot] = sum(map(self.piece_maximum, self.standing(state)[slot]))
        return self._known[state, slot]

    def _maximum(self, state: State, slot: str) -> int:
        return self._of_pieces(state, slot) + self._bonus

    def penalty(self, pieces: list[Piece], key: str) -> tuple[Exact, Exact, Exact]:
        """In full, and the reductions by the pieces and by the wearer."""
        full = self.by_share(key, pieces)
        made = weighted_sum(
            (min(figures[key], reduction), SHARES[piece.slot])
            for piece in pieces
            if (figures := self.figures(piece)) and (reduction := sum(figures[own] for own in PIECE_REDUCTIONS))
        )
        return full, made, min(full - made, sum(self.wearer[own] for own in WEARER_REDUCTIONS))

    def _pieces(self, state: State) -> list[Piece]:
        return [member.piece for member in self.members(state)]

    def stats(self, state: State) -> dict[str, Any]:
        pieces = self._pieces(state)
        penalties = {key: self.penalty(pieces, key) for key in PENALTIES}
        net = {key: full - made - trained for key, (full, made, trained) in penalties.items()}
        return {"weight": self.weight(state), **net, "cost": self.by_share("cost", pieces)}

    def slot(self, state: State, slot: str) -> dict[str, Any]:
        maximum = self._maximum(state, slot)
        stopped = _mean_stopped(0 if self.probe.get("ignore_armor") else maximum, self.probe["damage"])
        return {"dr_max": maximum, "dr_min": maximum // 2, "dr_dice": dice_for(maximum), "stopped": stopped}

    def notes(self, state: State) -> list[str]:
        pieces = self._pieces(state)
        parts = {key.removesuffix("_penalty"): self.penalty(pieces, key) for key in PENALTIES}
        if not any(full for full, _, _ in parts.values()):
            return []
        return [
            "Penalties: " + ", ".join(f"{name} {show(full)}" for name, (full, _, _) in parts.items()),
            "Reductions: " + ", ".join(f"{name} {show(made + own)}" for name, (_, made, own) in parts.items()),
        ]

    @staticmethod
    def goals() -> "type[SnsGoals]":
        from workshop.rules.sns.goals import SnsGoals

        return SnsGoals

    def working(self, state: State, key: str, slot: str) -> list[str]:
        if key == "weight":
            return self.weight_working(state)
        if key == "cost":
            return self.share_working(key, self._pieces(state))
        if key in PENALTIES:
            _, made, trained = self.penalty(self._pieces(state), key)
            return [
                *self.share_working(key, self._pieces(state)),
                f"Quality, light material and enchantment: −{show(made)}",
                f"Class levels and skill points: −{show(trained)}",
            ]
        maximum = self._maximum(state, slot)
        lines = [
            f"{m.piece.name}: {self.piece_maximum(m)}" + (f" (at {ROW_NAMES[m.row]})" if m.row else "")
            for m in self.standing(state)[slot]
        ]
        lines += [f"{label}: {self.wearer[bonus]}" for bonus, label in BONUSES.items() if self.wearer[bonus]]
        lines.append(f"Maximum {maximum}; half of it, rounded down, is {maximum // 2}; dice: {dice_for(maximum)}")
        if key == "stopped":
            lines.append(f"The mean of the lesser of that roll and {self.probe['damage']} damage")
        return lines

    def next_die(self, state: State, hit: Hit) -> Die | None:
        if die := self.location_die(hit):
            return die._replace(alike=lambda slot: self._of_pieces(state, slot))
        if die := self.damage_die(hit):
            return die
        if hit.get("reduction") is not None or hit.get("ignore_armor"):
            return None
        maximum, damage = self._maximum(state, hit["at"]), hit["damage"]
        return Die("reduction", uniform(maximum // 2, maximum), lambda face: min(face, damage))

    def check(self, state: State, hit: Hit) -> None:
        if not hit.get("ignore_armor") and self._reduction(state, hit) != hit["reduction"]:
            maximum = self._maximum(state, hit["at"])
            raise UserError(
                f"reduction must be from {maximum // 2} to {maximum} at the {hit['at'].replace('_', ' ')}, "
                f"not {hit['reduction']}"
            )

    def _reduction(self, state: State, hit: Hit) -> int:
        if hit.get("ignore_armor"):
            return 0
        maximum = self._maximum(state, hit["at"])
        return max(maximum // 2, min(maximum, int(hit["reduction"])))

    def resolve(self, state: State, hit: Hit) -> Outcome:
        stopped = min(hit["damage"], self._reduction(state, hit))
        by_armor = min(stopped, self._of_pieces(state, hit["at"]))
        return Outcome(self.after_stopping(state, by_armor), hit["damage"] - stopped)

    def why(self, state: State, hit: Hit) -> str:
        maximum = self._maximum(state, hit["at"])
        against = f"less {self._reduction(state, hit)} (DR {maximum // 2}–{maximum})"
        verdict = "ignores armor" if hit.get("ignore_armor") else against
        return f"{hit['at'].replace('_', ' ')}: {hit['damage']} damage {verdict}"
