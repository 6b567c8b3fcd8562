from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextTable
from PySide6.QtWidgets import QTextBrowser

from workshop_ui.widgets.theme import colours


def blocks(document):
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def assert_roomy(document):
    headings = [block.blockFormat() for block in blocks(document)[1:] if block.blockFormat().headingLevel()]
    assert {form.topMargin() for form in headings} == {18}
    tables = [frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)]
    assert {table.format().cellPadding() for table in tables} == {5}
    assert {table.cellAt(1, 1).format().toTableCellFormat().topBorder() for table in tables} == {1}


def test_every_way_to_a_page_gives_it_space_lines_and_a_ground_for_code(user):
    user.menu("Help", "Guide")
    pages = user.find("Manual", QTextBrowser)
    assert_roomy(pages.document())
    pages.anchorClicked.emit(QUrl("sharing.md"))
    assert_roomy(pages.document())
    code = [block for block in blocks(pages.document()) if block.text().startswith("armor export party")]
    assert {block.blockFormat().background().color().name() for block in code} == {colours().raised}
    user.click("Back")
    assert pages.source().fileName() == "guide.md"
    assert_roomy(pages.document())
