"""The attacks that suits are charted against, under the names that a reader knows them by."""

from collections.abc import Mapping
from typing import NamedTuple

from workshop.base.frozen import Figures
from workshop.model.items import Weapon
from workshop.play.hits import short_text
from workshop.rules.api.system import RuleSystem


class NamedAttack(NamedTuple):
    """An attack, with the words for it."""

    figures: Figures
    text: str
    """As it is typed, such as `2d6 cut`."""
    weapon: str = ""
    """The weapon that makes this very attack, if there is one."""

    @property
    def name(self) -> str:
        return self.weapon or self.text

    @property
    def full_name(self) -> str:
        return f"{self.weapon} ({self.text})" if self.weapon else self.text

    def blows(self, count: int) -> str:
        """Returns text such as `11 long-sword blows` or `1 blow of 2d6+2 impact`."""
        noun = "blow" if count == 1 else "blows"
        if self.weapon and self.weapon.count(" ") < 2:
            return f"{count:,} {self.weapon.replace(' ', '-')} {noun}"
        return f"{count:,} {noun} of {self.name}"


def named(attack: Figures, system: RuleSystem, weapons: Mapping[str, Weapon]) -> NamedAttack:
    """Names an attack after the first weapon that makes it."""
    bare = attack.updated({"at": None})
    makers = (name for name, weapon in weapons.items() if (made := system.attack_with(weapon)) and made[0] == bare)
    name = next(makers, "")
    return NamedAttack(attack, short_text(bare, system), in_a_sentence(name))


def in_a_sentence(name: str) -> str:
    """Turns `Long sword` into `long sword`. A name with other capitals, such as `Dawn Blade`, stays as it is."""
    return name.lower() if name[1:].islower() else name
