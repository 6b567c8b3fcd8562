"""The clicks of the Aftermath step, and `armor repair`, for a usual fight and for one ten times as large."""

import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from tests.benchmarks.timing import command_seconds, frames, isolate, open_window
from tests.support import battered, dressed, random_type
from workshop.files.campaign.writer import save
from workshop.model.campaign import Campaign
from workshop.model.group import PARTY, Group


def after_a_fight(members, fallen):
    random, ambush = Random(), Group("Ambush")
    types = [random_type(random, f"Type {number}") for number in range(12)]
    wearers = []
    for number in range(members + fallen):
        layers = {armor.category: (armor, "all") for armor in random.sample(types, 2)}.values()
        wearer = battered(dressed(*layers, name=f"Wearer {number}", purse=10**6), "palladium", random, 8)
        wearers.append(replace(wearer, group=PARTY) if number < members else replace(wearer, group=ambush.id, harm=99))
    return Campaign("palladium").with_groups(ambush).with_wearers(*wearers)


def main():
    isolate()
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QAbstractButton, QLineEdit

    window = open_window()

    def named(name, kind=QAbstractButton):
        return next(each for each in window.findChildren(kind) if each.isVisible() and each.accessibleName() == name)

    def limit(_):
        named("Limit of the repairs", QLineEdit).setText(str(100 * members))
        named("Best for").click()

    for members, fallen in ((5, 12), (50, 120)):
        campaign = after_a_fight(members, fallen)
        window.show_mode("Encounter/Aftermath")
        steps = {"open": lambda _, campaign=campaign: window.document.start(campaign)}
        steps |= {name: lambda _, name=name: named(name).click() for name in ("Loot the fallen", "Sell the rest")}
        steps |= {"Back above ½": lambda _: named("Back above ½").click(), "Best for": limit}
        steps |= {name: lambda _, name=name: named(name).click() for name in ("All", "Pay")}
        QTest.qWait(200)
        times = ", ".join(f"{name} {frames(step, 1)[0]:.0f} ms" for name, step in steps.items())
        with tempfile.TemporaryDirectory() as folder:
            save(campaign, path := Path(folder) / "a.armor.toml")
            print(f"{members} and {fallen}: {times}; armor repair {command_seconds('repair', path):.2f} s")
    window.document.close()


if __name__ == "__main__":
    main()
