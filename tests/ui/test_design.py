import sys

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workshop.files.campaign.reader import load
from workshop.rules import SYSTEMS
from workshop_ui.widgets import theme


@pytest.fixture
def design(user):
    mode = user.window.mode("Design")
    user.qtbot.waitUntil(lambda: mode.charts.wear.isVisible())
    return mode


def worn(user, slot):
    return [piece.name for piece in user.session.suit.stacks[slot]]


def pick(user, keys):
    numbers = user.numbers()
    return [numbers[key] for key in keys.split()]


def dress_the_knight(user):
    user.click("Whole body")
    user.wear("Chain mail")
    for slot in ("head", "torso"):
        user.slot(slot)
        user.wear("Plate")


def test_the_first_two_minutes(user, design, tmp_path):
    dress_the_knight(user)
    assert pick(user, "ar sdc weight dex") == ["15", "102", "49.5 lb", "1.5"]
    figures = [plot.figure for plot in design.charts.wear.row.plots]
    assert [text for _, text in figures[0].ticks] == ["102", "51", "34", "0"]
    assert [figure.series[0].ys for figure in figures] == [
        [15, 13, 11, 0],
        [49.5, 24.75, 16.5, 0],
        [4.8125, 3.9375, 3.0625, 0],
    ]

    user.click("Add layer")
    user.click("Whole body")
    user.wear("Padding")
    assert (worn(user, "left_leg"), pick(user, "sdc weight")) == (["Chain mail", "Padding"], ["102 / 15", "54.5 lb"])
    user.press("Ctrl+Z")
    assert pick(user, "sdc weight") == ["102", "49.5 lb"]

    path = tmp_path / "knight.armor.toml"
    with user.answering(path):
        user.press("Ctrl+S")
    user.press("Ctrl+N")
    assert pick(user, "ar") == ["0"]
    with user.answering(path):
        user.press("Ctrl+O")
    assert pick(user, "ar sdc weight dex") == ["15", "102", "49.5 lb", "1.5"]
    assert "Padding" in load(path).types, "other suits wear it"


def test_dressing_from_the_keyboard_mirrors_limbs_unless_unlinked(user, design):
    design.doll.setFocus()
    user.press("Down", "Return")
    user.type("Search the catalog", "scale mail", enter=True)
    assert (worn(user, "left_arm"), worn(user, "right_arm")) == (["Scale mail"], ["Scale mail"])
    user.click("Mirror limbs")
    design.doll.setFocus()
    user.press("Left", "Delete")
    assert (worn(user, "left_arm"), worn(user, "right_arm")) == (["Scale mail"], [])


def test_replace_swaps_the_chosen_layer_and_add_layer_lists_what_fits(user, design):
    user.suit("Sergeant")
    user.slot("torso", depth=1)
    user.wear("Cloth")
    assert worn(user, "torso") == ["Scale mail", "Cloth"]
    user.click("Add layer")
    assert "this slot has their category already" in design.wardrobe.picker.hidden.text()
    assert {
        armor.category for armor in design.wardrobe.picker.choices.types if armor.name not in worn(user, "torso")
    } == {"heavy"}


def test_a_drag_equips_the_slot_that_it_ends_on(user, design):
    table, row = user.catalog_row("Brigandine")
    data = table.model().mimeData([table.model().index(row, 0)])
    point = next(callout for callout in design.doll.callouts() if callout.slot == "head").box.center()
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(design.doll, QDragEnterEvent(point.toPoint(), *how))
    QApplication.sendEvent(design.doll, QDropEvent(QPointF(point), *how))
    assert (worn(user, "head"), worn(user, "torso")) == (["Brigandine"], ["Plate"])


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_hover_previews_exactly_what_a_click_gives(user, design, rules):
    user.rules(rules)
    campaign, before = user.session.campaign, user.session.rated.reading(user.session.rated.state)
    user.hover("Dragonbone")
    promised = user.numbers("difference")
    assert user.session.campaign is campaign
    assert any(series.preview for series in design.charts.wear.row.plots[0].figure.series)
    user.wear("Dragonbone")
    after, stats = user.session.rated.reading(user.session.rated.state), SYSTEMS[rules].stat
    assert promised["weight"]
    for key in stats.keys() & promised.keys():
        assert promised[key] == stats[key].change(before[key], after[key])[0]


def test_the_catalog_sorts_by_a_click_on_its_header(user, design):
    header = design.wardrobe.picker.table.horizontalHeader()
    for section, first in ((0, "Adamantite plate"), (3, "Cloth")):
        QTest.mouseClick(
            header.viewport(),
            Qt.MouseButton.LeftButton,
            pos=QPointF(header.sectionViewportPosition(section) + 15, 8).toPoint(),
        )
        assert design.wardrobe.picker.choices.types[0].name == first


def test_the_scrubber_ages_doll_and_stats_but_no_data(user, design):
    dress_the_knight(user)
    campaign, new = user.session.campaign, design.doll.grab().toImage()
    user.find("Wear scrubber").setFocus()
    user.press(*["PgUp"] * 5, "Right")
    assert pick(user, "ar sdc weight") == ["13", "51", "24.75 lb"]
    assert design.doll.grab().toImage() != new
    assert user.session.campaign is campaign
    user.click("Now")
    assert pick(user, "sdc") == ["102"]


def test_the_attack_picker_changes_dr(user, design):
    dress_the_knight(user)
    user.choose("Attack", "Dagger")
    assert pick(user, "dr") == ["1.97"]
    box = user.find("Attack").lineEdit()
    box.selectAll()
    QTest.keyClicks(box, "2d6 bananas\r")
    assert 'unknown word "bananas"' in user.window.status.text()


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_number_opens_its_working(user, design, rules):
    user.rules(rules)
    system = SYSTEMS[rules]
    for number in [*design.headline.tiles, *design.details.numbers.values()]:
        QTest.mouseClick(number, Qt.MouseButton.LeftButton)
        text = user.working()
        assert f": {number.value}\n" in text
        assert all(ruling in text for ruling in system.rulings_about(number.subject[0]))


def test_a_dotted_line_runs_its_whole_length_in_a_saved_picture(user, design, tmp_path):
    dress_the_knight(user)
    with user.answering(tmp_path / "plots.png"):
        user.click("Save…")
    image, axes = QImage(str(tmp_path / "plots.png")), design.charts.wear.row.plots[0].axes
    last_stretch = range(round(2 * axes.x(80)), round(2 * axes.x(100)))
    y, dots = round(2 * axes.y(axes.figure.series[2].at(90))), QColor(theme.colours().series[2])
    assert any(image.pixelColor(x, y) == dots for x in last_stretch)


@pytest.mark.parametrize("ending", ["png", "svg", "csv"])
def test_plots_save(user, design, tmp_path, ending):
    dress_the_knight(user)
    path = tmp_path / f"plots.{ending}"
    with user.answering(path):
        user.click("Save…")
    if ending == "png":
        image = QImage(str(path))
        assert image.width() == 2 * design.charts.wear.row.width()
        assert any(
            image.pixelColor(image.width() * 7 // 10, y) == QColor(theme.colours().accent)
            for y in range(image.height())
        ) or any(
            image.pixelColor(image.width() * 8 // 10, y) == QColor(theme.colours().accent)
            for y in range(image.height())
        )
    else:
        assert {"svg": ">SDC left<", "csv": "\n51,13,11,7,24.75,3.9375\n"}[ending] in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("rules", "field", "typed", "key", "shown"),
    [
        ("palladium", "AR", "20", "ar", "17"),
        ("gurps", "DR", "9", "dr", "9"),
        ("sns", "DR maximum", "11", "dr_min", "5"),
        ("fading_suns", "Make: Durability steps", "2", "durability", "140"),
        ("forum", "Materials", "Dragonbone", "resilience", "65"),
    ],
)
def test_crafting_is_live_and_one_undo_step(user, design, rules, field, typed, key, shown):
    user.rules(rules)
    campaign = user.session.campaign
    user.tab("Craft")
    user.type(field, typed)
    assert user.numbers()[key] == shown
    user.press("Ctrl+Z")
    assert user.session.campaign is campaign


@pytest.mark.parametrize("typed", ["0", "-3", "nan", "1e999", "99999999", "1.5"])
def test_a_bad_figure_gets_a_message_at_its_field(user, design, typed):
    user.tab("Craft")
    box = user.find("SDC")
    box.selectAll()
    box.insert(typed)
    assert box.parent().errors["sdc"].text().startswith("SDC must be")
    assert user.numbers()["sdc"] == "125"


def test_a_crafted_piece_can_be_kept_as_a_type(user, design):
    user.tab("Craft")
    user.type("AR", "19")
    with user.answering(lambda: user.type("Name", "Heirloom", enter=True)):
        user.click("Keep as a type…")
    assert worn(user, "torso") == ["Heirloom"]
    assert user.session.catalog.own.types["Heirloom"].blocks["palladium"]["ar"] == 19


def test_found_armor_can_be_marked_ill_fitting(user, design):
    user.tab("Craft")
    user.click("Ill-fitting (found armor)")
    assert [problem.text for problem in user.session.rated.problems()] == [
        "Plate (torso) is ill-fitting until tailored"
    ]


def test_callouts_fold_their_layers_where_there_is_no_room(user, design):
    user.suit("Sergeant")
    user.window.resize(960, 540)
    QApplication.processEvents()
    callouts = design.doll.callouts()
    assert not any(a.box.intersects(b.box) for a in callouts for b in callouts if a is not b)
    assert all(len(own.rows) + own.rows[-1].more == len(worn(user, own.slot)) for own in callouts)


def test_half_pieces_show_on_the_doll(user, design):
    user.rules("gurps")
    whole = design.doll.grab().toImage()
    user.tab("Craft")
    user.click("Half piece")
    assert design.doll.grab().toImage() != whole
    user.tab("Stats")
    assert "guards the front only" in user.working()


def test_the_wearer_and_the_weapon_are_edited_like_pieces(user, design):
    user.rules("sns")
    user.tab("Wearer")
    user.type("Added to the DR maximum: Spells", "5")
    user.click("May wear no metal")
    user.type("Damage", "3d8")
    assert (user.numbers()["dr_max"], str(user.session.suit.weapon.blocks["sns"]["damage"])) == ("14", "3d8")
    user.tab("Stats")
    assert "is metal, which this wearer may not use" in user.working()


def test_a_house_rule_is_a_switch_saved_with_the_campaign(user, design):
    user.tab("Rules")
    user.click("Ties get through")
    assert (user.numbers()["dr"], user.session.campaign.house) == ("4.81", {"ties_get_through": True})


def test_sweeps_and_all_systems_at_a_glance(user, design):
    user.rules("gurps")
    user.tab("By body weight")
    assert user.find("Plot of Cost").figure.axis == "Body weight (lb)"
    user.rules("palladium")
    assert design.charts.wear.isVisible()
    user.tab("All systems")
    table = user.find("The suit under every system")
    assert [table.item(row, 1).text().split(",")[0] for row in range(5)] == [
        "AR 16",
        "Torso: DR 6",
        "Torso: DR max 9",
        "Torso: Dice 10",
        "Torso: Defense 20",
    ]


def test_each_lens_recolors_the_doll(user, design):
    pictures = []
    for lens in ("Materials", "Protection", "Condition", "Weight"):
        user.choose("Color the doll by", lens)
        pictures.append(design.doll.grab().toImage())
    assert all(pictures.count(picture) == 1 for picture in pictures)


def test_suits_are_added_renamed_regrouped_and_searched(user, design):
    def rename():
        user.type("Name", "Łucja <b>&")
        user.type("Encounter", "Crypt", enter=True)

    user.press("Ctrl+D")
    with user.answering(rename):
        user.press("F2")
    user.type("Search suits", "crypt")
    assert design.wardrobe.roster.model.rows == [("Crypt", False), ("Łucja <b>&", True)]
    user.menu("Suit", "Delete")
    assert len(user.session.campaign.suits) == 5


def test_twenty_thousand_updates_keep_none_alive(user, design):
    """Some PySide6 builds drop a reference to None in every call, until the process aborts."""
    before = sys.getrefcount(None)
    for _ in range(20_000):
        design.doll.update()
    assert sys.getrefcount(None) > before - 1000
