"""An edit, a hover and a scrub until doll, stats and plots are painted, beside three default pyqtgraph plots."""

import gc
from dataclasses import replace
from random import Random

import psutil
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from tests.benchmarks.timing import CLICK_MS, frames, isolate, open_window
from tests.support import random_type
from workshop.model.body import MAIN_SLOTS
from workshop.model.campaign import Campaign
from workshop.rules import SYSTEMS


def default_plots(drawn):
    """Only three PlotWidgets, as pyqtgraph makes them, given the curves that our edits drew."""
    import pyqtgraph as pg

    holder = QWidget()
    layout = QHBoxLayout(holder)
    plots = [pg.PlotWidget(title=figure.title) for figure in drawn[0]]
    for plot in plots:
        layout.addWidget(plot)
    curves = [[plot.plot() for _ in figure.series] for plot, figure in zip(plots, drawn[0], strict=True)]
    holder.resize(1366, 300)
    holder.show()

    def draw(number):
        for own, figure in zip(curves, drawn[number % len(drawn)], strict=True):
            for curve, series in zip(own, figure.series, strict=False):
                curve.setData(*series.points())

    result = frames(draw, pause=CLICK_MS)
    holder.close()
    return result


def measure(window, rules, random):
    session, design = window.session, window.mode("Design")
    dresser, wear = design.dresser, design.charts.wear
    session.edit("rules", replace(session.campaign, rules=rules))
    types, drawn = list(session.items.types.values()), []

    def edit(number):
        dresser.layer = number % 4 == 0
        dresser.equip(random.choice(types), random.choice(MAIN_SLOTS))
        drawn.append([plot.figure for plot in wear.row.plots])

    edits = frames(edit, pause=CLICK_MS)
    dresser.layer = False
    session.choose_slot("torso")
    hovers = frames(lambda _: dresser.preview(random.choice(types)))
    scrubs = frames(lambda _: wear.scrubber.setValue(random.randint(0, session.curve.span)))
    return edits, hovers, scrubs, default_plots(drawn)


def memory(window, random):
    process, session = psutil.Process(), window.session
    dresser, types = window.mode("Design").dresser, list(session.items.types.values())
    marks = []
    for number in range(1, 20_001):
        dresser.equip(random.choice(types), random.choice(MAIN_SLOTS))
        if number % 10 == 0:
            QApplication.processEvents()
        if number in (2_000, 10_000, 20_000):
            marks.append(f"{process.memory_info().rss / 1e6:.0f} MB after {number}")
    print("Memory over edits, every tenth painted:", ", ".join(marks))


def main():
    isolate()
    window, random = open_window(), Random()
    session = window.session
    gc.freeze()
    memory(window, random)
    print("ms, median / 95th percentile    edit         hover        scrub        default plots   ratio")
    for size in (0, 2000):
        extra = Campaign().with_items(random_type(random, f"Type {number}") for number in range(size))
        session.edit("catalog", own_catalog=extra)
        window.document.autosave.flush()
        # As the app does once it has loaded the catalog.
        gc.freeze()
        for rules in SYSTEMS:
            *ours, theirs = measure(window, rules, random)
            cells = "".join(f"{middle:5.1f} /{high:5.1f} " for middle, high in (*ours, theirs))
            ratio = theirs[1] / max(high for _, high in ours)
            print(f"{len(session.items.types):5} types, {rules:17}{cells}   {ratio:.1f}x")
        switch = frames(lambda number: window._choose_rules(number % len(SYSTEMS)), pause=CLICK_MS)
        print(f"{'':13}switching systems{switch[0]:5.1f} /{switch[1]:5.1f}")
    window.document.close()
    window.close()


if __name__ == "__main__":
    main()
