"""The manual's examples run, its links resolve, and it names all that the code declares."""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.files.spreadsheets.support import xlsx
from tests.support import armor_command
from workshop.base import limits
from workshop.files.campaign import reader
from workshop.files.campaign.writer import dumps
from workshop.files.catalog import example, shipped
from workshop.model.items import ARMOR_BASICS, WEAPON_BASICS
from workshop.play.entry import enter
from workshop.rules import SYSTEMS
from workshop.rules.api.rated import Rated
from workshop_ui.shell.actions import MENUS, Action

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))}


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, *languages):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)
    return [body for language, body in fenced if language in languages]


def commands(page):
    lines = "".join(blocks(page, "", "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if re.match(r"(\S*/)?armor ", line)]


def links(page):
    return [target for target in re.findall(r"\]\(([^)\s]+)\)", text(page)) if "://" not in target]


def named(prose):
    return set(re.findall(r"`([^`\n]+)`", prose))


def section(page, title):
    return next(part for part in text(page).split("\n## ") if title in part.partition("\n")[0])


def keys(*forms):
    return {field.key for form in forms for field in form}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "toml")])
def test_a_toml_example_loads_and_saves(page):
    for block in blocks(page, "toml"):
        saved = dumps(reader.loads(block, shipped))
        assert dumps(reader.loads(saved)) == saved


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_the_commands_run(page, tmp_path, monkeypatch, capsys, qapp):
    """In the page's order, on its own campaign if it shows one."""
    monkeypatch.chdir(tmp_path)
    campaign = next(iter(blocks(page, "toml")), dumps(example()))
    Path("armor.csv").write_text("name,category,weight,ar,sdc\nJack,light,9,10,22\n")
    Path("book.xlsx").write_bytes(xlsx(Armor=[["Name", "Weight", "Soak"], ["Hauberk", 30, 5]]))
    for arguments in commands(page):
        if arguments[0] != "import" and arguments[1:] and not (file := Path(arguments[1])).exists():
            assert tmp_path in file.resolve().parents
            file.parent.mkdir(parents=True, exist_ok=True)
            if (ROOT / file).exists():
                shutil.copy(ROOT / file, file)
            else:
                file.write_text(campaign, "utf-8")
        code, _, errors = armor_command(capsys, *arguments)
        assert code == 0, (arguments, errors)


QUICK_ENTRIES = re.findall(r"^\| ([^|]+) \| `([^`]+)` \|", section("guide.md", "Run a fight"), re.MULTILINE)


@pytest.mark.parametrize(("rules", "typed"), QUICK_ENTRIES)
def test_the_guide_s_quick_entries_are_understood(rules, typed):
    systems = [system for system in SYSTEMS.values() if rules in (system.name, "any")]
    assert systems
    for system in systems:
        start = replace(example(), rules=system.id)
        names = ("Captain", "Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4")
        start = start.with_suits(*(replace(start.suit("Sergeant"), name=name) for name in names))
        for _ in range(7):
            start = enter(start, "1d6", ["Knight"], {}, Random(1)).campaign
        entered = enter(start, typed, ["Knight"], shipped().weapons, Random(1))
        assert entered.campaign != start or entered.chosen == "Captain"


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    assert [link for link in links(page) if not (PAGES[page].parent / link.partition("#")[0]).exists()] == []


def test_the_guide_shows_every_picture():
    assert {f"pictures/{path.name}" for path in (ROOT / "docs" / "manual" / "pictures").iterdir()} <= set(
        links("guide.md")
    )


def test_the_limits_are_those_of_the_code():
    rows = re.findall(r"\| ([0-9,]+) \| `(\w+)` \|", text("limits.md"))
    stated = {name: int(figure.replace(",", "")) for figure, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_system_s_keys_are_named(system):
    rules = named(section("rules.md", system.name) + section("rules.md", "In every system"))
    assert keys(system.figures, system.wearer, system.weapon, system.hit, system.house_rules) - rules == set()
    own_rows = "".join(row for row in text("files.md").splitlines() if f"`{system.id}`" in row)
    assert (keys(system.wear, system.wearer_wear) | set(system.stat)) - named(own_rows) == set()


def test_the_file_s_keys_are_named():
    known = {*reader._TOP_KEYS, *reader._SUIT_KEYS, *reader._PIECE_KEYS, *reader._ENTRY_KEYS}
    assert (known | keys(ARMOR_BASICS, WEAPON_BASICS)) - named(section("files.md", "The campaign file")) == set()


def test_the_menus_shortcuts_are_named():
    shortcuts = {entry.shortcut for menu in MENUS for entry in menu.entries if isinstance(entry, Action)}
    assert shortcuts - {""} - set(re.findall(r"[\w+]+", section("guide.md", "Keys"))) == set()


def test_what_a_new_system_must_supply_is_named():
    assert Rated.__abstractmethods__ - named(text("architecture.md")) == set()
