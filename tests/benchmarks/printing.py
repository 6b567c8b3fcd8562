"""Packs of NPCs as PDF, beside the cost of their figures alone. `python -m tests.benchmarks.printing`"""

from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from tests.benchmarks.timing import command_seconds, isolate, timed
from workshop.base.frozen import Frozen
from workshop.files.campaign.writer import save
from workshop.files.catalog import example
from workshop.files.exports.pack import Pack
from workshop.play.squad import squad
from workshop.rules import DEFAULT_RULES, SYSTEMS
from workshop_ui.doll.art import paint_figure
from workshop_ui.doll.outfit import outfit_of
from workshop_ui.modes.printing.pdf import without_window


def army(rules, count):
    """Squads of the five example suits, each member with its own wear, shuffled."""
    campaign = replace(example(), rules=rules)
    options = Frozen(count=count // len(campaign.suits), worst=20, best=100)
    suits = [own for model in campaign.suits for own in squad(campaign, model, options.updated({"name": model.name}))]
    Random(1).shuffle(suits)
    return replace(campaign, suits=tuple(suits))


def figures_alone(campaign):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    with QPainter(writer) as painter:
        for suit in campaign.suits:
            paint_figure(painter, QRectF(0, 0, 1000, 2000), outfit_of(campaign.rate(suit)), ink=True)


def measure(folder, rules, count, layout):
    campaign, file = army(rules, count), folder / "army.armor.toml"
    save(campaign, file)
    whole = command_seconds("export", file, "--all", "--layout", layout, "--to", folder / "army.pdf", runs=1)
    data, window = timed(lambda: without_window(Pack(campaign, campaign.suits, cards=layout == "cards")))
    _, floor = timed(lambda: figures_alone(campaign))
    name = f"{count} {layout}, {SYSTEMS[rules].name}"
    print(f"{name:<26}{whole:>11.2f} s{window:>8.2f} s{floor:>13.2f} s{len(data) / 1e6:>7.1f} MB", flush=True)


def main():
    isolate()
    QApplication([])
    print(f"{'Target: 100 cards in 3 s':<26}{'armor export':>13}{'window':>10}{'figures alone':>15}{'size':>10}")
    with TemporaryDirectory() as folder:
        for rules in SYSTEMS:
            measure(Path(folder), rules, 100, "cards")
        measure(Path(folder), DEFAULT_RULES, 100, "sheets")
        measure(Path(folder), DEFAULT_RULES, 1000, "cards")


if __name__ == "__main__":
    main()
