"""The body is data: one that shares no slot with a human's goes through every part of the app."""

import pytest
from pypdf import PdfReader

from tests.support import BLOB, armor_command, dressed
from workshop.rules import SYSTEMS
from workshop_ui.shell.modes import MODES


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_three_slot_body_is_dressed_hit_plotted_optimized_and_printed(user, rules, tmp_path, capsys):
    user.rules(rules)
    blob = dressed(name="Blob", body=BLOB, weapon="Mace")
    user.session.edit("add", user.session.campaign.with_wearers(blob), choose=blob.id)
    user.slot("middle")
    user.wear("Plate")
    user.session.show_mode("Encounter/Fight")
    user.type("Hit", "damage=40 middle" + " roll=5" * (rules == "palladium"), enter=True)
    assert "(middle: " in user.find("Result").text()
    for mode in MODES:
        user.tab(mode)
        user.qtbot.wait(60)
    path = tmp_path / "blob.armor.toml"
    with user.answering(path):
        user.press("Ctrl+S")

    def armor(command, *arguments):
        code, found, errors = armor_command(capsys, command, path, "--suit", "Blob", *arguments)
        assert (code, errors) == (0, "")
        return found

    slots, headline = armor("stats", "--json")["slots"], SYSTEMS[rules].headline[0]
    assert list(slots) == ["crown", "middle", "foot"]
    curve = armor("curve", "--json")
    assert curve[0][headline] > curve[-1][headline] == 0
    armor("curve", "--to", tmp_path / "curve.svg")
    assert "Blob" in (tmp_path / "curve.svg").read_text("utf-8")
    best = armor("optimize", "--maximize", headline, "--max-weight", 80, "--json")[0]
    named = [[piece["on"]] if isinstance(piece["on"], str) else piece["on"] for piece in best["pieces"]]
    assert {slot for words in named for slot in BLOB.expand(words)} == set(slots)
    armor("export", "--to", tmp_path / "sheet.pdf")
    sheet = PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text().lower()
    assert "middle" in sheet and "plate" in sheet
