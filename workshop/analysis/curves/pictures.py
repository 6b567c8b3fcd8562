"""Charts with the title and the lines that let them stand alone. The first line is the sentence that sums them up."""

from collections.abc import Sequence
from typing import NamedTuple

from workshop.analysis.charts import Chart, Picture
from workshop.analysis.curves.attacks import NamedAttack
from workshop.analysis.curves.curve import Compared
from workshop.analysis.curves.sentences import wear_sentence
from workshop.analysis.curves.strength import DAMAGE, Strength
from workshop.analysis.curves.wear import compared_wear_charts, spans_differ


class Lineup(NamedTuple):
    """Suits that are charted together, and the attacks that they face."""

    suits: Sequence[Compared]
    chosen: Compared
    """The suit whose stages are shown, and that the sentence is about."""
    attacks: Sequence[NamedAttack]

    @property
    def opposition(self) -> str:
        """The attacks in a few words, as a forecast mixes them."""
        names = [attack.name for attack in self.attacks]
        return " and ".join(names) if len(names) < 3 else f"a mix of {len(names)} attacks"

    def picture(self, subject: str, sentence: str, charts: Sequence[Chart]) -> Picture:
        """Adds the suits' names and pieces, the rules and the attacks."""
        rated = self.chosen.curve.new
        against = ", ".join(attack.full_name for attack in self.attacks)
        guarded = ", with parries and blocks" * bool(rated.probe.get("guard"))
        lines = [
            sentence,
            *(f"{name}: {curve.contents}." for name, curve, _ in self.suits),
            f"{rated.system.name} rules, against {against}{guarded}. {rated.caption}".rstrip(),
        ]
        return Picture(f"{subject}: {', '.join(suit.name for suit in self.suits)}", charts, lines, stacked=True)

    def wear(self, percent: bool | None = None) -> Picture:
        """By default, suits that differ in their points are drawn against percent."""
        in_percent = spans_differ(self.suits) if percent is None else percent
        charts = compared_wear_charts(self.suits, self.chosen, self.attacks, percent=in_percent)
        return self.picture("Wear", wear_sentence(self.suits, self.chosen, self.attacks[0]), charts)

    def strength(self, key: str = DAMAGE) -> Picture:
        """`key` is the field of the attack that grows."""
        strength = Strength(self.suits, self.chosen, self.attacks, key)
        return self.picture("Against what", strength.sentence(), strength.charts())
