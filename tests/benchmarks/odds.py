"""The odds beside a memoised icepool, and at the limits. `python -m tests.benchmarks.odds [SEED]`"""

import os
import subprocess
import sys
from dataclasses import replace
from random import Random, randrange
from time import perf_counter

from icepool import d

from tests.analysis import oracle
from tests.support import dressed, knight, made, rate
from workshop import limits
from workshop.analysis.odds import forecast, forecasting
from workshop.analysis.outlook import FULL, QUICK
from workshop.files.catalog import example, load_catalog
from workshop.hits import parse_attack
from workshop.rules import SYSTEMS
from workshop_resources import __path__ as resources

HIT_POINTS, ATTACKS = 80, 60


def beside_icepool(name, layers):
    types = [
        made(category, category, palladium={"ar": ar, "sdc": sdc})
        for category, (ar, sdc) in zip(("heavy", "medium", "light"), layers, strict=True)
    ]
    suit, times = dressed(*((armor, "all") for armor in types)), []
    for _ in range(5):
        start = perf_counter()
        rated = rate(suit)
        ours = forecast(rated, [(parse_attack("2d6+2", rated.system), 1)], HIT_POINTS, ATTACKS)
        times.append(perf_counter() - start)
    start = perf_counter()
    model = oracle.palladium([(ar, sdc, 1) for ar, sdc in layers], 2 @ d(6) + 2)
    steps = oracle.stepped(model, tuple(sdc for _, sdc in layers), HIT_POINTS, ATTACKS)
    theirs = [float(joint.probability(oracle.DOWN)) for _, joint in steps]
    peer, median = perf_counter() - start, sorted(times)[2]
    gap = abs(ours.down.chances[1:] - theirs).max()
    print(f"{name:<44}{median * 1000:>7.0f} ms{peer:>8.1f} s{peer / median:>7.0f}x{gap:>12.0e}")


def alone(name, rated, text, hit_points, count, budget=FULL):
    attack = parse_attack(text, rated.system) if text else rated.system.default_attack
    steps = forecasting(rated, [(attack, 1)], hit_points, count, budget)
    start = last = perf_counter()
    longest = 0
    try:
        while True:
            next(steps)
            longest, last = max(longest, perf_counter() - last), perf_counter()
    except StopIteration as stop:
        how = "exact" if stop.value.exact else f"{stop.value.runs} runs"
    print(f"{name:<44}{(perf_counter() - start) * 1000:>7.0f} ms{longest * 1000:>7.0f} ms{how:>12}")


def in_the_window():
    """From an edit until its forecast is painted."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from workshop_ui.forecast.page import ForecastPage
    from workshop_ui.session import Session

    app = QApplication.instance() or QApplication([])
    session = Session(example(), load_catalog())
    page, times = ForecastPage(session), []
    page.show()
    for hit_points in range(70, 81):
        start = perf_counter()
        session.edit_suit("edit", replace(session.suit, hit_points=hit_points))
        while page.forecaster.busy:
            app.processEvents()
        app.processEvents()
        times.append(perf_counter() - start)
    page.close()
    print(f"{'Forecast tab, from an edit to its answer':<44}{sorted(times)[5] * 1000:>7.0f} ms")


def main():
    seed = int(sys.argv[1]) if sys.argv[1:] else randrange(10**6)
    random = Random(seed)
    print(f"{f'80 HP, 60 attacks of 2d6+2 (seed {seed})':<44}{'ours':>10}{'icepool':>10}{'ratio':>8}{'difference':>12}")
    beside_icepool("plate, chain, padding", [(17, 160), (13, 44), (8, 15)])
    layers = [
        (random.randint(*ar), random.randint(*sdc))
        for ar, sdc in (((14, 18), (80, 160)), ((11, 15), (35, 75)), ((5, 11), (6, 30)))
    ]
    beside_icepool(f"random {layers}", layers)

    print(f"\n{'Plate and chain, 20 HP, 30 attacks':<44}{'time':>10}{'top step':>10}")
    for system in SYSTEMS.values():
        for label, budget in (("first answer", QUICK), ("final", FULL)):
            alone(f"{system.name}, {label}", rate(knight(), system.id), "", 20, 30, budget)

    print("\nAt the limits: 10,000 SDC and HP, 1,000 attacks")
    huge = made(palladium={"ar": 17, "sdc": limits.SDC}, fading_suns={"dice": limits.DICE})
    for rules, text in (("palladium", "2d6"), ("palladium", "100d100"), ("fading_suns", "100d100")):
        rated = rate(dressed((huge, "all")), rules)
        alone(f"{rated.system.name}, {text}", rated, text, limits.HIT_POINTS, limits.ATTACKS)

    start = perf_counter()
    command = ["odds", f"{resources[0]}/examples.armor.toml", "2d6+2", "--hp", "80", "--attacks", "60", "--json"]
    subprocess.run([sys.executable, "-m", "workshop.cli", *command], check=True, capture_output=True)
    print(f"\n{'armor odds, with start-up':<44}{(perf_counter() - start) * 1000:>7.0f} ms")
    in_the_window()


if __name__ == "__main__":
    main()
