"""Whole fights from cold tables, beside a plain loop over `resolve`. `python -m tests.benchmarks.fights [SEED]`"""

import gc
import sys
from dataclasses import replace
from itertools import product
from random import randrange
from statistics import median
from time import perf_counter

import psutil

from tests.analysis.fighting import PlainFights, planned, random_battle
from tests.benchmarks.stepping import stepped
from tests.benchmarks.timing import command_seconds, isolate, open_window, timed
from workshop.analysis.fights.outlook import forecast_fights
from workshop.analysis.fights.runs import RUNS, play
from workshop.rules import BUILT_IN, SYSTEMS
from workshop_resources import ROOT

HIT_POINTS = (30, 46)
"""With these, four against six takes about 125 attacks under the Palladium rules."""


def show(name, *cells):
    print(f"{name:<38}" + "".join(f"{cell:>16}" for cell in cells))


def beside_the_plain_loop(seed):
    show(f"Palladium, 4 against 6 (seed {seed})", "attacks a fight", "10,000 fights", "a second", "plain loop")
    for number in range(5):
        campaign = random_battle("palladium", seed + number, hit_points=HIT_POINTS)
        forecast, taken, _ = stepped(forecast_fights(*planned(campaign)))
        plain, made = PlainFights(campaign), forecast.runs.attacks
        attacks, seconds = timed(lambda plain=plain: sum(plain.run()["attacks"] for _ in range(200)))
        rates = (f"{rate / 1e6:.2f} M" for rate in (1000 * made / taken, attacks / seconds))
        show(f"unseen suits {number + 1}", round(made / RUNS), f"{taken:.0f} ms", *rates)


def show_times(name, *milliseconds):
    show(name, *(f"{taken:.0f} ms" for taken in milliseconds), f"{psutil.Process().memory_info().rss / 1e6:.0f} MB")


def every_system(seed):
    from workshop_ui.modes.encounter.prepare.forecasts import FIRST_RUNS

    print()
    show("Every system", "first answer", "±1%", "top step", "process")
    for rules in BUILT_IN:
        for foes in (6, 100):
            campaign = random_battle(rules, seed, foes=foes, hit_points=HIT_POINTS)
            first = stepped(play(*planned(campaign), FIRST_RUNS))[1]
            _, taken, longest = stepped(forecast_fights(*planned(campaign)))
            show_times(f"{SYSTEMS[rules].name}, 4 against {foes}", first, taken, longest)


def in_the_window(seed):
    """From an edit to its first and its last answer, and the longest that the window goes without an event."""
    from PySide6.QtWidgets import QApplication

    window = open_window()
    session = window.session
    session.show_mode("Encounter/Prepare")
    verdict, answers = window.mode("Encounter").step("Prepare").verdict, []
    verdict.played.connect(lambda runs: answers.append(perf_counter()))

    def edit(campaign):
        answers.clear()
        start = last = perf_counter()
        session.edit("edit", campaign)
        pauses = []
        while verdict.busy:
            QApplication.processEvents()
            pauses.append(perf_counter() - last)
            last = perf_counter()
        return answers[0] - start, answers[-1] - start, max(pauses)

    print()
    show("In the window", "first answer", "±1%", "top pause", "process")
    for rules, foes in product(BUILT_IN, (6, 100)):
        campaign = random_battle(rules, seed, foes=foes, hit_points=HIT_POINTS)
        edit(campaign)
        gc.freeze()
        edits = [
            edit(campaign.with_wearers(replace(campaign.wearers[0], hit_points=points))) for points in range(51, 56)
        ]
        medians = (1000 * median(column) for column in zip(*edits, strict=True))
        show_times(f"{SYSTEMS[rules].name}, 4 against {foes}", *medians)
    window.document.close()


def main():
    isolate()
    seed = int(sys.argv[1]) if sys.argv[1:] else randrange(10**6)
    # As the app does once it has started, so that collections pass over the modules.
    gc.freeze()
    beside_the_plain_loop(seed)
    every_system(seed)
    in_the_window(seed)
    taken = command_seconds("fight", ROOT / "examples.armor.toml", "The party", "Toll bridge", "--json")
    print()
    show("armor fight, with start-up", "", f"{taken * 1000:.0f} ms")


if __name__ == "__main__":
    main()
