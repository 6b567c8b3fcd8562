from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QSpinBox

from tests.support import dressed, knight, made
from workshop.model.campaign import Campaign
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS


@pytest.fixture
def mode(user):
    others = dressed(("Chain mail", "all"), name="Guard"), dressed(("Soft leather", "all"), name="<b>Scout & co")
    user.session.open(Campaign().with_suits(knight(), *others, Suit("Monk"), Suit("Fifth")))
    user.tab("Compare")
    return user.window.mode("Compare")


def table(user, mode):
    user.qtbot.waitUntil(lambda: not mode.forecaster.busy, timeout=60_000)
    cells = [[mode.table.item(row, column) for column in range(5)] for row in range(mode.table.rowCount())]
    return {title.text(): [cell.text() if cell else "" for cell in rest] for title, *rest in cells}


def pinned(user):
    return [user.find(f"Suit {number}", QComboBox).currentText() for number in range(1, 5)]


def test_it_opens_on_three_suits_with_the_best_marked(user, mode):
    rows = table(user, mode)
    assert pinned(user) == ["Knight", "Guard", "<b>Scout & co", "(none)"]
    assert rows["AR"] == ["★ 15", "13", "10", ""]
    assert rows["Weight"] == ["49.5 lb", "40 lb", "★ 8 lb", ""]
    assert rows["AR per lb"] == ["0.303", "0.325", "★ 1.25", ""]
    assert rows["AR per coin"] == ["0.0234", "0.0464", "★ 0.133", ""]
    assert rows["Wearer down after"][0].startswith("★")
    assert [head.portrait.outfit["torso"][0].look for head in mode.heads[:3]] == ["plate", "mail", "leather"]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_four_suits_are_overlaid_under_each_system(user, mode, rules):
    count = user.find("Number of attacks", QSpinBox)
    count.selectAll()
    QTest.keyClicks(count, "3")
    user.rules(rules)
    user.choose("Suit 4", "Monk")
    rows, system = table(user, mode), SYSTEMS[rules]
    assert rows[system.stat[system.headline[0]].label][0].startswith("★")
    assert rows["Weight"][3] == "★ 0 lb"
    assert "–" not in rows["Down within 3 attacks"]
    for plot in (*mode.wear.plots, *mode.odds.plots):
        assert [(series.label[:-1], series.style) for series in plot.figure.series] == list(
            zip(pinned(user), range(4), strict=True)
        )


def test_a_suit_keeps_its_style_when_another_is_unpinned_and_swaps_when_pinned_twice(user, mode):
    user.choose("Suit 1", "(none)")
    assert table(user, mode)["AR"] == ["", "★ 13", "10", ""]
    assert [series.style for series in mode.odds.plots[0].figure.series] == [1, 2]
    user.choose("Suit 2", "<b>Scout & co")
    assert pinned(user) == ["(none)", "<b>Scout & co", "Guard", "(none)"]


def test_pinning_by_keyboard(user, mode):
    user.find("Suit 3").setFocus()
    user.press("Tab", "End")
    assert pinned(user)[3] == "Fifth"
    assert table(user, mode)["AR"][3] == "0"


def test_with_nothing_pinned(user, mode):
    for number in (1, 2, 3):
        user.choose(f"Suit {number}", "(none)")
    assert table(user, mode) == {}
    assert {plot.figure.empty for plot in (*mode.wear.plots, *mode.odds.plots)} == {"No suit is pinned."}


def test_pins_follow_a_new_name_a_deletion_and_its_undo(user, mode):
    session = user.session
    session.edit("rename", session.campaign.renamed("Guard", "Watch"))
    assert pinned(user)[1] == "Watch"
    session.edit("delete", session.campaign.without_suits(["Watch"]))
    assert pinned(user)[1] == "(none)"
    user.click("Undo")
    user.click("Undo")
    assert pinned(user)[1] == "Guard"


def test_another_campaign_gets_its_own_pins(user, mode):
    user.session.open(Campaign().with_suits(knight(name="Alone")))
    assert pinned(user) == ["Alone", "(none)", "(none)", "(none)"]
    assert table(user, mode)["AR"][0] == "15"


def test_an_edit_in_design_mode_shows_on_return(user, mode):
    user.tab("Design")
    user.slot("torso")
    user.wear("Soft leather")
    assert not mode.forecaster.busy
    user.tab("Compare")
    assert table(user, mode)["AR"][:2] == ["12", "★ 13"]


def test_the_slot_of_the_curves_can_be_chosen(user, mode):
    user.rules("gurps")
    torso = mode.wear.plots[2].figure.series[0].ys[0]
    user.choose("Slot of the wear curves", "Head")
    assert mode.wear.plots[2].figure.series[0].ys[0] == 2 * torso


def test_kilograms(user, mode):
    user.window.prefer("units", "kg")
    assert table(user, mode)["AR per kg"][1] == "0.717"


def test_pieces_that_are_left_out_are_named(user, mode):
    user.session.edit_suit("dress", replace(dressed((made("Foil", sns={"dr_max": 1}), "head")), name="Guard"))
    assert "Guard: Foil (head) has no Palladium figures" in mode.warning.text()
