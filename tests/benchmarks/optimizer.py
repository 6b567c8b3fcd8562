"""The best suit beside a plain CP-SAT model, and at the limits. `python -m tests.benchmarks.optimizer [SEED]`"""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from random import Random, randrange
from statistics import median
from time import perf_counter

from tests.benchmarks.stepping import stepped
from tests.benchmarks.timing import command_seconds, isolate, open_window, timed
from tests.support import random_type, rate
from workshop.analysis.optimizer.question import Question, protections
from workshop.analysis.optimizer.suits import best_suits
from workshop.analysis.optimizer.survival import longest_lasting
from workshop.analysis.optimizer.tradeoff import trade_off
from workshop.base.frozen import Frozen
from workshop.files.catalog import shipped
from workshop.model.body import MAIN_SLOTS, SHARES
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS
from workshop_resources import ROOT

CASES = 3
_SCALE = 200
"""It makes every share of a random type's figure whole."""


def cp_sat(types, stat, caps):
    """One Boolean for each type on each slot. Gives the optimum and the milliseconds, without and with the ties."""
    from ortools.sat.python import cp_model

    start, model = perf_counter(), cp_model.CpModel()
    worn = {(slot, armor): model.new_bool_var("") for slot in MAIN_SLOTS for armor in types}

    def total(figure):
        return sum(int(_SCALE * SHARES[slot] * figure(armor)) * on for (slot, armor), on in worn.items())

    rules = "palladium" if stat == "ar" else "sns"
    burden = {"weight": total(lambda a: a.weight), "cost": total(lambda a: a.blocks[rules]["cost"])}
    for key, cap in caps.items():
        model.add(burden[key] <= _SCALE * cap)
    for slot in MAIN_SLOTS:
        for rank in range(3):
            model.add_at_most_one(worn[slot, armor] for armor in types if armor.rank == rank)
    goal, unit = total(lambda armor: armor.blocks[rules][stat]), _SCALE
    if stat == "ar":
        # Only a slot's best piece counts, so one piece a slot is enough.
        for slot in MAIN_SLOTS:
            model.add_at_most_one(worn[slot, armor] for armor in types)
        rounded = model.new_int_var(0, 1000, "")
        model.add(_SCALE * rounded <= goal + _SCALE // 2)
        goal, unit = rounded, 1
    values, times = [], []
    for objective, divisor in ((-goal, -unit), (burden["weight"], _SCALE), (burden["cost"], _SCALE)):
        model.minimize(objective)
        solver = cp_model.CpSolver()
        assert solver.solve(model) == cp_model.OPTIMAL
        model.add(objective == solver.value(objective))
        values.append(Fraction(solver.value(objective), divisor))
        times.append(1000 * (perf_counter() - start))
    return values, times[0], times[-1]


def beside_cp_sat(random, rules, stat, count):
    rows = []
    for _ in range(CASES):
        types = tuple(random_type(random, f"Type {number}") for number in range(count))
        caps = Frozen(weight=random.randint(15, 45), cost=random.randint(150, 500))
        [ours], taken, _ = stepped(best_suits(Question(rate(Suit("A"), rules), types, stat, caps=caps), 1))
        theirs, first, whole = cp_sat(types, stat, caps)
        assert ours.proven
        assert [ours.protection, ours.figures["weight"], ours.figures["cost"]] == theirs
        rows.append((taken, whole, whole / taken, first, first / taken))
    medians = "{:>8.1f}{:>10.0f}{:>8.1f}x{:>12.0f}{:>8.1f}x".format(*map(median, zip(*rows, strict=True)))
    print(f"{f'{SYSTEMS[rules].name} {stat}, {count} types':<28}{medians}")


def on_the_catalog(random, rules):
    system, types = SYSTEMS[rules], tuple(shipped().types.values())
    caps = Frozen(weight=random.randint(25, 60), cost=random.randint(300, 2000))
    questions = [Question(rate(Suit("A"), rules), types, stat, caps=caps) for stat in protections(system)]
    ones = [stepped(best_suits(question, 1))[1] for question in questions]
    first, slowest = questions[0], questions[ones.index(max(ones))].stat
    others = [stepped(work) for work in (best_suits(first), trade_off(first, "weight"), longest_lasting(first))]
    columns = "".join(f"{taken:>9.0f}" for _, taken, _ in others)
    print(f"{system.name:<14}{ones[0]:>6.0f}{max(ones):>8.0f} {slowest:<14}{columns}{max(o[2] for o in others):>7.0f}")


def large(seed):
    """In a process of its own, for its peak of memory."""
    import resource

    random, results = Random(seed), []
    types = tuple(random_type(random, f"Type {number}") for number in range(2000))
    for rules, system in SYSTEMS.items():
        for stat in protections(system):
            question = Question(rate(Suit("A"), rules), types, stat, caps=Frozen(weight=35, cost=400))
            [found], taken, _ = stepped(best_suits(question, 1))
            results.append((taken, f"{system.name} {stat}", found.proven))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"2,000 types, every stat: median {median(own[0] for own in results):.0f} ms, slowest {max(results)[0]:.0f} ms "
        f"({max(results)[1]}), {sum(own[2] for own in results)} of {len(results)} proven, peak {peak:.0f} MB"
    )


def in_the_window():
    """From a change of rules until five suits and the curve are drawn."""
    from PySide6.QtWidgets import QApplication

    window, times, longest = open_window(), [], 0
    window.show_mode("Optimize")
    for rules, system in SYSTEMS.items():
        start = perf_counter()
        window.session.edit("rules", replace(window.session.campaign, rules=rules))
        while window.mode("Optimize").busy:
            longest = max(longest, timed(QApplication.processEvents)[1])
        times.append(f"{system.name} {1000 * (perf_counter() - start):.0f}")
    window.document.close()
    print(f"Optimize mode, suits and curve, in ms: {', '.join(times)}; longest pause {1000 * longest:.0f}")


def main(seed=None):
    isolate()
    seed = randrange(10**6) if seed is None else seed
    random = Random(seed)
    # First, since a child starts with its parent's peak of memory.
    subprocess.run([sys.executable, "-c", f"from tests.benchmarks.optimizer import large; large({seed})"], check=True)
    print(f"\nSeed {seed}; medians of {CASES}, in ms. Both give the same protection, weight and cost.")
    print(f"{'':<28}{'ours':>8}{'CP-SAT':>10}{'':>9}{'untied':>12}")
    for rules, stat in (("palladium", "ar"), ("sns", "dr_max")):
        for count in (24, 60, 240):
            beside_cp_sat(random, rules, stat, count)
    print("\nShipped, ms     best   slowest stat             five    curve survival   step")
    for rules in SYSTEMS:
        on_the_catalog(random, rules)
    question = ("--maximize", "ar", "--max-weight", 35, "--max-cost", 400)
    taken = command_seconds("optimize", ROOT / "examples.armor.toml", *question)
    print(f"\narmor optimize, start to end: {1000 * taken:.0f} ms")
    in_the_window()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
