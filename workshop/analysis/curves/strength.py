"""What armor stops against blows of growing strength, as lines and as a heat map."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from workshop.analysis.charts import Axis, Chart, Guide, HeatMap, Note, Series
from workshop.analysis.curves.attacks import NamedAttack
from workshop.analysis.curves.blows import MeanBlow, MeanBlows, blows_against
from workshop.analysis.curves.curve import Compared, Curve
from workshop.analysis.curves.sentences import rival
from workshop.analysis.curves.wear import MOST_ATTACKS, subtitle
from workshop.base.dice import faces_of, mean
from workshop.base.frozen import Figures
from workshop.base.numbers import show
from workshop.model.items import DamageType
from workshop.rules.api.results import State

DAMAGE = "damage"
WORSE = "worse than no armor"
_LADDERS = ((20, 1), (30, 1), (60, 2), (120, 4), (300, 10), (600, 20), (1500, 50), (6000, 200), (30000, 1000))
"""The strongest blow of a chart, and the distance between its blows."""
_MODIFIERS = range(-4, 17)
_MOST_LINES = 9
_MOST_ROWS = 12
_MOST_NOTES = 4


class _NamedState(NamedTuple):
    name: str
    state: State


def _stages(curve: Curve, most: int) -> list[_NamedState]:
    """Returns the first few stages of wear, named by their layer if there are several."""
    phases = curve.phases[:most]
    if len({phase.track for phase in phases}) > 1:
        return [_NamedState(each.name + f" at {each.stage.label}" * bool(each.stage), each.state) for each in phases]
    return [_NamedState(each.condition.capitalize(), each.state) for each in phases] or [
        _NamedState("As it is", curve.new.state)
    ]


def _usual_damage(curve: Curve) -> float:
    return float(mean(faces_of(curve.new.probe[DAMAGE], curve.new.own_die)))


def _damages(suits: Sequence[Compared]) -> range:
    """Returns the x values. They reach well past the chosen attack, and past what any suit stops wholly."""
    for top, step in _LADDERS:
        strong = {DAMAGE: 2 * top // 3}
        blows = (blows_against(each).of(each.new.state, each.new.probe.updated(strong)) for _, each, _ in suits)
        if top >= 2 * _usual_damage(suits[0].curve) and (top >= 120 or all(blow.harm for blow in blows)):
            return range(step, top + 1, step)
    return range(step, top + 1, step)


@lru_cache(maxsize=32)
def _present_blows(curve: Curve) -> MeanBlows:
    return blows_against(curve) if curve.present is curve.new else MeanBlows(curve.present)


@lru_cache(maxsize=256)
def _ladder(blows: MeanBlows, state: State, attack: Figures, key: str, values: range) -> list[MeanBlow]:
    return [blows.of(state, attack.updated({key: value})) for value in values]


class Strength:
    """The charts and the sentence for some suits. `key` is the field of the attack that grows along the x axis."""

    def __init__(
        self, suits: Sequence[Compared], chosen: Compared, attacks: Sequence[NamedAttack], key: str = DAMAGE
    ) -> None:
        self._suits, self._chosen, self._attacks, self._key = suits, chosen, attacks, key
        self._rated = chosen.curve.new
        self._field = self._rated.system.hit[key]
        lowest = max(_MODIFIERS.start, int(self._field.low or 0))
        self._xs = _damages(suits) if key == DAMAGE else range(lowest, _MODIFIERS.stop)
        self._series = self._by_suit() if len(suits) > 1 else self._by_stage()

    def _stopped(self, blows: MeanBlows, state: State, attack: Figures) -> list[float]:
        return [blow.stopped for blow in _ladder(blows, state, attack, self._key, self._xs)]

    def _by_stage(self) -> list[Series]:
        """A colour for each stage and dashes for each damage type. Types that fare alike share a line."""
        curve, probe = self._chosen.curve, self._rated.probe
        blows, first = blows_against(curve), probe.get("type") or DamageType.CUT
        alike: dict[tuple[float, ...], list[str]] = {}
        for kind in dict.fromkeys((first, *DamageType)):
            states = dict.fromkeys(stage.state for stage in _stages(curve, 3))
            attack = probe.updated({"type": kind})
            results = [y for state in states for y in self._stopped(blows, state, attack)[:: len(self._xs) // 4]]
            alike.setdefault(tuple(results), []).append(kind)
        stages = _stages(curve, max(3, min(6, _MOST_LINES // len(alike))))
        lines: dict[tuple[float, ...], Series] = {}
        for dash, kinds in enumerate(alike.values()):
            for style, (name, state) in enumerate(stages):
                ys = self._stopped(blows, state, probe.updated({"type": kinds[0]}))
                label = f"{name}, {'/'.join(kinds)}" if len(alike) > 1 else name
                lines.setdefault(
                    (dash, *ys), Series(label, self._xs, ys, style=style, dash=dash if len(alike) > 1 else None)
                )
        return list(lines.values())

    def _by_suit(self) -> list[Series]:
        """Each suit with its present wear. Attacks that differ only in strength share a line."""
        probes: dict[Figures, NamedAttack] = {}
        for attack in self._attacks[:MOST_ATTACKS]:
            probe = self._chosen.curve.against(attack.figures).present.probe
            probes.setdefault(probe.updated({self._key: None}), attack)
        several = len(probes) > 1
        return [
            Series(
                f"{name}, {attack.name}" if several else name,
                self._xs,
                self._stopped(_present_blows(curve), curve.present.state, curve.against(attack.figures).present.probe),
                style=style,
                dash=dash if several else None,
            )
            for dash, attack in enumerate(probes.values())
            for name, curve, style in self._suits
        ]

    @property
    def _usual(self) -> float:
        """Where the chosen attack stands on the x axis."""
        return _usual_damage(self._chosen.curve) if self._key == DAMAGE else self._rated.probe.get(self._key, 0)

    def _at(self, x: float) -> str:
        return f"{show(x)} damage" if self._key == DAMAGE else f"{self._field.label.lower()} {x:+g}".replace("-", "−")

    def _line_of(self, suit: Compared) -> Series:
        return self._series[self._suits.index(suit)]

    def _overtaking(self, one: Compared, other: Compared) -> tuple[int, Compared, Compared] | None:
        """The index of the first blow at which the lead passes between two suits, who takes it and who loses it."""
        gaps = zip(self._line_of(one).ys, self._line_of(other).ys, strict=True)
        leads = [(index, first > second) for index, (first, second) in enumerate(gaps) if abs(first - second) > 0.005]
        change = next((after for before, after in pairwise(leads) if before[1] != after[1]), None)
        return change and (change[0], *((one, other) if change[1] else (other, one)))

    def _breaking(self) -> int | None:
        """The index of the first blow that destroys the outer armor at once, where weaker ones hardly wear it."""
        curve = self._chosen.curve
        points = max((phase.end for phase in curve.phases if phase.track == curve.phases[0].track), default=0)
        blows = _ladder(blows_against(curve), curve.new.state, self._rated.probe, self._key, self._xs)
        jumps = (n for n, (weaker, blow) in enumerate(pairwise(blows), 1) if 2 * weaker.wear < points <= blow.wear)
        return next(jumps, None)

    def _notes(self) -> list[Note]:
        line, notes = self._line_of(self._chosen), []
        if len(self._suits) == 1 and (index := self._breaking()) is not None:
            name = self._chosen.curve.phases[0].name
            notes.append(Note(line.xs[index], line.ys[index], f"{name} breaks from {self._at(line.xs[index])}"))
        if (cliff := _cliff(line)) is not None:
            notes.append(
                Note(line.xs[cliff - 1], line.ys[cliff - 1], f"stops all up to {self._at(line.xs[cliff - 1])}")
            )
        for series in (line, *self._series):
            if (index := _first_below_zero(series)) is not None:
                who = f"{series.label}: " * (series is not line or len(self._suits) > 1)
                notes.append(Note(series.xs[index], series.ys[index], who + WORSE))
                break
        for pair in sorted(combinations(self._suits, 2), key=lambda pair: self._chosen not in pair):
            if len(notes) < _MOST_NOTES and (found := self._overtaking(*pair)):
                index, winner, loser = found
                notes.append(
                    Note(self._xs[index], self._line_of(winner).ys[index], f"{winner.name} overtakes {loser.name}")
                )
        return notes

    def charts(self) -> list[Chart]:
        half = self._xs.step / 2
        title = "Damage of the blow" if self._key == DAMAGE else self._field.label
        x = Axis(title, low=self._xs[0] - half, high=self._xs[-1] + half, whole=True)
        scope = subtitle(self._rated, self._chosen.curve.stats[0])
        wear = ", with their present wear" * (len(self._suits) > 1)
        marker = min(self._xs, key=lambda value: abs(value - self._usual))
        values = [y for series in self._series for y in series.ys]
        highest = max(values)
        lines = Chart(
            "Damage stopped",
            x,
            Axis(low=-highest if min(values) < -highest < 0 else None),
            self._series,
            subtitle=f"of each blow that lands, {scope}{wear}",
            guides=[Guide(self._usual, self._attacks[0].name)],
            notes=self._notes(),
            marker=marker,
        )
        return [lines, self._heat_map(x, marker)]

    def _heat_map(self, x: Axis, marker: int) -> Chart:
        curve, probe = self._chosen.curve, self._rated.probe
        ending = [_NamedState(curve.ending.capitalize(), curve.steps[-1].state)] if curve.span else []
        stages = [*_stages(curve, _MOST_ROWS), *ending][::-1]
        rows = [_ladder(blows_against(curve), state, probe, self._key, self._xs) for _, state in stages]
        worse = frozenset((n, m) for n, row in enumerate(rows) for m, blow in enumerate(row) if blow.stopped < 0)
        heat = HeatMap("Harm a blow", self._xs, [[blow.harm for blow in row] for row in rows], worse, WORSE)
        y = Axis(ticks=[(index, stage.name) for index, stage in enumerate(stages)])
        about = f"to {self._chosen.name} as the armor wears, from {probe.get('type') or DamageType.CUT} blows that land"
        return Chart("Harm", x, y, subtitle=about, heat=heat, marker=marker)

    def sentence(self) -> str:
        """Tells the most striking thing about the chosen suit."""
        chosen, line = self._chosen, self._line_of(self._chosen)
        other = rival(self._suits, chosen)
        if other and (found := self._overtaking(chosen, other)):
            index, winner, loser = found
            place = self._at(self._xs[index])
            return f"{loser.name} stops more of weak blows, but {winner.name} overtakes it from {place}."
        if not other and (cliff := _cliff(line)) is not None:
            worse = _first_below_zero(line)
            ending = "" if worse is None else f"; from {self._at(self._xs[worse])} it is {WORSE}"
            return f"{chosen.name} stops every blow up to {self._at(self._xs[cliff - 1])}{ending}."
        index, rivals = line.index_at(self._usual), self._line_of(other).ys if other else ()
        # Where the two are level against the chosen attack, the next blow that tells them apart says more.
        index = next((n for n in range(index, len(rivals)) if abs(line.ys[n] - rivals[n]) > 0.005), index)
        blow = (
            f"a blow of {self._xs[index]} damage" if self._key == DAMAGE else f"a blow at {self._at(self._xs[index])}"
        )
        start = f"Of {blow}, {chosen.name} {_stops(line.ys[index])}"
        if other:
            return f"{start}; {other.name} {_stops(rivals[index])}."
        phases = chosen.curve.phases
        if not (last := next((each for each in phases[::-1] if each.track == phases[0].track and each.stage), None)):
            return f"{start}."
        worn = self._stopped(blows_against(chosen.curve), last.state, self._rated.probe)[index]
        return f"{start} when new, and {_stops(worn)} at {last.condition}."


def _stops(damage: float) -> str:
    return f"stops {show(damage)}" if damage >= 0 else f"takes {show(-damage)} more than with no armor"


def _first_below_zero(series: Series) -> int | None:
    return next((index for index, y in enumerate(series.ys) if y < 0), None)


def _cliff(series: Series) -> int | None:
    """The index of the first blow of which under half as much is stopped as of the one before."""
    drops = (index for index, (before, after) in enumerate(pairwise(series.ys), 1) if 2 * after < before and before > 1)
    return next(drops, None)
