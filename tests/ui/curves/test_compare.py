from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox

from tests.support import dressed, made
from workshop.rules import SYSTEMS


@pytest.fixture
def table(user, mode):
    for name in ("Guard", "<b>Scout & co"):
        user.choose("Add a suit", name)
    user.tab("Compare")

    def read():
        user.qtbot.waitUntil(lambda: not mode.forecaster.busy, timeout=60_000)
        grid = user.find("Figures of the suits")
        rows = [
            [grid.item(row, column).text() for column in range(grid.columnCount())] for row in range(grid.rowCount())
        ]
        return {title: cells for title, *cells in rows}

    return read


def test_the_best_of_each_row_is_marked(mode, table):
    rows = table()
    assert rows["AR"] == ["★ 15", "13", "10"]
    assert rows["Weight"] == ["49.5 lb", "40 lb", "★ 8 lb"]
    assert rows["AR per coin"] == ["0.0234", "0.0464", "★ 0.133"]
    assert rows["Attacks until down"][0].startswith("★")
    assert "Shield SDC" not in rows
    assert mode.board.sentence.text().startswith("Against long sword, Knight stands longest: about ")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_odds_are_overlaid_under_each_system(user, mode, table, rules):
    count = user.find("Number of attacks", QSpinBox)
    count.selectAll()
    QTest.keyClicks(count, "3")
    user.rules(rules)
    user.choose("Add a suit", "Monk")
    rows, system = table(), SYSTEMS[rules]
    assert rows[system.stat[system.headline[0]].label][0].startswith("★")
    assert rows["Weight"][3] == "★ 0 lb"
    assert "–" not in rows["Down within 3 attacks"]
    for chart in mode.board.plots.charts:
        assert [series.label for series in chart.series] == ["Knight", "Guard", "<b>Scout & co", "Monk"]


def test_an_edit_in_design_shows_on_return(user, mode, table):
    table()
    user.tab("Design")
    user.slot("torso")
    user.wear("Soft leather")
    assert not mode.forecaster.busy
    user.tab("Curves")
    assert table()["AR"][:2] == ["12", "★ 13"]


def test_pieces_that_are_left_out_are_named(user, mode, table):
    foil = dressed((made("Foil", sns={"dr_max": 1}), "head")).suit
    user.session.edit_wearer("dress", replace(user.session.campaign.by_name["Guard"], suit=foil))
    table()
    assert "Guard: Foil (head) has no Palladium figures" in mode.table.warning.text()


def test_a_narrow_window_shows_the_figures_or_the_odds(user, mode, table):
    user.window.resize(960, 540)
    user.qtbot.waitUntil(lambda: not mode.board.isVisible())
    assert table()["AR"][0] == "★ 15"
    user.click("Odds")
    assert user.find("Plot of Wearer down").width() > 600 and not mode.table.isVisible()
    user.window.resize(1366, 728)
    user.qtbot.waitUntil(lambda: mode.table.isVisible() and mode.board.isVisible())
