from dataclasses import replace

from tests.files.spreadsheets.support import read
from tests.support import dressed, made
from workshop.base.frozen import Frozen
from workshop.files.spreadsheets.merge import clashes, merged
from workshop.model.campaign import Campaign

MINE = made("Plate", finish="#112233", palladium={"ar": 17, "sdc": 160, "dex": 2}, sns={"dr_max": 9})
THEIRS = made("PLATE", palladium={"ar": 18, "sdc": 160})
INTO = Campaign().with_items([MINE]).with_suits(dressed((MINE, "torso")))
TABLE = Campaign().with_items([THEIRS, made("New")])


def test_only_other_figures_clash():
    assert [clash.mine.differences(clash.theirs) for clash in clashes(INTO, TABLE)] == [{"palladium.ar": (17, 18)}]
    assert clashes(INTO, INTO) == []
    assert merged(INTO, INTO, None).suits == INTO.suits


def test_taking_the_table_s_figures_keeps_the_other_systems_and_refits_the_suits():
    result = merged(INTO, TABLE, lambda _: "replace")
    assert list(result.types) == ["Plate", "New"]
    assert result.suits[0].pieces[0].type == MINE.with_figure("palladium.ar", 18)


def test_old_figures_go_where_they_do_not_fit_the_new():
    mine = made(fading_suns={"dice": 5, "durability_steps": -2})
    theirs = made(fading_suns={"dice": 2})
    assert merged(Campaign().with_items([mine]), Campaign().with_items([theirs]), lambda _: "replace").types == {
        "Test": theirs
    }


def test_a_guess_never_replaces_a_known_figure():
    reading = read("name,weight,ar,sdc\nplate,20,17,160", fills=Frozen(category="auto", look="auto"))
    assert reading.campaign().types["plate"].basics == {"weight": 20, "category": "medium", "look": "plate"}
    assert reading.campaign(INTO).types["plate"].basics == {"weight": 20, "category": "heavy"}


def test_keeping_mine_or_both():
    assert merged(INTO, TABLE, lambda _: "keep").types == {"Plate": MINE, "New": made("New")}
    both = merged(INTO, TABLE, lambda _: "both")
    assert (both.types["Plate"], both.types["Plate 2"]) == (MINE, replace(THEIRS, name="Plate 2"))


def test_a_roster_s_suits_follow_the_choice_for_their_types():
    other = replace(THEIRS, name="Plate")
    roster = Campaign().with_items([other]).with_suits(dressed((other, "head")))

    def worn(choice):
        suits = merged(INTO, roster, lambda _: choice).suits
        return [(s.name, p.slot, p.name, p.type.blocks["palladium"]["ar"]) for s in suits for p in s.pieces]

    assert worn("keep") == [("Knight", "torso", "Plate", 17)]
    assert worn("replace") == [("Knight", "head", "Plate", 18)]
    assert worn("both") == [("Knight", "torso", "Plate", 17), ("Knight 2", "head", "Plate 2", 18)]
