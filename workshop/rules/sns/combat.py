"""An S&S blow: a reduction is rolled within the slot's range and taken off the damage."""

from workshop.base.dice import Die, uniform
from workshop.base.errors import UserError
from workshop.rules.api.combat import Hit
from workshop.rules.api.results import Outcome, State
from workshop.rules.sns.rating import SnsRating


class SnsSuit(SnsRating):
    """A suit under the S&S rules."""

    def next_die(self, state: State, hit: Hit) -> Die | None:
        if die := self.location_die(hit):
            return die._replace(alike=lambda slot: self.armor_maximum(state, slot))
        if die := self.damage_die(hit):
            return die
        if hit.get("reduction") is not None or hit.get("ignore_armor"):
            return None
        maximum, damage = self.maximum(state, hit["at"]), hit["damage"]
        return Die("reduction", uniform(maximum // 2, maximum), lambda face: min(face, damage), last=True)

    def check(self, state: State, hit: Hit) -> None:
        if not hit.get("ignore_armor") and self._reduction(state, hit) != hit["reduction"]:
            maximum = self.maximum(state, hit["at"])
            raise UserError(
                f"reduction must be from {maximum // 2} to {maximum} at the {hit['at'].replace('_', ' ')}, "
                f"not {hit['reduction']}"
            )

    def _reduction(self, state: State, hit: Hit) -> int:
        if hit.get("ignore_armor"):
            return 0
        maximum = self.maximum(state, hit["at"])
        return max(maximum // 2, min(maximum, int(hit["reduction"])))

    def resolve(self, state: State, hit: Hit) -> Outcome:
        stopped = min(hit["damage"], self._reduction(state, hit))
        by_armor = min(stopped, self.armor_maximum(state, hit["at"]))
        return Outcome(self.after_stopping(state, by_armor), hit["damage"] - stopped)

    def explain_hit(self, state: State, hit: Hit) -> str:
        maximum = self.maximum(state, hit["at"])
        against = f"less {self._reduction(state, hit)} (DR {maximum // 2}–{maximum})"
        verdict = "ignores armor" if hit.get("ignore_armor") else against
        return f"{hit['at'].replace('_', ' ')}: {hit['damage']} damage {verdict}"
