"""A rule system that the product has never heard of works through the whole window."""

import pytest

from tests.support import armor_command
from tests.ui.driver import Driver
from workshop.base.fields import Field, Form
from workshop.base.frozen import Frozen
from workshop.rules import SYSTEMS
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import Outcome, Step, Track, condition_of
from workshop.rules.api.system import WEIGHT, Plot, RuleSystem, Ruling, Stat, hit_form
from workshop_ui.shell.modes import MODES


class Shells(Rated):
    """Each piece stops its hardness until its three cracks are used up."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.state = tuple(3 - self.wear_of(piece)["cracks"] for piece in self.pieces)

    def whole(self, state, slot):
        return [index for index, piece in enumerate(self.pieces) if piece.slot == slot and state[index]]

    def stats(self, state):
        return {"weight": sum(map(self.piece_weight, self.pieces))}

    def slot(self, state, slot):
        return {"hardness": sum(self.figures(self.pieces[index])["hardness"] for index in self.whole(state, slot))}

    def working(self, state, key, slot):
        return ["Shells add up"]

    def condition(self, state, piece):
        return condition_of(state[self.pieces.index(piece)], 3)

    def next_die(self, state, hit):
        return self.location_die(hit) or self.damage_die(hit)

    def resolve(self, state, hit):
        met = self.whole(state, hit["at"])
        harm = max(0, hit["damage"] - self.slot(state, hit["at"])["hardness"])
        return Outcome(tuple(left - (index in met) for index, left in enumerate(state)), harm)

    def why(self, state, hit):
        return "crack"

    def tracks(self):
        return [Track(piece.title, 3, ((0, "shattered"),)) for piece in self.pieces]

    def book(self, state, at=None):
        pairs = zip(self.pieces, state, strict=True)
        return self.suit.with_pieces(piece.with_wear("shells", {"cracks": 3 - left or None}) for piece, left in pairs)

    def steps(self):
        return [Step(worn, self.aged(worn)) for worn in (0, 3)]

    def aged(self, worn):
        return tuple(max(0, left - worn) for left in self.state)

    def worn_since(self, new):
        return 3 - min(self.state, default=3)

    def describe_wear(self, state):
        return f"{sum(state)} cracks to go"


SHELLS = RuleSystem(
    id="shells",
    name="Shells",
    summary="Each hit cracks the shell.",
    rated=Shells,
    figures=Form(Field("hardness", "Hardness", default=1, required=True)),
    wear=Form(Field("cracks", "Cracks", default=0, high=3)),
    hit=hit_form(),
    example_hit="5 torso",
    default_attack=Frozen(damage=5),
    stats=(Stat("hardness", "Hardness", per_slot=True), WEIGHT),
    headline=("hardness", "weight"),
    badge="H {hardness}",
    plots=(Plot("Hardness", ("hardness",)),),
    rulings=(Ruling("Three cracks and out.", "hardness"),),
)


@pytest.fixture
def user(monkeypatch, open_window, qtbot):
    monkeypatch.setitem(SYSTEMS, "shells", SHELLS)
    return Driver(open_window(), qtbot)


def test_the_toy_system_needs_no_change_to_the_window(user, tmp_path, capsys):
    user.rules("shells")
    assert "has no Shells figures" in user.working()
    user.tab("Craft")
    user.type("Hardness", "4")
    user.qtbot.waitUntil(lambda: user.window.mode("Design").charts.wear.isVisible())
    assert (user.numbers()["hardness"], user.find("Plot of Hardness").figure.series[0].ys) == ("4", [4, 0])
    for tab in ("Wearer", "Rules", "All systems", "Forecast", *MODES):
        user.tab(tab)
        user.qtbot.wait(60)

    user.tab("Table")
    for _ in range(3):
        user.type("Hit", "5 torso", enter=True)
    assert "Plate (torso): shattered!" in user.find("Result").text()
    assert (user.session.suit.harm, user.numbers()["hardness"]) == (3, "0")
    with user.answering("Repair"):
        user.click("Repair…")

    path = tmp_path / "shells.armor.toml"
    with user.answering(path):
        user.press("Ctrl+S")
    assert armor_command(capsys, "stats", path, "--json")[1]["slots"]["torso"] == {"hardness": 4}
    odds = armor_command(capsys, "odds", path, "5 torso", "--hp", 3, "--attacks", 3, "--json")[1]
    assert (odds["down"], odds["broken"]) == ([0, 0, 1], [0, 0, 1])
    assert armor_command(capsys, "export", path, "--to", tmp_path / "shells.pdf")[0] == 0

    plate = user.session.items.types["Plate"].with_figure("shells.hardness", 2)
    user.session.edit("rate", user.session.campaign.with_items([plate]))
    user.press("Ctrl+S")
    best = armor_command(capsys, "optimize", path, "--maximize", "hardness", "--json")[1][0]
    assert best["pieces"][0]["type"] == "Plate"
