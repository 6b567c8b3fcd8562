"""Questions for the optimizer in a line."""

from tests.support import dressed, rate
from workshop.analysis.optimizer.advice import Adviser
from workshop.analysis.optimizer.question import Question, protections
from workshop.analysis.steps import finish
from workshop.base.frozen import Frozen
from workshop.files.catalog import shipped
from workshop.rules import SYSTEMS


def asking(rules="palladium", stat=None, wearer=None, types=None, caps=(), attack=None, house=(), **more):
    """By default the goal is the system's first stat, and the types are the shipped ones of its settings."""
    known, settings, wearer = shipped().types, SYSTEMS[rules].settings, wearer or dressed()
    usual = [armor for armor in known.values() if not (settings and armor.setting) or armor.setting in settings]
    types = tuple(known[armor] if isinstance(armor, str) else armor for armor in (usual if types is None else types))
    present = rate(wearer, rules, attack, **dict(house))
    return Question(wearer, present, types, stat or next(iter(protections(present.system))), caps=Frozen(caps), **more)


def advised(question, count=1):
    return finish(Adviser(question).advise(count))


def best(*arguments, **more):
    return advised(asking(*arguments, **more)).suits[0]


def names(proposal, slot):
    return [piece.name for piece in proposal.rated.suit.stacks[slot]]
