from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.files.spreadsheets.support import xlsx
from tests.support import made
from tests.ui.sheet_driver import Sheet, activate, copy, shown_text
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import example
from workshop.files.spreadsheets.export import roster_csv
from workshop.model.campaign import Campaign

TWENTY = "Armor\tA.R.\tS.D.C.\tWeight\tPrice\n" + "".join(
    f"Dwarf chain {number}\t13\t44\t{3 * number} lbs\t1,150 gold\n" for number in range(1, 21)
)


def own(user):
    return user.session.catalog.own.types


def from_clipboard(user, text, *answers):
    copy(text)
    with user.answering(*answers) as messages:
        user.menu("File", "Import from the clipboard…")
    return messages


def test_twenty_pasted_types_take_two_keys_and_one_undo(user):
    user.tab("Catalog")
    copy(TWENTY)
    with user.answering(lambda: (activate(user), user.press("Return"))):
        user.press("Ctrl+V")
    assert len(own(user)) == 20
    last = made("Dwarf chain 20", "heavy", 60, look="mail", palladium={"ar": 13, "sdc": 44, "cost": 1150})
    assert own(user)[last.name] == last
    assert len(Sheet(user, "Catalog entries").grid.chosen_rows()) == 20
    assert user.window.status.text() == "Imported 20 armor types into your catalog."
    user.click("Undo")
    assert own(user) == {}


def test_a_workbook_s_sheet_is_chosen_mapped_and_filled_in(user, tmp_path):
    path = tmp_path / "мои 🛡.xlsx"
    path.write_bytes(xlsx(Old=[["name", "ar"], ["Hide", 1]], New=[["Was", "Schutz", "Weight"], ["Bone", 12, "10 kg"]]))

    def work():
        user.choose("Sheet", "New")
        assert "No column gives a figure of Palladium" in shown_text(user.top)
        assert not user.find("Import").isEnabled()
        user.choose("Column B", "AR")
        assert Sheet(user, "Preview").cell("Bone", "sdc").flawed
        assert "No column gives SDC." in shown_text(user.top)
        user.type("SDC", "35")
        user.choose("Category", "heavy")
        user.click("This campaign")
        user.click("Import")

    with user.answering(path, work):
        user.menu("File", "Import table…")
    assert user.session.campaign.types["Bone"] == made("Bone", "heavy", "22.046226", palladium={"ar": 12, "sdc": 35})
    assert own(user) == {}


def test_flagged_cells_are_mended_in_place_or_skipped(user):
    def work():
        preview = Sheet(user, "Preview")
        assert "3 rows to mend or skip; 0 ready." in shown_text(user.top)
        assert 'Row 2: Suit weight must be a number, not "lots"' in shown_text(user.top)
        preview.keys("12")
        assert "may be 1.25 or 1250" in shown_text(user.top)
        user.choose("Decimal mark", "Comma: 27,5")
        user.click("Next to mend")
        user.click("Skip row")
        assert "Row 4 left out: skipped." in shown_text(user.top)
        user.click("Import")

    from_clipboard(user, "name;weight;ar;sdc\nBone;lots;9;20\nHorn;1,250;9;20\nBark;5;9;0\n", work)
    assert {name: armor.weight for name, armor in own(user).items()} == {"Bone": 12, "Horn": Fraction("1.25")}


def test_a_name_clash_asks(user):
    text = "name\tcategory\tweight\tar\tsdc\nsplint\theavy\t50\t18\t82\nPlate\theavy\t59\t19\t160\n"

    def choose():
        grid = user.find("Name clashes")
        assert "AR 16 → 18" in grid.model().index(0, 2).data()
        user.click("Keep both")
        user.click_row(grid, 0, 1)
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
            QTest.keyClick(QApplication.activePopupWidget(), key)
        user.click("Continue")

    def work():
        action = user.find("Import")
        with user.answering("Cancel", choose):
            QTest.mouseClick(action, Qt.MouseButton.LeftButton)
            assert own(user) == {}
            QTest.mouseClick(action, Qt.MouseButton.LeftButton)

    from_clipboard(user, text, work)
    assert {name: armor.blocks["palladium"]["ar"] for name, armor in own(user).items()} == {"Splint": 18, "Plate 2": 19}
    assert "gurps" in own(user)["Splint"].blocks
    assert user.session.undo_stack.count() == 1


def test_weapons_are_recognised(user):
    from_clipboard(user, "Weapon\tDamage\tType\nGlaive\t2D8\tSlashing\n", "Import")
    assert Sheet(user, "Catalog entries").text("Glaive", "damage") == "2d8"


def test_rows_in_another_order_without_a_header_are_previewed(user):
    def work():
        for column, figure in zip("BCD", ("AR", "SDC", "Suit weight (lb)"), strict=True):
            user.choose(f"Column {column}", figure)
        user.click("Import")

    user.tab("Catalog")
    copy("Bone\t12\t30\t20\nHorn\t11\t25\t10\n")
    with user.answering(work):
        user.click("Paste rows")
    assert own(user)["Horn"] == made("Horn", "light", 10, palladium={"ar": 11, "sdc": 25})


def test_a_roster_brings_its_suits_into_the_campaign(user):
    user.window.document.start(Campaign())
    before = dumps(user.session.campaign)
    from_clipboard(user, roster_csv(example(), example().suits), "Import")
    assert user.session.campaign.suits[1:] == example().suits
    user.click("Undo")
    assert dumps(user.session.campaign) == before


def test_what_is_no_table_gets_a_message_and_cancel_changes_nothing(user, tmp_path):
    assert "holds no table" in from_clipboard(user, " \n", "OK")[0]
    (tmp_path / "cut.xlsx").write_bytes(xlsx(Armor=[["name"]])[:300])
    with user.answering(tmp_path / "cut.xlsx", "OK") as messages:
        user.menu("File", "Import table…")
    assert "cut.xlsx: is not a readable" in messages[1]
    from_clipboard(user, TWENTY, "Cancel")
    assert user.session.undo_stack.count() == 0
