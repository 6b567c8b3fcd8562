import pytest
from PySide6.QtCore import QPoint, QRect, Qt

from workshop.rules import SYSTEMS


@pytest.fixture
def table(user):
    user.press("Ctrl+4")
    return user.window.mode("Table")


def enter(user, *texts):
    for text in texts:
        user.type("Hit", text, enter=True)
    return user.find("Result").text()


def make_squad(user):
    user.suit("Bandit")
    with user.answering(lambda: user.type("Seed", "7", enter=True)):
        user.press("Ctrl+G")


def test_a_hit_needs_no_mouse_and_is_one_undo_step(user, table):
    campaign = user.session.campaign
    user.press("1", "2", "Space", "9", "Return")
    assert table.entry.result.text() == "Knight: Armor takes 9: 116 of 125. (12 does not beat AR 16, 9 damage)"
    assert user.numbers()["sdc"] == "116"
    user.press("Ctrl+Z")
    assert (user.session.campaign, table.entry.result.text()) == (campaign, "")
    user.press("Down")
    assert user.session.suit_name == "Ranger"


def test_the_figure_on_screen_is_the_one_that_the_next_hit_uses(user, table):
    assert "AR 14 from here!" in enter(user, "10 63")
    assert user.numbers()["ar"] == "14"
    assert "Knight is down! (15 beats AR 14" in enter(user, "15 40")


def test_the_scrubber_does_not_follow_to_the_table(user):
    user.find("Wear scrubber").setFocus()
    user.press("End", "Ctrl+4")
    assert user.numbers()["ar"] == "16"


def test_commas_are_let_pass_and_a_missing_colon_is_named(user, table):
    assert "Armor takes 6" in enter(user, "14, 6, cut")
    assert enter(user, "rang 12 9") == "Put a colon after a target: rang: 12 9"


def test_roster_and_doll_catch_up_with_a_hit_on_another_target(user, table):
    roster, doll = table.roster.list.viewport(), table.doll
    user.qtbot.wait(50)
    before = user.window.screen().grabWindow(roster.window().winId()).toImage()
    enter(user, "druid: 10 45")
    user.qtbot.waitUntil(lambda: not doll._late)
    user.qtbot.wait(50)
    shown = user.window.screen().grabWindow(roster.window().winId()).toImage()
    roster.repaint()
    repainted = user.window.screen().grabWindow(roster.window().winId()).toImage()
    area = QRect(roster.mapTo(user.window, QPoint()), roster.size())
    assert before.copy(area) != shown.copy(area) == repainted.copy(area)


def test_a_mistake_keeps_the_text_and_changes_nothing(user, table):
    campaign = user.session.campaign
    assert 'did you mean "impale"' in enter(user, "12 9 impael")
    assert (table.entry.box.text(), user.session.campaign) == ("12 9 impael", campaign)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_squad_takes_a_rolled_weapon_and_redo_never_rolls_again(user, table, rules):
    user.rules(rules)
    make_squad(user)
    healths = [table.roster.glance(user.session.campaign.suit(f"Bandit {n}"))[1] for n in range(1, 13)]
    assert all(0.5 <= health <= 0.9 for health in healths) and len(set(healths)) > 3
    user.suit("Bandit 3", Qt.KeyboardModifier.ShiftModifier)
    user.choose("Attacker's weapon", "Halberd")
    user.click("Roll")
    struck = user.session.campaign
    assert [suit.name for suit in struck.suits if suit.log] == ["Bandit 1", "Bandit 2", "Bandit 3"]
    user.press("Ctrl+Z", "Ctrl+Y")
    assert user.session.campaign is struck


def test_targets_can_be_named(user, table):
    make_squad(user)
    assert enter(user, "b2-4, serg: 20 3") == "4 hits; the log has each."
    assert "Bandit 3: Bandit 3 is down!" in enter(user, "b2-3: 20 13")
    assert [suit.name for suit in user.session.campaign.suits if suit.harm] == [
        "Sergeant",
        "Bandit 2",
        "Bandit 3",
        "Bandit 4",
    ]


def test_correcting_an_earlier_hit_replays_the_later_ones(user, table):
    enter(user, "12 9", "next", "15 5", "next", "15 6")
    user.qtbot.waitUntil(lambda: len(table.log.entries.rows) == 3)
    user.click_row(table.log.list, 2)
    user.click("Correct")
    assert table.entry.box.text() == "#1 damage=9 roll=12"
    assert "replayed" in enter(user, "#1 12 90")
    assert (user.session.suit.harm, user.numbers()["sdc"]) == (11, "35")
    enter(user, "#1 remove")
    assert (user.session.suit.harm, user.numbers()["sdc"]) == (0, "114")
    assert [entry.round for entry in user.session.suit.log] == [2, 3]


def test_any_track_can_be_set_by_hand(user, table):
    user.type("Armor", "40", enter=True)
    user.type("Hit points", "12", enter=True)
    assert (user.numbers()["ar"], user.session.suit.harm) == ("12", 28)
    user.type("Armor", "400", enter=True)
    assert (user.window.status.text(), user.find("Armor").text()) == ("Armor must be from 0 to 125, not 400", "40")


def test_a_looted_breastplate_keeps_its_wear_until_repaired_and_tailored(user, table):
    enter(user, "10 20 torso")

    def give():
        user.choose("To", "Ranger")
        user.click("Give")

    with user.answering(give):
        user.click("Give…")
    piece = user.session.suit.stacks["torso"][0]
    assert (user.session.suit_name, piece.ill_fitting, piece.wear["palladium"]["lost"]) == ("Ranger", True, 20)

    def repair():
        assert user.find("Quote").text() == "Smith: 200 gold, 14 days\nTailor: 1 day"
        user.type("Points for Plate (torso)", "15")
        user.choose("Repaired by", "rush job")
        assert user.find("Quote").text().startswith("Smith: 300 gold, 7 days")
        user.click("Repair")

    with user.answering(repair):
        user.click("Repair…")
    piece = user.session.suit.stacks["torso"][0]
    assert (piece.ill_fitting, piece.wear["palladium"]["lost"]) == (False, 5)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_system_repairs(user, table, rules):
    user.rules(rules)
    new = user.session.suit
    track = user.session.rated.tracks()[1 if rules == "fading_suns" else 0]
    user.type(track.label, "2", enter=True)
    assert user.session.suit != new
    with user.answering("Repair"):
        user.click("Repair…")
    assert user.session.suit == new
