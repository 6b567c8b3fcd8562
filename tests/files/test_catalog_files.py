import pytest

from tests.support import knight, made, reading
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import Writer, dumps
from workshop.files.catalog import (
    catalog_folder,
    catalog_stamp,
    load_catalog,
    own_catalog_path,
    shipped,
    with_changes,
    write_own_catalog,
)
from workshop.model.campaign import Campaign
from workshop.model.catalog import Catalog

WEAK = 'types.Plate = { category = "heavy", weight = 1, palladium = { ar = 3, sdc = 5 } }\n'
DAGGER = "weapons.Dagger.palladium.damage = 99\n"
SUIT = '[[suits]]\nweapon = "Dagger"\npieces = [{ type = "plate", on = "all" }]\n'


@pytest.fixture(autouse=True)
def folder():
    catalog_folder().mkdir(parents=True)
    return catalog_folder()


def catalog():
    return load_catalog().items


def test_a_broken_file_costs_only_itself_and_is_named(folder):
    (folder / "a.toml").write_text("[types")
    (folder / "b.toml").write_text(WEAK.replace("Plate", "Tin"))
    (folder / "c.toml").write_bytes(bytes(range(256)))
    (folder / "d.toml").mkdir()
    (folder / "e.toml").write_text(WEAK.replace("ar = 3", "ar = nan"))
    found = load_catalog()
    assert [path.stem for path, message in found.broken if str(path) in message] == ["a", "c", "d", "e"]
    assert found.items.types == shipped().types.updated({"Tin": found.items.types["Tin"]})


def test_a_folder_that_cannot_be_listed_is_named(folder):
    folder.rmdir()
    folder.touch()
    found = load_catalog()
    assert found.items.types == shipped().types and f"{folder}: cannot be read" in found.broken[0][1]


def test_the_own_file_wins_over_the_others(folder):
    own_catalog_path().write_text(WEAK)
    (folder / "z.toml").write_text(WEAK.replace("weight = 1", "weight = 2"))
    assert catalog().types["Plate"].weight == 1


def test_a_file_that_only_wears_a_type_does_not_define_it(folder):
    (folder / "a.toml").write_text(WEAK)
    (folder / "b.toml").write_text(SUIT)
    assert catalog().types["Plate"].weight == 1


def test_a_catalog_change_never_alters_a_saved_suit():
    campaign = loads(SUIT, catalog)
    saved = dumps(campaign)
    own_catalog_path().write_text(WEAK + DAGGER)
    assert [reading(loads(text, catalog).wearer_named())["ar"] for text in (SUIT, saved)] == [3, 17]
    assert loads(saved, catalog).wearers == campaign.wearers


def test_a_type_from_the_catalog_is_saved_only_while_it_is_worn():
    wearer = knight()
    plate = [piece for piece in wearer.suit.pieces if piece.name == "Plate"]
    campaign = Campaign("palladium").with_wearers(wearer).with_wearers(wearer.without(plate))
    assert list(loads(dumps(campaign)).catalog.types) == ["Chain mail"]


def test_one_windows_changes_are_laid_over_anothers():
    tin, lead, zinc = (made(name) for name in ("Tin", "Lead", "Zinc"))
    before = Catalog().with_entries([tin, lead, zinc])
    ours = Catalog().with_entries([made("Tin", weight=1), zinc, made("Brass")])
    theirs = Catalog().with_entries([tin, lead, made("Zinc", weight=2), made("Gold")])
    joined = with_changes(theirs, before, ours)
    assert {name: armor.weight for name, armor in joined.types.items()} == {
        "Tin": 1,
        "Zinc": 2,
        "Gold": 50,
        "Brass": 50,
    }


def test_an_earlier_copy_is_taken_into_the_own_file_and_then_deleted(folder):
    own_catalog_path().write_text(WEAK)
    (folder / "other.toml").write_text(DAGGER)
    earlier = folder / "earlier-20260101-120000-000000.armor.toml"
    earlier.write_text(WEAK.replace("ar = 3", "ar = 4") + WEAK.replace("Plate", "Tin"))
    written = write_own_catalog(load_catalog(), Writer())
    ratings = {name: armor.blocks["palladium"]["ar"] for name, armor in load_catalog().own.types.items()}
    assert ratings == {"Plate": 3, "Tin": 3, "Plate (earlier)": 4}
    assert not earlier.exists() and written.stamp == catalog_stamp()
