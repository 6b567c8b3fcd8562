"""The rule systems. Only this package knows them by name."""

from workshop.base.errors import unknown
from workshop.rules import fading_suns, forum, gurps, palladium, sns
from workshop.rules.api.system import RuleSystem

SYSTEMS: dict[str, RuleSystem] = {
    module.SYSTEM.id: module.SYSTEM for module in (palladium, gurps, sns, fading_suns, forum)
}
DEFAULT_RULES: str = palladium.SYSTEM.id


def system_named(name: object) -> RuleSystem:
    if system := SYSTEMS.get(str(name).strip().lower()):
        return system
    raise unknown("rule system", str(name), SYSTEMS)
