"""A first plan for a sheet, from its headers and cells."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from workshop.base import limits
from workshop.base.errors import UserError
from workshop.base.frozen import Frozen
from workshop.files.campaign.items import fields_by_path
from workshop.files.spreadsheets.cells import choice_in, header_unit, is_amount, tidy
from workshop.files.spreadsheets.export import KINDS
from workshop.files.spreadsheets.plan import Plan, row_kind, targets
from workshop.files.spreadsheets.sheets import Book, Sheet
from workshop.model.items import ArmorType, Item, Weapon
from workshop.rules import DEFAULT_RULES, SYSTEMS
from workshop.rules.api.system import RuleSystem

_HEADER_WITHIN = 40
_OTHER_WORDS = {
    "name": "armor name, armour name, weapon name, item name, armor, armour, weapon, item, title, suit",
    "category": "cat, class, armor class, weight class, armor category",
    "look": "style, appearance",
    "weight": "wt, wgt, mass, lb, lbs, kg, pounds, full suit weight",
    "finish": "colour",
    "cost": "price, value, gold, gp",
    "ar": "armor rating, armour rating",
    "sdc": "structural damage capacity, hp, hit points, item hp",
    "impact_factor": "impact, factor",
    "impale_ar": "impale",
    "dex": "dex penalty, dexterity, dexterity penalty",
    "dr": "damage resistance, damage reduction",
    "dr_max": "dr, max dr, damage reduction",
    "dice": "armor dice, defense dice",
    "defense": "def, defence, defense rating",
    "magic_defense": "mdef, magic def, magic defence",
    "resilience": "res, resilience rating",
    "materials": "material",
    "damage": "dmg, dam, damage dice, weapon damage",
}


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", tidy(text))


@lru_cache(maxsize=32)
def _vocabulary(weapons: bool, rules: str, mixed: bool, systems: tuple[RuleSystem, ...]) -> dict[str, tuple[int, str]]:
    """By squeezed header: how far-fetched it is, and the path that it names."""
    words: dict[str, tuple[int, str]] = {}
    for path, field in targets(Weapon if weapons else ArmorType, rules, mixed=mixed).items():
        owner, _, key = path.rpartition(".")
        prefixes = [owner, *(system.name for system in systems if system.id == owner), *([""] * (owner == rules))]
        spellings = [(0, key), (1, field.label), *((2, word) for word in _OTHER_WORDS.get(key, "").split(", ") if word)]
        for prefix in prefixes:
            for rank, spelling in spellings:
                word = _squeezed(prefix + spelling)
                if word not in words or rank < words[word][0]:
                    words[word] = rank, path
    return words


def path_named(text: str, kind: type[Item], rules: str, *, mixed: bool = False) -> tuple[int, str] | None:
    """The figure that a header names, after how far-fetched that is."""
    words = _vocabulary(kind is Weapon, rules, mixed, tuple(SYSTEMS.values()))
    text = tidy(text[: limits.NAME])
    bare = re.sub(r"\(.*\)|\[.*\]", "", text)
    if unit := header_unit(bare):
        bare = re.sub(r"\bin\W*$", "", bare[: bare.rindex(unit)])
    if found := words.get(_squeezed(text)):
        return found
    found = words.get(_squeezed(bare))
    return found and (found[0] + 3, found[1])


def _by_headers(cells: Iterable[str], kind: type[Item], rules: str, *, mixed: bool = False) -> dict[str, int]:
    found = [
        (named, column) for column, text in enumerate(cells) if (named := path_named(text, kind, rules, mixed=mixed))
    ]
    return {path: column for (_, path), column in sorted(found, reverse=True)}


def find_header(sheet: Sheet, rules: Collection[str], expected: Collection[str] = ()) -> int:
    """The row near the top that names the most figures; else the first wide row of words; else 0."""
    top = list(islice(sheet.rows.items(), _HEADER_WITHIN))
    widest = max((sum(map(bool, cells)) for _, cells in top), default=0)
    wanted = set(map(tidy, expected))
    best, most = 0, -1
    for number, cells in top:
        known = max(len(_by_headers(cells, kind, own)) for kind in KINDS.values() for own in rules)
        known += len(wanted.intersection(map(tidy, cells)))
        wide, has_numbers = 2 * sum(map(bool, cells)) > widest, any(map(is_amount, cells))
        if has_numbers and known < 3:
            if wide and (most > 1 or sum(map(bool, cells)) > 2):
                break
        elif (wide or known > 1) and known > most:
            best, most = number, known
    return best


def guess(
    sheet: Sheet,
    rules: str | None = None,
    kind: type[Item] | None = None,
    header: int | None = None,
    *,
    usual: tuple[str, type[Item]] = (DEFAULT_RULES, ArmorType),
    expected: Collection[str] = (),
) -> Plan:
    """What is not given is guessed; a tie goes to `usual`. `expected` are headers that the user has named."""
    systems = [rules] if rules else sorted(SYSTEMS, key=lambda own: own != usual[0])
    kinds = [kind] if kind else sorted(KINDS.values(), key=lambda own: own is not usual[1])
    if header is None:
        header = find_header(sheet, systems, expected)
    elif header and header not in sheet.rows:
        raise UserError(f"row {header} is empty, so it cannot be the header")
    headers = sheet.rows.get(header, ())

    def fit(what: type[Item], own: str) -> tuple[int, int]:
        """How many of that system's figures the headers name, and how many of those are required."""
        fields = fields_by_path(what, SYSTEMS[own])
        found = [fields[path] for path in _by_headers(headers, what, own) if path.startswith(f"{own}.")]
        return len(found), sum(field.required for field in found)

    best = max(kinds, key=lambda what: max(fit(what, own)[1] for own in systems))
    # A column that the usual system can use as well is no reason to leave it.
    likely = [own for own in systems if own == systems[0] or fit(best, own)[1]]
    spelt_out = any(tidy(text).startswith(f"{systems[0]}.") for text in headers)
    rules = systems[0] if spelt_out else max(likely, key=lambda own: fit(best, own)[0])
    return Plan(rules, best, header, Frozen(_columns(sheet, header, best, rules)))


def _columns(sheet: Sheet, header: int, kind: type[Item], rules: str) -> dict[str, int]:
    headers = sheet.rows.get(header, ())
    body = list(islice((cells for number, cells in sheet.rows.items() if number > header), 200))
    samples = [
        [row[column] for row in body if column < len(row) and row[column].strip()] for column in range(sheet.width)
    ]

    def share(column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in samples[column]) / max(1, len(samples[column]))

    found = _by_headers(headers, kind, rules)
    if "kind" in found and share(found["kind"], row_kind) > 0.5:
        return _by_headers(headers, kind, rules, mixed=True)
    found.pop("kind", None)
    fields = fields_by_path(kind)
    for path in found.keys() & {"name", "category"}:
        # "Armor" and "Armor class" may as well head numbers.
        if tidy(headers[found[path]]) != path and share(found[path], is_amount) > 0.5:
            del found[path]
    for path, field in fields.items():
        # A column of light, medium and heavy is the category, whatever its header says.
        if field.choices and (field.required or field.default) and path not in found:
            for column in sorted(set(range(sheet.width)) - set(found.values())):
                if share(column, partial(choice_in, field)) > 0.5:
                    found.setdefault(path, column)
    if "name" not in found:
        for column in sorted(set(range(sheet.width)) - set(found.values())):
            if samples[column] and share(column, is_amount) < 0.5 and 2 * len(set(samples[column])) > len(body):
                found.setdefault("name", column)
    return found


def likely_sheet(book: Book) -> str:
    """The first whose headers name a rule system's figure; else the first that is filled."""
    if len(book.names) == 1:
        return book.names[0]
    filled = []
    for name in book.names:
        with suppress(UserError):
            if (sheet := book.sheet(name)).rows:
                filled.append(name)
                if any("." in path for path in guess(sheet).columns):
                    return name
    return (filled or book.names)[0]
