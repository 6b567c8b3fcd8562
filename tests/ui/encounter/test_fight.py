"""The Fight step of Encounter mode."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from tests.support import dressed, gear, reading
from tests.ui.driver import LEFT
from workshop.base.frozen import EMPTY, with_block
from workshop.files.catalog import shipped
from workshop.model.group import PARTY
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.play.catalog_edits import with_entries
from workshop.play.turns import next_round
from workshop.rules import SYSTEMS
from workshop_ui.doll import callouts
from workshop_ui.modes.encounter.fight.rows import RowBoxes, attack_label


@pytest.fixture
def fight(user):
    user.press("Ctrl+4")
    user.tab("Fight")
    step = user.window.mode("Encounter").step("Fight")
    step.table.random = Random(1)
    step.setFocus()
    return step


def enter(user, *texts):
    for text in texts:
        user.type("Hit", text, enter=True)
    return user.find("Result").text()


def names(fight):
    return [wearer.name for wearer in fight.grid.rows.wearers]


def click(fight, name, cell="name", modifier=Qt.KeyboardModifier.NoModifier):
    view = fight.grid.list
    box = getattr(RowBoxes.of(QRectF(view.visualRect(view.model().index(names(fight).index(name))))), cell)
    QTest.mouseClick(view.viewport(), LEFT, modifier, box.center().toPoint())


def add_bandits(user, count):
    bandit = user.session.campaign.by_name["Bandit"]
    user.session.edit_wearer("add", *(bandit.copy(f"Bandit {number}") for number in range(1, count + 1)))


def test_a_hit_needs_no_mouse_and_is_one_undo_step(user, fight):
    campaign = user.session.campaign
    user.press("1", "2", "Space", "9", "Return")
    assert fight.entry.result.text() == "Knight: Armor takes 9: 116 of 125. (12 does not beat AR 16, 9 damage)"
    assert user.numbers()["sdc"] == "116"
    user.press("Ctrl+Z")
    assert (user.session.campaign, fight.entry.result.text()) == (campaign, "")
    user.press("Down")
    assert user.session.wearer.name == "Ranger"


def test_the_figure_on_screen_is_the_one_that_the_next_hit_uses(user, fight):
    assert "AR 14 from here!" in enter(user, "10 63")
    assert user.numbers()["ar"] == "14"
    assert fight.grid.summary(user.session.wearer)[3:5] == ("14", (62, 125))
    assert "Knight is down! (15 beats AR 14" in enter(user, "15 40")


def test_the_scrubber_does_not_follow_to_the_table(user):
    user.find("Wear scrubber").setFocus()
    user.press("End", "Ctrl+4")
    user.tab("Fight")
    assert user.numbers()["ar"] == "16"


def test_the_grid_catches_up_with_a_hit_on_another_target(user, fight):
    rows = fight.grid.list.viewport()

    def on_screen():
        user.qtbot.wait(60)
        area = QRect(rows.mapTo(user.window, QPoint()), rows.size())
        return user.window.screen().grabWindow(user.window.winId()).toImage().copy(area)

    before = on_screen()
    enter(user, "druid: 10 45")
    shown = on_screen()
    rows.repaint()
    assert before != shown == on_screen()


def test_a_mistake_keeps_the_text_and_changes_nothing(user, fight):
    campaign = user.session.campaign
    assert 'did you mean "impale"' in enter(user, "12 9 impael")
    assert (fight.entry.box.text(), user.session.campaign) == ("12 9 impael", campaign)


def test_twenty_combatants_are_in_view_on_a_small_screen(user, fight):
    add_bandits(user, 15)
    user.window.resize(1366, 700)
    view = user.find("Combatants")
    assert user.window.size().toTuple() == (1366, 700)
    assert view.viewport().rect().contains(view.visualRect(view.model().index(19)).bottomLeft())


@pytest.mark.parametrize("rules", SYSTEMS)
def test_three_rounds_are_run_by_pointer(user, fight, rules):
    user.rules(rules)
    attacks = 0
    while not user.find("Round").text().startswith("Round 4"):
        foes = [wearer.name for wearer in fight.grid.rows.wearers if fight.grid.marks(wearer).can_be_attacked]
        if foes:
            attacker = fight.table.attacker.name
            click(fight, foes[-1], "button")
            assert fight.entry.result.text().startswith((f"{attacker} > {foes[-1]}: ", f"{attacker} misses {foes[-1]}"))
            attacks += 1
        user.click("Next turn")
    assert len(user.session.campaign.log) == attacks > 5
    user.click("End fight")
    assert user.find("Stash") and user.session.wearer.group == PARTY
    user.tab("Fight")
    assert user.find("Round").text().startswith("Round 1")


def test_a_row_counts_down_its_attacks_and_then_the_next_turn_stands_out(user, fight):
    def shown():
        knight = user.session.campaign.by_name["Knight"]
        label = attack_label(fight.grid.summary(knight), fight.grid.marks(knight).attacks_made)
        return label, user.find("Next turn").property("role") == "primary"

    figures = {"attack": "1d4", "attacks": 2}
    user.session.edit_wearer("arm", replace(user.session.wearer, blocks=with_block(EMPTY, "palladium", figures)))
    for expected in (("2 × 1d4", False), ("1 left: 1d4", False)):
        assert shown() == expected
        click(fight, "Sergeant", "button")
    assert shown() == ("✓ 1d4", True)
    user.click("Next round")
    assert shown() == ("2 × 1d4", False)


def test_a_beast_with_no_armor_shows_the_rating_of_its_hide(user, fight):
    troll = dressed(name="Troll", group=user.session.encounter.id).put_on([Piece(shipped().types["Troll hide"])])
    rating = str(reading(troll)["natural_ar"])
    user.session.edit("add", user.session.campaign.with_wearers(troll), choose=troll.id)
    assert user.numbers() == {"natural_ar": rating}
    assert fight.grid.summary(troll).rating == rating != "0"


def test_an_attacker_and_a_target_are_clicked_out_of_turn(user, fight):
    click(fight, "Bandit", "attack")
    click(fight, "Druid")
    assert fight.entry.result.text().startswith("Bandit > Druid: ")
    assert fight.entry.box.hasFocus()
    click(fight, "Ranger")
    assert (user.session.wearer.name, len(user.session.campaign.log)) == ("Ranger", 1)
    user.qtbot.waitUntil(lambda: fight.log.events.rowCount() == 1)
    assert fight.log.events.index(0).data().startswith("#1 Bandit > Druid: ")


def test_a_players_dice_are_entered_in_boxes(user, fight):
    click(fight, "Sergeant")
    user.type("Roll", "12")
    user.type("Damage", "9")
    user.choose("Location", "Head")
    user.click("Attack")
    assert fight.entry.result.text().startswith("Knight > Sergeant: Outer layer takes 9: 51 of 60. (head: 12 does not")
    assert user.find("Damage").text() == ""


def test_the_turn_order_is_dragged_or_moved_by_keys(user, fight):
    view = fight.grid.list
    click(fight, "Bandit")
    top = QPointF(view.visualRect(view.model().index(0)).topLeft() + QPoint(40, 2))
    data = QMimeData()
    view.dropEvent(QDropEvent(top, Qt.DropAction.MoveAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    assert user.find("Round").text() == "Round 1 · Bandit"
    view.setFocus()
    user.press("Alt+Down")
    assert names(fight) == ["Knight", "Bandit", "Ranger", "Druid", "Sergeant"]
    user.click("Roll order")
    assert sorted(names(fight)) == sorted(user.session.campaign.by_name) and names(fight)[:2] != ["Knight", "Bandit"]


def test_healing_and_wards_take_all_the_selected(user, fight):
    enter(user, "knight, ranger: 20 9")
    click(fight, "Ranger", modifier=Qt.KeyboardModifier.ControlModifier)
    user.type("Points to heal", "4")
    user.click("Heal")
    assert [wearer.harm for wearer in user.session.selected] == [5, 5]
    user.pick("Cast a ward…", "Force armor")
    assert [len(wearer.suit.by_role[Role.WARD]) for wearer in user.session.selected] == [1, 1]
    user.pick("Dismiss a ward…", "Force armor")
    assert [len(wearer.suit.by_role[Role.WARD]) for wearer in user.session.selected] == [0, 0]


def test_the_chance_to_win_follows_the_fight(user, fight):
    user.qtbot.waitUntil(lambda: "%" in user.find("Chance to win").text(), timeout=20_000)
    enter(user, "toll bridge: 30 99")
    user.qtbot.waitUntil(lambda: user.find("Chance to win").text() == "The party has won", timeout=20_000)


def test_any_weapon_is_rolled_on_many_and_redo_never_rolls_again(user, fight):
    odd = replace(user.session.items.weapons["Halberd"], name="""a: b, c > "d" 'e'""")
    user.session.edit("add", with_entries(user.session.campaign, [odd]))
    click(fight, "Druid", modifier=Qt.KeyboardModifier.ShiftModifier)
    user.choose("Attacker's weapon", odd.name)
    user.click("Roll")
    struck = user.session.campaign
    assert [struck.by_id[event.target].name for event in struck.log] == ["Knight", "Ranger", "Druid"]
    user.press("Ctrl+Z", "Ctrl+Y")
    assert user.session.campaign is struck


def test_many_results_are_summed_up(user, fight):
    add_bandits(user, 4)
    assert enter(user, "b2-4, serg: 20 3") == "The log has all 4 results."
    assert "Bandit 3: Bandit 3 is down!" in enter(user, "b2-3: 20 13")


def test_correcting_selects_the_target_clears_an_error_and_replays(user, fight):
    enter(user, "12 9", "next", "15 5", "next", "15 6", "druid:", "nonsense")
    user.qtbot.waitUntil(lambda: fight.log.events.rowCount() == 3)
    user.click_row(fight.log.list, 2)
    user.press("Return")
    assert (fight.entry.box.text(), fight.entry.result.text()) == ("#1 = Knight: damage=9 roll=12", "")
    assert user.session.wearer.name == "Knight"
    assert "replayed" in enter(user, "#1 12 90")
    assert (user.session.wearer.harm, user.numbers()["sdc"]) == (11, "35")
    enter(user, "#1 remove")
    assert (user.session.wearer.harm, user.numbers()["sdc"]) == (0, "114")
    assert [event.round for event in user.session.campaign.log] == [2, 3]


def test_a_hit_is_entered_and_corrected_in_a_form(user, fight):
    def fall():
        user.type("Damage", "20")
        user.type("Natural roll", "3")
        user.click("A fall")
        user.click("Hit")

    def correct():
        assert user.find("Damage").text() == "20"
        user.type("Roll", "19")
        user.choose("Target", "Sergeant")
        user.click("Correct")

    with user.answering(fall):
        user.click("Other hit…")
    assert user.session.wearer.stun > 0
    user.qtbot.waitUntil(user.find("Correct…").isEnabled)
    with user.answering(correct):
        user.click("Correct…")
    [event], knight = user.session.campaign.log, user.session.campaign.by_name["Knight"]
    assert (user.session.wearer.name, knight.stun, event.hit) == ("Sergeant", 0, "damage=20 type=cut roll=19 fall=yes")


@pytest.mark.parametrize("second", ["Remove", "Correct…"])
def test_a_click_just_after_the_log_empties_does_nothing(user, fight, second):
    enter(user, "12 9")
    buttons = {name: user.find(name) for name in ("Remove", "Correct…")}
    user.qtbot.waitUntil(buttons["Remove"].isEnabled)
    for name in ("Remove", second):
        QTest.mouseClick(buttons[name], LEFT)
    assert (user.session.campaign.log, fight.entry.box.text(), user.numbers()["sdc"]) == ((), "", "125")


def test_any_track_can_be_set_by_hand(user, fight):
    user.type("Armor", "40", enter=True)
    user.type("Hit points", "12", enter=True)
    assert (user.numbers()["ar"], user.session.wearer.harm) == ("12", 28)
    user.type("Armor", "400", enter=True)
    assert (user.window.status.text(), user.find("Armor").text()) == ("Armor must be from 0 to 125, not 400", "40")


def test_a_campaign_with_no_encounter_can_be_hit(user, fight):
    user.press("Ctrl+N")
    user.session.show_mode("Encounter/Fight")
    assert "Wearer takes 9" in enter(user, "12 9")
    assert enter(user, "next") == "Round 2. New wearer acts."


def test_a_fight_that_is_under_way_opens_at_the_hit_box(user):
    user.session.edit("next", next_round(user.session.campaign, user.session.encounter.id))
    user.press("Ctrl+4", "1", "2", "Space", "9", "Return")
    assert [(event.round, event.hit) for event in user.session.campaign.log] == [(2, "damage=9 roll=12")]


def test_on_a_narrow_screen_the_doll_gives_way_and_comes_back(user, fight):
    for size, shown in (((960, 540), False), ((1366, 728), True)):
        user.window.resize(*size)
        user.qtbot.waitUntil(lambda shown=shown: fight.doll.isVisible() == shown)
        corner = user.find("Other hit…").mapTo(user.window, user.find("Other hit…").rect().bottomRight())
        assert user.window.size().toTuple() == size and user.window.rect().contains(corner)


def test_a_line_of_the_log_that_is_too_long_takes_another_row(user, fight):
    enter(user, "12 9", "natural=12 damage=9 impale guard=parry guard_roll=2")
    fight.log.catch_up()
    fight.log.list.setFixedWidth(600)
    user.qtbot.waitUntil(lambda: fight.log.list.sizeHintForRow(0) == fight.log.list.sizeHintForRow(1))
    fight.log.list.setFixedWidth(260)
    user.qtbot.waitUntil(lambda: fight.log.list.sizeHintForRow(0) > fight.log.list.sizeHintForRow(1))


def test_stun_is_totalled_only_from_the_second_time(user, fight):
    assert "Wearer takes 4 stun." in enter(user, "6 10 impact")
    assert "Wearer takes 4 stun: 8 so far." in enter(user, "6 10 impact")


def test_the_working_explains_the_rating_that_is_shown(user, fight):
    user.session.edit_wearer("add", dressed(gear("natural", palladium={"ar": 10}), name="Troll"))
    user.session.select(user.session.campaign.by_name["Troll"].id)
    user.tab("Working")
    assert "\nNatural AR: 10\n" in user.working()


def test_the_round_and_the_attacker_are_named_in_a_small_window(user, fight):
    user.rules("fading_suns")
    user.window.resize(952, 496)
    lines = [user.find(name) for name in ("Round", "Attacker")]
    user.qtbot.waitUntil(
        lambda: all(line.width() > line.fontMetrics().horizontalAdvance(line.text()) for line in lines)
    )


def test_a_ward_that_is_cast_shows_its_own_rating(user, fight):
    enter(user, "cast force armor")
    assert (user.numbers()["ward_ar"], user.numbers()["ar"]) == ("18", "16")


def test_the_doll_takes_the_room_that_the_tracks_leave(user, fight):
    height = fight.doll.height()
    user.rules("gurps")
    user.qtbot.waitUntil(lambda: fight.doll.height() > height)


def test_a_card_of_the_doll_has_one_note_and_names_a_hide(user, fight, monkeypatch):
    written, paint = [], callouts._picture
    monkeypatch.setattr(callouts, "_picture", lambda *given: written.extend(given[5:]) or paint(*given))
    layers = ("Plate", "torso"), ("Chain mail", "torso"), ("Padding", "torso")
    troll = dressed(*layers, gear("natural", "Warts", palladium={"ar": 10}), name="Troll", hit_points=99)
    user.session.edit("add", user.session.campaign.with_wearers(troll), choose=troll.id)
    fight.doll.setFixedHeight(230)
    enter(user, "5 40")
    written.clear()
    fight.doll.grab()
    notes = {line.name: line.note for line in written}
    assert (notes["Plate"], notes["Head"], "bare" in notes) == ("½", "", False)
