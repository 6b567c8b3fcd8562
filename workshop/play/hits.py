"""Hit text, such as `roll=12 damage=9 type=impale` or just `12 9 impale`, and rolling what it leaves out."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any

from workshop.base import limits
from workshop.base.errors import UserError, at_place, quoted, unknown
from workshop.base.fields import Field, as_text
from workshop.base.frozen import EMPTY, Figures, Frozen
from workshop.model.items import Weapon
from workshop.rules.api.rated import Rated
from workshop.rules.api.results import State
from workshop.rules.api.system import RuleSystem

_TOKEN = re.compile(r"""(?:([^\s="']+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|(\S+))""")
_DICE = re.compile(r"[0-9]*d[0-9]*([+-][0-9d+-]*)?", re.IGNORECASE)
_SIGNED = re.compile(r"[+-][0-9]+")
_NUMBER = re.compile(r"[0-9][0-9.,/]*")
_SPACED_DICE = re.compile(r"\b([0-9]*d[0-9]*)\s*([+-])\s+(?=[0-9d])", re.IGNORECASE)
_LIMB = re.compile(r"\b(left|right)[ -]+(arm|leg)\b", re.IGNORECASE)
_LIST_COMMA = re.compile(r""",\s+(?=[^"']*$)""")
_PROFICIENT = Field("proficient", "Proficient", "switch")


def parse_hit(text: str, system: RuleSystem, weapons: Mapping[str, Weapon] = EMPTY) -> Figures:
    """`weapons` may be named in the text, bare or as `weapon=`."""
    if len(text) > limits.HIT_TEXT:
        raise UserError(f"a hit may have at most {limits.HIT_TEXT} characters")
    given: dict[str, str] = {}
    words = []
    plain = _LIMB.sub(r"\1_\2", _SPACED_DICE.sub(r"\1\2", _LIST_COMMA.sub(" ", text.replace("−", "-"))))
    for key, *alternatives in _TOKEN.findall(plain):
        value = "".join(alternatives)
        if key:
            _give(given, key.lower(), value)
        else:
            words.append(value)
    name = given.pop("weapon", None) or _take_weapon_name(words, system, weapons)
    numbers = [word for word in words if _NUMBER.fullmatch(word)]
    strays = [word for word in words if word not in numbers and not _take_word(given, word, system)]
    if strays:
        known = [name for field in system.hit for name in (*field.choices, field.key)]
        raise unknown("word", " ".join(strays), [*known, *weapons])
    _take_numbers(given, numbers, system, armed=name is not None)
    proficient = _PROFICIENT.read(given.pop(_PROFICIENT.key, "no"))
    hit = system.hit.read_some(given)
    if name is not None:
        hit = _armed(hit, name, proficient, system, weapons)
    if "damage" not in hit:
        raise UserError(f"damage is missing; type a hit like {system.example_hit}")
    return hit


def parse_attack(text: str, system: RuleSystem, weapons: Mapping[str, Weapon] = EMPTY) -> Figures:
    """A hit that has no rolls yet."""
    attack = parse_hit(text, system, weapons)
    if rolls := [key for key in system.rolls if key in attack]:
        raise UserError(f"an attack leaves its rolls out; remove {rolls[0]}={attack[rolls[0]]}")
    return attack


def _give(given: dict[str, str], key: str, value: str) -> None:
    if key in given:
        raise UserError(f"{key} is given twice, as {quoted(given[key])} and {quoted(value)}")
    given[key] = value


def _take_word(given: dict[str, str], word: str, system: RuleSystem) -> bool:
    key = word.lower()
    if _DICE.fullmatch(word):
        _give(given, "damage", word)
    elif _SIGNED.fullmatch(word) and system.modifier:
        _give(given, system.modifier, word)
    elif key == _PROFICIENT.key or (key in system.hit.fields and system.hit[key].kind == "switch"):
        _give(given, key, "yes")
    elif field := next((field for field in system.hit if field.choice_named(word)), None):
        _give(given, field.key, word)
    else:
        return False
    return True


def _take_numbers(given: dict[str, str], numbers: list[str], system: RuleSystem, *, armed: bool) -> None:
    free = [key for key in system.short_form if key not in given]
    if len(numbers) > len(free):
        order = ", then ".join(system.short_form)
        raise UserError(f"too many numbers: {numbers[len(free)]} has no place (the order is {order})")
    if not armed and "damage" in free[len(numbers) :] and numbers:
        raise UserError(f"damage is missing; type a hit like {system.example_hit}, or damage={numbers[-1]}")
    given.update(zip(free, numbers, strict=False))


def _take_weapon_name(words: list[str], system: RuleSystem, weapons: Mapping[str, Weapon]) -> str | None:
    """The longest run of words that names one. A number may be part of it, as in `Long sword 2`."""
    if all(_NUMBER.fullmatch(word) or _take_word({}, word, system) for word in words):
        return None
    names = {name.lower(): name for name in weapons}
    for length in range(min(len(words), 8), 0, -1):
        for start in range(len(words) - length + 1):
            run = " ".join(words[start : start + length])
            if not _NUMBER.fullmatch(run) and (name := names.get(run.lower())):
                del words[start : start + length]
                return name
    return None


def _armed(hit: Figures, name: str, proficient: bool, system: RuleSystem, weapons: Mapping[str, Weapon]) -> Figures:
    weapon = weapons.get(name) or next((w for w in weapons.values() if w.name.lower() == name.lower()), None)
    if not weapon:
        raise unknown("weapon", name, weapons)
    if not (armed := system.attack_with(weapon)):
        raise UserError(f"{weapon.name} has no {system.name} figures")
    attack, types = armed
    if hit.get("type", types[0]) not in types and not proficient:
        raise UserError(
            f"{weapon.name} does {' or '.join(types)} damage, not {hit['type']}; "
            f"add {_PROFICIENT.key} if the wielder has that proficiency"
        )
    if system.modifier in hit and system.modifier in attack:
        hit = hit.updated({system.modifier: hit[system.modifier] + attack[system.modifier]})
    with at_place(weapon.name):
        system.hit.read_some(attack.updated(hit))
    return attack.updated(hit)


def hit_text(hit: Mapping[str, Any]) -> str:
    """What `parse_hit` reads back as the same hit."""
    return " ".join(f"{key}={as_text(value)}" for key, value in hit.items())


def short_text(attack: Figures, system: RuleSystem) -> str:
    """As `hit_text`, in the fewest letters: `2d6 cut`."""
    bare = {"type": attack.get("type"), "at": attack.get("at")}
    if not isinstance(attack["damage"], int) or system.short_form[0] == "damage":
        bare = {"damage": attack["damage"], **bare}
    named = hit_text({key: value for key, value in attack.items() if key not in bare})
    return " ".join(str(part) for part in (*bare.values(), named) if part not in (None, ""))


def rolled(rated: Rated, state: State, hit: Figures, random: Random) -> Figures:
    """The hit with every die that it needs."""
    rolls = dict(hit)
    while die := rated.next_die(state, rolls):
        rolls[die.key] = die.roll(random)
    return Frozen(rolls)
